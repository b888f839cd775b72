//! Turns an id of any type into one word.

use std::hash::{Hash, Hasher};

use convar_core::internal::names::combine_hashes;

/// The identity that an id stands for. An integer of up to 64 bits is its own; anything else is
/// hashed.
#[inline]
pub fn identity_of(id: &impl Hash) -> u64 {
    let mut hasher = Identity(None);
    id.hash(&mut hasher);
    hasher.finish()
}

struct Identity(Option<u64>);

impl Hasher for Identity {
    #[inline]
    fn finish(&self) -> u64 {
        self.0.unwrap_or_default()
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let word = u64::from_le_bytes(word);
            self.0 = Some(self.0.map_or(word, |state| {
                combine_hashes(combine_hashes(state, chunk.len() as u64), word)
            }));
        }
    }
}
