//! Access by name, with the local player's privilege and without a console.

use std::borrow::Cow;

use crate::error::{Error, ErrorKind, Result};
use crate::model::context::{Privilege, WriteContext};
use crate::model::layer::Layer;
use crate::model::outcome::Outcome;
use crate::registry::lookup::{find, list_visible};
use crate::registry::renames::find_renamed;
use crate::text::words::Words;
use crate::variable::cause::inherit_cause;
use crate::variable::erased::{ErasedAccess, Variable};
use crate::variable::revert::convert_text;
use crate::variable::update::write_words;

/// Sets the variable `name` from its text.
///
/// # Errors
/// Fails, and changes nothing, if the name is unknown, a flag denies the player, the text is not an
/// accepted value, or a callback panics.
#[track_caller]
pub fn set(name: &str, text: &str) -> Result<Outcome> {
    let context = WriteContext::from_caller(Privilege::Player, Layer::User);
    let variable = match find(name) {
        Ok(variable) => variable,
        Err(error) => return set_converted(name, text, error),
    };
    let words = Words::verbatim(text);
    inherit_cause(variable, &context, |context, events| {
        write_words(variable, words, context, events)
    })
    .map_err(|error| variable.add_error_context(error, Some(words)))
}

#[cold]
#[track_caller]
fn set_converted(name: &str, text: &str, error: Error) -> Result<Outcome> {
    if error.kind() != ErrorKind::Renamed {
        return Err(error);
    }
    let (variable, text) = find_with_text(name, text)?;
    set(variable.name(), &text)
}

/// The variable `name`, and `text` as a value for it. If `name` is an old name, that is converted.
///
/// # Errors
/// Fails if the name is unknown, or if the old name's `convert` function rejects `text`.
pub fn find_with_text<'t>(name: &str, text: &'t str) -> Result<(&'static Variable, Cow<'t, str>)> {
    match find_renamed(name) {
        Some((variable, rename)) => Ok((variable, convert_text(variable, rename, text)?.into())),
        None => Ok((find(name)?, text.into())),
    }
}

/// The text of the variable `name`.
///
/// # Errors
/// Fails if the name is unknown, or if the variable is a secret.
pub fn get(name: &str) -> Result<String> {
    let mut text = String::new();
    get_into(name, &mut text).map(|()| text)
}

/// Like [`get`], but replaces the contents of `out`, so that it need not allocate.
///
/// # Errors
/// Fails like [`get`].
pub fn get_into(name: &str, out: &mut String) -> Result<()> {
    let variable = find(name)?;
    out.clear();
    variable.get_into(out)
}

/// The variable `name`, with its help, range, flags and type.
///
/// # Errors
/// Fails if the name is unknown, or is declared more than once.
pub fn variable(name: &str) -> Result<&'static Variable> {
    find(name)
}

/// The declared variables that are not `hidden`, sorted by name.
pub fn variables() -> impl Iterator<Item = &'static Variable> {
    list_visible()
}
