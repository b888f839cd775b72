//! The commit points: one for the game's state, and one for variables. `elements` is a guard in front of
//! the first, for a wildcard.

use convar_core::internal::walk::{Edit, Failure, LeafMut, Mode, Operation, Traversal};
use convar_core::internal::write::{Update, commit, modify, validate, write_value, write_words};
use convar_core::internal::{Privilege, Reason, TextSource, Value, WriteContext};
use convar_core::{Flags, Layer, Outcome, Result, Variable, Words};

use super::Writer;
use crate::journal::changes::StateEvent;
use crate::path::place::Place;
use crate::support::context;

pub type StoreLeaf<'s> = dyn FnMut(&mut LeafMut) -> Result<()> + 's;

/// Writes the leaf of one of several places, given the index of that place.
pub type StoreEach<'s> = dyn FnMut(usize, &mut LeafMut) -> Result<()> + 's;

pub enum StateUpdate<'u> {
    Leaf(&'u mut StoreLeaf<'u>),
    /// Changes the structure of a collection, an `Option` or an enum.
    Edit(Edit),
}

pub enum VariableUpdate<'u> {
    Set(Value),
    Parse(Words<'u>),
    /// Computes the new value from the old one. It runs again if another thread writes meanwhile.
    Modify(&'u mut dyn FnMut(&Value) -> Result<Value>),
    Clear,
}

/// What kinds of leaf a write to the state has reached.
#[derive(Clone, Copy, Default)]
pub(super) struct WrittenKinds {
    has_secret: bool,
    has_text: bool,
}

impl WrittenKinds {
    #[inline]
    pub fn add(&mut self, leaf: &LeafMut) {
        self.has_secret |= leaf.constraints.flags.contains(Flags::SECRET);
        self.has_text |= leaf.ty.is_textual();
    }
}

impl Writer<'_> {
    /// Applies `update` to the state at `place`, and adds the event to the journal.
    #[inline]
    pub fn commit_state(&mut self, place: &mut Place, update: StateUpdate) -> Result<()> {
        self.runtime.journal.check_transaction(self.context.owner)?;
        match update {
            StateUpdate::Leaf(store) => self.commit_leaf(place, store),
            StateUpdate::Edit(edit) => self.commit_edit(place, edit),
        }
    }

    #[inline]
    fn commit_leaf(&mut self, place: &mut Place, store: &mut StoreLeaf) -> Result<()> {
        self.restore_frozen(place);
        let (mut old, mut kinds) = (None, WrittenKinds::default());
        let operation = Operation::Write(&mut |leaf| {
            kinds.add(leaf);
            old = Some((leaf.ty.info, leaf.value()));
            store(leaf)
        });
        let result = self.traverse_state(place, operation);
        self.record_written_kinds(kinds, result.is_ok());
        if result.map_err(|failure| place.attach_path(failure))? {
            self.rebind_identity(place);
        }
        if let Some((info, old)) = old {
            let event = StateEvent::Leaf { info, old, new: self.read_in_transaction(place) };
            self.runtime.journal.open.push_state_event(event, &place.steps);
        }
        Ok(())
    }

    fn commit_edit(&mut self, place: &mut Place, edit: Edit) -> Result<()> {
        // An edit of one element reads no value, and must not visit the freezes on all the others.
        if matches!(edit, Edit::Clear | Edit::Swap(_)) {
            self.restore_frozen(place);
        }
        let kinds = WrittenKinds { has_secret: false, has_text: matches!(edit, Edit::Add(..)) };
        let mut inverse = Some(edit);
        self.traverse_state(place, Operation::Edit(&mut inverse)).map_err(
            |failure| match failure.remaining_step_count {
                0 => failure.error.inside(&*place),
                _ => place.attach_path(failure),
            },
        )?;
        self.record_written_kinds(kinds, true);
        self.runtime.relocator.clear();
        let transaction = self.runtime.journal.find_transaction(self.context.owner);
        let new_kind = transaction.and_then(|_| place.get_kind(self.state).ok()).map(Box::new);
        let inverse = Box::new(inverse.unwrap_or(Edit::Irreversible));
        let event = StateEvent::Edit { inverse, new_kind };
        self.runtime.journal.open.push_state_event(event, &place.steps);
        Ok(())
    }

    /// Returns whether the walk entered an identifying member.
    #[inline]
    fn traverse_state<'w>(
        &'w mut self,
        place: &'w mut Place,
        operation: Operation<'w>,
    ) -> Result<bool, Failure> {
        let (privilege, mode) = match self.context.write {
            WriteContext { reason: Reason::Rollback, .. } => (Privilege::Game, Mode::Rollback),
            WriteContext { privilege, .. } => (privilege, Mode::Normal),
        };
        let relocator = Some(&mut self.runtime.relocator);
        let traversal = Traversal { mode, relocator, ..Traversal::new(privilege) };
        traversal.run(&mut place.steps, operation, |walk| self.state.write(walk))
    }

    /// A secret is masked in the input even if its write failed.
    #[inline]
    pub(super) fn record_written_kinds(&mut self, kinds: WrittenKinds, has_succeeded: bool) {
        if kinds.has_secret && self.context.mode == context::Mode::Typed {
            self.runtime.output.has_secret_input = true;
        }
        if kinds.has_text && has_succeeded && self.context.write.text_source >= TextSource::Remote {
            self.runtime.has_remote_text_in_state = true;
        }
    }

    /// After a write to an id, the path has to select its element by the new one.
    #[cold]
    fn rebind_identity(&mut self, place: &mut Place) {
        self.runtime.relocator.mark_incomplete();
        place.unbind_identities(0);
        let _ = place.bind(self.state, None);
    }

    /// The value is read back, since a setter may store another one than it was given.
    #[inline]
    fn read_in_transaction(&mut self, place: &mut Place) -> Option<Box<Value>> {
        self.runtime.journal.find_transaction(self.context.owner)?;
        Some(Box::new(place.copy_leaf(self.state, &mut self.runtime.relocator).ok()?.value))
    }

    /// Applies `update` to `variable`, and adds the events to the journal. A reload stages it instead.
    /// The caller adds the variable to an error.
    #[inline(always)]
    pub fn commit_variable(
        &mut self,
        variable: &'static Variable,
        update: VariableUpdate,
    ) -> Result<()> {
        self.runtime.journal.check_transaction(self.context.owner)?;
        if self.context.is_reload() {
            return self.stage_variable(variable, update);
        }
        self.restore_frozen_variable(variable);
        let (context, events) =
            (&self.context.write, Some(&mut self.runtime.journal.open.variable_events));
        let outcome = match update {
            VariableUpdate::Set(value) => write_value(variable, value, context, events),
            VariableUpdate::Parse(words) => write_words(variable, words, context, events),
            VariableUpdate::Modify(compute) => modify(variable, context, events, compute),
            VariableUpdate::Clear => commit(variable, Update::Clear, context, events),
        }?;
        if outcome != Outcome::Applied && self.context.is_undoable {
            self.report_delay(variable, outcome);
        }
        Ok(())
    }

    /// Flags are checked when the staged value is applied.
    #[cold]
    fn stage_variable(
        &mut self,
        variable: &'static Variable,
        update: VariableUpdate,
    ) -> Result<()> {
        let WriteContext { layer, origin, .. } = self.context.write;
        let value = match update {
            VariableUpdate::Set(value) => Some(value),
            VariableUpdate::Parse(words) => Some(variable.ty().parse(words)?),
            VariableUpdate::Modify(compute) => {
                Some(compute(&self.runtime.staging.get_value_at(variable, layer))?)
            }
            VariableUpdate::Clear => None,
        };
        validate(variable, value.as_ref(), &WriteContext::new(Privilege::Game, layer, origin))?;
        let text_source = &mut self.runtime.staging.text_source;
        *text_source = Some(self.context.write.text_source).max(*text_source);
        let old = self.runtime.staging.set(variable, layer, value, origin).map(Box::new);
        self.runtime.journal.open.push_state_event(StateEvent::Staged(variable, layer, old), &[]);
        Ok(())
    }

    /// Tells the caller that a write does not take effect yet.
    #[cold]
    pub(super) fn report_delay(&mut self, variable: &Variable, outcome: Outcome) {
        let (name, output) = (variable.name(), &mut self.runtime.output);
        match outcome {
            Outcome::Overridden(Layer::Server) => output.write_line(format_args!(
                "{name} was stored, but the server layer overrides it until you disconnect"
            )),
            Outcome::Overridden(Layer::Scope)
                if let Some((scope, _)) = self.runtime.scopes.find_source(variable) =>
            {
                output.write_line(format_args!(
                    "{name} was stored, but the scope {} overrides it until it ends", scope.name
                ))
            }
            Outcome::Pending if !variable.latch_group().is_empty() => output.write_line(format_args!(
                "{name} is pending: it takes effect when the game applies the latch group {}, or at the next start", variable.latch_group()
            )),
            Outcome::Pending => output.write_line(format_args!(
                "{name} is pending: it takes effect when the game applies latched values"
            )),
            _ => {}
        }
    }
}
