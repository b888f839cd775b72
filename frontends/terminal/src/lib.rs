//! Terminal front ends for [convar](https://docs.rs/convar).
//!
//! | feature | what it holds |
//! |---|---|
//! | `prompt` | `Prompt`: a command line for a dedicated server, which also takes piped input |
//! | `screen` | `DropDown` and `WatchPanel` for ratatui, and `Screen`, which sets up the terminal |

#![cfg(any(feature = "prompt", feature = "screen"))]

mod look;
#[cfg(feature = "prompt")]
mod prompt;
#[cfg(feature = "screen")]
mod screen;

pub use crossterm;
#[cfg(feature = "prompt")]
pub use prompt::{Prompt, Status};
#[cfg(feature = "screen")]
pub use ratatui;
#[cfg(feature = "screen")]
pub use screen::{DropDown, Screen, WatchPanel};

#[cfg(all(doctest, feature = "prompt", feature = "screen"))]
#[doc = include_str!("../../../docs/terminal.md")]
struct Manual;
