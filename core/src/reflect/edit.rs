//! Structural edits of a collection, and the construction of new values from data.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use super::node::InheritedConstraints;
use super::step::Step;
use super::type_info::TypeInfo;
use crate::error::{Error, ErrorKind, Result};
use crate::model::constraints::Constraints;
use crate::model::context::Privilege;
use crate::model::data::Data;

/// A change to a collection, an `Option` or an enum. Applying one yields its inverse.
pub enum Edit {
    /// Removes an element.
    Remove(Step<'static>),
    /// Puts a removed element back.
    Insert(Step<'static>, Held),
    /// Swaps the elements at two indices.
    Exchange(usize, usize),
    /// Removes everything.
    Clear,
    /// Exchanges all of the contents.
    Swap(Held),
    /// Builds an element and adds it, under the key if it is for a map. An `Option` or an enum
    /// is replaced.
    Add(Option<String>, Data),
    /// The inverse of a change that cannot be reverted.
    Irreversible,
}

impl Edit {
    /// The same edit again, unless it holds an object.
    pub fn repeat(&self) -> Option<Self> {
        match self {
            Self::Remove(step) => Some(Self::Remove(step.clone())),
            Self::Clear => Some(Self::Clear),
            Self::Exchange(a, b) => Some(Self::Exchange(*a, *b)),
            Self::Add(key, data) => Some(Self::Add(key.clone(), data.clone())),
            Self::Insert(..) | Self::Swap(_) | Self::Irreversible => None,
        }
    }

    /// The error for an edit that a container does not support.
    #[cold]
    pub fn unsupported(&self, type_name: &str) -> Error {
        let reason = match self {
            Self::Irreversible => "cannot revert that change",
            Self::Remove(_) | Self::Clear => "cannot remove from it",
            _ => "cannot add to it or replace it",
        };
        Error::new(ErrorKind::Shape, format_args!("is a {type_name}; the console {reason}"))
    }
}

thread_local! {
    static HELD: RefCell<HashMap<u64, Box<dyn Any>>> = RefCell::default();
}

/// A removed object, kept for undo. It need not be `Send`, so it stays on the thread that removed
/// it, and this is its handle.
pub struct Held(u64);

impl Held {
    /// Keeps `object` until the handle is used or dropped.
    pub fn new<T: Any>(object: T) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        HELD.with_borrow_mut(|held| held.insert(handle, Box::new(object)));
        Self(handle)
    }

    /// Whether the object is a `T`.
    pub fn is<T: Any>(&self) -> bool {
        HELD.with_borrow(|held| held.get(&self.0).is_some_and(|object| object.is::<T>()))
    }

    /// Takes the object.
    ///
    /// # Errors
    /// Fails on another thread than the one that stored it, or if it is not a `T`.
    pub fn take<T: Any>(self) -> Result<T> {
        let object = self.release().and_then(|object| object.downcast().ok());
        let create_error = || {
            Error::new(ErrorKind::Gone, "is gone: another thread removed it or changed its type")
        };
        object.map(|object| *object).ok_or_else(create_error)
    }

    fn release(&self) -> Option<Box<dyn Any>> {
        HELD.try_with(|held| held.borrow_mut().remove(&self.0)).ok().flatten()
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.release();
    }
}

/// Builds new values under the constraints of the place that they are for.
#[derive(Clone)]
pub struct Builder {
    pub(crate) privilege: Privilege,
    pub(crate) constraints: InheritedConstraints,
}

impl Builder {
    /// A builder for a member that has constraints of its own.
    pub fn constrain(&self, constraints: &'static Constraints) -> Self {
        let mut builder = self.clone();
        builder.constraints.add(constraints);
        builder
    }

    /// A builder for a member whose leaves use `types` instead of their default console types.
    pub fn override_types(&self, types: &'static [&'static TypeInfo]) -> Self {
        let mut builder = self.clone();
        builder.constraints.override_types(types);
        builder
    }

    /// Passes on the `result` of a validator.
    ///
    /// # Errors
    /// Returns its error, which is redacted for a secret.
    pub fn redact_if_secret(&self, result: Result<()>) -> Result<()> {
        self.constraints.redact_if_secret(result)
    }
}
