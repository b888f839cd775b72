//! A variable with its type erased, as tools and the console see it, and the record of a write to one.

use std::any::Any;
use std::collections::HashSet;
use std::panic::Location;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU64, Ordering};

use spin::mutex::{SpinMutex, SpinMutexGuard};
use spin::relax::Yield;

use super::layers::{Entry, LayerStack};
use super::store::{Released, Store};
use super::subscription::Listener;
use crate::error::{Error, Result, catch_panic};
use crate::model::constraints::{Constraints, FieldData, add_error_context};
use crate::model::context::{Origin, Privilege, TextSource, WriteContext};
use crate::model::flags::Flags;
use crate::model::layer::Layer;
use crate::model::metadata::{Metadata, Rename};
use crate::model::number::Number;
use crate::model::range::Range;
use crate::reflect::type_info::{Type, TypeInfo};
use crate::text::words::Words;
use crate::value::erased::Value;

/// A user's validator. It receives a value of the variable's Rust type.
pub type Validator = dyn Fn(&dyn Any) -> Result<()> + Sync;

/// What a declaration specifies besides name, help and default.
pub struct Options {
    /// Its flags, range and field data.
    pub constraints: Constraints,
    /// Its `validate` function.
    pub validate: Option<&'static Validator>,
    /// Its `on_change` function.
    pub on_change: Option<fn(&dyn Any)>,
}

