//! Defines presets from scripts and from tables, and updates them in a reload.

use std::collections::BTreeSet;

use convar_core::internal::presets::{Assignments, define_preset};
use convar_core::internal::{ErasedAccess, Privilege, Timing, Value, registry};
use convar_core::{Error, ErrorKind, Layer, Origin, Result, Variable, Words};

use super::capture::capture_script;
use crate::call::Call;
use crate::stores::effects::Activity;
use crate::stores::presets::PresetSource;
use crate::stores::scopes::FileScript;

/// The selector called `name`.
pub fn find_selector(name: &str) -> Result<&'static Variable> {
    let selector = registry::lookup(name)?.filter(|variable| variable.is_declared());
    let selector = selector.ok_or_else(|| {
        Error::unknown("selector", name)
            .suggesting(name, registry::list_visible().map(Variable::name))
    })?;
    selector.flags().check_readable().map(|()| selector).map_err(|error| error.about(name))
}

/// The selector called `name`, and `text` as one of its values.
pub fn parse_selection(name: &str, text: &str) -> Result<(&'static Variable, Value)> {
    let renamed = registry::find_renamed(name);
    let selector = find_selector(renamed.map_or(name, |(variable, _)| variable.name()))?;
    let (_, text) = registry::find_with_text(name, text)?;
    let words = Words::verbatim(&text);
    let value = selector.ty().parse_checked(words, selector.range().as_slice());
    Ok((selector, value.map_err(|error| selector.add_error_context(error, Some(words)))?))
}

/// Defines the preset for the value `text` of the selector `name`. `evaluate` returns its assignments.
/// A reload stages the definition instead.
pub fn add_preset(
    call: &mut Call,
    (name, text): (&str, &str),
    evaluate: impl FnOnce(&mut Call) -> Result<(Assignments, Option<FileScript>)>,
) -> Result<()> {
    // A reload runs the statement again, like one that runs a script.
    call.runtime.effects.add_activity(Activity::RAN_SCRIPT);
    let (selector, value) = parse_selection(name, text)?;
    let (result, script) = match evaluate(call) {
        Ok((assignments, script)) => (Ok(assignments), script),
        Err(error) => (Err(error), None),
    };
    let source = PresetSource { selector, value, context: call.context, script };
    if !call.context.is_reload() {
        return apply_definition(call, source, result?);
    }
    call.runtime.presets.staged.push((source, result.as_ref().ok().cloned()));
    result.map(drop)
}

fn apply_definition(call: &mut Call, source: PresetSource, assignments: Assignments) -> Result<()> {
    let is_startup = call.context.write.timing == Timing::Startup;
    define_preset((source.selector, &source.value), Some(assignments), is_startup)?;
    call.runtime.presets.defined.insert(source.create_key(), source);
    call.runtime.mark_statement_recorded();
    Ok(())
}

/// Completes a reload. A preset whose definition failed keeps its last valid one. With
/// `were_all_files_read`, those that the files no longer define are removed.
pub fn apply_staged_presets(call: &mut Call, were_all_files_read: bool) {
    let mut staged = std::mem::take(&mut call.runtime.presets.staged);
    let keys: BTreeSet<_> = staged.iter().map(|(source, _)| source.create_key()).collect();
    for (key, source) in call.runtime.presets.defined.clone() {
        let is_from_file = matches!(source.context.write.origin, Origin::File(..));
        let is_loaded = is_from_file && source.context.write.privilege == Privilege::Load;
        if !is_from_file {
            // Like an alias, what was typed takes precedence over the files.
            staged.retain(|(other, _)| other.create_key() != key);
        }
        if is_loaded && were_all_files_read && !keys.contains(&key) {
            call.runtime.presets.defined.remove(&key);
            let result = define_preset((source.selector, &source.value), None, false);
            result.unwrap_or_else(|error| call.warn(error));
        } else if let Some(script) = source.script.as_ref().filter(|_| !is_loaded) {
            match capture_script(
                &mut call.with_context(script.context),
                Layer::Preset,
                &script.text,
            ) {
                Ok((assignments, _)) => staged.insert(0, (source, Some(assignments))),
                Err(error) => call.warn(error),
            }
        }
    }
    // A definition may form a cycle only with the old version of a later one, so it is tried twice.
    for is_last_attempt in [false, true] {
        staged.retain(|(source, assignments)| {
            let Some(assignments) = assignments.clone() else { return false };
            let Err(error) = apply_definition(call, source.clone(), assignments) else {
                return false;
            };
            let is_retried = !is_last_attempt && error.kind() == ErrorKind::Value;
            if !is_retried {
                call.with_context(source.context).warn(error);
            }
            is_retried
        });
    }
}
