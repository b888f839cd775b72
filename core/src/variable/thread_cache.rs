//! Each thread's own reference to the heap values that it reads, so that a read writes to no memory
//! that other threads share.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::value::erased::{Shared, Value, downcast, unpack_text};

/// A heap value, and its variable's change count when it was read.
#[derive(Default)]
pub struct CachedValue {
    change_count: u64,
    shared: Option<Arc<Shared>>,
    /// The value, if it is a packed string.
    text: String,
}

impl CachedValue {
    #[inline]
    pub fn get<T: 'static>(&self) -> &T {
        self.shared.as_ref().map_or_else(|| downcast(&self.text), |shared| shared.get())
    }
}

type Cache = RefCell<Vec<Option<Rc<CachedValue>>>>;

thread_local! {
    /// Indexed by the number that each variable gets when it is first read.
    static CACHE: Cache = const { RefCell::new(Vec::new()) };
}

/// This thread's value at `index`, unless the variable has changed since it was cached.
#[inline]
pub fn get_cached(index: usize, change_count: u64) -> Option<Rc<CachedValue>> {
    let get_entry = |cache: &Cache| {
        let entry = Rc::clone(cache.borrow().get(index)?.as_ref()?);
        (entry.change_count == change_count).then_some(entry)
    };
    CACHE.try_with(get_entry).ok()?
}

pub fn update_cached(index: usize, change_count: u64, value: &Value) -> Rc<CachedValue> {
    let reusable = replace_entry(index, None).filter(|entry| Rc::strong_count(entry) == 1);
    let mut entry = reusable.unwrap_or_default();
    let cached = Rc::get_mut(&mut entry).expect("there is no other reference");
    (cached.change_count, cached.shared) = (change_count, value.get_shared().cloned());
    if cached.shared.is_none() {
        unpack_text(value.get_words(), &mut cached.text);
    }
    replace_entry(index, Some(Rc::clone(&entry)));
    entry
}

/// The old entry is dropped by the caller, since its destructor may read a variable.
fn replace_entry(index: usize, entry: Option<Rc<CachedValue>>) -> Option<Rc<CachedValue>> {
    let replace = |cache: &Cache| {
        let mut entries = cache.borrow_mut();
        let length = entries.len().max(index + 1);
        entries.resize(length, None);
        std::mem::replace(&mut entries[index], entry)
    };
    CACHE.try_with(replace).ok()?
}
