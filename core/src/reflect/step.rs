//! One step of a path.

use std::any::Any;
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result, static_error};
use crate::support::printable::excerpt;
use crate::text::words::quote;

/// A member of a struct.
#[derive(Debug)]
pub struct Member {
    /// Its name in paths.
    pub name: &'static str,
    /// Its doc comment.
    pub help: &'static str,
    /// Whether it gives its struct an identity.
    pub is_id: bool,
}

/// The members of a struct, or of one variant of an enum.
#[derive(Debug)]
pub struct Record {
    /// The type's name.
    pub name: &'static str,
    /// The variant's name, for an enum.
    pub variant: Option<&'static str>,
    /// The members, in order.
    pub members: &'static [Member],
}

impl Record {
    /// The index of the member called `name`, ignoring ASCII case.
    pub fn find_member(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.name.eq_ignore_ascii_case(name))
    }
}

/// A map key: its text, and the value that its container parsed from that.
#[derive(Debug)]
pub struct Key {
    text: Box<str>,
    identity: Option<u64>,
    bound: Option<Box<dyn Any + Send + Sync>>,
}

/// One step of a path. A walk replaces what was typed with what it found, so that the next walk
/// compares no text, and finds the same object even if it has moved.
#[derive(Clone, Debug)]
pub enum Step<'a> {
    /// `.name`, as typed.
    Name(&'a str),
    /// `[3]` or `[-1]`, as typed.
    Index(i64),
    /// `[*]`. The shell expands it before it walks.
    All,
    /// A record, and the position of a member in it.
    Member(&'static Record, usize),
    /// The element at a position.
    Element(usize),
    /// The element with an identity, and where it was last seen.
    Identified {
        /// Where it was last seen.
        index: usize,
        /// Its identity.
        id: u64,
    },
    /// A map key, or a name that outlives its line.
    Key(Arc<Key>),
}

impl Step<'_> {
    /// A step to the key or name `text`.
    pub fn key(text: &str) -> Step<'static> {
        Step::Key(Arc::new(Key { text: text.into(), identity: None, bound: None }))
    }

    /// A step to the key `text`, which its container knows as `key`.
    pub fn bound_key<K: Any + Send + Sync>(text: &str, key: K) -> Step<'static> {
        let key: Box<dyn Any + Send + Sync> = Box::new(key);
        Step::Key(Arc::new(Key { text: text.into(), identity: None, bound: Some(key) }))
    }

    /// [`Step::bound_key`] for an object with several names. Steps with one `identity` lead to
    /// one place, so a freeze that was made under one name is found under another.
    pub fn identified_key<K: Any + Send + Sync>(
        text: &str,
        identity: u64,
        key: K,
    ) -> Step<'static> {
        let key: Box<dyn Any + Send + Sync> = Box::new(key);
        Step::Key(Arc::new(Key { text: text.into(), identity: Some(identity), bound: Some(key) }))
    }

    /// The identity of the object that the step leads to, if it has one.
    #[inline]
    pub fn identity(&self) -> Option<u64> {
        match self {
            Self::Identified { id, .. } => Some(*id),
            Self::Key(key) => key.identity,
            _ => None,
        }
    }

    /// The member that the step leads to, once a walk has found one.
    #[inline]
    pub fn member(&self) -> Option<&'static Member> {
        if let Self::Member(record, index) = self { record.members.get(*index) } else { None }
    }

    /// A step to the element at `index`, which may have an identity.
    #[inline]
    pub fn element(index: usize, id: Option<u64>) -> Step<'static> {
        id.map_or(Step::Element(index), |id| Step::Identified { index, id })
    }

    /// The key that a container made of this step's text, if it made a `K`.
    #[inline]
    pub fn as_key<K: Any>(&self) -> Option<&K> {
        match self {
            Self::Key(key) => key.bound.as_ref()?.downcast_ref(),
            _ => None,
        }
    }

    /// Whether the step is a name or a key, rather than a position.
    #[inline]
    pub fn is_name(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Key(_) | Self::Member(..))
    }

    /// Whether the step is a name that can be written after a dot.
    pub fn is_member_like(&self) -> bool {
        let is_word =
            |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_');
        self.is_name() && is_word(&self.text())
    }

    /// Whether the step is the name `name`, ignoring ASCII case.
    #[inline]
    pub fn is_named(&self, name: &str) -> bool {
        self.is_name() && self.text().eq_ignore_ascii_case(name)
    }

    /// The step as a name or key.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Name(name) => (*name).into(),
            Self::Member(record, index) => record.members[*index].name.into(),
            Self::Key(key) => (*key.text).into(),
            Self::All => "*".into(),
            Self::Index(index) => index.to_string().into(),
            Self::Element(index) | Self::Identified { index, .. } => index.to_string().into(),
        }
    }

    /// The same step, without a borrow of the line.
    #[inline]
    pub fn to_static(&self) -> Step<'static> {
        match *self {
            Self::Name(name) => Step::key(name),
            Self::Index(index) => Step::Index(index),
            Self::All => Step::All,
            Self::Member(record, index) => Step::Member(record, index),
            Self::Element(index) => Step::Element(index),
            Self::Identified { index, id } => Step::Identified { index, id },
            Self::Key(ref key) => Step::Key(Arc::clone(key)),
        }
    }

    /// The index that this step selects in a list of `len` elements, whose identities `get_id` returns.
    ///
    /// # Errors
    /// Fails if the step is not an index, is out of bounds, or selects an element that was removed.
    #[inline]
    pub fn position(&self, len: usize, get_id: impl Fn(usize) -> Option<u64>) -> Result<usize> {
        let index = match *self {
            Self::Element(index) => index as i64,
            Self::Identified { index, id } => return find_identity(id, index, len, &get_id),
            Self::Index(index) => index,
            _ => self.parse_index()?,
        };
        let from_start = if index < 0 { index.saturating_add(len as i64) } else { index };
        let position = usize::try_from(from_start).ok().filter(|&position| position < len);
        position.ok_or_else(|| create_bounds_error(index, len))
    }

    fn parse_index(&self) -> Result<i64> {
        let text = self.text();
        let parsed = match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
            Some(digits) => i64::from_str_radix(digits, 16),
            None => text.parse(),
        };
        let message = format_args!("expected an index, not \"{}\"", excerpt(&text));
        parsed.map_err(|_| self.attach_to(Error::new(ErrorKind::UnknownName, message)))
    }

    pub(crate) fn attach_to(&self, error: Error) -> Error {
        if let Self::Name(name) = self { error.pointing_at(name) } else { error }
    }
}

