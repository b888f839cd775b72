//! A file's bytes as text, and its lines.

use std::borrow::Cow;

use convar_core::internal::limits;
use convar_core::{Error, ErrorKind, Result};

use crate::split::fault::Fault;

/// The text of a file. Bytes that do not decode become U+FFFD.
///
/// Fails if the file is *damaged*: it exceeds the size limit or contains NUL.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_size(bytes.len())?;
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if memchr::memchr(0, text.as_bytes()).is_some() {
        let cause = "it has NUL bytes, so it is damaged, binary, or UTF-16 with no byte-order mark";
        return Err(Error::new(ErrorKind::File, cause).with_hint("save it as UTF-8"));
    }
    Ok(text)
}

/// Fails if `byte_count` exceeds the size limit of a file.
pub(crate) fn check_size(byte_count: usize) -> Result<()> {
    if byte_count > limits::MAX_FILE_BYTES {
        Err(limits::exceeded("the file", "16 MiB"))
    } else {
        Ok(())
    }
}

/// Refuses a part of a file in which bytes did not decode.
pub(crate) fn check_decoded(source: &str) -> Result<()> {
    let damaged = source.contains(char::REPLACEMENT_CHARACTER);
    if damaged { Err(Fault::BadBytes.error()) } else { Ok(()) }
}

/// The line end that `text` starts with, if any.
pub(crate) fn leading_line_end(text: &str) -> Option<&'static str> {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.starts_with(end))
}

/// The line end that `text` uses.
pub(crate) fn line_end(text: &str) -> &'static str {
    text.find(['\n', '\r']).and_then(|at| leading_line_end(&text[at..])).unwrap_or("\n")
}

/// Finds the lines of offsets. Asked in rising order, it reads the text once.
pub(crate) struct LineCounter<'a> {
    text: &'a [u8],
    at: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), at: 0, line: 1 }
    }

    pub fn line_of(&mut self, offset: usize) -> u32 {
        while self.at < offset.min(self.text.len()) {
            let ends_line = match self.text[self.at..] {
                [b'\r', b'\n', ..] => false,
                [b'\r' | b'\n', ..] => true,
                _ => false,
            };
            self.line = self.line.saturating_add(ends_line.into());
            self.at += 1;
        }
        self.line
    }
}
