//! The candidates for the word at the cursor, and Tab's way through them.

use convar_core::internal::names;

use super::line::{Line, is_word_char};
use crate::query::complete::MAX_CANDIDATES;
use crate::{Candidate, Console, State};

#[derive(Default)]
pub(super) struct Completion {
    pub candidates: Vec<Candidate>,
    /// The candidate that Tab has put into the line.
    pub selected: Option<usize>,
    /// The cursor for which `candidates` is all that there is.
    complete_at: Option<usize>,
}

impl Completion {
    pub fn clear(&mut self) {
        self.candidates.clear();
        (self.selected, self.complete_at) = (None, None);
    }

    pub fn look_up(&mut self, console: &Console, state: &dyn State, line: &Line) {
        self.clear();
        if !line.text().is_empty() {
            self.candidates = console.complete_prefix(state, line.before_cursor());
            self.complete_at = (self.candidates.len() < MAX_CANDIDATES).then_some(line.cursor());
        }
    }

    /// Follows a typed character. Within a word that only drops candidates, and allocates nothing.
    pub fn follow(&mut self, console: &Console, state: &dyn State, line: &Line) {
        let before = line.before_cursor();
        let mut last = before.char_indices().rev().take_while(|(_, c)| is_word_char(*c));
        let (typed, previous) = (last.next(), last.next());
        if previous.is_none() || typed.map(|(at, _)| at) != self.complete_at {
            return self.look_up(console, state, line);
        }
        self.complete_at = Some(before.len());
        self.candidates.retain_mut(|candidate| {
            candidate.span.end = before.len();
            names::starts_with(&candidate.word, &before[candidate.span.start..])
        });
    }

    /// The first candidate that would add something.
    fn best(&self) -> Option<usize> {
        self.candidates.iter().position(|candidate| candidate.word.len() > candidate.span.len())
    }

    pub fn suggestion(&self, line: &Line) -> &str {
        let best = self.best().filter(|_| self.selected.is_none() && line.is_at_end());
        let best = best.map(|at| &self.candidates[at]);
        best.and_then(|best| best.word.get(best.span.len()..)).unwrap_or_default()
    }

    /// Puts the next or the previous candidate into the line.
    pub fn step(&mut self, console: &Console, state: &dyn State, line: &mut Line, back: bool) {
        if self.candidates.is_empty() {
            self.candidates = console.complete_prefix(state, line.before_cursor());
        }
        let Some(last) = self.candidates.len().checked_sub(1) else { return };
        let next = match (self.selected, back) {
            (None, false) => self.best().unwrap_or(0),
            (Some(at), false) => (at + 1) % (last + 1),
            (None | Some(0), true) => last,
            (Some(at), true) => at - 1,
        };
        let start_of = |at: usize| self.candidates[at].span.start;
        // Candidates that start at different places cannot take turns in one span.
        if self.selected.is_some_and(|at| start_of(at) != start_of(next)) {
            return self.look_up(console, state, line);
        }
        line.replace(start_of(next)..line.cursor(), &self.candidates[next].word);
        (self.selected, self.complete_at) = (Some(next), None);
    }
}
