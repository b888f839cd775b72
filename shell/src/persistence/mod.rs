//! The console's side of config files: start-up, `exec`, saving and reloading, and the
//! definitions of presets and scopes, which may come from files.

pub mod autosave;
pub mod capture;
pub mod environment;
pub mod exec;
pub mod export;
pub mod language;
pub mod load;
pub mod presets;
pub mod reload;
pub mod save;
pub mod scopes;
pub mod script_files;
mod settings;
