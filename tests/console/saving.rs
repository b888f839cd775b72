//! What a save writes, and what it leaves alone.

use std::time::Duration;

use convar::storage::MemoryStorage;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::game::{GRAVITY, MAPS, MOTD, NAME, SCORE, VSYNC, WIND};
use crate::session::Session;

#[test]
fn only_the_players_own_changes_are_saved() {
    let mut session = Session::new();
    session.write("autoexec.cfg", "name boss\nbind k echo");
    session.write(
        "config.cfg",
        "// mine\nseta vsync 0\nseta mod_x 1 // a mod's\nwind 1 1 1\nnot a command\n",
    );
    session.load(|config| {
        config.base_text("base.cfg", "maps a b\nbind j echo").args(["+gravity", "3"])
    });
    MOTD.set_transient(Some("brief".into())).unwrap();
    session.write("config.cfg", session.read("config.cfg").replace("wind 1 1 1", "wind 2 2 2"));
    session.run("reset vsync; seta score 5; speed 2; seta mod_x 2; name me; bind w +up; unbind j; alias hi \"echo hi\"; writeconfig");
    let expected = "// mine\nseta mod_x 2 // a mod's\nwind 2 2 2\nnot a command\nseta name \"me\"\nseta score \"5\"\nunbind j\nbind w \"+up\"\nalias hi \"echo hi\"\n";
    assert_eq!(session.read("config.cfg").replace("mod_x \"2\"", "mod_x 2"), expected);
    assert!(session.log().contains("name is saved, but autoexec.cfg will override it"));
    session.restart(|config| config);
    assert_eq!((SCORE.get(), VSYNC.get(), GRAVITY.get()), (5, true, 9.81));
}

#[test]
fn with_no_change_no_file_is_made() {
    let mut session = Session::with_files(&[]);
    session.run("gravity 1; undo; score 1; writeconfig");
    assert_eq!(std::fs::read_dir(session.folder.path()).unwrap().count(), 0);
}

#[test]
fn an_undo_after_a_save_is_saved_in_its_turn() {
    let mut session = Session::with_files(&[("config.cfg", "gravity 1\n")]);
    session.run("gravity 2; writeconfig; undo; writeconfig");
    session.restart(|config| config);
    assert_eq!(GRAVITY.get(), 1.0);
}

#[cfg(unix)]
#[test]
fn a_file_with_a_secret_is_private() {
    use std::os::unix::fs::PermissionsExt;
    for line in ["password x", "bind p \"password x\""] {
        let mut session = Session::with_files(&[("config.cfg", "")]);
        session.run(&format!("{line}; writeconfig"));
        assert_eq!(
            std::fs::metadata(session.folder.path().join("config.cfg"))
                .unwrap()
                .permissions()
                .mode()
                & 0o077,
            0
        );
    }
}

#[test]
fn autosave_waits_until_a_change_has_lasted() {
    for (frame_count, expected) in [(3, 9.81), (5, 2.0)] {
        let (mut session, storage) = (Session::new(), MemoryStorage::default());
        let configure = |config: convar::Config| {
            config.storage(storage.clone()).autosave(Some(Duration::from_secs(3)))
        };
        session.restart(configure);
        let mut seconds = 0..;
        session.console.set_clock(move || Duration::from_secs(seconds.next().unwrap()));
        session.run("gravity 2");
        (0..frame_count).for_each(|_| session.tick());
        // A console that is dropped during a panic finishes a running save, and starts none.
        let console = std::mem::take(&mut session.console);
        let crash = std::panic::AssertUnwindSafe(move || {
            let _console = console;
            std::panic::resume_unwind(Box::new(()))
        });
        assert!(std::panic::catch_unwind(crash).is_err());
        session.restart(configure);
        assert_eq!(GRAVITY.get(), expected);
    }
}

#[test]
fn history_is_kept_between_runs() {
    let mut session = Session::with_files(&[]);
    for line in ["gravity 1", "gravity 1", "password x", "echo a\necho b"] {
        session.console.submit(&mut session.game, line).unwrap();
    }
    session.console.save().unwrap();
    session.restart(|config| config);
    assert_eq!(
        session.console.history().collect::<Vec<_>>(),
        ["gravity 1", "password", "echo a; echo b"]
    );
}

fn nasty_text() -> impl Strategy<Value = String> {
    let pieces = [
        "\"", "'", "$'", ";", "//", "/*", "#", "\\", "\n", "\r", " ", "none", "[", ")", ",", "=",
        "-", "é", "\u{0}", "\u{a0}", "\u{fffd}", "score 1", "a",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..5)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_values_saved_into_any_file_load_back_the_same(
        (file, existing) in prop_oneof![
            prop::collection::vec(prop_oneof![nasty_text(), Just("name old".into()), Just("maps x; wind.x 1".into())], 0..4)
                .prop_map(|lines| ("config.cfg", lines.join("\n").replace(['\0'], "").replace("score 1", ""))),
            Just(("config.toml", "name = 'old' # note\n[r]\nfog = 'red'\n".to_owned())),
            Just(("config.json", r#"{"maps": ["x"]}"#.to_owned())),
        ],
        dialect in prop::sample::select(vec![convar::Dialect::Quake, convar::Dialect::DarkPlaces]),
        name in nasty_text(),
        maps in prop::collection::vec(nasty_text(), 0..3),
        motd in prop::option::of(nasty_text()),
        wind in prop::array::uniform3(-10f32..10.0),
    ) {
        let mut session = Session::new();
        session.write(file, existing);
        session.load(|config| config.user(file).dialect(dialect));
        NAME.set(name.clone()).and(MAPS.set(maps.clone())).and(MOTD.set(motd.clone())).and(WIND.set(wind)).unwrap();
        session.console.save().unwrap();
        session.restart(|config| config.user(file).dialect(dialect));
        prop_assert_eq!((NAME.get(), MAPS.get(), MOTD.get(), WIND.get(), SCORE.get()), (name, maps, motd, wind, 0), "{}", session.read(file));
    }
}

#[test]
fn writing_one_part_saves_no_other_parts_override() {
    let mut session = Session::new();
    session.load(|config| config.args(["+r.fog", "red"]));
    session.says(
        "wind 1 2 3; freeze wind.x 9; wind.y 5; r.fog.a 0; writeconfig; get wind; get r.fog",
        "9 5 3\n1 0 0 0",
    );
    assert_eq!(session.read("config.cfg"), "seta r.fog \"0.5 0.5 0.5 0\"\nseta wind \"1 5 3\"\n");
}

#[test]
fn a_bind_that_was_saved_and_then_edited_by_hand_stays_edited() {
    let mut session = Session::with_files(&[]);
    session.run("bind a one; alias b one; writeconfig");
    session.write("config.cfg", session.read("config.cfg").replace("one", "two"));
    session.run("vsync 0; writeconfig");
    assert_eq!(session.read("config.cfg").matches("two").count(), 2);
}

#[test]
fn what_the_file_itself_does_later_is_not_saved_and_a_reset_removes_a_refused_line() {
    let mut session = Session::new();
    session.write("config.cfg", "vsync maybe\ngravity 1\nafter 1 \"gravity 2\"\n");
    session.load(|config| config);
    session.tick();
    session.says("reset vsync; writeconfig; get gravity", "2");
    assert_eq!(session.read("config.cfg"), "gravity 1\nafter 1 \"gravity 2\"\n");
}
