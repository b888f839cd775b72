//! Ends a trial at its deadline.

use crate::call::Call;
use crate::stores::scopes::TRIAL_NAME;
use crate::support::log::Level;

#[inline]
pub fn end_expired_trial(call: &mut Call) {
    if let Some(deadline) = call.runtime.scopes.get_trial_deadline()
        && call.runtime.jobs.compute_remaining(deadline).is_zero()
    {
        let result = call.writer().replace_scope(TRIAL_NAME, None);
        if let Some(recorder) = &call.runtime.recorder {
            recorder.append_lines(&recorder.formatter.format_unscope(TRIAL_NAME));
        }
        let message = "the trial was not confirmed, so its values are reverted";
        call.runtime.output.log.push_line(Level::Info, message);
        result.unwrap_or_else(|error| call.warn(error));
    }
}
