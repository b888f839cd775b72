//! Replaces parts of a text in one pass, and leaves every other byte as it is.

use std::ops::Range;

use crate::text::leading_line_end;

pub(super) const BLANKS: [char; 2] = [' ', '\t'];

pub(super) struct Splices<'a> {
    text: &'a str,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, edits: Vec::new() }
    }

    pub fn replace(&mut self, part: Range<usize>, with: impl Into<String>) {
        self.edits.push((part, with.into()));
    }

    /// Removes `part` with the blanks after it, and its line too if nothing else is on that.
    pub fn remove(&mut self, part: Range<usize>) {
        let after = self.text[part.end..].trim_start_matches(BLANKS);
        let end = self.text.len() - after.len();
        let line_end = leading_line_end(after).or(after.is_empty().then_some(""));
        match (indent_start(self.text, part.start), line_end) {
            (Some(start), Some(line_end)) => self.replace(start..end + line_end.len(), ""),
            _ => self.replace(part.start..end, ""),
        }
    }

    pub fn finish(mut self) -> String {
        self.edits.sort_by_key(|(part, _)| part.start);
        let (mut out, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (part, with) in &self.edits {
            out.extend([&self.text[copied..part.start.max(copied)], with]);
            copied = part.end.max(copied);
        }
        out + &self.text[copied..]
    }
}

/// The start of the line that `at` is on, if only blanks lie between.
pub(super) fn indent_start(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches(BLANKS);
    (before.is_empty() || before.ends_with(['\n', '\r'])).then_some(before.len())
}
