//! Finds elements that have moved, without a linear search for each.

use std::collections::{HashMap, HashSet};

use super::step::{BUSY_IDENTITY, gone};
use crate::error::Result;
use crate::text::names::combine_hashes;

/// Indexing a list costs about as much as this many linear searches of it.
const MAX_LINEAR_SEARCHES: usize = 16;

/// An index from identity to position for each list. Many walks share it, so that following a
/// thousand elements through a shuffle costs one pass over their list.
#[derive(Default)]
pub struct Relocator {
    positions: HashMap<(u64, u64), usize>,
    indexed_lists: HashSet<u64>,
    search_count: usize,
    /// Whether an identity may have changed since its list was indexed.
    may_be_incomplete: bool,
}

impl Relocator {
    /// Discards the index. Call it whenever a list may have changed.
    #[inline]
    pub fn clear(&mut self) {
        if self.search_count > 0 {
            self.positions.clear();
            self.indexed_lists.clear();
            (self.search_count, self.may_be_incomplete) = (0, false);
        }
    }

    /// Records that an element's identity was written.
    pub fn mark_incomplete(&mut self) {
        self.may_be_incomplete = self.search_count > 0;
    }

    /// The probable position of `id` in the list at `address`, which the caller verifies. Fails if
    /// the list is known not to contain it.
    #[cold]
    pub(crate) fn find(
        &mut self,
        (address, len): (usize, usize),
        id: u64,
        get_id: &dyn Fn(usize) -> Option<u64>,
    ) -> Result<Option<usize>> {
        self.search_count += 1;
        if self.search_count <= MAX_LINEAR_SEARCHES || len == 0 {
            return Ok(None);
        }
        // The temporary copies that two getters return may have the same address.
        let properties = [len as u64, get_id(0).unwrap_or(0), get_id(len - 1).unwrap_or(0)];
        let list = properties.into_iter().fold(address as u64, combine_hashes);
        if self.indexed_lists.insert(list) {
            let entries = (0..len).filter_map(|index| Some(((list, get_id(index)?), index)));
            self.positions.extend(entries);
        }
        let is_complete =
            !self.may_be_incomplete && !self.positions.contains_key(&(list, BUSY_IDENTITY));
        match self.positions.get(&(list, id)) {
            None if is_complete => Err(gone()),
            position => Ok(position.copied()),
        }
    }
}
