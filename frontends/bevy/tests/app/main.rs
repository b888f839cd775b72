//! The plugin in a real `App`, with no window.

mod binds;
mod commands;
#[cfg(feature = "ui")]
mod drop_down;
mod game;
mod invariants;
mod lifecycle;
mod places;
mod values;
