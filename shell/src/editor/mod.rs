//! The in-game console's line editor. It knows no engine: a game feeds an [`Editor`] its
//! [`Event`]s, or a [`Keyboard`] the keys that are down, and draws what the editor reports.

mod completion;
mod edit;
mod key;
mod keyboard;
mod line;
mod masked_text;
mod recall;
mod scroll;

use convar_core::Printable;
pub use key::{Chord, Event, Key, Modifiers};
pub use keyboard::{KeySet, Keyboard};
pub use recall::Search;

use self::completion::Completion;
use self::line::Line;
use self::masked_text::USUAL_BYTES;
use self::recall::Recall;
use self::scroll::Scroll;
use crate::{Candidate, Console, LogLine, State};

/// The state of a drop-down console: whether it is open, the line, completion, history and
/// scrolling. While it is closed, it runs the binds of the keys that it is given.
pub struct Editor {
    is_open: bool,
    /// Whether the last event was the key that opens the console, whose text is not for the line.
    just_toggled: bool,
    line: Line,
    completion: Completion,
    recall: Recall,
    scroll: Scroll,
    last_cut: String,
    copied: Option<String>,
    scratch: String,
}

impl Default for Editor {
    fn default() -> Self {
        Self::new()
    }
}

impl Editor {
    /// A closed editor with an empty line.
    pub fn new() -> Self {
        Self {
            is_open: false,
            just_toggled: false,
            line: Line::new(),
            completion: Completion::default(),
            recall: Recall::new(),
            scroll: Scroll::new(),
            last_cut: String::with_capacity(USUAL_BYTES),
            copied: None,
            scratch: String::with_capacity(USUAL_BYTES),
        }
    }

    /// Takes one event, and says whether the game should ignore it: it does while the console is
    /// open, and for a key that opens it or has a bind. Releases are always the game's too, so that
    /// none of its keys stays down.
    pub fn handle(&mut self, console: &mut Console, state: &mut impl State, event: Event) -> bool {
        let (was_open, just_toggled) = (self.is_open, std::mem::take(&mut self.just_toggled));
        match event {
            Event::Release(key) => {
                self.just_toggled = just_toggled;
                if console.has_held_keys() {
                    console.key_up(state, &key.to_string());
                }
                return false;
            }
            Event::FocusLost => {
                console.release_keys(state);
                return false;
            }
            Event::Press(chord) if is_toggle(chord) => {
                self.set_open(console, state, !was_open);
                self.just_toggled = true;
            }
            Event::Repeat(chord) if is_toggle(chord) => self.just_toggled = true,
            Event::Text(_) if just_toggled => {}
            Event::Press(chord) if !was_open => return console.key_down(state, &chord.to_string()),
            _ if !was_open => return false,
            Event::Press(chord) | Event::Repeat(chord) => self.edit(console, state, chord),
            Event::Text(c) => self.type_char(console, state, c),
            Event::Paste(text) => self.paste(console, state, text),
        }
        true
    }

    /// Whether the console is open.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens or closes the console. Opening it releases the keys that binds hold.
    pub fn set_open(&mut self, console: &mut Console, state: &mut impl State, open: bool) {
        self.is_open = open;
        if open {
            console.release_keys(state);
        }
    }

    /// The line to draw. It holds no control characters, and each character after a secret's name
    /// is a `*`, as in [`mask_secrets`](crate::mask_secrets).
    pub fn line(&self) -> &str {
        self.line.masked_text()
    }

    /// The line as it was typed, including any secret. Use it to compute the argument of
    /// [`set_line`](Self::set_line), and never draw or log it.
    pub fn unmasked_line(&self) -> &str {
        self.line.text()
    }

    /// Replaces the line, and puts the cursor at its end.
    pub fn set_line(&mut self, text: &str) {
        self.line.set(&Printable(text).to_string());
        self.completion.clear();
        self.recall.reset();
    }

    /// The cursor, as a byte offset in [`line`](Self::line).
    pub fn cursor(&self) -> usize {
        self.line.masked_cursor()
    }

    /// Moves the cursor to a byte offset in [`line`](Self::line), or to the end of the grapheme there.
    pub fn set_cursor(&mut self, offset: usize) {
        self.line.move_to_masked_offset(offset);
        self.completion.clear();
    }

    /// For a field that is `width` cells wide: the line from its first visible character, and the
    /// cursor's column in that.
    pub fn scrolled_line(&self, width: usize) -> (&str, usize) {
        self.line.scrolled(width)
    }

    /// What Tab would add, to be drawn in grey after the line.
    pub fn suggestion(&self) -> &str {
        let suggestion = self.completion.suggestion(&self.line);
        if suggestion.is_empty() || self.line.is_cursor_in_secret() { "" } else { suggestion }
    }

    /// The words that could stand at the cursor, with their help and the values that they had when
    /// the word was begun. Inside a secret there are none, because they would reveal its text.
    pub fn candidates(&self) -> &[Candidate] {
        if self.line.is_cursor_in_secret() { &[] } else { &self.completion.candidates }
    }

    /// The index of the candidate that Tab has put into the line.
    pub fn selected(&self) -> Option<usize> {
        self.completion.selected.filter(|_| !self.line.is_cursor_in_secret())
    }

    /// The search that Ctrl+R has started.
    pub fn search(&self) -> Option<Search<'_>> {
        self.recall.search()
    }

    /// The text that Ctrl+C or Ctrl+X has copied since the last call, for the system's clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    /// The log from the bottom of the view upwards: newest first.
    pub fn visible_log<'c>(
        &self,
        console: &'c Console,
    ) -> impl Iterator<Item = &'c LogLine> + use<'c> {
        self.scroll.visible(console)
    }

    /// How many lines of the log are scrolled out below the view.
    pub fn lines_below(&self, console: &Console) -> usize {
        self.scroll.lines_below(console)
    }

    /// Says how many lines of the log are in view, which is how far Page Up goes. It starts as 10.
    pub fn set_page(&mut self, lines: usize) {
        self.scroll.page = lines.max(1);
    }
}

fn is_toggle(chord: Chord) -> bool {
    matches!(chord.key, Key::Char('`' | '~')) && chord.is_plain()
}
