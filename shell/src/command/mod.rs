//! Commands: how they are defined, how they read their arguments, and the table of a console's commands.

pub mod arguments;
pub mod closure;
pub mod definition;
pub mod generated;
pub mod reply;
pub mod table;
