//! Stores the value of an expression.

use convar_core::internal::walk::LeafMut;
use convar_core::internal::{ErasedAccess, Type};
use convar_core::{Error, ErrorKind, Kind, Number, Result, Words};

use super::Writer;
use super::commit::{StateUpdate, VariableUpdate};
use super::leaves::WrittenPlaces;
use crate::expr::operator::Operator;
use crate::expr::value::{Value, create_arithmetic_error};
use crate::path::place::Place;
use crate::path::read::NodeKind;

/// Stores `value` in `leaf`, or with an `operator`, combines it with the leaf's value.
#[inline]
pub fn store_value(
    leaf: &mut LeafMut,
    operator: Option<Operator>,
    value: &Value,
    buffer: &mut String,
) -> Result<()> {
    let Some(operator) = operator else { return store_result(leaf, value, value, buffer) };
    // Whether `+=` succeeds would reveal something about a secret.
    leaf.constraints.flags.check_readable()?;
    if leaf.ty.kind() == Kind::List {
        return Err(create_list_error());
    }
    let old = Value::from_leaf(leaf.as_leaf());
    let combined = operator.apply_compound(&old, value)?;
    let result = store_result(leaf, &combined, value, buffer);
    old.discard();
    combined.discard();
    result
}

/// `operand` is the right side of the assignment.
#[inline(always)]
fn store_result(
    leaf: &mut LeafMut,
    result: &Value,
    operand: &Value,
    buffer: &mut String,
) -> Result<()> {
    // If the number is rejected, its text is too, with an error that quotes it.
    match result.to_erased(leaf.ty) {
        Some(number) if leaf.store(&number).is_ok() => Ok(()),
        _ => store_as_text(leaf, result, matches!(operand, Value::Text(_)), buffer),
    }
}

/// It could mean appending as well as adding to each element.
#[cold]
fn create_list_error() -> Error {
    create_arithmetic_error("a list takes no compound assignment")
        .with_hint("write `[*]` after it for each element, or `set` all of it")
}

#[inline(never)]
fn store_as_text(
    leaf: &mut LeafMut,
    value: &Value,
    is_literal: bool,
    buffer: &mut String,
) -> Result<()> {
    // The text of a duration could parse as a number with a unit.
    if matches!(value, Value::Number(Number::Nanos(_))) && !leaf.ty.unit().is_empty() {
        return Err(create_arithmetic_error("does not accept a duration"));
    }
    buffer.clear();
    value.push_to(buffer);
    // A type may reject a bare number as ambiguous, as `Percent` does `0.8`. The result of arithmetic
    // is known to be in the displayed unit.
    leaf.store_words(Words::verbatim(buffer)).or_else(|error| {
        let text = append_units(leaf.ty, buffer).filter(|_| !is_literal);
        leaf.store_words(Words::verbatim(&text.ok_or(error)?))
    })
}

/// `text` with the unit of `ty` after each bare number, if it has a unit.
pub fn append_units(ty: Type, text: &str) -> Option<String> {
    const SEPARATORS: [char; 4] = [' ', ',', ')', ']'];
    let unit = Some(ty.unit()).filter(|unit| !unit.is_empty())?;
    let parts = text.split_inclusive(SEPARATORS).flat_map(|token| {
        let item = token.trim_end_matches(SEPARATORS);
        let is_bare =
            item.trim_end_matches(['f', 'F']).ends_with(|c: char| c.is_ascii_digit() || c == '.');
        [item, if is_bare { unit } else { "" }, &token[item.len()..]]
    });
    Some(parts.collect())
}

impl Writer<'_> {
    /// Stores one value in all matches of `place`, or one in each.
    pub fn store_in_matches<'a>(
        &mut self,
        place: &Place<'a>,
        operator: Option<Operator>,
        values: &[Value],
    ) -> Result<WrittenPlaces<'a>> {
        let (get_values, mut buffer) =
            (|index: usize| &values[index.min(values.len() - 1)..], String::new());
        let store = &mut |index, leaf: &mut LeafMut| {
            store_value(leaf, operator, &get_values(index)[0], &mut buffer)
        };
        self.write_matches(place, store, &mut |writer, places, index, _| {
            writer.store_values(places, operator, get_values(index))
        })
    }

    /// Stores one value in all of `places`, or one in each. They share a root.
    pub fn store_values(
        &mut self,
        places: &mut [Place],
        operator: Option<Operator>,
        values: &[Value],
    ) -> Result<()> {
        // A number needs no walk into a whole variable, and no text, unless it is rejected.
        if let ([place], None) = (&*places, operator)
            && let Some(variable) = place.whole_variable()
            && let Some(number) = values[0].to_erased(variable.ty())
        {
            let result = self.commit_variable(variable, VariableUpdate::Set(number));
            return result.map_err(|error| {
                variable.add_error_context(error, Some(Words::verbatim(&values[0].to_text())))
            });
        }
        let get_value = |index: usize| &values[index.min(values.len() - 1)];
        let mut buffer = std::mem::take(&mut self.runtime.output.buffer);
        let store = &mut |index, leaf: &mut LeafMut| {
            store_value(leaf, operator, get_value(index), &mut buffer)
        };
        let result = match places.first().and_then(Place::variable) {
            Some(_) => self.write_leaves(places, operator.is_some(), store),
            None => places.iter_mut().enumerate().try_for_each(|(index, place)| {
                match self.commit_state(place, StateUpdate::Leaf(&mut |leaf| store(index, leaf))) {
                    Err(error) if error.kind() == ErrorKind::Shape => {
                        self.store_in_container(place, operator, get_value(index))
                    }
                    result => result,
                }
            }),
        };
        self.runtime.output.buffer = buffer;
        result
    }

    /// A struct of numbers takes part in arithmetic like a vector.
    fn store_in_container(
        &mut self,
        place: &mut Place,
        operator: Option<Operator>,
        value: &Value,
    ) -> Result<()> {
        let kind = place.get_kind(self.state)?;
        let steps = place.list_children(self.state, usize::MAX)?;
        let mut children: Vec<_> = steps.into_iter().map(|step| place.to_child(step)).collect();
        let is_vector =
            matches!(kind, NodeKind::Record(None) | NodeKind::List) && !children.is_empty();
        match value.to_untyped()? {
            Value::List(items) if is_vector && items.len() == children.len() => {
                self.store_values(&mut children, operator, &items)
            }
            _ if operator.is_none() => self.set_words(place, Words::verbatim(&value.to_text())),
            scalar if is_vector && !matches!(scalar, Value::List(_)) => {
                self.store_values(&mut children, operator, &[scalar])
            }
            other => {
                let message = format_args!("cannot be combined with {}", other.describe_type());
                Err(Error::new(ErrorKind::Arithmetic, message).about(&*place))
            }
        }
    }
}
