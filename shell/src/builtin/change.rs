//! Commands that write.

use convar_core::internal::walk::LeafMut;
use convar_core::internal::{ErasedAccess, WriteContext, registry};
use convar_core::{Error, ErrorKind, Kind, Layer, Number, Result, Variable, Words};
use convar_macros::console_command;

use super::create_error;
use crate::call::Call;
use crate::command::arguments::{Name, Rest, UnparsedPlace};
use crate::expr::eval::evaluate;
use crate::expr::expression::Expression;
use crate::expr::host::Host;
use crate::expr::operator::{Operator, parse_assignment};
use crate::expr::parser::parse_expression;
use crate::expr::value::Value;
use crate::interpreter::assignment::assign;
use crate::interpreter::print::print_written;
use crate::interpreter::set::{run_set, run_seta};
use crate::path::parse::find_existing_place;
use crate::path::place::Place;
use crate::support::context::Mode;
use crate::support::pattern::{list_group, select_variables};
use crate::write::assign::store_value;
use crate::write::commit::VariableUpdate;

/// Sets a place from a literal of its type, or copies another place into it.
///
/// In a file or an alias, an undeclared name is kept as text for a later declaration.
#[console_command(item = SET, alias = "sets", alias = "setu", example = "set gravity 20")]
fn set(call: &mut Call, place: UnparsedPlace, _value: Rest) -> Result<()> {
    run_set(call, place.0)
}

/// Like `set`, but it always keeps an undeclared name, and has the variable saved.
#[console_command(item = SETA, example = "seta com_maxfps 125")]
fn seta(call: &mut Call, place: UnparsedPlace, _value: Rest) -> Result<()> {
    run_seta(call, place.0)
}

/// Assigns to a place, with `=` or a compound operator. The word `mod` may be left out.
#[console_command(item = MOD, name = "mod", example = "mod gravity *= 2")]
fn modify(call: &mut Call, place: Place, assignment: Rest) -> Result<()> {
    let create_syntax_error = || {
        Error::new(ErrorKind::Syntax, "expected `=` or an operator such as `+=`")
            .pointing_at(assignment.0)
    };
    let (operator, expression) = parse_assignment(assignment.0).ok_or_else(create_syntax_error)?;
    assign(call, &mut place.reborrow(), operator, expression)
}

/// Flips a bool, steps through an enum, or cycles through the given values.
#[console_command(item = TOGGLE, example = "toggle fov 60 90 120")]
fn toggle(call: &mut Call, place: Place, values: Option<Rest>) -> Result<()> {
    call.check_known(&place)?;
    let values: Vec<String> = values
        .iter()
        .flat_map(|values| values.words().iter())
        .map(|word| word.text.into())
        .collect();
    let written = call.writer().modify_matches(&place, &mut |leaf| {
        leaf.constraints.flags.check_readable()?;
        let (ty, current) = (leaf.ty, leaf.value());
        let texts = match ty.kind() {
            _ if !values.is_empty() => values.clone(),
            Kind::Bool | Kind::Choice => ty.choices(),
            // Quake's switches are numbers.
            Kind::Integer | Kind::Float => {
                vec![if ty.number(&current) == Some(Number::Int(0)) { "1" } else { "0" }.into()]
            }
            _ => {
                return Err(
                    create_error("has no next value").with_hint("give the values to cycle through")
                );
            }
        };
        let normalize = |text: &String| {
            ty.parse(Words::verbatim(text))
                .map(|value| ty.text(&value))
                .map_err(|error| error.quoting(text))
        };
        let (cycle, current) =
            (texts.iter().map(normalize).collect::<Result<Vec<_>>>()?, ty.text(&current));
        let next_index =
            cycle.iter().position(|text| *text == current).map_or(0, |index| index + 1);
        leaf.store_words(Words::verbatim(
            cycle.get(next_index).or(cycle.first()).map_or("", String::as_str),
        ))
    })?;
    print_written(call, written);
    Ok(())
}

