//! What a console keeps between calls. A store is data with its own invariants; it runs no statement.

pub mod definitions;
pub mod effects;
pub mod files;
pub mod freezes;
pub mod history;
pub mod hooks;
pub mod jobs;
pub mod presets;
pub mod recorder;
pub mod scopes;
pub mod script;
pub mod snapshots;
pub mod staging;
pub mod undeclared;
pub mod watches;
