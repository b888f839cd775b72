//! `=` and the compound assignments.

use std::ops::ControlFlow;

use convar_core::internal::words::{bare_len, starts_quote};
use convar_core::internal::{Type, get_type};
use convar_core::{Error, ErrorKind, Kind, Result, Words};
use convar_types::{Float, List};
use smallvec::{SmallVec, smallvec};

use super::print::{print_new_value, print_written};
use super::set::copy_place;
use crate::call::Call;
use crate::expr::eval::{Evaluator, evaluate};
use crate::expr::expression::Expression;
use crate::expr::operator::Operator;
use crate::expr::parser::parse_expression;
use crate::expr::plan::evaluate_elements;
use crate::expr::value::Value;
use crate::path::parse::find_existing_place;
use crate::path::place::Place;
use crate::support::context::{Context, Mode};
use crate::write::assign::append_units;
use crate::write::leaves::WrittenPlaces;

type Values = SmallVec<[Value; 1]>;

/// What the right side of an assignment turned out to be.
enum RightSide<'a> {
    /// One value for all matches of the target, or one for each.
    Values(Values),
    /// A place to copy to a container.
    Copy(Box<Place<'a>>),
    /// A literal for a container. If that is rejected too, this is the error to report.
    Words(Option<Error>),
}

/// Evaluates `text`, stores the result in each match of `place`, and prints the new values.
pub fn assign<'a>(
    call: &mut Call,
    place: &mut Place<'a>,
    operator: Option<Operator>,
    text: &'a str,
) -> Result<()> {
    call.check_known(place)?;
    let call = &mut call.with_context(Context { is_assignment: true, ..call.context });
    let right_side = if place.has_wildcard() {
        let mut matches = place.get_matches();
        let Some(first) = matches.next(call.state)? else { return Ok(()) };
        let ty = first.get_leaf_type(call.state)?;
        resolve_right_side(call, (place, first), ty, operator, text)
    } else {
        let ty = place.get_leaf_type(call.state)?;
        resolve_right_side(call, (place, place), ty, operator, text)
    };
    match right_side? {
        RightSide::Values(values) if !place.has_wildcard() => {
            call.writer().store_values(std::slice::from_mut(place), operator, &values)?;
            print_new_value(call, place);
            return Ok(());
        }
        RightSide::Values(values) => {
            let written = call.writer().store_in_matches(place, operator, &values)?;
            print_written(call, written);
            return Ok(());
        }
        RightSide::Copy(source) => copy_place(call, *source, place)?,
        RightSide::Words(error) => {
            let result = call.writer().set_words(place, Words::typed(text));
            result.map_err(|literal_error| error.unwrap_or(literal_error))?;
        }
    }
    let written = WrittenPlaces::from_matches(place.collect_matches(call.state)?);
    print_written(call, written);
    Ok(())
}

/// `first` is the first match of `place`, and `ty` is its type if it is a leaf.
fn resolve_right_side<'a>(
    call: &mut Call,
    (place, first): (&Place<'a>, &Place),
    ty: Option<Type>,
    operator: Option<Operator>,
    text: &'a str,
) -> Result<RightSide<'a>> {
    let (mut expression, is_container) =
        (Expression::default(), ty.is_none() && operator.is_none());
    let parsed = parse_expression(call, text, ty, &mut expression);
    if is_container
        && parsed.is_ok()
        && let Some(source) = expression.as_place()
    {
        return Ok(RightSide::Copy(Box::new(source.clone())));
    }
    let values = parsed.and_then(|()| evaluate_for_matches(call, &mut expression, place));
    // The literal of a number names no place.
    let is_arithmetic = |ty: &Type| {
        matches!(ty.kind(), Kind::Integer | Kind::Float)
            && values.is_ok()
            && expression.has_operand()
    };
    let literal = ty
        .filter(|ty| !is_arithmetic(ty))
        .and_then(|ty| parse_literal(call, text, ty, operator, values.is_ok()));
    Ok(match (values, literal) {
        (_, Some((value, true))) | (Err(_), Some((value, _))) => {
            RightSide::Values(smallvec![value])
        }
        (Ok(_), _) if is_container && is_literal_with_units(call, first, text) => {
            RightSide::Words(None)
        }
        (Ok(values), _) => RightSide::Values(values),
        (Err(error), None) if is_container => RightSide::Words(Some(error)),
        (Err(error), None) => return Err(explain_unknown_word(error, text, ty).about(place)),
    })
}

