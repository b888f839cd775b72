//! Three queries that the protocol lacks: a command's status, a line's completions, and the part
//! of a line that is secret.
//!
//! Each is a type 0 packet with a body. Other clients send that type only empty, so they never see
//! an answer to one.

use convar::{Candidate, Printable};

/// Asks how the last request went. The answer is [`SUCCEEDED`] or [`FAILED`].
pub(crate) const STATUS: &str = "convar.status";
pub(crate) const SUCCEEDED: &str = "ok";
pub(crate) const FAILED: &str = "failed";
/// Comes before a line. The answer has a row of `start`, `word` and `value` for each candidate.
pub(crate) const COMPLETE: &str = "convar.complete ";
/// Precedes a line. The answer is the number of characters before the first masked one.
pub(crate) const MASK: &str = "convar.mask ";

/// The answer to [`MASK`].
pub(crate) fn count_visible_chars(line: &str) -> usize {
    let masked = convar::mask_secrets(line);
    line.chars().zip(masked.chars()).take_while(|(typed, shown)| typed == shown).count()
}

/// A word that could end a line. Its text holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The byte of the line from which the word replaces it.
    pub start: usize,
    /// The word.
    pub word: String,
    /// The current value of what it names. It is empty for a secret, or where there is none.
    pub value: String,
}

impl Completion {
    pub(crate) fn row(candidate: &Candidate) -> String {
        let value = Printable(candidate.value.as_deref().unwrap_or_default());
        format!("{}\t{}\t{value}\n", candidate.span.start, Printable(&candidate.word))
    }

    /// Reads a row, unless it is malformed or does not fit `line`.
    pub(crate) fn from_row(row: &str, line: &str) -> Option<Self> {
        let mut cells = row.split('\t').map(|cell| Printable(cell).to_string());
        let start = cells.next()?.parse().ok().filter(|start| line.is_char_boundary(*start))?;
        Some(Self { start, word: cells.next()?, value: cells.next()? })
    }
}
