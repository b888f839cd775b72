//! Writes leaves: of the state, or the parts of a variable.

use convar_core::internal::walk::{Operation, Traversal};
use convar_core::internal::write::{edit_value, is_untrusted_text};
use convar_core::internal::{ErasedAccess, Privilege, Timing, Value, WalkTarget};
use convar_core::{ErrorKind, Flags, Layer, Result, Variable};

use super::Writer;
use super::commit::{StateUpdate, StoreEach, StoreLeaf, VariableUpdate};
use super::elements::MAX_LISTED_PLACES;
use crate::path::place::Place;
use crate::support::context::Context;
use crate::support::staged_reads::find_base_text_source;

/// The first places that a statement wrote, and how many there were.
#[derive(Default)]
pub struct WrittenPlaces<'a> {
    pub first_places: Vec<Place<'a>>,
    pub count: usize,
}

impl<'a> WrittenPlaces<'a> {
    pub fn from_matches(mut places: Vec<Place<'a>>) -> Self {
        let count = places.len();
        places.truncate(MAX_LISTED_PLACES);
        Self { first_places: places, count }
    }
}

type WriteBatch<'b, 'a> =
    dyn FnMut(&mut Writer, &mut [Place<'a>], usize, &mut StoreEach) -> Result<()> + 'b;

/// Applies `operation` to the part of a variable at `place`, in the copy that `target` leads into.
/// The commit of the whole value checks the flags.
pub fn traverse_part<'w>(
    place: &'w mut Place,
    target: &mut WalkTarget,
    operation: Operation<'w>,
) -> Result<()> {
    let flags = place.variable().map_or(Flags::empty(), Variable::flags);
    Traversal { flags, ..Traversal::new(Privilege::Game) }.run(
        &mut place.steps,
        operation,
        target,
    )?;
    Ok(())
}

pub fn write_part(place: &mut Place, target: &mut WalkTarget, store: &mut StoreLeaf) -> Result<()> {
    traverse_part(place, target, Operation::Write(store)).map_err(|error| error.about(&*place))
}

/// Adds to `context` the source of the text that its edit of `variable` starts from.
fn add_edited_text_source(context: &mut Context, variable: &Variable) {
    let staged = find_base_text_source(variable).filter(|_| variable.ty().is_textual());
    context.add_text_source(staged.unwrap_or_else(|| variable.get_own_text_source(&context.write)));
}

impl Writer<'_> {
    /// Writes each match of `place`. `store` writes the leaves that one traversal of a sequence
    /// reaches. `write` gets the other matches and the index of the first: a variable's in one batch,
    /// and those in the state one by one.
    pub fn write_matches<'a>(
        &mut self,
        place: &Place<'a>,
        store: &mut StoreEach,
        write: &mut WriteBatch<'_, 'a>,
    ) -> Result<WrittenPlaces<'a>> {
        if place.variable().is_some() {
            let mut places = place.collect_matches(self.state)?;
            if !places.is_empty() {
                write(self, &mut places, 0, store)?;
            }
            return Ok(WrittenPlaces::from_matches(places));
        }
        let mut first_places = Vec::new();
        let progress = self.commit_elements(place, store, &mut first_places);
        let mut matches = place.get_remaining_matches(progress);
        let mut written = WrittenPlaces { first_places, count: progress.match_count };
        while let Some(place) = matches.next(self.state)? {
            write(self, std::slice::from_mut(place), written.count, store)?;
            written.first_places.extend((written.count < MAX_LISTED_PLACES).then(|| place.clone()));
            written.count += 1;
        }
        Ok(written)
    }

    /// Writes each leaf that `place` matches with `store`, which may read its old value.
    pub fn modify_matches<'a>(
        &mut self,
        place: &Place<'a>,
        store: &mut StoreLeaf,
    ) -> Result<WrittenPlaces<'a>> {
        self.write_matches(place, &mut |_, leaf| store(leaf), &mut |writer, places, _, store| {
            writer.write_leaves(places, true, store)
        })
    }

    /// Writes leaves that share a root. A variable is written once, however many of its parts are.
    /// `reads_old_value` says whether `store` does.
    pub fn write_leaves(
        &mut self,
        places: &mut [Place],
        reads_old_value: bool,
        store: &mut StoreEach,
    ) -> Result<()> {
        let Some(variable) = places.first().and_then(Place::variable) else {
            return places.iter_mut().enumerate().try_for_each(|(index, place)| {
                self.commit_state(place, StateUpdate::Leaf(&mut |leaf| store(index, leaf)))
            });
        };
        if !places[0].steps.is_empty() {
            return self.edit_layers(variable, reads_old_value, &mut |writer, overriding| {
                let Some(overriding) = overriding else {
                    return writer.write_parts(variable, places, store);
                };
                let parts = places.iter_mut().map(|place| place.read_part(overriding));
                let parts = parts.collect::<Result<Vec<_>>>()?;
                writer.write_parts(variable, places, &mut |index, leaf| {
                    leaf.store(&parts[index].value)
                })
            });
        }
        self.restore_frozen_variable(variable);
        let mut context = *self.context;
        if reads_old_value {
            add_edited_text_source(&mut context, variable);
        }
        self.with_context(&context).write_parts(variable, places, store)
    }

    /// Changes a part of `variable` with `edit`. The other parts of an overridden value belong to a
    /// freeze or to the command line: they stay in effect, but must not reach the layer that is saved.
    /// `edit` therefore runs a second time for the player's own value, and gets the new override.
    /// `reads_old_value` says whether what it stores then depends on the old override.
    pub(super) fn edit_layers(
        &mut self,
        variable: &'static Variable,
        reads_old_value: bool,
        edit: &mut dyn FnMut(&mut Writer, Option<&Value>) -> Result<()>,
    ) -> Result<()> {
        self.restore_frozen_variable(variable);
        let (mut context, overriding) = (*self.context, variable.get_entry(Layer::Override));
        add_edited_text_source(&mut context, variable);
        if overriding.value.is_none() || !context.write.is_live_user_write() {
            return edit(&mut self.with_context(&context), None);
        }
        (context.write.layer, context.write.origin) = (Layer::Override, overriding.origin);
        edit(&mut self.with_context(&context), None)?;

        let mut context = *self.context;
        context.write.timing = Timing::Partial;
        add_edited_text_source(&mut context, variable);
        if reads_old_value {
            context.add_text_source(overriding.text_source);
        }
        if is_untrusted_text(variable, &context.write) {
            return Ok(());
        }
        match edit(&mut self.with_context(&context), Some(&variable.get_value_at(Layer::Override)))
        {
            // The player's own list may be too short to have the part.
            Err(error) if error.kind() == ErrorKind::Missing => Ok(()),
            result => result,
        }
    }

    fn write_parts(
        &mut self,
        variable: &'static Variable,
        places: &mut [Place],
        store: &mut StoreEach,
    ) -> Result<()> {
        self.edit_variable(variable, &mut |target| {
            let mut places = places.iter_mut().enumerate();
            places.try_for_each(|(index, place)| {
                write_part(place, target, &mut |leaf| store(index, leaf))
            })
        })
    }

    /// Writes a copy of the variable's value, after the walks that `editor` makes into it.
    pub(super) fn edit_variable(
        &mut self,
        variable: &'static Variable,
        editor: &mut dyn FnMut(&mut WalkTarget) -> Result<()>,
    ) -> Result<()> {
        let update = VariableUpdate::Modify(&mut |old| edit_value(variable, old, editor));
        self.commit_variable(variable, update)
            .map_err(|error| variable.add_error_context(error, None))
    }
}
