//! A hash table of variables by name. It only grows, so a lookup needs no lock.

use std::sync::atomic::{AtomicUsize, Ordering};

use once_cell::race::OnceRef;

use crate::text::names::Key;
use crate::variable::erased::Variable;

/// The table has at least this many slots for each variable, since each extra probe is a
/// mispredicted branch.
const SLOTS_PER_VARIABLE: usize = 3;

/// An open-addressing table with linear probing. Its length is a power of two.
pub struct Table(Box<[OnceRef<'static, Variable>]>);

impl Table {
    fn with_capacity(capacity: usize) -> Self {
        let slot_count = (SLOTS_PER_VARIABLE * capacity.max(16)).next_power_of_two();
        Self((0..slot_count).map(|_| OnceRef::new()).collect())
    }

    /// The variable called `name`, or else the empty slot for that name.
    #[inline(never)]
    fn probe(&self, name: &str) -> Result<&'static Variable, &OnceRef<'static, Variable>> {
        let key = Key::new(name);
        let mut index = key.hash() as usize;
        loop {
            let slot = &self.0[index & (self.0.len() - 1)];
            match slot.get() {
                Some(variable) if key.matches(variable.name()) => return Ok(variable),
                Some(_) => index = index.wrapping_add(1),
                None => return Err(slot),
            }
        }
    }

    /// Most lookups end at the first slot, with the name spelled as it was declared.
    #[inline]
    pub fn find(&self, name: &str) -> Option<&'static Variable> {
        let key = Key::new(name);
        let index = key.get_short_hash().map(|hash| hash as usize & self.0.len().wrapping_sub(1));
        match index.and_then(|index| self.0.get(index)).map(OnceRef::get) {
            Some(None) => None,
            Some(Some(variable)) if key.is_identical(variable.name()) => Some(variable),
            _ => self.probe(name).ok(),
        }
    }

    /// Adds `variable`, or returns the one that has its name. The caller must serialize insertions.
    pub fn insert(&self, variable: &'static Variable) -> Option<&'static Variable> {
        self.probe(variable.name()).map_err(|slot| slot.set(variable)).ok()
    }
}

/// The current table. Older ones are leaked, since a reader may still be using one; together they
/// are smaller than the current one.
pub struct Index {
    tables: [OnceRef<'static, Table>; 32],
    current: AtomicUsize,
}

impl Index {
    pub const fn new() -> Self {
        Self { tables: [const { OnceRef::new() }; _], current: AtomicUsize::new(0) }
    }

    #[inline]
    pub fn get_table(&self) -> Option<&'static Table> {
        self.tables[self.current.load(Ordering::Acquire) % self.tables.len()].get()
    }

    /// Replaces the table with one that `fill` has filled. The caller must serialize changes.
    pub fn rebuild(&self, capacity: usize, fill: impl FnOnce(&Table)) -> &'static Table {
        let table = Box::leak(Box::new(Table::with_capacity(capacity)));
        fill(table);
        let next = self.current.load(Ordering::Relaxed) + 1;
        let _ = self.tables[next].set(table);
        self.current.store(next, Ordering::Release);
        table
    }

    /// A table with capacity for one more than `variables`, which are all that it contains.
    pub fn reserve_one(&self, variables: &[&'static Variable]) -> &'static Table {
        let capacity = variables.len() + 1;
        let table = self.get_table().filter(|table| SLOTS_PER_VARIABLE * capacity <= table.0.len());
        table.unwrap_or_else(|| {
            self.rebuild(capacity, |table| variables.iter().for_each(|old| _ = table.insert(old)))
        })
    }
}
