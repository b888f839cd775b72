//! What the binary operators do to each type of value.

use std::cmp::Ordering;

use convar_core::internal::{get_type, limits};
use convar_core::{Error, Kind, Number, Result};

use super::operator::Operator::{self, *};
use super::value::{Value, create_arithmetic_error};

/// The type of a floating-point result, which is the wider type of the operands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precision {
    Untyped,
    F32,
    F64,
}

/// An operand as a float, unless it is an integer that an `f32` cannot represent.
#[inline]
fn get_float(value: &Value) -> Option<(f64, Precision)> {
    match *value {
        Value::Number(Number::F64(float)) => Some((float, Precision::F64)),
        Value::Number(Number::F32(float)) => Some((float.into(), Precision::F32)),
        Value::UntypedFloat(float) => Some((float, Precision::Untyped)),
        Value::Number(Number::Int(int @ -0x100_0000..=0x100_0000)) => {
            Some((f64::from(int as i32), Precision::Untyped))
        }
        _ => None,
    }
}

impl Operator {
    #[inline]
    fn is_satisfied_by(self, order: Option<Ordering>) -> bool {
        match self {
            Equal => order.is_some_and(Ordering::is_eq),
            Less => order.is_some_and(Ordering::is_lt),
            LessOrEqual => order.is_some_and(Ordering::is_le),
            Greater => order.is_some_and(Ordering::is_gt),
            GreaterOrEqual => order.is_some_and(Ordering::is_ge),
            _ => !order.is_some_and(Ordering::is_eq),
        }
    }

    /// Replaces `left` with the result.
    #[inline(always)]
    pub fn apply_in_place(self, left: &mut Value, right: &Value) -> Result<()> {
        left.assign(self.apply_inline(left, right)?);
        Ok(())
    }

    pub fn apply(self, left: &Value, right: &Value) -> Result<Value> {
        self.apply_inline(left, right)
    }

    #[inline(always)]
    fn apply_inline(self, left: &Value, right: &Value) -> Result<Value> {
        if let (&Value::Number(Number::Int(a)), &Value::Number(Number::Int(b))) = (left, right) {
            return self.apply_to_integers(a, b);
        }
        match (get_float(left), get_float(right)) {
            (Some(a), Some(b)) => self.apply_to_floats(a.0, b.0, a.1.max(b.1)),
            _ => self.apply_to_mixed_operands(left, right),
        }
    }

    /// Handles durations, a large integer with a float, and what is not a number.
    #[inline(never)]
    fn apply_to_mixed_operands(self, left: &Value, right: &Value) -> Result<Value> {
        match (left.as_number(), right.as_number()) {
            (Some(a @ Number::Nanos(_)), Some(b)) | (Some(a), Some(b @ Number::Nanos(_))) => {
                let result = self.apply_to_durations(a, b);
                result.unwrap_or_else(|| Err(self.create_mismatch_error(left, right)))
            }
            // The integer is compared exactly, since a float may not be able to represent it.
            (Some(a), Some(b)) if self.is_comparison() => {
                let widen = |number| {
                    if let Number::F32(float) = number { Number::F64(float.into()) } else { number }
                };
                Ok(Value::Bool(self.is_satisfied_by(widen(a).partial_cmp(&widen(b)))))
            }
            (Some(a), Some(b)) => {
                let is_untyped = matches!(
                    (left, right),
                    (Value::UntypedFloat(_), _) | (_, Value::UntypedFloat(_))
                );
                let precision = if is_untyped { Precision::Untyped } else { Precision::F64 };
                self.apply_to_floats(a.to_f64(), b.to_f64(), precision)
            }
            _ => self.apply_to_others(left, right, false),
        }
    }

