//! Values that may be absent.

use std::marker::PhantomData;

use convar_core::internal::Cell;
use convar_core::internal::words::{push_quoted, starts_quote, trim};
use convar_core::{ConsoleType, FieldData, Kind, Number, Range, Result, Walk, Words};

use crate::ConsoleValue;
use crate::cells::cell;
use crate::inspect::edit_option;

/// `none`, or a value of the console type `M`. A value whose own text is "none" is written in quotes.
pub struct Optional<M>(PhantomData<M>);

fn says_none(text: &str) -> bool {
    trim(text).eq_ignore_ascii_case("none")
}

impl<M: ConsoleType> ConsoleType for Optional<M> {
    type Value = Option<M::Value>;
    type Cell = OptionCell<M::Cell>;
    const NAME: &'static str = "Option";
    const KIND: Kind = Kind::Optional;
    const NUMERIC: bool = M::NUMERIC;
    const TEXTUAL: bool = M::TEXTUAL;
    const UNIT: &'static str = M::UNIT;

    fn full_name() -> String {
        format!("Option<{}>", M::full_name())
    }

    fn get(value: &Self::Value, field: &FieldData, out: &mut String) {
        let Some(value) = value else { return out.push_str("none") };
        let start = out.len();
        M::get(value, field, out);
        let looks_quoted = starts_quote(trim(&out[start..]).as_bytes()) && !has_items::<M>();
        if says_none(&out[start..]) || looks_quoted {
            push_quoted(&out.split_off(start), out);
        }
    }

    fn set(words: Words, field: &FieldData) -> Result<Self::Value> {
        if says_none(words.source()) {
            return Ok(None);
        }
        let quoted = starts_quote(trim(words.source()).as_bytes());
        let words = if quoted { Words::typed(words.source()) } else { words };
        M::set(words, field).map(Some).or_else(|error| match error.hint() {
            _ if says_none(&words.text()) => Ok(None),
            None => Err(error.with_hint("or write none").suggesting(&words.trimmed(), ["none"])),
            Some(_) => Err(error),
        })
    }

    fn choices(field: &FieldData) -> Vec<String> {
        [vec!["none".into()], M::choices(field)].concat()
    }

    fn number(value: &Self::Value) -> Option<Number> {
        value.as_ref().filter(|_| M::NUMERIC).and_then(M::number)
    }

    fn check(value: &Self::Value, field: &FieldData) -> Result<()> {
        value.iter().try_for_each(|value| M::check(value, field))
    }

    fn check_range(value: &Self::Value, range: &Range) -> Result<()> {
        value.iter().try_for_each(|value| M::check_range(value, range))
    }

    fn literal(value: &Self::Value, field: &FieldData, out: &mut String) {
        match value {
            Some(value) => M::literal(value, field, out),
            None => out.push_str("none"),
        }
    }

    #[cfg(feature = "source")]
    fn describe_composition() -> crate::composition::Composition {
        crate::composition::describe_container::<Self, M>()
    }

    fn parts(value: &Self::Value, walk: &mut Walk) -> Result<()> {
        match value {
            Some(value) => M::parts(value, walk),
            None => walk.absent(Self::NAME),
        }
    }

    fn parts_mut(value: &mut Self::Value, walk: &mut Walk) -> Result<()> {
        let build =
            |data: &_, builder: &convar_core::internal::walk::Builder| builder.leaf::<M>(data);
        edit_option(value, walk, build, |value, walk| M::parts_mut(value, walk))
    }
}

fn has_items<M: ConsoleType>() -> bool {
    matches!(M::KIND, Kind::Vector | Kind::List)
}

impl<T: ConsoleValue> ConsoleValue for Option<T> {
    type Type = Optional<T::Type>;
}

cell!(OptionCell<C>);

impl<T, C: Cell<T>> Cell<Option<T>> for OptionCell<C> {
    type Init = Option<C::Init>;
    const SIZE: usize = C::SIZE.saturating_add(1);

    #[inline]
    fn from_default(init: &Self::Init) -> Option<T> {
        init.as_ref().map(C::from_default)
    }

    #[inline]
    fn pack(value: &Option<T>, bytes: &mut [u8]) {
        if let Some(value) = value {
            C::pack(value, bytes);
            bytes[C::SIZE] = 1;
        }
    }

    #[inline]
    fn unpack(bytes: &[u8]) -> Option<Option<T>> {
        if bytes[C::SIZE] == 0 { Some(None) } else { C::unpack(bytes).map(Some) }
    }
}
