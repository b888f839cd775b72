//! Variable writes that are collected instead of applied. A reload runs its files against these.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use convar_core::internal::write::convert_value;
use convar_core::internal::{ErasedAccess, TextSource, Value, lock};
use convar_core::{Layer, Origin, Variable};

use crate::support::staged_reads::{StagedReadScope, StagedReader};

/// One layer of one variable. The name is in lower case, and survives a late declaration.
pub type LayerKey = (String, Layer);

pub fn create_layer_key(variable: &Variable, layer: Layer) -> LayerKey {
    (variable.name().to_ascii_lowercase(), layer)
}

pub type StagedValue = (Value, Origin);

#[derive(Default)]
pub struct Staging {
    /// Shared with the reader of [`Staging::redirect_reads`].
    values: Arc<Mutex<HashMap<LayerKey, StagedValue>>>,
    /// The targets of statements that failed. They keep their last valid value.
    pub rejected: HashSet<LayerKey>,
    /// The least trusted source of the text of any staged value.
    pub text_source: Option<TextSource>,
    /// The highest layer whose real value shows through, if that is not Default.
    base_layer: Option<Layer>,
}

impl Staging {
    /// Staging for writes on top of the real layers up to `base_layer`.
    pub fn above(base_layer: Layer) -> Self {
        Self { base_layer: Some(base_layer), ..Self::default() }
    }

    /// Stages `value`, or with `None` a reset. Returns what was staged before.
    pub fn set(
        &mut self,
        variable: &'static Variable,
        layer: Layer,
        value: Option<Value>,
        origin: Origin,
    ) -> Option<StagedValue> {
        let key = create_layer_key(variable, layer);
        // A recorded write may be to a placeholder whose name has been declared since.
        match value.and_then(|value| convert_value(variable, &value).ok()) {
            Some(value) => lock(&self.values).insert(key, (value, origin)),
            None => lock(&self.values).remove(&key),
        }
    }

    pub fn get(&self, variable: &Variable, layer: Layer) -> Option<StagedValue> {
        lock(&self.values).get(&create_layer_key(variable, layer)).cloned()
    }

    /// The value that `variable` would have with only the staged layers up to `max_layer`.
    pub fn get_value_at(&self, variable: &Variable, max_layer: Layer) -> Value {
        let mut layers = Layer::DESCENDING.into_iter().filter(|layer| *layer <= max_layer);
        let staged = layers.find_map(|layer| self.get(variable, layer));
        let base_layer = self.base_layer.unwrap_or(Layer::Default);
        staged.map_or_else(|| variable.get_value_at(base_layer), |(value, _)| value)
    }

    /// Makes the statements on this thread read the staged values, until the scope is dropped.
    pub fn redirect_reads(&self) -> StagedReadScope {
        let shared = Self {
            values: Arc::clone(&self.values),
            base_layer: self.base_layer,
            ..Self::default()
        };
        StagedReadScope::enter(StagedReader {
            read_value: Rc::new(move |variable| shared.get_value_at(variable, Layer::Override)),
            base_layer: self.base_layer.unwrap_or(Layer::Default),
        })
    }

    pub fn reject(&mut self, variable: &Variable, layer: Layer) {
        self.rejected.insert(create_layer_key(variable, layer));
    }
}
