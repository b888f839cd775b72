//! Paths through sequences.

use std::collections::VecDeque;

use convar_core::internal::walk::Builder;
use convar_core::{Data, Error, Result, Walk};

use super::Inspect;
use crate::edits::edit_sequence;
use crate::vector::{component, try_array};

fn elements(data: &Data) -> Result<&[Data]> {
    if let Data::List(items) = data { Ok(items) } else { Err(Error::expected("a list")) }
}

macro_rules! sequence {
    ($($list:ident),+) => {$(
        impl<T: Inspect + 'static> Inspect for $list<T> {
            #[inline]
            fn walk(&self, walk: &mut Walk) -> Result<()> {
                if walk.is_visiting_elements() {
                    return walk.lend_elements(self.len(), &mut |index, walk, id| {
                        *id = self[index].identity();
                        self[index].walk(walk)
                    });
                }
                walk.list(self, self.len(), |at| self[at].identity())?.map_or(Ok(()), |at| self[at].walk(walk))
            }

            #[inline]
            fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
                if walk.pending_edit().is_some() {
                    return edit_sequence(self, walk, T::identity, T::build);
                }
                if walk.is_visiting_elements() {
                    return walk.lend_elements(self.len(), &mut |index, walk, id| {
                        *id = self[index].identity();
                        self[index].walk_mut(walk)
                    });
                }
                walk.list(self, self.len(), |at| self[at].identity())?.map_or(Ok(()), |at| self[at].walk_mut(walk))
            }

            fn build(data: &Data, builder: &Builder) -> Result<Self> {
                elements(data)?.iter().map(|item| T::build(item, builder)).collect()
            }
        }
    )+};
}

sequence!(Vec, VecDeque);

impl<T: Inspect> Inspect for [T] {
    fn walk(&self, walk: &mut Walk) -> Result<()> {
        walk.list(self, self.len(), |at| self[at].identity())?
            .map_or(Ok(()), |at| self[at].walk(walk))
    }

    fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
        walk.list(self, self.len(), |at| self[at].identity())?
            .map_or(Ok(()), |at| self[at].walk_mut(walk))
    }
}

/// Elements with an identity are found by it; others also answer to `.x` and the like.
fn element<T: Inspect, const N: usize>(array: &[T; N], walk: &mut Walk) -> Result<Option<usize>> {
    match array.first().and_then(T::identity) {
        Some(_) => walk.list(array, N, |at| array[at].identity()),
        None => component(array, walk),
    }
}

impl<T: Inspect, const N: usize> Inspect for [T; N] {
    fn walk(&self, walk: &mut Walk) -> Result<()> {
        element(self, walk)?.map_or(Ok(()), |at| self[at].walk(walk))
    }

    fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
        element(self, walk)?.map_or(Ok(()), |at| self[at].walk_mut(walk))
    }

    fn build(data: &Data, builder: &Builder) -> Result<Self> {
        match elements(data)? {
            items if items.len() == N => try_array(|at| T::build(&items[at], builder)),
            items => Err(Error::expected(format_args!("{N} values, not {}", items.len()))),
        }
    }
}
