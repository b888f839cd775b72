//! The values that expressions operate on.

use convar_core::internal::walk::{Leaf, Node, Shape};
use convar_core::internal::words::push_quoted;
use convar_core::internal::{Type, Value as ErasedValue};
use convar_core::{Error, ErrorKind, FieldData, Kind, Number, Result, Words};

use crate::path::read::list_parts;

#[derive(Clone)]
pub enum Value {
    Number(Number),
    /// A literal with a fraction, or a quotient. Combined with an `f32`, it is rounded to one.
    UntypedFloat(f64),
    Bool(bool),
    Text(String),
    /// An unknown name, which may still be a choice of the other operand's type.
    Word(String),
    List(Vec<Value>),
    /// A colour, or any other leaf that is not a plain number, bool or text.
    Typed(Box<(Type, ErasedValue)>),
    /// A choice or a set of flags. It fits in a word, so a watch of one allocates nothing.
    Choice(Type, u64),
    None,
}

#[cold]
pub fn create_arithmetic_error(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Arithmetic, message)
}

/// Whether arithmetic treats the number of a value of `ty` as that value.
#[inline]
fn is_numeric(ty: Type) -> bool {
    matches!(ty.kind(), Kind::Integer | Kind::Float | Kind::Duration | Kind::Optional)
}

impl Value {
    #[inline]
    pub fn from_erased(ty: Type, value: &ErasedValue) -> Self {
        match is_numeric(ty).then(|| ty.number(value)).flatten() {
            Some(number) => Self::Number(number),
            None => Self::from_non_number(ty, value),
        }
    }

    #[inline]
    pub fn from_leaf(leaf: Leaf) -> Self {
        match is_numeric(leaf.ty).then(|| leaf.number()).flatten() {
            Some(number) => Self::Number(number),
            None => Self::from_non_number(leaf.ty, &leaf.value()),
        }
    }

    /// The value of `node`, or `None` for a struct or a collection. An enum is its variant's name.
    /// Sets `has_read_text` for a leaf that holds free text.
    #[inline]
    pub fn from_node(node: &Node, has_read_text: &mut bool) -> Result<Option<Self>> {
        node.constraints.flags.check_readable()?;
        match node.shape {
            Shape::Leaf(leaf) => {
                *has_read_text |= leaf.ty.is_textual();
                Ok(Some(Self::from_leaf(leaf)))
            }
            Shape::Absent => Ok(Some(Self::None)),
            Shape::Record(Some(variant)) => Ok(Some(Self::Text(variant.into()))),
            Shape::Opaque => Err(Error::new(ErrorKind::Shape, "is opaque")),
            _ => Ok(None),
        }
    }

    /// The value as one of `ty`, if that needs no conversion through text.
    #[inline]
    pub fn to_erased(&self, ty: Type) -> Option<ErasedValue> {
        ty.convert_number(self.as_number()?)
    }

    /// Replaces this value, and [discards](Value::discard) the old one.
    #[inline]
    pub fn assign(&mut self, new: Self) {
        std::mem::replace(self, new).discard();
    }

    /// Drops the value. Unlike `drop`, it makes no call for one that owns nothing.
    #[inline]
    pub fn discard(self) {
        if let Self::Number(_) | Self::UntypedFloat(_) | Self::Bool(_) | Self::None = self {
            std::mem::forget(self);
        }
    }

    fn from_non_number(ty: Type, value: &ErasedValue) -> Self {
        match (ty.kind(), ty.number(value), value.as_word()) {
            (Kind::Bool, Some(Number::Int(bits)), _) => Self::Bool(match ty.field {
                FieldData::Mask(mask) => bits & i128::from(*mask) != 0,
                _ => bits != 0,
            }),
            (Kind::Choice | Kind::Flags, _, Some(word)) => Self::Choice(ty, word),
            (Kind::Text, ..) => Self::Text(ty.text(value)),
            (Kind::Optional, ..) if ty.text(value) == "none" => Self::None,
            _ => Self::Typed(Box::new((ty, value.clone()))),
        }
    }

    /// A command's reply, which is a number or a bool if it parses as one.
    pub fn from_reply(reply: String) -> Self {
        let integer = reply.parse().map(|integer| Self::Number(Number::Int(integer))).ok();
        let parse_float =
            || reply.parse().ok().filter(|float: &f64| float.is_finite()).map(Self::UntypedFloat);
        let parse_bool = || reply.parse().ok().map(Self::Bool);
        integer.or_else(parse_float).or_else(parse_bool).unwrap_or(Self::Text(reply))
    }

