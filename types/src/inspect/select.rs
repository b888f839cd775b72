//! Picks the adapter for a member of a derived type, by autoref: the method that needs the fewest
//! dereferences of `&&&Pick` wins, among those whose bounds hold.

use std::marker::PhantomData;

use convar_core::internal::walk::Builder;
use convar_core::{ConsoleType, Data, Result, Walk};

use super::{Adapter, Covers, Inspect};
use crate::{ConsoleValue, TypeFor};

/// The adapter of a single value.
pub struct AsLeaf<M>(PhantomData<M>);

#[diagnostic::do_not_recommend]
impl<M: ConsoleType> Adapter<M::Value> for AsLeaf<M> {
    #[inline]
    fn walk(value: &M::Value, walk: &mut Walk) -> Result<()> {
        walk.leaf::<M>(value)
    }

    #[inline]
    fn walk_mut(value: &mut M::Value, walk: &mut Walk) -> Result<()> {
        walk.leaf_mut::<M>(value)
    }

    fn build(data: &Data, builder: &Builder) -> Result<M::Value> {
        builder.leaf::<M>(data)
    }
}

/// The adapter of a type with `Inspect`, whose leaves take the console types of `W`.
pub struct AsInspect<W>(PhantomData<W>);

/// No `with`.
pub struct Own;

impl Covers for Own {
    const TYPES: &'static [&'static convar_core::internal::TypeInfo] = &[];
}

#[diagnostic::do_not_recommend]
impl<W: Covers, T: Inspect> Adapter<T> for AsInspect<W> {
    #[inline]
    fn walk(value: &T, walk: &mut Walk) -> Result<()> {
        walk.override_types(W::TYPES);
        value.walk(walk)
    }

    #[inline]
    fn walk_mut(value: &mut T, walk: &mut Walk) -> Result<()> {
        walk.override_types(W::TYPES);
        value.walk_mut(walk)
    }

    #[inline]
    fn identity(value: &T) -> Option<u64> {
        value.identity()
    }

    fn build(data: &Data, builder: &Builder) -> Result<T> {
        T::build(data, &builder.override_types(W::TYPES))
    }
}

/// The adapter of any other type.
pub struct AsOpaque;

#[diagnostic::do_not_recommend]
impl<T> Adapter<T> for AsOpaque {
    fn walk(_: &T, walk: &mut Walk) -> Result<()> {
        walk.opaque(std::any::type_name::<T>())
    }
}

/// An adapter as a value. Its functions are constants, so calls of them are direct.
pub struct Picked<T> {
    pub walk: fn(&T, &mut Walk) -> Result<()>,
    pub walk_mut: fn(&mut T, &mut Walk) -> Result<()>,
    pub identity: fn(&T) -> Option<u64>,
    pub build: fn(&Data, &Builder) -> Result<T>,
    is_opaque: bool,
}

impl<T> Picked<T> {
    #[inline(always)]
    fn of<A: Adapter<T>>(is_opaque: bool) -> Self {
        Self {
            walk: A::walk,
            walk_mut: A::walk_mut,
            identity: A::identity,
            build: A::build,
            is_opaque,
        }
    }

    /// Whether data has to give the member: an opaque one or an `Option` may be left out.
    pub fn is_required(&self) -> bool {
        !self.is_opaque && !std::any::type_name::<T>().starts_with("core::option::Option<")
    }
}

/// A member of type `T`, with no `with`.
pub struct Pick<T>(pub PhantomData<T>);
/// A member of type `T`, with `with = W`.
pub struct PickWith<W, T>(pub PhantomData<(W, T)>);

macro_rules! rank {
    ($($name:ident: impl<$($param:ident $(: $bound:path)?),+> for $receiver:ty => $adapter:ty, $opaque:literal;)+) => {$(
        pub trait $name<T> {
            fn pick(&self) -> Picked<T>;
        }

        impl<$($param $(: $bound)?),+> $name<T> for $receiver {
            #[inline(always)]
            fn pick(&self) -> Picked<T> {
                Picked::of::<$adapter>($opaque)
            }
        }
    )+};
}

rank! {
    PickLeaf: impl<T: ConsoleValue> for &&Pick<T> => AsLeaf<T::Type>, false;
    PickInspect: impl<T: Inspect> for &Pick<T> => AsInspect<Own>, false;
    PickOpaque: impl<T> for Pick<T> => AsOpaque, true;
    PickType: impl<T, W: TypeFor<T>> for &&PickWith<W, T> => AsLeaf<W::Type>, false;
    PickCover: impl<T: Inspect, W: Covers> for &PickWith<W, T> => AsInspect<W>, false;
}

/// The last resort for a `with`. Its bound is on the method, so that a misfit gets `Adapter`'s message.
pub trait PickAdapter<W, T> {
    #[inline(always)]
    fn pick(&self) -> Picked<T>
    where
        W: Adapter<T>,
    {
        Picked::of::<W>(false)
    }
}

impl<W, T> PickAdapter<W, T> for PickWith<W, T> {}

/// A member type that flags and constraints can apply to, unless it is a [`ConsoleValue`].
#[diagnostic::on_unimplemented(
    message = "this option has no effect, because the member's type `{Self}` is opaque",
    label = "an opaque member cannot be read, written or saved, and `Settings` declares no variable for it",
    note = "derive `Inspect` or `ConsoleValue` for the type, add `with = …`, or remove the option"
)]
pub trait NotOpaque {}

#[diagnostic::do_not_recommend]
impl<T: Inspect> NotOpaque for T {}

/// Accepts the options of a member that is a single value.
pub trait CheckLeaf {
    fn reject_opaque(&self) {}
}

impl<T: ConsoleValue> CheckLeaf for &Pick<T> {}

/// Rejects the options of an opaque member. The bound is on the method, so that the error has
/// [`NotOpaque`]'s message.
pub trait CheckInspect<T> {
    fn reject_opaque(&self)
    where
        T: NotOpaque,
    {
    }
}

impl<T> CheckInspect<T> for Pick<T> {}

/// The default of a member that the data cannot give, if its type has one.
pub trait PickDefault<T> {
    fn fallback(&self) -> Option<T>;
}

impl<T: Default> PickDefault<T> for &Pick<T> {
    fn fallback(&self) -> Option<T> {
        Some(T::default())
    }
}

/// See [`PickDefault`].
pub trait PickNoDefault<T> {
    fn fallback(&self) -> Option<T> {
        None
    }
}

impl<T> PickNoDefault<T> for Pick<T> {}

/// What a setter or a validator may return.
#[diagnostic::on_unimplemented(
    message = "this must return `()` or `Result<(), impl Display>`, not `{Self}`"
)]
pub trait Verdict {
    fn into_result(self) -> Result<()>;
}

impl Verdict for () {
    fn into_result(self) -> Result<()> {
        Ok(())
    }
}

impl<E: std::fmt::Display> Verdict for Result<(), E> {
    fn into_result(self) -> Result<()> {
        self.map_err(convar_core::Error::invalid)
    }
}
