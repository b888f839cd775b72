//! What the targets in `fuzz/` have found.

use convar::storage::MemoryStorage;
use convar::{Config, Console, console_field};

console_field! {
    #[console(archive)]
    static LODS: Vec<u32> = &[];
    static SCORE: i32 = 0;
}

#[test]
fn an_error_points_at_whole_characters_in_a_line_with_invisible_blanks() {
    for blank in ['\u{a0}', '\u{200b}', '\u{202f}', '\u{feff}'] {
        let statement = format!("score{blank}é");
        let line = format!("echo; {statement}; echo");
        let error = Console::new().run(&mut (), &line).unwrap_err();
        assert_eq!(line.get(error.span().unwrap()), Some(&*statement));
    }
}

/// Starts with `file` as the player's file, and twice saves a change and restarts.
#[track_caller]
fn assert_saves_into(file: &str) {
    let storage = MemoryStorage::new();
    storage.insert("config.cfg", file);
    let start = || {
        let (guard, mut console) = (convar::test_guard(), Console::new());
        let _ = console.load(&mut (), Config::in_folder("").storage(storage.clone()));
        (guard, console)
    };
    for level in [2, 3] {
        let (guard, mut console) = start();
        LODS.set(vec![level]).unwrap();
        console.save().unwrap();
        drop(guard);
        let _restarted = start();
        assert_eq!((LODS.get(), SCORE.get()), (vec![level], 0), "{file}");
    }
}

#[test]
fn a_saved_value_is_not_lost_to_a_transaction_in_the_players_file() {
    assert_saves_into("begin");
    assert_saves_into("begin; score 1; lods 1");
    assert_saves_into("begin; score 1; lods 1; typo; commit");
}

#[test]
fn a_saved_value_is_not_lost_to_a_later_assignment_of_nothing() {
    assert_saves_into("lods 1; lods =");
    assert_saves_into("lods 1; mod lods=");
}
