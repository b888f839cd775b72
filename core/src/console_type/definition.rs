//! The trait that gives a Rust type its text form.

use crate::error::Result;
use crate::model::constraints::FieldData;
use crate::model::kind::Kind;
use crate::model::number::Number;
use crate::model::range::Range;
#[cfg(feature = "source")]
use crate::reflect::composition::Composition;
use crate::reflect::walk::Walk;
use crate::text::words::{Words, push_quoted};
use crate::value::cell::Cell;

/// A way to turn values into text and back. It is implemented on a marker type, so one Rust type
/// can have several, and a foreign type needs no wrapper.
///
/// Only the first five items are required. What `get` prints, `set` must read back.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a console type for this value",
    note = "`with` takes a `ConsoleType` whose `Value` is the declared type, or a family such as `Degrees` that has one for it"
)]
pub trait ConsoleType: 'static {
    /// The Rust type that holds the value.
    type Value: Clone + Send + Sync + 'static;
    /// How a variable stores it. `Heap<Self::Value>` always works.
    type Cell: Cell<Self::Value>;
    /// The name that `types` and `help` show.
    const NAME: &'static str;

    /// Appends the value's text to `out`.
    fn get(value: &Self::Value, field: &FieldData, out: &mut String);

    /// Parses a whole value from `words`.
    ///
    /// # Errors
    /// Fails, stating what was expected, if `words` are not a value of the type.
    fn set(words: Words, field: &FieldData) -> Result<Self::Value>;

    /// The category of the type.
    const KIND: Kind = Kind::Other;
    /// Whether `range` applies.
    const NUMERIC: bool = matches!(Self::KIND, Kind::Integer | Kind::Float | Kind::Duration);
    /// Whether the value holds free text, so that quotes matter to it.
    const TEXTUAL: bool = matches!(Self::KIND, Kind::Text);
    /// What has to follow a number to make plain that it is in the shown unit, such as `%`. Arithmetic
    /// and inspectors add it.
    const UNIT: &'static str = "";
    /// How many items a value takes up when it is written without brackets.
    const WIDTH: usize = 1;

    /// Whether the value is a `String`, and `set` gives [`Words::text`] whatever that is. A
    /// variable then stores a short text without making a `String` of it, and asks neither `set`
    /// nor `check` about it.
    const ANY_TEXT: bool = false;

    /// The name with those of any inner types, such as `Vec<u32>`.
    fn full_name() -> String {
        Self::NAME.into()
    }

    /// Words that stand for a value, or for a flag.
    fn choices(_field: &FieldData) -> Vec<String> {
        Vec::new()
    }

    /// The value as a number, for ranges and arithmetic.
    #[inline]
    fn number(_value: &Self::Value) -> Option<Number> {
        None
    }

    /// The value that `set` would parse from the text of `number`. Define it only if `get` prints that
    /// same text. With `None`, arithmetic and watches convert through text.
    #[inline]
    fn from_number(_number: Number) -> Option<Self::Value> {
        None
    }

    /// Validates a value from game code, or one whose part was edited.
    ///
    /// # Errors
    /// Fails for a value that `set` would never return.
    #[inline]
    fn check(_value: &Self::Value, _field: &FieldData) -> Result<()> {
        Ok(())
    }

    /// Checks each number in the value.
    ///
    /// # Errors
    /// Fails if one is outside `range`.
    #[inline]
    fn check_range(value: &Self::Value, range: &Range) -> Result<()> {
        let number = if Self::NUMERIC { Self::number(value) } else { None };
        number.map_or(Ok(()), |number| range.check(number))
    }

    /// Stores `new` in `target`. A type that stands for only some of the bits keeps the others.
    #[inline]
    fn assign(target: &mut Self::Value, new: &Self::Value, _field: &FieldData) {
        target.clone_from(new);
    }

    /// Appends the value as words of a statement, which can never turn into a command.
    fn literal(value: &Self::Value, field: &FieldData, out: &mut String) {
        let mut text = String::new();
        Self::get(value, field, &mut text);
        push_quoted(&text, out);
    }

    /// Passes `walk` to the value's parts, as `Inspect::walk` does for a struct.
    ///
    /// # Errors
    /// Returns the error of the walk.
    fn parts(_value: &Self::Value, walk: &mut Walk) -> Result<()> {
        walk.opaque(Self::NAME)
    }

    /// [`ConsoleType::parts`] for a write.
    ///
    /// # Errors
    /// Returns the error of the walk.
    fn parts_mut(value: &mut Self::Value, walk: &mut Walk) -> Result<()> {
        Self::parts(value, walk)
    }

    /// What a value consists of, so that `bake` can write it as Rust source.
    #[cfg(feature = "source")]
    #[doc(hidden)]
    fn describe_composition() -> Composition {
        Composition::Atomic
    }
}
