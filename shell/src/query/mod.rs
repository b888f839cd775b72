//! Questions that a front end asks: what is at a path, what matches a search, and how a line could go on.

pub mod complete;
pub mod difference;
pub mod search;
pub mod view;
