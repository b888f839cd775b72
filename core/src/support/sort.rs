//! One instance of the standard sort for all element types. Each instance adds about 13 KiB to a game.

use std::cmp::Ordering;

/// Sorts `items` by `compare`. Equal items keep their order.
pub fn sort_by<T: Clone>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let original = items.to_vec();
    let indices = sort_indices(items.len(), &|a, b| compare(&original[a], &original[b]));
    items.iter_mut().zip(indices).for_each(|(item, index)| item.clone_from(&original[index]));
}

#[inline(never)]
fn sort_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indices
}
