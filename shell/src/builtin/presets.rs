//! Commands for presets, scopes and trials.

use convar_core::internal::presets::{Assignments, get_preset, list_selectors};
use convar_core::{Layer, Result, get_preset_status};
use convar_macros::console_command;

use super::create_error;
use super::script::parse_interval;
use crate::call::Call;
use crate::command::arguments::{Name, Rest};
use crate::interpreter::print::format_masked;
use crate::persistence::capture::capture_script;
use crate::persistence::presets::{add_preset, find_selector, parse_selection};
use crate::persistence::scopes::{
    add_scope, confirm_trial, create_no_trial_error, find_scope, remove_scope, start_script_trial,
};
use crate::support::context::Mode;

/// Says what other variables are while a selector has a value. With fewer arguments it shows that
/// preset, the selector's presets and the deviations from them, or those of every selector.
#[console_command(item = PRESET, example = "preset vsync off \"gravity 5\"")]
fn preset(
    call: &mut Call,
    selector: Option<Name>,
    value: Option<Name>,
    command: Option<Rest>,
) -> Result<()> {
    match (selector.as_deref(), value.as_deref(), command) {
        (Some(name), Some(text), Some(script)) => add_preset(call, (name, text), |call| {
            capture_script(call, Layer::Preset, &script.script())
        }),
        (Some(name), Some(text), None) => {
            let (selector, value) = parse_selection(name, text)?;
            let assignments = get_preset(selector, &value).ok_or_else(|| {
                create_error(format_args!("has no preset for {text}")).about(name)
            })?;
            print_assignments(call, &format!("{} {text}", selector.name()), &assignments);
            Ok(())
        }
        (Some(name), ..) => print_status(call, find_selector(name)?.name()),
        (None, ..) => {
            list_selectors().iter().try_for_each(|selector| print_status(call, selector.name()))
        }
    }
}

fn print_status(call: &mut Call, selector: &str) -> Result<()> {
    let status = get_preset_status(selector)?;
    let suffix = status.is_custom().then(|| format!(" (custom: {})", status.deviations.join(", ")));
    call.write_line(format_args!("{selector} = {}{}", status.selected, suffix.unwrap_or_default()));
    match status.presets.as_slice() {
        [] => call.write_line("  no presets"),
        presets => call.write_line(format_args!("  presets: {}", presets.join(", "))),
    }
    Ok(())
}

fn print_assignments(call: &mut Call, label: &str, assignments: &Assignments) {
    let assignments = assignments.as_slice().iter().map(|assignment| {
        let variable = assignment.variable;
        format!("{} = {}", variable.name(), format_masked(variable, &assignment.value))
    });
    call.write_line(format_args!("{label}: {}", assignments.collect::<Vec<_>>().join("; ")));
}

/// Applies a script's values until `unscope`, all or nothing, and never saves them. With a name alone
/// it shows that scope, and alone it lists the scopes, oldest first.
#[console_command(item = SCOPE, example = "scope mars \"gravity 3.7\"")]
fn scope(call: &mut Call, scope: Option<Name>, command: Option<Rest>) -> Result<()> {
    let listed = match (scope, command) {
        (Some(name), Some(script)) => return add_scope(call, &name, &script.script()),
        (Some(name), None) => vec![find_scope(call, &name)?],
        (None, _) => call.runtime.scopes.iter().cloned().collect(),
    };
    for scope in listed {
        print_assignments(call, &scope.name, &scope.assignments);
        call.runtime.output.check_size()?;
    }
    Ok(())
}

/// Removes a scope. `unscope trial` cancels a trial.
#[console_command(item = UNSCOPE, example = "unscope mars")]
fn unscope(call: &mut Call, scope: Name) -> Result<()> {
    // A map's script may remove the scope of an earlier map, whether or not there is one.
    if call.context.mode != Mode::Typed && call.runtime.scopes.get(&scope).is_none() {
        return Ok(());
    }
    remove_scope(call, &scope)
}

/// Applies a script's values as a scope that ends after a number of frames or a time with a unit.
/// Alone, it shows the time that remains.
#[console_command(item = TRIAL, example = "trial 15s \"vsync off\"")]
fn trial(call: &mut Call, time: Option<Name>, command: Option<Rest>) -> Result<()> {
    let Some(time) = time else {
        let deadline =
            call.runtime.scopes.get_trial_deadline().ok_or_else(create_no_trial_error)?;
        let remaining = call.runtime.jobs.compute_remaining(deadline);
        call.write_line(format_args!("the trial ends in {remaining}"));
        return Ok(());
    };
    let timeout = parse_interval(&time)?;
    let script =
        command.ok_or_else(|| create_error("expected a script after TIME").about("trial"))?;
    start_script_trial(call, timeout, &script.script())
}

/// Makes the values of the running trial the player's own.
#[console_command(item = CONFIRM, example = "trial 15s \"vsync off\"; confirm")]
fn confirm(call: &mut Call) -> Result<()> {
    confirm_trial(call)
}
