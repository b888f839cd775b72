//! Paths: parsing, reading, printing and wildcards.
//!
//! A *place* is a path: a root, which is a variable or the game's state, and a list of steps. It
//! selects a variable, a member of the state, or a part of either.

pub mod data;
pub mod descendants;
pub mod elements;
mod group;
pub mod parse;
pub mod place;
mod print;
pub mod read;
pub mod tokens;
pub mod wildcard;
