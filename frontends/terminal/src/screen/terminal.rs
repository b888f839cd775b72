//! Takes over the terminal, and gives it back whatever happens.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{self, KeyboardEnhancementFlags};
use crossterm::{cursor, execute, terminal};
use ratatui::backend::CrosstermBackend;
use ratatui::{DefaultTerminal, Frame, Terminal};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode on its alternate screen, reporting the mouse, pastes, focus and, where
/// it can, key releases. Dropping it restores the terminal, and so does a panic.
pub struct Screen(DefaultTerminal);

impl Screen {
    /// Takes over the terminal. It fails if standard output is not one.
    pub fn new() -> io::Result<Self> {
        static PANIC_HOOK: Once = Once::new();
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("standard output is not a terminal"));
        }
        PANIC_HOOK.call_once(|| {
            let previous = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                previous(panic);
            }));
        });
        let screen = Self(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        take_over()?;
        Ok(screen)
    }

    /// Draws a frame at the terminal's present size.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // The program has survived a panic, as it does one in a console command.
        if !IS_TAKEN.load(Ordering::Relaxed) {
            take_over()?;
            self.0 = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        }
        self.0.draw(draw).map(drop)
    }

    /// Asks the terminal to put text on the system's clipboard. Not every terminal does.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    let mut out = io::stdout();
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::Relaxed);
    execute!(out, terminal::EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    execute!(out, event::EnableMouseCapture, event::EnableFocusChange)?;
    let releases = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS;
    // Windows refuses these two, and the console works without them.
    let _ = execute!(out, event::EnableBracketedPaste);
    let _ = execute!(out, event::PushKeyboardEnhancementFlags(releases));
    Ok(())
}

/// Each step is tried, whatever became of the one before.
fn restore() {
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        let mut out = io::stdout();
        let _ = execute!(out, event::PopKeyboardEnhancementFlags);
        let _ = execute!(out, event::DisableBracketedPaste);
        let _ = execute!(out, event::DisableFocusChange, event::DisableMouseCapture);
        let _ = execute!(out, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
