//! Resolves the *old names* that `renamed_from` declares.
//!
//! An old name is a placeholder that the renamed variable has superseded. One with a `convert`
//! function only accepts a literal value, since any other use would mix the old and the new unit.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::tables::{HAS_OLD_NAMES, PLACEHOLDER_INDEX, get_declared_table};
use crate::error::{Error, ErrorKind, Result};
use crate::model::metadata::Rename;
use crate::support::lock::lock;
use crate::variable::erased::{StateFlags, Variable};

/// Each old name that has been used in this run, and its warning until a console takes that.
static USED_NAMES: Mutex<Vec<(&str, Option<Error>)>> = Mutex::new(Vec::new());
static HAS_WARNINGS: AtomicBool = AtomicBool::new(false);

/// Whether any variable has an old name.
#[inline]
pub fn has_old_names() -> bool {
    get_declared_table();
    HAS_OLD_NAMES.load(Ordering::Relaxed)
}

/// The variable that has the old name `name`, unless a declaration has taken that name.
pub fn find_renamed(name: &str) -> Option<(&'static Variable, &'static Rename)> {
    let old = has_old_names().then(|| PLACEHOLDER_INDEX.get_table()?.find(name))??;
    let is_usable =
        !old.has_state(StateFlags::AMBIGUOUS) && get_declared_table().find(name).is_none();
    let (variable, rename) = old.get_rename().filter(|_| is_usable)?;
    warn_renamed(rename.name, variable.name());
    Some((variable, rename))
}

/// The variable that the superseded placeholder `old` stands for.
///
/// # Errors
/// Fails if the old name has a `convert` function, or if several variables declare it.
#[cold]
pub(super) fn resolve_old_name(old: &Variable) -> Result<Option<&'static Variable>> {
    if old.has_state(StateFlags::AMBIGUOUS) {
        return Err(create_shared_name_error(old.name()));
    }
    match find_renamed(old.name()) {
        Some((variable, Rename { convert: Some(_), .. })) => {
            let message = format_args!(
                "was renamed to {} with another unit or type, so it only accepts a literal value",
                variable.name()
            );
            Err(Error::new(ErrorKind::Renamed, message).about(old.name()))
        }
        renamed => Ok(renamed.map(|(variable, _)| variable)),
    }
}

pub(super) fn create_shared_name_error(old_name: &str) -> Error {
    Error::new(ErrorKind::Duplicate, "is the old name of more than one variable").about(old_name)
}

/// Queues a warning for the first use of `old_name` in this run.
pub fn warn_renamed(old_name: &'static str, new_name: &str) {
    let mut used_names = lock(&USED_NAMES);
    if used_names.iter().all(|(name, _)| *name != old_name) {
        let warning = Error::new(ErrorKind::Renamed, format_args!("was renamed to {new_name}"));
        used_names.push((old_name, Some(warning.about(old_name))));
        HAS_WARNINGS.store(true, Ordering::Relaxed);
    }
}

/// Gives the queued warning for `old_name` a `location`, unless it has one.
pub fn locate_rename_warning(old_name: &str, location: impl std::fmt::Display) {
    let mut used_names = lock(&USED_NAMES);
    if let Some((_, warning)) =
        used_names.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(old_name))
    {
        *warning = warning.take().map(|warning| warning.in_source(location));
    }
}

/// Whether [`take_rename_warnings`] would return any.
#[inline]
pub fn has_rename_warnings() -> bool {
    HAS_WARNINGS.load(Ordering::Relaxed)
}

/// The warnings that were queued since the last call.
pub fn take_rename_warnings() -> Vec<Error> {
    let mut used_names = lock(&USED_NAMES);
    HAS_WARNINGS.store(false, Ordering::Relaxed);
    used_names.iter_mut().filter_map(|(_, warning)| warning.take()).collect()
}

/// Makes each old name warn again, as in a new run.
pub(crate) fn reset_rename_warnings() {
    lock(&USED_NAMES).clear();
}
