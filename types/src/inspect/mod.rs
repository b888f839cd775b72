//! Live game state as places: [`Inspect`] for your own types and [`Adapter`] for foreign ones.

mod build;
mod identity;
mod maps;
mod pointers;
mod scalars;
#[doc(hidden)]
pub mod select;
mod sequences;
mod tuples;

#[doc(hidden)]
pub use build::{Fields, cannot_build, variant_of};
pub use convar_core::internal::walk::{
    Bound, Builder, Children, Edit, Held, Member, Record, Shape, Step, gone,
};
use convar_core::internal::{TypeInfo, get_type_info};
use convar_core::{ConsoleType, Data, Result, Walk};
pub use identity::identity_of;
pub(crate) use pointers::edit_option;
#[doc(hidden)]
pub use pointers::{BoxBuilder, replace_variant};

/// A value that paths can lead into. Derive it; write it by hand only for a container of your own.
///
/// An implementation tells the [`Walk`] what it is, and passes the walk on to the child that the
/// walk asks for.
#[diagnostic::on_unimplemented(
    message = "the console cannot look into `{Self}`",
    note = "add `#[derive(Inspect)]` to it; a program with no state of its own passes `&mut ()`"
)]
pub trait Inspect {
    /// Leads a walk into the value.
    fn walk(&self, walk: &mut Walk) -> Result<()>;

    /// Leads a walk that may write into the value.
    fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
        self.walk(walk)
    }

    /// What tells this element from the others in its list, so that a freeze can follow it.
    /// See [`identity_of`].
    #[inline]
    fn identity(&self) -> Option<u64> {
        None
    }

    /// Builds a new value, for `load` and `concatload`.
    fn build(_data: &Data, _builder: &Builder) -> Result<Self>
    where
        Self: Sized,
    {
        Err(cannot_build::<Self>())
    }
}

/// [`Inspect`] for a foreign type `T`, implemented on a marker that `#[console(with = …)]` names.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a console type nor an adapter for `{T}`",
    note = "`with` takes a `ConsoleType` whose `Value` is the member's type, or an `Adapter` for that type"
)]
pub trait Adapter<T: ?Sized> {
    /// See [`Inspect::walk`].
    fn walk(value: &T, walk: &mut Walk) -> Result<()>;

    /// See [`Inspect::walk_mut`].
    fn walk_mut(value: &mut T, walk: &mut Walk) -> Result<()> {
        Self::walk(value, walk)
    }

    /// See [`Inspect::identity`].
    fn identity(_value: &T) -> Option<u64> {
        None
    }

    /// See [`Inspect::build`].
    fn build(_data: &Data, _builder: &Builder) -> Result<T>
    where
        T: Sized,
    {
        Err(cannot_build::<T>())
    }
}

/// The console types that a `with` on a struct gives to the leaves beneath it.
#[doc(hidden)]
pub trait Covers {
    const TYPES: &'static [&'static TypeInfo];
}

impl<M: ConsoleType> Covers for M {
    const TYPES: &'static [&'static TypeInfo] = &[get_type_info::<M>()];
}

impl Inspect for () {
    fn walk(&self, walk: &mut Walk) -> Result<()> {
        walk.record(&Record { name: "()", variant: None, members: &[] }).map(drop)
    }

    fn build(_: &Data, _: &Builder) -> Result<Self> {
        Ok(())
    }
}
