//! crossterm's keys as the editor's, and releases for terminals that report none.

use std::time::Duration;

use convar::editor::{Chord, Key, Modifiers};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton};

/// Longer than the pause between a keyboard's repeats, and short enough to feel like a tap.
const ASSUMED_HOLD: Duration = Duration::from_millis(90);

pub(super) fn chord_of(event: &KeyEvent) -> Option<Chord> {
    let key = match event.code {
        KeyCode::Char(c) => Key::Char(c.to_ascii_lowercase()),
        KeyCode::F(number) => Key::F(number),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Pause => Key::Other("pause"),
        KeyCode::Menu => Key::Other("menu"),
        _ => return None,
    };
    let mut modifiers = modifiers_of(event.modifiers);
    if matches!(event.code, KeyCode::BackTab | KeyCode::Char('A'..='Z')) {
        modifiers |= Modifiers::SHIFT;
    }
    Some(key.with(modifiers))
}

/// The character that a key types. Windows reports AltGr as Ctrl and Alt together.
pub(super) fn text_of(event: &KeyEvent) -> Option<char> {
    let held = event.modifiers - KeyModifiers::SHIFT;
    let is_alt_gr = cfg!(windows) && held == KeyModifiers::CONTROL | KeyModifiers::ALT;
    event.code.as_char().filter(|_| held.is_empty() || is_alt_gr)
}

pub(super) fn modifiers_of(held: KeyModifiers) -> Modifiers {
    let pairs = [
        (KeyModifiers::CONTROL, Modifiers::CTRL),
        (KeyModifiers::ALT, Modifiers::ALT),
        (KeyModifiers::SHIFT, Modifiers::SHIFT),
        (KeyModifiers::SUPER, Modifiers::SUPER),
    ];
    pairs.into_iter().filter(|(theirs, _)| held.contains(*theirs)).map(|(_, ours)| ours).collect()
}

pub(super) fn key_of(button: MouseButton) -> Key {
    Key::Mouse(match button {
        MouseButton::Left => 1,
        MouseButton::Right => 2,
        MouseButton::Middle => 3,
    })
}

/// Takes a key to be released when it has stopped repeating, until a real release shows that the
/// terminal reports them.
#[derive(Default)]
pub(super) struct AssumedReleases {
    pub are_reported: bool,
    /// Each key that is taken to be down, and for how much longer.
    held: Vec<(Key, Duration)>,
}

impl AssumedReleases {
    pub fn press(&mut self, key: Key) {
        self.held.retain(|(held, _)| *held != key);
        // Even a terminal that reports releases leaves out these three.
        if !self.are_reported || matches!(key, Key::Enter | Key::Tab | Key::Backspace) {
            self.held.push((key, ASSUMED_HOLD));
        }
    }

    pub fn due(&mut self, elapsed: Duration) -> impl Iterator<Item = Key> {
        self.held.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(elapsed));
        self.held.extract_if(.., |(_, left)| left.is_zero()).map(|(key, _)| key)
    }
}
