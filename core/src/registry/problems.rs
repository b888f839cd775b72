//! Errors that have no caller to return to. A console collects and logs them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::lookup::{create_ambiguity_error, find_placeholder, list_declared};
use super::renames::create_shared_name_error;
use crate::error::Error;
use crate::model::context::{Origin, Privilege, WriteContext};
use crate::model::layer::Layer;
use crate::support::lock::lock;
use crate::variable::commit::validate;
use crate::variable::erased::{ErasedAccess, StateFlags, Variable};

/// In a program without a console, nothing collects the problems.
const MAX_PROBLEMS: usize = 1_000;

static PROBLEMS: Mutex<Vec<Error>> = Mutex::new(Vec::new());
static HAS_PROBLEMS: AtomicBool = AtomicBool::new(false);

/// Queues `problem` for a console to log.
pub fn report_problem(problem: Error) {
    let mut problems = lock(&PROBLEMS);
    if problems.len() < MAX_PROBLEMS {
        problems.push(problem);
    }
    HAS_PROBLEMS.store(true, Ordering::Relaxed);
}

/// Whether [`take_problems`] would return any.
#[inline]
pub fn has_problems() -> bool {
    HAS_PROBLEMS.load(Ordering::Relaxed)
}

/// The problems that were reported since the last call.
pub fn take_problems() -> Vec<Error> {
    let mut problems = lock(&PROBLEMS);
    HAS_PROBLEMS.store(false, Ordering::Relaxed);
    std::mem::take(&mut problems)
}

/// The names that are declared twice, and the defaults that violate their own constraints.
pub fn check_declarations() -> Vec<Error> {
    list_declared().into_iter().filter_map(check_declaration).collect()
}

fn check_declaration(variable: &'static Variable) -> Option<Error> {
    if variable.has_state(StateFlags::AMBIGUOUS) {
        return Some(create_ambiguity_error(variable));
    }
    let mut old_names = variable.get_metadata().renames.iter().map(|rename| rename.name);
    let is_shared = |old: &Variable| old.has_state(StateFlags::AMBIGUOUS);
    if let Some(name) = old_names.find(|name| find_placeholder(name).is_some_and(is_shared)) {
        return Some(create_shared_name_error(name).in_source(Origin::Code(variable.location())));
    }
    let is_constrained = variable.range().is_some() || variable.options.validate.is_some();
    let default = is_constrained.then(|| variable.get_value_at(Layer::Default))?;
    let origin = Origin::Code(variable.location());
    let context = WriteContext::new(Privilege::Game, Layer::Default, origin);
    let error = validate(variable, Some(&default), &context).err()?;
    let error = Error::invalid(format_args!("its default is refused: {}", error.message()));
    Some(variable.add_error_context(error, None).in_source(origin))
}
