//! Numbers that are shown in another unit or base than they are stored in.

use std::fmt::Write;
use std::marker::PhantomData;

use convar_core::internal::{TypeInfo, get_type_info};
use convar_core::{ConsoleType, Error, FieldData, Kind, Number, Result, Words};

use crate::float::{Real, parse_float, too_large};
use crate::inspect::Covers;
use crate::numeral::Integer;
use crate::{Array, Float, Int, List, Optional, TypeFor};

/// `#[console(with = Degrees)]`: stored in radians, shown in degrees. `1.5rad` is accepted too.
pub struct Degrees;

/// `#[console(with = Percent)]`: stored as a fraction, shown as `50%`. `0.5x` is accepted too.
///
/// A bare number is a percentage, but one up to 1, such as `0.8`, is refused: it could be either.
pub struct Percent;

/// `#[console(with = Hex)]`: an integer that is shown as `0xff`.
pub struct Hex;

pub trait Unit: 'static {
    const NAME: &'static str;
    /// What may follow a shown number. The first is printed.
    const SUFFIXES: &'static [&'static str];
    /// What follows a stored number. A few `f64`s have no shown number that gives their bits.
    const STORED_SUFFIX: &'static str;

    fn to_stored(shown: f64) -> f64;
    fn to_shown(stored: f64) -> f64;

    /// Refuses a number with no suffix that could as well be a stored one.
    fn check_bare(_number: f64) -> Result<()> {
        Ok(())
    }
}

impl Unit for Degrees {
    const NAME: &'static str = "Degrees";
    const SUFFIXES: &'static [&'static str] = &["", "°", "deg"];
    const STORED_SUFFIX: &'static str = "rad";

    fn to_stored(shown: f64) -> f64 {
        shown.to_radians()
    }

    fn to_shown(stored: f64) -> f64 {
        stored.to_degrees()
    }
}

impl Unit for Percent {
    const NAME: &'static str = "Percent";
    const SUFFIXES: &'static [&'static str] = &["%"];
    const STORED_SUFFIX: &'static str = "x";

    fn to_stored(shown: f64) -> f64 {
        // Dividing 12.3 by 100 misses 0.123 by a bit; one division of whole numbers does not.
        let scale = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6]
            .into_iter()
            .find(|scale| (shown * scale).round() / scale == shown);
        scale.map_or(shown / 100.0, |scale| (shown * scale).round() / (scale * 100.0))
    }

    fn to_shown(stored: f64) -> f64 {
        stored * 100.0
    }

    fn check_bare(number: f64) -> Result<()> {
        if number == 0.0 || number.abs() > 1.0 {
            return Ok(());
        }
        let (small, large) = (Number::F64(number), Number::F32(Self::to_shown(number) as f32));
        let error = Error::invalid("it could be a fraction or a percentage");
        Err(error.with_hint(format_args!("write {large}% or {small}%")))
    }
}

/// Adds the unit names that are nearest to the letters at the end of `text` as a hint.
#[cold]
fn suggest_suffix<U: Unit>(error: Error, text: &str) -> Error {
    let suffix = &text[text.trim_end_matches(char::is_alphabetic).len()..];
    let is_name = |name: &&&str| name.len() > 1 && name.is_ascii();
    error.suggesting(suffix, U::SUFFIXES.iter().chain(&[U::STORED_SUFFIX]).filter(is_name))
}

pub struct InUnit<U, T>(PhantomData<(U, T)>);

impl<U: Unit, T: Real> InUnit<U, T> {
    /// The shown number with the fewest decimals that gives back the same bits.
    fn shortest(value: T) -> Option<f64> {
        let exact = U::to_shown(value.into());
        let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(22);
        let rounded = scales.map(|scale: f64| (exact * scale).round() / scale);
        let gives_value = |shown: &f64| {
            T::nearest(U::to_stored(*shown)).into().to_bits() == value.into().to_bits()
        };
        rounded.chain([exact, exact.next_up(), exact.next_down()]).find(gives_value)
    }
}

