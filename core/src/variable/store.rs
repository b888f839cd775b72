//! A variable's current value, which is read without a lock.

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use arc_swap::ArcSwapOption;
use once_cell::race::OnceBox;

use super::thread_cache::{CachedValue, get_cached, update_cached};
use crate::support::seqlock::SeqLock;
use crate::value::erased::{Representation, Shared, Value, WORD_COUNT, is_packed_text};
use crate::value::vtable::Storage;

/// A console type of one word uses `word`, and any other `wide`.
#[repr(C)]
pub struct Store {
    /// For a heap type, this is the variable's index in each thread's cache, or zero.
    pub word: AtomicU64,
    change_count: AtomicU64,
    /// It is allocated on demand, since most variables are one word.
    wide: OnceBox<WideStore>,
}

/// A string uses `packed` while it is short, and `heap` while the packed words are zeros.
struct WideStore {
    /// Before its first write, the value is the default.
    packed: SeqLock<WORD_COUNT>,
    heap: ArcSwapOption<Shared>,
}

impl Store {
    pub const fn new(word: u64) -> Self {
        Self { word: AtomicU64::new(word), change_count: AtomicU64::new(0), wide: OnceBox::new() }
    }

    /// The store of a variable that is declared at run time.
    pub fn with_value(storage: Storage, value: &Value) -> Self {
        if storage == Storage::Word {
            return Self::new(value.get_words()[0]);
        }
        let store = Self::new(0);
        store.get_wide().heap.store(value.get_shared().cloned());
        store.get_wide().packed.write(&value.get_words());
        store
    }

    #[inline]
    fn get_wide(&self) -> &WideStore {
        self.wide.get_or_init(|| {
            let slots = [const { [const { AtomicU64::new(0) }; WORD_COUNT] }; 2];
            let packed = SeqLock { version: AtomicU64::new(0), slots };
            Box::new(WideStore { packed, heap: ArcSwapOption::const_empty() })
        })
    }

    #[inline]
    pub fn get_change_count(&self) -> u64 {
        self.change_count.load(Ordering::Acquire)
    }

    /// A packed value of `byte_count` bytes, or `None` while it is the declared default.
    #[inline]
    pub fn read_packed(&self, storage: Storage, byte_count: usize) -> Option<[u64; WORD_COUNT]> {
        match storage {
            Storage::Word => Some([self.word.load(Ordering::Relaxed), 0, 0, 0]),
            _ => self.wide.get()?.packed.read(byte_count.div_ceil(8)),
        }
    }

    /// This thread's reference to a heap value.
    #[inline]
    pub fn read_cached(&self, get_default: impl Fn() -> Value) -> Rc<CachedValue> {
        // The count is read before the value, so a cached value is never older than its count.
        let (index, change_count) = (self.word.load(Ordering::Relaxed), self.get_change_count());
        get_cached(index as usize, change_count)
            .unwrap_or_else(|| self.fill_cache(change_count, &get_default))
    }

    #[cold]
    fn fill_cache(&self, change_count: u64, get_default: &dyn Fn() -> Value) -> Rc<CachedValue> {
        static NEXT_INDEX: AtomicU64 = AtomicU64::new(1);
        let assign_index = |index| (index == 0).then(|| NEXT_INDEX.fetch_add(1, Ordering::Relaxed));
        let _ = self.word.try_update(Ordering::Relaxed, Ordering::Relaxed, assign_index);
        let index = self.word.load(Ordering::Relaxed) as usize;
        update_cached(index, change_count, &self.read_heap(get_default))
    }

    /// The first read moves the default to the heap, unless it is a short string.
    fn read_heap(&self, get_default: &dyn Fn() -> Value) -> Value {
        let WideStore { packed, heap } = self.get_wide();
        loop {
            let version = packed.version.load(Ordering::Acquire);
            if let Some(words) = packed.read(WORD_COUNT).filter(is_packed_text) {
                return Value(Representation::Packed(words));
            }
            match heap.load_full() {
                // This value may be newer than a short string that a later read would return.
                Some(_) if packed.version.load(Ordering::Acquire) != version => {}
                Some(shared) => return Value(Representation::Shared(shared)),
                None => match get_default() {
                    Value(Representation::Shared(shared)) => {
                        heap.compare_and_swap(&None::<Arc<Shared>>, Some(shared));
                    }
                    short_text => return short_text,
                },
            }
        }
    }

    #[inline]
    pub fn read(&self, storage: Storage, get_default: impl Fn() -> Value) -> Value {
        if storage == Storage::Heap {
            return self.read_heap(&get_default);
        }
        let words = self.read_packed(storage, 8 * WORD_COUNT);
        words.map_or_else(get_default, |words| Value(Representation::Packed(words)))
    }

    /// Makes `value` current, and returns whether it differs from the old one. The caller must hold
    /// the layers' lock, and drop `released` only after unlocking, since that runs the game's code.
    #[inline]
    pub fn publish(
        &self,
        storage: Storage,
        value: Value,
        released: &mut Released,
        get_default: impl Fn() -> Value,
    ) -> bool {
        let has_changed = if storage == Storage::Word {
            let (old, new) = (self.word.load(Ordering::Relaxed), value.get_words()[0]);
            self.word.store(new, Ordering::Relaxed);
            old != new
        } else {
            self.publish_wide(value, released, &get_default)
        };
        let change_count = self.get_change_count() + u64::from(has_changed);
        self.change_count.store(change_count, Ordering::Release);
        has_changed
    }

    fn publish_wide(
        &self,
        value: Value,
        released: &mut Released,
        get_default: &dyn Fn() -> Value,
    ) -> bool {
        let WideStore { packed, heap } = self.get_wide();
        let has_changed = match (packed.read(WORD_COUNT), value.get_shared()) {
            (Some(words), None) => words != value.get_words(),
            (old_words, shared) => {
                let is_packed_type = shared.is_none() && old_words.is_none();
                let old = if is_packed_type { get_default() } else { self.read_heap(get_default) };
                let has_changed = !old.is_identical(&value);
                released.add(Some(old));
                has_changed
            }
        };
        if has_changed {
            if let Some(shared) = value.get_shared() {
                let old = heap.swap(Some(Arc::clone(shared)));
                released.add(old.map(|old| Value(Representation::Shared(old))));
            }
            packed.write(&value.get_words());
        }
        released.add(Some(value));
        has_changed
    }
}

/// The heap values that a write has replaced. They are dropped after it unlocks the variable.
#[derive(Default)]
pub struct Released(Option<Box<dyn Send>>);

impl Released {
    #[inline]
    pub fn add(&mut self, value: Option<Value>) {
        if let Some(Value(Representation::Shared(shared))) = value {
            self.add_shared(shared);
        }
    }

    #[inline(never)]
    fn add_shared(&mut self, shared: Arc<Shared>) {
        // Dropping a string runs none of the game's code.
        if !matches!(*shared, Shared::Text(_)) {
            self.0 = Some(Box::new((shared, self.0.take())));
        }
    }
}

/// A variable's value as it was when [`Var::read`](crate::Var::read) was called.
pub struct Ref<T>(pub(crate) RefStorage<T>);

pub(crate) enum RefStorage<T> {
    Owned(T),
    Cached(Rc<CachedValue>),
}

impl<T: 'static> Deref for Ref<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &self.0 {
            RefStorage::Owned(value) => value,
            RefStorage::Cached(cached) => cached.get(),
        }
    }
}

impl<T: fmt::Display + 'static> fmt::Display for Ref<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        T::fmt(self, f)
    }
}
