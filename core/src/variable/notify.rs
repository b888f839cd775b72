//! Calls a variable's listeners, on the writer's thread and with no lock held.

use std::cell::RefCell;
use std::sync::Arc;

use super::cause::{CauseScope, create_fallback_cause};
use super::erased::{ErasedAccess, EventLog, Variable};
use super::revert::revert_events;
use super::subscription::{Listener, Written};
use crate::error::{Result, catch_panic};
use crate::model::context::{Reason, WriteContext};
use crate::model::layer::Layer;

thread_local! {
    /// The variables whose listeners are running on this thread. They are not entered again, so a
    /// callback that sets its own variable terminates.
    static NOTIFYING: RefCell<Vec<&'static Variable>> = const { RefCell::new(Vec::new()) };
}

pub fn is_notifying(variable: &Variable) -> bool {
    is_any_notifying(|other| std::ptr::eq(other, variable))
}

/// Whether `predicate` holds for a variable whose listeners are running on this thread.
pub fn is_any_notifying(predicate: impl Fn(&Variable) -> bool) -> bool {
    NOTIFYING.try_with(|stack| stack.borrow().iter().any(|other| predicate(other))).unwrap_or(true)
}

/// The innermost variable whose listeners are running on this thread.
pub fn get_notifying_variable() -> Option<&'static Variable> {
    NOTIFYING.try_with(|stack| stack.borrow().last().copied()).ok()?
}

/// Whether the listeners that are running were triggered by restoring an earlier entry of `layer`.
pub fn is_notifying_revert(layer: Layer) -> bool {
    get_notifying_variable().is_some_and(|variable| {
        let layers = &variable.lock().layers;
        layers.get(layer).serial != layers.serial
    })
}

/// The cause for the callbacks of a write to `layer`, after which `top_layer` supplies the value.
pub fn create_cause(
    context: &WriteContext,
    layer: Layer,
    is_removal: bool,
    top_layer: Layer,
) -> WriteContext {
    let is_fallback = is_removal
        && top_layer <= layer
        && !context.is_live_user_write()
        && context.reason != Reason::Rollback;
    match is_fallback {
        true => create_fallback_cause(top_layer, context.origin),
        false => WriteContext { layer, reason: Reason::Callback, ..*context },
    }
}

/// Notifies the listeners of the one event in `caused`. If one panics, reverts the write and those of
/// the listeners.
pub fn notify_or_revert(
    mut caused: EventLog,
    has_changed: bool,
    (context, cause): (&WriteContext, &WriteContext),
    events: Option<&mut EventLog>,
) -> Result<()> {
    match notify_listeners(caused[0].variable, has_changed, cause, &mut caused) {
        Err(error) if context.reason != Reason::Rollback => {
            let context = WriteContext { reason: Reason::Rollback, ..*context };
            revert_events(caused.into_iter(), &context, None).and(Err(error))
        }
        _ => {
            events.into_iter().for_each(|events| events.append(&mut caused));
            Ok(())
        }
    }
}

/// Returns the first panic, after all listeners have run.
pub fn notify_listeners(
    variable: &'static Variable,
    has_changed: bool,
    cause: &WriteContext,
    events: &mut EventLog,
) -> Result<()> {
    if is_notifying(variable) {
        return Ok(());
    }
    NOTIFYING.with_borrow_mut(|stack| stack.push(variable));
    let scope = CauseScope::enter(cause);
    let listeners = begin_notification(variable);
    let mut round = Round { variable, listeners: &listeners, cause, result: Ok(()) };
    round.call_all(has_changed, false);
    while should_repeat_notification(variable) {
        round.call_all(true, true);
    }
    scope.exit(events);
    NOTIFYING.with_borrow_mut(Vec::pop);
    round.result
}

fn begin_notification(variable: &Variable) -> Arc<[Listener]> {
    let mut locked = variable.lock();
    let extras = locked.extras.get_or_insert_default();
    extras.has_overlapping_notifiers |= extras.notifier_count > 0;
    extras.notifier_count += 1;
    Arc::clone(&extras.listeners)
}

/// When the calls of two threads overlap, the one with the older value may finish last. The last
/// thread to leave therefore calls again. Returning false ends this thread's notification.
fn should_repeat_notification(variable: &Variable) -> bool {
    let mut locked = variable.lock();
    let extras = locked.extras.get_or_insert_default();
    let should_repeat =
        extras.notifier_count == 1 && std::mem::take(&mut extras.has_overlapping_notifiers);
    extras.notifier_count -= usize::from(!should_repeat);
    should_repeat
}

struct Round<'a> {
    variable: &'static Variable,
    listeners: &'a [Listener],
    cause: &'a WriteContext,
    result: Result<()>,
}

impl Round<'_> {
    fn call_all(&mut self, has_changed: bool, is_repeat: bool) {
        let mut last_writer_index = 0;
        for index in 0..=self.listeners.len() {
            let change_count = self.variable.changes();
            self.call_listener(index, has_changed, is_repeat);
            if self.variable.changes() != change_count {
                last_writer_index = index;
            }
        }
        // The listeners before one that changed the value have not seen the result.
        (0..last_writer_index).for_each(|index| self.call_listener(index, true, is_repeat));
    }

    /// Index 0 is the declaration's `on_change`, and the subscriptions follow.
    fn call_listener(&mut self, index: usize, changed: bool, is_repeat: bool) {
        let variable = self.variable;
        let result = catch_panic(|| match (index.checked_sub(1), variable.options.on_change) {
            (Some(index), _) => {
                let Listener { callback, is_change_callback } = &self.listeners[index];
                if if *is_change_callback { changed } else { !is_repeat } {
                    let WriteContext { origin, privilege, .. } = *self.cause;
                    callback(&Written { changed, origin, privilege });
                }
                Ok(())
            }
            (None, Some(on_change)) if changed => {
                (variable.info.values.visit)(&variable.get_value(), &mut |value| {
                    on_change(value);
                    Ok(())
                })
            }
            (None, _) => Ok(()),
        });
        if self.result.is_ok() {
            self.result = result;
        }
    }
}
