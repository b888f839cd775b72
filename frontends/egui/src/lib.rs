//! A [convar](https://docs.rs/convar) console, variable editor and object inspector for any egui
//! host. Keep a [`ConsoleUi`], and call its [`show`](ConsoleUi::show) each frame.

mod console_ui;
mod editors;
mod inspector;
mod log;
mod objects;
mod path;
mod picking;
mod prompt;
mod row;
mod session;
mod tree;
mod variables;
mod watches;

// Only the `arena` example uses eframe, so this silences `cargo::unused_dependencies`.
#[cfg(feature = "window")]
use eframe as _;

pub use console_ui::{ConsoleUi, Tab};
pub use picking::Pickable;
pub use watches::show_watches;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/egui.md")]
struct Manual;
