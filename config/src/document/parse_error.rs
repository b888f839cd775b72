//! The error of a document that does not parse.

use convar_core::{Error, ErrorKind};

use crate::invisible::{describe_character, is_invisible};
use crate::text::LineCounter;

const MAX_SHORT_LINE_LENGTH: usize = 80;

pub(crate) struct ParseError {
    pub offset: usize,
    pub reason: String,
}

impl ParseError {
    /// Replaces the reason if the cause came with pasted text: a Markdown code fence, or an
    /// invisible character. One of those is valid in a string or a comment, so it is the cause only
    /// if `find_error` does not return this error once they are removed.
    pub fn refine_reason(self, text: &str, find_error: impl FnOnce(&str) -> Option<Self>) -> Self {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |index| index + 1);
        let line = text[line_start..].split(['\n', '\r']).next().unwrap_or_default();
        if line.starts_with("```") {
            return Self { reason: "the line is a Markdown code fence; delete it".into(), ..self };
        }
        let candidates = line.char_indices().filter(|&(_, character)| is_invisible(character));
        let nearest = candidates.min_by_key(|(index, _)| self.offset.abs_diff(line_start + index));
        let Some((index, character)) = nearest else { return self };
        let visible_text = text.replace(is_invisible, "");
        if find_error(&visible_text).is_some_and(|error| {
            error.reason == self.reason && error.get_line(&visible_text) == self.get_line(text)
        }) {
            return self;
        }
        let (column, name) = (line[..index].chars().count() + 1, describe_character(character));
        let reason = format!("column {column} has {name}; delete it, or type a plain space");
        Self { reason, ..self }
    }

    fn get_line(&self, text: &str) -> u32 {
        LineCounter::new(text).line_of(self.offset)
    }

    /// The error with its line in `text` as part of the message, and in a long line its column.
    pub fn to_located_error(&self, text: &str) -> Error {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
        let (line, reason) = (self.get_line(text), &self.reason);
        match column > MAX_SHORT_LINE_LENGTH {
            true => {
                Error::new(ErrorKind::File, format_args!("line {line}, column {column}: {reason}"))
            }
            false => Error::new(ErrorKind::File, format_args!("line {line}: {reason}")),
        }
    }
}
