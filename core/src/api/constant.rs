//! What a `dev` variable becomes in a build with `--cfg convar_shipping`.

use crate::console_type::definition::ConsoleType;
use crate::console_type::vtables::DefaultOf;
use crate::value::cell::Cell;
use crate::variable::store::{Ref, RefStorage};

/// A `dev` variable in a shipping build. It has only its default.
pub struct Constant<M: ConsoleType>(&'static DefaultOf<M>);

impl<M: ConsoleType> Constant<M> {
    /// What `console_field!` expands to.
    pub const fn new(default: &'static DefaultOf<M>) -> Self {
        Self(default)
    }

    /// The value.
    #[inline]
    pub fn get(&self) -> M::Value {
        M::Cell::from_default(&self.0.init)
    }

    /// The value, as [`Var::read`](crate::Var::read) returns it.
    #[inline]
    pub fn read(&self) -> Ref<M::Value> {
        Ref(RefStorage::Owned(self.get()))
    }

    /// Always zero.
    pub fn changes(&self) -> u64 {
        0
    }
}

/// Expands to its first group in a shipping build and to its second otherwise. The choice is made
/// here, so that users' crates need not declare the `cfg`.
#[cfg(convar_shipping)]
#[doc(hidden)]
#[macro_export]
macro_rules! if_shipping {
    ({ $($shipping:tt)* } { $($otherwise:tt)* }) => { $($shipping)* };
}

/// Expands to its first group in a shipping build and to its second otherwise. The choice is made
/// here, so that users' crates need not declare the `cfg`.
#[cfg(not(convar_shipping))]
#[doc(hidden)]
#[macro_export]
macro_rules! if_shipping {
    ({ $($shipping:tt)* } { $($otherwise:tt)* }) => { $($otherwise)* };
}
