//! The writes that are built on [`commit`]: from text, from a value, and from the old value.

use super::commit::{Update, commit, commit_plain, is_plain_write, validate};
use super::erased::{EventLog, StateFlags, Variable};
use super::notify;
use super::reservation::Reservation;
use super::store::Released;
use crate::error::{ErrorKind, Result, catch_panic};
use crate::model::constraints::FieldData;
use crate::model::context::{Privilege, WriteContext};
use crate::model::kind::Kind;
use crate::model::layer::Layer;
use crate::model::outcome::Outcome;
use crate::reflect::type_info::Editor;
use crate::text::words::Words;
use crate::value::erased::{Representation, Value};

/// After this many conflicts, [`modify`] asks the other writers to wait.
const MAX_OPTIMISTIC_ATTEMPTS: usize = 2;

/// After this many conflicts, [`modify`] fails: its closure writes the variable itself.
const MAX_ATTEMPTS: usize = 1_000;

/// Parses `words` and writes the value.
///
/// # Errors
/// Fails if `words` are not a value of the variable's type, or if [`commit`] fails.
pub fn write_words(
    variable: &'static Variable,
    words: Words,
    context: &WriteContext,
    events: Option<&mut EventLog>,
) -> Result<Outcome> {
    let is_plain = is_plain_write(variable, context);
    let ranges = is_plain.then_some(variable.options.constraints.range.as_slice());
    catch_panic(move || match (variable.info.values.parse)(words, variable.ty().field, ranges) {
        Ok(Value(Representation::Packed(ref words))) if is_plain => {
            commit_plain(variable, words, context, events)
        }
        result => write_value(variable, result?, context, events),
    })
}

/// Writes `value`. Of a variable with a `mask`, only game code writes the other bits.
///
/// # Errors
/// Fails if [`commit`] does.
#[inline(never)]
pub fn write_value(
    variable: &'static Variable,
    value: Value,
    context: &WriteContext,
    events: Option<&mut EventLog>,
) -> Result<Outcome> {
    if matches!(variable.ty().field, FieldData::Mask(_)) && context.privilege != Privilege::Game {
        return modify(variable, context, events, &mut |old| Ok(apply_mask(variable, old, &value)));
    }
    if let Value(Representation::Packed(words)) = &value
        && is_plain_write(variable, context)
    {
        validate(variable, Some(&value), context)?;
        return commit_plain(variable, words, context, events);
    }
    commit(variable, Update::Set(value), context, events)
}

/// `new`, or if the variable has a `mask`, `old` with the masked bits of `new`.
pub(crate) fn apply_mask(variable: &Variable, old: &Value, new: &Value) -> Value {
    let (Kind::Integer, &FieldData::Mask(mask)) = (variable.info.values.kind, variable.ty().field)
    else {
        return new.clone();
    };
    let mut words = old.get_words();
    words[0] = words[0] & !mask | new.get_words()[0] & mask;
    Value(Representation::Packed(words))
}

/// Writes what `compute` makes of the old value, and retries if another thread writes in between.
/// The old value is never the server's or a scope's, which must not reach the player's file.
///
/// # Errors
/// Fails if `compute` or [`commit`] does.
pub fn modify(
    variable: &'static Variable,
    context: &WriteContext,
    mut events: Option<&mut EventLog>,
    compute: &mut dyn FnMut(&Value) -> Result<Value>,
) -> Result<Outcome> {
    let (mut conflict_count, mut _reservation) = (0, None);
    loop {
        let (old, serial) = variable.read_own_value(context);
        let update = Update::CompareAndSet(serial, compute(&old)?);
        match commit(variable, update, context, events.as_deref_mut()) {
            Err(error) if error.kind() == ErrorKind::Busy && conflict_count < MAX_ATTEMPTS => {
                conflict_count += 1
            }
            result => return result,
        }
        if conflict_count == MAX_OPTIMISTIC_ATTEMPTS {
            _reservation = Reservation::acquire(variable);
        }
    }
}

/// A copy of `value`, a value of `variable`, after the walks that `editor` makes into it.
///
/// # Errors
/// Fails if `editor` does, or panics.
pub fn edit_value(variable: &Variable, value: &Value, editor: &mut Editor) -> Result<Value> {
    catch_panic(|| {
        (variable.info.edit)(value, &mut |target| {
            editor(&mut |walk| {
                walk.set_field(variable.ty().field);
                target(walk)
            })
        })
    })
}

/// Publishes the value of the top layer after a latch or the cheat switch has held it back. No layer
/// changes. `get_cause` returns the cause for the callbacks, given that layer.
pub(crate) fn refresh_value(
    variable: &'static Variable,
    events: &mut EventLog,
    get_cause: impl FnOnce(Layer) -> WriteContext,
) -> Result<()> {
    let (default, mut released) = (variable.clone_heap_default(), Released::default());
    let has_changed = variable.publish_top(&variable.lock(), &default, &mut released);
    if !has_changed || !variable.has_state(StateFlags::HAS_LISTENERS) {
        return Ok(());
    }
    notify::notify_listeners(variable, true, &get_cause(variable.layer()), events)
}
