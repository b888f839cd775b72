//! What `tick` does.

pub mod freezes;
mod jobs;
mod trial;
pub mod watches;

use crate::call::Call;
use crate::persistence::autosave::{is_autosave_active, poll_autosave};
use crate::persistence::reload::reload_files;
use crate::runtime::Runtime;
use crate::support::log::Level;

/// Whether [`run_frame`] has anything to do.
#[inline]
pub fn has_work(runtime: &Runtime) -> bool {
    #[cfg(all(feature = "source", not(convar_shipping)))]
    if runtime.source_watcher.as_ref().is_some_and(|watcher| watcher.is_pending()) {
        return true;
    }
    !(runtime.jobs.is_empty() && runtime.freezes.is_empty() && runtime.watches.is_empty())
        || runtime.files.reloader.as_ref().is_some_and(|reloader| reloader.watcher.is_pending())
        || runtime.scopes.get_trial_deadline().is_some()
        || is_autosave_active(runtime)
        || runtime.recorder.is_some()
}

pub fn run_frame(call: &mut Call) {
    if call.runtime.recorder.is_some() {
        advance_recorder(call.runtime);
    }
    #[cfg(all(feature = "source", not(convar_shipping)))]
    if call.runtime.source_watcher.as_ref().is_some_and(|watcher| watcher.is_pending()) {
        crate::source::watch::apply_source_changes(call);
    }
    if call.runtime.files.reloader.as_ref().is_some_and(|reloader| reloader.watcher.changed()) {
        reload_files(call);
    }
    if is_autosave_active(call.runtime) {
        poll_autosave(call.runtime, call.dispatcher);
    }
    trial::end_expired_trial(call);
    jobs::run_due_jobs(call);
    freezes::hold_freezes(call);
    watches::sample_watches(call);
}

/// Tells the recorder the frame number, or removes it if its file could not be written.
#[cold]
fn advance_recorder(runtime: &mut Runtime) {
    let Some(recorder) = &mut runtime.recorder else { return };
    recorder.begin_frame(runtime.jobs.frame_count);
    if let Some(error) = recorder.get_error() {
        runtime.recorder = None;
        runtime.output.log.push_line(Level::Error, &format!("the recording has stopped: {error}"));
    }
}
