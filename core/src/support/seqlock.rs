//! A few words that one writer replaces while any number of readers copy them.
//!
//! The writer fills the slot that readers are not using, so a reader never waits for it, even if it
//! is descheduled half-way. `tests/loom.rs` compiles this file against loom's atomics.

use super::atomic::{AtomicU64, Ordering, fence};

#[repr(C)]
pub struct SeqLock<const N: usize> {
    /// The number of writes. Bit 0 selects the current slot.
    pub version: AtomicU64,
    pub slots: [[AtomicU64; N]; 2],
}

impl<const N: usize> SeqLock<N> {
    /// The first `len` words of the latest write, or `None` before the first.
    #[inline]
    pub fn read(&self, len: usize) -> Option<[u64; N]> {
        loop {
            let version = self.version.load(Ordering::Acquire);
            if version == 0 {
                return None;
            }
            let slot = &self.slots[version as usize & 1];
            let word = |i: usize| if i < len { slot[i].load(Ordering::Relaxed) } else { 0 };
            let words = std::array::from_fn(word);
            fence(Ordering::Acquire);
            if self.version.load(Ordering::Relaxed) == version {
                return Some(words);
            }
        }
    }

    /// Replaces the words. The caller must serialize writes.
    #[inline]
    pub fn write(&self, words: &[u64; N]) {
        let next = self.version.load(Ordering::Relaxed) + 1;
        // A reader that sees one of the new words must also see that its version is outdated.
        fence(Ordering::Release);
        for (target, word) in self.slots[next as usize & 1].iter().zip(words) {
            target.store(*word, Ordering::Relaxed);
        }
        self.version.store(next, Ordering::Release);
    }
}
