//! Keeps the writes of a transaction that has not committed from outlasting it.
//!
//! Other callers see such a write at once. A save must not record it. If one of them overwrites it
//! and the transaction then rolls back, reverting the later write must not bring it back either.

use std::collections::HashMap;

use convar_core::internal::write::convert_value;
use convar_core::internal::{Entry, ErasedAccess, Type, Value, WriteEvent};
use convar_core::{Layer, Variable};

use super::changes::{ChangeSet, StateEvent};
use crate::path::place::{PathKey, create_key};

/// A variable, a layer, and the serial number of the entry that a write stored there.
type WriteKey = (*const Variable, Layer, u64);

/// Some writes to variables, oldest first. A key has several if `restore` stored an entry again.
#[derive(Default)]
pub struct ReplacedEntries(HashMap<WriteKey, Vec<WriteEvent>>);

impl ReplacedEntries {
    /// Adds the variable writes of `changes`.
    pub fn add_writes(&mut self, changes: &ChangeSet) {
        for event in &changes.variable_events {
            let key = (std::ptr::from_ref(event.variable.resolve()), event.layer, event.new.serial);
            self.0.entry(key).or_default().push(event.clone());
        }
    }

    /// What `layer` of `variable` would hold instead of `entry` without these writes, and the latest
    /// override that they removed.
    pub fn find_original(
        &self,
        variable: &'static Variable,
        layer: Layer,
        mut entry: Entry,
    ) -> (Entry, Option<Box<Entry>>) {
        let address = std::ptr::from_ref(variable.resolve());
        let (mut unvisited, mut removed_override) = (HashMap::new(), None);
        while let Some(events) = self.0.get(&(address, layer, entry.serial))
            && let Some(event) =
                unvisited.entry(entry.serial).or_insert_with(|| events.iter()).next_back()
        {
            entry = convert_entry(&event.old, event.variable, variable);
            if let (None, Some(removed)) = (&removed_override, &event.removed_override) {
                removed_override = Some(Box::new(convert_entry(removed, event.variable, variable)));
            }
        }
        (entry, removed_override)
    }

    /// Makes reverting `changes` skip these writes.
    pub fn bypass_in(&self, changes: &mut ChangeSet) {
        for event in &mut changes.variable_events {
            let (old, removed_override) =
                self.find_original(event.variable, event.layer, event.old.clone());
            // Otherwise this write came first, and one of those restored the entry before it.
            if old.serial != event.new.serial {
                event.old = old;
                event.removed_override = event.removed_override.take().or(removed_override);
            }
        }
    }
}

/// `entry` in the type of `target`. `source`, which held it, is `target` or its placeholder.
fn convert_entry(entry: &Entry, source: &'static Variable, target: &Variable) -> Entry {
    let mut entry = entry.clone();
    if !std::ptr::eq(source, target) {
        entry.value = entry.value.and_then(|text| convert_value(source, &text).ok());
    }
    entry
}

/// The writes to the state that a rollback skipped because they had been overwritten.
#[derive(Default)]
pub struct SkippedWrites(HashMap<PathKey, SkippedWrite>);

/// The state has no serial numbers, so a write is recognized by the value that it stored.
pub struct SkippedWrite {
    pub ty: Type,
    pub old: Value,
    pub new: Value,
}

impl SkippedWrites {
    /// Adds `write`, which is older than those that were added before.
    pub fn add_write(&mut self, key: PathKey, write: SkippedWrite) {
        match self.0.get_mut(&key) {
            Some(later) if later.ty.info.is_same_type(write.ty.info) => later.old = write.old,
            _ => drop(self.0.insert(key, write)),
        }
    }

    /// Makes reverting `changes` skip these writes.
    pub fn bypass_in(&self, changes: &mut ChangeSet) {
        if self.0.is_empty() {
            return;
        }
        for (event, steps) in changes.iter_state_events_mut() {
            if let StateEvent::Leaf { info, old, .. } = event
                && let Some(skipped) = self.0.get(&create_key(None, steps))
                && skipped.ty.info.is_same_type(info)
                && skipped.ty.are_equal(old, &skipped.new)
            {
                *old = skipped.old.clone();
            }
        }
    }
}
