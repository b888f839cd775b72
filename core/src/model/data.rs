//! Structured values, as JSON and TOML files hold them.

use std::fmt::{self, Display};

use super::json::JsonWriter;
use super::kind::Kind;
use crate::error::{Error, Result};
use crate::text::words::{Words, quote, quote_if_needed};

/// A tree of values. It displays as JSON; `{:#}` indents it.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A finite number in JSON's syntax. It stays text, so that no digit is lost on the way.
    Number(String),
    /// Text.
    Text(String),
    /// A sequence.
    List(Vec<Data>),
    /// Named values, in order.
    Map(Vec<(String, Data)>),
}

impl Data {
    /// Calls `read` with the words that a type of this `kind` is parsed from.
    ///
    /// # Errors
    /// Fails if such a type cannot take this shape of data, or if `read` fails.
    pub fn as_words<T>(&self, kind: Kind, read: impl FnOnce(Words) -> Result<T>) -> Result<T> {
        match self {
            Self::Text(text) | Self::Number(text) => read(Words::verbatim(text)),
            _ if kind == Kind::Other => read(Words::verbatim(&self.to_string())),
            Self::Bool(value) => read(Words::typed(if *value { "true" } else { "false" })),
            Self::Map(_) => Err(Error::expected("a single value, not a table")),
            Self::Null if kind == Kind::Text => Err(Error::expected("text, not null")),
            Self::List(_) if kind == Kind::Text => Err(Error::expected("text, not a list")),
            _ => read(Words::typed(&self.literal())),
        }
    }

    /// The value as words of a statement.
    pub fn literal(&self) -> String {
        match self {
            Self::Null => "none".into(),
            Self::Bool(_) | Self::Number(_) => self.to_string(),
            Self::Text(text) => quote(text),
            Self::Map(_) => quote_if_needed(&self.to_string()).into(),
            Self::List(items) => {
                format!("[{}]", items.iter().map(Self::literal).collect::<Vec<_>>().join(" "))
            }
        }
    }
}

impl JsonWriter {
    /// Writes `data`. In an object it has a `key`.
    pub fn write_data(&mut self, key: Option<&str>, data: &Data) {
        match data {
            Data::Null => self.begin_scalar(key).push_str("null"),
            Data::Bool(value) => {
                self.begin_scalar(key).push_str(if *value { "true" } else { "false" })
            }
            Data::Number(text) => self.begin_scalar(key).push_str(text),
            Data::Text(text) => self.write_string(key, text),
            Data::List(items) => {
                self.begin_container(key, false);
                items.iter().for_each(|item| self.write_data(None, item));
                self.end_container();
            }
            Data::Map(entries) => {
                self.begin_container(key, true);
                entries.iter().for_each(|(name, item)| self.write_data(Some(name), item));
                self.end_container();
            }
        }
    }
}

impl Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut writer = JsonWriter::new(f.alternate());
        writer.write_data(None, self);
        f.write_str(&writer.text)
    }
}
