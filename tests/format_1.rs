//! Files in format version 1, as commit 5bb3918 saved them, load without loss.
//!
//! Players have such files, so never regenerate the fixtures. A new format gets its own directory.

#[path = "format_1/state.rs"]
mod state;
#[path = "format_1/variables.rs"]
mod variables;

use std::fs;
use std::path::Path;

use convar::{Config, Console, ErrorKind, TestGuard};
use state::{Game, create_saved_world};
use tempfile::TempDir;
use variables::{EDITED, LAST_ACTION, RESET_TARGET, UNARCHIVED, assert_saved_values};

/// The base file that was loaded when the fixtures were saved.
const DEFAULTS: &str = r#"
bind j "last_action default_bind"
bind k "last_action default_bind"
alias removed "last_action default_alias"
"#;

/// One run of a program, from loading its files to exit.
struct Process {
    console: Console,
    _guard: TestGuard,
}

impl Process {
    #[track_caller]
    fn start(directory: &TempDir, player_file: &str) -> Self {
        let (_guard, mut console) = (convar::test_guard(), Console::new());
        let config = Config::in_folder(directory).user(player_file);
        let report = console.load(&mut (), config.base_text("default.cfg", DEFAULTS));
        assert!(report.is_empty(), "{report}");
        Self { console, _guard }
    }

    #[track_caller]
    fn run(&mut self, line: &str) -> String {
        self.console.run(&mut (), line).unwrap_or_else(|error| panic!("{line}: {error}"))
    }

    /// Asserts all that a player's file holds, except for `EDITED`.
    fn assert_settings(&mut self) {
        assert_saved_values();
        assert_eq!((UNARCHIVED.get(), RESET_TARGET.get()), (7, 1));
        assert_eq!(self.run("get mod_level"), "12");
        assert_eq!(self.run("get mod.greeting"), "say \"hi\"; wave");

        for (key, expected) in [
            ("w", "pressed"),
            ("k", "default_bind"),
            ("ctrl+shift+h", "two words"),
            (";", "semicolon"),
            ("mouse1", "second"),
        ] {
            assert!(self.console.key_down(&mut (), key), "{key} is not bound");
            assert_eq!(LAST_ACTION.get(), expected, "{key}");
        }
        self.console.key_up(&mut (), "w");
        assert_eq!(LAST_ACTION.get(), "released");
        assert!(!self.console.key_down(&mut (), "j"), "the removed bind is back");

        self.run("greet");
        assert_eq!(LAST_ACTION.get(), "hello; world");
        let error = self.console.run(&mut (), "removed").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnknownName);
    }
}

fn copy_fixtures() -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format_1");
    for entry in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), directory.path().join(entry.file_name())).unwrap();
    }
    directory
}

/// Loads `player_file`, saves one change to it, and loads it again.
fn assert_loads_and_survives_save(player_file: &str) {
    let directory = copy_fixtures();
    let read_file = || fs::read_to_string(directory.path().join(player_file)).unwrap();
    let original = read_file();
    assert_eq!(original.matches("4242").count(), 1);

    let mut process = Process::start(&directory, player_file);
    process.assert_settings();
    assert_eq!(EDITED.get(), 4242);
    process.run("edited 4343");
    process.console.save().unwrap();
    assert_eq!(read_file(), original.replace("4242", "4343"));
    drop(process);

    let mut process = Process::start(&directory, player_file);
    process.assert_settings();
    assert_eq!(EDITED.get(), 4343);
}

#[test]
fn cfg_file_loads_and_survives_a_save() {
    assert_loads_and_survives_save("config.cfg");
}

#[test]
fn toml_file_loads_and_survives_a_save() {
    assert_loads_and_survives_save("config.toml");
}

#[test]
fn json_file_loads_and_survives_a_save() {
    assert_loads_and_survives_save("config.json");
}

#[test]
fn history_loads_and_survives_a_save() {
    let directory = copy_fixtures();
    let mut expected =
        vec!["edited 4242", "echo \"é 日本\" // comment", "password", r"echo $'a\tb'; echo C:\"];
    let mut process = Process::start(&directory, "config.cfg");
    assert_eq!(process.console.history().collect::<Vec<_>>(), expected);
    process.console.submit(&mut (), "echo new").unwrap();
    process.console.save().unwrap();
    drop(process);

    expected.push("echo new");
    let process = Process::start(&directory, "config.cfg");
    assert_eq!(process.console.history().collect::<Vec<_>>(), expected);
}

#[test]
fn output_of_the_save_command_loads_and_survives_a_save() {
    let (directory, mut game) = (copy_fixtures(), Game::default());
    let read_file = || fs::read_to_string(directory.path().join("world.json")).unwrap();
    let original = read_file();
    let mut process = Process::start(&directory, "config.cfg");
    process.console.run(&mut game, "load world world.json").unwrap();
    assert_eq!(game.world, create_saved_world());

    process.console.run(&mut game, "world.gravity 1.5; save world world.json").unwrap();
    assert_eq!(read_file(), original.replace("9.81", "1.5"));
}
