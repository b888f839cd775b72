//! Writes a freeze's value back to its place.
//!
//! These writes repeat a value that was committed when the freeze began, so they add no event to the
//! journal. For a variable they go to the Override layer, which is never saved.

use convar_core::internal::walk::{Mode, Operation, Relocator, Traversal};
use convar_core::internal::write::{edit_value, modify, write_value};
use convar_core::internal::{ErasedAccess, Privilege, TextSource, WalkTarget, WriteContext};
use convar_core::{Layer, Origin, Result, Variable};

use super::Writer;
use super::commit::StoreLeaf;
use super::leaves::write_part;
use crate::path::place::{Place, create_key};
use crate::path::read::LeafValue;
use crate::runtime::Runtime;
use crate::state::roots::State;
use crate::stores::freezes::{Freeze, FreezeState};

pub const FREEZE_CONTEXT: WriteContext =
    WriteContext::new(Privilege::Player, Layer::Override, Origin::Freeze);

/// Writes the held value of the first of `freezes`. Errors are quiet, since a dormant freeze gets one
/// in every frame.
#[inline(always)]
pub fn hold_value(
    freezes: &mut [Freeze],
    state: &mut dyn State,
    relocator: &mut Relocator,
) -> Result<()> {
    let Freeze { place, held, .. } = &mut freezes[0];
    match place.variable() {
        None => write_state(place, Operation::Store(held.ty.info, &held.value), state, relocator),
        Some(variable) => hold_variable(variable, freezes),
    }
}

/// Writes the leaf at `place` with `store`, for a freeze that follows a rule.
pub fn hold_computed(
    place: &mut Place,
    text_source: TextSource,
    (state, relocator): (&mut dyn State, &mut Relocator),
    store: &mut StoreLeaf,
) -> Result<()> {
    match place.variable() {
        None => write_state(place, Operation::Write(store), state, relocator),
        Some(variable) => {
            edit_variable(variable, text_source, &mut |target| write_part(place, target, store))
        }
    }
}

#[inline(always)]
fn write_state<'w>(
    place: &'w mut Place,
    operation: Operation<'w>,
    state: &mut dyn State,
    relocator: &'w mut Relocator,
) -> Result<()> {
    let traversal = Traversal {
        mode: Mode::Quiet,
        relocator: Some(relocator),
        ..Traversal::new(Privilege::Player)
    };
    traversal.run(&mut place.steps, operation, |walk| state.write(walk))?;
    Ok(())
}

#[inline(never)]
fn hold_variable(variable: &'static Variable, freezes: &mut [Freeze]) -> Result<()> {
    let Some((freeze, later)) = freezes.split_first_mut() else { return Ok(()) };
    freeze.migrate_placeholder()?;
    let (current, text_source) = (variable.get_value(), freeze.text_source);
    if freeze.place.steps.is_empty() {
        if !current.is_identical(&freeze.held.value) {
            let context = WriteContext { text_source, ..FREEZE_CONTEXT };
            write_value(variable, freeze.held.value.clone(), &context, None)
                .map_err(|error| variable.add_error_context(error, None))?;
        }
        return Ok(());
    }
    if freeze.place.read_part(&current)?.is_equal_to(&freeze.held) {
        return Ok(());
    }
    // Writing a part copies the whole value, so the frozen parts that follow go into the same copy.
    // One of those that fails reports it in its own turn.
    let is_sibling = |other: &&mut Freeze| {
        other.rule.is_none()
            && other.place.variable().is_some_and(|other| std::ptr::eq(other, variable))
    };
    let result = edit_variable(variable, text_source, &mut |target| {
        write_held_part(freeze, target)?;
        let siblings = later
            .iter_mut()
            .take_while(is_sibling)
            .filter(|other| other.state != FreezeState::Ended);
        siblings.for_each(|other| drop(write_held_part(other, target)));
        Ok(())
    });
    // A validator may reject the parts together, and yet accept this one.
    result.or_else(|_| {
        edit_variable(variable, text_source, &mut |target| write_held_part(freeze, target))
    })
}

fn write_held_part(Freeze { place, held, .. }: &mut Freeze, target: &mut WalkTarget) -> Result<()> {
    write_part(place, target, &mut |leaf| leaf.store_checked(held.ty.info, &held.value))
}

fn edit_variable(
    variable: &'static Variable,
    text_source: TextSource,
    editor: &mut dyn FnMut(&mut WalkTarget) -> Result<()>,
) -> Result<()> {
    let context = WriteContext {
        text_source: text_source.max(get_local_text_source(variable)),
        ..FREEZE_CONTEXT
    };
    let result = modify(variable, &context, None, &mut |old| edit_value(variable, old, editor));
    result.map(drop).map_err(|error| variable.add_error_context(error, None))
}

/// The source of the value that `variable` has without the server's layer.
fn get_local_text_source(variable: &Variable) -> TextSource {
    match variable.ty().is_textual() {
        true => variable.get_text_source_at(Layer::Override),
        false => TextSource::Local,
    }
}

impl Writer<'_> {
    /// Writes back the freezes that overlap `place`. The game may have changed a frozen value since
    /// the last `tick`, and an edit has to start from the held one.
    #[inline]
    pub fn restore_frozen(&mut self, place: &mut Place) {
        if !self.runtime.freezes.is_empty()
            && place.bind(self.state, Some(&mut self.runtime.relocator)).is_ok()
        {
            self.hold_overlapping(&place.get_key());
        }
    }

    #[inline]
    pub fn restore_frozen_variable(&mut self, variable: &'static Variable) {
        if !self.runtime.freezes.is_empty() {
            self.hold_overlapping(&create_key(Some(variable), &[]));
        }
    }

    fn hold_overlapping(&mut self, key: &[u64]) {
        self.runtime.end_revoked_freezes();
        let Runtime { freezes, relocator, epoch, .. } = &mut *self.runtime;
        for index in freezes.find_overlapping(key) {
            let freezes = &mut freezes.as_mut_slice()[index..];
            // A second time in one statement would overwrite what that statement has written.
            if std::mem::replace(&mut freezes[0].restored_epoch, *epoch) != *epoch
                && freezes[0].rule.is_none()
            {
                let _ = hold_value(freezes, self.state, relocator);
            }
        }
    }

    /// What a freeze of `place` would hold now. For a variable, that is never the server's value.
    pub fn read_holdable(&mut self, place: &mut Place) -> Result<(LeafValue, TextSource)> {
        read_holdable(place, self.state, &mut self.runtime.relocator)
    }

    pub(super) fn update_held_value(&mut self, index: usize) {
        let freeze = &mut self.runtime.freezes.as_mut_slice()[index];
        if let Ok(held) = read_holdable(&mut freeze.place, self.state, &mut self.runtime.relocator)
        {
            (freeze.held, freeze.text_source) = held;
        }
    }
}

fn read_holdable(
    place: &mut Place,
    state: &dyn State,
    relocator: &mut Relocator,
) -> Result<(LeafValue, TextSource)> {
    match place.variable() {
        Some(variable) => Ok((
            place.read_part(&variable.get_value_at(Layer::Override))?,
            get_local_text_source(variable),
        )),
        None => Ok((place.copy_leaf(state, relocator)?, TextSource::Unknown)),
    }
}
