//! The plan of a save: one pending entry for each changed name, with its latest value.

use std::collections::HashMap;

use convar_core::internal::{names, registry};
use convar_core::{Data, Result, quote};

use super::request::{Change, SavedValue};
use crate::expansion::escape_expansions;
use crate::keys::normalize_key;
use crate::section::Section;
use crate::split::syntax::Dialect;

/// The value that the file must have for one name. `None` removes it.
pub(super) struct PendingEntry<'a> {
    pub section: Section,
    pub name: &'a str,
    pub value: Option<SavedValue>,
}

pub(super) struct Plan<'a> {
    pub entries: Vec<PendingEntry<'a>>,
    /// The index in `entries` of each normalized name.
    indices: HashMap<(Section, String), usize>,
}

impl<'a> Plan<'a> {
    pub fn new(changes: &'a [Change], dialect: Dialect) -> Result<Self> {
        let mut plan = Self { entries: Vec::new(), indices: HashMap::new() };
        let to_value = |body: &Option<String>| {
            body.clone().map(|body| SavedValue { literal: quote(&body), data: Data::Text(body) })
        };
        for change in changes {
            match change {
                Change::Variable { name, value } => {
                    names::check(name)?;
                    let mut value = value.clone();
                    if let Some(value) = value.as_mut().filter(|_| dialect == Dialect::DarkPlaces) {
                        value.literal = escape_expansions(&value.literal);
                    }
                    plan.add_entry(Section::Variable, name, value);
                }
                Change::Bind { key, body } => plan.add_entry(Section::Bind, key, to_value(body)),
                Change::Alias { name, body } => {
                    plan.add_entry(Section::Alias, name, to_value(body))
                }
            }
        }
        Ok(plan)
    }

    fn add_entry(&mut self, section: Section, name: &'a str, value: Option<SavedValue>) {
        let key = (section, normalize_name(section, name));
        let index = *self.indices.entry(key).or_insert(self.entries.len());
        match self.entries.get_mut(index) {
            Some(earlier) => earlier.value = value,
            None => self.entries.push(PendingEntry { section, name, value }),
        }
    }

    /// The index in `entries` of `name`, in any spelling.
    pub fn find(&self, section: Section, name: &str) -> Option<usize> {
        self.indices.get(&(section, normalize_name(section, name))).copied()
    }

    /// Whether `name` is known to be a variable, rather than a member or a group of variables.
    pub fn is_variable(&self, name: &str) -> bool {
        self.find(Section::Variable, name).is_some() || !matches!(registry::lookup(name), Ok(None))
    }
}

/// The spelling by which names in `section` are compared.
fn normalize_name(section: Section, name: &str) -> String {
    let key = (section == Section::Bind).then(|| normalize_key(name).ok()).flatten();
    key.unwrap_or_else(|| find_new_name(section, name).unwrap_or(name).to_ascii_lowercase())
}

/// The current name of the variable whose old name is `name`.
pub(super) fn find_new_name(section: Section, name: &str) -> Option<&'static str> {
    Some((section == Section::Variable).then(|| registry::find_renamed(name))??.0.name())
}
