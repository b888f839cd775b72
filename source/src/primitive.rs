//! The literals of numbers, bools, characters, strings and paths. They depend only on the Rust type,
//! so a value is in its stored unit and has all of its bits.

use std::any::{Any, TypeId};
use std::path::PathBuf;

use convar_core::internal::{Type, Value};

use crate::syntax::{Node, NodeKind};

/// The value of a literal token.
#[derive(Clone, PartialEq)]
pub enum Primitive {
    /// Decimal digits, with a sign if it is negative.
    Integer(String),
    /// Text that `str::parse` accepts, and the name of the Rust type.
    Float(String, &'static str),
    Bool(bool),
    Char(char),
    Text(String),
}

macro_rules! conversions {
    ($($integer:ident)+; $($float:ident)+) => {
        fn convert_live(live: &dyn Any) -> Option<Primitive> {
            $(if let Some(integer) = live.downcast_ref::<$integer>() {
                return Some(Primitive::Integer(integer.to_string()));
            })+
            $(if let Some(float) = live.downcast_ref::<$float>() {
                return Some(Primitive::Float(format!("{float:?}"), stringify!($float)));
            })+
            let path = || live.downcast_ref::<PathBuf>()?.to_str();
            let text = live.downcast_ref::<String>().map(String::as_str).or_else(path);
            text.map(|text| Primitive::Text(text.into()))
                .or_else(|| live.downcast_ref().copied().map(Primitive::Bool))
                .or_else(|| live.downcast_ref().copied().map(Primitive::Char))
        }

        /// The value of `node`, if `ty` is primitive and `node` is a literal of it.
        pub fn read_primitive(ty: Type, node: &Node) -> Option<Value> {
            let id = ty.describe_rust_type().id;
            $(if id == TypeId::of::<$integer>() {
                return Some(ty.copy_live(&read_integer(node)?.parse::<$integer>().ok()?));
            })+
            $(if id == TypeId::of::<$float>() {
                let digits = read_float(node)?;
                let float = digits.parse::<$float>().ok()?;
                return (float.is_finite() || digits.ends_with("inf")).then(|| ty.copy_live(&float));
            })+
            let live: Box<dyn Any> = match &find_text_node(node).kind {
                NodeKind::Bool(boolean) => Box::new(*boolean),
                NodeKind::Char(character) => Box::new(*character),
                NodeKind::Text(text) if id == TypeId::of::<PathBuf>() => Box::new(PathBuf::from(text)),
                NodeKind::Text(text) => Box::new(text.clone()),
                NodeKind::Call(path) if path.to_source() == "String::new" => Box::new(String::new()),
                NodeKind::Call(path) if path.to_source() == "PathBuf::new" => Box::new(PathBuf::new()),
                _ => return None,
            };
            ((*live).type_id() == id).then(|| ty.copy_live(&*live))
        }
    };
}

conversions!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize; f32 f64);

/// The signed decimal digits of an integer literal.
pub fn read_integer(node: &Node) -> Option<&str> {
    if let NodeKind::Integer(digits, _) = &node.kind { Some(digits) } else { None }
}

/// The signed decimal digits of a float literal, or `inf` or `-inf`.
pub fn read_float(node: &Node) -> Option<&str> {
    match &node.kind {
        NodeKind::Float(digits, _) => Some(digits),
        NodeKind::Path(path) if matches!(&*path.qualifier, "f32" | "f64") => match &*path.name {
            "INFINITY" => Some("inf"),
            "NEG_INFINITY" => Some("-inf"),
            _ => None,
        },
        _ => None,
    }
}

/// The string literal inside `"a".into()`, `String::from("a")` and the like, or else `node` itself.
pub fn find_text_node(node: &Node) -> &Node {
    let is_conversion = match &node.kind {
        NodeKind::Method(name) => matches!(&**name, "into" | "to_owned" | "to_string"),
        _ => node.is_call_of("from"),
    };
    match &node.children[..] {
        [text @ Node { kind: NodeKind::Text(_), .. }] if is_conversion => text,
        _ => node,
    }
}

impl Primitive {
    /// Returns `None` if `ty` is not primitive.
    pub fn from_value(ty: Type, value: &Value) -> Option<Self> {
        ty.with_live(value, convert_live)
    }

    /// The literal. It has the radix, separators and suffix of `old`, a node and the text of its file.
    pub fn to_source(&self, old: Option<(&Node, &str)>) -> String {
        let (old_text, suffix) = match old {
            Some((
                Node {
                    kind: NodeKind::Integer(_, suffix) | NodeKind::Float(_, suffix), range, ..
                },
                file_text,
            )) => {
                let text = &file_text[range.clone()];
                text.split_at(text[..text.len() - suffix.len()].trim_end_matches('_').len())
            }
            _ => ("", ""),
        };
        match self {
            Self::Integer(digits) => format_integer(digits, old_text) + suffix,
            Self::Float(digits, ty) if digits == "inf" => format!("{ty}::INFINITY"),
            Self::Float(digits, ty) if digits == "-inf" => format!("{ty}::NEG_INFINITY"),
            Self::Float(digits, _) => format!("{digits}{suffix}"),
            Self::Bool(boolean) => boolean.to_string(),
            // `Debug` escapes quotes, backslashes, line ends and invisible characters as Rust does.
            Self::Char(character) => format!("{character:?}"),
            Self::Text(text) => format!("{text:?}"),
        }
    }
}

/// Formats the decimal `digits` in the style of the literal `old_text`.
pub fn format_integer(digits: &str, old_text: &str) -> String {
    let (sign, magnitude) = digits.split_at(usize::from(digits.starts_with('-')));
    let (magnitude, old_text) =
        (magnitude.parse::<u128>().unwrap_or_default(), old_text.trim_start_matches(['-', ' ']));
    let width = old_text.replace('_', "").len().saturating_sub(2);
    let (prefix, mut text, group_length) = match old_text.get(..2) {
        Some("0x") if old_text.contains(char::is_uppercase) => {
            ("0x", format!("{magnitude:0width$X}"), 4)
        }
        Some("0x") => ("0x", format!("{magnitude:0width$x}"), 4),
        Some("0o") => ("0o", format!("{magnitude:0width$o}"), 3),
        Some("0b") => ("0b", format!("{magnitude:0width$b}"), 4),
        _ => ("", magnitude.to_string(), 3),
    };
    if old_text.contains('_') {
        (1..text.len())
            .rev()
            .skip(group_length - 1)
            .step_by(group_length)
            .for_each(|index| text.insert(index, '_'));
    }
    format!("{sign}{prefix}{text}")
}
