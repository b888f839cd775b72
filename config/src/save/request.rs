//! The inputs of a save.

use convar_core::Data;

use super::language::Language;

/// The parameters of one save.
#[derive(Clone, Copy)]
pub struct SaveRequest<'a> {
    /// The changes to write. It may be empty.
    pub changes: &'a [Change],
    /// Lists the settings that the file should have already. A damaged file's replacement gets them too.
    pub list_unchanged: &'a dyn Fn() -> Vec<Change>,
    /// Interprets the statements of a cfg file.
    pub language: &'a dyn Language,
    /// Whether the file's new text contains a secret, so that the file must be private to its
    /// owner. It is called under the storage's lock, and must not access the config files.
    pub contains_secret: &'a dyn Fn(&str) -> bool,
    /// The variables that must stay secret in a later run that does not declare them.
    pub secret_names: &'a [&'a str],
}

/// Something that the player has changed. Of two changes to one name, the later counts.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A variable was set or reset.
    Variable {
        /// Its name.
        name: String,
        /// Its value, or `None` to take it out of the file.
        value: Option<SavedValue>,
    },
    /// A key was bound or unbound.
    Bind {
        /// The key or chord.
        key: String,
        /// Its command, or `None` if it is unbound, even where a base file binds it.
        body: Option<String>,
    },
    /// An alias was defined or removed.
    Alias {
        /// Its name.
        name: String,
        /// Its body, or `None` if it is removed, even where a base file defines it.
        body: Option<String>,
    },
}

/// A value in both of the forms that files hold.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedValue {
    /// As words of a cfg statement, quoted already.
    pub literal: String,
    /// For TOML and JSON.
    pub data: Data,
}