impl<U: Unit, T: Real> ConsoleType for InUnit<U, T> {
    type Value = T;
    type Cell = T::Cell;
    const NAME: &'static str = U::NAME;
    const KIND: Kind = Kind::Float;
    const UNIT: &'static str = U::SUFFIXES[0];

    fn get(value: &T, _: &FieldData, out: &mut String) {
        let shown = Self::shortest(*value).map(|shown| (Number::F64(shown), U::SUFFIXES[0]));
        let (number, suffix) = shown.unwrap_or((value.as_number(), U::STORED_SUFFIX));
        number.push_to(out);
        out.push_str(suffix);
    }

    fn set(words: Words, _: &FieldData) -> Result<T> {
        let text = words.trimmed();
        let before = |suffix: &str| {
            let (number, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
            end.eq_ignore_ascii_case(suffix).then(|| number.trim_end())
        };
        if let Some(stored) = before(U::STORED_SUFFIX) {
            return parse_float(stored);
        }
        let parse_shown =
            |text| parse_float(text).map_err(|error| suggest_suffix::<U>(error, text));
        let shown: f64 = match U::SUFFIXES.iter().rev().find_map(|suffix| before(suffix)) {
            Some(number) => parse_shown(number)?,
            None => parse_shown(&text).and_then(|bare| U::check_bare(bare).map(|()| bare))?,
        };
        let stored = T::nearest(U::to_stored(shown));
        if stored.into().is_finite() == shown.is_finite() {
            Ok(stored)
        } else {
            Err(too_large::<T>())
        }
    }

    fn number(value: &T) -> Option<Number> {
        Some(Number::F64(Self::shortest(*value).unwrap_or_else(|| U::to_shown((*value).into()))))
    }

    fn check(value: &T, field: &FieldData) -> Result<()> {
        Float::check(value, field)
    }
}

pub struct InHex<T>(PhantomData<T>);

impl<T: Integer> ConsoleType for InHex<T> {
    type Value = T;
    type Cell = T::Cell;
    const NAME: &'static str = "Hex";
    const KIND: Kind = Kind::Integer;

    fn get(value: &T, _: &FieldData, out: &mut String) {
        let _ = match value.as_number() {
            Number::Int(int @ ..0) => write!(out, "-{:#x}", int.unsigned_abs()),
            _ => write!(out, "{:#x}", value.to_bits()),
        };
    }

    fn set(words: Words, _: &FieldData) -> Result<T> {
        Int::set(words, &FieldData::None)
    }

    fn number(value: &T) -> Option<Number> {
        Int::number(value)
    }
}

/// Gives a family a console type for each of these numbers, and for arrays, lists and options of them.
macro_rules! family {
    ($family:ty: $($number:ty => $marker:ty),+) => {
        $(impl TypeFor<$number> for $family {
            type Type = $marker;
        })+

        impl<T, const N: usize> TypeFor<[T; N]> for $family where Self: TypeFor<T> {
            type Type = Array<<Self as TypeFor<T>>::Type, N>;
        }

        impl<T> TypeFor<Vec<T>> for $family where Self: TypeFor<T> {
            type Type = List<<Self as TypeFor<T>>::Type>;
        }

        impl<T> TypeFor<Option<T>> for $family where Self: TypeFor<T> {
            type Type = Optional<<Self as TypeFor<T>>::Type>;
        }

        impl Covers for $family {
            const TYPES: &'static [&'static TypeInfo] = &[$(get_type_info::<$marker>()),+];
        }
    };
}

family!(Degrees: f32 => InUnit<Degrees, f32>, f64 => InUnit<Degrees, f64>);
family!(Percent: f32 => InUnit<Percent, f32>, f64 => InUnit<Percent, f64>);
family!(
    Hex: u8 => InHex<u8>, u16 => InHex<u16>, u32 => InHex<u32>, u64 => InHex<u64>, u128 => InHex<u128>,
    usize => InHex<usize>, i8 => InHex<i8>, i16 => InHex<i16>, i32 => InHex<i32>, i64 => InHex<i64>
);
