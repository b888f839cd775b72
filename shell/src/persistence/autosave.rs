//! Decides when to save, and runs an automatic save on a thread of its own.

use std::thread;
use std::time::Duration;

use convar_core::internal::saving;
use convar_core::{Error, ErrorKind, Result};

use super::save::{begin_save, finish_save, save_history, write_batches};
use crate::call::Dispatcher;
use crate::runtime::Runtime;
use crate::support::log::Level;

/// A value that changes all the time is saved after this many delays.
const MAX_DELAY_FACTOR: u32 = 10;
const MIN_RETRY_DELAY: Duration = Duration::from_secs(1);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(60);

#[inline]
fn read_counters(runtime: &Runtime) -> (u64, u64) {
    (
        saving::get_write_counter(),
        runtime.binds.get_change_count()
            + runtime.aliases.get_change_count()
            + runtime.journal.ended_transaction_count,
    )
}

/// Saves on the calling thread.
pub fn save_now(runtime: &mut Runtime, commands: &dyn Dispatcher) -> Result<()> {
    finish_autosave(runtime);
    let results = write_batches(begin_save(runtime, commands));
    finish_save(runtime, results)?;
    save_history(runtime)
}

/// Enables autosave if the config asks for it. The first poll finds any change that is unsaved already.
pub fn start_autosave(runtime: &mut Runtime) {
    let autosave = &mut runtime.files.autosave;
    (autosave.delay, autosave.deadline, autosave.seen_counters) =
        (runtime.files.config.autosave_delay(), None, (0, 0));
}

#[inline]
pub fn is_autosave_active(runtime: &Runtime) -> bool {
    let autosave = &runtime.files.autosave;
    autosave.delay.is_some()
        && (autosave.deadline.is_some()
            || autosave.thread.is_some()
            || autosave.seen_counters != read_counters(runtime))
}

/// Saves once the latest change has lasted for the delay, so that a value that crashes the game is not kept.
#[cold]
pub fn poll_autosave(runtime: &mut Runtime, commands: &dyn Dispatcher) {
    if runtime.files.autosave.thread.as_ref().is_some_and(|thread| thread.is_finished()) {
        finish_autosave(runtime);
    }
    let (counters, Ok(now)) = (read_counters(runtime), runtime.jobs.get_time()) else { return };
    let autosave = &mut runtime.files.autosave;
    if std::mem::replace(&mut autosave.seen_counters, counters) != counters {
        if autosave.deadline.is_none() {
            autosave.first_change_time = now;
        }
        let delay = autosave.delay.unwrap_or_default();
        let latest =
            autosave.first_change_time.saturating_add(delay.saturating_mul(MAX_DELAY_FACTOR));
        // A retry is not brought forward.
        autosave.deadline = autosave.deadline.max(Some(now.saturating_add(delay).min(latest)));
    }
    if autosave.thread.is_some() || autosave.deadline.take_if(|deadline| *deadline <= now).is_none()
    {
        return;
    }
    let batches = begin_save(runtime, commands);
    let deferred_batches = batches[..batches.len() - 1].to_vec();
    if cfg!(target_family = "wasm") {
        let result = finish_save(runtime, write_batches(batches));
        return handle_result(runtime, result);
    }
    match thread::Builder::new().name("convar-save".into()).spawn(move || write_batches(batches)) {
        Ok(thread) => runtime.files.autosave.thread = Some(thread),
        Err(error) => {
            runtime.files.deferred_batches = deferred_batches;
            handle_result(runtime, Err(Error::new(ErrorKind::File, error)));
        }
    }
}

/// Waits for a running autosave, and records its result.
pub fn finish_autosave(runtime: &mut Runtime) {
    if let Some(Ok(results)) = runtime.files.autosave.thread.take().map(thread::JoinHandle::join) {
        let result = finish_save(runtime, results);
        handle_result(runtime, result);
    }
}

/// Schedules a retry after a failure, with exponential backoff.
fn handle_result(runtime: &mut Runtime, result: Result<()>) {
    let autosave = &mut runtime.files.autosave;
    let Err(error) = result else {
        autosave.failure_count = 0;
        return;
    };
    let backoff = MIN_RETRY_DELAY
        .saturating_mul(2u32.saturating_pow(autosave.failure_count))
        .min(MAX_RETRY_DELAY);
    autosave.failure_count += 1;
    autosave.first_change_time = runtime.jobs.get_time().unwrap_or_default();
    autosave.deadline =
        autosave.deadline.max(Some(autosave.first_change_time.saturating_add(backoff)));
    let message =
        format!("the settings were not saved: {error}; retrying in {} s", backoff.as_secs());
    runtime.output.log.push_line(Level::Error, &message);
}
