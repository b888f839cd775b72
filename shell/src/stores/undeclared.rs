//! What a console knows about undeclared names.

use convar_core::internal::names::combine_hashes;
use convar_core::internal::registry;
use convar_core::{Flags, Variable};
use hashbrown::HashTable;

use crate::support::name_map::NameMap;
use crate::support::redaction::{is_near_secret, list_secret_names};

#[derive(Default)]
pub struct Undeclared {
    /// The hash of each declared name, and of that name without each one of its characters. Two names
    /// that differ by one typo have such a hash in common.
    variant_hashes: HashTable<u64>,
    indexed_count: usize,
    secret_names: Vec<&'static str>,
    /// The placeholders that a file used like a command. They are still unknown as a statement's first word.
    pub guessed: NameMap<()>,
    pub typo_count: usize,
}

/// Whether `predicate` holds for the hash of `name`, or of `name` without one of its characters.
/// Omitting a digit is not a typo: `slot1` and `slot2` are different names on purpose.
fn has_matching_variant_hash(name: &str, mut predicate: impl FnMut(u64) -> bool) -> bool {
    // A polynomial hash: omitting the previous character instead changes one of its terms.
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let get_code = |c: char| u64::from(c.to_ascii_lowercase());
    let (mut hash, mut whole_hash, mut weight) = (0, 0u64, 1u64);
    for c in name.chars() {
        (hash, whole_hash) = (whole_hash, whole_hash.wrapping_mul(BASE).wrapping_add(get_code(c)));
    }
    let mut next_code = None;
    for c in name.chars().rev() {
        if let Some(next_code) = next_code.replace(get_code(c)) {
            hash = hash.wrapping_add(next_code.wrapping_sub(get_code(c)).wrapping_mul(weight));
            weight = weight.wrapping_mul(BASE);
        }
        if !c.is_ascii_digit() && predicate(combine_hashes(hash, 0)) {
            return true;
        }
    }
    predicate(combine_hashes(whole_hash, 0))
}

impl Undeclared {
    /// Adds the variables that were declared since the last call.
    fn update_index(&mut self) {
        let added = registry::list_declared_since(self.indexed_count);
        if !added.is_empty() {
            self.secret_names = list_secret_names();
        }
        self.indexed_count += added.len();
        let visible =
            added.into_iter().filter(|variable| !variable.flags().contains(Flags::HIDDEN));
        for name in visible.map(Variable::name) {
            has_matching_variant_hash(name, |hash| {
                self.variant_hashes
                    .entry(hash, |other| *other == hash, |other| *other)
                    .or_insert(hash);
                false
            });
        }
    }

    /// Whether `name` differs from a declared name by one typo.
    pub fn is_typo(&mut self, name: &str) -> bool {
        self.update_index();
        let is_indexed = |hash| self.variant_hashes.find(hash, |other| *other == hash).is_some();
        name.len() > 3 && has_matching_variant_hash(name, is_indexed)
    }

    /// Whether `name` may be a misspelling of a secret's name.
    pub fn is_near_secret(&mut self, name: &str) -> bool {
        self.update_index();
        !self.secret_names.is_empty() && is_near_secret(name, &self.secret_names)
    }
}
