//! A value of any console type, with the type erased.

use std::any::Any;
use std::sync::Arc;

use super::cell::Cell;

/// The number of words in a packed value.
pub const WORD_COUNT: usize = 4;

/// The longest packed string. The last byte of its words is its length plus one.
const MAX_PACKED_TEXT_BYTES: usize = 8 * WORD_COUNT - 1;

const TYPE_MISMATCH: &str = "a value is only used with the type that created it";

/// An owned value. It is meaningful only together with the vtable of the type that created it.
#[derive(Clone)]
pub struct Value(pub(crate) Representation);

#[derive(Clone)]
pub(crate) enum Representation {
    Packed([u64; WORD_COUNT]),
    Shared(Arc<Shared>),
}

/// A heap value. It is sized, as `ArcSwap` requires, and strings need no second box.
pub(crate) enum Shared {
    Text(String),
    Other(Box<dyn Any + Send + Sync>),
}

impl Shared {
    #[inline]
    pub fn get<T: Any>(&self) -> &T {
        match self {
            Self::Text(text) => downcast(text),
            Self::Other(other) => downcast(&**other),
        }
    }
}

/// The `T` behind an erased reference.
///
/// # Panics
/// Panics if `value` is not a `T`.
#[inline]
pub fn downcast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect(TYPE_MISMATCH)
}

#[inline]
pub fn downcast_mut<T: Any>(value: &mut dyn Any) -> &mut T {
    value.downcast_mut().expect(TYPE_MISMATCH)
}

pub const fn is_packed<T, C: Cell<T>>() -> bool {
    C::SIZE <= 8 * WORD_COUNT
}

#[inline]
pub fn unpack<T, C: Cell<T>>(words: [u64; WORD_COUNT]) -> T {
    C::unpack(words.map(u64::to_le_bytes).as_flattened()).expect(TYPE_MISMATCH)
}

/// Whether `words`, from the store of a heap type, hold a packed string.
#[inline]
pub fn is_packed_text(words: &[u64; WORD_COUNT]) -> bool {
    words[WORD_COUNT - 1] != 0
}

/// Replaces the contents of `out` with the packed string in `words`.
pub fn unpack_text(words: [u64; WORD_COUNT], out: &mut String) {
    let bytes = words.map(u64::to_le_bytes);
    let bytes = bytes.as_flattened();
    let length = usize::from(bytes[MAX_PACKED_TEXT_BYTES]) - 1;
    out.clear();
    out.push_str(str::from_utf8(&bytes[..length]).expect(TYPE_MISMATCH));
}

thread_local! {
    /// A reusable buffer for unpacking strings.
    static TEXT_BUFFER: std::cell::Cell<String> = const { std::cell::Cell::new(String::new()) };
}

impl Value {
    /// Erases a value that the cell `C` stores.
    #[inline]
    pub(crate) fn new<T: Any + Send + Sync, C: Cell<T>>(mut value: T) -> Self {
        if const { !is_packed::<T, C>() } {
            return match (&mut value as &mut dyn Any).downcast_mut::<String>() {
                Some(text) => Self::from_text(std::mem::take(text)),
                None => Self(Representation::Shared(Arc::new(Shared::Other(Box::new(value))))),
            };
        }
        let mut bytes = [[0; 8]; WORD_COUNT];
        C::pack(&value, bytes.as_flattened_mut());
        Self(Representation::Packed(bytes.map(u64::from_le_bytes)))
    }

    /// [`Value::new`] for a borrowed value. A short string is copied without an allocation.
    #[inline]
    pub(crate) fn from_ref<T: Any + Clone + Send + Sync, C: Cell<T>>(value: &T) -> Self {
        match (value as &dyn Any).downcast_ref::<String>() {
            Some(text) if !is_packed::<T, C>() => Self::from_text(text),
            _ => Self::new::<T, C>(value.clone()),
        }
    }

    /// The value of a console type that holds a `String`.
    pub(crate) fn from_text(text: impl AsRef<str> + Into<String>) -> Self {
        let length = text.as_ref().len();
        if length > MAX_PACKED_TEXT_BYTES {
            return Self(Representation::Shared(Arc::new(Shared::Text(text.into()))));
        }
        let mut words = [[0; 8]; WORD_COUNT];
        let bytes = words.as_flattened_mut();
        bytes[..length].copy_from_slice(text.as_ref().as_bytes());
        bytes[MAX_PACKED_TEXT_BYTES] = length as u8 + 1;
        Self(Representation::Packed(words.map(u64::from_le_bytes)))
    }

    /// The packed value whose first word is `word` and whose other words are zero.
    #[inline]
    pub fn from_word(word: u64) -> Self {
        Self(Representation::Packed([word, 0, 0, 0]))
    }

    /// The inverse of [`Value::from_word`].
    pub fn as_word(&self) -> Option<u64> {
        if let Representation::Packed([word, 0, 0, 0]) = self.0 { Some(word) } else { None }
    }

    /// The packed words, or zeros for a shared value.
    #[inline]
    pub(crate) fn get_words(&self) -> [u64; WORD_COUNT] {
        if let Representation::Packed(words) = self.0 { words } else { [0; WORD_COUNT] }
    }

    #[inline]
    pub(crate) fn get_shared(&self) -> Option<&Arc<Shared>> {
        if let Representation::Shared(shared) = &self.0 { Some(shared) } else { None }
    }

    /// Calls `visit` with the value, which the cell `C` must have stored.
    #[inline]
    pub(crate) fn with<T: Any, C: Cell<T>, R>(&self, visit: impl FnOnce(&T) -> R) -> R {
        if const { is_packed::<T, C>() } {
            return visit(&unpack::<T, C>(self.get_words()));
        }
        if let Some(shared) = self.get_shared() {
            return visit(shared.get());
        }
        let mut text = TEXT_BUFFER.try_with(std::cell::Cell::take).unwrap_or_default();
        unpack_text(self.get_words(), &mut text);
        let result = visit(downcast(&text));
        let _ = TEXT_BUFFER.try_with(|buffer| buffer.set(text));
        result
    }

    /// Whether both values are known to be equal without consulting their type.
    #[inline]
    pub fn is_identical(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Representation::Packed(a), Representation::Packed(b)) => a == b,
            (Representation::Shared(a), Representation::Shared(b)) => {
                Arc::ptr_eq(a, b)
                    || matches!((&**a, &**b), (Shared::Text(a), Shared::Text(b)) if a == b)
            }
            _ => false,
        }
    }
}