/// A word, and the bits that are set in it after each change of a variable's value. One word tells a
/// cache of many variables which of them to examine.
pub type ChangeSignal = (&'static AtomicU64, u64);

/// The options of a declaration without attributes.
pub static NO_OPTIONS: Options =
    Options { constraints: Constraints::NONE, validate: None, on_change: None };

bitflags::bitflags! {
    /// The properties of a variable that change while the program runs.
    #[derive(Clone, Copy)]
    pub(crate) struct StateFlags: u8 {
        const HAS_LISTENERS = 1;
        /// It is saved although it is not `archive`.
        const MARKED_FOR_SAVING = 1 << 1;
        /// Another declaration has the same name.
        const AMBIGUOUS = 1 << 2;
        /// It holds the text of an undeclared name.
        const PLACEHOLDER = 1 << 3;
        /// It is a placeholder whose name has been declared since.
        const SUPERSEDED = 1 << 4;
        const REGISTERED = 1 << 5;
        /// A slow `update` has asked other writers to wait.
        const RESERVED = 1 << 6;
        /// It has a validator, a mask, a latch or a flag that can deny a write.
        const HAS_WRITE_RULES = 1 << 7;
        const PREVENTS_PLAIN_WRITE =
            Self::HAS_LISTENERS.bits() | Self::RESERVED.bits() | Self::HAS_WRITE_RULES.bits();
    }
}

/// What one [`commit`](super::commit::commit) changed. It has all that is needed to revert it.
#[derive(Clone)]
pub struct WriteEvent {
    /// The target.
    pub variable: &'static Variable,
    /// The layer that was written.
    pub layer: Layer,
    /// On whose behalf it was written.
    pub privilege: Privilege,
    /// What the layer held before.
    pub old: Entry,
    /// What it holds now, with the origin and serial number of the write.
    pub new: Entry,
    /// The Override entry that a write to the User layer removed.
    pub removed_override: Option<Box<Entry>>,
}

/// Events in the order of their writes. A callback's writes follow the write that triggered it.
pub type EventLog = Vec<WriteEvent>;

/// All that the lock of a variable protects.
pub(crate) struct LockedState {
    pub layers: LayerStack,
    pub extras: Option<Box<Extras>>,
}

impl LockedState {
    /// Call it after publishing a value.
    #[inline]
    pub fn signal_change(&self) {
        if let Some((word, bits)) = self.extras.as_ref().and_then(|extras| extras.change_signal) {
            word.fetch_or(bits, Ordering::Release);
        }
    }
}

/// State that few variables need.
#[derive(Default)]
pub(crate) struct Extras {
    pub listeners: Arc<[Listener]>,
    /// The number of threads that are running the listeners.
    pub notifier_count: usize,
    /// Whether two threads have run the listeners at the same time.
    pub has_overlapping_notifiers: bool,
    /// A change to the User layer that a load overwrote. Another console may still have to save it.
    pub displaced_change: Option<Entry>,
    /// For a latched variable, the cause that its callbacks get when the pending value is applied.
    pub pending_cause: Option<WriteContext>,
    pub change_signal: Option<ChangeSignal>,
    /// For a placeholder, the variable that was declared with its name.
    pub successor: Option<&'static Variable>,
    /// For a placeholder whose name is an old name of `successor`, that declaration.
    pub rename: Option<&'static Rename>,
    /// For a placeholder, the converter that applies to its text if it is declared as a number.
    pub number_converter: Option<NumberConverter>,
    /// What the callbacks of other variables have written to it, oldest first.
    pub derivations: Vec<Derivation>,
    /// For a latched variable, the entries that its callbacks must not overwrite, for as long as its
    /// stack has this serial number.
    pub protected_entries: Option<(u64, Arc<EntrySet>)>,
}

/// Entries, each by its variable's name, its layer and its serial number.
pub type EntrySet = HashSet<(&'static str, Layer, u64)>;

/// Returns the numeral for a word that a file format accepts as a number.
pub type NumberConverter = fn(&str) -> Option<&'static str>;

/// A callback of `source` wrote `output` while `source` had the value `input`.
#[derive(Clone)]
pub(crate) struct Derivation {
    pub source: &'static Variable,
    pub input: Value,
    pub output: Value,
}

/// A variable of any type. [`Var`](crate::Var) is the typed handle to it.
// The fields that a write by name touches are adjacent, so that they share a few cache lines.
#[repr(C)]
pub struct Variable {
    help: &'static str,
    pub(crate) location: &'static Location<'static>,
    /// The `ConstDefault`, or `None` if the Default layer was filled at run time.
    const_default: Option<&'static (dyn Any + Sync)>,
    /// It is held for a few stores, and a read never takes it. Unlocking it is a plain store.
    locked: SpinMutex<LockedState, Yield>,
    name: &'static str,
    flags: AtomicU16,
    state_flags: AtomicU8,
    pub(crate) options: &'static Options,
    pub(crate) info: &'static TypeInfo,
    pub(crate) store: Store,
}

impl Variable {
    #[track_caller]
    pub(crate) const fn new(
        (name, help): (&'static str, &'static str),
        info: &'static TypeInfo,
        options: &'static Options,
        const_default: Option<&'static (dyn Any + Sync)>,
        store: Store,
    ) -> Self {
        const RULE_FLAGS: Flags = Flags::RESTRICTING.union(Flags::LATCH);
        let has_write_rules = options.validate.is_some()
            || options.constraints.flags.intersects(RULE_FLAGS)
            || matches!(options.constraints.field, FieldData::Mask(_));
        let state_flags = (StateFlags::HAS_LISTENERS.bits() * options.on_change.is_some() as u8)
            | (StateFlags::HAS_WRITE_RULES.bits() * has_write_rules as u8);
        Self {
            name,
            help,
            location: Location::caller(),
            const_default,
            info,
            options,
            store,
            locked: SpinMutex::new(LockedState { layers: LayerStack::EMPTY, extras: None }),
            flags: AtomicU16::new(options.constraints.flags.bits()),
            state_flags: AtomicU8::new(state_flags),
        }
    }

    /// The name, as it was declared.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The declaration's doc comment.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// The declaration's flags.
    #[inline]
    pub fn flags(&self) -> Flags {
        Flags::from_bits_retain(self.flags.load(Ordering::Relaxed))
    }

    /// The numbers that it accepts.
    pub fn range(&self) -> Option<&'static Range> {
        self.options.constraints.range
    }

    /// The `label` that an editor shows in place of the name.
    pub fn label(&self) -> Option<&'static str> {
        self.get_metadata().label
    }

    /// The `step` by which an editor changes it, in the unit of its range.
    pub fn step(&self) -> Option<Number> {
        self.get_metadata().get_step()
    }

    /// Whether it is `logarithmic`: a slider should have that scale.
    pub fn is_logarithmic(&self) -> bool {
        self.get_metadata().is_logarithmic
    }

    /// The group that `latch = "…"` names, or else the empty string.
    pub fn latch_group(&self) -> &'static str {
        self.get_metadata().latch_group
    }

    pub(crate) fn get_metadata(&self) -> &'static Metadata {
        self.options.constraints.metadata.unwrap_or(&Metadata::NONE)
    }

    /// For an old name, the renamed variable and its `renamed_from`.
    pub(crate) fn get_rename(&self) -> Option<(&'static Variable, &'static Rename)> {
        self.lock().extras.as_ref().and_then(|extras| extras.successor.zip(extras.rename))
    }

    /// Its console type.
    #[inline]
    pub fn ty(&self) -> Type {
        Type { info: self.info, field: &self.options.constraints.field }
    }

    /// The names of its values or flags.
    pub fn choices(&self) -> Vec<String> {
        self.ty().choices()
    }

    /// Where it is declared.
    pub fn location(&self) -> &'static Location<'static> {
        self.location
    }

    /// False for a name that is only stored as text until something declares it.
    #[inline]
    pub fn is_declared(&self) -> bool {
        !self.has_state(StateFlags::PLACEHOLDER)
    }

    /// A counter that increases with each change of the value, for polling.
    #[inline]
    pub fn changes(&self) -> u64 {
        self.store.get_change_count()
    }

    /// Appends the value's text.
    ///
    /// # Errors
    /// Fails for a secret, or if the type's printer panics.
    #[inline]
    pub fn get_into(&self, out: &mut String) -> Result<()> {
        self.flags().check_readable().map_err(|error| error.about(self.name))?;
        catch_panic(|| {
            self.ty().print(&self.get_value(), out);
            Ok(())
        })
    }

    /// The layer that supplies the value.
    pub fn layer(&self) -> Layer {
        self.lock().layers.get_top_layer()
    }

    /// Whether the value is the default.
    pub fn is_default(&self) -> bool {
        self.ty().are_equal(&self.get_value(), &self.get_value_at(Layer::Default))
    }

    #[inline]
    pub(crate) fn lock(&self) -> SpinMutexGuard<'_, LockedState, Yield> {
        self.locked.lock()
    }

    pub(crate) fn get_const_default(&self) -> &'static dyn Any {
        self.const_default.expect("a variable that is declared at run time has a Default entry")
    }

    #[cold]
    pub(crate) fn get_declared_default(&self) -> Value {
        (self.info.values.convert_default)(self.get_const_default())
    }

    /// The declared default, if creating it runs the game's `Clone`, which must not happen under the lock.
    pub(crate) fn clone_heap_default(&self) -> Option<Value> {
        self.const_default
            .filter(|_| self.info.values.is_boxed())
            .map(|_| self.get_declared_default())
    }

    /// The value that it would have with no layer above `max_layer`, and the stack's serial number.
    pub(crate) fn read_top(&self, max_layer: Layer) -> (Value, u64) {
        let locked = self.lock();
        let top = locked.layers.find_top(max_layer).map(|(_, value)| value.clone());
        let serial = locked.layers.serial;
        drop(locked);
        (top.unwrap_or_else(|| self.get_declared_default()), serial)
    }

    /// Publishes the value of the top layer, and returns whether the current value changed.
    /// `heap_default` is from [`Variable::clone_heap_default`].
    pub(crate) fn publish_top(
        &self,
        locked: &LockedState,
        heap_default: &Option<Value>,
        released: &mut Released,
    ) -> bool {
        let get_default = || heap_default.clone().unwrap_or_else(|| self.get_declared_default());
        let value =
            locked.layers.find_top(Layer::Server).map_or_else(get_default, |top| top.1.clone());
        let has_changed =
            self.store.publish(self.info.values.storage, value, released, get_default);
        locked.signal_change();
        has_changed
    }

    /// [`Variable::read_top`] for the value that a write with `context` modifies. The player's write
    /// starts from an override, but skips a scope.
    pub(crate) fn read_own_value(&self, context: &WriteContext) -> (Value, u64) {
        self.read_top(self.find_own_layer(context))
    }

    fn find_own_layer(&self, context: &WriteContext) -> Layer {
        let is_overridden = || self.lock().layers.get(Layer::Override).value.is_some();
        match context.is_live_user_write() && is_overridden() {
            true => Layer::Override,
            false => context.layer,
        }
    }

    pub(crate) fn mark_secret(&self) {
        self.flags.fetch_or(Flags::SECRET.bits(), Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn has_state(&self, flags: StateFlags) -> bool {
        self.state_flags.load(Ordering::Relaxed) & flags.bits() != 0
    }

    /// Returns whether `flags` were set before.
    pub(crate) fn set_state(&self, flags: StateFlags, is_set: bool) -> bool {
        let old_bits = match is_set {
            true => self.state_flags.fetch_or(flags.bits(), Ordering::Relaxed),
            false => self.state_flags.fetch_and(!flags.bits(), Ordering::Relaxed),
        };
        old_bits & flags.bits() != 0
    }
}

/// Read access to a variable's erased values, secret or not, for convar's other crates.
pub trait ErasedAccess {
    /// The declaration's constraints.
    fn get_constraints(&self) -> &'static Constraints;
    /// The current value.
    fn get_value(&self) -> Value;
    /// The value that it would have with no layer above `max_layer`, and no latch.
    fn get_value_at(&self, max_layer: Layer) -> Value;
    /// The value that `apply_latched` will apply, if that differs from the current one.
    fn get_pending_value(&self) -> Option<Value>;
    /// The content of `layer`. The Default layer always has a value.
    fn get_entry(&self, layer: Layer) -> Entry;
    /// Who may have supplied the text of the current value.
    fn get_text_source(&self) -> TextSource;
    /// Who may have supplied the text of [`ErasedAccess::get_value_at`].
    fn get_text_source_at(&self, max_layer: Layer) -> TextSource;
    /// Who may have supplied the text of the value that an edit with `context` starts from.
    fn get_own_text_source(&self, context: &WriteContext) -> TextSource;
    /// Gives it a change signal. Returns false, and changes nothing, if it has one already.
    fn set_change_signal(&self, signal: ChangeSignal) -> bool;
    /// The variable itself, or for a placeholder whose name has been declared, that declaration.
    fn resolve(&'static self) -> &'static Variable;
    /// Adds the variable's name and the rejected `words` to `error`, and redacts it for a secret.
    fn add_error_context(&self, error: Error, words: Option<Words>) -> Error;
}

impl ErasedAccess for Variable {
    fn get_constraints(&self) -> &'static Constraints {
        static SECRET: Constraints = Constraints { flags: Flags::SECRET, ..Constraints::NONE };
        // A placeholder has no declaration, and may become a secret later.
        if self.flags() == self.options.constraints.flags {
            &self.options.constraints
        } else {
            &SECRET
        }
    }

    #[inline]
    fn get_value(&self) -> Value {
        self.store.read(self.info.values.storage, || self.get_declared_default())
    }

    fn get_value_at(&self, max_layer: Layer) -> Value {
        self.read_top(max_layer).0
    }

    fn get_pending_value(&self) -> Option<Value> {
        let next = self.flags().contains(Flags::LATCH).then(|| self.get_value_at(Layer::Server))?;
        (!self.ty().are_equal(&next, &self.get_value())).then_some(next)
    }

    fn get_entry(&self, layer: Layer) -> Entry {
        let entry = self.lock().layers.get(layer).clone();
        if layer != Layer::Default || entry.value.is_some() {
            return entry;
        }
        let (value, origin) = (Some(self.get_declared_default()), Origin::Code(self.location));
        Entry { value, origin, ..entry }
    }

    fn get_text_source(&self) -> TextSource {
        // While a value is pending, the layers describe that one and not the current one.
        match (self.get_pending_value(), self.flags().contains(Flags::REPLICATED)) {
            (Some(_), true) => TextSource::Server,
            (Some(_), false) => TextSource::Unknown,
            (None, _) => self.get_text_source_at(Layer::Server),
        }
    }

    fn get_text_source_at(&self, max_layer: Layer) -> TextSource {
        let layers = &self.lock().layers;
        layers
            .find_top(max_layer)
            .map_or(TextSource::Local, |(layer, _)| layers.get(layer).text_source)
    }

    fn get_own_text_source(&self, context: &WriteContext) -> TextSource {
        match self.ty().is_textual() {
            true => self.get_text_source_at(self.find_own_layer(context)),
            false => TextSource::Local,
        }
    }

    fn set_change_signal(&self, signal: ChangeSignal) -> bool {
        let mut locked = self.lock();
        std::ptr::eq(
            locked.extras.get_or_insert_default().change_signal.get_or_insert(signal).0,
            signal.0,
        )
    }

    #[inline]
    fn resolve(&'static self) -> &'static Variable {
        if !self.has_state(StateFlags::SUPERSEDED) {
            return self;
        }
        std::hint::cold_path();
        self.lock().extras.as_ref().and_then(|extras| extras.successor).unwrap_or(self)
    }

    #[cold]
    fn add_error_context(&self, error: Error, words: Option<Words>) -> Error {
        add_error_context(error, self.flags(), words).about(self.name)
    }
}
