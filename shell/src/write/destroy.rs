//! Structural edits: adding, removing and replacing the elements of a container.

use convar_core::internal::WalkTarget;
use convar_core::internal::walk::{Edit, Operation, Step};
use convar_core::{ErrorKind, Kind, Result};

use super::Writer;
use super::commit::StateUpdate;
use super::leaves::traverse_part;
use crate::journal::changes::StateEvent;
use crate::path::place::Place;
use crate::path::read::NodeKind;
use crate::support::log::Level;

impl Writer<'_> {
    /// Applies `edit` to the collection, `Option` or enum at `place`.
    pub fn apply_edit(&mut self, place: &mut Place, edit: Edit) -> Result<()> {
        if let Some(variable) = place.variable() {
            // The edit is repeated if another thread writes meanwhile, and its inverse is not needed.
            let editor = &mut |target: &mut WalkTarget| {
                traverse_part(place, target, Operation::Edit(&mut edit.repeat()))
            };
            return self.edit_layers(variable, false, &mut |writer, _| {
                writer.edit_variable(variable, editor)
            });
        }
        let removed_step = match &edit {
            Edit::Remove(step) => Some(Some(step.clone())),
            Edit::Clear => Some(None),
            _ => None,
        };
        self.commit_state(place, StateUpdate::Edit(edit))?;
        if let Some(step) = removed_step.filter(|_| !self.runtime.freezes.is_empty()) {
            self.end_freezes_in_removed(place, step);
        }
        Ok(())
    }

    /// Ends the freezes on elements with an identity that were removed from `container`: the one at
    /// `step`, or all. In the next frame, one could mistake a new element with the same id for its own.
    fn end_freezes_in_removed(&mut self, container: &Place, step: Option<Step<'static>>) {
        let removed = step.map_or_else(|| container.clone(), |step| container.to_child(step));
        for index in self.runtime.freezes.find_below(&removed.get_key()) {
            let freeze = &self.runtime.freezes.as_mut_slice()[index];
            if freeze.place.steps[container.steps.len()..]
                .iter()
                .any(|step| matches!(step, Step::Identified { .. }))
            {
                let event = StateEvent::FreezeEnded(Box::new(freeze.clone()));
                self.runtime.journal.open.push_state_event(event, &[]);
                self.runtime.end_freeze(index, Level::Warning, "its target is gone");
            }
        }
    }

    /// Removes each match of `place` from its collection, or empties it if it is a collection or an `Option`.
    pub fn destroy(&mut self, place: &Place) -> Result<()> {
        let parent_length = place.steps.len().saturating_sub(1);
        if let (Some(Step::All), Some(_)) = (place.steps.last(), place.variable()) {
            return self.destroy(&place.to_prefix(parent_length));
        }
        // In reverse, so that a removal moves none of the elements that are still to be removed.
        for place in place.collect_matches(self.state)?.iter_mut().rev() {
            let (mut parent, step) =
                (place.to_prefix(parent_length), place.steps.last().map(Step::to_static));
            let is_element = matches!(
                parent.get_kind(self.state)?,
                NodeKind::List | NodeKind::Map | NodeKind::Leaf(Kind::List)
            );
            match step {
                Some(step) if is_element => self.apply_edit(&mut parent, Edit::Remove(step))?,
                _ => match (self.apply_edit(place, Edit::Clear), step) {
                    // It may be an element of a collection that is flattened into its parent.
                    (Err(error), Some(step @ Step::Key(_))) if error.kind() == ErrorKind::Shape => {
                        self.apply_edit(&mut parent, Edit::Remove(step)).map_err(|_| error)?;
                    }
                    (result, _) => result?,
                },
            }
        }
        Ok(())
    }
}
