//! The console's scrollback.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use convar_core::Printable;
use convar_core::internal::lock;

const MAX_LINES: usize = 2_048;
const MAX_LINE_BYTES: usize = 4_096;

/// The category of a log line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// A line that was entered, with its secrets masked.
    Input,
    /// A reply, or a note.
    Info,
    /// Something was done, but is probably not what was meant.
    Warning,
    /// Something failed.
    Error,
}

/// One line of the log. It holds no control characters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LogLine {
    /// Its category.
    pub level: Level,
    /// The text.
    pub text: String,
    /// Counts all lines that were ever logged, so that a front end can tell which are new.
    pub number: u64,
    /// For an [input](Level::Input) that failed, the bytes of `text` that are at fault.
    pub fault: Option<Range<usize>>,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[derive(Default)]
pub struct Log {
    pub lines: VecDeque<LogLine>,
    /// The number of lines that were ever logged.
    pub count: u64,
    pub logger: Logger,
}

impl Log {
    /// Adds each line of `text`.
    pub fn push_text(&mut self, level: Level, text: &str) {
        for line in text.split('\n') {
            self.push_line(level, line.strip_suffix('\r').unwrap_or(line));
        }
    }

    pub fn push_line(&mut self, level: Level, line: &str) {
        // A character has at most four bytes, so this prefix of a long line is still too long.
        let prefix = &line[..line.floor_char_boundary(MAX_LINE_BYTES + 4)];
        self.push_escaped(level, &Printable(prefix).text());
    }

    /// Adds a line without control characters. A full log reuses the oldest line's buffer.
    #[inline]
    pub fn push_escaped(&mut self, level: Level, line: &str) {
        let oldest = (self.lines.len() == MAX_LINES).then(|| self.lines.pop_front()).flatten();
        let mut text = oldest.map(|oldest| oldest.text).unwrap_or_default();
        text.clear();
        text.push_str(&line[..line.floor_char_boundary(MAX_LINE_BYTES)]);
        text.extend((line.len() > MAX_LINE_BYTES).then_some('…'));
        self.count += 1;
        self.lines.push_back(LogLine { level, text, number: self.count, fault: None });
    }

    /// The line with this `number`, if it is still in the log.
    pub fn find_line_mut(&mut self, number: u64) -> Option<&mut LogLine> {
        self.lines
            .iter_mut()
            .rev()
            .find(|line| line.number <= number)
            .filter(|line| line.number == number)
    }

    /// Adds what other threads have logged.
    #[inline]
    pub fn poll_logger(&mut self) {
        if self.logger.0.has_lines.load(Ordering::Relaxed) {
            self.drain_queue();
        }
    }

    #[cold]
    fn drain_queue(&mut self) {
        self.logger.0.has_lines.store(false, Ordering::Relaxed);
        let lines = std::mem::take(&mut *lock(&self.logger.0.lines));
        lines.into_iter().for_each(|(level, text)| self.push_text(level, &text));
    }
}

/// Writes to a console's log from any thread. The lines arrive at its next `run` or `tick`.
#[derive(Clone, Default)]
pub struct Logger(Arc<Queue>);

#[derive(Default)]
struct Queue {
    has_lines: AtomicBool,
    lines: Mutex<VecDeque<(Level, String)>>,
}

impl Logger {
    /// Adds a line.
    pub fn log(&self, level: Level, text: impl fmt::Display) {
        let mut text = text.to_string();
        text.truncate(text.floor_char_boundary(4 * MAX_LINE_BYTES));
        let mut lines = lock(&self.0.lines);
        if lines.len() == MAX_LINES {
            lines.pop_front();
        }
        lines.push_back((level, text));
        self.0.has_lines.store(true, Ordering::Relaxed);
    }
}
