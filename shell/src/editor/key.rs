//! Keys, chords and the events that an engine reports.

use std::fmt;

bitflags::bitflags! {
    /// The modifier keys that are down.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        /// Either Ctrl key.
        const CTRL = 1;
        /// Either Alt key, or Option.
        const ALT = 2;
        /// Either Shift key.
        const SHIFT = 4;
        /// The Windows or Command key.
        const SUPER = 8;
    }
}

/// Lists each key that has a name once, for the enum, its bit and its name in binds.
macro_rules! keys {
    ($($key:ident $name:literal)*) => {
        /// A key or a mouse button. It displays as binds spell it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            /// The key that types this character, the space bar included.
            Char(char),
            /// A function key, from 1 to 24.
            F(u8),
            /// A mouse button, from 1 to 16: left, right, middle and so on.
            Mouse(u8),
            /// Any other key, by its name in binds: `"kp_enter"`, `"pad0_a"`.
            Other(&'static str),
            $(#[doc = concat!("`", $name, "`")] $key,)*
        }

        pub(super) const NAMED_KEYS: &[Key] = &[$(Key::$key),*];

        impl fmt::Display for Key {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    Key::Char(' ') => f.write_str("space"),
                    Key::Char(c) => write!(f, "{}", c.to_ascii_lowercase()),
                    Key::F(number) => write!(f, "f{number}"),
                    Key::Mouse(number) => write!(f, "mouse{number}"),
                    Key::Other(name) => f.write_str(name),
                    $(Key::$key => f.write_str($name),)*
                }
            }
        }
    };
}

keys! {
    Up "up" Down "down" Left "left" Right "right"
    Home "home" End "end" PageUp "pageup" PageDown "pagedown"
    Enter "enter" Escape "escape" Tab "tab" Backspace "backspace" Delete "delete" Insert "insert"
    Ctrl "ctrl" Alt "alt" Shift "shift" Super "super"
    WheelUp "mwheelup" WheelDown "mwheeldown"
}

pub(super) const MODIFIER_KEYS: [(Key, Modifiers); 4] = [
    (Key::Ctrl, Modifiers::CTRL),
    (Key::Alt, Modifiers::ALT),
    (Key::Shift, Modifiers::SHIFT),
    (Key::Super, Modifiers::SUPER),
];

impl Key {
    /// This key with modifiers: `Key::Char('r').with(Modifiers::CTRL)`.
    pub const fn with(self, modifiers: Modifiers) -> Chord {
        Chord { key: self, modifiers }
    }
}

/// A key with its modifiers. It displays as binds spell it: `ctrl+shift+h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chord {
    /// The key.
    pub key: Key,
    /// The modifiers that are down with it.
    pub modifiers: Modifiers,
}

impl Chord {
    /// Whether it has no modifier but Shift, and so may type something.
    pub fn is_plain(self) -> bool {
        Modifiers::SHIFT.contains(self.modifiers)
    }
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        key.with(Modifiers::empty())
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (key, modifier) in MODIFIER_KEYS {
            if self.modifiers.contains(modifier) && key != self.key {
                write!(f, "{key}+")?;
            }
        }
        write!(f, "{}", self.key)
    }
}

/// What an engine tells the editor. A key that types a character gives a `Press` and then a `Text`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A key went down. It edits the line or runs a bind, but types nothing.
    Press(Chord),
    /// A key that is held repeats. It edits the line, but runs no bind.
    Repeat(Chord),
    /// A key went up.
    Release(Key),
    /// A character was typed.
    Text(char),
    /// Text from the clipboard. Several lines become statements on one line, and nothing runs.
    Paste(&'a str),
    /// The window lost the focus, so the releases of the keys that are down will not come.
    FocusLost,
}
