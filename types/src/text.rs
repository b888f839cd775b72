//! Strings, paths and characters.

use std::path::PathBuf;

use convar_core::internal::limits;
use convar_core::internal::words::push_quoted;
use convar_core::{ConsoleType, Error, FieldData, Kind, Result, Words};

use crate::cells::{CharCell, FromStrLiteral};

/// Any text of up to 64 KiB. Unquoted words are joined by one space.
pub struct Text;

impl ConsoleType for Text {
    type Value = String;
    type Cell = FromStrLiteral<String>;
    const NAME: &'static str = "String";
    const KIND: Kind = Kind::Text;
    const ANY_TEXT: bool = true;

    #[inline]
    fn get(value: &String, _: &FieldData, out: &mut String) {
        out.push_str(value);
    }

    #[inline]
    fn set(words: Words, _: &FieldData) -> Result<String> {
        Ok(words.text().into_owned())
    }

    #[inline]
    fn check(value: &String, _: &FieldData) -> Result<()> {
        limits::check_value(value.len())
    }
}

/// A path, as text. A backslash is an ordinary character.
pub struct FilePath;

impl ConsoleType for FilePath {
    type Value = PathBuf;
    type Cell = FromStrLiteral<PathBuf>;
    const NAME: &'static str = "PathBuf";
    const KIND: Kind = Kind::Text;

    fn get(value: &PathBuf, _: &FieldData, out: &mut String) {
        out.push_str(&value.to_string_lossy());
    }

    fn set(words: Words, field: &FieldData) -> Result<PathBuf> {
        Text::set(words, field).map(PathBuf::from)
    }

    fn check(value: &PathBuf, _: &FieldData) -> Result<()> {
        let text = value.to_str().ok_or_else(|| Error::expected("a path that is valid Unicode"))?;
        limits::check_value(text.len())
    }
}

/// One character.
pub struct Char;

impl ConsoleType for Char {
    type Value = char;
    type Cell = CharCell;
    const NAME: &'static str = "char";
    const KIND: Kind = Kind::Text;

    fn get(value: &char, _: &FieldData, out: &mut String) {
        out.push(*value);
    }

    fn set(words: Words, _: &FieldData) -> Result<char> {
        words.text().parse().map_err(|_| Error::expected("one character"))
    }
}

/// The text of an undeclared name. It holds the words as they were written, since the type that
/// takes them over may care how they were quoted.
pub struct PlaceholderText;

impl ConsoleType for PlaceholderText {
    type Value = String;
    type Cell = FromStrLiteral<String>;
    const NAME: &'static str = "undeclared text";
    const KIND: Kind = Kind::Text;

    fn get(value: &String, _: &FieldData, out: &mut String) {
        out.push_str(&Words::typed(value).text());
    }

    fn set(words: Words, _: &FieldData) -> Result<String> {
        Ok(if words.is_verbatim() {
            convar_core::quote(words.source())
        } else {
            words.source().into()
        })
    }

    fn check(value: &String, _: &FieldData) -> Result<()> {
        limits::check_value(Words::typed(value).text().len())
    }

    fn literal(value: &String, _: &FieldData, out: &mut String) {
        // The source may have an open quote or a `//`, so it is never written back as it came.
        let words: Vec<_> = Words::typed(value).iter().collect();
        if words.len() < 2 {
            return push_quoted(&Words::typed(value).text(), out);
        }
        for (index, word) in words.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { " " });
            let harmless = !word.text.contains(['/', '#', ';', '$', '=', '\u{fffd}']);
            if word.quoted || !harmless {
                push_quoted(&word.text, out)
            } else {
                out.push_str(&word.text)
            }
        }
    }
}

crate::console_value!(String => Text, PathBuf => FilePath, char => Char);
