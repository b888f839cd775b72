//! The commands and variables whose use is logged.

use std::sync::atomic::{AtomicU64, Ordering};

use convar_core::internal::ErasedAccess;
use convar_core::{Flags, Printable, Subscription, Variable};

use crate::support::log::{Level, Logger};
use crate::support::redaction::MASK;

/// After this many events, only each doubling of the count is logged.
const MAX_UNSAMPLED_EVENTS: u64 = 20;

pub enum Hook {
    Command { call_count: u64 },
    Variable { _subscription: Subscription },
}

impl Hook {
    /// A hook that logs each write of `variable`.
    pub fn for_variable(variable: &'static Variable, logger: Logger) -> Self {
        let write_count = AtomicU64::new(0);
        let subscription = variable.on_write(move |written| {
            let Some(suffix) = get_sample_suffix(write_count.fetch_add(1, Ordering::Relaxed) + 1)
            else {
                return;
            };
            let variable = variable.resolve();
            let is_secret = variable.flags().contains(Flags::SECRET);
            let value =
                if is_secret { MASK.into() } else { variable.ty().text(&variable.get_value()) };
            let (name, value, origin) = (variable.name(), Printable(&value), written.origin);
            logger.log(Level::Info, format_args!("hook: {name} = {value}, by {origin}{suffix}"));
        });
        Self::Variable { _subscription: subscription }
    }
}

/// What to append to the log line of the event with this `number`, or `None` if it is not logged.
pub fn get_sample_suffix(number: u64) -> Option<String> {
    if number < MAX_UNSAMPLED_EVENTS {
        return Some(String::new());
    }
    let is_sampled = number.is_multiple_of(MAX_UNSAMPLED_EVENTS)
        && (number / MAX_UNSAMPLED_EVENTS).is_power_of_two();
    is_sampled.then(|| format!(" ({number} so far; the next is shown at {})", 2 * number))
}
