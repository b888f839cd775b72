//! Writes one leaf in each element of a sequence, in one traversal of that sequence.

use convar_core::Result;
use convar_core::internal::walk::{Elements, LeafMut, Operation, Step, Traversal, gone};

use super::Writer;
use super::commit::{StoreEach, WrittenKinds};
use crate::journal::changes::{ChangeSet, Column, Row, StateEvent};
use crate::path::descendants::NodeBudget;
use crate::path::elements::{ElementPath, Progress, is_absence};
use crate::path::place::Place;

/// A write through `*` reports this many of its places.
pub const MAX_LISTED_PLACES: usize = 20;

/// The state of one traversal.
struct ElementWriter<'e, 'a> {
    sequence: &'e Place<'a>,
    path: ElementPath<'e, 'a>,
    /// The path with its wildcard.
    pattern: &'e Place<'a>,
    changes: ChangeSet,
    column: Option<Column>,
    kinds: WrittenKinds,
    progress: Progress,
    first_places: &'e mut Vec<Place<'a>>,
}

impl Writer<'_> {
    /// Writes the first matches of `place`, and adds up to [`MAX_LISTED_PLACES`] of them to
    /// `first_places`. It may stop at any match, and the caller continues with a cursor.
    pub(super) fn commit_elements<'a>(
        &mut self,
        place: &Place<'a>,
        store: &mut StoreEach,
        first_places: &mut Vec<Place<'a>>,
    ) -> Progress {
        let runtime = &mut *self.runtime;
        let Some((mut sequence, path)) = place.split_at_wildcard() else {
            return Progress::default();
        };
        // Freezes, transactions and the recorder follow each leaf by its own event.
        if sequence.bind(self.state, Some(&mut runtime.relocator)).is_err()
            || runtime.freezes.has_overlapping(&sequence.get_key())
            || runtime.journal.has_transactions()
            || runtime.recorder.is_some()
        {
            return Progress::default();
        }
        let mut writer = ElementWriter {
            sequence: &sequence,
            path,
            pattern: place,
            changes: ChangeSet::default(),
            column: None,
            kinds: WrittenKinds::default(),
            progress: Progress::default(),
            first_places,
        };
        let visit = &mut |elements: &mut Elements| writer.write_all(elements, store);
        let (mut steps, operation) =
            (sequence.steps.clone(), Operation::Elements { is_write: true, visit });
        let traversal = Traversal::new(self.context.write.privilege);
        let result = traversal.run(&mut steps, operation, |walk| self.state.write(walk));

        writer.flush_column();
        let ElementWriter { kinds, progress, mut changes, first_places, .. } = writer;
        runtime.relocator.clear();
        // A walk that fails has changed nothing.
        if result.is_ok() {
            runtime.journal.open.append(&mut changes);
        } else {
            first_places.clear();
        }
        self.record_written_kinds(kinds, result.is_ok());
        result.map_or(Progress::default(), |_| progress)
    }
}

impl ElementWriter<'_, '_> {
    fn flush_column(&mut self) {
        if let Some(column) = self.column.take() {
            self.changes.push_column(column, &self.pattern.steps, self.sequence);
        }
    }

    fn write_all(&mut self, elements: &mut Elements, store: &mut StoreEach) -> Result<()> {
        { NodeBudget::FULL }.spend(elements.count)?;
        for index in 0..elements.count {
            self.progress.next_index = index;
            let (mut old, match_index) = (None, self.progress.match_count);
            let write = &mut |leaf: &mut LeafMut| {
                self.kinds.add(leaf);
                old = Some((leaf.ty.info, leaf.value()));
                store(match_index, leaf)
            };
            let (has_changed_id, (info, old)) =
                match (self.path.walk(elements, index, Operation::Write(write)), old) {
                    (Ok(has_changed_id), Some(old)) => (has_changed_id, old),
                    (Err(failure), None) if is_absence(failure.error.kind()) => continue,
                    _ => return self.check_matched(),
                };
            if has_changed_id {
                // The event has to select its element by the new id.
                self.path.unbind();
                let _ = self.path.walk(elements, index, Operation::Read(&mut |_| Ok(())));
            }
            let id = elements.last_id;
            let has_same_type =
                self.column.as_ref().is_none_or(|column| column.info.is_same_type(info));
            if let Some(old) =
                old.as_word().filter(|_| has_same_type && self.path.is_element_independent())
            {
                let capacity = if match_index == 0 { elements.count - index } else { 0 };
                let column = self.column.get_or_insert_with(|| Column::new(info, capacity));
                column.rows.push(Row { index, id, old });
            } else {
                // Two elements may share an object, so the events have to stay in order.
                self.flush_column();
                let place = self.path.to_place(self.sequence, Step::element(index, id));
                self.changes
                    .push_state_event(StateEvent::Leaf { info, old, new: None }, &place.steps);
            }
            if match_index < MAX_LISTED_PLACES {
                self.first_places.push(self.path.to_place(self.sequence, Step::element(index, id)));
            }
            self.progress.match_count += 1;
        }
        self.progress.finish();
        self.check_matched()
    }

    /// A walk that has written nothing must fail, or what lies above the sequence would count as changed.
    fn check_matched(&self) -> Result<()> {
        if self.progress.match_count == 0 { Err(gone()) } else { Ok(()) }
    }
}
