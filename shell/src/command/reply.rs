//! What a command's function may return.

use std::any::Any;
use std::fmt::Display;

use convar_core::{Error, ErrorKind, Result};

use crate::call::Call;

/// What a command returns: nothing, text, a number or bool, or an `Option`, `Vec` or `Result` of those.
#[diagnostic::on_unimplemented(
    message = "a command cannot reply with a `{Self}`",
    note = "return nothing, a `String`, a number or bool, or an `Option`, `Vec` or `Result` of those"
)]
pub trait Reply {
    /// Adds the value to the call's reply.
    ///
    /// # Errors
    /// Fails if the value is an `Err`.
    fn deliver(self, call: &mut Call) -> Result<()>;
}

impl Reply for () {
    #[inline]
    fn deliver(self, _: &mut Call) -> Result<()> {
        Ok(())
    }
}

macro_rules! displayed {
    ($($ty:ty),+) => {$(
        impl Reply for $ty {
            fn deliver(self, call: &mut Call) -> Result<()> {
                call.reply(self);
                Ok(())
            }
        }
    )+};
}

displayed!(
    String, &str, bool, char, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128,
    usize
);

impl<T: Reply> Reply for Option<T> {
    fn deliver(self, call: &mut Call) -> Result<()> {
        self.map_or(Ok(()), |reply| reply.deliver(call))
    }
}

impl<T: Reply> Reply for Vec<T> {
    fn deliver(self, call: &mut Call) -> Result<()> {
        self.into_iter().try_for_each(|reply| reply.deliver(call))
    }
}

impl<T: Reply, E: Display + 'static> Reply for Result<T, E> {
    #[inline]
    fn deliver(self, call: &mut Call) -> Result<()> {
        self.map_err(into_error)?.deliver(call)
    }
}

#[cold]
fn into_error<E: Display + 'static>(failure: E) -> Error {
    let own = (&failure as &dyn Any).downcast_ref::<Error>().cloned();
    own.unwrap_or_else(|| Error::new(ErrorKind::Command, failure))
}
