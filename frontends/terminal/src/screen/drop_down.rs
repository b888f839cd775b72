//! The drop-down console: crossterm's events in, a ratatui frame out.

use std::time::Duration;

use convar::editor::{Editor, Event, Key, Modifiers};
use convar::{Console, State};
use crossterm::event::{self as terminal, KeyEvent, KeyEventKind, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::draw;
use super::keys::{AssumedReleases, chord_of, key_of, modifiers_of, text_of};

const MIN_DEFAULT_HEIGHT: u16 = 8;

/// A console that drops down over a game. While it is closed, it runs binds.
#[derive(Default)]
pub struct DropDown {
    editor: Editor,
    releases: AssumedReleases,
    height: Option<u16>,
}

impl DropDown {
    /// A closed console.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.editor.is_open()
    }

    /// Sets how many rows it covers. The default is half of the area, and at least eight.
    pub fn set_height(&mut self, rows: u16) {
        self.height = Some(rows);
    }

    /// The editor, to open the console, fill its line or take what was copied.
    pub fn editor(&mut self) -> &mut Editor {
        &mut self.editor
    }

    /// Takes one event, and says whether the game should ignore it, as [`Editor::handle`] does.
    pub fn handle(
        &mut self,
        console: &mut Console,
        state: &mut impl State,
        event: &terminal::Event,
    ) -> bool {
        match event {
            terminal::Event::Key(key) => self.key(console, state, key),
            terminal::Event::Mouse(mouse) => self.mouse(console, state, mouse),
            terminal::Event::Paste(text) => self.editor.handle(console, state, Event::Paste(text)),
            terminal::Event::FocusLost => self.editor.handle(console, state, Event::FocusLost),
            terminal::Event::FocusGained | terminal::Event::Resize(..) => false,
        }
    }

    /// Call it each frame. Most terminals report no key releases, so this ends a `+x` bind once
    /// its key has stopped repeating.
    pub fn tick(&mut self, console: &mut Console, state: &mut impl State, elapsed: Duration) {
        for key in self.releases.due(elapsed) {
            self.editor.handle(console, state, Event::Release(key));
        }
    }

    /// Draws the console over the top of `area`, if it is open. Call it last.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, console: &Console) {
        if self.is_open() {
            let area = area.intersection(frame.area());
            let height = self.height.unwrap_or((area.height / 2).max(MIN_DEFAULT_HEIGHT));
            draw::console(frame, area, height, &mut self.editor, console);
        }
    }

    fn key(&mut self, console: &mut Console, state: &mut impl State, key: &KeyEvent) -> bool {
        let Some(mut chord) = chord_of(key) else { return self.is_open() };
        // Most terminals send Ctrl+Backspace as Ctrl+H.
        if self.is_open() && chord == Key::Char('h').with(Modifiers::CTRL) {
            chord.key = Key::Backspace;
        }
        let event = match key.kind {
            KeyEventKind::Release => {
                self.releases.are_reported = true;
                return self.editor.handle(console, state, Event::Release(chord.key));
            }
            KeyEventKind::Repeat if self.releases.are_reported => Event::Repeat(chord),
            KeyEventKind::Press | KeyEventKind::Repeat => Event::Press(chord),
        };
        self.releases.press(chord.key);
        let is_taken = self.editor.handle(console, state, event);
        if let Some(c) = text_of(key) {
            self.editor.handle(console, state, Event::Text(c));
        }
        is_taken
    }

    fn mouse(&mut self, console: &mut Console, state: &mut impl State, mouse: &MouseEvent) -> bool {
        let (key, goes_down, goes_up) = match mouse.kind {
            MouseEventKind::Down(button) => (key_of(button), true, false),
            MouseEventKind::Up(button) => (key_of(button), false, true),
            MouseEventKind::ScrollUp => (Key::WheelUp, true, true),
            MouseEventKind::ScrollDown => (Key::WheelDown, true, true),
            _ => return self.is_open(),
        };
        let press = Event::Press(key.with(modifiers_of(mouse.modifiers)));
        let is_taken = goes_down && self.editor.handle(console, state, press);
        if goes_up {
            self.editor.handle(console, state, Event::Release(key));
        }
        is_taken
    }
}
