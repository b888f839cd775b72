//! Applies pending values. A *latch group* is the `latch` variables that the game applies together.

use std::collections::BTreeMap;
use std::panic::Location;

use super::presets::table::get_table;
use crate::model::context::Origin;
use crate::model::flags::Flags;
use crate::registry::lookup::list_declared;
use crate::registry::problems::report_problem;
use crate::variable::cause::{add_caused_events, create_fallback_cause};
use crate::variable::erased::{ErasedAccess, EventLog, Variable};
use crate::variable::update::refresh_value;

/// The names of the variables that have a pending value, by latch group. The ungrouped ones are
/// under the empty name.
pub type PendingChanges = BTreeMap<&'static str, Vec<&'static str>>;

/// Applies the pending value of every `latch` variable that has no group. Call it where the game can
/// take the change, such as between levels.
#[track_caller]
pub fn apply_latched() {
    apply_latch_group("");
}

/// Applies the pending value of every variable that is declared with `latch = group`. The values of
/// a group that the game never applies take effect at the next start.
#[track_caller]
pub fn apply_latch_group(group: &str) {
    let (origin, mut events) = (Origin::Code(Location::caller()), EventLog::new());
    let mut variables = list_declared();
    variables.retain(|v| v.flags().contains(Flags::LATCH) && v.latch_group() == group);
    // A selector's preset may set other variables of the group.
    get_table().sort_selectors_first(&mut variables, |variable| variable);
    for variable in variables {
        let cause = variable.lock().extras.as_mut().and_then(|extras| extras.pending_cause.take());
        let get_cause = |top_layer| cause.unwrap_or(create_fallback_cause(top_layer, origin));
        if let Err(error) = refresh_value(variable, &mut events, get_cause) {
            report_problem(variable.add_error_context(error, None));
        }
    }
    add_caused_events(events);
}

/// Every variable that has a pending value. It visits all variables.
pub fn list_pending() -> PendingChanges {
    group_pending(list_declared())
}

pub(super) fn group_pending(
    variables: impl IntoIterator<Item = &'static Variable>,
) -> PendingChanges {
    let mut groups = PendingChanges::new();
    for variable in variables.into_iter().filter(|v| v.get_pending_value().is_some()) {
        groups.entry(variable.latch_group()).or_default().push(variable.name());
    }
    groups.values_mut().for_each(|names| names.sort_unstable());
    groups
}