/// Searches outward from `last_index`, since elements usually move a short distance.
fn find_identity(
    id: u64,
    last_index: usize,
    len: usize,
    get_id: &dyn Fn(usize) -> Option<u64>,
) -> Result<usize> {
    let start = last_index.min(len);
    let get_pair =
        |offset| [Some(start + offset).filter(|index| *index < len), start.checked_sub(offset + 1)];
    let mut candidates = (0..len).flat_map(get_pair).flatten();
    let is_any_busy = || (0..len).any(|index| get_id(index) == Some(BUSY_IDENTITY));
    let index = candidates.find(|&index| get_id(index) == Some(id));
    index.ok_or_else(|| if is_any_busy() { busy() } else { gone() })
}

/// The identity of an element whose lock is in use. It may be the element that a search is for.
pub const BUSY_IDENTITY: u64 = 0xb5a1_96c3_7e04_d28f;

/// The error for a lock or borrow that the game holds.
#[cold]
pub fn busy() -> Error {
    static_error!(Busy, "is busy: the game holds its lock or borrow")
}

/// The error for an object with an identity that no longer exists.
#[cold]
pub fn gone() -> Error {
    static_error!(Gone, "is gone")
}

#[cold]
fn create_bounds_error(index: i64, len: usize) -> Error {
    Error::new(ErrorKind::Missing, format_args!("there is no element {index}; the length is {len}"))
}

impl Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Element(index) | Self::Identified { index, .. } => write!(f, "[{index}]"),
            Self::All => f.write_str("[*]"),
            _ if self.is_member_like() => write!(f, ".{}", self.text()),
            _ => write!(f, "[{}]", quote(&self.text())),
        }
    }
}
