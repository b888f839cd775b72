//! The name and role of one config file.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use convar_core::{Error, ErrorKind};

use crate::format::Format;

/// A file that the game or a command has named.
#[derive(Clone, PartialEq, Eq)]
pub struct ConfigFile {
    name: String,
    pub(crate) path: PathBuf,
    pub(crate) role: Role,
}

/// What a file is for, which decides where it is looked for.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Role {
    /// A base file, in the config folder or the base folder.
    Shipped,
    /// A base file in the binary.
    Embedded(Arc<Cow<'static, str>>),
    /// The player's file or `autoexec.cfg`, in the config folder.
    Personal,
    /// Named by a command: in either folder or the binary, and never outside them.
    Commanded,
}

impl ConfigFile {
    pub(crate) fn new(path: &Path, role: Role) -> Self {
        Self { name: path.display().to_string(), path: path.into(), role }
    }

    /// The name as the game or the command gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format that the extension selects. An unknown extension selects cfg.
    pub fn format(&self) -> Format {
        Format::from_extension(&self.path).unwrap_or(Format::Cfg)
    }

    /// Whether the extension selects a format.
    pub fn has_known_format(&self) -> bool {
        Format::from_extension(&self.path).is_some()
    }

    /// Whether it is no problem for this file to be absent.
    pub fn is_optional(&self) -> bool {
        self.role == Role::Personal
    }

    pub(crate) fn convert_io_error(&self, action: &str, error: io::Error) -> Error {
        let error = error.downcast::<Error>().unwrap_or_else(|error| {
            Error::new(ErrorKind::File, format_args!("cannot {action} it: {error}"))
        });
        error.about(&self.name)
    }
}

impl fmt::Debug for ConfigFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}
