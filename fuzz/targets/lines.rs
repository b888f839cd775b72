//! Statements, expressions and paths: each line is completed, run and followed by a frame.
//! After `@` a line is a remote caller's, after `?` an inspector's path, and after `^` a key.
#![no_main]

use std::time::Duration;

use convar::storage::MemoryStorage;
use convar_fuzz::game::Game;

libfuzzer_sys::fuzz_target!(|script: &str| {
    let _variables = convar::test_guard();
    let (mut console, mut game, storage) =
        (convar_fuzz::console(), Game::new(), MemoryStorage::new());
    storage.insert("practice.cfg", "gravity 5\nwait\nscore += 1\n");
    storage.insert("bots.json", r#"[{"id": 9, "hp": 1, "mood": "angry"}]"#);
    let _ = console.load(&mut game, convar_fuzz::config(&storage));
    let mut now = Duration::ZERO;
    console.set_clock(move || {
        now += Duration::from_millis(300);
        now
    });
    console.set_pointer([1.0, 2.0]);

    for line in script.lines() {
        // Any other cursor is the end of a shorter input.
        for cursor in [line.len() / 2, line.len()] {
            for candidate in console.complete(&game, line, cursor) {
                assert!(line.get(candidate.span.clone()).is_some(), "{candidate:?}");
            }
        }
        match line.split_at_checked(1) {
            Some(("@", remote)) => drop(console.run_as("admin", &mut game, remote)),
            Some(("?", path)) => {
                drop((console.view(&game, path), console.children(&game, path, 9)))
            }
            Some(("^", key)) => {
                console.key_down(&mut game, key);
                console.key_up(&mut game, key);
            }
            _ => {
                if let Some(span) = console.submit(&mut game, line).err().and_then(|e| e.span()) {
                    assert!(line.get(span.clone()).is_some(), "an error points at {span:?}");
                }
            }
        }
        console.tick(&mut game);
    }
    console.disconnect("admin", &mut game);
    let _ = console.save();
});
