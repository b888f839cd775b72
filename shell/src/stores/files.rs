//! The state of a console's config files. `persistence` has the code that loads, reloads and saves.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use convar_config::{Config, Language, Section, Watcher};
use convar_core::internal::{Entry, ErasedAccess, saving};
use convar_core::{Layer, Result, Variable};

use super::definitions::DefinitionChange;
use super::staging::LayerKey;
use crate::support::name_map::NameMap;

#[derive(Default)]
pub struct Files {
    pub config: Config,
    pub reloader: Option<Reloader>,
    pub autosave: Autosave,
    /// Which User entry of each variable the player's file has. The default is `Loaded(0)`.
    pub saved_serials: NameMap<FileSerial>,
    /// Unsaved changes that belong to the player's file of an earlier `load`.
    pub deferred_batches: Vec<Batch>,
    /// The variables that `autoexec.cfg` sets.
    pub overridden: NameMap<()>,
}

/// The serial number of a User entry, by how it came to match the player's file.
#[derive(Clone, Copy)]
pub enum FileSerial {
    Saved(u64),
    Loaded(u64),
}

impl Files {
    /// The player's latest change to `variable`, unless the player's file has it.
    pub fn find_unsaved_change(&self, variable: &Variable) -> Option<Entry> {
        Some(get_latest_change(variable)).filter(|entry| self.is_unsaved(variable, entry))
    }

    /// Whether `entry`, of the User layer of `variable`, is a change that the player's file lacks.
    pub fn is_unsaved(&self, variable: &Variable, entry: &Entry) -> bool {
        match self.saved_serials.get(variable.name()).copied().unwrap_or(FileSerial::Loaded(0)) {
            FileSerial::Saved(serial) => serial != entry.serial,
            // An older entry is either the change that the load overwrote, or has been restored since.
            FileSerial::Loaded(serial) if entry.serial < serial => {
                saving::get_displaced_change(variable)
                    .is_none_or(|change| change.serial != entry.serial)
            }
            FileSerial::Loaded(serial) => entry.serial > serial && !entry.is_loaded,
        }
    }

    /// Records that the loaded User entry of `variable` is what the player's file has.
    pub fn mark_loaded(&mut self, variable: &Variable) {
        let serial = variable.get_entry(Layer::User).serial;
        match self.saved_serials.get_mut(variable.name()) {
            Some(old) => *old = FileSerial::Loaded(serial),
            // Before the first write there is no entry that could be restored.
            None if serial <= 1 => {}
            None => _ = self.saved_serials.insert(variable.name(), FileSerial::Loaded(serial)),
        }
    }
}

/// The User entry of `variable`, or the player's change that a load has overwritten since.
pub fn get_latest_change(variable: &Variable) -> Entry {
    saving::get_displaced_change(variable).unwrap_or_else(|| variable.get_entry(Layer::User))
}

pub struct Reloader {
    pub watcher: Watcher,
    /// The text of each value that the files supplied last time.
    pub loaded_texts: HashMap<LayerKey, String>,
    /// What this console has saved since. It is not a change when the file is read again.
    pub saved_texts: HashMap<LayerKey, Option<String>>,
}

/// All that one save writes.
#[derive(Clone)]
pub struct Batch {
    pub config: Config,
    pub variables: Vec<(&'static Variable, Entry)>,
    /// The entries that the file has already, in case it turns out to be damaged.
    pub unchanged_variables: Vec<(&'static Variable, Entry)>,
    pub definitions: Vec<(Section, String, DefinitionChange)>,
    /// Like `unchanged_variables`, for binds and aliases.
    pub unchanged_definitions: Vec<(Section, String, DefinitionChange)>,
    pub language: Arc<dyn Language + Send + Sync>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.variables.is_empty() && self.definitions.is_empty()
    }
}

#[derive(Default)]
pub struct Autosave {
    /// `None` if autosave is off.
    pub delay: Option<Duration>,
    /// The write counter and the number of definition changes and ended transactions, when they
    /// were last examined.
    pub seen_counters: (u64, u64),
    pub deadline: Option<Duration>,
    pub first_change_time: Duration,
    /// The number of consecutive saves that failed.
    pub failure_count: u32,
    /// The thread that is saving. It returns each batch with its result.
    pub thread: Option<SaveThread>,
}

/// A batch after its save, with the path of the backup if the file was damaged.
pub type BatchResult = (Batch, Result<Option<PathBuf>>);

pub type SaveThread = JoinHandle<Vec<BatchResult>>;
