//! What each key does while the console is open.

use std::ops::Range;

use convar_config::{Syntax, split};
use convar_core::Printable;

use super::{Chord, Editor, Key, Modifiers};
use crate::{Console, Level, State};

const MAX_LINE_BYTES: usize = 64 * 1_024;
const WHEEL_LINES: isize = 3;

impl Editor {
    pub(super) fn edit(&mut self, console: &mut Console, state: &mut impl State, chord: Chord) {
        if self.recall.unmasked_query().is_some() && self.edit_search(console, chord) {
            return;
        }
        let shift = chord.modifiers.contains(Modifiers::SHIFT);
        let by_word = !chord.modifiers.is_empty();
        let (cursor, end) = (self.line.cursor(), self.line.text().len());
        let history_steps = if shift { isize::MAX } else { 1 };
        let page = isize::try_from(self.scroll.page).unwrap_or(isize::MAX);
        match (chord.key, control_letter(chord)) {
            (Key::Enter, _) => self.submit(console, state),
            (Key::Escape, _) => self.is_open = false,
            (Key::Tab, _) if self.line.is_cursor_in_secret() => {}
            (Key::Tab, _) => self.completion.step(console, state, &mut self.line, shift),
            (Key::Right, _) if !self.suggestion().is_empty() => {
                self.completion.step(console, state, &mut self.line, false);
            }

            (Key::Left, _) => self.move_cursor(self.line.left(by_word)),
            (Key::Right, _) => self.move_cursor(self.line.right(by_word)),
            (Key::Home, _) | (_, Some('a')) => self.move_cursor(0),
            (Key::End, _) | (_, Some('e')) => self.move_cursor(end),

            (Key::Backspace, _) => self.delete(console, state, self.line.left(by_word)..cursor),
            (Key::Delete, _) => self.delete(console, state, cursor..self.line.right(by_word)),
            (_, Some('w')) => self.cut(console, state, self.line.left(true)..cursor),
            (_, Some('u')) => self.cut(console, state, 0..cursor),
            (_, Some('k')) => self.cut(console, state, cursor..end),
            (_, Some('y')) => self.paste(console, state, &self.last_cut.clone()),
            (_, Some('c')) => self.copy(),
            (_, Some('x')) => {
                self.copy();
                self.cut(console, state, 0..end);
            }

            (Key::Up, _) => self.step_history(console, history_steps),
            (Key::Down, _) => self.step_history(console, -history_steps),
            (_, Some('r')) => {
                self.completion.clear();
                self.recall.search_older(console, &mut self.line);
            }

            (Key::PageUp, _) => self.scroll.by(console, page),
            (Key::PageDown, _) => self.scroll.by(console, -page),
            (Key::WheelUp, _) => self.scroll.by(console, WHEEL_LINES),
            (Key::WheelDown, _) => self.scroll.by(console, -WHEEL_LINES),
            (_, Some('l')) => {
                console.clear_log();
                self.scroll.follow_end();
            }
            _ => {}
        }
    }

    /// Says whether the search took the key. Any other editing key ends it and has its usual effect.
    fn edit_search(&mut self, console: &Console, chord: Chord) -> bool {
        let (recall, line) = (&mut self.recall, &mut self.line);
        match (chord.key, control_letter(chord)) {
            (_, Some('r')) => recall.search_older(console, line),
            (Key::Escape, _) | (_, Some('g')) => recall.cancel_search(console, line),
            (Key::Backspace, _) => recall.edit_query(console, line, |query| _ = query.pop()),
            (
                Key::Char(_) | Key::Other(_) | Key::Ctrl | Key::Alt | Key::Shift | Key::Super,
                None | Some('v'),
            ) => {}
            _ => {
                recall.end_search();
                return false;
            }
        }
        true
    }

    fn submit(&mut self, console: &mut Console, state: &mut impl State) {
        if !self.line.text().trim().is_empty() {
            // The log has the error, and that is where a front end shows it.
            let _ = console.submit(state, self.line.text());
        }
        self.set_line("");
        self.scroll.follow_end();
    }

    fn move_cursor(&mut self, unmasked_offset: usize) {
        self.line.move_to(unmasked_offset);
        self.completion.clear();
    }

    fn step_history(&mut self, console: &Console, steps: isize) {
        self.completion.clear();
        self.recall.step(console, &mut self.line, steps);
    }

    fn delete(&mut self, console: &Console, state: &dyn State, range: Range<usize>) {
        self.line.replace(range, "");
        self.completion.look_up(console, state, &self.line);
    }

    fn cut(&mut self, console: &Console, state: &dyn State, range: Range<usize>) {
        if !range.is_empty() {
            self.line.text()[range.clone()].clone_into(&mut self.last_cut);
            self.delete(console, state, range);
        }
    }

    fn copy(&mut self) {
        if !self.line.text().is_empty() {
            self.line.text().clone_into(&mut self.last_cut);
            self.copied = Some(self.last_cut.clone());
        }
    }

    pub(super) fn type_char(&mut self, console: &mut Console, state: &dyn State, c: char) {
        if !c.is_control() && self.insert(console, c.encode_utf8(&mut [0; 4])) {
            self.completion.follow(console, state, &self.line);
        }
    }

    pub(super) fn paste(&mut self, console: &mut Console, state: &dyn State, text: &str) {
        let mut text = text.trim_matches(['\n', '\r']).replace('\t', " ");
        if text.contains(['\n', '\r']) {
            // Joining the lines as they are would let a comment swallow all that follows it.
            let statements: Vec<_> =
                split(&text, Syntax::Typed).map(|statement| statement.text.to_string()).collect();
            text = statements.join("; ");
        }
        if self.insert(console, &text) {
            self.completion.look_up(console, state, &self.line);
        }
    }

    /// Says whether the text went into the line, and not into a search. Too much is refused whole,
    /// since a part of a value may be another value.
    fn insert(&mut self, console: &mut Console, text: &str) -> bool {
        self.scratch.clear();
        self.scratch.push_str(&Printable(text).text());
        let query = self.recall.unmasked_query();
        let length = query.unwrap_or(self.line.text()).len();
        if length + self.scratch.len() > MAX_LINE_BYTES {
            console.print(Level::Warning, "the text does not fit: a typed line is at most 64 KiB");
            return false;
        }
        if query.is_some() {
            self.recall.edit_query(console, &mut self.line, |query| query.push_str(&self.scratch));
            return false;
        }
        self.line.replace(self.line.cursor()..self.line.cursor(), &self.scratch);
        true
    }
}

/// The letter of Ctrl+letter, or of Command+letter. With Alt it is AltGr, which types a character.
fn control_letter(Chord { key, modifiers }: Chord) -> Option<char> {
    let Key::Char(letter) = key else { return None };
    let is_command = modifiers.intersects(Modifiers::CTRL | Modifiers::SUPER);
    (is_command && !modifiers.contains(Modifiers::ALT)).then_some(letter.to_ascii_lowercase())
}
