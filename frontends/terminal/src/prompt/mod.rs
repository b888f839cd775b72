//! A command line for a dedicated server. A thread waits for input, and the game runs each line on
//! its own thread between two frames.

mod interactive;
mod masking;
mod piped;
mod reader;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, sync_channel};
use std::time::Duration;

use convar::{Candidate, Console, Level, LogLine, Printable, State};

use self::interactive::Interactive;

/// The log may cut a reply that is longer than this.
const LONG_REPLY_BYTES: usize = 2_048;

/// What the thread that reads has for the game.
enum Request {
    Line(String),
    NotText,
    Complete { line: String, cursor: usize, answer: Sender<Vec<Candidate>> },
    Interrupted,
    Paused,
    Closed,
    Failed(io::Error),
}

/// What [`Prompt::poll`] found. Whether the program ends is up to the caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// More lines may come.
    Open,
    /// Ctrl+C was pressed on an empty line. More lines may come.
    Interrupted,
    /// The pipe has ended, or Ctrl+D was pressed. Further polls only print the log.
    Closed,
}

/// Runs lines from standard input, and prints the console's log.
///
/// On a terminal it has line editing, history and completion, and shows the watches live under the
/// line. Otherwise it reads plain lines, and prints replies to standard output and problems to
/// standard error; like any write to a pipe, that waits if the reader stops reading. Dropping it
/// restores the terminal, and so does a panic.
pub struct Prompt {
    // Dropped before `interactive` waits for its thread, which may be waiting for an answer.
    requests: Receiver<Request>,
    interactive: Option<Interactive>,
    /// The number of the last log line that was printed.
    printed: u64,
    /// Whether the input in the log is a line that was piped in, which is not printed again.
    own_echo: bool,
    failures: usize,
    is_closed: bool,
}

impl Prompt {
    /// Starts to read standard input.
    pub fn new() -> io::Result<Self> {
        let has_terminal = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        // A pipe is read no faster than its lines run.
        let (sender, requests) = sync_channel(1);
        let interactive = match has_terminal {
            true => Some(Interactive::start(sender)?),
            false => piped::start(sender).map(|()| None)?,
        };
        Ok(Self {
            requests,
            interactive,
            printed: 0,
            own_echo: false,
            failures: 0,
            is_closed: false,
        })
    }

    /// Whether a person is at a terminal, as opposed to a pipe or a file.
    pub fn is_interactive(&self) -> bool {
        self.interactive.is_some()
    }

    /// How many lines have failed so far.
    pub fn failures(&self) -> usize {
        self.failures
    }

    /// Call it each frame. It prints what is new in the log, waits at most `timeout` for input,
    /// and runs at most one line. The error is that of reading the input or writing the output.
    pub fn poll(
        &mut self,
        console: &mut Console,
        state: &mut impl State,
        timeout: Duration,
    ) -> io::Result<Status> {
        self.print_log(console, None)?;
        if self.is_closed {
            std::thread::sleep(timeout);
            return Ok(Status::Closed);
        }
        if let Some(interactive) = &mut self.interactive {
            interactive.show(console);
        }
        let request = match self.requests.recv_timeout(timeout) {
            Ok(request) => request,
            Err(RecvTimeoutError::Timeout) => return Ok(Status::Open),
            Err(RecvTimeoutError::Disconnected) => Request::Closed,
        };
        if let Some(interactive) = &mut self.interactive
            && !matches!(request, Request::Complete { .. })
        {
            interactive.take_terminal()?;
        }
        match request {
            Request::Line(line) => self.run(console, state, &line)?,
            Request::NotText => {
                self.failures += 1;
                console.print(Level::Error, "a line was skipped: it is not UTF-8");
            }
            Request::Complete { line, cursor, answer } => {
                let _ = answer.send(console.complete(state, &line, cursor));
            }
            Request::Interrupted => return Ok(Status::Interrupted),
            Request::Paused => {}
            Request::Closed => return self.close(console),
            Request::Failed(error) => return self.close(console).and(Err(error)),
        }
        Ok(Status::Open)
    }

    fn run(&mut self, console: &mut Console, state: &mut impl State, line: &str) -> io::Result<()> {
        let reply = console.submit(state, line);
        self.failures += usize::from(reply.is_err());
        self.own_echo = true;
        let printed =
            self.print_log(console, reply.ok().filter(|reply| reply.len() > LONG_REPLY_BYTES));
        self.own_echo = false;
        printed
    }

    /// A pipe has nowhere to show the watches live, so it gets their last values.
    fn close(&mut self, console: &Console) -> io::Result<Status> {
        self.is_closed = true;
        if !self.is_interactive() {
            console.watches().iter().try_for_each(|watch| writeln!(io::stdout(), "{watch}"))?;
        }
        Ok(Status::Closed)
    }

    /// Prints the new lines. A `whole_reply` stands in for the log's shortened copy of it.
    fn print_log(&mut self, console: &Console, whole_reply: Option<String>) -> io::Result<()> {
        let new = console.log().rev().take_while(|line| line.number > self.printed).count();
        let mut in_reply = console.log().rev().take(new).all(|line| line.level != Level::Input);
        for line in console.log().skip(console.log().len() - new) {
            self.printed = line.number;
            in_reply |= line.level == Level::Input;
            if !(whole_reply.is_some() && in_reply && line.level == Level::Info) {
                self.print(line)?;
            }
        }
        let mut reply = whole_reply.iter().flat_map(|reply| reply.lines());
        reply.try_for_each(|line| writeln!(io::stdout(), "{}", Printable(line)))
    }

    fn print(&mut self, line: &LogLine) -> io::Result<()> {
        match (&mut self.interactive, line.level) {
            (Some(interactive), _) => interactive.print(line),
            (None, Level::Input) if self.own_echo => Ok(()),
            (None, Level::Info) => writeln!(io::stdout(), "{line}"),
            // Another caller's line, such as an RCON client's, is part of the record.
            (None, Level::Input | Level::Warning | Level::Error) => {
                writeln!(io::stderr(), "{line}")
            }
        }
    }
}
