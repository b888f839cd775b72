//! What a declaration requires of every write: flags, a range, and Torque's field data.

use super::flags::Flags;
use super::metadata::Metadata;
use super::range::Range;
use crate::error::{Error, ErrorKind};
use crate::text::words::Words;

/// One row of an enum table.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// What is printed. Parsing ignores case, `_` and `-`.
    pub name: &'static str,
    /// The number that the name stands for.
    pub value: i128,
}

/// Parameters that a declaration passes to its console type, like Torque's field data.
#[derive(Clone, Copy, Debug)]
pub enum FieldData {
    /// No parameters.
    None,
    /// An enum table. Where rows share a value, the first is printed and the others are aliases.
    Choices(&'static [Choice]),
    /// Names for the bits of an integer.
    Bits(&'static [Choice]),
    /// The bit of an integer that the field stands for.
    Mask(u64),
}

/// The constraints that one declaration states.
#[derive(Clone, Copy)]
pub struct Constraints {
    /// Who may write and read the value.
    pub flags: Flags,
    /// The numbers that it accepts.
    pub range: Option<&'static Range>,
    /// Its enum table or bit mask.
    pub field: FieldData,
    /// Its hints, latch group, old names and completer.
    pub metadata: Option<&'static Metadata>,
}

impl Constraints {
    /// No constraints.
    pub const NONE: Self =
        Self { flags: Flags::empty(), range: None, field: FieldData::None, metadata: None };
}

/// Adds the rejected `words` to the error of a write, or redacts it if `flags` contain `SECRET`.
#[cold]
pub fn add_error_context(error: Error, flags: Flags, words: Option<Words>) -> Error {
    let error = match words {
        Some(words) if error.kind() == ErrorKind::Value => {
            error.quoting(&words.text()).pointing_at(words.source())
        }
        _ => error,
    };
    if flags.contains(Flags::SECRET) { error.redacted() } else { error }
}
