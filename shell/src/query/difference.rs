//! Compares variables with their shipped values.
//!
//! A variable's *shipped value* is that of the highest of its Default, Base and Preset layers. Its
//! *local value* is the one that it has, or will have after a latch, if no server overrides it.

use convar_core::internal::{ErasedAccess, Value};
use convar_core::{Layer, Variable};

pub fn get_shipped_value(variable: &Variable) -> Value {
    variable.get_value_at(Layer::Preset)
}

/// The layer that supplies the shipped value.
pub fn find_shipped_layer(variable: &Variable) -> Layer {
    let is_filled = |layer: &Layer| variable.get_entry(*layer).value.is_some();
    [Layer::Preset, Layer::Base].into_iter().find(is_filled).unwrap_or(Layer::Default)
}

/// Whether the value or the pending value differs from the shipped value.
pub fn differs_from_shipped(variable: &Variable) -> bool {
    let shipped = get_shipped_value(variable);
    let mut values = std::iter::once(variable.get_value()).chain(variable.get_pending_value());
    values.any(|value| !variable.ty().are_equal(&value, &shipped))
}
