//! Bounds the retries of a slow `update`, which frequent writers would otherwise starve.
//!
//! A reservation is advisory: other writers wait for it, but only until a timeout, since the update's
//! closure may itself be waiting for one of them.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::erased::{StateFlags, Variable};

const TIMEOUT: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_micros(100);

thread_local! {
    /// A thread that holds a reservation waits for none, so two of them cannot deadlock.
    static IS_HOLDING_RESERVATION: Cell<bool> = const { Cell::new(false) };
}

pub struct Reservation(&'static Variable);

impl Reservation {
    pub fn acquire(variable: &'static Variable) -> Option<Self> {
        // A conflict without threads comes from the closure's own writes.
        if cfg!(target_family = "wasm") {
            return None;
        }
        wait_until(|| !variable.set_state(StateFlags::RESERVED, true)).then(|| {
            IS_HOLDING_RESERVATION.set(true);
            Self(variable)
        })
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.0.set_state(StateFlags::RESERVED, false);
        IS_HOLDING_RESERVATION.set(false);
    }
}

#[inline]
pub fn wait_for_release(variable: &Variable) {
    if variable.has_state(StateFlags::RESERVED) {
        wait_until(|| !variable.has_state(StateFlags::RESERVED));
    }
}

/// Returns whether `condition` held before the timeout.
#[cold]
fn wait_until(condition: impl Fn() -> bool) -> bool {
    let deadline = Instant::now() + TIMEOUT;
    while !IS_HOLDING_RESERVATION.get() && Instant::now() < deadline {
        if condition() {
            return true;
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    false
}
