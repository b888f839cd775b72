//! An evaluator of expression trees, written from `docs/language.md`. It shares no code with convar.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Integer(i128),
    Float(f64),
    Bool(bool),
}

#[derive(Clone, Debug)]
pub enum Expression {
    /// A literal or a name, with its value.
    Leaf(&'static str, Value),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Binary(Box<Expression>, &'static str, Box<Expression>),
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// The console must report an arithmetic error.
    Error,
    /// The manual does not define the result, so the input is skipped.
    Unspecified,
}

pub fn evaluate(expression: &Expression) -> Result<Value, Failure> {
    match expression {
        Expression::Leaf(_, value) => Ok(*value),
        Expression::Negate(operand) => match evaluate(operand)? {
            Value::Integer(integer) => check_integer(Some(-integer)),
            Value::Float(float) => Ok(Value::Float(-float)),
            Value::Bool(_) => Err(Failure::Unspecified),
        },
        Expression::Not(operand) => Ok(Value::Bool(evaluate(operand)? == Value::Bool(false))),
        Expression::Binary(left, operator, right) => match (evaluate(left)?, *operator) {
            (result @ Value::Bool(false), "&&") | (result @ Value::Bool(true), "||") => Ok(result),
            (_, "&&" | "||") => evaluate(right),
            (left, _) => match (left, evaluate(right)?) {
                (Value::Integer(a), Value::Integer(b)) => apply_to_integers(a, operator, b),
                (a, b) => apply_to_floats(convert_to_float(a)?, operator, convert_to_float(b)?),
            },
        },
    }
}

fn apply_to_integers(a: i128, operator: &str, b: i128) -> Result<Value, Failure> {
    check_integer(match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" | "%" if b == 0 => None,
        "/" if a % b == 0 => Some(a / b),
        "%" => Some(a.rem_euclid(b)),
        "**" if b > 1_000 => return Err(Failure::Unspecified),
        "**" if b >= 0 => a.checked_pow(b as u32),
        "/" | "**" => {
            let [a, b] = [a, b].map(|integer| convert_to_float(Value::Integer(integer)));
            return apply_to_floats(a?, operator, b?);
        }
        "|" => Some(a | b),
        "^" => Some(a ^ b),
        "&" => Some(a & b),
        "&^" => Some(a & !b),
        "<<" | ">>" if !(0..64).contains(&b) => return Err(Failure::Unspecified),
        "<<" => a.checked_mul(1 << b),
        ">>" => Some(a >> b),
        _ => return Ok(compare(operator, a.cmp(&b))),
    })
}

fn apply_to_floats(a: f64, operator: &str, b: f64) -> Result<Value, Failure> {
    let result = match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "%" => a.rem_euclid(b),
        "**" => a.powf(b),
        "|" | "^" | "&" | "&^" | "<<" | ">>" => return Err(Failure::Unspecified),
        _ => return Ok(compare(operator, a.partial_cmp(&b).expect("no operand is NaN"))),
    };
    if result.is_finite() { Ok(Value::Float(result)) } else { Err(Failure::Error) }
}

fn compare(operator: &str, ordering: Ordering) -> Value {
    Value::Bool(match operator {
        "==" => ordering.is_eq(),
        "!=" => ordering.is_ne(),
        "<" => ordering.is_lt(),
        "<=" => ordering.is_le(),
        ">" => ordering.is_gt(),
        ">=" => ordering.is_ge(),
        _ => panic!("unknown operator {operator}"),
    })
}

/// An integer result must fit `i64` or `u64`.
fn check_integer(result: Option<i128>) -> Result<Value, Failure> {
    let is_in_range = |integer: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(integer);
    result.filter(is_in_range).map(Value::Integer).ok_or(Failure::Error)
}

fn convert_to_float(value: Value) -> Result<f64, Failure> {
    match value {
        Value::Integer(integer) if integer.abs() <= 1 << 53 => Ok(integer as f64),
        Value::Float(float) => Ok(float),
        _ => Err(Failure::Unspecified),
    }
}
