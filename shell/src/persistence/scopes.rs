//! Starts and ends scopes and trials, and reloads the files of scopes.

use std::sync::Arc;

use convar_core::internal::presets::{Assignments, expand_choices, order_choices};
use convar_core::internal::write::validate;
use convar_core::internal::{ErasedAccess, limits};
use convar_core::{Error, ErrorKind, Layer, Result};

use super::capture::capture_script;
use crate::call::Call;
use crate::stores::jobs::Interval;
use crate::stores::scopes::{Scope, TRIAL_NAME, Trial};
use crate::support::context::Context;
use crate::write::commit::VariableUpdate;

/// Adds the scope `name` with the values of `script`, or replaces it.
pub fn add_scope(call: &mut Call, name: &str, script: &str) -> Result<()> {
    if name.is_empty() || name.len() > limits::MAX_NAME_BYTES {
        return Err(Error::expected("a name of 1 to 256 bytes").quoting(name).about("scope"));
    }
    if name.eq_ignore_ascii_case(TRIAL_NAME) {
        return Err(Error::invalid("is the name of the scope that `trial` starts").about(name));
    }
    let (assignments, script) = capture_script(call, Layer::Scope, script)?;
    let id = call.runtime.scopes.allocate_id();
    let scope = Scope { name: name.into(), id, assignments, script, trial: None };
    call.writer().commit_scope(name, Some(Arc::new(scope)))
}

pub fn find_scope(call: &Call, name: &str) -> Result<Arc<Scope>> {
    let scopes = &call.runtime.scopes;
    scopes.get(name).cloned().ok_or_else(|| {
        Error::unknown("scope", name).suggesting(name, scopes.iter().map(|scope| &scope.name))
    })
}

pub fn remove_scope(call: &mut Call, name: &str) -> Result<()> {
    find_scope(call, name)?;
    call.writer().commit_scope(name, None)
}

/// Starts a trial of the values of `script`, which replaces any that is running.
pub fn start_script_trial(call: &mut Call, timeout: Interval, script: &str) -> Result<()> {
    let (assignments, _) = capture_script(call, Layer::Scope, script)?;
    start_trial(call, timeout, assignments)
}

/// Starts a trial of a draft's `assignments`, whose flags may have changed since they were staged.
pub fn start_draft_trial(
    call: &mut Call,
    timeout: Interval,
    assignments: &Assignments,
) -> Result<()> {
    for assignment in assignments.as_slice() {
        validate(assignment.variable, Some(&assignment.value), &call.context.write)
            .map_err(|error| assignment.variable.add_error_context(error, None))?;
    }
    start_trial(call, timeout, assignments.clone())
}

fn start_trial(call: &mut Call, timeout: Interval, assignments: Assignments) -> Result<()> {
    let scope = Scope {
        name: TRIAL_NAME.into(),
        id: call.runtime.scopes.allocate_id(),
        // `confirm` drops the deviations from a chosen preset, so the trial has to mask them.
        assignments: expand_choices(&assignments),
        script: None,
        trial: Some(Trial { deadline: call.runtime.jobs.compute_deadline(timeout)?, assignments }),
    };
    call.writer().commit_scope(TRIAL_NAME, Some(Arc::new(scope)))
}

pub fn create_no_trial_error() -> Error {
    Error::new(ErrorKind::Command, "no trial is running")
}

/// Writes the trial's values as the caller's own, and ends it.
pub fn confirm_trial(call: &mut Call) -> Result<()> {
    let scope = call.runtime.scopes.get(TRIAL_NAME).cloned();
    let trial = scope.as_ref().and_then(|scope| scope.trial.as_ref());
    for assignment in order_choices(&trial.ok_or_else(create_no_trial_error)?.assignments) {
        // The reply must not say that the trial overrides this write.
        let mut context = Context { is_undoable: false, ..call.context };
        context.add_text_source(assignment.text_source);
        let (variable, update) =
            (assignment.variable, VariableUpdate::Set(assignment.value.clone()));
        let result = call.with_context(context).writer().commit_variable(variable, update);
        result.map_err(|error| variable.add_error_context(error, None))?;
    }
    // This is not an event, so that `undo` restores the earlier values and not the trial.
    call.writer().replace_scope(TRIAL_NAME, None)
}

/// Evaluates each scope that reads a file again. One that fails keeps its last valid values.
pub fn reload_scopes(call: &mut Call) {
    let scopes: Vec<_> = call.runtime.scopes.iter().cloned().collect();
    let call = &mut call.with_context(Context { is_undoable: false, ..call.context });
    for old in scopes {
        let Some(script) = &old.script else { continue };
        let result =
            capture_script(&mut call.with_context(script.context), Layer::Scope, &script.text);
        let result = result.and_then(|(assignments, script)| {
            let scope = Arc::new(Scope { assignments, script, ..Scope::clone(&old) });
            call.writer().replace_scope(&old.name, Some(scope)).inspect_err(|_| {
                let _ = call.writer().replace_scope(&old.name, Some(Arc::clone(&old)));
            })
        });
        result.unwrap_or_else(|error| call.warn(error));
    }
}
