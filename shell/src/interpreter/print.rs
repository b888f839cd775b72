//! The statements that print: a bare name, `get`, and an expression.

use std::fmt::Write;

use convar_core::internal::presets::find_preset_name;
use convar_core::internal::{ErasedAccess, Value as ErasedValue};
use convar_core::{Error, Flags, Layer, Result, Variable};

use crate::call::Call;
use crate::expr::eval::{Evaluator, evaluate};
use crate::expr::expression::Expression;
use crate::expr::format::split_format;
use crate::expr::host::Host;
use crate::expr::parser::parse_expression;
use crate::expr::value::Value;
use crate::path::place::Place;
use crate::query::view::View;
use crate::support::context::Mode;
use crate::support::log::Level;
use crate::support::redaction::MASK;
use crate::write::leaves::WrittenPlaces;

/// Prints the value of the expression `text`, which becomes `ans`. Its last word may be a format.
pub fn print_expression(call: &mut Call, text: &str) -> Result<()> {
    let ((text, format), mut expression) = (split_format(text)?, Expression::default());
    parse_expression(call, text, None, &mut expression)?;
    if let (None, Some(place)) = (&format, expression.as_path()) {
        if let Ok(value) =
            (Evaluator { host: call, bindings: &[], is_quiet: true }).read_matches(place)
        {
            set_answer(call, value);
        }
        return print_place(call, place);
    }
    let value = evaluate(call, &mut expression)?;
    let mut line = std::mem::take(&mut call.runtime.output.buffer);
    line.clear();
    match format {
        Some(format) => format.write(&value, &mut line)?,
        None => value.push_to(&mut line),
    }
    call.runtime.output.write(Level::Info, &line);
    call.runtime.output.buffer = line;
    set_answer(call, value);
    Ok(())
}

#[inline]
fn set_answer(call: &mut Call, value: Value) {
    call.runtime.answers[usize::from(call.context.is_remote)] =
        Some((value, call.context.write.text_source));
}

/// Prints the bare value, or for a wildcard, each match and its value.
pub fn print_place(call: &mut Call, place: &mut Place) -> Result<()> {
    if !place.has_wildcard() {
        let text = call.get(place)?;
        call.runtime.output.write(Level::Info, &text);
        return Ok(());
    }
    let mut matches = place.get_matches();
    while let Some(place) = matches.next(call.state)? {
        let value = place.format_masked(call.state)?;
        call.write_line(format_args!("{place} = {value}"));
        call.runtime.output.check_size()?;
    }
    Ok(())
}

/// Prints each variable of `group` with its value. If it is empty, returns `error`.
#[cold]
pub fn print_group(call: &mut Call, group: Vec<&Variable>, error: Error) -> Result<()> {
    if group.is_empty() {
        return Err(error);
    }
    group.into_iter().try_for_each(|variable| {
        if variable.ty().is_textual() {
            call.record_text_read(Some(variable));
        }
        call.write_line(format_args!(
            "{} = {}",
            variable.name(),
            format_masked(variable, &variable.get_value())
        ));
        call.runtime.output.check_size()
    })
}

/// Prints value, default, type, range, flags and help, and what overrides the value.
pub fn show_place(call: &mut Call, place: &mut Place) -> Result<()> {
    if place.has_wildcard() {
        return print_place(call, place);
    }
    for line in View::new(call.runtime, call.state, place)?.describe(&place.to_string()) {
        call.write_line(line);
    }
    if let Some(variable) = place.whole_variable().filter(|variable| variable.layer() > Layer::User)
    {
        let own_value = format_masked(variable, &variable.get_value_at(Layer::User));
        call.write_line(format_args!(
            "  overridden by {}; otherwise {own_value}",
            describe_origin(call, variable, variable.layer())
        ));
    }
    Ok(())
}

/// Who wrote `layer` of `variable`, after the name of the preset or the scope that supplies it.
pub fn describe_origin(call: &Call, variable: &Variable, layer: Layer) -> String {
    let entry = variable.get_entry(layer);
    let source = match layer {
        _ if entry.is_derived => None,
        Layer::Preset => find_preset_name(variable)
            .map(|(selector, value)| format!("preset {selector} {value}, ")),
        Layer::Scope => call
            .runtime
            .scopes
            .find_source(variable)
            .map(|(scope, _)| format!("scope {}, ", scope.name)),
        _ => None,
    };
    format!("{}{}", source.unwrap_or_default(), entry.origin)
}

/// The text of one of a variable's values, or the mask for a secret.
pub fn format_masked(variable: &Variable, value: &ErasedValue) -> String {
    if variable.flags().contains(Flags::SECRET) { MASK.into() } else { variable.ty().text(value) }
}

/// Prints `place = value` for a place that a statement wrote. A file prints nothing.
pub fn print_new_value(call: &mut Call, place: &mut Place) {
    if call.context.mode == Mode::File {
        return;
    }
    let variable = place.variable().filter(|variable| !variable.flags().contains(Flags::SECRET));
    let pending = variable.and_then(ErasedAccess::get_pending_value);
    let pending = pending.and_then(|pending| place.read_part(&pending).ok());
    let mut line = std::mem::take(&mut call.runtime.output.buffer);
    line.clear();
    match place.whole_variable() {
        Some(variable) => line.push_str(variable.name()),
        None => drop(write!(line, "{place}")),
    }
    line.push_str(" = ");
    if let Some(pending) = &pending {
        line.extend([&pending.to_text(), " (pending; now "]);
    }
    // The write may have changed the id that the path was bound to.
    if place.print_masked(call.state, &mut line).is_ok() {
        line.extend(pending.map(|_| ')'));
        call.runtime.output.write(Level::Info, &line);
    }
    call.runtime.output.buffer = line;
}

/// [`print_new_value`] for the matches of a wildcard.
pub fn print_written(call: &mut Call, written: WrittenPlaces) {
    if call.context.mode == Mode::File {
        return;
    }
    let unlisted_count = written.count - written.first_places.len();
    written.first_places.into_iter().for_each(|mut place| print_new_value(call, &mut place));
    if unlisted_count > 0 {
        call.write_line(format_args!("and {unlisted_count} more"));
    }
}
