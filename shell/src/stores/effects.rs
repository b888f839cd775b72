//! What each statement of a config file did when it was loaded. Reloading and saving use these records,
//! so they treat a game's own command like a built-in one.
//!
//! A statement that only assigns or defines the name in its text needs no record, and gets none.

use std::collections::HashMap;
use std::sync::Arc;

use convar_config::Section;
use convar_core::internal::{EntrySet, Value};
use convar_core::{Layer, Variable};

use super::definitions::Definition;

bitflags::bitflags! {
    /// What a statement did itself, apart from the statements of a script that it ran.
    #[derive(Clone, Copy, Default)]
    pub struct Activity: u8 {
        /// It ran a command whose text does not state its effect.
        const RAN_COMMAND = 1;
        /// That command is the game's own, which can do anything.
        const RAN_GAME_COMMAND = 1 << 1;
        const RAN_SCRIPT = 1 << 2;
        const WROTE_STATE = 1 << 3;
        /// It ran the command that its arguments name.
        const FORWARDED = 1 << 4;
        const FAILED = 1 << 5;
    }
}

pub struct Effects {
    pub activity: Activity,
    /// The layer of the file that it is in.
    pub file_layer: Layer,
    /// The layers that it wrote, with their values afterward.
    pub writes: Vec<(&'static Variable, Layer, Option<Value>)>,
    pub definitions: Vec<(Section, String, Option<Definition>)>,
    /// Whether a transaction was open afterward.
    pub is_in_transaction: bool,
}

impl Effects {
    pub fn has_settings(&self) -> bool {
        !self.writes.is_empty() || !self.definitions.is_empty()
    }

    /// Whether running the statement again would do more than make settings, as `spawn` does.
    pub fn is_action(&self) -> bool {
        self.activity.intersects(Activity::WROTE_STATE | Activity::RAN_GAME_COMMAND)
            || self.activity.contains(Activity::RAN_COMMAND)
                && !self.activity.intersects(Activity::RAN_SCRIPT | Activity::FAILED)
                && !self.has_settings()
    }
}

pub type EffectRecords = HashMap<Box<str>, Arc<Effects>>;

/// The state of the recorder when a statement began.
pub struct Checkpoint {
    outer_activity: Activity,
    write_count: usize,
    definition_count: usize,
}

#[derive(Default)]
pub struct EffectLog {
    /// By statement text.
    pub records: EffectRecords,
    /// During a reload, the records of the previous load.
    pub previous_records: EffectRecords,
    /// While `exec` runs a file after start-up, the entries that its statements wrote directly.
    pub explicit_writes: Option<EntrySet>,
    /// The number of statements that are being recorded.
    depth: usize,
    activity: Activity,
    writes: Vec<(&'static Variable, Layer)>,
    definitions: Vec<(Section, String, Option<Definition>)>,
}

impl EffectLog {
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.depth > 0
    }

    #[inline]
    pub fn add_activity(&mut self, activity: Activity) {
        self.activity |= activity;
    }

    #[inline]
    pub fn add_write(&mut self, variable: &'static Variable, layer: Layer) {
        self.writes.push((variable, layer));
    }

    pub fn add_definition(
        &mut self,
        section: Section,
        name: &str,
        definition: &Option<Definition>,
    ) {
        if self.is_recording() {
            self.definitions.push((section, name.into(), definition.clone()));
        }
    }

    #[inline]
    pub fn begin_statement(&mut self) -> Checkpoint {
        self.depth += 1;
        let outer_activity = std::mem::take(&mut self.activity);
        Checkpoint {
            outer_activity,
            write_count: self.writes.len(),
            definition_count: self.definitions.len(),
        }
    }

    /// Whether the running statement needs a record.
    #[inline]
    pub fn needs_record(&self) -> bool {
        !(self.activity - Activity::FAILED).is_empty()
    }

    /// Records the running statement. `get_value` returns the value that a layer has now.
    pub fn add_record(
        &mut self,
        (statement, checkpoint): (&str, &Checkpoint),
        file_layer: Layer,
        is_in_transaction: bool,
        get_value: &dyn Fn(&Variable, Layer) -> Option<Value>,
    ) {
        // The statements of a script have records of their own, unless a game's command ran it.
        let is_script = self.activity.contains(Activity::RAN_SCRIPT)
            && !self.activity.contains(Activity::RAN_GAME_COMMAND);
        let (writes, definitions) = match is_script {
            true => (&[][..], &[][..]),
            false => (
                &self.writes[checkpoint.write_count..],
                &self.definitions[checkpoint.definition_count..],
            ),
        };
        let writes = writes
            .iter()
            .map(|&(variable, layer)| (variable, layer, get_value(variable, layer)))
            .collect();
        let effects = Effects {
            activity: self.activity,
            file_layer,
            writes,
            definitions: definitions.to_vec(),
            is_in_transaction,
        };
        self.records.insert(statement.into(), Arc::new(effects));
    }

    #[inline]
    pub fn end_statement(&mut self, checkpoint: Checkpoint) {
        (self.depth, self.activity) = (self.depth - 1, checkpoint.outer_activity);
        if self.depth == 0 {
            self.writes.clear();
            self.definitions.clear();
        }
    }
}
