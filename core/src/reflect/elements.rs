//! Visits all elements of a sequence in one traversal, so that the locks and getters above the
//! sequence run once.

use super::node::InheritedConstraints;
use super::step::Step;
use super::traversal::{Failure, create_failure};
use super::walk::{Operation, Walk};
use crate::error::{Result, catch_panic};
use crate::model::context::Privilege;

/// Passes a walk to the element at an index, after storing that element's identity in the last argument.
type WalkElement<'e> = dyn FnMut(usize, &mut Walk, &mut Option<u64>) -> Result<()> + 'e;

/// The elements of a sequence, lent to an [`Operation::Elements`].
pub struct Elements<'e> {
    /// The number of elements.
    pub count: usize,
    /// The identity of the element that was walked last.
    pub last_id: Option<u64>,
    privilege: Privilege,
    constraints: &'e InheritedConstraints,
    walk_element: &'e mut WalkElement<'e>,
}

impl Elements<'_> {
    /// Follows `steps` from the element at `index`. An absent target gets an error without details.
    /// Returns whether the walk entered an identifying member.
    ///
    /// # Errors
    /// Fails if a step leads nowhere, or if `operation` fails.
    #[inline(always)]
    pub fn walk<'w>(
        &mut self,
        index: usize,
        steps: &'w mut [Step],
        operation: Operation<'w>,
    ) -> Result<bool, Failure> {
        let mut walk = Walk::new(steps, operation);
        (walk.privilege, walk.is_quiet) = (self.privilege, true);
        if self.constraints.is_constrained {
            walk.constraints = self.constraints.clone();
            walk.constraints.is_optional = false;
        }
        match catch_panic(|| (self.walk_element)(index, &mut walk, &mut self.last_id)) {
            Ok(()) => Ok(walk.has_entered_id),
            Err(error) => Err(create_failure(error, &walk)),
        }
    }
}

impl Walk<'_, '_> {
    /// Whether the current value may call [`Walk::lend_elements`], if it is a sequence. That makes a
    /// wildcard faster. Without it, each element is reached by a walk of its own.
    #[inline]
    pub fn is_visiting_elements(&self) -> bool {
        // A validator or a setter sees each write by itself, as it does when that is reverted.
        self.has_arrived()
            && matches!(self.operation, Operation::Elements { .. })
            && !self.is_in_copy
    }

    /// Ends the walk at a sequence of `count` elements. `walk_element` passes a walk to the element at
    /// an index, and stores that element's identity in its last argument, if it has one.
    ///
    /// # Errors
    /// Fails if the operation does.
    pub fn lend_elements(&mut self, count: usize, walk_element: &mut WalkElement) -> Result<()> {
        let Operation::Elements { visit, .. } = &mut self.operation else { return Ok(()) };
        let (privilege, constraints) = (self.privilege, &self.constraints);
        visit(&mut Elements { count, last_id: None, privilege, constraints, walk_element })
    }
}
