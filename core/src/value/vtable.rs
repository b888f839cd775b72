//! The operations of a console type on erased values. `console_type::vtables` fills the table.

use std::any::{Any, TypeId};

use super::erased::Value;
use crate::error::Result;
use crate::model::constraints::FieldData;
use crate::model::kind::Kind;
use crate::model::number::Number;
use crate::model::range::Range;
use crate::text::words::Words;

/// Where a variable keeps its current value.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    /// One atomic word.
    Word,
    /// A seqlock.
    Packed,
    /// An `ArcSwap`, or the seqlock for a short string.
    Heap,
}

/// Receives a reference to a value of the console type's Rust type.
pub type Visitor<'a> = dyn FnMut(&dyn Any) -> Result<()> + 'a;

/// A *live* value is a reference to the Rust value itself, such as a member of the game's state.
pub struct ValueVtable {
    pub storage: Storage,
    pub kind: Kind,
    pub is_textual: bool,
    /// Whether a value's text could exceed the length limit without `check` noticing.
    pub is_unbounded: bool,
    pub unit: &'static str,
    pub size: usize,
    pub marker_type: TypeId,
    pub value_type: TypeId,
    /// With `Some`, it also does what `check` does with those ranges.
    pub parse: fn(Words, &FieldData, Option<&[&Range]>) -> Result<Value>,
    pub check: fn(&Value, &FieldData, &[&Range]) -> Result<()>,
    pub print: fn(&Value, &FieldData, &mut String),
    pub print_literal: fn(&Value, &FieldData, &mut String),
    pub get_number: fn(&Value) -> Option<Number>,
    pub from_number: fn(Number) -> Option<Value>,
    pub get_name: fn() -> String,
    pub get_choices: fn(&FieldData) -> Vec<String>,
    /// Compares the packed bytes, or returns `None` for a type that cannot be packed.
    pub compare_bytes: fn(&Value, &Value) -> Option<bool>,
    pub visit: fn(&Value, &mut Visitor) -> Result<()>,
    /// Converts the `ConstDefault` of a declaration.
    pub convert_default: fn(&dyn Any) -> Value,
    pub copy_live: fn(&dyn Any) -> Value,
    pub assign_live: fn(&mut dyn Any, &Value, &FieldData),
    pub print_live: fn(&dyn Any, &FieldData, &mut String),
    pub get_live_number: fn(&dyn Any) -> Option<Number>,
}

impl ValueVtable {
    /// Whether a value is on the heap and is not a string, so that cloning it runs the game's code.
    #[inline]
    pub fn is_boxed(&self) -> bool {
        self.storage == Storage::Heap && self.kind != Kind::Text
    }
}
