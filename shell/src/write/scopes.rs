//! Adds and removes scopes, and keeps the Scope layer in step with them.
//!
//! The layer is a function of the console's scopes. The journal records the change of the scope and
//! not the writes, so reverting it recomputes them.

use std::sync::Arc;

use convar_core::internal::presets::{fill_layer, repeat_callbacks};
use convar_core::internal::{ErasedAccess, EventLog, Timing, limits};
use convar_core::{Layer, Outcome, Result, Variable};

use super::Writer;
use crate::journal::changes::StateEvent;
use crate::stores::scopes::{Scope, ScopeChange};

const MAX_SCOPES: usize = 256;

impl Writer<'_> {
    /// Gives `name` to `scope`, or with `None` removes the scope of that name.
    pub fn commit_scope(&mut self, name: &str, scope: Option<Arc<Scope>>) -> Result<()> {
        self.runtime.journal.check_transaction(self.context.owner)?;
        let scopes = &mut self.runtime.scopes;
        let old = scopes.get(name).cloned();
        // Other callers must not be able to keep the player from starting a trial.
        if old.is_none()
            && scopes.iter().len() >= MAX_SCOPES
            && scope.as_ref().is_some_and(|scope| scope.trial.is_none())
        {
            return Err(limits::exceeded("the number of scopes", MAX_SCOPES));
        }
        let change =
            ScopeChange { name: name.into(), old, new_id: scope.as_ref().map(|new| new.id) };
        self.runtime.journal.open.push_state_event(StateEvent::Scope(Box::new(change)), &[]);
        self.replace_scope(name, scope)
    }

    /// Reverts `change`, unless the scope has been replaced or removed since.
    pub(super) fn revert_scope(&mut self, change: ScopeChange) -> Result<()> {
        if self.runtime.scopes.get(&change.name).map(|scope| scope.id) != change.new_id {
            return Ok(());
        }
        self.commit_scope(&change.name, change.old)
    }

    /// [`Writer::commit_scope`] without an event. Returns the first error, after all writes.
    pub fn replace_scope(&mut self, name: &str, scope: Option<Arc<Scope>>) -> Result<()> {
        let old = self.runtime.scopes.replace(name, scope.clone());
        let variables = scope.iter().chain(&old).flat_map(|scope| scope.assignments.variables());
        let result = variables.map(|variable| self.fill_scope(variable)).fold(Ok(()), Result::and);
        for variable in scope.iter().flat_map(|scope| scope.assignments.variables()) {
            if self.context.is_undoable && variable.get_pending_value().is_some() {
                self.report_delay(variable, Outcome::Pending);
            }
        }
        result
    }

    fn fill_scope(&mut self, variable: &'static Variable) -> Result<()> {
        let (scopes, mut events) = (&mut self.runtime.scopes, EventLog::new());
        let assignment = scopes.find_source(variable).map(|(_, assignment)| assignment);
        let (is_removal, change_count) = (assignment.is_none(), variable.changes());
        let is_startup = self.context.write.timing == Timing::Startup;
        fill_layer((variable, Layer::Scope), assignment, is_startup, Some(&mut events))?;
        if !is_removal && events.iter().any(|event| event.new.is_derived) {
            scopes.callback_sources.insert(variable.name());
        }
        // Without a change no callback runs, and what one derived would stay in the layer.
        if is_removal
            && scopes.callback_sources.remove(variable.name())
            && variable.changes() == change_count
            && variable.get_pending_value().is_none()
        {
            repeat_callbacks(variable)?;
        }
        Ok(())
    }
}
