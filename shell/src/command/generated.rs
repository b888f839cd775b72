//! The functions that the expansion of `#[console_command]` calls.

use std::any::Any;

use convar_core::internal::excerpt;
use convar_core::{Error, ErrorKind, Result};
use convar_types::inspect::select::Verdict;

use super::arguments::{Argument, Arguments};
use crate::call::Call;
use crate::state::roots::BorrowedRoots;

/// Reads the next argument, which must be present unless its type can be empty.
#[inline]
pub fn read_required<'a, T: Argument<'a>>(
    arguments: &mut Arguments<'a>,
    call: &mut Call,
) -> Result<T> {
    arguments.read_count += 1;
    if arguments.rest.is_empty() {
        arguments.check_omitted()?;
    }
    T::read(arguments, call)
}

/// Reads the next argument, if there is one.
#[inline]
pub fn read_optional<'a, T: Argument<'a>>(
    arguments: &mut Arguments<'a>,
    call: &mut Call,
) -> Result<Option<T>> {
    arguments.read_count += 1;
    if arguments.rest.is_empty() { Ok(None) } else { T::read(arguments, call).map(Some) }
}

/// Rejects further arguments, and a caller that the command's flags deny.
#[inline]
pub fn finish_arguments(arguments: &Arguments, call: &Call) -> Result<()> {
    let Arguments { rest, signature, .. } = *arguments;
    if !rest.is_empty() {
        let message = format_args!("\"{}\" is one argument too many", excerpt(rest));
        return Err(arguments.create_usage_error(message).pointing_at(rest));
    }
    call.context
        .write
        .privilege
        .check(signature.flags)
        .map_err(|error| error.about(&signature.name))
}

/// Checks a `when` function against its root.
pub fn check_precondition<T: Any, V: Verdict>(
    call: &mut Call,
    precondition: impl FnOnce(&T) -> V,
) -> Result<()> {
    precondition(call.root()?)
        .into_result()
        .map_err(|error| Error::new(ErrorKind::Denied, error.message()))
}

/// Borrows the roots, for a command that takes them as parameters.
pub fn borrow_roots<'c>(call: &'c mut Call) -> BorrowedRoots<'c> {
    BorrowedRoots::new(call.state)
}
