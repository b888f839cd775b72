//! A hash map whose keys ignore ASCII case, and whose lookups do not allocate.

use convar_core::internal::names::{self, Key};
use convar_core::internal::sort_by;
use hashbrown::HashTable;

#[derive(Clone)]
pub struct NameMap<T>(HashTable<(Box<str>, T)>);

impl<T> Default for NameMap<T> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

impl<T> NameMap<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<&T> {
        if self.is_empty() { None } else { self.find(name) }
    }

    fn find(&self, name: &str) -> Option<&T> {
        let key = Key::new(name);
        self.0.find(key.hash(), |entry| key.matches(&entry.0)).map(|entry| &entry.1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        let key = Key::new(name);
        self.0.find_mut(key.hash(), |entry| key.matches(&entry.0)).map(|entry| &mut entry.1)
    }

    /// Replaces both the value and the spelling of the key.
    pub fn insert(&mut self, name: &str, value: T) -> Option<T> {
        let old = self.remove(name);
        let get_hash = |name: &str| Key::new(name).hash();
        self.0.insert_unique(get_hash(name), (name.into(), value), |entry| get_hash(&entry.0));
        old
    }

    pub fn remove(&mut self, name: &str) -> Option<T> {
        let key = (!self.is_empty()).then(|| Key::new(name))?;
        let entry = self.0.find_entry(key.hash(), |entry| key.matches(&entry.0)).ok()?;
        Some(entry.remove().0.1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str, &T) -> bool) {
        self.0.retain(|(name, value)| keep(name, value));
    }

    /// The entries, in arbitrary order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }

    /// The entries, sorted by name.
    pub fn iter_sorted(&self) -> impl Iterator<Item = (&str, &T)> {
        let mut keys: Vec<_> = self.keys().collect();
        sort_names(&mut keys);
        keys.into_iter().filter_map(|name| Some((name, self.get(name)?)))
    }
}

/// Sorts `names` alphabetically, ignoring ASCII case.
pub fn sort_names(names: &mut [&str]) {
    sort_by(names, |a, b| names::compare(a, b));
}
