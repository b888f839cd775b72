//! The parts of a declaration that few have: editor hints, a latch group, old names and a completer.

use std::any::{Any, TypeId};
use std::fmt::Display;

use super::number::Number;
use super::range::Bound;
use crate::error::{Error, Result};

/// Returns the root of the game's state that has the given type.
pub type RootFinder<'f, 'a> = &'f dyn Fn(TypeId) -> Option<&'a dyn Any>;

/// Lists the completion candidates for a value.
pub type Completer = fn(RootFinder) -> Vec<String>;

/// What a declaration states beyond its constraints. It has no effect on reads or writes.
#[derive(Clone, Copy)]
pub struct Metadata {
    /// The name to display in an editor.
    pub label: Option<&'static str>,
    /// An editor's increment, or `Bound::Open`.
    pub step: Bound,
    /// Whether a slider should have a logarithmic scale.
    pub is_logarithmic: bool,
    /// The latch group. It is empty for none.
    pub latch_group: &'static str,
    /// The old names.
    pub renames: &'static [Rename],
    /// The `complete` function.
    pub complete: Option<Completer>,
}

impl Metadata {
    /// The metadata of a declaration that states none.
    pub const NONE: Self = Self {
        label: None,
        step: Bound::Open,
        is_logarithmic: false,
        latch_group: "",
        renames: &[],
        complete: None,
    };

    /// The editor's increment.
    pub fn get_step(&self) -> Option<Number> {
        self.step.get_number()
    }

    /// Merges the metadata on a path, outermost first. The first `parent_count` are those of the
    /// last member's ancestors, whose labels and old names do not apply to it.
    pub fn merge(path: &[&Self], parent_count: usize) -> Self {
        path.iter().enumerate().fold(Self::NONE, |outer, (index, inner)| {
            let own = if index < parent_count { &Self::NONE } else { *inner };
            Self {
                label: outer.label.or(own.label),
                step: if inner.get_step().is_some() { inner.step } else { outer.step },
                is_logarithmic: outer.is_logarithmic || inner.is_logarithmic,
                latch_group: match inner.latch_group {
                    "" => outer.latch_group,
                    group => group,
                },
                renames: if outer.renames.is_empty() { own.renames } else { outer.renames },
                complete: inner.complete.or(outer.complete),
            }
        })
    }
}

/// One `renamed_from`.
#[derive(Clone, Copy)]
pub struct Rename {
    /// The old name.
    pub name: &'static str,
    /// Converts the text of a value for the old name to one for the new name.
    pub convert: Option<fn(&str) -> Result<String>>,
}

/// What a `convert` function may return.
#[diagnostic::on_unimplemented(
    message = "a `convert` function cannot return `{Self}`",
    note = "return a `String`, or an `Option` or `Result` of a type with `Display`"
)]
pub trait Converted {
    /// The new text.
    ///
    /// # Errors
    /// Fails if the function rejected the old text.
    fn into_text(self) -> Result<String>;
}

impl Converted for String {
    fn into_text(self) -> Result<String> {
        Ok(self)
    }
}

impl<T: Display> Converted for Option<T> {
    fn into_text(self) -> Result<String> {
        self.ok_or("it is not a value for this old name").into_text()
    }
}

impl<T: Display, E: Display> Converted for Result<T, E> {
    fn into_text(self) -> Result<String> {
        self.map(|value| value.to_string()).map_err(Error::invalid)
    }
}

/// A `complete` function. `Roots` is the tuple of its parameter types.
#[diagnostic::on_unimplemented(
    message = "this function cannot list completion candidates",
    note = "write it as `fn(&Game) -> Vec<String>` or `fn() -> Vec<String>`"
)]
pub trait CandidateSource<Roots> {
    /// The candidates. There are none if the root that the function takes is absent.
    fn list_candidates(self, find_root: RootFinder) -> Vec<String>;
}

impl<F: Fn() -> I, I: IntoIterator<Item: Display>> CandidateSource<()> for F {
    fn list_candidates(self, _: RootFinder) -> Vec<String> {
        self().into_iter().map(|candidate| candidate.to_string()).collect()
    }
}

impl<F: Fn(&T) -> I, T: Any, I: IntoIterator<Item: Display>> CandidateSource<(T,)> for F {
    fn list_candidates(self, find_root: RootFinder) -> Vec<String> {
        let root = find_root(TypeId::of::<T>()).and_then(|root| root.downcast_ref());
        root.into_iter().flat_map(self).map(|candidate| candidate.to_string()).collect()
    }
}
