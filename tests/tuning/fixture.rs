//! A console whose config directory and workspace are one temporary directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use convar::{Config, Console, Inspect, TestGuard, console_command};
use tempfile::TempDir;

pub const DECLARATIONS: &str = "tests/tuning/declarations.rs";
pub const EVERY_TYPE: &str = "tests/tuning/every_type.rs";
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Inspect, Clone, Debug, PartialEq)]
pub struct Game {
    pub player: Player,
    pub bots: Vec<Player>,
}

#[derive(Inspect, Clone, Debug, PartialEq)]
pub struct Player {
    pub hp: i32,
    pub armor: i32,
}

#[console_command]
fn spawn(game: &mut Game, count: usize) {
    game.bots.extend(vec![Player { hp: 50, armor: 0 }; count]);
}

#[console_command]
fn count_bots(game: &Game) -> usize {
    game.bots.len()
}

/// The fields are dropped in order, so the guard outlasts the console.
pub struct Fixture {
    pub console: Console,
    pub game: Game,
    pub directory: TempDir,
    guard: Option<TestGuard>,
}

fn create_game() -> Game {
    Game { player: Player { hp: 100, armor: 0 }, bots: vec![Player { hp: 50, armor: 0 }] }
}

impl Fixture {
    pub fn new() -> Self {
        let mut fixture = Self::with_files(&[]);
        fixture.load(|config| config);
        fixture
    }

    /// Copies the source and writes `files`, but loads nothing.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let (guard, directory) = (Some(convar::test_guard()), tempfile::tempdir().unwrap());
        let fixture = Self { console: Console::new(), game: create_game(), directory, guard };
        for name in [DECLARATIONS, EVERY_TYPE] {
            fixture.write(name, &read_original(name));
        }
        files.iter().for_each(|(name, text)| fixture.write(name, text));
        fixture
    }

    pub fn load(&mut self, extend: impl FnOnce(Config) -> Config) {
        let config =
            extend(Config::in_folder(self.directory.path()).source_root(self.directory.path()));
        assert_eq!(self.console.load(&mut self.game, config).to_string(), "");
    }

    /// Returns the variables and the game to their initial state, and keeps the files.
    pub fn restart(&mut self, extend: impl FnOnce(Config) -> Config) {
        (self.console, self.game) = (Console::new(), create_game());
        self.guard = None;
        self.guard = Some(convar::test_guard());
        self.load(extend);
    }

    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        self.console.run(&mut self.game, line).unwrap_or_else(|error| panic!("{line}: {error}"))
    }

    #[track_caller]
    pub fn assert_error(&mut self, line: &str, expected: &str) {
        let error = self.console.run(&mut self.game, line).unwrap_err().to_string();
        assert!(error.contains(expected), "{line}: {error}");
    }

    /// One frame, in which the player loses a point of health.
    pub fn advance_frame(&mut self) {
        self.game.player.hp -= 1;
        self.console.tick(&mut self.game);
    }

    #[track_caller]
    pub fn tick_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(start.elapsed() < TIMEOUT, "timed out; the log is:\n{}", self.format_log());
            std::thread::sleep(Duration::from_millis(5));
            self.console.tick(&mut self.game);
        }
    }

    pub fn format_log(&self) -> String {
        self.console.log().map(|line| format!("{line}\n")).collect()
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.get_path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        write_file(&self.get_path(name), text);
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        self.write(name, &replace_once(&self.read(name), old, new));
    }
}

pub fn write_file(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// A file of this repository, with LF line ends whatever the checkout has.
pub fn read_original(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

#[track_caller]
pub fn replace_once(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replace(old, new)
}

/// The number of the line of `text` that contains `needle`.
pub fn find_line(text: &str, needle: &str) -> usize {
    text.lines().position(|line| line.contains(needle)).unwrap() + 1
}
