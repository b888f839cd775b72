//! The maximum sizes of input. Input that exceeds one gets an error that names it.

use std::fmt::Display;

use crate::error::{Error, ErrorKind, Result};

/// The maximum length of a line.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// The maximum length of a value's text.
pub const MAX_VALUE_BYTES: usize = 64 << 10;
/// The maximum size of a file.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The maximum length of a name.
pub const MAX_NAME_BYTES: usize = 256;
/// The maximum nesting of expressions, paths, lists, aliases and `exec`.
pub const MAX_DEPTH: usize = 64;
/// The maximum number of declared variables.
pub const MAX_VARIABLES: usize = 500_000;
/// The maximum number of placeholders for undeclared names.
pub const MAX_PLACEHOLDERS: usize = 250_000;

/// The error for input that exceeds a limit: `exceeded("the number of binds", "100,000")`.
#[cold]
pub fn exceeded(subject: &str, maximum: impl Display) -> Error {
    Error::new(ErrorKind::Limit, format_args!("{subject} exceeds the limit of {maximum}"))
}

/// Checks the length of a value's text.
///
/// # Errors
/// Fails if `byte_count` is above [`MAX_VALUE_BYTES`].
#[inline]
pub fn check_value(byte_count: usize) -> Result<()> {
    if byte_count > MAX_VALUE_BYTES { Err(exceeded("the value", "64 KiB")) } else { Ok(()) }
}

/// Checks the nesting depth of `subject`.
///
/// # Errors
/// Fails if `depth` is above [`MAX_DEPTH`].
#[inline]
pub fn check_depth(subject: &str, depth: usize) -> Result<()> {
    if depth > MAX_DEPTH { Err(exceeded(subject, "64 levels of nesting")) } else { Ok(()) }
}
