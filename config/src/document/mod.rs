//! TOML and JSON as one tree, for both loading and saving.
//!
//! A *document* is the text of such a file. A *table* is a TOML table or a JSON object, a *member*
//! is one of its keys with the value, and a *node* is a table or any other value.

#[cfg(feature = "json")]
pub(crate) mod json;
#[cfg(feature = "json")]
pub(crate) mod json_data;
pub(crate) mod limits;
pub(crate) mod parse_error;
#[cfg(feature = "toml")]
pub(crate) mod toml;
pub(crate) mod tree;
