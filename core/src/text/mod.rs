//! Lexical rules: words, quotes and names.

pub mod names;
pub mod search;
pub mod words;
