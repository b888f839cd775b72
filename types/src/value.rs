//! Which console type a Rust type has.

use convar_core::internal::Constraints;
use convar_core::internal::Declaration;
use convar_core::{ConsoleType, Flags, Result, Var};

/// A Rust type with a default console type. Derive it for an enum, a `bitflags!` type or a `FromStr`
/// type, or give a hand-written console type to [`console_value!`](crate::console_value).
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no console type",
    label = "convar cannot turn this into text and back",
    note = "add `#[derive(ConsoleValue)]` to the type, or name a console type with `#[console(with = …)]`"
)]
pub trait ConsoleValue: Clone + Send + Sync + 'static {
    /// The console type.
    type Type: ConsoleType<Value = Self>;
}

/// What `#[console(with = …)]` takes: a console type for `T`, or a family that has one, as
/// [`Hex`](crate::Hex) has for every integer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a console type for `{T}`",
    label = "the `Value` of the console type must be the declared type"
)]
pub trait TypeFor<T> {
    /// The console type.
    type Type: ConsoleType<Value = T>;
}

#[diagnostic::do_not_recommend]
impl<M: ConsoleType> TypeFor<M::Value> for M {
    type Type = M;
}

#[doc(hidden)]
pub type TypeWith<W, T> = <W as TypeFor<T>>::Type;

/// The cell that `T` has by default. A console type for `f32` names `CellOf<f32>` to be read with
/// one load.
pub type CellOf<T> = <<T as ConsoleValue>::Type as ConsoleType>::Cell;

/// The handle of a variable that holds a `T`, under its default console type.
pub type VarOf<T> = Var<<T as ConsoleValue>::Type>;

/// Declares a variable at run time, for a mod or a script. It takes over any text that was kept for
/// its name, and lives until the process ends.
///
/// # Errors
/// Fails if the name is invalid or taken, unless this same line declared it with the same default.
#[track_caller]
pub fn declare<T: ConsoleValue>(name: &str, default: T) -> Result<&'static VarOf<T>> {
    declare_with(name, default, "", Flags::empty())
}

/// [`declare`] with help and flags.
///
/// # Errors
/// Fails like [`declare`].
#[track_caller]
pub fn declare_with<T: ConsoleValue>(
    name: &str,
    default: T,
    help: &str,
    flags: Flags,
) -> Result<&'static VarOf<T>> {
    let constraints = Constraints { flags, ..Constraints::NONE };
    Declaration { name, help, constraints, validate: None }.declare_typed(default)
}

/// Registers console types at link time, so that the `types` command lists them.
#[macro_export]
macro_rules! console_type {
    ($($ty:ty),+ $(,)?) => {$(
        $crate::__private::register!(
            $crate::__private::Registration::Type(
                <$ty as $crate::__private::ConsoleType>::full_name,
                ::core::mem::size_of::<<$ty as $crate::__private::ConsoleType>::Value>(),
            )
        );
    )+};
}

/// Makes a console type the default of a Rust type of yours, so that it needs no `with`:
/// `console_value!(TileCount => Tiles)`.
#[macro_export]
macro_rules! console_value {
    ($($ty:ty => $marker:ty),+ $(,)?) => {$(
        impl $crate::ConsoleValue for $ty {
            type Type = $marker;
        }

        impl $crate::Inspect for $ty {
            #[inline]
            fn walk(&self, walk: &mut $crate::__private::Walk<'_, '_>) -> $crate::__private::Result<()> {
                walk.leaf::<$marker>(self)
            }

            #[inline]
            fn walk_mut(&mut self, walk: &mut $crate::__private::Walk<'_, '_>) -> $crate::__private::Result<()> {
                walk.leaf_mut::<$marker>(self)
            }

            #[inline]
            fn build(data: &$crate::__private::Data, builder: &$crate::__private::Builder) -> $crate::__private::Result<Self> {
                builder.leaf::<$marker>(data)
            }
        }
    )+};
}
