//! Runs the jobs that are due.

use std::sync::Arc;
use std::time::Duration;

use convar_core::internal::catch_panic;

use crate::call::Call;
use crate::expr::eval::Evaluator;
use crate::interpreter::script::resume_scripts;
use crate::stores::jobs::{Interval, Job, Task, Trigger};
use crate::stores::script::Continuation;
use crate::support::context::{Context, Owner};
use crate::support::log::Level;
use crate::support::output::{CaptureLevels, MAX_OUTPUT_BYTES};

/// The jobs that these add wait for a later frame.
pub fn run_due_jobs(call: &mut Call) {
    call.runtime.budget.is_running_jobs = true;
    let jobs = &mut call.runtime.jobs;
    let (last_id, first_remote_id) =
        (jobs.get_last_id(), std::mem::take(&mut jobs.first_postponed_id));
    let (mut id, mut now) = (0, None);
    while !call.runtime.budget.is_exhausted()
        && let Some(job) = call.runtime.jobs.find_next(id).filter(|job| job.id <= last_id)
    {
        id = job.id;
        let Some(context) = job.get_context() else { continue };
        if context.is_remote && (id < first_remote_id || postpone_if_over_budget(call, id)) {
            continue;
        }
        if is_due(call, id, context, &mut now) {
            start_job(call, id, context);
        }
    }
}

/// Remote jobs share the frame's time. The next frame starts with the first that got none.
fn postpone_if_over_budget(call: &mut Call, id: u64) -> bool {
    let is_over_budget = call.runtime.budget.is_remote_time_exhausted(false);
    if is_over_budget && call.runtime.jobs.first_postponed_id == 0 {
        call.runtime.jobs.first_postponed_id = id;
    }
    is_over_budget
}

fn is_due(call: &mut Call, id: u64, context: Context, now: &mut Option<Duration>) -> bool {
    let jobs = &mut call.runtime.jobs;
    // A repeating job does not start again before its last run has finished.
    if context.is_remote && jobs.has_yielded(Owner::Job(id)) {
        return false;
    }
    let mut condition = match jobs.get_mut(id).map(|job| &mut job.trigger) {
        Some(&mut Trigger::Deadline { deadline: Interval::Frames(frame), .. }) => {
            return frame <= jobs.frame_count;
        }
        Some(&mut Trigger::Deadline { deadline: Interval::Time(time), .. }) => {
            return time <= *now.get_or_insert_with(|| jobs.get_time().unwrap_or_default());
        }
        // It is taken out, since a command in it may change the list of jobs.
        Some(Trigger::Condition { condition, .. }) => std::mem::take(&mut **condition),
        None => return false,
    };
    call.runtime.invalidate_caches();
    let host = &mut call.with_context(context);
    let result = catch_panic(|| {
        Evaluator { host, bindings: &[], is_quiet: true }
            .evaluate_to_word(&mut condition)?
            .to_bool()
    });
    call.runtime.journal.open.clear();
    let Some(Job { trigger: Trigger::Condition { condition: slot, was_true }, .. }) =
        call.runtime.jobs.get_mut(id)
    else {
        return false;
    };
    let is_true = result.unwrap_or(false);
    **slot = condition;
    !std::mem::replace(was_true, is_true) && is_true
}

fn start_job(call: &mut Call, id: u64, context: Context) {
    let jobs = &mut call.runtime.jobs;
    let task = match jobs.get_mut(id) {
        Some(Job { trigger: Trigger::Deadline { period: None, .. }, .. }) => {
            jobs.remove(id).map(|job| job.task)
        }
        Some(Job { task: Task::Start(script, _), .. }) => {
            Some(Task::Start(Arc::clone(script), context))
        }
        _ => None,
    };
    jobs.reschedule(id);
    let is_halted = match task {
        Some(Task::Start(script, context)) => {
            resume_scripts(call, vec![Continuation { script, index: 0, depth: 0, context }])
        }
        Some(Task::Resume(continuations)) => resume_scripts(call, continuations),
        Some(Task::ResumeYielded { continuations, statement_count }) => {
            resume_yielded(call, context.owner, continuations, statement_count)
        }
        None => false,
    };
    if let (true, Owner::Job(owner_id)) = (is_halted, context.owner) {
        call.runtime.jobs.remove(owner_id);
    }
}

/// Continues a script that yielded, and adds its output to its caller's pending response.
fn resume_yielded(
    call: &mut Call,
    owner: Owner,
    continuations: Vec<Continuation>,
    statement_count: usize,
) -> bool {
    call.runtime.output.reset(CaptureLevels::with_max_level(Level::Error));
    let outer_count = std::mem::replace(&mut call.runtime.budget.statement_count, statement_count);
    let is_halted = resume_scripts(call, continuations);
    let runtime = &mut *call.runtime;
    runtime.budget.statement_count += outer_count;
    runtime.budget.statement_count -= statement_count;
    let text = std::mem::take(&mut runtime.output.capture).text;
    if let Some((_, response)) =
        runtime.pending_responses.iter_mut().find(|pending| pending.0 == owner)
    {
        if !text.is_empty() && response.text.len() < MAX_OUTPUT_BYTES {
            response.text.extend([if response.text.is_empty() { "" } else { "\n" }, &text]);
        }
        response.is_pending = runtime.jobs.has_yielded(owner);
        response.error = response.error.take().or(runtime.output.first_error.take());
    }
    is_halted
}
