//! The thread that edits a line with reedline.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use convar::{Candidate, Printable};
use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::terminal::{Clear, ClearType};
use reedline::{
    Color, ColumnarMenu, CompletionResult, DefaultHinter, Emacs, HistoryItem, KeyCode,
    KeyModifiers, MenuBuilder, PromptEditMode, PromptHistorySearch, PromptHistorySearchStatus,
    Reedline, ReedlineEvent, ReedlineMenu, RepaintSignal, Signal, Span, Suggestion,
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Request;
use super::masking::{MaskingHighlighter, mask_line};
use crate::look::PROMPT;

const MENU: &str = "completion";
const POLL_INTERVAL: Duration = Duration::from_millis(30);
/// A terminal that has stopped taking output must not make the game's memory grow.
const MAX_WAITING_ROWS: usize = 10_000;

/// What the game and the reader both reach.
#[derive(Default)]
pub(super) struct Shared {
    pub stop: Arc<AtomicBool>,
    pub is_reading: AtomicBool,
    rows: Mutex<VecDeque<String>>,
    status: Mutex<String>,
    repaint: OnceLock<RepaintSignal>,
}

impl Shared {
    pub fn push_row(&self, row: String) {
        let mut rows = lock(&self.rows);
        if rows.len() == MAX_WAITING_ROWS {
            rows.pop_front();
        }
        rows.push_back(row);
    }

    pub fn take_rows(&self) -> Vec<String> {
        std::mem::take(&mut *lock(&self.rows)).into()
    }

    /// Sets what is shown under the line.
    pub fn set_status(&self, text: String) {
        let mut status = lock(&self.status);
        if *status != text {
            *status = text;
            self.repaint.get().map(RepaintSignal::request_repaint);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn columns() -> usize {
    crossterm::terminal::size().map_or(80, |(columns, _)| columns.max(1).into())
}

/// Reads one line for each turn that the game gives it.
pub(super) fn run(
    shared: &Arc<Shared>,
    requests: &SyncSender<Request>,
    turns: &Receiver<Vec<String>>,
) {
    let mut editor = line_editor(shared, requests);
    let _ = shared.repaint.set(editor.repaint_signal());
    for history in turns {
        replace_history(&mut editor, history);
        shared.is_reading.store(true, Ordering::Release);
        let request = read_line(&mut editor).unwrap_or_else(Request::Failed);
        shared.is_reading.store(false, Ordering::Release);
        if requests.send(request).is_err() {
            return;
        }
    }
}

/// reedline has kept the last line as it was typed. The console's history has no secrets.
fn replace_history(editor: &mut Reedline, lines: Vec<String>) {
    let history = editor.history_mut();
    // It lives in memory, so neither call can fail.
    let _ = history.clear();
    lines.into_iter().for_each(|line| _ = history.save(HistoryItem::from_command_line(line)));
}

/// Reads a line and wipes it off the screen. The log's echo replaces it.
fn read_line(editor: &mut Reedline) -> io::Result<Request> {
    let (rows, request) = match editor.read_line(&Look)? {
        Signal::Success(line) => (rows_of(&mask_line(&line)), Request::Line(line)),
        Signal::CtrlC(line) if line.is_empty() => (1, Request::Interrupted),
        Signal::CtrlC(line) => (rows_of(&mask_line(&line)), Request::Paused),
        Signal::CtrlD => (1, Request::Closed),
        _ => (0, Request::Paused),
    };
    if rows > 0 {
        crossterm::queue!(io::stdout(), MoveUp(rows))?;
    }
    crossterm::execute!(io::stdout(), MoveToColumn(0), Clear(ClearType::FromCursorDown))?;
    Ok(request)
}

/// The rows that a line took. One that fills its last row has put the cursor on the next.
fn rows_of(text: &str) -> u16 {
    let (columns, mut column, mut rows) = (columns(), PROMPT.len(), 1_u16);
    for grapheme in text.graphemes(true).chain([" "]) {
        column += grapheme.width();
        if grapheme == "\n" {
            (column, rows) = (PROMPT.len(), rows.saturating_add(1));
        } else if column > columns {
            (column, rows) = (grapheme.width(), rows.saturating_add(1));
        }
    }
    rows
}

fn line_editor(shared: &Arc<Shared>, requests: &SyncSender<Request>) -> Reedline {
    let mut keys = reedline::default_emacs_keybindings();
    let complete = vec![ReedlineEvent::Menu(MENU.into()), ReedlineEvent::MenuNext];
    keys.add_binding(KeyModifiers::NONE, KeyCode::Tab, ReedlineEvent::UntilFound(complete));
    keys.add_binding(KeyModifiers::SHIFT, KeyCode::BackTab, ReedlineEvent::MenuPrevious);
    let menu = ColumnarMenu::default().with_name(MENU).with_marker(PROMPT);
    let link = || Box::new(Link { shared: shared.clone(), requests: requests.clone() });
    Reedline::create()
        .with_edit_mode(Box::new(Emacs::new(keys)))
        .with_highlighter(Box::new(MaskingHighlighter))
        .with_hinter(Box::new(DefaultHinter::default().with_style(Color::DarkGray.normal())))
        .with_completer(link())
        .with_menu(ReedlineMenu::EngineCompleter(Box::new(menu)))
        .with_quick_completions(true)
        .with_partial_completions(true)
        .with_status_line(link())
        .with_external_printer(*link())
        .with_break_signal(shared.stop.clone())
        .with_poll_interval(POLL_INTERVAL)
        .use_bracketed_paste(true)
}

/// reedline's way to the game: for completions, watches and the log.
struct Link {
    shared: Arc<Shared>,
    requests: SyncSender<Request>,
}

impl reedline::Completer for Link {
    fn complete(&mut self, line: &str, cursor: usize) -> CompletionResult {
        if !mask_line(line).starts_with(&line[..cursor]) {
            // The cursor is inside a secret, whose text the candidates would reveal.
            return CompletionResult::fresh(Vec::new());
        }
        let (answer, candidates) = channel();
        let _ = self.requests.send(Request::Complete { line: line.into(), cursor, answer });
        let candidates = candidates.recv().unwrap_or_default();
        CompletionResult::fresh(candidates.iter().map(suggestion).collect::<Vec<_>>())
    }
}

fn suggestion(candidate: &Candidate) -> Suggestion {
    let value = candidate.value.as_ref().map(|value| format!("= {value}  ")).unwrap_or_default();
    let description = format!("{value}{}", Printable(&candidate.help));
    Suggestion {
        value: Printable(&candidate.word).to_string(),
        description: Some(description).filter(|text| !text.is_empty()),
        span: Span { start: candidate.span.start, end: candidate.span.end },
        ..Suggestion::default()
    }
}

impl reedline::StatusLine for Link {
    fn status(&mut self, _line: &str, _cursor: usize, _columns: u16, _color: bool) -> String {
        lock(&self.shared.status).clone()
    }
}

impl reedline::ExternalOutput for Link {
    fn drain(&mut self) -> io::Result<Vec<String>> {
        Ok(self.shared.take_rows())
    }
}

struct Look;

impl reedline::Prompt for Look {
    fn render_prompt_left(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_right(&self) -> Cow<'_, str> {
        "".into()
    }

    fn render_prompt_indicator(&self, _mode: PromptEditMode) -> Cow<'_, str> {
        PROMPT.into()
    }

    fn render_prompt_multiline_indicator(&self) -> Cow<'_, str> {
        " ".repeat(PROMPT.len()).into()
    }

    fn render_prompt_history_search_indicator(&self, search: PromptHistorySearch) -> Cow<'_, str> {
        let failed = matches!(search.status, PromptHistorySearchStatus::Failing);
        crate::look::search_prompt(&convar::mask_secrets(&search.term), failed).into()
    }
}
