//! Aliases and binds. A *definition* is a script that is stored under a name or a key.

use std::collections::BTreeMap;
use std::sync::Arc;

use convar_core::Layer;

use super::script::Script;
use crate::support::name_map::NameMap;

#[derive(Clone)]
pub struct Definition {
    pub script: Arc<Script>,
    /// A remote caller made it, so it runs with that privilege and is never saved.
    pub is_remote: bool,
    pub author: Author,
}

/// Who defined or removed a name. It decides whether that is saved, and whether a reload replaces it.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// A load of the file that `Config` names for this layer.
    File(Layer),
    CommandLine,
    Player,
    /// A remote caller, or a script that runs in another layer than User after start-up.
    Transient,
}

/// A change by the player or the player's file. `None` is a removal.
#[derive(Clone)]
pub struct DefinitionChange {
    pub definition: Option<Definition>,
    /// The value of [`Definitions::change_count`] after it, or zero if the file made it.
    pub serial: u64,
}

#[derive(Default)]
pub struct Definitions {
    pub by_name: NameMap<Definition>,
    /// The names that `autoexec.cfg` or the command line removed, and that are still undefined.
    removals: NameMap<Author>,
    /// What the player's file says, or will after the next save, by lower-case name.
    changes: BTreeMap<String, DefinitionChange>,
    change_count: u64,
    /// The changes up to this serial number are in the player's file.
    saved_serial: u64,
}

impl Definitions {
    pub fn set(&mut self, name: &str, definition: Option<Definition>, author: Author) {
        let definition = definition.map(|definition| Definition { author, ..definition });
        if matches!(author, Author::Player | Author::File(Layer::User)) {
            self.change_count += u64::from(author == Author::Player);
            let serial = if author == Author::Player { self.change_count } else { 0 };
            let change = DefinitionChange { definition: definition.clone(), serial };
            self.changes.insert(name.to_ascii_lowercase(), change);
        }
        self.store(name, definition, author);
    }

    fn store(&mut self, name: &str, definition: Option<Definition>, author: Author) {
        match (&definition, author) {
            (None, Author::CommandLine | Author::File(Layer::Override)) => {
                self.removals.insert(name, author)
            }
            _ => self.removals.remove(name),
        };
        match definition {
            Some(definition) => self.by_name.insert(name, definition),
            None => self.by_name.remove(name),
        };
    }

    fn find_author(&self, name: &str) -> Option<Author> {
        let definition = self.by_name.get(name);
        definition.map(|definition| definition.author).or(self.removals.get(name).copied())
    }

    #[inline]
    pub fn get_change_count(&self) -> u64 {
        self.change_count
    }

    /// The changes that the player's file has, or with `is_saved` false, those that it lacks.
    pub fn list_changes(&self, is_saved: bool) -> impl Iterator<Item = (&str, &DefinitionChange)> {
        let changes = self.changes.iter().map(|(name, change)| (name.as_str(), change));
        changes.filter(move |(_, change)| is_saved == (change.serial <= self.saved_serial))
    }

    pub fn mark_saved(&mut self, serial: u64) {
        self.saved_serial = self.saved_serial.max(serial);
    }

    pub fn clear_changes(&mut self) {
        self.changes.clear();
    }

    /// Empties the table for a reload, and returns the old one.
    pub fn begin_reload(&mut self) -> Self {
        let Self { change_count, saved_serial, .. } = *self;
        std::mem::replace(self, Self { change_count, saved_serial, ..Self::default() })
    }

    /// Completes a reload. Puts back what no file supplied to the `old` table, or all of it if `keeps_all`.
    pub fn merge_reloaded(&mut self, old: Self, keeps_all: bool) {
        for (name, change) in old.changes {
            // A saved change is the file's from then on, unless `autoexec.cfg` would override it.
            let is_kept = keeps_all
                || change.serial > self.saved_serial
                || change.serial > 0
                    && self.find_author(&name) == Some(Author::File(Layer::Override));
            if is_kept {
                if change.serial > 0 {
                    self.store(&name, old.by_name.get(&name).cloned(), Author::Player);
                }
                self.changes.insert(name, change);
            }
        }
        for (name, definition) in old.by_name.iter() {
            let is_kept = match definition.author {
                Author::File(_) => keeps_all,
                // Storing it again restores the spelling of its name.
                Author::Player => keeps_all || self.find_author(name) == Some(Author::Player),
                Author::CommandLine | Author::Transient => true,
            };
            if is_kept {
                self.store(name, Some(definition.clone()), definition.author);
            }
        }
        for (name, &author) in old.removals.iter() {
            if keeps_all || author == Author::CommandLine {
                self.store(name, None, author);
            }
        }
    }
}
