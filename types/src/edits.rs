//! Structural edits that console types and `Inspect` implementations share.

use std::collections::VecDeque;

use convar_core::internal::walk::{Builder, Edit, Held, Step, gone, shorten_type_name};
use convar_core::{Data, Result, Walk};

/// Makes an edit that exchanges all of `value`. `empty` is what clearing it leaves.
pub(crate) fn edit_whole<T: 'static>(
    value: &mut T,
    edit: Edit,
    empty: impl FnOnce() -> Option<T>,
) -> Result<Edit> {
    let unsupported =
        |edit: &Edit| edit.unsupported(&shorten_type_name(std::any::type_name::<T>()));
    let new = match edit {
        Edit::Swap(held) => held.take()?,
        Edit::Clear => empty().ok_or_else(|| unsupported(&edit))?,
        other => return Err(unsupported(&other)),
    };
    Ok(Edit::Swap(Held::new(std::mem::replace(value, new))))
}

/// What `Vec` and `VecDeque` have in common.
pub(crate) trait Sequence<T>:
    Default + std::ops::Index<usize, Output = T> + 'static
{
    fn count(&self) -> usize;
    fn put(&mut self, index: usize, element: T);
    fn take_out(&mut self, index: usize) -> Option<T>;
    fn exchange(&mut self, a: usize, b: usize);
}

/// Makes the walk's pending edit to `list`.
pub(crate) fn edit_sequence<T: 'static, L: Sequence<T>>(
    list: &mut L,
    walk: &mut Walk,
    id_of: impl Fn(&T) -> Option<u64>,
    build: impl FnOnce(&Data, &Builder) -> Result<T>,
) -> Result<()> {
    walk.edit(|edit, builder| {
        let (index, element) = match edit {
            Edit::Remove(step) => {
                let index = step.position(list.count(), |at| id_of(&list[at]))?;
                let removed = list.take_out(index).ok_or_else(gone)?;
                return Ok(Edit::Insert(Step::Element(index), Held::new(removed)));
            }
            Edit::Exchange(a, b) if a.max(b) < list.count() => {
                list.exchange(a, b);
                return Ok(edit);
            }
            Edit::Insert(Step::Element(index), held) => (index.min(list.count()), held.take()?),
            Edit::Add(None, data) => (list.count(), build(&data, builder)?),
            other => return edit_whole(list, other, || Some(L::default())),
        };
        let step = Step::element(index, id_of(&element));
        list.put(index, element);
        Ok(Edit::Remove(step))
    })
}

macro_rules! impl_sequence {
    ($($list:ident |$this:ident, $index:ident| $remove:expr;)+) => {$(
        impl<T: 'static> Sequence<T> for $list<T> {
            fn count(&self) -> usize {
                self.len()
            }

            fn put(&mut self, index: usize, element: T) {
                self.insert(index, element);
            }

            fn exchange(&mut self, a: usize, b: usize) {
                self.swap(a, b);
            }

            fn take_out(&mut self, $index: usize) -> Option<T> {
                let $this = self;
                $remove
            }
        }
    )+};
}

impl_sequence! {
    Vec |list, index| Some(list.remove(index));
    VecDeque |list, index| list.remove(index);
}