/// Adds a step to a number, and wraps round to the other end when it passes one. A bool counts as 0 or 1.
#[console_command(item = INCREMENTVAR, example = "incrementvar volume 0 100 10")]
fn incrementvar(call: &mut Call, place: Place, min: Name, max: Name, step: Name) -> Result<()> {
    call.check_known(&place)?;
    let mut evaluate_word = |word: &str| {
        let mut expression = Expression::default();
        parse_expression(call, word, None, &mut expression)?;
        evaluate(call, &mut expression)
    };
    let (min, max, step) = (evaluate_word(&min)?, evaluate_word(&max)?, evaluate_word(&step)?);
    let written = call.writer().modify_matches(&place, &mut |leaf: &mut LeafMut| {
        leaf.constraints.flags.check_readable()?;
        let next = match Value::from_erased(leaf.ty, &leaf.value()).to_untyped()? {
            Value::Bool(value) => {
                Operator::Add.apply(&Value::Number(Number::Int(value.into())), &step)
            }
            integer @ Value::Number(Number::Int(_)) => Operator::Add.apply(&integer, &step),
            current => Operator::Add.apply_compound(&current, &step),
        }?;
        let value = match (
            Operator::Greater.apply(&next, &max)?.to_bool()?,
            Operator::Less.apply(&next, &min)?.to_bool()?,
        ) {
            (true, _) => &min,
            (_, true) => &max,
            _ => &next,
        };
        store_value(leaf, None, value, &mut String::new())
    })?;
    print_written(call, written);
    Ok(())
}

/// Drops the player's value and any override, of one variable, a group, or all that fit a pattern.
///
/// A part of a variable goes back to what it is by default. Live state has no default.
#[console_command(item = RESET, example = "reset r.*")]
fn reset(call: &mut Call, place: Rest) -> Result<()> {
    let (text, context, is_file) =
        (place.script(), call.context.write, call.context.mode == Mode::File);
    let text = registry::find_renamed(&text).map_or(&*text, |(variable, _)| variable.name());
    let is_pattern = text.contains(['*', '?']) && !text.contains('[');
    let place = (!is_pattern).then(|| find_existing_place(call, text)).flatten();
    let variables = match &place {
        _ if is_pattern => select_variables(Some(text))?,
        Some(place) if place.variable().is_some() => {
            place.find_group(call.state).unwrap_or_default()
        }
        // A save writes `reset` lines, and their name may be a group in a later version.
        _ if is_file && context.timing.is_load() && context.layer == Layer::User => Vec::new(),
        _ => list_group(text),
    };
    if !variables.is_empty() {
        let mut writable =
            variables.into_iter().filter(|variable| context.check_flags(variable.flags()).is_ok());
        return writable.try_for_each(|variable| reset_variable(call, variable));
    }
    let Some(place) = place else {
        // A save writes `reset` lines, and a later start may lack that variable.
        let is_ignored = is_file && !call.context.is_command_line();
        return if is_ignored { Ok(()) } else { Err(call.create_unknown_name_error(text)) };
    };
    let variable = place
        .variable()
        .ok_or_else(|| create_error("is live state, which has no default").about(&place))?;
    if place.steps.is_empty() {
        // A later start may also have cheats off, which is not an error while there is nothing to reset.
        let has_nothing_to_reset = is_file && variable.layer() < context.layer.min(Layer::User);
        return if has_nothing_to_reset && context.check_flags(variable.flags()).is_err() {
            Ok(())
        } else {
            reset_variable(call, variable)
        };
    }
    let (mut parts, default) =
        (place.collect_matches(call.state)?, variable.get_value_at(Layer::Preset));
    let defaults =
        parts.iter_mut().map(|part| part.read_part(&default)).collect::<Result<Vec<_>>>()?;
    call.writer()
        .write_leaves(&mut parts, false, &mut |index, leaf| leaf.store(&defaults[index].value))
}

fn reset_variable(call: &mut Call, variable: &'static Variable) -> Result<()> {
    // Merely clearing an override would expose the player's value.
    let update = match call.context.write {
        WriteContext { layer: Layer::Override, .. } => {
            VariableUpdate::Set(variable.get_value_at(Layer::Preset))
        }
        _ => VariableUpdate::Clear,
    };
    call.writer()
        .commit_variable(variable, update)
        .map_err(|error| variable.add_error_context(error, None))
}

/// Removes an element from its collection, or empties a collection or an `Option`.
#[console_command(item = DESTROY, example = "destroy bots[0]")]
fn destroy(call: &mut Call, place: Place) -> Result<()> {
    call.check_known(&place)?;
    call.writer().destroy(&place)
}
