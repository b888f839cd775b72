//! Every variable in the process, by name.
//!
//! - A *static* is declared with `console_field!` and registered at link time.
//! - A *placeholder* is a variable that holds the text of an undeclared name. A later declaration of
//!   that name *supersedes* it, and takes over its entries.

mod index;
pub mod link;
pub mod lookup;
pub mod placeholder;
pub mod problems;
pub mod renames;
pub mod statics;
pub mod tables;
