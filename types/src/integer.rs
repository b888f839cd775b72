//! Whole numbers, plain or with Torque's field data: an enum table, named bits or one masked bit.

use std::fmt::NumBuffer;
use std::marker::PhantomData;
use std::num::NonZero;

use convar_core::internal::word_cell;
use convar_core::{ConsoleType, Error, FieldData, Kind, Number, Result, Walk, Words};

use crate::cells::{StoredCell, stored};
use crate::numeral::{Integer, out_of_limits, parse_integer};
use crate::{Bool, choice, flag_set};

/// An integer in decimal, hex (`0x`), binary (`0b`) or octal (`0o`). `1_000`, `3.0` and `1e3` are
/// whole numbers too.
pub struct Int<T>(PhantomData<T>);

impl<T: Integer> ConsoleType for Int<T> {
    type Value = T;
    type Cell = T::Cell;
    const NAME: &'static str = T::NAME;
    const KIND: Kind = Kind::Integer;

    #[inline]
    fn get(value: &T, field: &FieldData, out: &mut String) {
        match *field {
            FieldData::None => value.push_decimal(out),
            FieldData::Choices(table) => choice::print(table, signed(*value), out),
            FieldData::Bits(table) => flag_set::print(flag_set::rows(table), value.to_bits(), out),
            FieldData::Mask(mask) => {
                Bool::get(&(value.to_bits() & u128::from(mask) != 0), field, out)
            }
        }
    }

    #[inline]
    fn set(words: Words, field: &FieldData) -> Result<T> {
        match *field {
            FieldData::None => words.read(parse_integer),
            FieldData::Choices(table) => {
                let row = table[words.read(|text| choice::parse(table, text))?];
                T::try_from(row.value).map_err(|_| out_of_limits::<T>())
            }
            FieldData::Bits(table) => {
                flag_set::parse(flag_set::rows(table), &words.text()).map(T::from_bits)
            }
            FieldData::Mask(mask) => {
                Ok(T::from_bits(if Bool::set(words, field)? { mask.into() } else { 0 }))
            }
        }
    }

    fn choices(field: &FieldData) -> Vec<String> {
        match *field {
            FieldData::None => Vec::new(),
            FieldData::Choices(table) => choice::names(table),
            FieldData::Bits(table) => flag_set::names(flag_set::rows(table)),
            FieldData::Mask(_) => Bool::choices(field),
        }
    }

    #[inline]
    fn number(value: &T) -> Option<Number> {
        Some(value.as_number())
    }

    #[inline]
    fn from_number(number: Number) -> Option<T> {
        if let Number::Int(int) = number { T::try_from(int).ok() } else { None }
    }

    #[inline]
    fn check(value: &T, field: &FieldData) -> Result<()> {
        match *field {
            FieldData::None | FieldData::Mask(_) => Ok(()),
            FieldData::Choices(table) => choice::row_of(table, signed(*value)).map(drop),
            FieldData::Bits(table) => flag_set::check(flag_set::rows(table), value.to_bits()),
        }
    }

    #[inline]
    fn assign(target: &mut T, new: &T, field: &FieldData) {
        *target = match *field {
            FieldData::Mask(mask) => T::from_bits(
                target.to_bits() & !u128::from(mask) | new.to_bits() & u128::from(mask),
            ),
            _ => *new,
        };
    }

    fn parts(value: &T, walk: &mut Walk) -> Result<()> {
        Self::parts_mut(&mut { *value }, &mut *walk.refusing_writes()?)
    }

    fn parts_mut(value: &mut T, walk: &mut Walk) -> Result<()> {
        let FieldData::Bits(table) = *walk.field() else { return walk.opaque(T::NAME) };
        *value = T::from_bits(flag_set::walk_flag(
            T::NAME,
            flag_set::rows(table),
            value.to_bits(),
            walk,
        )?);
        Ok(())
    }
}

fn signed<T: Integer>(value: T) -> i128 {
    if let Number::Int(int) = value.as_number() { int } else { i128::MAX }
}

/// An integer other than zero.
pub struct NonZeroInt<T>(PhantomData<T>);

macro_rules! integers {
    ($($int:ident $unsigned:ident $cell:ty;)+) => {$(
        impl Integer for $int {
            type Cell = $cell;
            const NAME: &'static str = stringify!($int);
            const LIMITS: (Self, Self) = (Self::MIN, Self::MAX);

            #[inline]
            fn to_bits(self) -> u128 {
                self as $unsigned as u128
            }

            #[inline]
            fn from_bits(bits: u128) -> Self {
                bits as Self
            }

            #[inline]
            fn push_decimal(self, out: &mut String) {
                out.push_str(self.format_into(&mut NumBuffer::new()));
            }
        }

        stored!(NonZero<$int> as $int, |int| int.get(), |int| NonZero::new(int));

        impl ConsoleType for NonZeroInt<$int> {
            type Value = NonZero<$int>;
            type Cell = StoredCell<Self::Value>;
            const NAME: &'static str = concat!("NonZero<", stringify!($int), ">");
            const KIND: Kind = Kind::Integer;

            #[inline]
            fn get(value: &Self::Value, field: &FieldData, out: &mut String) {
                Int::get(&value.get(), field, out);
            }

            #[inline]
            fn set(words: Words, field: &FieldData) -> Result<Self::Value> {
                NonZero::new(Int::set(words, field)?).ok_or_else(|| Error::expected("a number other than zero"))
            }

            #[inline]
            fn number(value: &Self::Value) -> Option<Number> {
                Int::number(&value.get())
            }
        }

        crate::console_value!($int => Int<$int>, NonZero<$int> => NonZeroInt<$int>);
    )+};
}

macro_rules! word_integers {
    ($($int:ident $unsigned:ident $cell:ident;)+) => {$(
        word_cell!(pub $cell for $int, size_of::<$int>(), |int| *int as u64, |word| Some(word as $int));
        integers!($int $unsigned $cell;);
    )+};
}

word_integers! {
    i8 u8 I8Cell; i16 u16 I16Cell; i32 u32 I32Cell; i64 u64 I64Cell; isize usize IsizeCell;
    u8 u8 U8Cell; u16 u16 U16Cell; u32 u32 U32Cell; u64 u64 U64Cell; usize usize UsizeCell;
}
integers!(i128 u128 StoredCell<i128>; u128 u128 StoredCell<u128>;);
