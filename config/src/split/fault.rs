//! What the splitter can find wrong with a statement.

use convar_core::internal::limits;
use convar_core::{Error, ErrorKind};

/// What is wrong with a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A quote is not closed. It ends at the line end, and the statement runs.
    OpenQuote,
    /// A `/*` is not closed, and hides the rest of the script. What stands before it runs.
    OpenComment,
    /// A bare word starts with a curly quote, which is text like any other. The statement runs.
    CurlyQuote,
    /// A `$'…'` string has an escape that does not exist.
    BadEscape,
    /// A file has bytes here that are no text.
    BadBytes,
    /// The statement is longer than a line may be.
    TooLong,
}

impl Fault {
    /// Whether the statement must be skipped.
    pub fn is_fatal(self) -> bool {
        !matches!(self, Self::OpenQuote | Self::OpenComment | Self::CurlyQuote)
    }

    /// The fault as a message.
    pub fn error(self) -> Error {
        let message = match self {
            Self::OpenQuote => "a quote is not closed; it ends at the line end",
            Self::OpenComment => "a /* comment is not closed; it hides all that follows",
            Self::CurlyQuote => "curly quotes are kept as text; use straight quotes around a value",
            Self::BadEscape => r"the escapes of $'…' are \', \\, \n, \r, \t and \u{…}",
            Self::BadBytes => {
                "skipped, since it has bytes that are not UTF-8, or \u{fffd} in their place; \
                 type them again, and save the file as UTF-8"
            }
            Self::TooLong => return limits::exceeded("the line", "1 MiB"),
        };
        Error::new(ErrorKind::Syntax, message)
    }
}
