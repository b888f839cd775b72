//! Brings back lines from the history, by stepping or by searching.

use super::line::Line;
use super::masked_text::{MaskedText, USUAL_BYTES};
use crate::Console;

/// A search of the history that is under way. The line shows the latest match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search<'a> {
    /// The search text, with secrets masked.
    pub query: &'a str,
    /// Whether the latest key found nothing.
    pub failed: bool,
}

pub(super) struct Recall {
    /// How many entries back the line comes from. Zero is the line that was being typed.
    depth: usize,
    draft: String,
    query: MaskedText,
    searching: bool,
    failed: bool,
}

impl Recall {
    pub fn new() -> Self {
        let (draft, query) = (String::with_capacity(USUAL_BYTES), MaskedText::new());
        Self { depth: 0, draft, query, searching: false, failed: false }
    }

    pub fn reset(&mut self) {
        self.draft.clear();
        (self.depth, self.searching) = (0, false);
    }

    /// Goes back by `steps` entries, or forward if that is negative, and stops at either end.
    pub fn step(&mut self, console: &Console, line: &mut Line, steps: isize) {
        let depth = self.depth.saturating_add_signed(steps).min(console.history().len());
        self.go_to(console, line, depth);
    }

    fn go_to(&mut self, console: &Console, line: &mut Line, depth: usize) {
        if depth == self.depth {
            return;
        }
        if self.depth == 0 {
            line.text().clone_into(&mut self.draft);
        }
        self.depth = depth;
        let entry = depth.checked_sub(1).and_then(|back| console.history().nth_back(back));
        line.set(entry.unwrap_or(&self.draft));
    }

    pub fn search(&self) -> Option<Search<'_>> {
        self.searching.then(|| Search { query: self.query.masked(), failed: self.failed })
    }

    /// The query, if a search is active.
    pub fn unmasked_query(&self) -> Option<&str> {
        self.searching.then_some(self.query.unmasked())
    }

    /// Starts a search, or goes on to an older match.
    pub fn search_older(&mut self, console: &Console, line: &mut Line) {
        if std::mem::replace(&mut self.searching, true) {
            return self.find(console, line, self.depth);
        }
        self.query.unmasked_mut().clear();
        self.failed = false;
    }

    pub fn edit_query(
        &mut self,
        console: &Console,
        line: &mut Line,
        edit: impl FnOnce(&mut String),
    ) {
        let length = self.query.unmasked().len();
        edit(self.query.unmasked_mut());
        let skipped =
            if self.query.unmasked().len() < length { 0 } else { self.depth.saturating_sub(1) };
        self.find(console, line, skipped);
    }

    /// Leaves the match in the line.
    pub fn end_search(&mut self) {
        self.searching = false;
    }

    /// Puts back the line that was being typed.
    pub fn cancel_search(&mut self, console: &Console, line: &mut Line) {
        self.end_search();
        self.go_to(console, line, 0);
    }

    fn find(&mut self, console: &Console, line: &mut Line, skipped: usize) {
        let mut older = console.history().rev().skip(skipped);
        let found = older.position(|entry| contains_ignoring_case(entry, self.query.unmasked()));
        self.failed = found.is_none();
        if let Some(found) = found {
            self.go_to(console, line, skipped + found + 1);
        }
    }
}

fn contains_ignoring_case(text: &str, part: &str) -> bool {
    part.is_empty()
        || (text.as_bytes().windows(part.len()))
            .any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}
