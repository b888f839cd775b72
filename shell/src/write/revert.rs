//! Reverts change sets: for a failed statement, a transaction, `undo` and `redo`. Reverting a write
//! is a write too, with an event of its own.

use convar_core::internal::write::{revert_events, write_value};
use convar_core::internal::{Entry, ErasedAccess, Privilege, Reason, WriteContext, WriteEvent};
use convar_core::{Error, ErrorKind, Layer, Origin, Result};

use super::Writer;
use super::commit::StateUpdate;
use super::hold::FREEZE_CONTEXT;
use crate::journal::changes::{ChangeSet, StateEvent};
use crate::journal::uncommitted::{ReplacedEntries, SkippedWrite, SkippedWrites};
use crate::path::place::{Place, create_key};
use crate::path::read::LeafValue;
use crate::runtime::Runtime;
use crate::support::log::Level;

impl Writer<'_> {
    /// Ends a statement that failed. Reverts its writes, and those of its transaction.
    pub fn rollback_statement(&mut self) {
        self.reject_staged_writes();
        let changes = std::mem::take(&mut *self.runtime.journal.open);
        self.roll_back(changes, false);
        let owner = self.context.owner;
        if let Some(transaction) = self
            .runtime
            .journal
            .find_transaction(owner)
            .filter(|transaction| !transaction.has_failed)
        {
            let (changes, revision) =
                (std::mem::take(&mut transaction.changes), transaction.start_revision);
            self.roll_back_uncommitted(changes, revision);
            self.runtime
                .journal
                .find_transaction(owner)
                .into_iter()
                .for_each(|transaction| transaction.has_failed = true);
        }
    }

    /// In a reload, leaves the targets of the failed statement and its transaction at their last valid values.
    fn reject_staged_writes(&mut self) {
        if !self.context.is_reload() {
            return;
        }
        let Runtime { journal, staging, .. } = &mut *self.runtime;
        let mut reject_targets = |changes: &ChangeSet| {
            for (event, _) in changes.iter_state_events() {
                if let StateEvent::Staged(variable, layer, _) = event {
                    staging.reject(variable, *layer);
                }
            }
        };
        reject_targets(&journal.open);
        if let Some(transaction) = journal.find_transaction(self.context.owner) {
            reject_targets(&transaction.changes);
        }
    }

    /// Rolls back the `changes` of a transaction that began at `start_revision` of the undo list.
    fn roll_back_uncommitted(&mut self, changes: ChangeSet, start_revision: u64) {
        let mut replaced_entries = ReplacedEntries::default();
        replaced_entries.add_writes(&changes);
        let freezes = &self.runtime.freezes;
        let is_held = |event: &&WriteEvent| {
            event.privilege != Privilege::Game
                && !freezes.is_empty()
                && freezes.has_overlapping(&create_key(Some(event.variable), &[]))
        };
        let held_events: Vec<_> = changes.variable_events.iter().filter(is_held).cloned().collect();
        let skipped_writes = self.roll_back(changes, true);
        held_events.into_iter().rev().for_each(|event| self.roll_back_held_value(event));
        for later_changes in self.runtime.journal.iter_changes_since(start_revision) {
            replaced_entries.bypass_in(later_changes);
            skipped_writes.bypass_in(later_changes);
        }
    }

    /// A later write by game code keeps `event` from being reverted, but does not change what a freeze
    /// holds. This reverts the held value alone.
    fn roll_back_held_value(&mut self, event: WriteEvent) {
        let WriteEvent { variable, old, new, removed_override, .. } = event;
        let user = variable.get_entry(Layer::User);
        if !variable.is_declared()
            || user.serial <= new.serial
            || !matches!(user.origin, Origin::Code(_))
        {
            return;
        }
        self.restore_frozen_variable(variable);
        let get_value =
            |entry: Entry| entry.value.unwrap_or_else(|| variable.get_value_at(Layer::Preset));
        let old = removed_override.map_or(old, |entry| *entry);
        let context = WriteContext { text_source: old.text_source, ..FREEZE_CONTEXT };
        if variable.ty().are_equal(&variable.get_value_at(Layer::Override), &get_value(new))
            && write_value(variable, get_value(old), &context, None).is_ok()
        {
            let indices = self.runtime.freezes.find_overlapping(&create_key(Some(variable), &[]));
            indices.into_iter().for_each(|index| self.update_held_value(index));
        }
    }

    /// Reverts as many of `changes` as possible. `were_observed` says whether the observers have seen them.
    fn roll_back(&mut self, mut changes: ChangeSet, were_observed: bool) -> SkippedWrites {
        let (mut context, mut skipped_writes) = (*self.context, SkippedWrites::default());
        context.write.reason = Reason::Rollback;
        let writer = &mut self.with_context(&context);
        let _ = writer.revert_variables(&mut changes);
        while let Some((event, mut place)) = changes.pop_state_event() {
            if let Err(error) = writer.roll_back_state(event, &mut place, &mut skipped_writes)
                && error.kind() != ErrorKind::Panic
            {
                let warning = error.with_hint("this write could not be reverted");
                writer.runtime.output.report(Level::Warning, warning, context.write.origin);
            }
            // Keeping the new events until the end would double the memory of a large transaction.
            if were_observed {
                writer.notify_observers();
            }
            writer.runtime.journal.open.clear();
        }
        if were_observed {
            writer.notify_observers();
        }
        self.runtime.journal.open.clear();
        skipped_writes
    }

    /// Reverts `event`, unless somebody has written another value or variant since.
    fn roll_back_state(
        &mut self,
        event: StateEvent,
        place: &mut Place<'static>,
        skipped_writes: &mut SkippedWrites,
    ) -> Result<()> {
        if let StateEvent::Leaf { info, old, new: Some(new) } = &event {
            self.restore_frozen(place);
            let LeafValue { ty, value, .. } =
                place.copy_leaf(self.state, &mut self.runtime.relocator)?;
            if ty.info.is_same_type(info) && !ty.are_equal(&value, new) {
                let write = SkippedWrite { ty, old: old.clone(), new: (**new).clone() };
                skipped_writes.add_write(place.get_key(), write);
                return Ok(());
            }
        }
        if let StateEvent::Edit { new_kind: Some(new_kind), .. } = &event
            && place.get_kind(self.state).is_ok_and(|kind| kind != **new_kind)
        {
            return Ok(());
        }
        self.revert_state(event, place)
    }

    fn revert_variables(&mut self, changes: &mut ChangeSet) -> Result<()> {
        let events = Some(&mut self.runtime.journal.open.variable_events);
        revert_events(changes.variable_events.drain(..), &self.context.write, events)
    }

    fn revert_state(&mut self, event: StateEvent, place: &mut Place<'static>) -> Result<()> {
        match event {
            StateEvent::Leaf { info, old, .. } => {
                let has_secret_input = self.runtime.output.has_secret_input;
                let result = self.commit_state(
                    place,
                    StateUpdate::Leaf(&mut |leaf| leaf.store_checked(info, &old)),
                );
                self.runtime.output.has_secret_input = has_secret_input;
                return result;
            }
            StateEvent::Edit { inverse, .. } => {
                return self.commit_state(place, StateUpdate::Edit(*inverse));
            }
            StateEvent::Column(_) => unreachable!("a column is popped row by row"),
            StateEvent::FreezeEnded(freeze) => {
                self.runtime
                    .journal
                    .open
                    .push_state_event(StateEvent::FreezeRestored, &freeze.place.steps);
                self.runtime.freezes.add(*freeze);
            }
            StateEvent::FreezeRestored => {
                for index in self.runtime.freezes.find_below(&place.get_key()) {
                    let freeze = Box::new(self.runtime.freezes.as_mut_slice()[index].clone());
                    self.runtime
                        .journal
                        .open
                        .push_state_event(StateEvent::FreezeEnded(freeze), &[]);
                    self.runtime.freezes.end(index);
                }
            }
            StateEvent::Scope(change) => return self.revert_scope(*change),
            StateEvent::Staged(variable, layer, old) => {
                let (value, origin) = old.map(|old| *old).unzip();
                self.runtime.staging.set(variable, layer, value, origin.unwrap_or(Origin::Console));
            }
        }
        Ok(())
    }

    /// Reverts the latest step of undo. A step that cannot be reverted is dropped, with an error.
    pub fn undo(&mut self) -> Result<()> {
        self.check_outside_transaction()?;
        let step = self.runtime.journal.pop_undo_step();
        self.revert_step(step.ok_or_else(|| create_error("there is nothing to undo"))?)?;
        let journal = &mut self.runtime.journal;
        journal.redo_steps.push(std::mem::take(&mut journal.open));
        Ok(())
    }

    /// Reverts the latest `undo`.
    pub fn redo(&mut self) -> Result<()> {
        self.check_outside_transaction()?;
        let step = self.runtime.journal.redo_steps.pop();
        self.revert_step(step.ok_or_else(|| create_error("there is nothing to redo"))?)?;
        self.runtime.journal.push_undo_step();
        Ok(())
    }

    fn check_outside_transaction(&mut self) -> Result<()> {
        if self.is_in_transaction() {
            return Err(create_error("a transaction is open")
                .with_hint("end it with `commit` or `rollback`"));
        }
        self.commit_statement();
        Ok(())
    }

    fn revert_step(&mut self, mut step: ChangeSet) -> Result<()> {
        self.revert_variables(&mut step)?;
        while let Some((event, mut place)) = step.pop_state_event() {
            self.revert_state(event, &mut place)?;
        }
        self.notify_observers();
        Ok(())
    }

    pub fn is_in_transaction(&mut self) -> bool {
        self.runtime.journal.find_transaction(self.context.owner).is_some()
    }

    pub fn commit_transaction(&mut self) -> Result<()> {
        let journal = &mut self.runtime.journal;
        let mut transaction = journal
            .remove_transaction(self.context.owner)
            .ok_or_else(create_no_transaction_error)?;
        if transaction.has_failed {
            return Err(create_error("the transaction failed, and was rolled back"));
        }
        // The observers have seen these events, and another caller may have written since.
        journal.open.append(&mut transaction.changes);
        self.store_changes();
        Ok(())
    }

    pub fn rollback_transaction(&mut self) -> Result<()> {
        let transaction = self.runtime.journal.remove_transaction(self.context.owner);
        let transaction = transaction.ok_or_else(create_no_transaction_error)?;
        self.roll_back_uncommitted(transaction.changes, transaction.start_revision);
        Ok(())
    }

    /// Rolls back a transaction whose owner has ended without ending it.
    pub fn abandon_transaction(&mut self) {
        self.reject_staged_writes();
        if self.is_in_transaction() && self.rollback_transaction().is_ok() {
            let warning = create_error("a transaction was left open, and is rolled back");
            self.runtime.output.report(Level::Warning, warning, self.context.write.origin);
        }
    }
}

fn create_error(message: &str) -> Error {
    Error::new(ErrorKind::Command, message)
}

fn create_no_transaction_error() -> Error {
    create_error("no transaction is open")
}
