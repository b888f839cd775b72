//! Paths with `*`.
//!
//! A *match* is one of the paths that such a path stands for, and its *bindings* are the steps that
//! replace the wildcards. One path is reused for all matches, so its member names are resolved once.

use std::ops::Range;

use convar_core::internal::walk::{Shape, Step};
use convar_core::{Error, ErrorKind, Result};
use smallvec::SmallVec;

use super::descendants::NodeBudget;
use super::elements::{Progress, is_absence};
use super::place::Place;
use super::read::{ReadOptions, count_children, list_children};
use crate::state::roots::State;

/// A path with wildcards, and its latest instance.
#[derive(Clone)]
pub struct Pattern<'a> {
    pub template: Place<'a>,
    instance: Place<'a>,
}

impl<'a> Pattern<'a> {
    pub fn new(template: Place<'a>) -> Self {
        let mut instance = template.clone();
        if template.has_wildcard() {
            instance.text = "";
        }
        Self { template, instance }
    }

    /// Replaces the first wildcards with `bindings`. Any others remain.
    pub fn instantiate(&mut self, bindings: &[Step<'static>]) -> &mut Place<'a> {
        let (mut bindings, mut is_below_wildcard) = (bindings.iter(), false);
        for (step, template) in self.instance.steps.iter_mut().zip(&self.template.steps) {
            match (&*step, template) {
                (_, Step::All) => {
                    is_below_wildcard = true;
                    *step = bindings.next().cloned().unwrap_or(Step::All);
                }
                // A member is looked up again by name if its record differs.
                (Step::Member(..), Step::Name(_) | Step::Key(_)) => {}
                _ if is_below_wildcard => *step = template.clone(),
                _ => {}
            }
        }
        &mut self.instance
    }
}

/// The unvisited children of the container at one wildcard.
enum Children {
    Elements(Range<usize>),
    Others(std::vec::IntoIter<Step<'static>>),
}

/// A cursor over the matches of a path. An element that lacks the rest of the path, such as an entity
/// without that component, is skipped, unless all are.
pub struct Matches<'a> {
    pattern: Pattern<'a>,
    /// The step index of each wildcard.
    wildcard_indices: SmallVec<[usize; 2]>,
    containers: Vec<Children>,
    bindings: SmallVec<[Step<'static>; 2]>,
    budget: NodeBudget,
    /// The index at which the outermost wildcard starts, if that stands for a list's elements.
    first_index: usize,
    has_started: bool,
    has_matched: bool,
    first_absence: Option<Error>,
}

impl<'a> Place<'a> {
    pub(crate) fn get_matches(&self) -> Matches<'a> {
        let indices = (0..self.steps.len()).filter(|&index| matches!(self.steps[index], Step::All));
        Matches {
            pattern: Pattern::new(self.clone()),
            wildcard_indices: indices.collect(),
            containers: Vec::new(),
            bindings: SmallVec::new(),
            budget: NodeBudget::FULL,
            first_index: 0,
            has_started: false,
            has_matched: false,
            first_absence: None,
        }
    }

    /// The matches that a traversal of elements has left unhandled.
    pub(crate) fn get_remaining_matches(&self, progress: Progress) -> Matches<'a> {
        let has_matched = progress.match_count > 0;
        Matches {
            first_index: if has_matched { progress.next_index } else { 0 },
            has_started: progress.is_complete,
            has_matched,
            ..self.get_matches()
        }
    }

    /// A copy of each match.
    pub(crate) fn collect_matches(&self, state: &dyn State) -> Result<Vec<Self>> {
        let (mut matches, mut places) = (self.get_matches(), Vec::new());
        while let Some(place) = matches.next(state)? {
            places.push(place.clone());
        }
        Ok(places)
    }
}

impl<'a> Matches<'a> {
    /// The next match, which is bound.
    pub fn next(&mut self, state: &dyn State) -> Result<Option<&mut Place<'a>>> {
        while !std::mem::replace(&mut self.has_started, true) || self.advance()? {
            match self.visit_instance(state) {
                Ok(true) => {
                    self.has_matched = true;
                    return Ok(Some(&mut self.pattern.instance));
                }
                Ok(false) => {}
                Err(error) if is_absence(error.kind()) => {
                    self.first_absence.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
        }
        self.first_absence.take().filter(|_| !self.has_matched).map_or(Ok(None), Err)
    }

    /// The latest match and its bindings.
    pub fn get_current(&mut self) -> (&mut Place<'a>, &[Step<'static>]) {
        (&mut self.pattern.instance, &self.bindings)
    }

    /// Binds the innermost wildcard that has a child left. Returns false when there is none.
    fn advance(&mut self) -> Result<bool> {
        while let Some(children) = self.containers.last_mut() {
            let step = match children {
                Children::Elements(indices) => {
                    indices.next().map(|index| Step::Index(index as i64))
                }
                Children::Others(steps) => steps.next(),
            };
            let Some(step) = step else {
                self.containers.pop();
                continue;
            };
            self.bindings.truncate(self.containers.len() - 1);
            self.bindings.push(step);
            return self.budget.spend(1).map(|()| true);
        }
        Ok(false)
    }

    /// Returns true for a match. If a wildcard is still unbound, it enters that container instead.
    fn visit_instance(&mut self, state: &dyn State) -> Result<bool> {
        let instance = self.pattern.instantiate(&self.bindings);
        let Some(&index) = self.wildcard_indices.get(self.bindings.len()) else {
            return match instance.bind(state, None) {
                Ok(()) => Ok(true),
                Err(error) if is_absence(error.kind()) && self.first_absence.is_some() => {
                    Err(error)
                }
                // This repeats the walk for an error with details.
                Err(_) => instance.read(state, |_| Ok(true)),
            };
        };
        let options = ReadOptions { opens_leaf: true, ..ReadOptions::default() };
        let children =
            instance.to_prefix(index).read_with(state, options, |node| match node.shape {
                Shape::List => Ok(Children::Elements(self.first_index..count_children(node))),
                Shape::Opaque => {
                    Err(Error::new(ErrorKind::Shape, "has no elements for `*` to stand for"))
                }
                Shape::Map if let Err(error) = node.constraints.flags.check_readable() => {
                    Err(error)
                }
                _ => Ok(Children::Others(
                    list_children(node, self.budget.0 + 1).into_vec().into_iter(),
                )),
            })?;
        self.containers.push(children);
        Ok(false)
    }
}
