//! The game that the fuzz targets work on. Run them with `.ci/slow fuzz SECONDS`.
//!
//! libFuzzer's panic hook aborts before anything can catch a panic, so one that convar would turn
//! into an error is a finding too.

#[path = "../../tests/console/game.rs"]
#[expect(clippy::new_without_default)]
pub mod game;

use convar::storage::MemoryStorage;
use convar::{Config, Console};

/// A console without the test game's commands that panic or allocate without bound on request.
pub fn console() -> Console {
    let mut console = Console::new();
    for command in ["crash", "spawn"] {
        console.remove_command(command);
    }
    console
}

/// Keeps every file in `storage`, so that no input reaches the disk.
pub fn config(storage: &MemoryStorage) -> Config {
    Config::in_folder("").storage(storage.clone())
}
