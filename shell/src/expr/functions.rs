//! The built-in functions.

use convar_core::{Error, ErrorKind, Number, Result};

use super::arithmetic::{check_finite, check_integer};
use super::operator::Operator;
use super::value::{Value, create_arithmetic_error};

pub struct Function {
    pub name: &'static str,
    /// How many arguments it takes. `None` is one or more.
    arity: Option<usize>,
    compute: fn(&[Value]) -> Result<Value>,
}

pub static FUNCTIONS: [Function; 12] = [
    Function { name: "min", arity: None, compute: |all| find_extreme(all, Operator::Less) },
    Function { name: "max", arity: None, compute: |all| find_extreme(all, Operator::Greater) },
    Function { name: "abs", arity: Some(1), compute: |x| map_numbers(&x[0], &abs) },
    Function {
        name: "clamp",
        arity: Some(3),
        compute: |x| map_numbers(&x[0], &|value| clamp(value, &x[1], &x[2])),
    },
    Function {
        name: "floor",
        arity: Some(1),
        compute: |x| map_numbers(&x[0], &|value| apply_rounding(value, f64::floor)),
    },
    Function {
        name: "ceil",
        arity: Some(1),
        compute: |x| map_numbers(&x[0], &|value| apply_rounding(value, f64::ceil)),
    },
    Function {
        name: "round",
        arity: Some(1),
        compute: |x| map_numbers(&x[0], &|value| apply_rounding(value, f64::round)),
    },
    Function {
        name: "sqrt",
        arity: Some(1),
        compute: |x| map_numbers(&x[0], &|value| apply_float_function(value, f64::sqrt)),
    },
    Function {
        name: "sin",
        arity: Some(1),
        compute: |x| map_numbers(&x[0], &|value| apply_float_function(value, f64::sin)),
    },
    Function {
        name: "cos",
        arity: Some(1),
        compute: |x| map_numbers(&x[0], &|value| apply_float_function(value, f64::cos)),
    },
    Function { name: "lerp", arity: Some(3), compute: lerp },
    Function { name: "len", arity: Some(1), compute: |x| get_length(&x[0]) },
];

impl Function {
    #[inline]
    pub(super) fn is_named(&self, name: &str) -> bool {
        // The first comparison rejects nearly all other names.
        name.as_bytes().first().map(u8::to_ascii_lowercase) == self.name.bytes().next()
            && self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn call(&self, arguments: &[Value]) -> Result<Value> {
        (self.compute)(arguments).map_err(|error| error.about(self.name))
    }

    #[inline]
    pub(super) fn check_arity(&self, actual: usize) -> Result<()> {
        if self.arity.map_or(actual > 0, |expected| expected == actual) {
            return Ok(());
        }
        let expected = self.arity.map_or("1 or more".into(), |expected| expected.to_string());
        Err(Error::new(ErrorKind::Syntax, format_args!("takes {expected} arguments, not {actual}"))
            .about(self.name))
    }
}

/// Applies `function` to a number, or to each number of a vector.
pub(super) fn map_numbers(
    value: &Value,
    function: &dyn Fn(&Value) -> Result<Value>,
) -> Result<Value> {
    if value.as_number().is_some() {
        return function(value);
    }
    match value.to_untyped()? {
        Value::List(items) => items
            .iter()
            .map(|item| map_numbers(item, function))
            .collect::<Result<_>>()
            .map(Value::List),
        single => function(&single),
    }
}

fn find_extreme(all: &[Value], comparison: Operator) -> Result<Value> {
    if let [only] = all
        && let Value::List(items) = only.to_untyped()?
    {
        return find_extreme(&items, comparison);
    }
    let (first, others) =
        all.split_first().ok_or_else(|| create_arithmetic_error("the list is empty"))?;
    others
        .iter()
        .try_fold(first, |best, next| match comparison.apply(next, best)? {
            Value::List(_) => {
                Err(create_arithmetic_error("takes single values, or one list of them"))
            }
            is_better => Ok(if is_better.to_bool()? { next } else { best }),
        })
        .cloned()
}

fn clamp(value: &Value, min: &Value, max: &Value) -> Result<Value> {
    if Operator::Greater.apply(min, max)?.to_bool()? {
        return Err(create_arithmetic_error("the minimum is above the maximum"));
    }
    let raised = find_extreme(&[value.clone(), min.clone()], Operator::Greater)?;
    find_extreme(&[raised, max.clone()], Operator::Less)
}

pub(super) fn negate(value: &Value) -> Result<Value> {
    Operator::Multiply.apply(value, &Value::Number(Number::Int(-1)))
}

pub(super) fn invert(value: &Value) -> Result<Value> {
    match *value {
        Value::Number(Number::Int(bits)) => Ok(Value::Number(Number::Int(!bits))),
        _ => value.to_bool().map(|value| Value::Bool(!value)),
    }
}

fn abs(value: &Value) -> Result<Value> {
    if Operator::Less.apply(value, &Value::Number(Number::Int(0)))?.to_bool()? {
        negate(value)
    } else {
        Ok(value.clone())
    }
}

fn apply_float_function(value: &Value, function: fn(f64) -> f64) -> Result<Value> {
    let result = match *value {
        Value::Number(Number::F32(float)) => {
            Value::Number(Number::F32(function(float.into()) as f32))
        }
        Value::Number(Number::F64(float)) => Value::Number(Number::F64(function(float))),
        Value::Number(Number::Int(int)) => Value::UntypedFloat(function(int as f64)),
        Value::UntypedFloat(float) => Value::UntypedFloat(function(float)),
        _ => {
            return Err(create_arithmetic_error(format_args!(
                "expected a number, not {}",
                value.describe_type()
            )));
        }
    };
    check_finite(result.as_number().map_or(0.0, Number::to_f64), false).map(|()| result)
}

/// The result is an integer where one can hold it, so that it serves as an index or a shift.
fn apply_rounding(value: &Value, function: fn(f64) -> f64) -> Result<Value> {
    if let Value::Number(Number::Int(_)) = value {
        return Ok(value.clone());
    }
    let result = apply_float_function(value, function)?;
    check_integer(result.as_number().map(|number| number.to_f64() as i128)).or(Ok(result))
}

fn lerp(x: &[Value]) -> Result<Value> {
    let span = Operator::Subtract.apply(&x[1], &x[0])?;
    Operator::Add.apply(&x[0], &Operator::Multiply.apply(&span, &x[2])?)
}

pub(super) fn get_length(value: &Value) -> Result<Value> {
    match value.to_untyped()? {
        Value::List(items) => check_integer(Some(items.len() as i128)),
        Value::Text(text) => check_integer(Some(text.chars().count() as i128)),
        other => {
            Err(create_arithmetic_error(format_args!("{} has no length", other.describe_type())))
        }
    }
}
