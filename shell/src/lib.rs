//! The console of [convar](https://docs.rs/convar): commands, expressions, paths, watches, freezes,
//! undo, binds and start-up. Games use the `convar` crate, which re-exports what they need.
//!
//! Each module imports only from those that are listed before it.

// The built-in commands use the same macro as a game's, and it names this crate `convar`.
extern crate self as convar;

mod support;

mod state;

mod path;

mod expr;

mod stores;

mod journal;

mod runtime;

mod write;

mod call;

mod command;

mod query;

mod interpreter;

mod persistence;

#[cfg(all(feature = "source", not(convar_shipping)))]
mod source;

mod frame;

mod builtin;

mod console;

#[cfg(feature = "editor")]
pub mod editor;

pub use call::Call;
pub use command::arguments::{Argument, Arguments, Name, Rest};
pub use command::closure::Handler;
pub use command::definition::Command;
pub use command::reply::Reply;
pub use console::Console;
pub use expr::expression::Expression;
pub use path::place::Place;
pub use persistence::load::Report;
pub use query::complete::Candidate;
pub use query::view::View;
pub use state::roots::{Roots, State};
pub use stores::jobs::Interval;
pub use stores::watches::Watch;
pub use support::log::{Level, LogLine, Logger};
pub use support::output::Response;
pub use support::redaction::mask_secrets;

/// What the macros expand to.
#[doc(hidden)]
pub mod __private {
    pub use convar_core::Flags;

    pub use crate::command::arguments::create_param;
    pub use crate::command::definition::Definition;
    pub use crate::command::generated::*;
    pub use crate::command::reply::Reply;
    pub use crate::state::fields::Field;
    pub use crate::state::roots::RootType;
}
