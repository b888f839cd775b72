//! Finds and enumerates variables.

use std::panic::Location;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::renames::{find_renamed, resolve_old_name};
use super::tables::{DECLARED_COUNT, PLACEHOLDER_INDEX, get_declared_table, lock_tables};
use crate::error::{Error, ErrorKind, Result};
use crate::model::flags::Flags;
use crate::model::layer::Layer;
use crate::support::sort::sort_by;
use crate::text::names;
use crate::variable::erased::{StateFlags, Variable};

/// The variable called `name`, or a placeholder that holds text for that name.
///
/// # Errors
/// Fails if the name is declared more than once, or is an old name with a `convert` function.
#[inline]
pub fn lookup(name: &str) -> Result<Option<&'static Variable>> {
    match get_declared_table().find(name) {
        Some(variable) if variable.has_state(StateFlags::AMBIGUOUS) => {
            Err(create_ambiguity_error(variable))
        }
        None => lookup_undeclared(name),
        declared => Ok(declared),
    }
}

#[inline(never)]
fn lookup_undeclared(name: &str) -> Result<Option<&'static Variable>> {
    // Quake and Source configs call `cheats` by this name. A declaration of it takes precedence.
    if name.eq_ignore_ascii_case("sv_cheats") {
        return Ok(find_declared("cheats"));
    }
    match find_placeholder(name) {
        Some(old) if old.has_state(StateFlags::SUPERSEDED) => resolve_old_name(old),
        placeholder => Ok(placeholder.filter(|placeholder| placeholder.layer() != Layer::Default)),
    }
}

/// [`lookup`] for a caller that reads and writes no value, so that any old name is acceptable.
pub fn lookup_any(name: &str) -> Option<&'static Variable> {
    lookup(name).unwrap_or_else(|_| Some(find_renamed(name)?.0))
}

/// [`lookup`] for a name that must exist.
///
/// # Errors
/// Fails if the name is declared more than once, or is unknown. The error suggests near names.
#[inline]
pub fn find(name: &str) -> Result<&'static Variable> {
    #[cold]
    fn create_error(name: &str) -> Error {
        Error::unknown("name", name).suggesting(name, list_visible().map(Variable::name))
    }
    lookup(name)?.ok_or_else(|| create_error(name))
}

pub(crate) fn find_declared(name: &str) -> Option<&'static Variable> {
    get_declared_table().find(name)
}

/// The placeholder for `name`, even if it is empty or superseded.
#[inline(never)]
pub fn find_placeholder(name: &str) -> Option<&'static Variable> {
    PLACEHOLDER_INDEX.get_table()?.find(name)
}

#[cold]
pub(crate) fn create_ambiguity_error(first: &Variable) -> Error {
    let duplicates = lock_tables().duplicates.clone();
    let others = duplicates.iter().filter(|other| other.name().eq_ignore_ascii_case(first.name()));
    let locations = others.map(|other| other.location()).chain([first.location()]);
    create_duplicate_error(first.name(), locations.collect())
}

/// The error for a `name` that is declared at each of `locations`.
#[cold]
pub fn create_duplicate_error(name: &str, mut locations: Vec<&Location>) -> Error {
    sort_by(&mut locations, Ord::cmp);
    let locations: Vec<_> = locations.into_iter().map(Location::to_string).collect();
    let message = format_args!("is declared more than once, at {}", locations.join(" and "));
    Error::new(ErrorKind::Duplicate, message).about(name)
}

/// The number of declared variables. It never decreases, so a cached list can poll it.
pub fn variable_count() -> usize {
    get_declared_table();
    DECLARED_COUNT.load(Ordering::Acquire)
}

/// The variables that were declared after the first `count`.
pub fn list_declared_since(count: usize) -> Vec<&'static Variable> {
    if count == variable_count() { Vec::new() } else { lock_tables().declared[count..].to_vec() }
}

/// Every declared variable, in the order of declaration.
pub fn list_declared() -> Vec<&'static Variable> {
    list_declared_since(0)
}

/// Every declared variable, and every placeholder that is not superseded.
pub fn list_all() -> Vec<&'static Variable> {
    let tables = lock_tables();
    let placeholders = tables.placeholders.iter();
    let current = placeholders.filter(|placeholder| !placeholder.has_state(StateFlags::SUPERSEDED));
    tables.declared.iter().chain(current).copied().collect()
}

/// [`list_all`] in an order in which they can be written: `cheats` comes before the cheats.
pub fn list_cheats_last() -> Vec<&'static Variable> {
    let is_cheat = |variable: &&Variable| variable.flags().contains(Flags::CHEAT);
    let (cheats, others): (Vec<_>, Vec<_>) = list_all().into_iter().partition(is_cheat);
    [others, cheats].concat()
}

/// Every declared variable, sorted by name.
pub fn list_sorted() -> Arc<[&'static Variable]> {
    let tables = &mut *lock_tables();
    Arc::clone(tables.sorted.get_or_insert_with(|| {
        let mut sorted = tables.declared.clone();
        sort_by_name(&mut sorted);
        sorted.into()
    }))
}

/// Sorts `variables` by name, ignoring ASCII case.
pub fn sort_by_name(variables: &mut [&'static Variable]) {
    sort_by(variables, |a, b| names::compare(a.name(), b.name()));
}

/// The declared variables that are not `hidden`, sorted by name.
pub fn list_visible() -> impl Iterator<Item = &'static Variable> {
    let sorted = list_sorted();
    let variables = (0..sorted.len()).map(move |index| sorted[index]);
    variables.filter(|variable| !variable.flags().contains(Flags::HIDDEN))
}

/// The names of `secret` variables and members.
pub fn list_secret_names() -> Vec<&'static str> {
    lock_tables().secret_names.clone()
}
