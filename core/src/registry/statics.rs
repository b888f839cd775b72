//! Registers a static on first use, where the linker may have dropped its registration.

use super::placeholder::migrate_placeholder;
use super::tables::lock_tables;
use crate::variable::erased::{StateFlags, Variable};

/// Adds `variable` to the registry, unless it is there already.
#[inline]
pub fn ensure_registered(variable: &'static Variable) {
    if !variable.has_state(StateFlags::REGISTERED) {
        register_static(variable);
    }
}

#[cold]
fn register_static(variable: &'static Variable) {
    variable.set_state(StateFlags::REGISTERED, true);
    let is_new = lock_tables().add_declared(variable);
    if is_new {
        migrate_placeholder(variable);
    }
}
