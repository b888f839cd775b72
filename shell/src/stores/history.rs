//! The lines that were entered.

use std::collections::VecDeque;

use convar_core::Printable;

use crate::support::redaction::{MASK, mask};

const MAX_LINES: usize = 500;
const MAX_LINE_BYTES: usize = 4_096;

#[derive(Default)]
pub struct History {
    lines: VecDeque<String>,
    /// The number of lines at the end that the file lacks.
    unsaved_count: usize,
    /// Whether the last line is still running, and so may yet turn out to hold a secret.
    is_last_line_running: bool,
}

impl History {
    /// Adds a `line`, given its `masked` form. The mask itself is omitted, or running the line again
    /// would make it the password. Returns false for a line that is empty, too long or repeated.
    fn push(&mut self, line: &str, masked: &str) -> bool {
        let visible = if masked == line { line } else { masked.trim_end_matches(MASK) };
        let entry =
            Printable(&visible.trim().replace(['\n', '\r'], "; ").replace('\t', " ")).to_string();
        if entry.is_empty() || entry.len() > MAX_LINE_BYTES || self.lines.back() == Some(&entry) {
            return false;
        }
        self.lines.drain(..usize::from(self.lines.len() == MAX_LINES));
        self.lines.push_back(entry);
        self.unsaved_count = (self.unsaved_count + 1).min(MAX_LINES);
        true
    }

    /// Adds a `line` that is about to run, given its `masked` form.
    pub fn begin_line(&mut self, line: &str, masked: &str) {
        self.is_last_line_running = self.push(line, masked);
    }

    /// Ends the `line` of [`History::begin_line`]. It may have a new `masked` form.
    pub fn end_line(&mut self, line: &str, masked: Option<&str>) {
        let added_count = usize::from(std::mem::take(&mut self.is_last_line_running));
        if let Some(masked) = masked {
            self.lines.truncate(self.lines.len() - added_count);
            self.unsaved_count -= added_count;
            self.push(line, masked);
        }
    }

    /// Adds the lines of a history file.
    pub fn load_text(&mut self, text: &str) {
        text.lines().for_each(|line| _ = self.push(line, &mask(line)));
        self.mark_saved();
    }

    pub fn has_unsaved_lines(&self) -> bool {
        self.unsaved_count > usize::from(self.is_last_line_running)
    }

    /// The `text` of a history file, to which other processes may have added, with the unsaved lines.
    pub fn merge_into(&self, text: &str) -> String {
        let mut merged = Self::default();
        merged.load_text(text);
        let end = self.lines.len() - usize::from(self.is_last_line_running);
        let unsaved_lines = self.lines.range(self.lines.len() - self.unsaved_count..end);
        unsaved_lines.for_each(|line| _ = merged.push(line, line));
        merged.iter().flat_map(|line| [line, "\n"]).collect()
    }

    pub fn mark_saved(&mut self) {
        self.unsaved_count = usize::from(self.is_last_line_running);
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.lines.iter().map(String::as_str)
    }
}
