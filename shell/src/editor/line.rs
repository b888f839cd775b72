//! A line of text with a cursor that moves by grapheme.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::masked_text::MaskedText;

pub(super) struct Line {
    text: MaskedText,
    /// A byte offset in the unmasked text.
    cursor: usize,
}

fn is_word(grapheme: &str) -> bool {
    grapheme.starts_with(is_word_char)
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The bytes up to the far end of the first word, or of the first grapheme.
fn reach<'a>(graphemes: impl Iterator<Item = &'a str>, by_word: bool) -> usize {
    let mut in_word = false;
    let through_word = graphemes.take_while(|grapheme| {
        in_word |= is_word(grapheme);
        is_word(grapheme) || !in_word || !by_word
    });
    through_word.take(if by_word { usize::MAX } else { 1 }).map(str::len).sum()
}

impl Line {
    pub fn new() -> Self {
        Self { text: MaskedText::new(), cursor: 0 }
    }

    pub fn text(&self) -> &str {
        self.text.unmasked()
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn before_cursor(&self) -> &str {
        &self.text()[..self.cursor]
    }

    pub fn is_at_end(&self) -> bool {
        self.cursor == self.text().len()
    }

    /// The position one grapheme or word to the left.
    pub fn left(&self, by_word: bool) -> usize {
        self.cursor - reach(self.before_cursor().graphemes(true).rev(), by_word)
    }

    /// The position one grapheme or word to the right.
    pub fn right(&self, by_word: bool) -> usize {
        self.cursor + reach(self.text()[self.cursor..].graphemes(true), by_word)
    }

    /// Moves to `at`, or to the end of the grapheme that it lies in.
    pub fn move_to(&mut self, at: usize) {
        self.cursor = self.text().len();
        if at < self.text().len() {
            let mut starts = self.text().grapheme_indices(true).map(|(start, _)| start);
            self.cursor = starts.find(|start| *start >= at).unwrap_or(self.text().len());
        }
    }

    /// Replaces `range`, and leaves the cursor after the new text.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.text.unmasked_mut().drain(range.clone());
        self.text.unmasked_mut().insert_str(range.start, text);
        self.move_to(range.start + text.len());
    }

    pub fn set(&mut self, text: &str) {
        self.replace(0..self.text().len(), text);
    }

    pub fn masked_text(&self) -> &str {
        self.text.masked()
    }

    /// The cursor as a byte offset in the masked text.
    pub fn masked_cursor(&self) -> usize {
        self.text.to_masked_offset(self.cursor)
    }

    pub fn move_to_masked_offset(&mut self, offset: usize) {
        self.move_to(self.text.to_unmasked_offset(offset));
    }

    /// Whether any character before the cursor is masked.
    pub fn is_cursor_in_secret(&self) -> bool {
        !self.masked_text().starts_with(self.before_cursor())
    }

    /// The masked text from where it must start for the cursor to be within `width` columns.
    pub fn scrolled(&self, width: usize) -> (&str, usize) {
        let (text, cursor) = (self.masked_text(), self.masked_cursor());
        let (mut start, mut column) = (cursor, 0);
        for (index, grapheme) in text[..cursor].grapheme_indices(true).rev() {
            if column + grapheme.width() >= width {
                break;
            }
            (start, column) = (index, column + grapheme.width());
        }
        (&text[start..], column)
    }
}
