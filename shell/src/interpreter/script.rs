//! Runs a script statement by statement, within the limits, and suspends it for `wait`.

use std::sync::Arc;

use convar_config::{Dialect, Statement, Syntax, is_one_plain_statement, split};
use convar_core::Result;
use convar_core::internal::words::first_word;
use convar_core::internal::{SourceName, limits};

use super::statement::{Source, fail_statement, halt, run_statement};
use crate::call::Call;
use crate::call::signature::Role;
use crate::stores::definitions::Definition;
use crate::stores::effects::Activity;
use crate::stores::jobs::{Interval, Task, Trigger};
use crate::stores::script::{Continuation, Interrupt, Script, Suspension};
use crate::support::context::{Context, Mode, Owner};

/// Runs an entered line.
#[inline]
pub fn run_line(call: &mut Call, line: &str) {
    run_outermost(call, |call| {
        if is_one_plain_statement(line) {
            let statement =
                Statement { text: line.into(), start: 0, end: line.len(), line: 1, fault: None };
            call.runtime.budget.depth = 1;
            run_statement(call, &statement, &Source::typed(line));
        } else if line.len() > limits::MAX_LINE_BYTES
            && line.split(['\n', '\r']).any(|line| line.len() > limits::MAX_LINE_BYTES)
        {
            fail_statement(call, limits::exceeded("the line", "1 MiB"));
        } else {
            run_text(call, &Source::typed(line));
        }
    });
    call.runtime.poll_reports();
}

/// Runs what no script encloses. Returns whether it exceeded a limit.
#[inline]
pub fn run_outermost(call: &mut Call, run: impl FnOnce(&mut Call)) -> bool {
    let last_job_id = call.runtime.jobs.get_last_id();
    run(call);
    call.runtime.interrupt.is_some() && handle_interrupt(call, last_job_id)
}

/// Runs `text` from within a statement.
pub fn run_nested_text(call: &mut Call, text: &str) -> Result<()> {
    enter_script(call, text.len())?;
    run_text(call, &Source::typed(text));
    Ok(())
}

/// Runs an alias or a bind.
pub fn run_definition(call: &mut Call, definition: &Definition) -> Result<()> {
    enter_script(call, definition.script.text.len())?;
    run_stored(
        &mut call.with_context(call.context.to_script(definition.is_remote)),
        &definition.script,
        0,
    );
    Ok(())
}

/// Runs the `text` of a cfg file, at start-up or from within a statement.
pub fn run_file(call: &mut Call, text: &str, file: SourceName, dialect: Dialect) -> Result<()> {
    let source = &Source { text, file: Some(file), syntax: Syntax::File(dialect) };
    let call = &mut call.with_context(Context { mode: Mode::File, ..call.context });
    if call.runtime.budget.depth == 0 {
        run_outermost(call, |call| run_text(call, source));
        return Ok(());
    }
    enter_script(call, text.len())?;
    let (was_in_transaction, origin) =
        (call.writer().is_in_transaction(), call.context.write.origin);
    run_text(call, source);
    if !was_in_transaction && !matches!(call.runtime.interrupt, Some(Interrupt::Suspend(..))) {
        call.context.write.origin = origin;
        call.writer().abandon_transaction();
    }
    Ok(())
}

/// Continues suspended scripts, innermost first. Returns whether they exceeded a limit.
pub fn resume_scripts(call: &mut Call, continuations: Vec<Continuation>) -> bool {
    run_outermost(call, |call| {
        let mut continuations = continuations.into_iter();
        while let Some(Continuation { script, index, depth, context }) = continuations.next() {
            call.runtime.budget.depth = depth;
            let call = &mut call.with_context(context);
            run_stored(call, &script, index);
            match &mut call.runtime.interrupt {
                None if continuations.len() > 0 => continue,
                Some(Interrupt::Suspend(_, suspended))
                    if suspended.len() + continuations.len() > 0 =>
                {
                    suspended.extend(continuations)
                }
                _ if matches!(context.owner, Owner::Job(_)) => call.writer().abandon_transaction(),
                _ => {}
            }
            break;
        }
        call.runtime.budget.depth = 0;
    })
}

/// Counts a nested script of `byte_count` bytes toward the limits.
pub fn enter_script(call: &mut Call, byte_count: usize) -> Result<()> {
    call.runtime.effects.add_activity(Activity::RAN_SCRIPT);
    let budget = &mut call.runtime.budget;
    let result = limits::check_depth("an alias or exec", budget.depth + budget.expression_depth)
        .and_then(|()| budget.add_script_bytes(byte_count));
    result.map_err(|error| halt(call, error))
}

