//! Builds the vtable of a console type.

use std::any::{Any, TypeId};

use super::definition::ConsoleType;
use crate::error::Result;
use crate::limits;
use crate::model::constraints::FieldData;
use crate::model::kind::Kind;
use crate::model::range::Range;
use crate::reflect::type_info::{Type, TypeInfo};
use crate::text::words::Words;
use crate::value::cell::{Cell, ConstDefault};
use crate::value::erased::{Value, downcast, downcast_mut, is_packed};
use crate::value::vtable::{Storage, ValueVtable};

/// The type of a declaration's default for the console type `M`.
pub type DefaultOf<M> = ConstDefault<InitOf<M>>;

/// The type of the expression that a declaration of the console type `M` gives as its default.
pub type InitOf<M> = <<M as ConsoleType>::Cell as Cell<<M as ConsoleType>::Value>>::Init;

/// The most bytes that are packed on the stack to compare two values: a matrix of `f64`s.
const MAX_COMPARED_BYTES: usize = 128;

/// Erases a value of the console type `M`.
#[inline]
pub fn erase<M: ConsoleType>(value: M::Value) -> Value {
    Value::new::<M::Value, M::Cell>(value)
}

/// Calls `visit` with `value`, which must be of the console type `M`.
#[inline]
pub fn with_typed<M: ConsoleType, R>(value: &Value, visit: impl FnOnce(&M::Value) -> R) -> R {
    value.with::<M::Value, M::Cell, R>(visit)
}

pub const fn get_storage<M: ConsoleType>() -> Storage {
    match (<M::Cell as Cell<M::Value>>::IS_WORD, is_packed::<M::Value, M::Cell>()) {
        (true, _) => Storage::Word,
        (false, true) => Storage::Packed,
        (false, false) => Storage::Heap,
    }
}

const fn is_plain_data<M: ConsoleType>() -> bool {
    <M::Cell as Cell<M::Value>>::SIZE <= MAX_COMPARED_BYTES
}

/// The console type `M`, with no field data.
pub const fn get_type<M: ConsoleType>() -> Type {
    Type { info: get_type_info::<M>(), field: &FieldData::None }
}

/// The vtable of the console type `M`.
#[inline]
pub const fn get_type_info<M: ConsoleType>() -> &'static TypeInfo {
    const {
        &TypeInfo {
            values: create_value_vtable::<M>(),
            walk: |value, walk| with_typed::<M, _>(value, |value| walk.leaf::<M>(value)),
            edit: |value, editor| {
                let mut copy = with_typed::<M, _>(value, Clone::clone);
                editor(&mut |walk| walk.leaf_mut::<M>(&mut copy))?;
                Ok(erase::<M>(copy))
            },
            #[cfg(feature = "source")]
            describe: || crate::reflect::composition::RustType {
                id: TypeId::of::<M::Value>(),
                name: std::any::type_name::<M::Value>(),
                marker_name: std::any::type_name::<M>(),
                composition: M::describe_composition(),
            },
        }
    }
}

const fn create_value_vtable<M: ConsoleType>() -> ValueVtable {
    ValueVtable {
        storage: get_storage::<M>(),
        kind: M::KIND,
        is_textual: M::TEXTUAL,
        is_unbounded: !is_plain_data::<M>() && !matches!(M::KIND, Kind::Text),
        unit: M::UNIT,
        size: size_of::<M::Value>(),
        marker_type: TypeId::of::<M>(),
        value_type: TypeId::of::<M::Value>(),
        parse: parse::<M>,
        check: check::<M>,
        print: |value, field, out| with_typed::<M, _>(value, |value| M::get(value, field, out)),
        print_literal: |value, field, out| {
            with_typed::<M, _>(value, |value| M::literal(value, field, out));
        },
        get_number: |value| with_typed::<M, _>(value, M::number),
        from_number: |number| M::from_number(number).map(erase::<M>),
        get_name: M::full_name,
        get_choices: M::choices,
        compare_bytes: compare_bytes::<M>,
        visit: |value, visit| with_typed::<M, _>(value, |value| visit(value)),
        convert_default: convert_default::<M>,
        copy_live: |live| Value::from_ref::<M::Value, M::Cell>(downcast(live)),
        assign_live: assign_live::<M>,
        print_live: |live, field, out| M::get(downcast(live), field, out),
        get_live_number: |live| M::number(downcast(live)),
    }
}

fn parse<M: ConsoleType>(
    words: Words,
    field: &FieldData,
    ranges: Option<&[&Range]>,
) -> Result<Value> {
    // An escape is at most eight bytes for one. `check` measures the parsed value exactly.
    limits::check_value(words.source().len() / 8)?;
    if M::ANY_TEXT {
        let value = Value::from_text(words.text());
        return ranges.map_or(Ok(()), |ranges| check::<M>(&value, field, ranges)).map(|()| value);
    }
    let value = M::set(words, field)?;
    if let Some(ranges) = ranges {
        check_typed::<M>(&value, field, ranges)?;
    }
    Ok(erase::<M>(value))
}

#[inline]
fn check<M: ConsoleType>(value: &Value, field: &FieldData, ranges: &[&Range]) -> Result<()> {
    if M::ANY_TEXT && value.get_shared().is_none() {
        return Ok(());
    }
    with_typed::<M, _>(value, |value| check_typed::<M>(value, field, ranges))
}

#[inline]
fn check_typed<M: ConsoleType>(
    value: &M::Value,
    field: &FieldData,
    ranges: &[&Range],
) -> Result<()> {
    M::check(value, field)?;
    ranges.iter().try_for_each(|range| M::check_range(value, range))
}

#[inline]
fn assign_live<M: ConsoleType>(live: &mut dyn Any, value: &Value, field: &FieldData) {
    with_typed::<M, _>(value, |value| M::assign(downcast_mut(live), value, field));
}

fn compare_bytes<M: ConsoleType>(a: &Value, b: &Value) -> Option<bool> {
    let pack = |value: &Value| {
        let mut bytes = [0; MAX_COMPARED_BYTES];
        with_typed::<M, _>(value, |value| M::Cell::pack(value, &mut bytes));
        bytes
    };
    is_plain_data::<M>().then(|| pack(a) == pack(b))
}

fn convert_default<M: ConsoleType>(default: &dyn Any) -> Value {
    let default: &DefaultOf<M> = downcast(default);
    match (&*default.init as &dyn Any).downcast_ref::<&str>() {
        Some(text) if M::ANY_TEXT => Value::from_text(*text),
        _ => erase::<M>(M::Cell::from_default(&default.init)),
    }
}
