//! Observes writes to the User layer, so that a console knows what to save and when.

use std::sync::atomic::{AtomicU64, Ordering};

use super::erased::{Extras, StateFlags, Variable};
use super::layers::Entry;
use super::store::Released;
use crate::model::flags::Flags;

/// Bit 0 is set by [`get_write_counter`]. A write increments the counter only while it is set, so
/// repeated writes cost one load.
static WRITE_COUNTER: AtomicU64 = AtomicU64::new(0);

/// A number that changes after each write that a save would have to record.
#[inline]
pub fn get_write_counter() -> u64 {
    let counter = WRITE_COUNTER.load(Ordering::Relaxed);
    if counter & 1 == 1 { counter } else { WRITE_COUNTER.fetch_or(1, Ordering::Relaxed) | 1 }
}

#[inline]
fn increment_write_counter() {
    let counter = WRITE_COUNTER.load(Ordering::Relaxed);
    if counter & 1 == 1 {
        WRITE_COUNTER.fetch_max(counter + 1, Ordering::Relaxed);
    }
}

/// Whether the variable's User layer is saved.
#[inline]
pub fn is_saved(variable: &Variable) -> bool {
    variable.flags().contains(Flags::ARCHIVE) || variable.has_state(StateFlags::MARKED_FOR_SAVING)
}

/// Makes a variable saved although it is not `archive`, as `seta` does. A declared secret is exempt.
#[inline]
pub fn mark_for_saving(variable: &Variable) {
    if !is_saved(variable) && !(variable.flags().contains(Flags::SECRET) && variable.is_declared())
    {
        variable.set_state(StateFlags::MARKED_FOR_SAVING, true);
        increment_write_counter();
    }
}

/// The change to the User layer that a load has overwritten since, if there is one.
pub fn get_displaced_change(variable: &Variable) -> Option<Entry> {
    variable.lock().extras.as_ref()?.displaced_change.clone()
}

/// Observes that the User entry `old` is about to be replaced. `new` has whether a load writes
/// its replacement, and the replacement's `serial`.
#[inline(always)]
pub(crate) fn observe_write(
    variable: &Variable,
    extras: &mut Option<Box<Extras>>,
    old: &Entry,
    new: (bool, u64),
    released: &mut Released,
) {
    if is_saved(variable) {
        increment_write_counter();
        if extras.is_some() || new.0 && !old.is_loaded {
            released.add(update_displaced_change(extras, old, new).and_then(|entry| entry.value));
        }
    }
}

/// Returns the displaced change that no longer counts.
#[inline(never)]
fn update_displaced_change(
    extras: &mut Option<Box<Extras>>,
    old: &Entry,
    (is_loaded, serial): (bool, u64),
) -> Option<Entry> {
    match (extras, is_loaded) {
        (extras, true) if !old.is_loaded && old.serial != 0 && old.serial < serial => {
            extras.get_or_insert_default().displaced_change.replace(old.clone())
        }
        // A new change supersedes the displaced one, and so does reverting to an older entry.
        (Some(extras), _) if !old.is_loaded || !is_loaded => extras.displaced_change.take(),
        _ => None,
    }
}
