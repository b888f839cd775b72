//! What saving into TOML and JSON shares: what becomes of each key, and where new keys go.

use std::collections::{BTreeMap, HashMap};

use convar_core::Data;
use convar_core::internal::{limits, names};

use super::plan::{Plan, find_new_name};
use crate::section::Section;

/// What a removed bind or alias is saved as.
static REMOVED: Data = Data::Bool(false);

/// A table that holds settings.
pub(super) struct Scope {
    section: Section,
    /// Its dotted name in lower case and a dot, or nothing for the root.
    prefix: String,
}

impl Scope {
    pub const ROOT: Self = Self { section: Section::Variable, prefix: String::new() };
}

/// What a save does to a key.
pub(super) enum KeyAction<'p> {
    Keep,
    Remove,
    Set(&'p Data),
    /// Replaces both the key, which is an old name, and its value.
    Rename(&'p str, &'p Data),
    Enter(Scope),
}

/// New keys for one table.
pub(super) type Entries = Vec<(String, Data)>;

/// Follows a walk over a file's tables. `T` is how the format finds a table again.
pub(super) struct Tracker<'p, T> {
    plan: &'p Plan<'p>,
    seen: Vec<bool>,
    tables: Vec<T>,
    /// Keys that were removed and must be added again in another form, each with its table.
    readded: Vec<(T, Entries)>,
    by_name: HashMap<(Section, String), usize>,
}

impl<'p, T> Tracker<'p, T> {
    pub fn new(plan: &'p Plan<'p>) -> Self {
        let seen = vec![false; plan.entries.len()];
        Self { plan, seen, tables: Vec::new(), readded: Vec::new(), by_name: HashMap::new() }
    }

    /// Notes a table that new keys may go into. The root comes first.
    pub fn enter(&mut self, scope: &Scope, table: T) {
        self.by_name.insert((scope.section, scope.prefix.clone()), self.tables.len());
        self.tables.push(table);
    }

    /// `has_key` says whether the table of `key` has another key.
    pub fn choose_action(
        &mut self,
        scope: &Scope,
        (key, is_table): (&str, bool),
        has_key: &dyn Fn(&str) -> bool,
    ) -> KeyAction<'p> {
        let name = format!("{}{key}", scope.prefix);
        let holds_variables = is_table && scope.section == Section::Variable;
        if holds_variables
            && let section @ (Section::Bind | Section::Alias) = Section::from_table_name(&name)
        {
            return KeyAction::Enter(Scope { section, prefix: String::new() });
        }
        if let Some(index) = self.plan.find(scope.section, &name) {
            if let Some(new_name) = find_new_name(scope.section, &name) {
                // Where the new name belongs in another table, the key is removed and added there.
                let new_key = names::starts_with(new_name, &scope.prefix)
                    .then(|| &new_name[scope.prefix.len()..]);
                let is_free = |new_key: &&str| {
                    !is_table && !self.seen[index] && !new_key.contains('.') && !has_key(new_key)
                };
                let Some((new_key, data)) = new_key.filter(is_free).zip(self.data(index)) else {
                    return KeyAction::Remove;
                };
                self.seen[index] = true;
                return KeyAction::Rename(new_key, data);
            }
            self.seen[index] = true;
            return self.data(index).map_or(KeyAction::Remove, KeyAction::Set);
        }
        if holds_variables && name.len() <= limits::MAX_NAME_BYTES && !self.plan.is_variable(&name)
        {
            return KeyAction::Enter(Scope { prefix: name.to_ascii_lowercase() + ".", ..*scope });
        }
        KeyAction::Keep
    }

    /// Schedules `key` to be added to `table`, although the file had it.
    #[cfg(feature = "toml")]
    pub fn add_entry(&mut self, table: T, key: &str, data: &Data) {
        self.readded.push((table, vec![(key.into(), data.clone())]));
    }

    fn data(&self, index: usize) -> Option<&'p Data> {
        let entry = &self.plan.entries[index];
        let removed = (entry.section != Section::Variable).then_some(&REMOVED);
        entry.value.as_ref().map(|value| &value.data).or(removed)
    }

    /// Every table, with the keys that it lacks. A variable goes into the deepest table that its
    /// name starts with, under the rest of its name.
    pub fn finish(self) -> Vec<(T, Entries)> {
        let mut entries = vec![Entries::new(); self.tables.len()];
        let mut new_tables = BTreeMap::<_, Entries>::new();
        for (index, entry) in self.plan.entries.iter().enumerate() {
            let Some(data) = self.data(index).filter(|_| !self.seen[index]) else { continue };
            let cuts = entry.name.rmatch_indices('.').map(|(dot, _)| dot + 1).chain([0]);
            let home = cuts.map(|cut| entry.name.split_at(cut)).find_map(|(prefix, key)| {
                Some((*self.by_name.get(&(entry.section, prefix.to_ascii_lowercase()))?, key))
            });
            let (table, key) = match home {
                Some((table, key)) => (&mut entries[table], key),
                None => (new_tables.entry(entry.section.get_table_name()).or_default(), entry.name),
            };
            table.push((key.into(), data.clone()));
        }
        entries[0]
            .extend(new_tables.into_iter().map(|(name, keys)| (name.into(), Data::Map(keys))));
        self.tables.into_iter().zip(entries).chain(self.readded).collect()
    }
}
