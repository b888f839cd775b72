//! The write path. [`commit`] is the only function that changes a variable's layers.

use super::erased::{ErasedAccess, EventLog, LockedState, StateFlags, Variable, WriteEvent};
use super::layers::Entry;
use super::store::Released;
use super::{derivation, notify, reservation, saving};
use crate::error::{Result, catch_panic, static_error};
use crate::limits;
use crate::model::context::{Reason, TextSource, Timing, WriteContext};
use crate::model::flags::Flags;
use crate::model::layer::Layer;
use crate::model::outcome::Outcome;
use crate::value::erased::{Representation, Value, WORD_COUNT};

/// A change to one layer.
pub enum Update {
    /// Stores a value.
    Set(Value),
    /// Stores a value, unless the variable was written since its stack had this serial number.
    CompareAndSet(u64, Value),
    /// Empties the layer.
    Clear,
    /// Stores an entry that the layer held earlier, with its origin and serial number.
    Restore(Box<Entry>),
}

/// Applies `update` to the layer that `context` names. Appends the event, and those of the writes
/// that callbacks make, to `events`.
///
/// # Errors
/// Fails, and changes nothing, if [`validate`] does or if a callback panics. A failed
/// [`Update::CompareAndSet`] is the only error of the kind `Busy`.
pub fn commit(
    variable: &'static Variable,
    mut update: Update,
    context: &WriteContext,
    mut events: Option<&mut EventLog>,
) -> Result<Outcome> {
    if context.reason != Reason::Rollback {
        validate(variable, update.get_value(), context)?;
    }
    reuse_equal_allocation(variable, &mut update);
    if matches!(context.reason, Reason::Callback | Reason::Fallback)
        && let Update::Set(value) | Update::CompareAndSet(_, value) = &update
    {
        derivation::record_derivation(variable, value);
        if derivation::is_protected(variable, context.layer) {
            return Ok(Outcome::Overridden(context.layer));
        }
    }
    reservation::wait_for_release(variable);
    let layer = select_layer(variable, &update, context);
    let is_latched = variable.flags().contains(Flags::LATCH) && context.timing != Timing::Startup;
    // Cloning or dropping a value runs the game's code, so these outlive the lock.
    let (default, mut released) = (variable.clone_heap_default(), Released::default());
    let mut caused = EventLog::new();

    let mut locked = variable.lock();
    if matches!(update, Update::CompareAndSet(serial, _) if serial != locked.layers.serial) {
        return Err(static_error!(Busy, "was written by another thread"));
    }
    if locked.layers.get(layer).takes_precedence_over(context) {
        return Ok(Outcome::Overridden(layer));
    }
    let has_listeners = variable.has_state(StateFlags::HAS_LISTENERS);
    let log = if has_listeners { Some(&mut caused) } else { events.as_deref_mut() };
    let is_removal = update.get_value().is_none();
    store_in_layer(variable, &mut locked, (layer, update), context, log, &mut released);
    let top_layer = locked.layers.get_top_layer();
    let has_changed = !is_latched && variable.publish_top(&locked, &default, &mut released);
    let cause = notify::create_cause(context, layer, is_removal, top_layer);
    if is_latched && layer >= top_layer {
        locked.extras.get_or_insert_default().pending_cause = Some(cause);
    }
    drop(locked);

    if has_listeners {
        notify::notify_or_revert(caused, has_changed, (context, &cause), events)?;
    }
    Ok(match top_layer > layer {
        true => Outcome::Overridden(top_layer),
        false if is_latched && variable.get_pending_value().is_some() => Outcome::Pending,
        false => Outcome::Applied,
    })
}

/// Whether a write is *plain*: it goes straight to the User layer of a variable that has no rule but
/// its type and range.
#[inline]
pub(crate) fn is_plain_write(variable: &Variable, context: &WriteContext) -> bool {
    !variable.has_state(StateFlags::PREVENTS_PLAIN_WRITE)
        && context.layer == Layer::User
        && context.reason == Reason::Direct
        && context.text_source < TextSource::Remote
}

/// A guard in front of [`commit`], for a [plain write](is_plain_write) of a valid packed value.
#[inline(always)]
pub(crate) fn commit_plain(
    variable: &'static Variable,
    words: &[u64; WORD_COUNT],
    context: &WriteContext,
    events: Option<&mut EventLog>,
) -> Result<Outcome> {
    let (create_value, mut released) =
        (|| Value(Representation::Packed(*words)), Released::default());
    let mut locked = variable.lock();
    if variable.has_state(StateFlags::HAS_LISTENERS) || locked.layers.may_override(Layer::User) {
        std::hint::cold_path();
        drop(locked);
        return commit(variable, Update::Set(create_value()), context, events);
    }
    let (serial, context) = (locked.layers.increment_serial(), context.to_plain());
    let create_entry = || Entry::new(Some(create_value()), serial, &context, Flags::empty());
    replace_entry(variable, &mut locked, (create_entry, None), &context, events, &mut released);
    let get_default = || variable.get_declared_default();
    variable.store.publish(
        variable.info.values.storage,
        create_value(),
        &mut released,
        get_default,
    );
    locked.signal_change();
    Ok(Outcome::Applied)
}

