//! A path whose only wildcard stands for the elements of a sequence. One traversal of the sequence
//! visits all of its matches.
//!
//! Such a traversal stops at the first element that needs more than a leaf's read or write, and
//! [`Matches`](super::wildcard::Matches) continues from there. That also reports any error.

use convar_core::internal::walk::{Elements, Failure, Operation, Step};
use convar_core::{ErrorKind, Result};

use super::place::{Place, Steps};

/// The elements that a traversal has handled.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The index of the first element that it did not handle.
    pub next_index: usize,
    /// The number of matches among the elements before that.
    pub match_count: usize,
    /// Whether it handled all elements, and found a match.
    pub is_complete: bool,
}

impl Progress {
    /// Records that all elements were handled. If none matched, the cursor starts over to report the error.
    pub fn finish(&mut self) {
        (self.next_index, self.is_complete) = (0, self.match_count > 0);
    }
}

/// The part of a path that follows its wildcard.
pub struct ElementPath<'p, 'a> {
    template: &'p [Step<'a>],
    /// The template, as the latest walk bound it.
    pub steps: Steps<'a>,
}

impl<'a> Place<'a> {
    /// The paths before and after the wildcard, if this is in the state and has only names after that.
    pub(crate) fn split_at_wildcard(&self) -> Option<(Self, ElementPath<'_, 'a>)> {
        let index = self.steps.iter().position(|step| matches!(step, Step::All))?;
        let template = &self.steps[index + 1..];
        (self.root.is_none() && template.iter().all(Step::is_name))
            .then(|| (self.to_prefix(index), ElementPath { template, steps: template.into() }))
    }
}

impl<'a> ElementPath<'_, 'a> {
    /// Applies `operation` in the element at `index`. Returns whether it entered an identifying member.
    #[inline(always)]
    pub fn walk<'w>(
        &'w mut self,
        elements: &mut Elements,
        index: usize,
        operation: Operation<'w>,
    ) -> Result<bool, Failure> {
        // A member is looked up again by name if its record differs. Other steps fit one element only.
        if !self.is_element_independent() {
            self.unbind();
        }
        elements.walk(index, &mut self.steps, operation)
    }

    #[inline]
    pub fn is_element_independent(&self) -> bool {
        self.steps.iter().all(|step| matches!(step, Step::Member(..) | Step::Name(_)))
    }

    pub fn unbind(&mut self) {
        self.steps.clone_from_slice(self.template);
    }

    /// The whole path of the latest match, which is in the `element` of `sequence`.
    pub fn to_place(&self, sequence: &Place<'a>, element: Step<'a>) -> Place<'a> {
        let mut place = sequence.to_child(element);
        place.steps.extend(self.steps.iter().cloned());
        place
    }
}

/// Whether an error of this `kind` means that an element lacks the rest of the path.
pub fn is_absence(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::Missing | ErrorKind::UnknownName)
}
