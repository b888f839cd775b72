//! Enum tables.

use std::marker::PhantomData;

use convar_core::internal::Cell;
use convar_core::internal::names::matches_choice;
use convar_core::{Choice, ConsoleType, Error, FieldData, Kind, Number, Result, Words};

use crate::numeral::parse_integer;

/// An enum without fields. `#[derive(ConsoleValue)]` implements it.
#[doc(hidden)]
pub trait EnumTable: Clone + Send + Sync + 'static {
    type Cell: Cell<Self>;
    const NAME: &'static str;
    /// A row for each variant, in order, and then the aliases.
    const TABLE: &'static [Choice];
    /// The identifiers of the variants, separated by spaces.
    const IDENTIFIERS: &'static str;

    fn row(&self) -> usize;
    fn from_row(row: usize) -> Option<Self>;
}

/// One of an enum's variants, by name or by discriminant. Case, `_` and `-` do not matter.
pub struct Enum<T>(PhantomData<T>);

impl<T: EnumTable> ConsoleType for Enum<T> {
    type Value = T;
    type Cell = T::Cell;
    const NAME: &'static str = T::NAME;
    const KIND: Kind = Kind::Choice;

    #[inline]
    fn get(value: &T, _: &FieldData, out: &mut String) {
        out.push_str(T::TABLE[value.row()].name);
    }

    #[inline]
    fn set(words: Words, _: &FieldData) -> Result<T> {
        T::from_row(words.read(|text| parse(T::TABLE, text))?).ok_or_else(|| not_a_choice(T::TABLE))
    }

    #[cfg(feature = "source")]
    fn describe_composition() -> crate::composition::Composition {
        crate::composition::Composition::Enum(T::IDENTIFIERS)
    }

    fn choices(_: &FieldData) -> Vec<String> {
        names(T::TABLE)
    }

    #[inline]
    fn number(value: &T) -> Option<Number> {
        Some(Number::Int(T::TABLE[value.row()].value))
    }
}

/// The first row with the value that `text` names.
#[inline]
pub(crate) fn parse(table: &[Choice], text: &str) -> Result<usize> {
    let exact = table.iter().find(|row| row.name == text);
    let named = exact.or_else(|| table.iter().find(|row| matches_choice(row.name, text)));
    match named.map(|row| row.value).or_else(|| parse_integer(text).ok()) {
        Some(value) => row_of(table, value),
        None => Err(not_a_choice(table).suggesting(text, table.iter().map(|row| row.name))),
    }
}

#[inline]
pub(crate) fn row_of(table: &[Choice], value: i128) -> Result<usize> {
    table.iter().position(|row| row.value == value).ok_or_else(|| not_a_choice(table))
}

pub(crate) fn print(table: &[Choice], value: i128, out: &mut String) {
    match table.iter().find(|row| row.value == value) {
        Some(row) => out.push_str(row.name),
        None => Number::Int(value).push_to(out),
    }
}

/// The names without their aliases.
pub(crate) fn names(table: &[Choice]) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    table.iter().filter(|row| seen.insert(row.value)).map(|row| row.name.into()).collect()
}

#[cold]
fn not_a_choice(table: &[Choice]) -> Error {
    Error::expected(format_args!("one of {}", names(table).join(", ")))
}
