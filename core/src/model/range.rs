//! Numeric ranges.

use std::fmt::{self, Display};

use super::number::{AsNumber, Number};
use crate::error::{Error, Result};

/// One end of a [`Range`].
#[derive(Clone, Copy)]
pub enum Bound {
    /// No limit.
    Open,
    /// A numeric literal.
    Literal(Number),
    /// A constant expression, whose type is not known to the macro.
    Constant(&'static dyn AsNumber),
}

impl Bound {
    pub(crate) fn get_number(&self) -> Option<Number> {
        match self {
            Self::Open => None,
            Self::Literal(number) => Some(*number),
            Self::Constant(constant) => Some(constant.as_number()),
        }
    }

    /// The bound as an `f64`, with `open` for no limit. It is NaN where that takes a call.
    const fn to_const_f64(self, open: f64) -> f64 {
        match self {
            Self::Open => open,
            Self::Literal(Number::Int(int)) => int as f64,
            Self::Literal(Number::F64(float)) => float,
            _ => f64::NAN,
        }
    }
}

/// The numbers that a place accepts.
#[derive(Clone, Copy)]
pub struct Range {
    start: Bound,
    end: Bound,
    /// Any number strictly between these is accepted, however the bounds are rounded for its type.
    interior: [f32; 2],
    /// Whether the maximum itself is accepted.
    pub inclusive: bool,
}

impl Range {
    /// The range from `start` to `end`. The macros call this for `range = …`.
    pub const fn new(start: Bound, end: Bound, inclusive: bool) -> Self {
        let (min, max) = (start.to_const_f64(f64::NEG_INFINITY), end.to_const_f64(f64::INFINITY));
        Self { start, end, interior: [(min as f32).next_up(), (max as f32).next_down()], inclusive }
    }

    /// The lower bound, if there is one.
    #[inline]
    pub fn min(&self) -> Option<Number> {
        self.start.get_number()
    }

    /// The upper bound, if there is one.
    #[inline]
    pub fn max(&self) -> Option<Number> {
        self.end.get_number()
    }

    /// Checks that the range contains `number`.
    ///
    /// # Errors
    /// Fails, naming the range, if it does not.
    #[inline]
    pub fn check(&self, number: Number) -> Result<()> {
        let ([min, max], float) = (self.interior, number.to_f64());
        if f64::from(min) < float && float < f64::from(max) {
            Ok(())
        } else {
            self.check_exactly(number)
        }
    }

    #[inline(never)]
    fn check_exactly(&self, number: Number) -> Result<()> {
        let is_below = |max| if self.inclusive { number <= max } else { number < max };
        if self.min().is_none_or(|min| number >= min) && self.max().is_none_or(is_below) {
            Ok(())
        } else {
            Err(self.create_error())
        }
    }

    #[cold]
    fn create_error(&self) -> Error {
        Error::expected(format_args!("a value in the range {self}"))
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.min().iter().try_for_each(|min| write!(f, "{min}"))?;
        f.write_str(if self.inclusive { "..=" } else { ".." })?;
        self.max().iter().try_for_each(|max| write!(f, "{max}"))
    }
}
