//! The cells of the built-in types. Users reach them through [`CellOf`](crate::CellOf).

use std::marker::PhantomData;

use convar_core::internal::{Cell, ConstDefault, word_cell};

use crate::{CellOf, ConsoleValue};

word_cell!(pub BoolCell for bool, 1, |value| *value as u64, |word| Some(word != 0));
word_cell!(pub CharCell for char, 4, |value| *value as u64, |word| char::from_u32(word as u32));
word_cell!(pub F32Cell for f32, 4, |value| value.to_bits() as u64, |word| Some(f32::from_bits(word as u32)));
word_cell!(pub F64Cell for f64, 8, |value| value.to_bits(), |word| Some(f64::from_bits(word)));

/// Defines a cell and the `const fn create_default` that declarations call.
macro_rules! cell {
    ($name:ident<$($param:ident),*> $(, const $len:ident)?) => {
        pub struct $name<$($param),* $(, const $len: usize)?>(std::marker::PhantomData<($($param,)*)>);

        impl<$($param),* $(, const $len: usize)?> $name<$($param),* $(, $len)?> {
            pub const fn create_default<I>(default: I) -> convar_core::internal::ConstDefault<I> {
                convar_core::internal::ConstDefault::new(default)
            }
        }
    };
}
pub(crate) use cell;

/// A type that is stored as another one.
pub trait Stored: Clone + Sync + 'static {
    type As: ConsoleValue;

    fn to_stored(&self) -> Self::As;
    fn from_stored(stored: Self::As) -> Option<Self>;
}

cell!(StoredCell<T>);

impl<T: Stored> Cell<T> for StoredCell<T> {
    type Init = T;
    const SIZE: usize = <CellOf<T::As> as Cell<T::As>>::SIZE;

    #[inline]
    fn from_default(init: &T) -> T {
        init.clone()
    }

    #[inline]
    fn pack(value: &T, bytes: &mut [u8]) {
        CellOf::<T::As>::pack(&value.to_stored(), bytes);
    }

    #[inline]
    fn unpack(bytes: &[u8]) -> Option<T> {
        T::from_stored(CellOf::<T::As>::unpack(bytes)?)
    }
}

/// Implements [`Stored`] from two conversions.
macro_rules! stored {
    ($ty:ty as $as:ty, |$value:ident| $to:expr, |$stored:pat_param| $from:expr) => {
        impl $crate::cells::Stored for $ty {
            type As = $as;

            #[inline]
            fn to_stored(&self) -> $as {
                let $value = self;
                $to
            }

            #[inline]
            fn from_stored($stored: $as) -> Option<Self> {
                $from
            }
        }
    };
}
pub(crate) use stored;

stored!(u128 as [u64; 2], |int| [*int as u64, (*int >> 64) as u64], |[low, high]| Some(
    u128::from(high) << 64 | u128::from(low)
));
stored!(i128 as u128, |int| *int as u128, |int| Some(int as i128));

/// The cell of a heap type whose default is a string literal.
pub struct FromStrLiteral<T>(PhantomData<T>);

impl<T> FromStrLiteral<T> {
    pub const fn create_default(default: &'static str) -> ConstDefault<&'static str> {
        ConstDefault::new(default)
    }
}

impl<T: From<&'static str> + 'static> Cell<T> for FromStrLiteral<T> {
    type Init = &'static str;
    const SIZE: usize = usize::MAX;

    fn from_default(init: &&'static str) -> T {
        T::from(init)
    }
}
