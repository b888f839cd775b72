//! The work that one `run`, `load` or `tick` may do.

use std::time::{Duration, Instant};

use convar_core::Result;
use convar_core::internal::limits;

const MAX_STATEMENTS: usize = 1_000_000;
/// `exec` could otherwise run a large file a million times.
const MAX_SCRIPT_BYTES: usize = 256 << 20;

/// Remote scripts yield to the game once they have taken this long in one call.
const REMOTE_TIME: Duration = Duration::from_millis(2);
/// A remote line of at most this many statements has longer, so that it is normally answered at once.
const SHORT_LINE_STATEMENTS: usize = 16;
const SHORT_LINE_TIME: Duration = Duration::from_millis(50);

/// Whether the standard library has a clock and an environment on this platform.
pub const HAS_OPERATING_SYSTEM: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

#[derive(Default)]
pub struct Budget {
    /// The nesting of scripts and commands.
    pub depth: usize,
    pub expression_depth: usize,
    /// The number of the game's own commands that are running. A script cannot yield inside one.
    pub game_command_depth: usize,
    pub statement_count: usize,
    script_byte_count: usize,
    /// Whether jobs are running, whose time is part of a frame's even if a caller waits for one.
    pub is_running_jobs: bool,
    /// When the first remote statement began.
    remote_start: Option<Instant>,
}

impl Budget {
    pub fn is_exhausted(&self) -> bool {
        self.statement_count > MAX_STATEMENTS
    }

    #[inline]
    pub fn add_statement(&mut self) -> Result<()> {
        self.statement_count += 1;
        if self.is_exhausted() {
            return Err(limits::exceeded("the script", "1,000,000 (a million) statements"));
        }
        Ok(())
    }

    pub fn add_script_bytes(&mut self, byte_count: usize) -> Result<()> {
        self.script_byte_count += byte_count;
        if self.script_byte_count > MAX_SCRIPT_BYTES {
            return Err(limits::exceeded("the script text of one call", "256 MiB"));
        }
        Ok(())
    }

    /// Whether remote scripts have used up their time. The first call starts the timer.
    pub fn is_remote_time_exhausted(&mut self, is_caller_waiting: bool) -> bool {
        let is_short_line = is_caller_waiting
            && !self.is_running_jobs
            && self.statement_count <= SHORT_LINE_STATEMENTS;
        let limit = if is_short_line { SHORT_LINE_TIME } else { REMOTE_TIME };
        HAS_OPERATING_SYSTEM && self.remote_start.get_or_insert_with(Instant::now).elapsed() > limit
    }
}
