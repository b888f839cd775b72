//! An *assignment* is a validated value for a variable that has not been written yet. Presets, scopes
//! and drafts are sets of them.

use std::collections::BTreeMap;

use super::cause::create_fallback_cause;
use super::commit::{Update, commit};
use super::erased::{ErasedAccess, EventLog, Variable};
use super::notify::notify_listeners;
use super::update::apply_mask;
use crate::error::Result;
use crate::model::constraints::FieldData;
use crate::model::context::{Origin, Privilege, TextSource, Timing, WriteContext};
use crate::model::flags::Flags;
use crate::model::layer::Layer;
use crate::value::erased::Value;

/// A value for a variable, and who supplied it.
#[derive(Clone)]
pub struct Assignment {
    /// The target.
    pub variable: &'static Variable,
    /// The value.
    pub value: Value,
    /// What `why` shows.
    pub origin: Origin,
    /// Who may have supplied its text.
    pub text_source: TextSource,
}

/// At most one assignment for each variable, in the order of their first insertion.
#[derive(Clone, Default)]
pub struct Assignments {
    list: Vec<Assignment>,
    /// The index in `list`, by the variable's address.
    indices: BTreeMap<usize, usize>,
}

impl Assignments {
    /// The assignments in order.
    pub fn as_slice(&self) -> &[Assignment] {
        &self.list
    }

    /// The assigned variables in order.
    pub fn variables(&self) -> impl Iterator<Item = &'static Variable> {
        self.list.iter().map(|assignment| assignment.variable)
    }

    /// The assignment to `variable`.
    pub fn get(&self, variable: &Variable) -> Option<&Assignment> {
        self.indices.get(&std::ptr::from_ref(variable).addr()).map(|&index| &self.list[index])
    }

    /// Adds `assignment`, or replaces the one to the same variable.
    pub fn insert(&mut self, assignment: Assignment) {
        let address = std::ptr::from_ref(assignment.variable).addr();
        let index = *self.indices.entry(address).or_insert(self.list.len());
        match self.list.get_mut(index) {
            Some(old) => *old = assignment,
            None => self.list.push(assignment),
        }
    }

    /// Keeps the assignments to the variables that satisfy `keep`.
    pub fn retain(&mut self, keep: impl Fn(&Variable) -> bool) {
        let old = std::mem::take(self);
        self.extend(old.list.into_iter().filter(|assignment| keep(assignment.variable)));
    }
}

impl Extend<Assignment> for Assignments {
    fn extend<I: IntoIterator<Item = Assignment>>(&mut self, assignments: I) {
        assignments.into_iter().for_each(|assignment| self.insert(assignment));
    }
}

/// Makes the Preset or Scope `layer` of `variable` hold `assignment`, or nothing. The author's
/// privilege was checked when the assignment was made. An `init` variable only changes with
/// `is_startup`.
///
/// # Errors
/// Fails if the variable's validator now rejects the value, or if a callback panics.
pub fn fill_layer(
    (variable, layer): (&'static Variable, Layer),
    assignment: Option<&Assignment>,
    is_startup: bool,
    events: Option<&mut EventLog>,
) -> Result<()> {
    let entry = variable.get_entry(layer);
    let is_current = match (assignment, entry.value.as_ref().filter(|_| !entry.is_derived)) {
        (Some(new), Some(old)) => {
            (new.origin, new.text_source) == (entry.origin, entry.text_source)
                && variable.ty().are_equal(old, &new.value)
        }
        (new, old) => new.is_none() && old.is_none(),
    };
    if is_current || variable.flags().contains(Flags::INIT) && !is_startup {
        return Ok(());
    }
    let mut context = WriteContext::new(Privilege::Game, layer, entry.origin);
    // As in a reloaded file, an assignment takes precedence over a callback's write.
    context.timing = if is_startup { Timing::Startup } else { Timing::Reload };
    let update =
        assignment.map_or(Update::Clear, |Assignment { value, origin, text_source, .. }| {
            (context.origin, context.text_source) = (*origin, *text_source);
            Update::Set(match variable.ty().field {
                FieldData::Mask(_) => apply_mask(variable, &variable.get_value_at(layer), value),
                _ => value.clone(),
            })
        });
    let result = commit(variable, update, &context, events);
    result.map(drop).map_err(|error| variable.add_error_context(error, None))
}

/// Calls the listeners of `variable` after a layer was cleared without a change of the value, so that
/// what they wrote to that layer moves to the one that now supplies it.
///
/// # Errors
/// Fails if a callback panics.
pub fn repeat_callbacks(variable: &'static Variable) -> Result<()> {
    let layer = variable.layer();
    let cause = create_fallback_cause(layer, variable.get_entry(layer).origin);
    notify_listeners(variable, true, &cause, &mut EventLog::new())
}
