//! The tabs, driven as a player drives them.

mod console;
mod host;
mod objects;
mod picking;
mod variables;
