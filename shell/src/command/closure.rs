//! Closures as commands.

use convar_core::Result;
use convar_types::ConsoleValue;

use super::arguments::{Arguments, create_param};
use super::generated::{finish_arguments, read_required};
use super::reply::Reply;
use crate::call::Call;
use crate::call::signature::Param;

/// A closure that takes `&mut Call` and up to six arguments with console types, and returns a
/// [`Reply`]. `A` is the tuple of the arguments.
#[diagnostic::on_unimplemented(
    message = "this closure cannot be a command",
    note = "write it as `|call: &mut Call, count: u32| …`, with the type of every parameter"
)]
pub trait Handler<A>: Send + Sync + 'static {
    /// The parameters, which have no names yet.
    fn params(&self) -> Vec<Param>;

    /// Parses the arguments and calls the closure.
    ///
    /// # Errors
    /// Fails if an argument is invalid, or if the closure fails.
    fn handle(&self, call: &mut Call, arguments: &mut Arguments) -> Result<()>;
}

macro_rules! handlers {
    ($(($($ty:ident $value:ident),*))+) => {$(
        impl<Function, R: Reply, $($ty: ConsoleValue),*> Handler<($($ty,)*)> for Function
        where
            Function: Fn(&mut Call, $($ty),*) -> R + Send + Sync + 'static,
        {
            fn params(&self) -> Vec<Param> {
                vec![$(create_param::<$ty>("value", false)),*]
            }

            fn handle(&self, call: &mut Call, arguments: &mut Arguments) -> Result<()> {
                $(let $value = read_required::<$ty>(arguments, call)?;)*
                finish_arguments(arguments, call)?;
                self(call, $($value),*).deliver(call)
            }
        }
    )+};
}

handlers! {
    () (A a) (A a, B b) (A a, B b, C c) (A a, B b, C c, D d) (A a, B b, C c, D d, E e)
    (A a, B b, C c, D d, E e, F f)
}
