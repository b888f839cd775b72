//! The registry's global state, which the first access fills with the linked statics.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::index::{Index, Table};
use super::link::{Registration, registrations};
use crate::model::flags::Flags;
use crate::model::metadata::Rename;
use crate::support::lock::lock;
use crate::variable::erased::{NO_OPTIONS, StateFlags, Variable};
use crate::variable::store::Store;

static DECLARED_INDEX: Index = Index::new();
pub static PLACEHOLDER_INDEX: Index = Index::new();
pub static DECLARED_COUNT: AtomicUsize = AtomicUsize::new(0);
pub static HAS_OLD_NAMES: AtomicBool = AtomicBool::new(false);

static TABLES: Mutex<Tables> = Mutex::new(Tables {
    declared: Vec::new(),
    placeholders: Vec::new(),
    duplicates: Vec::new(),
    secret_names: Vec::new(),
    sorted: None,
});

/// Its lock also serializes changes to the indexes.
pub struct Tables {
    /// In the order of declaration.
    pub declared: Vec<&'static Variable>,
    pub placeholders: Vec<&'static Variable>,
    /// The statics whose name an earlier one has.
    pub duplicates: Vec<&'static Variable>,
    /// The names of `secret` variables and members.
    pub secret_names: Vec<&'static str>,
    /// A cache of `declared`, sorted by name.
    pub sorted: Option<Arc<[&'static Variable]>>,
}

impl Tables {
    /// Adds a declared variable, and returns whether its name is new.
    pub fn add_declared(&mut self, variable: &'static Variable) -> bool {
        self.insert_declared(DECLARED_INDEX.reserve_one(&self.declared), variable)
    }

    /// Link order must not decide between two statics of one name, so both become unusable.
    fn insert_declared(&mut self, table: &Table, variable: &'static Variable) -> bool {
        match table.insert(variable) {
            None => {
                let is_secret = variable.flags().contains(Flags::SECRET);
                self.secret_names.extend(is_secret.then_some(variable.name()));
                for rename in variable.get_metadata().renames {
                    self.secret_names.extend(is_secret.then_some(rename.name));
                    self.add_old_name(variable, rename);
                }
                self.declared.push(variable);
                self.sorted = None;
                DECLARED_COUNT.store(self.declared.len(), Ordering::Release);
                return true;
            }
            Some(first) if std::ptr::eq(first, variable) => {}
            Some(first) => {
                first.set_state(StateFlags::AMBIGUOUS, true);
                self.duplicates.push(variable);
            }
        }
        false
    }

    /// Makes `variable` the successor of the placeholder for its old name.
    #[cold]
    fn add_old_name(&mut self, variable: &'static Variable, rename: &'static Rename) {
        let existing = PLACEHOLDER_INDEX.get_table().and_then(|table| table.find(rename.name));
        let old = existing.unwrap_or_else(|| {
            // It is superseded from the start, so its own value is never read.
            let labels = (rename.name, "");
            let old = Variable::new(labels, variable.info, &NO_OPTIONS, None, Store::new(0));
            old.set_state(StateFlags::PLACEHOLDER | StateFlags::SUPERSEDED, true);
            let old = &*Box::leak(Box::new(old));
            self.add_placeholder(old);
            old
        });
        let mut locked = old.lock();
        let extras = locked.extras.get_or_insert_default();
        match extras.successor {
            None => (extras.successor, extras.rename) = (Some(variable), Some(rename)),
            Some(other) if std::ptr::eq(other, variable) => {}
            Some(_) => _ = old.set_state(StateFlags::AMBIGUOUS, true),
        }
        HAS_OLD_NAMES.store(true, Ordering::Relaxed);
    }

    pub fn add_placeholder(&mut self, placeholder: &'static Variable) {
        PLACEHOLDER_INDEX.reserve_one(&self.placeholders).insert(placeholder);
        self.placeholders.push(placeholder);
    }

    fn add_linked(&mut self) -> &'static Table {
        let mut blocks = Vec::new();
        for registration in registrations() {
            match registration {
                Registration::Variables(block) => blocks.push(*block),
                Registration::SecretNames(names) => self.secret_names.extend(*names),
                Registration::Type(..) | Registration::Other(_) => {}
            }
        }
        let count = blocks.iter().map(|block| block.len()).sum();
        self.declared.reserve(count);
        DECLARED_INDEX.rebuild(count, |table| {
            blocks
                .into_iter()
                .flatten()
                .for_each(|variable| _ = self.insert_declared(table, variable));
        })
    }
}

#[inline]
pub fn get_declared_table() -> &'static Table {
    #[cold]
    fn initialize() -> &'static Table {
        let mut tables = lock(&TABLES);
        DECLARED_INDEX.get_table().unwrap_or_else(|| tables.add_linked())
    }
    DECLARED_INDEX.get_table().unwrap_or_else(initialize)
}

pub fn lock_tables() -> MutexGuard<'static, Tables> {
    get_declared_table();
    lock(&TABLES)
}