/// Runs a script as it is split.
fn run_text(call: &mut Call, source: &Source) {
    let mut statements = split(source.text, source.syntax);
    call.runtime.budget.depth += 1;
    while let Some(statement) = statements.next() {
        let last_job_id = call.runtime.jobs.get_last_id();
        run_statement(call, &statement, source);
        if call.runtime.interrupt.is_some()
            && !resumes_at_once(call, &statement, source, last_job_id)
        {
            suspend(call, || {
                (Script::from_statements(source.text, source.file, source.syntax, statements), 0)
            });
            break;
        }
    }
    call.runtime.budget.depth -= 1;
}

/// Runs a script that is split already, from the statement at `start`.
fn run_stored(call: &mut Call, script: &Arc<Script>, start: usize) {
    let source = &Source { text: &script.text, file: script.file, syntax: script.syntax };
    call.runtime.budget.depth += 1;
    for (index, statement) in script.get_statements().iter().enumerate().skip(start) {
        run_statement(call, statement, source);
        if call.runtime.interrupt.is_some() {
            suspend(call, || (Arc::clone(script), index + 1));
            break;
        }
    }
    call.runtime.budget.depth -= 1;
}

/// A start-up file continues after a script that it ran has waited or was halted. Settings are saved at
/// the end of the file, and must not depend on that script.
#[cold]
fn resumes_at_once(
    call: &mut Call,
    statement: &Statement,
    source: &Source,
    last_job_id: u64,
) -> bool {
    let budget = &call.runtime.budget;
    if budget.depth > 1 || source.file.is_none() || budget.is_exhausted() {
        return false;
    }
    let command =
        first_word(&statement.text).and_then(|(word, _)| call.dispatcher.find_command(&word.text));
    let is_own_wait = command.is_some_and(|command| command.role == Some(Role::Wait));
    let resumes = matches!(call.runtime.interrupt, Some(Interrupt::Halt))
        || !is_own_wait && !call.writer().is_in_transaction();
    if resumes {
        handle_interrupt(call, last_job_id);
    }
    resumes
}

/// Adds the rest of the running script to the suspended ones. A reload drops it, since it ran after start-up.
#[cold]
fn suspend(call: &mut Call, get_rest: impl FnOnce() -> (Arc<Script>, usize)) {
    if let Some(Interrupt::Suspend(_, suspended)) = &mut call.runtime.interrupt
        && !call.context.is_reload()
        && let (script, index) = get_rest()
        && index < script.get_statements().len()
    {
        let (depth, context) = (call.runtime.budget.depth - 1, call.context.to_deferred());
        suspended.push(Continuation { script, index, depth, context });
    }
}

/// Schedules suspended scripts, or cancels the jobs that a halted one added after `last_job_id`.
/// Returns whether it was halted.
#[cold]
fn handle_interrupt(call: &mut Call, last_job_id: u64) -> bool {
    match call.runtime.interrupt.take() {
        Some(Interrupt::Suspend(suspension, continuations)) => {
            match schedule_continuations(call, suspension, continuations) {
                Ok(()) => return false,
                Err(error) => fail_statement(call, error),
            }
        }
        Some(Interrupt::Halt) => {}
        None => return false,
    }
    call.runtime.jobs.remove_after(last_job_id);
    true
}

fn schedule_continuations(
    call: &mut Call,
    suspension: Suspension,
    mut continuations: Vec<Continuation>,
) -> Result<()> {
    let runtime = &mut *call.runtime;
    let (frame_count, task) = match suspension {
        _ if continuations.is_empty() => return Ok(()),
        Suspension::Yield => (
            1,
            Task::ResumeYielded { continuations, statement_count: runtime.budget.statement_count },
        ),
        Suspension::Wait(frame_count) => {
            // Scripts that have finished no longer count, so an alias can wait and call itself forever.
            for (depth, continuation) in continuations.iter_mut().rev().enumerate() {
                continuation.depth = depth;
            }
            // The job takes over the script's transaction, so lines that are typed meanwhile are not part of it.
            if let Some(transaction) = runtime
                .journal
                .find_transaction(call.context.owner)
                .filter(|_| runtime.has_begun_transaction)
            {
                transaction.owner = Owner::Job(runtime.jobs.get_last_id() + 1);
                continuations
                    .iter_mut()
                    .for_each(|continuation| continuation.context.owner = transaction.owner);
            }
            (frame_count, Task::Resume(continuations))
        }
    };
    let deadline = runtime.jobs.compute_deadline(Interval::Frames(frame_count))?;
    runtime.jobs.add(
        "the rest of a remote script".into(),
        Trigger::Deadline { deadline, period: None },
        task,
    )
}
