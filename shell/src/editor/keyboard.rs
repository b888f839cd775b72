//! Events and key repeat for an engine that only says which keys are down.

use std::fmt;
use std::time::Duration;

use super::key::{Event, Key, MODIFIER_KEYS, Modifiers, NAMED_KEYS};

const FIRST_FUNCTION_KEY: u8 = 128;
const FIRST_MOUSE_BUTTON: u8 = FIRST_FUNCTION_KEY + 24;
const FIRST_NAMED_KEY: u8 = FIRST_MOUSE_BUTTON + 16;

/// The keys of a US keyboard that are not letters, and what they type with Shift.
const UNSHIFTED: &str = "`1234567890-=[]\\;',./";
const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";

/// A set of keys, one bit each. It has no room for [`Key::Other`] or characters beyond ASCII.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct KeySet([u128; 2]);

impl KeySet {
    /// Adds a key.
    pub fn insert(&mut self, key: Key) {
        if let Some(bit) = bit_of(key) {
            self.0[usize::from(bit / 128)] |= 1 << (bit % 128);
        }
    }

    /// Whether it has this key.
    pub fn contains(self, key: Key) -> bool {
        bit_of(key).is_some_and(|bit| self.has_bit(bit))
    }

    /// Whether it has no key.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Its keys.
    pub fn iter(self) -> impl Iterator<Item = Key> {
        (0..=u8::MAX).filter(move |bit| self.has_bit(*bit)).filter_map(key_of)
    }

    fn has_bit(self, bit: u8) -> bool {
        self.0[usize::from(bit / 128)] >> (bit % 128) & 1 == 1
    }

    fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut set = Self::default();
        keys.into_iter().for_each(|key| set.insert(key));
        set
    }
}

impl fmt::Debug for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

fn bit_of(key: Key) -> Option<u8> {
    match key {
        Key::Char(c) => c.is_ascii().then_some(c.to_ascii_lowercase() as u8),
        Key::F(number @ 1..=24) => Some(FIRST_FUNCTION_KEY + number - 1),
        Key::Mouse(number @ 1..=16) => Some(FIRST_MOUSE_BUTTON + number - 1),
        _ => NAMED_KEYS.iter().position(|named| *named == key).map(|at| FIRST_NAMED_KEY + at as u8),
    }
}

fn key_of(bit: u8) -> Option<Key> {
    match bit {
        ..FIRST_FUNCTION_KEY => Some(Key::Char(bit.into())),
        FIRST_FUNCTION_KEY..FIRST_MOUSE_BUTTON => Some(Key::F(bit - FIRST_FUNCTION_KEY + 1)),
        FIRST_MOUSE_BUTTON..FIRST_NAMED_KEY => Some(Key::Mouse(bit - FIRST_MOUSE_BUTTON + 1)),
        FIRST_NAMED_KEY.. => NAMED_KEYS.get(usize::from(bit - FIRST_NAMED_KEY)).copied(),
    }
}

/// Turns the keys that are down each frame into [`Event`]s, with key repeat.
#[derive(Clone, Debug)]
pub struct Keyboard {
    held: KeySet,
    before: KeySet,
    delay: Duration,
    interval: Duration,
    /// The key that went down last, and the time until it repeats.
    repeating: Option<(Key, Duration)>,
    repeats_now: bool,
}

impl Default for Keyboard {
    /// A key repeats after 400 ms, and then every 35 ms.
    fn default() -> Self {
        Self::with_repeat(Duration::from_millis(400), Duration::from_millis(35))
    }
}

impl Keyboard {
    /// A key repeats after `delay`, and then every `interval`, at most once a frame.
    pub fn with_repeat(delay: Duration, interval: Duration) -> Self {
        let none = KeySet::default();
        Self { held: none, before: none, delay, interval, repeating: None, repeats_now: false }
    }

    /// Starts a frame: `down` are the keys that are down now, `elapsed` after the last frame.
    pub fn update(&mut self, down: impl IntoIterator<Item = Key>, elapsed: Duration) {
        self.before = std::mem::replace(&mut self.held, down.into_iter().collect());
        self.repeats_now = false;
        let newest = self.pressed().iter().filter(|key| can_repeat(*key)).last();
        self.repeating = match (newest, self.repeating) {
            (Some(key), _) => Some((key, self.delay)),
            (None, Some((key, wait))) if self.held.contains(key) => {
                self.repeats_now = elapsed >= wait;
                let wait = if self.repeats_now { wait.saturating_add(self.interval) } else { wait };
                Some((key, wait.saturating_sub(elapsed)))
            }
            _ => None,
        };
    }

    /// The keys that went down in this frame.
    pub fn pressed(&self) -> KeySet {
        self.held.without(self.before)
    }

    /// The keys that are down.
    pub fn held(&self) -> KeySet {
        self.held
    }

    /// The keys that went up in this frame.
    pub fn released(&self) -> KeySet {
        self.before.without(self.held)
    }

    /// This frame's events. Text is that of a US keyboard; an engine that reports text itself
    /// leaves out [`Event::Text`] and sends its own.
    pub fn events(&self) -> impl Iterator<Item = Event<'static>> + use<> {
        let down = MODIFIER_KEYS.into_iter().filter(|(key, _)| self.held.contains(*key));
        let modifiers: Modifiers = down.map(|(_, modifier)| modifier).collect();
        let with_text = move |key: Key, event: fn(_) -> Event<'static>| {
            let chord = key.with(modifiers);
            let text = typed(key, modifiers).filter(|_| chord.is_plain());
            std::iter::once(event(chord)).chain(text.map(Event::Text))
        };
        let repeated = self.repeating.filter(|_| self.repeats_now).into_iter();
        (self.released().iter().map(Event::Release))
            .chain(self.pressed().iter().flat_map(move |key| with_text(key, Event::Press)))
            .chain(repeated.flat_map(move |(key, _)| with_text(key, Event::Repeat)))
    }
}

fn can_repeat(key: Key) -> bool {
    !matches!(key, Key::Mouse(_)) && MODIFIER_KEYS.iter().all(|(modifier, _)| *modifier != key)
}

fn typed(key: Key, modifiers: Modifiers) -> Option<char> {
    let Key::Char(c) = key else { return None };
    if !modifiers.contains(Modifiers::SHIFT) {
        return Some(c);
    }
    Some(UNSHIFTED.find(c).map_or(c.to_ascii_uppercase(), |at| SHIFTED.as_bytes()[at].into()))
}
