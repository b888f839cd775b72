//! The prompt, with completion from the running game.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Write};

use convar_rcon::{Client, Completion};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::MemHistory;
use rustyline::{ColorMode, CompletionType, Config, Context, Editor};

use crate::masking::Masker;

struct Game {
    client: RefCell<Client>,
    masker: RefCell<Masker>,
}

impl Game {
    fn split_secret<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        self.masker.borrow_mut().split_secret(&mut self.client.borrow_mut(), line)
    }

    fn mask_line(&self, line: &str) -> String {
        self.masker.borrow_mut().mask_line(&mut self.client.borrow_mut(), line)
    }
}

/// Runs lines until Ctrl+D. The history stays in memory, and omits secrets.
pub fn run(client: Client, address: &str) -> rustyline::Result<()> {
    let game = Game { client: client.into(), masker: RefCell::default() };
    // rustyline calls the highlighter, which masks secrets, only while colors are enabled.
    let config =
        Config::builder().completion_type(CompletionType::List).color_mode(ColorMode::Forced);
    let mut editor = Editor::with_history(config.build(), MemHistory::new())?;
    editor.set_helper(Some(&game));
    loop {
        let line = match editor.readline(&format!("{address}> ")) {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            line => line?,
        };
        editor.add_history_entry(game.split_secret(&line).0)?;
        match crate::execute(&mut game.client.borrow_mut(), &line) {
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
                writeln!(io::stderr(), "{error}")?;
            }
            outcome => drop(outcome?),
        }
    }
}

impl Completer for &Game {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if cursor > self.split_secret(line).0.len() {
            // The cursor is inside a secret, whose text the candidates would reveal.
            return Ok((cursor, Vec::new()));
        }
        // A lost connection is reported when the line is run.
        let found = self.client.borrow_mut().complete(&line[..cursor]).unwrap_or_default();
        let start = found.iter().map(|completion| completion.start).min().unwrap_or(cursor);
        let pair = |Completion { start: own_start, word, value, .. }| Pair {
            replacement: format!("{}{word}", &line[start..own_start]),
            display: if value.is_empty() { word } else { format!("{word} = {value}") },
        };
        Ok((start, found.into_iter().map(pair).collect()))
    }
}

impl Highlighter for &Game {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        self.mask_line(line).into()
    }

    /// The prompt of a history search contains the search text.
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(
        &'s self,
        prompt: &'p str,
        is_default: bool,
    ) -> Cow<'b, str> {
        if is_default { prompt.into() } else { self.mask_line(prompt).into() }
    }

    /// Requests a repaint after each edit. Without one, rustyline echoes the typed character.
    fn highlight_char(&self, _line: &str, _cursor: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl rustyline::Helper for &Game {}
impl rustyline::validate::Validator for &Game {}
impl rustyline::hint::Hinter for &Game {
    type Hint = String;
}