    #[inline(always)]
    fn apply_to_floats(self, left: f64, right: f64, precision: Precision) -> Result<Value> {
        let round =
            |float: f64| if precision == Precision::F32 { f64::from(float as f32) } else { float };
        let (a, b) = (round(left), round(right));
        let result = round(match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide | Remainder if b == 0.0 => return Err(create_division_error()),
            Power if a == 0.0 && b < 0.0 => return Err(create_division_error()),
            Divide => a / b,
            Remainder => a.rem_euclid(b),
            Power => a.powf(b),
            _ if self.is_comparison() => {
                return Ok(Value::Bool(self.is_satisfied_by(a.partial_cmp(&b))));
            }
            _ => {
                return Err(create_arithmetic_error(
                    "this operator needs integers, flags or bools",
                ));
            }
        });
        if !result.is_finite() {
            check_finite(result, a.is_finite() && b.is_finite())?;
        }
        Ok(match precision {
            Precision::Untyped => Value::UntypedFloat(result),
            Precision::F32 => Value::Number(Number::F32(result as f32)),
            Precision::F64 => Value::Number(Number::F64(result)),
        })
    }

    #[inline]
    fn apply_to_integers(self, a: i128, b: i128) -> Result<Value> {
        let shift = || u32::try_from(b).ok().filter(|bits| *bits < 64);
        let exact = match self {
            Add => a.checked_add(b),
            Subtract => a.checked_sub(b),
            Multiply => a.checked_mul(b),
            Divide | Remainder if b == 0 => return Err(create_division_error()),
            Divide if a.checked_rem(b) != Some(0) => {
                return Ok(Value::UntypedFloat(Number::Int(a).to_f64() / Number::Int(b).to_f64()));
            }
            Divide => a.checked_div(b),
            Remainder => a.checked_rem_euclid(b),
            Power if b < 0 => {
                return self.apply(&Value::UntypedFloat(a as f64), &Value::UntypedFloat(b as f64));
            }
            Power => u32::try_from(b).ok().and_then(|exponent| a.checked_pow(exponent)),
            BitOr => Some(a | b),
            BitXor => Some(a ^ b),
            BitAnd => Some(a & b),
            BitClear => Some(a & !b),
            ShiftLeft => shift().and_then(|bits| a.checked_mul(1 << bits)),
            ShiftRight => shift().map(|bits| a >> bits),
            Or | And => {
                return Err(create_arithmetic_error("expected true or false, not an integer"));
            }
            _ => return Ok(Value::Bool(self.is_satisfied_by(Some(a.cmp(&b))))),
        };
        check_integer(exact)
    }

    fn apply_to_durations(self, a: Number, b: Number) -> Option<Result<Value>> {
        use Number::{Int, Nanos};
        let duration = |nanos: Option<i128>| {
            nanos
                .filter(|nanos| nanos.unsigned_abs() < 1 << 96)
                .map(|nanos| Value::Number(Nanos(nanos)))
                .ok_or_else(create_overflow_error)
        };
        let scaled = |nanos: f64| duration(nanos.is_finite().then(|| nanos.round() as i128));
        Some(match (self, a, b) {
            (_, Nanos(_), Nanos(_) | Int(0)) | (_, Int(0), Nanos(_)) if self.is_comparison() => {
                Ok(Value::Bool(self.is_satisfied_by(a.partial_cmp(&b))))
            }
            (Divide | Remainder, _, _) if b.to_f64() == 0.0 => Err(create_division_error()),
            (Add, Nanos(a), Nanos(b)) => duration(a.checked_add(b)),
            (Subtract, Nanos(a), Nanos(b)) => duration(a.checked_sub(b)),
            (Remainder, Nanos(a), Nanos(b)) => duration(a.checked_rem_euclid(b)),
            (Divide, Nanos(a), Nanos(b)) => self.apply_to_integers(a, b),
            (_, Nanos(_), Nanos(_)) => return None,
            (Multiply, Nanos(a), Int(b)) | (Multiply, Int(b), Nanos(a)) => {
                duration(a.checked_mul(b))
            }
            (Multiply, Nanos(a), factor) | (Multiply, factor, Nanos(a)) => {
                scaled(a as f64 * factor.to_f64())
            }
            (Divide, Nanos(a), Int(b)) => duration(a.checked_div(b)),
            (Divide, Nanos(a), divisor) => scaled(a as f64 / divisor.to_f64()),
            _ => return None,
        })
    }

    /// With `is_compound`, the operator is part of an assignment, so integers stay integers.
    #[inline(never)]
    fn apply_to_others(self, left: &Value, right: &Value, is_compound: bool) -> Result<Value> {
        let combine = |left: &Value, right: &Value| {
            if is_compound { self.apply_compound(left, right) } else { self.apply(left, right) }
        };
        let to_result = |same: bool| Ok(Value::Bool(same == (self == Equal)));
        let tests_equality = matches!(self, Equal | NotEqual);
        let as_bool = |side: &Value| match *side {
            Value::Bool(value) => Some(value),
            Value::Number(Number::Int(bit @ 0..=1)) => Some(bit == 1),
            _ => None,
        };
        match (left, right, left.as_typed(), right.as_typed()) {
            (Value::None, ..) | (_, Value::None, ..) if tests_equality => {
                to_result(matches!((left, right), (Value::None, Value::None)))
            }
            (_, Value::Word(text) | Value::Text(text), Some((ty, _)), _) => {
                combine(left, &Value::parse(ty, text)?)
            }
            (Value::Word(text) | Value::Text(text), _, _, Some((ty, _)))
                if !(self == Add && matches!(left, Value::Text(_))) =>
            {
                combine(&Value::parse(ty, text)?, right)
            }
            (Value::Bool(_), Value::Word(text), ..) => {
                combine(left, &Value::parse(get_type::<convar_types::Bool>(), text)?)
            }
            (.., Some((a, left)), Some((b, right)))
                if tests_equality && a.info.is_same_type(b.info) =>
            {
                to_result(a.are_equal(&left, &right))
            }
            (Value::Text(a), Value::Text(b) | Value::Word(b), ..) if self.is_comparison() => {
                Ok(Value::Bool(self.is_satisfied_by(Some(a.cmp(b)))))
            }
            (Value::Text(text), ..) if self == Add && !matches!(right, Value::Word(_)) => {
                let joined = format!("{text}{}", right.to_text());
                limits::check_value(joined.len()).map(|()| Value::Text(joined))
            }
            (.., Some((ty, _)), _)
                if ty.kind() == Kind::Flags && matches!(self, Add | Subtract) =>
            {
                (if self == Add { BitOr } else { BitClear }).apply(left, right)
            }
            (Value::Word(_), ..) | (_, Value::Word(_), ..) | (.., Some(_), _) | (.., Some(_)) => {
                let (a, b) = (left.to_untyped()?, right.to_untyped()?);
                if a.as_typed().is_some() || b.as_typed().is_some() {
                    Err(self.create_mismatch_error(left, right))
                } else {
                    combine(&a, &b)
                }
            }
            (Value::List(a), Value::List(b), ..) if tests_equality => {
                let mut pairs = a.iter().zip(b).map(|(a, b)| Equal.apply(a, b)?.to_bool());
                to_result(
                    a.len() == b.len()
                        && pairs.try_fold(true, |all, same| same.map(|same| all && same))?,
                )
            }
            (Value::List(a), Value::List(b), ..) if a.len() == b.len() => {
                a.iter().zip(b).map(|(a, b)| combine(a, b)).collect::<Result<_>>().map(Value::List)
            }
            (Value::List(_), Value::List(_), ..) => Err(self.create_mismatch_error(left, right)),
            (Value::List(items), ..) => items
                .iter()
                .map(|item| combine(item, right))
                .collect::<Result<_>>()
                .map(Value::List),
            (_, Value::List(items), ..) if !is_compound => {
                items.iter().map(|item| combine(left, item)).collect::<Result<_>>().map(Value::List)
            }
            _ => match (self, as_bool(left), as_bool(right)) {
                (Equal | NotEqual, Some(a), Some(b)) => to_result(a == b),
                (BitOr | Or, Some(a), Some(b)) => Ok(Value::Bool(a | b)),
                (BitAnd | And, Some(a), Some(b)) => Ok(Value::Bool(a & b)),
                (BitXor, Some(a), Some(b)) => Ok(Value::Bool(a ^ b)),
                (BitClear, Some(a), Some(b)) => Ok(Value::Bool(a & !b)),
                _ => Err(self.create_mismatch_error(left, right)),
            },
        }
    }

    /// The new value for `left op= right`. Into an integer it truncates toward zero.
    #[inline]
    pub fn apply_compound(self, left: &Value, right: &Value) -> Result<Value> {
        match (left, right) {
            (&Value::Number(Number::Int(a)), &Value::Number(Number::Int(b))) if self != Divide => {
                self.apply_to_integers(a, b)
            }
            _ => self.apply_inexact_compound(left, right),
        }
    }

    fn apply_inexact_compound(self, left: &Value, right: &Value) -> Result<Value> {
        match (left.as_number(), right.as_number()) {
            // Going through a float would lose a large integer's last digits.
            (Some(Number::Int(_)), Some(float @ (Number::F32(_) | Number::F64(_))))
                if float.to_f64().fract() == 0.0 && float.to_f64().abs() < 1e19 =>
            {
                self.apply_compound(left, &Value::Number(Number::Int(float.to_f64() as i128)))
            }
            (Some(Number::Int(a)), Some(Number::Int(b))) if self == Divide && b != 0 => {
                check_integer(a.checked_div(b))
            }
            (Some(Number::Int(int)), Some(float @ (Number::F32(_) | Number::F64(_))))
                if matches!(self, Add | Subtract) && float.to_f64().abs() < 1e19 =>
            {
                let step =
                    if self == Add { snap_to_integer(float) } else { -snap_to_integer(float) };
                let below = int.checked_add(step.floor() as i128);
                check_integer(
                    below.map(|below| below + i128::from(below < 0 && step.fract() != 0.0)),
                )
            }
            (Some(Number::Int(int)), Some(Number::F32(_) | Number::F64(_)))
                if int.unsigned_abs() > 1 << 53 =>
            {
                Err(create_arithmetic_error(
                    "the integer is too large to be combined exactly with a fraction",
                ))
            }
            (Some(Number::Int(_)), Some(_)) => match self.apply(left, right)?.as_number() {
                Some(Number::Int(int)) => Ok(Value::Number(Number::Int(int))),
                Some(Number::Nanos(_)) | None => Err(self.create_mismatch_error(left, right)),
                Some(float) => check_integer(Some(snap_to_integer(float) as i128)),
            },
            (Some(a), Some(b)) if let Some(sum) = self.add_decimals(a, b) => Ok(sum),
            (Some(_), Some(_)) => self.apply(left, right),
            _ => self.apply_to_others(left, right, true),
        }
    }

    /// Adds or subtracts a step with a fraction in decimal, if both operands are short decimals. Ten
    /// steps of 0.1 then reach exactly 1, where binary rounding errors would accumulate.
    fn add_decimals(self, left: Number, step: Number) -> Option<Value> {
        let is_float = |number| matches!(number, Number::F32(_) | Number::F64(_));
        if !matches!(self, Add | Subtract)
            || !is_float(left)
            || !is_float(step)
            || step.to_f64().fract() == 0.0
        {
            return None;
        }
        let scale_up = |number: Number, scale: f64| {
            let digits = (number.to_f64() * scale).round();
            (digits.abs() < 1e15 && Number::F64(digits / scale) == number).then_some(digits)
        };
        let sum = [1e1, 1e2, 1e3, 1e4, 1e5, 1e6].into_iter().find_map(|scale| {
            let (a, b) = (scale_up(left, scale)?, scale_up(step, scale)?);
            Some(if self == Add { a + b } else { a - b } / scale)
        })?;
        Some(Value::Number(if let Number::F32(_) = left {
            Number::F32(sum as f32)
        } else {
            Number::F64(sum)
        }))
    }

    #[cold]
    fn create_mismatch_error(self, left: &Value, right: &Value) -> Error {
        let error = create_arithmetic_error(format_args!(
            "this operator cannot combine {} with {}",
            left.describe_type(),
            right.describe_type()
        ));
        let is_duration = |side: &Value| matches!(side, Value::Number(Number::Nanos(_)));
        if is_duration(left) != is_duration(right) {
            error.with_hint("give a unit, as in 5s")
        } else {
            error
        }
    }
}

