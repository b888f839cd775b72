//! Lists of any length.

use std::marker::PhantomData;

use convar_core::internal::words::starts_quote;
use convar_core::internal::{Cell, ConstDefault};
use convar_core::{ConsoleType, Error, FieldData, Kind, Range, Result, Walk, Words};

use crate::ConsoleValue;
use crate::edits::edit_sequence;
use crate::items::{self, Items, Printer, flat_width};

/// A `Vec` of values of the console type `M`. `[]` is the empty one, and in a list of strings a
/// quoted word is always one item.
pub struct List<M>(PhantomData<M>);

impl<M: ConsoleType> ConsoleType for List<M> {
    type Value = Vec<M::Value>;
    type Cell = ListCell<M::Value, M::Cell>;
    const NAME: &'static str = "Vec";
    const KIND: Kind = Kind::List;
    const NUMERIC: bool = M::NUMERIC;
    const TEXTUAL: bool = M::TEXTUAL;
    const UNIT: &'static str = M::UNIT;

    fn full_name() -> String {
        format!("Vec<{}>", M::full_name())
    }

    fn get(value: &Self::Value, field: &FieldData, out: &mut String) {
        let mut printer = Printer::new(out, M::TEXTUAL);
        value.iter().for_each(|item| printer.item::<M>(item, field, false));
        printer.finish();
    }

    fn set(words: Words, field: &FieldData) -> Result<Self::Value> {
        Items::of(words, !M::TEXTUAL, |items| {
            let grouped = |item: &str| {
                item.starts_with(['(', '[']) || (!M::TEXTUAL && starts_quote(item.as_bytes()))
            };
            let flat = items.len() > 0 && !grouped(items.words(0, 1).source());
            let width = if flat { flat_width::<M>() } else { 1 };
            if items.len() % width != 0 {
                return Err(Error::expected(format_args!("{width} values for each item")));
            }
            (0..items.len())
                .step_by(width)
                .map(|at| M::set(items.words(at, width), field))
                .collect()
        })
    }

    fn choices(field: &FieldData) -> Vec<String> {
        M::choices(field)
    }

    fn check(value: &Self::Value, field: &FieldData) -> Result<()> {
        value.iter().try_for_each(|item| M::check(item, field))
    }

    fn check_range(value: &Self::Value, range: &Range) -> Result<()> {
        value.iter().try_for_each(|item| M::check_range(item, range))
    }

    fn literal(value: &Self::Value, field: &FieldData, out: &mut String) {
        items::literal::<Self>(value, field, out);
    }

    #[cfg(feature = "source")]
    fn describe_composition() -> crate::composition::Composition {
        crate::composition::describe_container::<Self, M>()
    }

    fn parts(value: &Self::Value, walk: &mut Walk) -> Result<()> {
        walk.list(value, value.len(), |_| None)?.map_or(Ok(()), |at| walk.leaf::<M>(&value[at]))
    }

    fn parts_mut(value: &mut Self::Value, walk: &mut Walk) -> Result<()> {
        if walk.pending_edit().is_some() {
            return edit_sequence(value, walk, |_| None, |data, builder| builder.leaf::<M>(data));
        }
        walk.list(value, value.len(), |_| None)?
            .map_or(Ok(()), |at| walk.leaf_mut::<M>(&mut value[at]))
    }
}

impl<T: ConsoleValue> ConsoleValue for Vec<T> {
    type Type = List<T::Type>;
}

pub struct ListCell<T, C>(PhantomData<(T, C)>);

impl<T, C: Cell<T>> ListCell<T, C> {
    pub const fn create_default(default: &'static [C::Init]) -> ConstDefault<&'static [C::Init]> {
        ConstDefault::new(default)
    }
}

impl<T: 'static, C: Cell<T>> Cell<Vec<T>> for ListCell<T, C> {
    type Init = &'static [C::Init];
    const SIZE: usize = usize::MAX;

    fn from_default(init: &Self::Init) -> Vec<T> {
        init.iter().map(C::from_default).collect()
    }
}
