//! Passes the context of a write or a command on to the writes that its game code makes.

use std::cell::{Cell, RefCell};

use super::commit::{Update, commit};
use super::erased::{ErasedAccess, EventLog, Variable};
use super::notify::is_notifying;
use crate::error::Result;
use crate::model::context::{Origin, Privilege, Reason, Timing, WriteContext};
use crate::model::layer::Layer;
use crate::model::outcome::Outcome;

thread_local! {
    static CAUSE: Cell<Option<WriteContext>> = const { Cell::new(None) };
    /// The events of the writes that have inherited `CAUSE`.
    static CAUSED_EVENTS: RefCell<EventLog> = const { RefCell::new(EventLog::new()) };
}

/// The outer cause and its events, while an inner one is in effect.
#[must_use = "the cause stays in effect until `exit` is called"]
pub struct CauseScope(Option<WriteContext>, EventLog);

impl CauseScope {
    /// Makes `cause` this thread's cause.
    pub fn enter(cause: &WriteContext) -> Self {
        Self(CAUSE.replace(Some(*cause)), CAUSED_EVENTS.try_with(RefCell::take).unwrap_or_default())
    }

    /// Restores the outer cause, and appends the events of this one to `events`.
    pub fn exit(self, events: &mut EventLog) {
        drain_caused_events(events);
        CAUSE.set(self.0);
        let _ = CAUSED_EVENTS.try_with(|caused| caused.replace(self.1));
    }
}

/// Moves the events that the current cause has collected so far to `events`.
pub fn drain_caused_events(events: &mut EventLog) {
    let _ = CAUSED_EVENTS.try_with(|caused| events.append(&mut caused.borrow_mut()));
}

pub(crate) fn get_cause() -> Option<WriteContext> {
    CAUSE.get()
}

/// Adds `events` to those of the current cause, if there is one.
pub(crate) fn add_caused_events(mut events: EventLog) {
    if has_cause() {
        let _ = CAUSED_EVENTS.try_with(|caused| caused.borrow_mut().append(&mut events));
    }
}

/// The cause for the callbacks of a variable whose value now comes from `top_layer`, because a higher
/// layer no longer applies.
pub(crate) fn create_fallback_cause(top_layer: Layer, origin: Origin) -> WriteContext {
    let context = WriteContext::new(Privilege::Game, top_layer, origin);
    WriteContext { timing: Timing::Reload, reason: Reason::Fallback, ..context }
}

type Write<'a> = dyn FnMut(&WriteContext, Option<&mut EventLog>) -> Result<Outcome> + 'a;

/// Makes a write from game code. With a cause, a write to the User layer takes its layer and timing.
#[inline]
pub(crate) fn inherit_cause(
    variable: &'static Variable,
    context: &WriteContext,
    mut write: impl FnMut(&WriteContext, Option<&mut EventLog>) -> Result<Outcome>,
) -> Result<Outcome> {
    if has_cause() {
        write_with_cause(variable, *context, &mut write)
    } else {
        write(context, None)
    }
}

// In this module the access to `CAUSE` is one load. Elsewhere it is a call and a copy.
#[inline(never)]
fn has_cause() -> bool {
    CAUSE.get().is_some()
}

#[cold]
fn write_with_cause(
    variable: &'static Variable,
    mut context: WriteContext,
    write: &mut Write,
) -> Result<Outcome> {
    let cause = get_cause().unwrap_or(context);
    context.text_source = context.text_source.max(cause.text_source);
    if context.layer == Layer::User {
        (context.layer, context.timing) = (cause.layer, cause.timing);
        // A callback that corrects its own variable amends the write that triggered it.
        context.reason = if is_notifying(variable) { Reason::Direct } else { cause.reason };
    }
    let mut events = EventLog::new();
    let result = match context.reason {
        Reason::Fallback => write_fallback(variable, context, write, &mut events),
        _ => write(&context, Some(&mut events)),
    };
    add_caused_events(events);
    result
}

/// Writes, and clears what the callback derived earlier in the layers that no longer apply.
fn write_fallback(
    variable: &'static Variable,
    context: WriteContext,
    write: &mut Write,
    events: &mut EventLog,
) -> Result<Outcome> {
    let is_stale = |layer: &Layer| {
        let entry = variable.get_entry(*layer);
        *layer > context.layer && entry.is_derived && entry.value.is_some()
    };
    let stale_layers: Vec<_> = Layer::DESCENDING.into_iter().rev().filter(is_stale).collect();
    let mut outcome = Outcome::Applied;
    if context.layer != Layer::Default || stale_layers.is_empty() {
        let layer = context.layer.max(Layer::Base);
        outcome = write(&WriteContext { layer, ..context }, Some(events))?;
    }
    for layer in stale_layers {
        commit(variable, Update::Clear, &WriteContext { layer, ..context }, Some(events))?;
    }
    Ok(outcome)
}
