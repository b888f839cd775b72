//! What game code calls: the typed handle, declarations at run time, access by name, presets and drafts.

pub mod by_name;
pub mod cheats;
pub mod constant;
pub mod declare;
pub mod draft;
pub mod guard;
pub mod latch;
pub mod presets;
pub mod var;
