//! Numbers as ranges and expressions see them, whatever type holds them.

use std::cmp::Ordering;
use std::fmt::{self, Display, NumBuffer, Write};
use std::time::Duration;

/// A value as a number, in the unit in which it is shown.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// An exact integer.
    Int(i128),
    /// An `f32`. The other operand is rounded to `f32` too, so that 0.1 equals 0.1.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A duration, in nanoseconds.
    Nanos(i128),
}

impl Number {
    /// The nearest `f64`. A duration counts in seconds.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            // The narrow conversion is one instruction, and the wide one a library call.
            Self::Int(int) => {
                i64::try_from(int).map_or_else(|_| convert_wide_integer(int), |int| int as f64)
            }
            Self::F32(float) => float.into(),
            Self::F64(float) => float,
            Self::Nanos(nanos) => convert_wide_integer(nanos) / 1e9,
        }
    }

    /// Appends the shortest text that parses back to this number.
    #[inline]
    pub fn push_to(self, out: &mut String) {
        let mut buffer = zmij::Buffer::new();
        match self {
            Self::Int(int) => out.push_str(int.format_into(&mut NumBuffer::new())),
            Self::F32(float) => out.push_str(strip_zero_fraction(buffer.format(float))),
            Self::F64(float) => out.push_str(strip_zero_fraction(buffer.format(float))),
            Self::Nanos(nanos) => push_duration(nanos, out),
        }
    }
}

#[cold]
#[inline(never)]
fn convert_wide_integer(int: i128) -> f64 {
    int as f64
}

#[inline]
fn strip_zero_fraction(text: &str) -> &str {
    text.strip_suffix(".0").unwrap_or(text)
}

fn push_duration(nanos: i128, out: &mut String) {
    const SECOND: u128 = 1_000_000_000;
    const UNITS: [(&str, u128); 7] = [
        ("d", 86_400 * SECOND),
        ("h", 3_600 * SECOND),
        ("m", 60 * SECOND),
        ("s", SECOND),
        ("ms", 1_000_000),
        ("us", 1_000),
        ("ns", 1),
    ];
    let mut rest = nanos.unsigned_abs();
    let mut separator = if nanos < 0 { "-" } else { "" };
    for (unit, size) in UNITS {
        if rest >= size {
            let _ = write!(out, "{separator}{}{unit}", rest / size);
            (rest, separator) = (rest % size, " ");
        }
    }
    if nanos == 0 {
        out.push_str("0s");
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.push_to(&mut text);
        f.write_str(&text)
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        use Number::{F32, F64, Int, Nanos};
        let (left, right) = match (*self, *other) {
            (Int(a), Int(b)) | (Nanos(a), Nanos(b)) => return a.partial_cmp(&b),
            (F32(a), b) => return a.partial_cmp(&(b.to_f64() as f32)),
            (a, F32(b)) => return (a.to_f64() as f32).partial_cmp(&b),
            (a, b) => (a.to_f64(), b.to_f64()),
        };
        // Past 2^53 several integers round to one float, so a tie is resolved by comparing integers.
        match (left.partial_cmp(&right)?, *self, *other) {
            (Ordering::Equal, Int(a), F64(b)) => a.partial_cmp(&(b as i128)),
            (Ordering::Equal, F64(a), Int(b)) => (a as i128).partial_cmp(&b),
            (order, ..) => Some(order),
        }
    }
}

/// A Rust type that can be a bound of a range.
pub trait AsNumber: Sync {
    /// The value as a number.
    fn as_number(&self) -> Number;
}

macro_rules! as_number {
    ($($($ty:ty)+ => |$value:ident| $number:expr;)+) => {$($(
        impl AsNumber for $ty {
            #[inline]
            fn as_number(&self) -> Number {
                let $value = *self;
                $number
            }
        }
    )+)+};
}

as_number! {
    i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize => |int| Number::Int(int as i128);
    u128 => |int| i128::try_from(int).map_or(Number::F64(int as f64), Number::Int);
    f32 => |float| Number::F32(float);
    f64 => |float| Number::F64(float);
    Duration => |time| Number::Nanos(time.as_nanos() as i128);
}
