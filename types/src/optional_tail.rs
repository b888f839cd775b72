//! The console type of a row of numbers whose last numbers may be omitted.

use std::marker::PhantomData;

use convar_core::{ConsoleType, Error, FieldData, Kind, Range, Result, Walk, Words};

use crate::Float;
use crate::cells::StoredCell;
use crate::geometry::{Numbers, Row};
use crate::items::Items;

/// A [`Row`] that also has a short text form.
pub trait ShortForm<const N: usize>: Row<N, Number = f32> {
    /// The values of the trailing numbers that the short form omits.
    const DEFAULT_TAIL: &'static [f32];
    /// Describes the text form, for error messages.
    const SYNTAX: &'static str;
}

/// Reads the short or the full form, and prints the full one, so that a value has a fixed width.
pub struct OptionalTail<T, const N: usize>(PhantomData<T>);

impl<T: ShortForm<N>, const N: usize> ConsoleType for OptionalTail<T, N> {
    type Value = T;
    type Cell = StoredCell<T>;
    const NAME: &'static str = T::RECORD.name;
    const KIND: Kind = Kind::Vector;
    const NUMERIC: bool = true;
    const WIDTH: usize = N;

    fn get(value: &T, field: &FieldData, out: &mut String) {
        Numbers::<T, N>::get(value, field, out);
    }

    fn set(words: Words, field: &FieldData) -> Result<T> {
        Items::of(words, true, |items| {
            let short_length = N - T::DEFAULT_TAIL.len();
            if ![short_length, N].contains(&items.len()) {
                return Err(Error::expected(T::SYNTAX));
            }
            let mut numbers = [0.0; N];
            numbers[short_length..].copy_from_slice(T::DEFAULT_TAIL);
            for (index, number) in numbers.iter_mut().enumerate().take(items.len()) {
                *number = Float::<f32>::set(items.words(index, 1), field)?;
            }
            T::from_stored(numbers).ok_or_else(|| Error::expected(T::SYNTAX))
        })
    }

    fn check(value: &T, field: &FieldData) -> Result<()> {
        Numbers::<T, N>::check(value, field)
    }

    fn check_range(value: &T, range: &Range) -> Result<()> {
        Numbers::<T, N>::check_range(value, range)
    }

    fn parts(value: &T, walk: &mut Walk) -> Result<()> {
        Numbers::<T, N>::parts(value, walk)
    }

    fn parts_mut(value: &mut T, walk: &mut Walk) -> Result<()> {
        Numbers::<T, N>::parts_mut(value, walk)
    }
}
