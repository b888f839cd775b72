//! [convar](https://docs.rs/convar) for Bevy: config files, reflected resources and components as
//! places, systems as commands, and binds. Start with [`ConvarPlugin`]. The feature `ui` adds a
//! drop-down console and a watch overlay.

mod access;
mod capture;
mod commands;
mod conditions;
mod input;
mod keys;
mod places;
mod plugin;
#[cfg(feature = "ui")]
mod ui;

pub use access::{ConsoleCommandsExt, ConsoleWorldExt};
pub use commands::{CommandInput, ConsoleAppExt, system_command};
pub use conditions::{ConsoleOpen, console_is_open, variable_changed};
pub use places::WorldState;
pub use plugin::{ConsoleTick, ConvarPlugin};
#[cfg(feature = "ui")]
pub use ui::ConsoleUiPlugin;

#[cfg(all(doctest, feature = "ui"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
