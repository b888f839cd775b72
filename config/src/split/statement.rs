//! A statement, and a position in a script.

use std::borrow::Cow;

use super::fault::Fault;

/// One statement of a script.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statement<'a> {
    /// Its text in the default dialect, trimmed, with block comments replaced by spaces.
    pub text: Cow<'a, str>,
    /// The offset in the script at which it starts.
    pub start: usize,
    /// The offset at which it ends, before any whitespace, comment or `;` that follows.
    pub end: usize,
    /// Its line, counted from one.
    pub line: u32,
    /// Its syntax error, if it has one.
    pub fault: Option<Fault>,
}

/// A position between two statements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position {
    pub(super) offset: usize,
    pub(super) line: u32,
}

impl Position {
    /// The start of a script.
    pub const START: Self = Self { offset: 0, line: 1 };

    #[inline]
    pub(super) fn advance(&mut self, byte_count: usize, line_count: u32) {
        self.offset += byte_count;
        self.line = self.line.saturating_add(line_count);
    }
}
