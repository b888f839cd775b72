//! A console type with its Rust type erased, so that the console is compiled once for all types.

use std::any::Any;

use super::walk::Walk;
use crate::error::{Result, catch_panic};
use crate::model::constraints::FieldData;
use crate::model::kind::Kind;
use crate::model::number::Number;
use crate::model::range::Range;
use crate::text::words::Words;
use crate::value::erased::Value;
use crate::value::vtable::ValueVtable;

/// Passes a writing walk to a value.
pub type WalkTarget<'a> = dyn FnMut(&mut Walk) -> Result<()> + 'a;

/// Makes any number of walks into one copy of a value.
pub type Editor<'a> = dyn FnMut(&mut WalkTarget) -> Result<()> + 'a;

/// The vtable of a console type: its operations on values, and the entry points for walks.
pub struct TypeInfo {
    pub(crate) values: ValueVtable,
    pub(crate) walk: fn(&Value, &mut Walk) -> Result<()>,
    pub(crate) edit: fn(&Value, &mut Editor) -> Result<Value>,
    #[cfg(feature = "source")]
    pub(crate) describe: fn() -> super::composition::RustType,
}

impl TypeInfo {
    /// The type's name, such as `f32` or `Vec<String>`.
    pub fn name(&self) -> String {
        (self.values.get_name)()
    }

    /// The size of its Rust type, in bytes.
    pub fn size(&self) -> usize {
        self.values.size
    }

    /// Whether both vtables belong to the same console type.
    #[inline]
    pub fn is_same_type(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.values.marker_type == other.values.marker_type
    }
}

/// A console type together with a declaration's field data, which suffices to parse and print.
#[derive(Clone, Copy)]
pub struct Type {
    /// The console type.
    pub info: &'static TypeInfo,
    /// The declaration's enum table or bit mask.
    pub field: &'static FieldData,
}

impl Type {
    /// The category of its values.
    #[inline]
    pub fn kind(self) -> Kind {
        match (self.info.values.kind, self.field) {
            (Kind::Integer, FieldData::Choices(_)) => Kind::Choice,
            (Kind::Integer, FieldData::Bits(_)) => Kind::Flags,
            (Kind::Integer, FieldData::Mask(_)) => Kind::Bool,
            (kind, _) => kind,
        }
    }

    /// Whether it holds free text.
    #[inline]
    pub fn is_textual(self) -> bool {
        self.info.values.is_textual
    }

    /// The suffix of its numbers, such as `%`.
    pub fn unit(self) -> &'static str {
        self.info.values.unit
    }

    /// The names of its values or flags.
    pub fn choices(self) -> Vec<String> {
        (self.info.values.get_choices)(self.field)
    }

    /// Parses a whole value.
    ///
    /// # Errors
    /// Fails if `words` are not a value of the type, or if its parser panics.
    #[inline]
    pub fn parse(self, words: Words) -> Result<Value> {
        catch_panic(|| (self.info.values.parse)(words, self.field, None))
    }

    /// [`Type::parse`] followed by [`Type::check`].
    ///
    /// # Errors
    /// Fails if either does.
    #[inline]
    pub fn parse_checked(self, words: Words, ranges: &[&Range]) -> Result<Value> {
        catch_panic(|| (self.info.values.parse)(words, self.field, Some(ranges)))
    }

    /// The value that [`Type::parse`] would make of the text of `number`, if that needs no text.
    #[inline]
    pub fn convert_number(self, number: Number) -> Option<Value> {
        matches!(self.field, FieldData::None).then(|| (self.info.values.from_number)(number))?
    }

    /// Validates a value.
    ///
    /// # Errors
    /// Fails if the type or one of `ranges` does not allow `value`.
    #[inline]
    pub fn check(self, value: &Value, ranges: &[&Range]) -> Result<()> {
        (self.info.values.check)(value, self.field, ranges)
    }

    /// Appends the value's text.
    #[inline]
    pub fn print(self, value: &Value, out: &mut String) {
        (self.info.values.print)(value, self.field, out);
    }

    /// The value's text.
    pub fn text(self, value: &Value) -> String {
        let mut text = String::new();
        self.print(value, &mut text);
        text
    }

    /// The value as words of a statement.
    pub fn literal(self, value: &Value) -> String {
        let mut text = String::new();
        (self.info.values.print_literal)(value, self.field, &mut text);
        text
    }

    /// The value as a number, if it is one.
    #[inline]
    pub fn number(self, value: &Value) -> Option<Number> {
        (self.info.values.get_number)(value)
    }

    /// A copy of `live`, which must be of this type's Rust type.
    pub fn copy_live(self, live: &dyn Any) -> Value {
        (self.info.values.copy_live)(live)
    }

    /// Whether two values are equal.
    pub fn are_equal(self, a: &Value, b: &Value) -> bool {
        a.is_identical(b)
            || (self.info.values.compare_bytes)(a, b)
                .unwrap_or_else(|| self.text(a) == self.text(b))
    }

    /// Passes a reading walk to `value`.
    ///
    /// # Errors
    /// Returns the error of the walk.
    pub fn walk(self, value: &Value, walk: &mut Walk) -> Result<()> {
        walk.set_field(self.field);
        (self.info.walk)(value, walk)
    }
}
