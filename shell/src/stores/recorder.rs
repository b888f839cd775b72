//! The file that `record` writes, and the statement that is being recorded.

use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use convar_config::Appender;
use convar_core::internal::{ErasedAccess, Privilege, lock, registry};
use convar_core::{Error, Layer, Origin, Subscription, Variable, Written};

use super::scopes::Scope;
use crate::support::cfg_text::{CfgFormatter, find_own_entry};

/// How a statement that runs a command is recorded. A later variant takes precedence.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecordingMode {
    /// Its text, if it wrote anything.
    IfWritten,
    /// The values that it wrote, since they depend on more than its text.
    Values,
    /// The values that it wrote and never its text, since a replay has other steps of undo.
    ValuesOnly,
    /// Its text, since not all of its effects are writes. The statements that it runs are left out.
    #[default]
    Always,
}

/// What a running statement has done so far.
pub struct StatementRecord {
    pub mode: RecordingMode,
    pub has_written: bool,
    pub has_secret: bool,
    /// Whether it has changed a collection's length or an enum's variant, which `set` cannot repeat.
    pub has_structural_edit: bool,
    /// The statements that repeat its writes, or those of them that its text does not.
    pub assignments: String,
}

impl StatementRecord {
    pub const EMPTY: Self = Self {
        mode: RecordingMode::IfWritten,
        has_written: false,
        has_secret: false,
        has_structural_edit: false,
        assignments: String::new(),
    };
}

pub struct Recorder {
    pub file_name: String,
    pub formatter: CfgFormatter,
    pub statement: StatementRecord,
    sink: Arc<Mutex<Sink>>,
    /// One for each declared variable, in the order of declaration.
    subscriptions: Vec<Subscription>,
}

/// What the recorder shares with the threads that write by name.
struct Sink {
    appender: Appender,
    frame: u64,
    /// The frame of the last line.
    written_frame: u64,
    /// The thread that is running a statement. Its writes by name belong to that statement.
    statement_thread: Option<ThreadId>,
    /// The first failure. Nothing is appended after it, since the replay would have a gap.
    error: Option<Error>,
}

impl Sink {
    fn append_lines(&mut self, lines: &str) {
        if lines.is_empty() || self.error.is_some() {
            return;
        }
        let text = match self.frame - std::mem::replace(&mut self.written_frame, self.frame) {
            0 => lines.into(),
            frame_count => format!("wait {frame_count}\n{lines}"),
        };
        self.error = self.appender.append_text(&text).err();
    }
}

impl Recorder {
    pub fn new(file_name: &str, appender: Appender, formatter: CfgFormatter, frame: u64) -> Self {
        let sink =
            Sink { appender, frame, written_frame: frame, statement_thread: None, error: None };
        let mut recorder = Self {
            file_name: file_name.into(),
            formatter,
            statement: StatementRecord::EMPTY,
            sink: Arc::new(Mutex::new(sink)),
            subscriptions: Vec::new(),
        };
        recorder.subscribe_new_variables();
        recorder
    }

    /// Listeners observe the writes by name, so that those cost nothing more while no recorder exists.
    fn subscribe_new_variables(&mut self) {
        for variable in registry::list_declared_since(self.subscriptions.len()) {
            let (sink, formatter) = (Arc::clone(&self.sink), self.formatter);
            self.subscriptions.push(variable.on_write(move |written| {
                if is_write_by_name(variable, written) {
                    let line = formatter.format_own_value(variable, true);
                    let mut sink = lock(&sink);
                    if sink.statement_thread != Some(thread::current().id()) {
                        sink.append_lines(&line);
                    }
                }
            }));
        }
    }

    pub fn begin_frame(&mut self, frame: u64) {
        lock(&self.sink).frame = frame;
        self.subscribe_new_variables();
    }

    /// Sets whether this thread is running a statement, and returns whether it was.
    pub fn set_in_statement(&mut self, is_in_statement: bool) -> bool {
        self.subscribe_new_variables();
        let thread = is_in_statement.then(|| thread::current().id());
        std::mem::replace(&mut lock(&self.sink).statement_thread, thread).is_some()
    }

    /// Appends whole lines, after a `wait` for the frames since the last line.
    pub fn append_lines(&self, lines: &str) {
        lock(&self.sink).append_lines(lines);
    }

    /// The failure that has ended the recording, if there was one.
    pub fn get_error(&self) -> Option<Error> {
        lock(&self.sink).error.clone()
    }
}

/// The statement that starts `scope` in a replay. A trial gets a timeout that is never reached, since
/// its expiry is recorded as `unscope`.
pub fn format_recorded_scope(formatter: CfgFormatter, scope: &Scope) -> String {
    match &scope.trial {
        Some(trial) => {
            formatter.format_script(("trial", &u32::MAX.to_string()), &trial.assignments)
        }
        None => formatter.format_script(("scope", &scope.name), &scope.assignments),
    }
}

/// Whether game code made the write with the player's privilege, and not from a callback.
fn is_write_by_name(variable: &Variable, written: &Written) -> bool {
    let entry = find_own_entry(variable, true).unwrap_or_else(|| variable.get_entry(Layer::User));
    written.privilege == Privilege::Player
        && matches!(written.origin, Origin::Code(_))
        && !entry.is_derived
}
