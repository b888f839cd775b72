//! The game's state, as a console call sees it.
//!
//! - A *root* is a value that the game passes to the call. Paths into the state start at one.
//! - A *field* is a global short name for such a path.

pub mod fields;
pub mod roots;