/// The whole number that only rounding keeps `float` from being, as in `100 * 0.29`; or else `float`.
fn snap_to_integer(float: Number) -> f64 {
    let epsilon = if let Number::F32(_) = float { f32::EPSILON.into() } else { f64::EPSILON };
    let (real, whole) = (float.to_f64(), float.to_f64().round());
    if (real - whole).abs() <= (epsilon * real.abs()).clamp(f64::EPSILON, 0.05) {
        whole
    } else {
        real
    }
}

/// An integer result, which has to fit an `i64` or a `u64`.
#[inline]
pub(super) fn check_integer(exact: Option<i128>) -> Result<Value> {
    let fits = |int: &i128| (i128::from(i64::MIN)..=i128::from(u64::MAX)).contains(int);
    exact.filter(fits).map(|int| Value::Number(Number::Int(int))).ok_or_else(create_overflow_error)
}

/// A float result must be a number, and finite if its operands were.
pub(super) fn check_finite(result: f64, are_operands_finite: bool) -> Result<()> {
    if result.is_nan() {
        return Err(create_arithmetic_error("the result is not a number"));
    }
    if result.is_infinite() && are_operands_finite { Err(create_overflow_error()) } else { Ok(()) }
}

#[cold]
fn create_overflow_error() -> Error {
    create_arithmetic_error("overflow: the result is too large")
}

#[cold]
fn create_division_error() -> Error {
    create_arithmetic_error("division by zero")
}
