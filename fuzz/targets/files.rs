//! Every file format. The first byte picks one, and the rest is the file. Where the format can be
//! saved, a change that is saved into the file is there after the next start.
#![no_main]

use convar::storage::MemoryStorage;
use convar::{Config, Console, Dialect};
use convar_fuzz::game::Game;

const FORMATS: [(&str, Dialect); 6] = [
    ("config.cfg", Dialect::Quake),
    ("config.cfg", Dialect::DarkPlaces),
    ("config.toml", Dialect::Quake),
    ("config.json", Dialect::Quake),
    ("config.ini", Dialect::Quake),
    ("config.tscript", Dialect::Quake),
];
const CHANGES: [(&str, &str); 4] =
    [("gravity", "12.5"), ("name", "a \"b\"; c\\"), ("r.fog", "red"), ("maps", "x \"y z\"")];

fn started(config: &Config) -> Console {
    let mut console = convar_fuzz::console();
    let _ = console.load(&mut Game::new(), config.clone()).to_string();
    console
}

fn changed_values() -> [String; CHANGES.len()] {
    CHANGES.map(|(name, _)| convar::get(name).unwrap())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, bytes)) = input.split_first() else { return };
    let (file, dialect) = FORMATS[usize::from(*choice) % FORMATS.len()];
    let storage = MemoryStorage::new();
    storage.insert(file, bytes);
    let config = convar_fuzz::config(&storage).user(file).dialect(dialect);

    let first_run = convar::test_guard();
    let mut console = started(&config);
    for (name, text) in CHANGES {
        convar::set(name, text).unwrap();
    }
    let _ = console.run(&mut (), r#"reset vsync; bind f1 "echo hi"; unbind f2; alias go jump"#);
    let (expected, before) = (changed_values(), storage.get(file));
    if console.save().is_err() {
        return assert_eq!(storage.get(file), before, "a refused save changed the file");
    }
    drop((console, first_run));

    let _second_run = convar::test_guard();
    let saved = storage.get(file).unwrap();
    // A file that says `wait` has not run to its end yet, and a `freeze` outranks what is saved.
    if started(&config).run(&mut (), "jobs; frozen").unwrap().is_empty() {
        assert_eq!(changed_values(), expected, "saved as:\n{}", String::from_utf8_lossy(&saved));
    }
});