/// Checks a write of `value`, or with `None` the clearing of a layer.
///
/// # Errors
/// Fails if a flag denies `context`, or if the type, the range or the validator rejects `value`.
pub fn validate(variable: &Variable, value: Option<&Value>, context: &WriteContext) -> Result<()> {
    context.check_flags(variable.flags())?;
    let (Some(value), options, ty) = (value, variable.options, variable.ty()) else {
        return Ok(());
    };
    catch_panic(|| {
        ty.check(value, options.constraints.range.as_slice())?;
        if ty.info.values.is_unbounded {
            limits::check_value(ty.text(value).len())?;
        }
        let visit = ty.info.values.visit;
        options.validate.map_or(Ok(()), |validate| visit(value, &mut |value| validate(value)))
    })
}

fn select_layer(variable: &Variable, update: &Update, context: &WriteContext) -> Layer {
    let is_new_value = matches!(update, Update::Set(_) | Update::CompareAndSet(..));
    match context.layer {
        Layer::User if is_new_value && is_untrusted_text(variable, context) => Layer::Override,
        layer => layer,
    }
}

/// Whether the write stores text from another machine. That is never saved, since the next start would
/// trust it. It goes to the Override layer, which leaves the player's own value below it.
pub fn is_untrusted_text(variable: &Variable, context: &WriteContext) -> bool {
    context.text_source >= TextSource::Remote && variable.ty().is_textual()
}

/// The store compares heap values by address, so an equal one takes over the current allocation.
fn reuse_equal_allocation(variable: &Variable, update: &mut Update) {
    if variable.info.values.is_boxed()
        && let Update::Set(value) | Update::CompareAndSet(_, value) = update
        && let current = variable.get_value()
        && variable.ty().are_equal(&current, value)
    {
        *value = current;
    }
}

/// Applies `update` to `layer`. The player's own write also removes an override.
fn store_in_layer(
    variable: &'static Variable,
    locked: &mut LockedState,
    (layer, update): (Layer, Update),
    context: &WriteContext,
    log: Option<&mut EventLog>,
    released: &mut Released,
) {
    let (serial, context) = (locked.layers.increment_serial(), &WriteContext { layer, ..*context });
    let removes_override = context.is_live_user_write()
        && locked.layers.get(Layer::Override).value.is_some()
        && !matches!(update, Update::Restore(_));
    let removed_override = removes_override
        .then(|| locked.layers.replace(Layer::Override, Entry { serial, ..Entry::EMPTY }));
    let create_entry = |value| Entry::new(value, serial, context, variable.flags());
    let entry = match update {
        Update::Set(value) | Update::CompareAndSet(_, value) => create_entry(Some(value)),
        Update::Clear => create_entry(None),
        Update::Restore(entry) => *entry,
    };
    replace_entry(variable, locked, (|| entry.clone(), removed_override), context, log, released);
}

/// Stores a new entry in the layer that `context` names, and appends the event to `log`.
#[inline(always)]
fn replace_entry(
    variable: &'static Variable,
    LockedState { layers, extras }: &mut LockedState,
    (create_entry, removed_override): (impl Fn() -> Entry, Option<Entry>),
    &WriteContext { layer, privilege, timing, .. }: &WriteContext,
    log: Option<&mut EventLog>,
    released: &mut Released,
) {
    let entry = layers.get_mut(layer);
    if layer == Layer::User {
        let Entry { is_loaded, serial, .. } = create_entry();
        // An undo may restore a loaded entry, and is not a load.
        let is_load = is_loaded && timing.is_load();
        saving::observe_write(variable, extras, entry, (is_load, serial), released);
    }
    let old = std::mem::replace(entry, create_entry());
    match log {
        Some(log) => {
            let (new, removed_override) = (create_entry(), removed_override.map(Box::new));
            log.push(WriteEvent { variable, layer, privilege, old, new, removed_override });
        }
        None => {
            released.add(old.value);
            released.add(removed_override.and_then(|entry| entry.value));
        }
    }
}

impl Update {
    fn get_value(&self) -> Option<&Value> {
        match self {
            Self::Set(value) | Self::CompareAndSet(_, value) => Some(value),
            Self::Clear => None,
            Self::Restore(entry) => entry.value.as_ref(),
        }
    }
}
