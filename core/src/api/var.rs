//! The typed handle that game code holds.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::Ordering;

use crate::console_type::definition::ConsoleType;
use crate::console_type::vtables::{DefaultOf, erase, get_storage, get_type_info, with_typed};
use crate::error::Result;
use crate::model::context::{Privilege, WriteContext};
use crate::model::layer::Layer;
use crate::model::outcome::Outcome;
use crate::registry::statics::ensure_registered;
use crate::value::cell::Cell;
use crate::value::erased::{Value, downcast, is_packed, unpack};
use crate::variable::cause::inherit_cause;
use crate::variable::commit::{Update, commit};
use crate::variable::erased::{ErasedAccess, Options, Variable};
use crate::variable::store::{Ref, RefStorage, Store};
use crate::variable::subscription::{Subscription, subscribe_changes};
use crate::variable::update::{modify, write_value};

/// A variable of the console type `M`. It derefs to [`Variable`], which has its name, help, range,
/// choices and change counter.
///
/// A write that fails changes nothing. One that a callback or a command makes to the player's value
/// takes the layer of the write or statement that caused it.
pub struct Var<M> {
    /// For the macros, which need it in a constant.
    #[doc(hidden)]
    pub erased: Variable,
    marker: PhantomData<fn() -> M>,
}

impl<M: ConsoleType> Var<M> {
    /// What `console_field!` expands to.
    #[doc(hidden)]
    #[track_caller]
    pub const fn new(
        name: &'static str,
        help: &'static str,
        default: &'static DefaultOf<M>,
        options: &'static Options,
    ) -> Self {
        let is_range_valid = options.constraints.range.is_none() || M::NUMERIC;
        assert!(is_range_valid, "`range` needs a type with numbers");
        let store = Store::new(default.word);
        Self::from_erased(Variable::new(
            (name, help),
            get_type_info::<M>(),
            options,
            Some(default),
            store,
        ))
    }

    pub(crate) const fn from_erased(erased: Variable) -> Self {
        Self { erased, marker: PhantomData }
    }

    /// The value. It takes no lock, and for a number, bool, enum or flag set it is one load.
    // Forced, so that an unoptimized build makes no call except the load's.
    #[inline(always)]
    pub fn get(&'static self) -> M::Value {
        if const { <M::Cell as Cell<M::Value>>::IS_WORD && !cfg!(target_family = "wasm") } {
            return M::Cell::from_word(self.erased.store.word.load(Ordering::Relaxed));
        }
        self.clone_value()
    }

    #[inline]
    fn clone_value(&'static self) -> M::Value {
        match self.read().0 {
            RefStorage::Owned(value) => value,
            cached => M::Value::clone(&Ref(cached)),
        }
    }

    /// The value, without copying what is on the heap. Holding it never blocks a writer.
    #[inline]
    pub fn read(&'static self) -> Ref<M::Value> {
        let variable = self.get_registered();
        if const { !is_packed::<M::Value, M::Cell>() } {
            let cached = variable.store.read_cached(|| variable.get_declared_default());
            return Ref(RefStorage::Cached(cached));
        }
        let words =
            variable.store.read_packed(get_storage::<M>(), <M::Cell as Cell<M::Value>>::SIZE);
        let get_default =
            || M::Cell::from_default(&downcast::<DefaultOf<M>>(variable.get_const_default()).init);
        Ref(RefStorage::Owned(words.map_or_else(get_default, unpack::<M::Value, M::Cell>)))
    }

    /// Sets the value, as the player's own.
    ///
    /// # Errors
    /// Fails if the type, the range or the validator rejects `value`, or if a callback panics.
    #[track_caller]
    pub fn set(&'static self, value: M::Value) -> Result<Outcome> {
        write_layer(self.get_registered(), Layer::User, Some(erase::<M>(value)))
    }

    /// Sets a value that is never saved. It lasts until the next `set` or `clear_transient`.
    ///
    /// # Errors
    /// Fails like [`Var::set`].
    #[track_caller]
    pub fn set_transient(&'static self, value: M::Value) -> Result<Outcome> {
        write_layer(self.get_registered(), Layer::Override, Some(erase::<M>(value)))
    }

    /// Removes the value of `set_transient`, or an override from start-up.
    ///
    /// # Errors
    /// Fails if a callback panics.
    #[track_caller]
    pub fn clear_transient(&'static self) -> Result<Outcome> {
        write_layer(self.get_registered(), Layer::Override, None)
    }

    /// Replaces the default with one that is computed at run time.
    ///
    /// # Errors
    /// Fails like [`Var::set`].
    #[track_caller]
    pub fn set_default(&'static self, value: M::Value) -> Result<Outcome> {
        write_layer(self.get_registered(), Layer::Default, Some(erase::<M>(value)))
    }

    /// Sets a value that is computed from the current one. If another thread writes meanwhile,
    /// `compute` runs again, so no write is lost.
    ///
    /// # Errors
    /// Fails like [`Var::set`].
    #[track_caller]
    pub fn update(&'static self, compute: impl Fn(&M::Value) -> M::Value) -> Result<Outcome> {
        let variable = self.get_registered();
        let mut context = WriteContext::from_caller(Privilege::Game, Layer::User);
        context.text_source = context.text_source.max(variable.get_own_text_source(&context));
        let compute = &mut |old: &Value| Ok(erase::<M>(with_typed::<M, _>(old, &compute)));
        inherit_cause(variable, &context, |context, events| {
            modify(variable, context, events, compute)
        })
        .map_err(|error| variable.add_error_context(error, None))
    }

    /// Removes the player's own value and any override.
    ///
    /// # Errors
    /// Fails if a callback panics.
    #[track_caller]
    pub fn reset(&'static self) -> Result<Outcome> {
        write_layer(self.get_registered(), Layer::User, None)
    }

    /// The default.
    pub fn default(&'static self) -> M::Value {
        with_typed::<M, _>(&self.get_value_at(Layer::Default), Clone::clone)
    }

    /// The value that `apply_latched` will apply, if that differs from the current one.
    pub fn pending(&'static self) -> Option<M::Value> {
        self.get_pending_value().map(|value| with_typed::<M, _>(&value, Clone::clone))
    }

    /// Calls `callback` with the new value after each change, on the writer's thread and with no
    /// lock held. A change that the callback makes itself does not call it again.
    pub fn on_change(
        &'static self,
        callback: impl Fn(&M::Value) + Send + Sync + 'static,
    ) -> Subscription {
        subscribe_changes(self.get_registered(), move || callback(&self.read()))
    }

    #[inline]
    fn get_registered(&'static self) -> &'static Variable {
        // Without LTO, wasm's linker drops the registrations of dependency crates.
        if cfg!(target_family = "wasm") {
            ensure_registered(&self.erased);
        }
        &self.erased
    }
}

/// Writes `value` from game code, or with `None` clears the layer.
///
/// # Errors
/// Fails like [`Var::set`].
#[track_caller]
pub fn write_layer(
    variable: &'static Variable,
    layer: Layer,
    mut value: Option<Value>,
) -> Result<Outcome> {
    let context = WriteContext::from_caller(Privilege::Game, layer);
    let result = inherit_cause(variable, &context, |context, events| match value.take() {
        Some(value) => write_value(variable, value, context, events),
        None => commit(variable, Update::Clear, context, events),
    });
    result.map_err(|error| variable.add_error_context(error, None))
}

impl<M> Deref for Var<M> {
    type Target = Variable;

    #[inline]
    fn deref(&self) -> &Variable {
        &self.erased
    }
}
