//! All of a console's mutable state. The command table is separate, so that a running command can
//! borrow it.

use convar_config::Section;
use convar_core::internal::walk::Relocator;
use convar_core::internal::{TextSource, registry};

use crate::expr::stack::Stack;
use crate::expr::value::Value;
use crate::journal::Journal;
use crate::state::fields::FieldTable;
use crate::stores::definitions::{Definition, Definitions};
use crate::stores::effects::EffectLog;
use crate::stores::files::Files;
use crate::stores::freezes::Freezes;
use crate::stores::history::History;
use crate::stores::hooks::Hook;
use crate::stores::jobs::Jobs;
use crate::stores::presets::PresetSources;
use crate::stores::recorder::Recorder;
use crate::stores::scopes::Scopes;
use crate::stores::script::Interrupt;
use crate::stores::snapshots::Snapshot;
use crate::stores::staging::Staging;
use crate::stores::undeclared::Undeclared;
use crate::stores::watches::Watch;
use crate::support::budget::Budget;
use crate::support::context::Owner;
use crate::support::log::Level;
use crate::support::name_map::NameMap;
use crate::support::output::{CaptureLevels, Output, Response};

#[derive(Default)]
pub struct Runtime {
    pub output: Output,
    pub budget: Budget,
    pub interrupt: Option<Interrupt>,
    /// Whether a statement of the running call began a transaction.
    pub has_begun_transaction: bool,
    pub journal: Journal,
    pub relocator: Relocator,
    pub stack: Stack,
    /// Increases whenever the state may have changed.
    pub epoch: u64,

    /// Whether the game has replaced, wrapped or removed `set` or `seta`.
    pub is_set_customized: bool,
    pub fields: FieldTable,
    pub aliases: Definitions,
    /// By canonical key or chord.
    pub binds: Definitions,
    /// The keys that are down, each with the script that its release runs.
    pub held_keys: Vec<(String, Definition)>,
    pub history: History,
    pub hooks: NameMap<Hook>,
    pub jobs: Jobs,
    pub freezes: Freezes,
    pub watches: Vec<Watch>,
    pub snapshots: NameMap<std::sync::Arc<Snapshot>>,
    pub recorder: Option<Box<Recorder>>,
    #[cfg(all(feature = "source", not(convar_shipping)))]
    pub source_watcher: Option<convar_source::SourceWatcher>,
    pub undeclared: Undeclared,
    pub presets: PresetSources,
    pub scopes: Scopes,
    pub files: Files,
    pub effects: EffectLog,
    pub staging: Staging,

    /// `ans`, for the local console and for remote callers.
    pub answers: [Option<(Value, TextSource)>; 2],
    /// The output so far of each remote line that yielded.
    pub pending_responses: Vec<(Owner, Response)>,
    /// Whether a remote caller has ever run a line, and so may have left text anywhere.
    pub has_had_remote_caller: bool,
    /// Whether another machine's text has been written to the game's state, which cannot mark it.
    pub has_remote_text_in_state: bool,
    pub pointer: Option<[f32; 2]>,
}

impl Runtime {
    /// Starts a `run`, `load` or `tick`.
    #[inline(always)]
    pub fn begin_call(&mut self, levels: CaptureLevels) {
        self.output.reset(levels);
        (self.budget, self.has_begun_transaction) = (Budget::default(), false);
        self.freezes.compact();
        self.invalidate_caches();
    }

    /// Discards what was cached about the game's state.
    #[inline]
    pub fn invalidate_caches(&mut self) {
        self.epoch += 1;
        self.relocator.clear();
    }

    /// Logs what other threads, and writes without a caller, have reported.
    #[inline]
    pub fn poll_reports(&mut self) {
        self.output.log.poll_logger();
        if registry::has_problems() || registry::has_rename_warnings() {
            self.log_problems();
        }
    }

    #[cold]
    fn log_problems(&mut self) {
        for warning in registry::take_rename_warnings() {
            self.output.log.push_line(Level::Warning, &warning.to_string());
        }
        for problem in registry::take_problems() {
            self.output.log.push_line(Level::Error, &problem.to_string());
        }
    }

    /// Whether `set` and `seta` may run without a lookup in the command table.
    #[inline]
    pub fn is_set_direct(&self) -> bool {
        !self.is_set_customized && self.hooks.is_empty()
    }

    /// The binds, or for any other section the aliases.
    pub fn get_definitions_mut(&mut self, section: Section) -> &mut Definitions {
        if section == Section::Bind { &mut self.binds } else { &mut self.aliases }
    }

    /// Tells `record` about a change that is not an event of the journal, such as a definition.
    pub fn mark_statement_recorded(&mut self) {
        self.recorder.iter_mut().for_each(|recorder| recorder.statement.has_written = true);
    }

    /// Whether text from `source` may be a remote caller's.
    pub fn may_be_remote(&self, source: TextSource) -> bool {
        source >= TextSource::Remote || source == TextSource::Unknown && self.has_had_remote_caller
    }

    /// Ends the freeze at `index`, and logs the `reason`.
    pub fn end_freeze(&mut self, index: usize, level: Level, reason: &str) {
        self.freezes.end(index);
        let place = &self.freezes.as_mut_slice()[index].place;
        self.output.log.push_line(level, &format!("{place} is no longer frozen: {reason}"));
    }

    /// Ends the freezes on cheats if cheats were turned off, even if they are on again.
    #[inline]
    pub fn end_revoked_freezes(&mut self) {
        for index in self.freezes.find_revoked() {
            self.end_freeze(index, Level::Info, "cheats were turned off");
        }
    }
}
