//! Keeps the Preset layer in step with the selectors, and drops deviations when the player chooses.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::table::{Table, get_table};
use crate::error::{ErrorKind, Result};
use crate::model::context::{Origin, Privilege, Timing, WriteContext};
use crate::model::layer::Layer;
use crate::registry::problems::report_problem;
use crate::variable::assignments::{Assignments, fill_layer};
use crate::variable::cause::{add_caused_events, get_cause};
use crate::variable::commit::{Update, commit};
use crate::variable::erased::{ErasedAccess, EventLog, Variable};
use crate::variable::subscription::{Listener, Subscription, subscribe};

/// A covered variable's callback may write the selector, which takes another pass.
const MAX_PASSES: usize = 8;

pub(super) fn subscribe_selector(selector: &'static Variable) -> Arc<[Subscription]> {
    let callback = Arc::new(move |_: &_| follow_selector(selector));
    let seen_serial = AtomicU64::new(selector.lock().layers.serial);
    Arc::new([
        subscribe(selector, Listener { callback, is_change_callback: true }),
        selector.on_write(move |_| drop_deviations(selector, &seen_serial)),
    ])
}

fn follow_selector(selector: &'static Variable) {
    let is_startup = get_cause().is_some_and(|cause| cause.timing == Timing::Startup);
    for _ in 0..MAX_PASSES {
        let (table, change_count) = (get_table(), selector.changes());
        let Some(entry) = table.find_selector(selector) else { return };
        fill_presets(&table, &entry.targets, is_startup).unwrap_or_else(report_problem);
        if selector.changes() == change_count {
            return;
        }
    }
}

/// Recomputes the Preset layer of each of `targets`. Returns the first error, after all are done.
pub(super) fn fill_presets(table: &Table, targets: &Assignments, is_startup: bool) -> Result<()> {
    let fill = |variable: &'static Variable| {
        let assignment = table.find_source(variable).map(|(.., assignment)| assignment);
        fill_layer((variable, Layer::Preset), assignment, is_startup, None)
    };
    targets.variables().map(fill).fold(Ok(()), Result::and)
}

/// If the latest write to `selector` is a choice, clears what deviates from the chosen preset.
fn drop_deviations(selector: &'static Variable, seen_serial: &AtomicU64) {
    let (entry, serial) = (selector.get_entry(Layer::User), selector.lock().layers.serial);
    // An entry that `undo` restored has an older serial number. A latch notifies a second time.
    let is_new = entry.serial == serial && seen_serial.swap(serial, Ordering::Relaxed) != serial;
    let is_choice = is_new && !entry.is_loaded && !matches!(entry.origin, Origin::File(..));
    let Some(value) = entry.value.filter(|_| is_choice) else { return };
    let (covered, mut events) = (get_table().collect_covered(selector, &value), EventLog::new());
    let context = WriteContext::new(Privilege::Player, Layer::User, entry.origin);
    for variable in covered.variables().filter(|variable| has_own_value(variable)) {
        // What the player may not write, such as an `init` variable, keeps its value.
        if let Err(error) = commit(variable, Update::Clear, &context, Some(&mut events))
            && error.kind() != ErrorKind::Denied
        {
            report_problem(variable.add_error_context(error, None));
        }
    }
    add_caused_events(events);
}

fn has_own_value(variable: &Variable) -> bool {
    let layers = &variable.lock().layers;
    layers.get(Layer::User).value.is_some() || layers.get(Layer::Override).value.is_some()
}
