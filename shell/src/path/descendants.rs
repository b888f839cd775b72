//! Visits everything below a path.

use std::ops::ControlFlow;

use convar_core::internal::limits;
use convar_core::internal::walk::{Node, Shape, Step};
use convar_core::{Error, Flags, Result};

use super::place::Place;
use super::read::{ChildSteps, NodeKind, list_children};
use crate::state::roots::State;

/// How many more nodes a search may visit. Unlike a timeout, a count gives the same result each time.
pub struct NodeBudget(pub usize);

impl NodeBudget {
    pub const FULL: Self = Self(1_000_000);

    #[inline]
    pub fn spend(&mut self, node_count: usize) -> Result<()> {
        let remaining = self.0.checked_sub(node_count);
        self.0 = remaining.unwrap_or(0);
        remaining.map(drop).ok_or_else(create_budget_error)
    }
}

pub fn create_budget_error() -> Error {
    limits::exceeded("the search", "a million places")
}

/// Receives each path and its node. `Break` skips the node's children.
pub type Visitor<'v, 'a, T> = dyn FnMut(&mut Place<'a>, T) -> Result<ControlFlow<()>> + 'v;

/// The steps that a depth-first traversal has not taken yet, last first.
pub type PendingSteps = Vec<Step<'static>>;

/// Adds the steps to the first `max_count` children of `node`, in reverse. A leaf has none.
#[inline]
pub fn push_children(node: &Node, max_count: usize, pending: &mut PendingSteps) {
    let start = pending.len();
    match node.shape {
        Shape::Leaf(_) => return,
        Shape::Map => pending.extend(list_children(node, max_count)),
        _ => (node.children)(&mut |step| {
            pending.push(step);
            pending.len() - start < max_count
        }),
    }
    pending[start..].reverse();
}

impl<'a> Place<'a> {
    /// The kind and flags of the node, and the steps to its children. A leaf has none.
    pub(crate) fn expand_node(
        &mut self,
        state: &dyn State,
        budget: &NodeBudget,
    ) -> Result<(NodeKind, Flags, ChildSteps)> {
        limits::check_depth("the path", self.steps.len())?;
        self.read(state, |node| {
            Ok((
                NodeKind::from_node(node),
                node.constraints.flags,
                list_children(node, budget.0 + 1),
            ))
        })
    }

    /// Visits this path and all below it in pre-order. A descendant that cannot be read is skipped.
    pub(crate) fn visit_descendants(
        &self,
        state: &dyn State,
        budget: &mut NodeBudget,
        visit: &mut Visitor<'_, 'a, NodeKind>,
    ) -> Result<()> {
        self.map_descendants(state, budget, NodeKind::from_node, visit)
    }

    /// [`Place::visit_descendants`] for a visitor that gets what `convert` makes of each node.
    pub(crate) fn map_descendants<T>(
        &self,
        state: &dyn State,
        budget: &mut NodeBudget,
        convert: impl Fn(&Node) -> T,
        visit: &mut Visitor<'_, 'a, T>,
    ) -> Result<()> {
        // One path serves for all nodes. `starts` has the first pending step below each of its prefixes.
        let (mut path, mut pending, mut starts) = (self.clone(), PendingSteps::new(), Vec::new());
        loop {
            let start = pending.len();
            let node = limits::check_depth("the path", path.steps.len()).and_then(|()| {
                path.read(state, |node| {
                    push_children(node, budget.0 + 1, &mut pending);
                    Ok(convert(node))
                })
            });
            let is_entered = match node {
                Ok(node) => visit(&mut path, node)?.is_continue(),
                Err(error) if starts.is_empty() => return Err(error),
                Err(_) => false,
            };
            if !is_entered {
                pending.truncate(start);
            } else if pending.len() > start {
                starts.push(start);
            }
            while starts.pop_if(|start| *start == pending.len()).is_some() {}
            let Some(step) = pending.pop() else { return Ok(()) };
            let depth = self.steps.len() + starts.len() - 1;
            // A deep path takes longer to walk and more memory to store, so it counts as several.
            budget.spend(1 + depth / 8)?;
            path.text = "";
            path.steps.truncate(depth);
            path.steps.push(step);
        }
    }

    /// The path of each leaf at or below this one, with wildcards expanded. It stops at `max_count`.
    pub(crate) fn list_leaves(&self, state: &dyn State, max_count: usize) -> Result<Vec<Self>> {
        let (mut leaves, mut budget, mut matches) =
            (Vec::new(), NodeBudget::FULL, self.get_matches());
        while leaves.len() < max_count
            && let Some(place) = matches.next(state)?
        {
            place.visit_descendants(state, &mut budget, &mut |place, kind| {
                if leaves.len() == max_count {
                    return Ok(ControlFlow::Break(()));
                }
                leaves.extend(matches!(kind, NodeKind::Leaf(_)).then(|| place.clone()));
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(leaves)
    }
}
