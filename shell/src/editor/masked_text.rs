//! Text that is being typed, and its display form, in which secrets are masked.

use std::sync::OnceLock;

use crate::mask_secrets;

/// The capacity of each text buffer. It holds any hand-typed line, so typing does not reallocate.
pub(super) const USUAL_BYTES: usize = 1_024;

pub(super) struct MaskedText {
    text: String,
    /// Computed on the first read after an edit, so that an edit allocates nothing. It has one
    /// `char` for each `char` of `text`.
    masked: OnceLock<String>,
}

impl MaskedText {
    pub fn new() -> Self {
        Self { text: String::with_capacity(USUAL_BYTES), masked: OnceLock::new() }
    }

    pub fn unmasked(&self) -> &str {
        &self.text
    }

    pub fn unmasked_mut(&mut self) -> &mut String {
        self.masked.take();
        &mut self.text
    }

    pub fn masked(&self) -> &str {
        self.masked.get_or_init(|| mask_secrets(&self.text))
    }

    /// Converts a byte offset in the unmasked text to the matching one in the masked text.
    pub fn to_masked_offset(&self, offset: usize) -> usize {
        convert_offset(offset, &self.text, self.masked())
    }

    /// The inverse of [`Self::to_masked_offset`].
    pub fn to_unmasked_offset(&self, offset: usize) -> usize {
        convert_offset(offset, self.masked(), &self.text)
    }
}

/// Returns the byte offset in `target` that follows as many characters as `offset` does in `source`.
fn convert_offset(offset: usize, source: &str, target: &str) -> usize {
    let char_count = source[..source.ceil_char_boundary(offset)].chars().count();
    target.chars().take(char_count).map(char::len_utf8).sum()
}
