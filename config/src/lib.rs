//! Settings as text, for [convar](https://docs.rs/convar): the statement splitter, file formats,
//! safe writes and file watching. Games use the `convar` crate, which re-exports what they need.

mod access;
mod app_directory;
mod append;
mod arguments;
mod command_path;
mod config;
#[cfg(any(feature = "json", feature = "toml"))]
mod document;
mod expansion;
mod file;
mod format;
mod invisible;
mod keys;
mod private_files;
mod reader;
mod save;
mod section;
mod split;
mod storage;
mod text;
mod watch;

pub use append::Appender;
pub use config::Config;
pub use expansion::{escape_expansions, expand_variables};
pub use file::ConfigFile;
pub use format::ini::convert_unreal_boolean;
pub use format::setting::{PresetName, Setting};
pub use format::{Format, Item, create_json_reader};
pub use keys::{canonical_key, normalize_key};
pub use reader::DataReader;
pub use save::language::{Effect, Form, Language};
pub use save::request::{Change, SaveRequest, SavedValue};
pub use section::Section;
pub use split::darkplaces::strip_description;
pub use split::fault::Fault;
pub use split::statement::Statement;
pub use split::syntax::{Dialect, Syntax, is_set_command};
pub use split::{Statements, is_one_plain_statement, split};
pub use storage::{DiskStorage, Edit, MemoryStorage, Replacement, Storage};
pub use watch::Watcher;
