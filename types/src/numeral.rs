//! Parsing of integer literals, which the integer, float, bool, enum and flag types share.

use std::fmt::Display;

use convar_core::internal::{AsNumber, Cell};
use convar_core::{Error, Result};

/// A primitive integer.
pub trait Integer:
    Copy + Send + AsNumber + Display + TryFrom<i64> + TryFrom<i128> + TryFrom<u128> + 'static
{
    type Cell: Cell<Self>;
    const NAME: &'static str;
    const LIMITS: (Self, Self);

    /// The two's complement, without sign extension.
    fn to_bits(self) -> u128;
    fn from_bits(bits: u128) -> Self;
    fn push_decimal(self, out: &mut String);
}

#[inline]
pub(crate) fn parse_integer<T: Integer>(text: &str) -> Result<T> {
    match text.parse::<i64>().ok().and_then(|int| T::try_from(int).ok()) {
        Some(int) => Ok(int),
        None => parse_unusual_integer(text),
    }
}

/// Parses a wide integer, another radix, digit separators or an exponent.
#[cold]
fn parse_unusual_integer<T: Integer>(text: &str) -> Result<T> {
    let integer = match sign_and_magnitude(text)? {
        (_, None) => None,
        (false, Some(magnitude)) => T::try_from(magnitude).ok(),
        (true, Some(magnitude)) => {
            0i128.checked_sub_unsigned(magnitude).and_then(|int| T::try_from(int).ok())
        }
    };
    integer.ok_or_else(out_of_limits::<T>)
}

#[cold]
pub(crate) fn out_of_limits<T: Integer>() -> Error {
    let (min, max) = T::LIMITS;
    Error::expected(format_args!("a whole number from {min} to {max}"))
}

/// Whether the number is negative, and its size unless that overflows.
pub(crate) fn sign_and_magnitude(text: &str) -> Result<(bool, Option<u128>)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        _ => (10, unsigned),
    };
    let magnitude = if radix == 10 { decimal(digits) } else { accumulate(digits.chars(), radix) };
    let magnitude = magnitude.filter(|_| !digits.starts_with('_'));
    Ok((text.starts_with('-'), magnitude.ok_or_else(|| not_a_number("a whole number", text))?))
}

/// The outer `None` is for bad digits, the inner one for overflow.
fn accumulate(digits: impl Iterator<Item = char>, radix: u32) -> Option<Option<u128>> {
    let mut digits = digits.filter(|&c| c != '_').peekable();
    digits.peek()?;
    digits.try_fold(Some(0u128), |sum, c| {
        let digit = c.to_digit(radix)?;
        Some(sum.and_then(|sum| sum.checked_mul(radix.into())?.checked_add(digit.into())))
    })
}

/// Reads `1.50e1` by its digits, since a float would lose some of a `u64`'s.
fn decimal(text: &str) -> Option<Option<u128>> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.chars().chain(fraction.chars()).filter(|&c| c != '_');
    let shift = i64::from(exponent.parse::<i32>().ok()?)
        - fraction.chars().filter(|&c| c != '_').count() as i64;
    if accumulate(digits(), 10)? == Some(0) {
        return Some(Some(0));
    }
    let kept = (digits().count() as i64 + shift.min(0)).max(0) as usize;
    let magnitude =
        accumulate(digits().take(kept), 10).filter(|_| digits().skip(kept).all(|c| c == '0'))?;
    Some(magnitude.and_then(|int| int.checked_mul(10u128.checked_pow(shift.max(0) as u32)?)))
}

#[cold]
pub(crate) fn not_a_number(expected: &str, text: &str) -> Error {
    let error = Error::expected(expected);
    if text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok() {
        return error.with_hint("use a point for decimals, and no comma between thousands");
    }
    error
}
