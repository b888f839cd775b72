//! Subscriptions to the writes of one variable.

use std::sync::Arc;

use super::erased::{ErasedAccess, StateFlags, Variable};
use crate::model::context::{Origin, Privilege};

/// What a listener learns about a write.
#[non_exhaustive]
pub struct Written {
    /// Whether it changed the current value.
    pub changed: bool,
    /// Who made it.
    pub origin: Origin,
    /// On whose behalf.
    #[doc(hidden)]
    pub privilege: Privilege,
}

#[derive(Clone)]
pub(crate) struct Listener {
    pub callback: Arc<dyn Fn(&Written) + Send + Sync>,
    /// Whether it follows the value, and not the writes. It is called again if it saw a stale one.
    pub is_change_callback: bool,
}

/// Keeps a callback alive. Dropping it ends the calls.
#[must_use = "the callback ends when this is dropped; `forever` keeps it"]
pub struct Subscription {
    variable: &'static Variable,
    listener: Listener,
}

impl Subscription {
    /// Keeps the callback for the rest of the program.
    pub fn forever(self) {
        std::mem::forget(self);
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let is_other = |other: &Listener| !Arc::ptr_eq(&other.callback, &self.listener.callback);
        edit_listeners(self.variable.resolve(), |listeners| listeners.retain(is_other));
    }
}

impl Variable {
    /// Calls `callback` after every accepted write, whether or not it changed the value.
    pub fn on_write(
        &'static self,
        callback: impl Fn(&Written) + Send + Sync + 'static,
    ) -> Subscription {
        subscribe(self, Listener { callback: Arc::new(callback), is_change_callback: false })
    }
}

/// Calls `callback` after each change of the value of `variable`.
pub fn subscribe_changes(
    variable: &'static Variable,
    callback: impl Fn() + Send + Sync + 'static,
) -> Subscription {
    subscribe(
        variable,
        Listener { callback: Arc::new(move |_| callback()), is_change_callback: true },
    )
}

pub(crate) fn subscribe(variable: &'static Variable, listener: Listener) -> Subscription {
    edit_listeners(variable.resolve(), |listeners| listeners.push(listener.clone()));
    Subscription { variable, listener }
}

pub(crate) fn edit_listeners(variable: &Variable, edit: impl FnOnce(&mut Vec<Listener>)) {
    let mut locked = variable.lock();
    let extras = locked.extras.get_or_insert_default();
    let mut listeners = extras.listeners.to_vec();
    edit(&mut listeners);
    let has_listeners = !listeners.is_empty() || variable.options.on_change.is_some();
    variable.set_state(StateFlags::HAS_LISTENERS, has_listeners);
    extras.listeners = listeners.into();
}
