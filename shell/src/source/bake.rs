//! Decides where each value is baked, and then makes it the shipped value of the running game.

use std::collections::BTreeMap;

use convar_core::internal::presets::{Assignment, define_preset, find_preset_name, get_preset};
use convar_core::internal::write::{Update, commit};
use convar_core::internal::{ErasedAccess, Privilege, Timing, Value, WriteContext};
use convar_core::{Error, ErrorKind, Flags, Layer, Origin, Result, Variable};
use convar_source::{Baked, bake_defaults, format_literal};
use convar_types::CHEATS;

use super::shipped_file::bake_into_file;
use crate::call::Call;
use crate::interpreter::print::describe_origin;
use crate::persistence::export::get_formatter;
use crate::query::difference::{differs_from_shipped, find_shipped_layer, get_shipped_value};
use crate::runtime::Runtime;
use crate::support::cfg_text::{find_withholding_reason, format_words};

pub type Request = (&'static Variable, Value);

/// Bakes those of `variables` that `diff` lists, and prints a line for each.
pub fn bake_variables(call: &mut Call, variables: Vec<&'static Variable>) {
    let (mut requests_by_file, mut line_count) = (BTreeMap::<_, Vec<Request>>::new(), 0);
    // `cheats` is a switch for the session, and is declared by convar itself.
    for variable in
        variables.into_iter().filter(|variable| !std::ptr::eq(*variable, &CHEATS.erased))
    {
        call.writer().restore_frozen_variable(variable);
        let Some(value) = find_tuned_value(variable) else { continue };
        let text_source = variable.get_text_source_at(Layer::Override);
        line_count += 1;
        match (
            find_withholding_reason(variable.ty(), variable.flags(), text_source),
            find_file(variable),
        ) {
            (Some(reason), _) => {
                call.write_line(format_args!("{} was not baked: it {reason}", variable.name()))
            }
            // The value is temporary, and baking it would delete the player's entry beneath it.
            (None, _) if variable.get_entry(Layer::Scope).value.is_some() => {
                let (name, origin) =
                    (variable.name(), describe_origin(call, variable, Layer::Scope));
                call.write_line(format_args!("{name} was not baked: it is set by {origin}"))
            }
            (None, Ok(file)) => requests_by_file.entry(file).or_default().push((variable, value)),
            (None, Err(error)) => report_failure(call, &(variable, value), &error),
        }
    }
    for (file, requests) in requests_by_file {
        let results = match file {
            Some(file) => bake_into_file(call, &file, &requests),
            None => bake_defaults(call.runtime.files.config.get_source_root(), &requests),
        };
        for (request, result) in requests.iter().zip(results) {
            match result {
                Ok(Baked { file, line, old, new }) => {
                    let (name, old, new) = (request.0.name(), join_lines(&old), join_lines(&new));
                    call.write_line(format_args!("{file}:{line}: {name}: {old} -> {new}"));
                    make_shipped(call.runtime, request).unwrap_or_else(|error| {
                        call.warn(request.0.add_error_context(error, None))
                    });
                }
                Err(error) => report_failure(call, request, &error),
            }
        }
    }
    if line_count == 0 {
        call.reply("nothing to bake: no value differs from its shipped value");
    }
}

/// The local value of a variable that `diff` lists, unless that is the shipped value.
fn find_tuned_value(variable: &Variable) -> Option<Value> {
    let value = variable.get_value_at(Layer::Override);
    (differs_from_shipped(variable)
        && !variable.ty().are_equal(&value, &get_shipped_value(variable)))
    .then_some(value)
}

fn join_lines(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The name of the config file that supplies the shipped value, or `None` for the Rust source.
fn find_file(variable: &Variable) -> Result<Option<String>> {
    let (layer, create_error) =
        (find_shipped_layer(variable), |message: String| Error::new(ErrorKind::Command, message));
    let entry = variable.get_entry(layer);
    match entry.origin {
        _ if variable.flags().contains(Flags::READONLY) => {
            Err(create_error("it is read-only, so game code wrote its value".into()))
        }
        _ if layer == Layer::Default => Ok(None),
        Origin::File(name, _) if !entry.is_derived => Ok(Some(name.as_str().into())),
        origin => Err(create_error(format!(
            "its shipped value comes from {origin}, and not from a line of a file"
        ))),
    }
}

/// Prints the reason, and the text to paste.
fn report_failure(call: &mut Call, (variable, value): &Request, error: &Error) {
    let literal = (find_shipped_layer(variable) == Layer::Default)
        .then(|| format_literal(variable, value))
        .flatten();
    let (name, console_text) = (
        variable.name(),
        get_formatter(call.runtime).escape_words(&format_words(variable.ty(), value)),
    );
    call.write_line(format_args!("{name} was not baked: {error}"));
    match literal {
        Some(literal) => call.write_line(format_args!("  paste: {literal}")),
        None => {
            call.write_line(format_args!("  paste into a base file: set {name} {console_text}"))
        }
    }
}

/// The shipped layer is written first, so that the current value never changes.
fn make_shipped(runtime: &Runtime, request @ (variable, value): &Request) -> Result<()> {
    let layer = find_shipped_layer(variable);
    if layer == Layer::Preset {
        update_presets(runtime, request)?;
    }
    let context = WriteContext::new(Privilege::Game, layer, variable.get_entry(layer).origin);
    commit(
        variable,
        Update::Set(value.clone()),
        &WriteContext { timing: Timing::Reload, ..context },
        None,
    )?;
    let context = WriteContext::new(Privilege::Game, Layer::User, Origin::Console);
    commit(variable, Update::Clear, &context, None).map(drop)
}

/// Gives the value to the preset in effect, and to the others that run the file that was edited.
fn update_presets(runtime: &Runtime, (variable, value): &Request) -> Result<()> {
    let (active_key, origin) =
        (find_preset_name(variable), variable.get_entry(Layer::Preset).origin);
    for (key, source) in &runtime.presets.defined {
        let Some(mut assignments) = get_preset(source.selector, &source.value) else { continue };
        let is_edited = |old: &&Assignment| {
            Some(key) == active_key.as_ref() || source.script.is_some() && old.origin == origin
        };
        if let Some(old) = assignments.get(variable).filter(is_edited).cloned() {
            assignments.insert(Assignment { value: value.clone(), ..old });
            define_preset((source.selector, &source.value), Some(assignments), false)?;
        }
    }
    Ok(())
}
