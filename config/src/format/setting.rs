//! One setting of a file, as every reader returns it.

use convar_core::internal::names;
use convar_core::{Data, Error, ErrorKind, Result};

use crate::invisible;
use crate::text::check_decoded;

/// What an entry of a file sets.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// A variable and its value.
    Variable(String, Data),
    /// A key as the file spells it, and its command, or `None` to unbind it.
    Bind(String, Option<String>),
    /// An alias and its body, or `None` to remove it.
    Alias(String, Option<String>),
    /// A member of a preset's table, or with `None` the table itself.
    Preset(PresetName, Option<Box<Result<Setting>>>),
}

/// The two keys in `preset.quality.low`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PresetName {
    /// The name of the selector.
    pub selector: String,
    /// The text of its value.
    pub value: String,
}

/// The maximum number of entries in a file. A reader stops once it has more.
pub(super) const MAX_ENTRY_COUNT: usize = 250_000;

/// The offset of an entry in the file's text, and its setting or error.
pub(super) type Entry = (usize, Result<Setting>);

impl Setting {
    /// Validates `name`. The error does not quote it, since it may be a fragment of a secret.
    pub(super) fn for_variable(name: &str, value: Data) -> Result<Self> {
        check_decoded(name)?;
        invisible::check_name(name)?;
        names::check(name).map_err(|error| match error.kind() {
            ErrorKind::Limit => error,
            _ => create_syntax_error("expected a name of letters, digits, `_`, `.`, `:` and `-`"),
        })?;
        Ok(Self::Variable(name.into(), value))
    }
}

pub(super) fn create_syntax_error(message: &str) -> Error {
    Error::new(ErrorKind::Syntax, message)
}
