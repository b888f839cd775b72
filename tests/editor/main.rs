//! The editor, binds and the pointer, driven by keys.

mod allocations;
mod binds;
mod completion;
mod editing;
mod history;
mod keyboard;
mod pointer;
mod secrets;

use std::collections::BTreeMap;

use convar::editor::{Chord, Editor, Event, Key, Modifiers};
use convar::{Config, Console, Inspect, TestGuard, console_field};

console_field! {
    /// Downward pull.
    #[console(range = 0.0..=100.0)]
    static GRAVITY: f32 = 9.81;

    /// How hard tyres hold.
    static GRIP: f32 = 1.0;

    #[console(secret)]
    static PASSWORD: String = "";
}

#[derive(Default, Inspect)]
struct Game {
    hp: i32,
    walking: bool,
    aim: [f32; 2],
    cell: Cell,
    scores: BTreeMap<String, u32>,
}

#[derive(Debug, Default, PartialEq, Inspect)]
struct Cell {
    x: i32,
    #[console(range = 0..=9)]
    y: i32,
}

/// A game, its console and the editor between them.
struct Desk {
    game: Game,
    console: Console,
    editor: Editor,
    _guard: TestGuard,
}

impl Desk {
    fn closed() -> Self {
        let _guard = convar::test_guard();
        Self { game: Game::default(), console: Console::new(), editor: Editor::new(), _guard }
    }

    fn open() -> Self {
        let mut desk = Self::closed();
        desk.type_text("`");
        desk
    }

    /// Starts the program afresh, with its settings in `folder`.
    fn start_in(&mut self, folder: &tempfile::TempDir) {
        self.console = Console::new();
        let config = Config::in_folder(folder).base_text("default.cfg", "bind q \"hp += 100\"");
        let report = self.console.load(&mut self.game, config);
        assert!(report.is_empty(), "{report}");
    }

    fn send(&mut self, event: Event) -> bool {
        self.editor.handle(&mut self.console, &mut self.game, event)
    }

    fn press(&mut self, chord: impl Into<Chord>) -> bool {
        self.send(Event::Press(chord.into()))
    }

    fn release(&mut self, c: char) {
        self.send(Event::Release(Key::Char(c)));
    }

    fn type_text(&mut self, text: &str) {
        for c in text.chars() {
            self.press(Key::Char(c));
            self.send(Event::Text(c));
            self.release(c);
        }
    }

    fn enter(&mut self, line: &str) {
        self.type_text(line);
        self.press(Key::Enter);
    }

    fn run(&mut self, line: &str) {
        self.console.run(&mut self.game, line).unwrap();
    }

    /// The line, with `|` at the cursor.
    fn shown(&self) -> String {
        let (before, after) = self.editor.line().split_at(self.editor.cursor());
        format!("{before}|{after}")
    }

    #[track_caller]
    fn expect(&mut self, chord: impl Into<Chord>, shown: &str) {
        self.press(chord);
        assert_eq!(self.shown(), shown);
    }
}

fn ctrl(c: char) -> Chord {
    Key::Char(c).with(Modifiers::CTRL)
}

fn shift(key: Key) -> Chord {
    key.with(Modifiers::SHIFT)
}
