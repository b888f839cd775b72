//! The file formats, and the settings in those that are not the command language.

pub(crate) mod ini;
pub(crate) mod setting;
#[cfg(any(feature = "json", feature = "toml"))]
mod tables;
mod torque;

use std::path::Path;

use convar_core::{Error, ErrorKind, Result};

#[cfg(feature = "toml")]
use crate::document::toml;
#[cfg(feature = "json")]
use crate::document::{json, json_data::JsonReader, limits::Limits};
use crate::reader::DataReader;
use crate::text::LineCounter;
use setting::{MAX_ENTRY_COUNT, Setting};

/// The format of a config file, which its extension picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.cfg` and any unknown extension: the command language.
    Cfg,
    /// `.ini`: Unreal's console variables.
    Ini,
    /// `.tscript` and `.cs`: Torque prefs.
    Torque,
    /// `.toml`, with the feature `toml`.
    Toml,
    /// `.json`, with the feature `json`. It may have comments and trailing commas.
    Json,
}

/// One entry of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Its line, counted from one.
    pub line: u32,
    /// What it sets, or what is wrong with it.
    pub setting: Result<Setting>,
}

impl Format {
    pub(crate) fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "cfg" => Some(Self::Cfg),
            "ini" => Some(Self::Ini),
            "tscript" | "cs" => Some(Self::Torque),
            "toml" => Some(Self::Toml),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    /// Fails if `text` is a TOML or JSON settings file that exceeds the limits of a document.
    #[cfg_attr(not(any(feature = "json", feature = "toml")), expect(unused_variables))]
    pub(crate) fn check_limits(self, text: &str) -> Result<()> {
        match self {
            #[cfg(feature = "toml")]
            Self::Toml => toml::check_limits(text).map_err(|error| error.to_located_error(text)),
            #[cfg(feature = "json")]
            Self::Json => json::check_limits(text, Limits::SETTINGS)
                .map_err(|error| error.to_located_error(text)),
            _ => Ok(()),
        }
    }

    /// The settings in `text`, in order. Tables nest into dotted names, down to a name that
    /// `is_variable`. A cfg file has statements instead: see [`split`](crate::split()).
    #[cfg_attr(not(any(feature = "json", feature = "toml")), expect(unused_variables))]
    pub fn settings(self, text: &str, is_variable: &dyn Fn(&str) -> bool) -> Vec<Item> {
        let text = text.trim_start_matches('\u{feff}');
        let mut entries = match self {
            Self::Ini => ini::read_entries(text),
            Self::Torque => torque::read_entries(text),
            #[cfg(feature = "toml")]
            Self::Toml => tables::read_entries(toml::parse_members(text), is_variable),
            #[cfg(feature = "json")]
            Self::Json => tables::read_entries(json::parse_members(text), is_variable),
            _ => vec![(0, Err(self.unsupported()))],
        };
        if let Some(&(offset, _)) = entries.get(MAX_ENTRY_COUNT) {
            let message = format_args!("the file is past the limit of {MAX_ENTRY_COUNT} entries");
            entries = vec![(offset, Err(Error::new(ErrorKind::File, message)))];
        }
        entries.sort_by_key(|(offset, _)| *offset);
        let mut lines = LineCounter::new(text);
        entries
            .into_iter()
            .map(|(offset, setting)| Item { line: lines.line_of(offset), setting })
            .collect()
    }

    /// Why this format cannot be read as settings, or saved.
    pub(crate) fn unsupported(self) -> Error {
        let reason = match self {
            Self::Cfg => "a cfg file holds statements, which only a console can run",
            Self::Ini | Self::Torque => "the player's file must be cfg, TOML or JSON to be saved",
            Self::Toml => "TOML needs convar's cargo feature `toml`",
            Self::Json => "JSON needs convar's cargo feature `json`",
        };
        Error::new(ErrorKind::File, reason)
    }
}

/// A cursor at the value of a JSON `text` of up to 64 levels. Numbers keep their text.
///
/// # Errors
///
/// Fails if `text` is invalid or exceeds a limit, or if the feature `json` is disabled.
#[cfg_attr(not(feature = "json"), expect(unused_variables))]
pub fn create_json_reader(text: &str) -> Result<Box<dyn DataReader + '_>> {
    #[cfg(feature = "json")]
    return Ok(Box::new(JsonReader::new(text.trim_start_matches('\u{feff}'))?));
    #[cfg(not(feature = "json"))]
    Err(Format::Json.unsupported())
}
