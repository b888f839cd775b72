//! How a console type's values are stored in a variable.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

/// A way to store a `T`. Values of at most 32 bytes live in the variable and others on the heap.
///
/// A cell also has an inherent `const fn create_default(Self::Init) -> ConstDefault<Self::Init>`, which a declaration
/// calls, because a trait's functions cannot be `const`.
pub trait Cell<T>: 'static {
    /// What a declaration gives as its default: `T`, or a constant that `T` is made from.
    type Init: Sync + 'static;
    /// The bytes that [`Cell::pack`] fills, or `usize::MAX` for a value that cannot be packed.
    const SIZE: usize;
    /// Whether the value fits one word and `create_default` packs it, so that a read is one load.
    const IS_WORD: bool = false;

    /// Converts a default to a value.
    fn from_default(init: &Self::Init) -> T;

    /// Writes the value into the start of `bytes`.
    fn pack(_value: &T, _bytes: &mut [u8]) {}

    /// Reads what [`Cell::pack`] wrote.
    fn unpack(_bytes: &[u8]) -> Option<T> {
        None
    }

    /// Unpacks the value of a cell with [`Cell::IS_WORD`].
    fn from_word(word: u64) -> T {
        Self::unpack(&word.to_le_bytes()).expect("the word was packed by this cell")
    }
}

/// A declaration's default, ready to be stored.
pub struct ConstDefault<I> {
    // Without a destructor, a reference to it can be promoted to `'static`.
    pub(crate) init: ManuallyDrop<I>,
    pub(crate) word: u64,
}

impl<I> ConstDefault<I> {
    /// The default for a cell without [`Cell::IS_WORD`].
    pub const fn new(init: I) -> Self {
        Self::packed(init, 0)
    }

    /// The default for a cell with [`Cell::IS_WORD`]. `word` is its packed bytes, little-endian.
    pub const fn packed(init: I, word: u64) -> Self {
        Self { init: ManuallyDrop::new(init), word }
    }
}

/// Gives `create_default` to a cell that is unknown because of an earlier error, so that there is no second one.
pub trait FallbackCell {
    /// Accepts any default.
    fn create_default<I>(default: I) -> ConstDefault<I> {
        ConstDefault::new(default)
    }
}

impl<T> FallbackCell for T {}

/// Stores any value on the heap. Its default is a constant of the value's own type.
pub struct Heap<T>(PhantomData<T>);

impl<T> Heap<T> {
    /// Takes a declaration's default.
    pub const fn create_default(default: T) -> ConstDefault<T> {
        ConstDefault::new(default)
    }
}

impl<T: Clone + Sync + 'static> Cell<T> for Heap<T> {
    type Init = T;
    const SIZE: usize = usize::MAX;

    fn from_default(init: &T) -> T {
        init.clone()
    }
}

/// Defines a cell for a type that fits one word, from its size and two conversions.
#[doc(hidden)]
#[macro_export]
macro_rules! word_cell {
    ($vis:vis $cell:ident for $ty:ty, $size:expr, |$value:ident| $pack:expr, |$word:ident| $unpack:expr) => {
        #[doc(hidden)]
        $vis struct $cell;

        #[allow(dead_code, private_interfaces)]
        impl $cell {
            #[inline]
            const fn pack_word($value: &$ty) -> u64 {
                $pack & (<u64>::MAX >> (64 - 8 * $size))
            }

            pub const fn create_default(default: $ty) -> $crate::internal::ConstDefault<$ty> {
                let word = Self::pack_word(&default);
                $crate::internal::ConstDefault::packed(default, word)
            }
        }

        impl $crate::internal::Cell<$ty> for $cell {
            type Init = $ty;
            const SIZE: usize = $size;
            const IS_WORD: bool = true;

            #[inline]
            fn from_default(init: &$ty) -> $ty {
                ::core::clone::Clone::clone(init)
            }

            #[inline]
            fn pack(value: &$ty, bytes: &mut [u8]) {
                bytes[..$size].copy_from_slice(&Self::pack_word(value).to_le_bytes()[..$size]);
            }

            // Forced, since `Var::get` calls it in unoptimized builds too.
            #[inline(always)]
            fn from_word($word: u64) -> $ty {
                match $unpack {
                    ::core::option::Option::Some(value) => value,
                    ::core::option::Option::None => ::core::unreachable!(),
                }
            }

            #[inline]
            fn unpack(bytes: &[u8]) -> ::core::option::Option<$ty> {
                let mut word = [0; 8];
                word[..$size].copy_from_slice(&bytes[..$size]);
                let $word = <u64>::from_le_bytes(word);
                $unpack
            }
        }
    };
}
