//! What happens to the `cheat` variables when cheats are enabled or disabled.
//!
//! While cheats are off, the entries that required them are *masked*: they stay in their layers, but
//! supply no value. Only the player's own `cheats 0` also resets them.

use crate::model::context::{Origin, Privilege, Reason, Timing, WriteContext};
use crate::model::flags::{Flags, set_cheats_enabled};
use crate::model::layer::Layer;
use crate::registry::lookup::list_declared;
use crate::variable::cause::{add_caused_events, create_fallback_cause, get_cause};
use crate::variable::commit::{Update, commit};
use crate::variable::erased::{ErasedAccess, EventLog, Variable};
use crate::variable::notify::is_notifying_revert;
use crate::variable::update::refresh_value;

/// Sets the cheat switch. It is the `on_change` callback of the variable `cheats`.
pub fn synchronize(is_enabled: bool) {
    if !set_cheats_enabled(is_enabled) {
        return;
    }
    let cause =
        get_cause().unwrap_or(WriteContext::new(Privilege::Game, Layer::User, Origin::Console));
    let resets_cheats = !is_enabled
        && cause.reason == Reason::Callback
        && cause.timing != Timing::Reload
        && !is_notifying_revert(cause.layer);
    let mut events = EventLog::new();
    for variable in list_declared().into_iter().filter(|v| v.flags().contains(Flags::CHEAT)) {
        // Errors are ignored, since one callback's panic must not leave the other cheats on.
        let is_latched = variable.flags().contains(Flags::LATCH) && cause.timing != Timing::Startup;
        if !is_enabled || !is_latched {
            let get_cause = |top_layer| create_fallback_cause(top_layer, cause.origin);
            let _ = refresh_value(variable, &mut events, get_cause);
        }
        if resets_cheats {
            reset_cheat(variable, &cause, &mut events);
        }
    }
    add_caused_events(events);
}

/// A file or an override resets its own layer, and the server resets none.
fn reset_cheat(variable: &'static Variable, cause: &WriteContext, events: &mut EventLog) {
    for layer in [Layer::Base, Layer::User, Layer::Override] {
        if (cause.is_live_user_write() || layer == cause.layer)
            && variable.get_entry(layer).value.is_some()
        {
            let context = WriteContext {
                privilege: Privilege::Game,
                reason: Reason::Direct,
                layer,
                ..*cause
            };
            let _ = commit(variable, Update::Clear, &context, Some(events));
        }
    }
    if variable.flags().contains(Flags::LATCH) {
        let _ = refresh_value(variable, events, |top| create_fallback_cause(top, cause.origin));
    }
}
