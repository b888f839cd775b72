//! Real numbers.

use std::marker::PhantomData;
use std::str::FromStr;

use convar_core::internal::{AsNumber, Cell};
use convar_core::{ConsoleType, Error, FieldData, Kind, Number, Result, Words};

use crate::cells::{F32Cell, F64Cell};
use crate::numeral::{not_a_number, sign_and_magnitude};

/// `f32` or `f64`.
pub trait Real: Copy + Send + AsNumber + FromStr + Into<f64> + 'static {
    type Cell: Cell<Self>;
    const NAME: &'static str;

    fn nearest(value: f64) -> Self;
}

impl Real for f32 {
    type Cell = F32Cell;
    const NAME: &'static str = "f32";

    fn nearest(value: f64) -> Self {
        value as Self
    }
}

impl Real for f64 {
    type Cell = F64Cell;
    const NAME: &'static str = "f64";

    fn nearest(value: f64) -> Self {
        value
    }
}

/// A float. It prints the shortest text that reads back the same, and is never NaN.
pub struct Float<T>(PhantomData<T>);

impl<T: Real> ConsoleType for Float<T> {
    type Value = T;
    type Cell = T::Cell;
    const NAME: &'static str = T::NAME;
    const KIND: Kind = Kind::Float;

    #[inline]
    fn get(value: &T, _: &FieldData, out: &mut String) {
        value.as_number().push_to(out);
    }

    #[inline]
    fn set(words: Words, _: &FieldData) -> Result<T> {
        words.read(parse_float)
    }

    #[inline]
    fn number(value: &T) -> Option<Number> {
        Some(value.as_number())
    }

    #[inline]
    fn from_number(number: Number) -> Option<T> {
        let float = match number {
            Number::Int(int) if int.unsigned_abs() < 1 << 53 => number.to_f64(),
            // The text of an `f32` is rounded, so 0.1 becomes the `f64` 0.1.
            Number::F32(float) if size_of::<T>() == size_of::<f32>() => float.into(),
            Number::F64(float) => float,
            _ => return None,
        };
        Some(T::nearest(float)).filter(|float| f64::is_finite((*float).into()))
    }

    #[inline]
    fn check(value: &T, _: &FieldData) -> Result<()> {
        if f64::is_nan((*value).into()) {
            Err(Error::expected("a number, not NaN"))
        } else {
            Ok(())
        }
    }
}

#[inline]
pub(crate) fn parse_float<T: Real>(text: &str) -> Result<T> {
    match text.parse::<T>() {
        Ok(float) if float.into().is_finite() => Ok(float),
        _ => unusual_float(text),
    }
}

/// Infinity, C's `f` suffix, digit separators and the integer forms.
#[cold]
fn unusual_float<T: Real>(text: &str) -> Result<T> {
    let unsigned = text.trim_start_matches(['-', '+']);
    let numeral = unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let plain = if numeral {
        text.strip_suffix(['f', 'F']).unwrap_or(text).replace('_', "")
    } else {
        text.into()
    };
    let float = plain.parse::<T>().ok().or_else(|| {
        let (negative, magnitude) = sign_and_magnitude(text).ok()?;
        let magnitude = magnitude.map_or(f64::INFINITY, |int| int as f64);
        Some(T::nearest(if negative { -magnitude } else { magnitude }))
    });
    match float {
        Some(float) if float.into().is_infinite() && numeral => Err(too_large::<T>()),
        Some(float) if !float.into().is_nan() => Ok(float),
        _ => Err(not_a_number("a number", text)),
    }
}

pub(crate) fn too_large<T: Real>() -> Error {
    Error::invalid(format_args!("it is too large for an {}", T::NAME))
}

crate::console_value!(f32 => Float<f32>, f64 => Float<f64>);
