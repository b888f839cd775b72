//! What one `run`, `load` or `tick` has printed. Each line goes to the log, and may be captured for
//! the caller.

use std::fmt::{Display, Write};

use convar_core::internal::limits;
use convar_core::{Error, Origin, Printable, Result};

use super::log::{Level, Log};

/// A short script can produce any amount of output.
pub const MAX_OUTPUT_BYTES: usize = 16 << 20;

/// The output of a remote line.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Response {
    /// Its replies, warnings and errors, in order.
    pub text: String,
    /// Its first error.
    pub error: Option<Error>,
    /// Whether the line yielded to the game and continues in later ticks.
    /// [`Console::poll_response`](crate::Console::poll_response) returns the rest.
    pub is_pending: bool,
}

/// Where the lines of a call go.
#[derive(Clone, Copy, Default)]
pub struct CaptureLevels {
    /// The most severe level to capture, or `None` if nobody waits for the output.
    pub max_level: Option<Level>,
    /// Lines up to this level are not logged.
    pub max_unlogged_level: Option<Level>,
}

impl CaptureLevels {
    /// Captures and logs each line up to `max_level`.
    pub fn with_max_level(max_level: Level) -> Self {
        Self { max_level: Some(max_level), max_unlogged_level: None }
    }
}

/// The lines that are returned to the caller.
#[derive(Default)]
pub struct Capture {
    pub levels: CaptureLevels,
    pub text: String,
    has_lines: bool,
}

impl Capture {
    pub fn new(levels: CaptureLevels) -> Self {
        Self { levels, ..Self::default() }
    }
}

#[derive(Default)]
pub struct Output {
    pub log: Log,
    pub capture: Capture,
    byte_count: usize,
    pub first_error: Option<Error>,
    pub error_count: usize,
    /// Every warning and error, while `load` runs.
    pub problems: Option<Vec<Error>>,
    /// Whether a typed statement has written to a secret member, under whatever name.
    pub has_secret_input: bool,
    /// A reusable buffer for formatting a line.
    pub buffer: String,
}

impl Output {
    /// Starts a call.
    #[inline]
    pub fn reset(&mut self, levels: CaptureLevels) {
        self.capture.text.clear();
        (self.capture.levels, self.capture.has_lines, self.first_error) = (levels, false, None);
        (self.byte_count, self.error_count, self.has_secret_input) = (0, 0, false);
    }

    /// Prints one line, with its control characters escaped.
    pub fn write(&mut self, level: Level, line: &str) {
        let (line, capture) = (Printable(line).text(), &mut self.capture);
        self.byte_count += line.len();
        if Some(level) <= capture.levels.max_level {
            if std::mem::replace(&mut capture.has_lines, true) {
                capture.text.extend(["\n", &line]);
            } else {
                capture.text = String::from(&*line);
            }
        }
        if Some(level) > capture.levels.max_unlogged_level {
            self.log.push_escaped(level, &line);
        }
    }

    /// Prints one line of a reply.
    pub fn write_line(&mut self, line: impl Display) {
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        let _ = write!(buffer, "{line}");
        self.write(Level::Info, &buffer);
        self.buffer = buffer;
    }

    /// Prints a warning or an error that a statement from `origin` caused, and returns it.
    pub fn report(&mut self, level: Level, problem: Error, origin: Origin) -> Error {
        let problem = match origin {
            Origin::File(..) | Origin::Env(_) | Origin::CommandLine => problem.in_source(origin),
            _ => problem,
        };
        let byte_count = self.byte_count;
        self.write(level, &problem.to_string());
        if let Some(problems) = &mut self.problems {
            problems.push(problem.clone());
            // A file that is full of bad lines is still read to its end.
            self.byte_count = byte_count;
        }
        problem
    }

    #[inline]
    pub fn check_size(&self) -> Result<()> {
        if self.byte_count > MAX_OUTPUT_BYTES {
            return Err(limits::exceeded("the output", "16 MiB"));
        }
        Ok(())
    }

    /// The captured text, or the first error.
    #[inline]
    pub fn take_result(&mut self) -> Result<String> {
        let text = std::mem::take(&mut self.capture.text);
        self.first_error.take().map_or(Ok(text), Err)
    }
}
