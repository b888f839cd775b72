//! Compiles the examples in the manual's pages about servers.

#[cfg(doctest)]
#[doc = include_str!("../../docs/remote.md")]
struct Remote;

#[cfg(doctest)]
#[doc = include_str!("../../docs/fleet.md")]
struct Fleet;
