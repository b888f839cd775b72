//! Treats a group of variables as a path.

use convar_core::{ErrorKind, Variable};

use super::place::Place;
use crate::state::roots::State;
use crate::support::pattern::list_group;

impl Place<'_> {
    /// The variables of the group that the path names, also as `group.*`. A variable or a member
    /// of the state with that path takes precedence.
    pub(crate) fn find_group(&self, state: &dyn State) -> Option<Vec<&'static Variable>> {
        let is_unknown = match self.variable() {
            Some(variable) if self.steps.is_empty() => !variable.is_declared(),
            // A variable without parts reports another kind of error than a struct without the member.
            Some(_) => self
                .get_matches()
                .next(state)
                .and_then(|found| found.map(|place| place.get_kind(state)).transpose())
                .is_err(),
            None => {
                !self.has_known_root(state)
                    || self
                        .clone()
                        .get_kind(state)
                        .is_err_and(|error| error.kind() == ErrorKind::UnknownName)
            }
        };
        let group =
            is_unknown.then(|| list_group(self.text.strip_suffix(".*").unwrap_or(self.text)))?;
        (!group.is_empty()).then_some(group)
    }
}
