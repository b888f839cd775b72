//! The game's side of a prompt on a terminal. The terminal is either the reader's, which then
//! prints for the game above its line, or the game's.

use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Sender, SyncSender, channel};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use convar::{Console, Level, LogLine, Watch};
use crossterm::style::Stylize;

use super::Request;
use super::reader::{self, Shared, columns};
use crate::look;

const WATCH_INTERVAL: Duration = Duration::from_millis(100);
const MAX_WATCH_ROWS: usize = 12;
const SPARKLINE_WIDTH: usize = 20;
/// How long a panic waits for the reader to let go of the terminal.
const PANIC_PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Interactive {
    shared: Arc<Shared>,
    /// Hands the reader the terminal and the history. Dropping it ends the reader.
    turns: Option<Sender<Vec<String>>>,
    reader: Option<JoinHandle<()>>,
    has_terminal: bool,
    watches_due: Instant,
}

impl Interactive {
    pub fn start(requests: SyncSender<Request>) -> io::Result<Self> {
        let (shared, (turns, next_turn)) = (Arc::<Shared>::default(), channel());
        let for_reader = shared.clone();
        let reader = thread::Builder::new()
            .name("convar-prompt".into())
            .spawn(move || reader::run(&for_reader, &requests, &next_turn))?;
        pause_on_panic(Arc::downgrade(&shared));
        Ok(Self {
            shared,
            turns: Some(turns),
            reader: Some(reader),
            has_terminal: true,
            watches_due: Instant::now(),
        })
    }

    /// Brings the watches up to date, and lets the reader go on if it waits.
    pub fn show(&mut self, console: &Console) {
        if self.has_terminal || Instant::now() >= self.watches_due {
            self.watches_due = Instant::now() + WATCH_INTERVAL;
            self.shared.set_status(watch_rows(console.watches()));
        }
        if std::mem::take(&mut self.has_terminal)
            && let Some(turns) = &self.turns
        {
            let _ = turns.send(console.history().map(String::from).collect());
        }
    }

    /// Call it when the reader has stopped. It prints what the reader had not got to.
    pub fn take_terminal(&mut self) -> io::Result<()> {
        self.has_terminal = true;
        self.shared.take_rows().iter().try_for_each(|row| writeln!(io::stdout(), "{row}"))
    }

    pub fn print(&mut self, line: &LogLine) -> io::Result<()> {
        let pieces = look::pieces(line).into_iter().filter(|(text, _)| !text.is_empty());
        let text: String = pieces.map(|(text, style)| style.apply(text).to_string()).collect();
        let carets = line.fault.as_ref().and_then(|_| look::carets(line, columns()));
        self.shared.push_row(text);
        if let Some(carets) = carets {
            self.shared.push_row(look::style_of(Level::Error).apply(carets).to_string());
        }
        if self.has_terminal { self.take_terminal() } else { Ok(()) }
    }
}

impl Drop for Interactive {
    fn drop(&mut self) {
        self.turns = None;
        self.shared.stop.store(true, Ordering::Relaxed);
        self.reader.take().map(JoinHandle::join);
        let _ = self.take_terminal();
    }
}

fn watch_rows(watches: &[Watch]) -> String {
    let rows = watches.iter().take(MAX_WATCH_ROWS).map(|watch| {
        let bars = look::sparkline(watch, SPARKLINE_WIDTH);
        format!("  {:<36} {}\n", watch.to_string(), bars.dark_green())
    });
    let more = watches.len().saturating_sub(MAX_WATCH_ROWS);
    rows.chain((more > 0).then(|| format!("  and {more} more"))).collect()
}

/// Has the reader leave raw mode before a panic's message is printed. If the program survives,
/// the next poll brings the prompt back.
fn pause_on_panic(shared: Weak<Shared>) {
    let previous = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(shared) = shared.upgrade() {
            let deadline = Instant::now() + PANIC_PATIENCE;
            while shared.is_reading.load(Ordering::Acquire) && Instant::now() < deadline {
                shared.stop.store(true, Ordering::Relaxed);
                thread::sleep(Duration::from_millis(2));
            }
            let _ = crossterm::terminal::disable_raw_mode();
        }
        previous(panic);
    }));
}
