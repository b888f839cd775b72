//! Records what callbacks write, including the writes that an explicit setting takes precedence over.
//! Saves and reloads use the records to predict the value of a variable that no file sets.

use std::sync::Arc;

use super::erased::{Derivation, EntrySet, ErasedAccess, Variable};
use super::notify::{get_notifying_variable, is_any_notifying};
use crate::model::layer::Layer;
use crate::value::erased::Value;

/// Beyond this many, a variable keeps only the derivations whose input is in a layer of its source.
const MAX_DERIVATIONS: usize = 8;

impl Derivation {
    fn has_input(&self, value: &Value) -> bool {
        self.source.ty().are_equal(&self.input, value)
    }

    fn is_input_in(&self, layer: Layer) -> bool {
        self.source.get_entry(layer).value.is_some_and(|value| self.has_input(&value))
    }
}

/// Records that the running callback writes `output` to `variable`.
#[cold]
pub(crate) fn record_derivation(variable: &Variable, output: &Value) {
    let Some(source) = get_notifying_variable() else { return };
    let (input, mut derivations) = (source.get_value(), list_derivations(variable));
    let is_full = derivations.len() >= MAX_DERIVATIONS;
    derivations.retain(|old| {
        !(std::ptr::eq(old.source, source) && old.has_input(&input))
            && (!is_full || Layer::DESCENDING.into_iter().any(|layer| old.is_input_in(layer)))
    });
    derivations.push(Derivation { source, input, output: output.clone() });
    // The old list is dropped after the lock is released, since that may run the game's code.
    std::mem::swap(
        &mut variable.lock().extras.get_or_insert_default().derivations,
        &mut derivations,
    );
}

fn list_derivations(variable: &Variable) -> Vec<Derivation> {
    variable.lock().extras.as_ref().map(|extras| extras.derivations.clone()).unwrap_or_default()
}

/// Keeps the callbacks for the pending value of `source` from overwriting `entries`, which the same
/// file wrote.
pub fn protect_entries(source: &Variable, entries: Arc<EntrySet>) {
    let mut locked = source.lock();
    let serial = locked.layers.serial;
    locked.extras.get_or_insert_default().protected_entries = Some((serial, entries));
}

/// Whether [`protect_entries`] keeps the running callback from writing `layer` of `variable`.
#[cold]
pub(crate) fn is_protected(variable: &Variable, layer: Layer) -> bool {
    let key = (variable.name(), layer, variable.lock().layers.get(layer).serial);
    is_any_notifying(|source| {
        let locked = source.lock();
        let protected = locked.extras.as_ref().and_then(|extras| extras.protected_entries.as_ref());
        protected.is_some_and(|(serial, entries)| {
            *serial == locked.layers.serial && entries.contains(&key)
        })
    })
}

/// The value that a callback would write to `layer` of `variable` if the current entries of that layer
/// were loaded at start-up.
pub fn find_derived_value(variable: &Variable, layer: Layer) -> Option<Value> {
    let is_triggered = |derivation: &Derivation| {
        derivation.is_input_in(layer)
            && !derivation.has_input(&get_value_below(derivation.source, layer))
    };
    list_derivations(variable).into_iter().rfind(is_triggered).map(|derivation| derivation.output)
}

/// The value that `variable` would have with only the layers below `layer`.
pub fn get_value_below(variable: &Variable, layer: Layer) -> Value {
    let below = Layer::DESCENDING.into_iter().find(|other| *other < layer);
    variable.get_value_at(below.unwrap_or(Layer::Default))
}
