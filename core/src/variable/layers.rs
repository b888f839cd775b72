//! The layer stack of one variable.

use crate::model::context::{Origin, Privilege, Reason, TextSource, Timing, WriteContext};
use crate::model::flags::{Flags, are_cheats_enabled};
use crate::model::layer::Layer;
use crate::value::erased::Value;

/// The content of one layer.
#[derive(Clone)]
pub struct Entry {
    /// The value, or `None` if the layer is empty.
    pub value: Option<Value>,
    /// Who wrote it.
    pub origin: Origin,
    /// Distinguishes this write from the variable's others. Reverting restores it, so a change that
    /// was undone does not count as a change. It is zero in a layer that was never written.
    pub serial: u64,
    /// Who may have supplied its text.
    pub text_source: TextSource,
    /// Whether it reproduces stored settings, and so is not a change to be saved.
    pub is_loaded: bool,
    /// Whether the callback of another variable wrote it.
    pub is_derived: bool,
    /// Whether the entry is masked while cheats are off.
    pub(crate) requires_cheats: bool,
}

impl Entry {
    /// The entry of a layer that was never written.
    pub const EMPTY: Self = Self {
        value: None,
        origin: Origin::Console,
        serial: 0,
        text_source: TextSource::Local,
        is_loaded: false,
        is_derived: false,
        requires_cheats: false,
    };

    #[inline]
    pub(crate) fn new(
        value: Option<Value>,
        serial: u64,
        context: &WriteContext,
        flags: Flags,
    ) -> Self {
        // Game code may write a cheat while cheats are off, and the server always may. The values of
        // presets and scopes are written with the game's privilege, but are not the game's own.
        let is_exempt = || match context.layer {
            Layer::Default | Layer::Server => true,
            Layer::Preset | Layer::Scope if context.reason == Reason::Direct => false,
            _ => context.privilege == Privilege::Game && !are_cheats_enabled(),
        };
        Self {
            value,
            origin: context.origin,
            serial,
            text_source: context.text_source,
            is_loaded: context.timing.is_load(),
            is_derived: matches!(
                context.reason,
                Reason::Callback | Reason::Fallback | Reason::Inferred
            ),
            requires_cheats: flags.contains(Flags::CHEAT) && !is_exempt(),
        }
    }

    #[inline]
    fn get_unmasked_value(&self) -> Option<&Value> {
        self.value.as_ref().filter(|_| !self.requires_cheats || are_cheats_enabled())
    }

    /// Whether this is an explicit setting, and `context` is a callback's write during a load.
    #[inline]
    pub(crate) fn takes_precedence_over(&self, context: &WriteContext) -> bool {
        matches!(context.reason, Reason::Callback | Reason::Fallback)
            && (context.timing == Timing::Reload || context.timing.is_load() && self.is_loaded)
            && self.value.is_some()
            && !self.is_derived
    }
}

/// Most variables only use the User layer, so the others are allocated on demand.
pub struct LayerStack {
    /// The number of writes.
    pub serial: u64,
    user: Entry,
    /// Sorted by layer.
    others: Vec<(Layer, Entry)>,
}

impl LayerStack {
    pub const EMPTY: Self = Self { serial: 0, user: Entry::EMPTY, others: Vec::new() };

    /// The serial number for a new write.
    #[inline]
    pub fn increment_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// Whether a layer above `layer` has ever been written.
    #[inline]
    pub fn may_override(&self, layer: Layer) -> bool {
        self.others.last().is_some_and(|highest| highest.0 > layer)
    }

    /// The layer that supplies the value.
    pub fn get_top_layer(&self) -> Layer {
        self.find_top(Layer::Server).map_or(Layer::Default, |(layer, _)| layer)
    }

    #[inline]
    pub fn get(&self, layer: Layer) -> &Entry {
        static EMPTY: Entry = Entry::EMPTY;
        if layer == Layer::User {
            return &self.user;
        }
        self.others.iter().find(|other| other.0 == layer).map_or(&EMPTY, |other| &other.1)
    }

    #[inline]
    pub fn get_mut(&mut self, layer: Layer) -> &mut Entry {
        if layer == Layer::User { &mut self.user } else { self.get_or_insert(layer) }
    }

    /// Stores `entry` in `layer`, and returns the old entry.
    pub fn replace(&mut self, layer: Layer, entry: Entry) -> Entry {
        std::mem::replace(self.get_mut(layer), entry)
    }

    fn get_or_insert(&mut self, layer: Layer) -> &mut Entry {
        let index = self.others.partition_point(|other| other.0 < layer);
        if self.others.get(index).is_none_or(|other| other.0 != layer) {
            self.others.reserve_exact(1);
            self.others.insert(index, (layer, Entry::EMPTY));
        }
        &mut self.others[index].1
    }

    /// The highest layer up to `max_layer` that supplies a value, and that value.
    #[inline]
    pub fn find_top(&self, max_layer: Layer) -> Option<(Layer, &Value)> {
        let user = self.user.get_unmasked_value().filter(|_| max_layer >= Layer::User);
        let mut others = self.others.iter().rev().filter(|other| other.0 <= max_layer);
        match others.find_map(|(layer, entry)| Some((*layer, entry.get_unmasked_value()?))) {
            Some((layer, value)) if layer > Layer::User || user.is_none() => Some((layer, value)),
            _ => user.map(|value| (Layer::User, value)),
        }
    }
}