/// All values are computed before any is stored, so each sees the old state.
fn evaluate_for_matches<'a>(
    call: &mut Call,
    expression: &mut Expression<'a>,
    target: &Place<'a>,
) -> Result<Values> {
    if expression.find_wildcard_path().is_none() {
        return Ok(Values::from_buf([evaluate(call, expression)?]));
    }
    let mut values = Values::new();
    let progress = evaluate_elements(call, expression, target, &mut |value, _| {
        values.push(value);
        ControlFlow::Continue(())
    });
    let mut matches = target.get_remaining_matches(progress);
    while matches.next(call.state)?.is_some() {
        values.push(
            Evaluator { host: call, bindings: matches.get_current().1, is_quiet: false }
                .evaluate(expression)?,
        );
    }
    Ok(values)
}

/// The value of `text` as a literal of `ty`: `fog = #ff0000`, `host = ::1`, `name = bob`. The flag says
/// that it takes precedence even if it is also an expression, as in `name = 1.50`.
fn parse_literal(
    call: &mut Call,
    text: &str,
    ty: Type,
    operator: Option<Operator>,
    is_expression: bool,
) -> Option<(Value, bool)> {
    let is_plain_word = bare_len(text.as_bytes()) == text.len()
        && !text.contains(['(', '[', '+'])
        && !text.eq_ignore_ascii_case("ans");
    let has_unit = !ty.unit().is_empty() && text.ends_with(ty.unit());
    let takes_precedence = operator.is_none() && is_plain_word || ty.is_textual() || has_unit;
    if text.is_empty() && call.context.mode != Mode::File
        || is_expression && !takes_precedence && ty.unit().is_empty()
        || ty.is_textual() && !is_plain_word
        || starts_quote(text.as_bytes())
        || find_existing_place(call, text).is_some()
    {
        return None;
    }
    if let Ok(value) = ty.parse(Words::typed(text)) {
        return Some((Value::from_erased(ty, &value), takes_precedence));
    }
    // In `volume = 0.8` the number is ambiguous. As text it reaches the type, which rejects it.
    let with_units = append_units(ty, text).filter(|_| operator.is_none())?;
    ty.parse(Words::typed(&with_units)).ok().map(|_| (Value::Text(text.into()), true))
}

/// Whether `text` is bare numbers for a struct that has a member with a unit, and so is not arithmetic.
fn is_literal_with_units(call: &Call, place: &Place, text: &str) -> bool {
    let has_unit = |mut leaf: Place| {
        leaf.get_leaf_type(call.state).is_ok_and(|ty| ty.is_some_and(|ty| !ty.unit().is_empty()))
    };
    get_type::<List<Float<f64>>>().parse(Words::typed(text)).is_ok()
        && place
            .list_leaves(call.state, text.len())
            .is_ok_and(|leaves| leaves.into_iter().any(has_unit))
}

/// A single unknown word was probably meant as one of the type's choices.
fn explain_unknown_word(error: Error, text: &str, ty: Option<Type>) -> Error {
    let is_word = error.kind() == ErrorKind::UnknownName && bare_len(text.as_bytes()) == text.len();
    let choice_error = ty
        .filter(|ty| is_word && !ty.choices().is_empty())
        .and_then(|ty| Value::parse(ty, text).err());
    choice_error.map_or(error, |error| error.pointing_at(text))
}
