//! Ends a statement that succeeded. A new observer of a console's writes goes into
//! [`Writer::notify_observers`].

use convar_core::Origin;
use convar_core::internal::{Privilege, WriteEvent};

use super::Writer;
use crate::journal::changes::StateEvent;
use crate::path::place::create_key;
use crate::runtime::Runtime;
use crate::stores::effects::Activity;

impl Writer<'_> {
    #[inline(always)]
    pub fn commit_statement(&mut self) {
        if !self.runtime.journal.open.is_empty() {
            if self.runtime.effects.explicit_writes.is_some() {
                self.enforce_file_precedence();
            }
            self.notify_observers();
            self.store_changes();
        }
    }

    /// Keeps the open change set: in the caller's transaction, as a step of undo, or not at all.
    #[inline]
    pub(super) fn store_changes(&mut self) {
        let journal = &mut self.runtime.journal;
        if journal.open.is_empty() || journal.add_to_transaction(self.context.owner) {
            return;
        }
        if self.context.is_undoable {
            journal.push_undo_step();
            if !journal.redo_steps.is_empty() {
                journal.redo_steps.clear();
            }
        } else {
            journal.open.clear();
        }
    }

    /// Shows the events of the open change set to each observer.
    #[inline]
    pub(super) fn notify_observers(&mut self) {
        if !self.runtime.freezes.is_empty() {
            self.update_freezes();
        }
        if self.runtime.effects.is_recording() {
            self.record_effects();
        }
        if self.runtime.recorder.is_some() {
            self.note_recorded_writes();
        }
    }

    /// Makes each freeze that a console write overlaps hold the new value. The game's own writes, such
    /// as a callback's, are overwritten at the next `tick`.
    fn update_freezes(&mut self) {
        let Runtime { journal, freezes, .. } = &*self.runtime;
        let variable_events =
            journal.open.variable_events.iter().filter(|event| event.privilege != Privilege::Game);
        let variable_keys = variable_events.map(|event| create_key(Some(event.variable), &[]));
        let leaf_events = journal
            .open
            .iter_state_events()
            .filter(|(event, _)| matches!(event, StateEvent::Leaf { .. }));
        let keys = variable_keys.chain(leaf_events.map(|(_, steps)| create_key(None, steps)));
        let indices: Vec<_> = keys.flat_map(|key| freezes.find_overlapping(&key)).collect();
        indices.into_iter().for_each(|index| self.update_held_value(index));
    }

    /// Adds the writes to the record of the file's statement that is running.
    #[inline]
    fn record_effects(&mut self) {
        let Runtime { journal, effects, staging, .. } = &mut *self.runtime;
        for &WriteEvent { variable, layer, ref new, .. } in &journal.open.variable_events {
            if !new.is_derived && new.origin != Origin::Freeze {
                effects.add_write(variable, layer);
                // A game's command that writes through a handle is not staged, but counts as the file's.
                if self.context.is_reload() {
                    staging.set(variable, layer, new.value.clone(), new.origin);
                }
            }
        }
        for (event, _) in journal.open.iter_state_events() {
            match *event {
                StateEvent::Staged(variable, layer, _) => effects.add_write(variable, layer),
                _ => effects.add_activity(Activity::WROTE_STATE),
            }
        }
    }
}
