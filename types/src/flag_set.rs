//! Sets of named bits.

use std::marker::PhantomData;

use convar_core::internal::names::matches_choice;
use convar_core::internal::walk::{Children, Shape, Step};
use convar_core::internal::{AsNumber, Cell};
use convar_core::{
    Choice, ConsoleType, Error, ErrorKind, FieldData, Kind, Number, Result, Walk, Words,
};

use crate::Bool;
use crate::numeral::{Integer, parse_integer};

/// A `bitflags!` type. `#[derive(ConsoleValue)]` with `#[console(flags)]` implements it.
#[doc(hidden)]
pub trait FlagTable: bitflags::Flags<Bits: Integer> + Clone + Send + Sync {
    type Cell: Cell<Self>;
    const NAME: &'static str;
}

/// Flags by name (`a|b`, `a b`, `a,b`, `none`) or as a number. Each is also a bool part.
pub struct FlagSet<T>(PhantomData<T>);

impl<T: FlagTable> FlagSet<T> {
    fn rows() -> impl Rows {
        T::FLAGS.iter().map(|flag| (flag.name(), flag.value().bits().to_bits()))
    }
}

impl<T: FlagTable> ConsoleType for FlagSet<T> {
    type Value = T;
    type Cell = <T as FlagTable>::Cell;
    const NAME: &'static str = <T as FlagTable>::NAME;
    const KIND: Kind = Kind::Flags;

    fn get(value: &T, _: &FieldData, out: &mut String) {
        print(Self::rows(), value.bits().to_bits(), out);
    }

    fn set(words: Words, _: &FieldData) -> Result<T> {
        parse(Self::rows(), &words.text()).map(|bits| T::from_bits_retain(Integer::from_bits(bits)))
    }

    #[cfg(feature = "source")]
    fn describe_composition() -> crate::composition::Composition {
        crate::composition::Composition::Flags(Self::rows().collect())
    }

    fn choices(_: &FieldData) -> Vec<String> {
        names(Self::rows())
    }

    fn number(value: &T) -> Option<Number> {
        Some(value.bits().to_bits().as_number())
    }

    fn check(value: &T, _: &FieldData) -> Result<()> {
        check(Self::rows(), value.bits().to_bits())
    }

    fn parts(value: &T, walk: &mut Walk) -> Result<()> {
        Self::parts_mut(&mut value.clone(), walk.refusing_writes()?)
    }

    fn parts_mut(value: &mut T, walk: &mut Walk) -> Result<()> {
        let bits = walk_flag(Self::NAME, Self::rows(), value.bits().to_bits(), walk)?;
        *value = T::from_bits_retain(Integer::from_bits(bits));
        Ok(())
    }
}

/// Names and their bits. A row with no name only marks its bits as known.
pub(crate) trait Rows: Iterator<Item = (&'static str, u128)> + Clone {}

impl<I: Iterator<Item = (&'static str, u128)> + Clone> Rows for I {}

pub(crate) fn rows(table: &'static [Choice]) -> impl Rows {
    table.iter().map(|row| (row.name, row.value as u128))
}

fn named(rows: impl Rows) -> impl Rows {
    rows.filter(|(name, _)| !name.is_empty())
}

pub(crate) fn names(rows: impl Rows) -> Vec<String> {
    named(rows).map(|(name, _)| name.to_ascii_lowercase()).collect()
}

pub(crate) fn print(rows: impl Rows, bits: u128, out: &mut String) {
    use std::fmt::Write;
    let (mut rest, mut separator) = (bits, "");
    for (name, flag) in named(rows) {
        if bits & flag == flag && rest & flag != 0 {
            let start = out.len();
            out.extend([separator, name]);
            out[start..].make_ascii_lowercase();
            (rest, separator) = (rest & !flag, "|");
        }
    }
    if bits == 0 {
        out.push_str("none");
    } else if rest != 0 {
        let _ = write!(out, "{separator}{rest:#x}");
    }
}

pub(crate) fn parse(rows: impl Rows, text: &str) -> Result<u128> {
    let mut words =
        text.split(|c| matches!(c, '|' | ',' | ..=' ')).filter(|word| !word.is_empty()).peekable();
    words.peek().ok_or_else(|| not_a_flag(rows.clone()))?;
    let bits = words.try_fold(0, |bits, word| {
        let flag = find(rows.clone(), word)
            .map(|(_, flag)| flag)
            .or_else(|| word.eq_ignore_ascii_case("none").then_some(0));
        let flag = flag.or_else(|| parse_integer(word).ok());
        let candidates = || names(rows.clone()).into_iter().chain(["none".into()]);
        let unknown = || not_a_flag(rows.clone()).suggesting(word, candidates());
        flag.map(|flag| bits | flag).ok_or_else(unknown)
    })?;
    check(rows, bits).map(|()| bits)
}

fn find(rows: impl Rows, word: &str) -> Option<(&'static str, u128)> {
    named(rows).find(|(name, _)| matches_choice(name, word))
}

pub(crate) fn check(rows: impl Rows, bits: u128) -> Result<()> {
    let known = rows.clone().fold(0, |known, (_, flag)| known | flag);
    if bits & !known == 0 { Ok(()) } else { Err(not_a_flag(rows)) }
}

#[cold]
fn not_a_flag(rows: impl Rows) -> Error {
    Error::expected(format_args!("none, or any of {}", names(rows).join(", ")))
}

/// Leads `walk` into one flag as a bool, and returns the bits as they are afterwards.
pub(crate) fn walk_flag(
    type_name: &str,
    rows: impl Rows,
    bits: u128,
    walk: &mut Walk,
) -> Result<u128> {
    let step_to = |(name, flag): (&str, u128)| Step::bound_key(&name.to_ascii_lowercase(), flag);
    let children = |each: &mut Children| {
        let mut flags = named(rows.clone()).filter(|(_, flag)| *flag != 0);
        let _ = flags.all(|row| each(step_to(row)));
    };
    let bind = |word: &str| {
        find(rows.clone(), word).map(step_to).ok_or_else(|| {
            let message = format!("has no such flag; it has {}", names(rows.clone()).join(", "));
            Error::new(ErrorKind::UnknownName, message).suggesting(word, names(rows.clone()))
        })
    };
    let Some(flag) = walk.respelled::<u128>((type_name, Shape::Record(None)), children, bind)?
    else {
        return Ok(bits);
    };
    let mut on = bits & *flag == *flag;
    walk.set_field(&FieldData::None);
    walk.leaf_mut::<Bool>(&mut on)?;
    Ok(if !walk.is_write() {
        bits
    } else if on {
        bits | *flag
    } else {
        bits & !*flag
    })
}
