//! The representation of a path.

use std::fmt;

use convar_core::internal::ErasedAccess;
use convar_core::internal::names::{Key, combine_hashes};
use convar_core::internal::walk::{Failure, Step};
use convar_core::{Error, ErrorKind, Variable};
use convar_types::inspect::identity_of;
use smallvec::SmallVec;

pub type Steps<'a> = SmallVec<[Step<'a>; 4]>;

/// A hash of the root and of each step of a bound path. Elements count by identity, so the key stays
/// the same when one moves.
pub type PathKey = SmallVec<[u64; 4]>;

/// A variable, a member of the game's state, or a part of either: `gravity`, `fog.r`, `bots[*].hp`.
/// As a command's parameter it is read and written through [`Call`](crate::Call).
#[derive(Clone, Default)]
pub struct Place<'a> {
    /// The variable that the path starts at, or `None` for the state.
    pub(super) root: Option<&'static Variable>,
    pub(crate) steps: Steps<'a>,
    /// The path as it was typed, or empty.
    pub(crate) text: &'a str,
}

impl<'a> Place<'a> {
    /// The root of the game's state.
    #[inline]
    pub(crate) fn for_state() -> Self {
        Self::default()
    }

    #[inline]
    pub(crate) fn for_variable(variable: &'static Variable) -> Self {
        Self { root: Some(variable), ..Self::default() }
    }

    /// The variable that the path starts at. It follows a late declaration.
    #[inline]
    pub(crate) fn variable(&self) -> Option<&'static Variable> {
        self.root.map(ErasedAccess::resolve)
    }

    /// The variable, if the place is all of one.
    #[inline]
    pub(crate) fn whole_variable(&self) -> Option<&'static Variable> {
        self.variable().filter(|_| self.steps.is_empty())
    }

    #[inline]
    pub(crate) fn count_wildcards(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::All)).count()
    }

    #[inline]
    pub(crate) fn has_wildcard(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::All))
    }

    pub(crate) fn to_static(&self) -> Place<'static> {
        Place { root: self.root, steps: self.steps.iter().map(Step::to_static).collect(), text: "" }
    }

    /// A copy with a shorter lifetime, in which `Place` is invariant.
    pub(crate) fn reborrow(&self) -> Place<'_> {
        Place { root: self.root, steps: self.steps.iter().cloned().collect(), text: self.text }
    }

    /// The path of the first `step_count` steps.
    pub(crate) fn to_prefix(&self, step_count: usize) -> Self {
        Self {
            root: self.root,
            steps: self.steps[..step_count].iter().cloned().collect(),
            text: "",
        }
    }

    pub(crate) fn to_child(&self, step: Step<'a>) -> Self {
        let mut child = self.to_prefix(self.steps.len());
        child.steps.push(step);
        child
    }

    /// Makes the steps from `start` on select elements by position, and no longer by identity.
    pub(crate) fn unbind_identities(&mut self, start: usize) {
        for step in self.steps.iter_mut().skip(start) {
            if let Step::Identified { index, .. } = *step {
                *step = Step::Index(index as i64);
            }
        }
    }

    pub(crate) fn get_key(&self) -> PathKey {
        create_key(self.root, &self.steps)
    }

    /// One hash of all of the key.
    pub(crate) fn get_hash(&self) -> u64 {
        self.get_key().into_iter().fold(0, combine_hashes)
    }

    /// Adds this path to the error of a walk along it.
    #[cold]
    pub(crate) fn attach_path(&self, Failure { error, remaining_step_count }: Failure) -> Error {
        let is_first_step = self.root.is_none() && remaining_step_count == self.steps.len();
        match (self.steps.first(), error.kind()) {
            (Some(first), ErrorKind::UnknownName | ErrorKind::Missing) if is_first_step => {
                let first = first.text();
                Error::unknown("name", if self.text.is_empty() { &first } else { self.text })
            }
            (_, ErrorKind::Missing) if !self.text.is_empty() => {
                error.pointing_at(self.text).about(self)
            }
            _ => error.about(self),
        }
    }
}

#[inline]
fn hash_step(step: &Step) -> u64 {
    match *step {
        Step::Element(index) => index as u64,
        _ => step.identity().map_or_else(|| identity_of(&step.text()), |id| !id),
    }
}

/// Hashes the paths of a pre-order traversal, each from its parent's hash.
#[derive(Default)]
pub struct PreOrderHasher {
    /// The number of steps in the traversal's shortest path.
    root_length: usize,
    /// The hash of each prefix of the latest path, from that of `root_length` steps on.
    hashes: Vec<u64>,
}

impl PreOrderHasher {
    /// Equals [`Place::get_hash`].
    pub fn hash(&mut self, place: &Place) -> u64 {
        self.hashes.truncate(place.steps.len().saturating_sub(self.root_length));
        let hash = match (self.hashes.last(), place.steps.last()) {
            (Some(&parent_hash), Some(step)) => combine_hashes(parent_hash, hash_step(step)),
            _ => {
                self.root_length = place.steps.len();
                place.get_hash()
            }
        };
        self.hashes.push(hash);
        hash
    }
}

/// A variable counts by name, so its key survives a late declaration.
pub fn create_key(root: Option<&Variable>, steps: &[Step]) -> PathKey {
    let hashes = steps.iter().map(hash_step);
    std::iter::once(root.map_or(0, |variable| Key::new(variable.name()).hash()))
        .chain(hashes)
        .collect()
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.text.is_empty() && self.whole_variable().is_none() {
            return f.write_str(self.text);
        }
        let mut steps = self.steps.iter();
        match (self.variable(), self.steps.first()) {
            (Some(variable), _) => f.write_str(variable.name())?,
            (None, Some(first)) if first.is_member_like() => {
                f.write_str(&first.text())?;
                steps.next();
            }
            (None, _) => {}
        }
        steps.try_for_each(|step| write!(f, "{step}"))
    }
}
