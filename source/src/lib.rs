//! Reads and rewrites the defaults of [convar](https://docs.rs/convar)'s variables in Rust source.
//! Games enable the feature `source` of the `convar` crate, and use `bake` and `watch_source`.
//!
//! - A *literal* is an expression that states a value without naming a constant or computing
//!   anything: `0.25`, `Some("a")`, `Shadows::Hard`, `Duration::from_millis(300)`.
//! - A *site* is the expression in a source file that is a variable's default.
//!
//! Each module imports only from those that are listed before it.

mod syntax;

mod primitive;

mod forms;

mod template;

mod literal;

mod declarations;

mod workspace;

mod site;

mod bake;

mod watch;

pub use bake::{Baked, bake_defaults, format_literal};
pub use watch::{SourceChange, SourceWatcher};