    /// Parses a word or a quoted string as a value of `ty`.
    pub fn parse(ty: Type, text: &str) -> Result<Self> {
        let value = ty.parse(Words::verbatim(text)).map_err(|error| error.quoting(text))?;
        Ok(Self::from_erased(ty, &value))
    }

    /// The console type and erased value, if it has those.
    pub fn as_typed(&self) -> Option<(Type, ErasedValue)> {
        match self {
            Self::Typed(typed) => Some((typed.0, typed.1.clone())),
            Self::Choice(ty, word) => Some((*ty, ErasedValue::from_word(*word))),
            _ => None,
        }
    }

    /// Converts a typed value to a number or to the list of its parts, if it is either.
    pub fn to_untyped(&self) -> Result<Self> {
        if let Self::Word(word) = self {
            return Err(Error::unknown("name", word));
        }
        let Some((ty, value)) = self.as_typed() else { return Ok(self.clone()) };
        let to_list = || {
            let parts = list_parts(ty, &value)?;
            Some(Self::List(
                parts.iter().map(|part| Self::from_erased(part.ty, &part.value)).collect(),
            ))
        };
        Ok(ty.number(&value).map(Self::Number).or_else(to_list).unwrap_or_else(|| self.clone()))
    }

    #[inline]
    pub fn as_number(&self) -> Option<Number> {
        match *self {
            Self::Number(number) => Some(number),
            Self::UntypedFloat(float) => Some(Number::F64(float)),
            _ => None,
        }
    }

    /// The scalar at `index`, of the `count` that this value must contain at any depth.
    pub fn get_scalar(&self, index: usize, count: usize) -> Result<Self> {
        let (mut stack, mut scalars) = (vec![self.to_untyped()?], Vec::new());
        while let Some(value) = stack.pop() {
            match value {
                Self::List(items) => stack.extend(items.into_iter().rev()),
                scalar => scalars.push(scalar),
            }
        }
        if scalars.len() != count {
            return Err(create_arithmetic_error(format_args!(
                "expected {count} values, not {}",
                scalars.len()
            )));
        }
        Ok(scalars.swap_remove(index))
    }

    pub fn to_bool(&self) -> Result<bool> {
        match self {
            Self::Bool(value) => Ok(*value),
            Self::Word(word) => Err(Error::unknown("name", word)),
            _ => Err(create_arithmetic_error(format_args!(
                "expected true or false, not {}",
                self.describe_type()
            ))),
        }
    }

    /// The value's type, for a message.
    pub fn describe_type(&self) -> String {
        match self {
            Self::Number(Number::Nanos(_)) => "a duration".into(),
            Self::Number(Number::Int(_)) => "an integer".into(),
            Self::Number(_) | Self::UntypedFloat(_) => "a real number".into(),
            Self::Bool(_) => "a bool".into(),
            Self::Text(_) | Self::Word(_) => "text".into(),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::None => "none".into(),
            Self::Typed(typed) => format!("a {}", typed.0.info.name()),
            Self::Choice(ty, _) => format!("a {}", ty.info.name()),
        }
    }

    /// Appends the value as text that a console type parses.
    #[inline]
    pub fn push_to(&self, out: &mut String) {
        match self {
            Self::Number(number) => number.push_to(out),
            Self::UntypedFloat(float) => Number::F64(*float).push_to(out),
            Self::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
            Self::Text(text) | Self::Word(text) => out.push_str(text),
            Self::None => out.push_str("none"),
            Self::Typed(typed) => typed.0.print(&typed.1, out),
            Self::Choice(ty, word) => ty.print(&ErasedValue::from_word(*word), out),
            Self::List(items) if items.is_empty() => out.push_str("[]"),
            Self::List(items) => items.iter().enumerate().for_each(|(index, item)| {
                out.push_str(if index > 0 { " " } else { "" });
                item.push_item(out);
            }),
        }
    }

    fn push_item(&self, out: &mut String) {
        let text = self.to_text();
        let is_word = !text.is_empty() && text.chars().all(char::is_alphanumeric);
        match self {
            Self::Text(_) | Self::Number(Number::Nanos(_)) if !is_word => push_quoted(&text, out),
            Self::List(_) | Self::Typed(_) if text.contains(' ') => out.extend(["(", &text, ")"]),
            _ => out.push_str(&text),
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.push_to(&mut text);
        text
    }
}
