//! `record`, and its replay.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use convar::{Call, Command};

use crate::declarations::*;
use crate::fixture::{Fixture, Game};

/// Records `play`, which is called before each frame, and asserts that the replay has the same
/// variables and state in every frame. Returns the file.
#[track_caller]
fn assert_replay(fixture: &mut Fixture, play: impl Fn(&mut Fixture, usize)) -> String {
    let run_frames =
        |fixture: &mut Fixture, play: &dyn Fn(&mut Fixture, usize)| -> Vec<(String, Game)> {
            let run_frame = |frame| {
                play(fixture, frame);
                let state = (fixture.run("diff"), fixture.game.clone());
                fixture.advance_frame();
                state
            };
            (0..8).map(run_frame).collect()
        };
    fixture.run("record run");
    let expected = run_frames(fixture, &play);
    // The file is read without stopping, as after a crash.
    let file = fixture.read("run.cfg");
    fixture.restart(|config| config);
    fixture.run("exec run");
    assert_eq!(run_frames(fixture, &|_, _| {}), expected, "{file}");
    assert!(
        fixture.console.log().all(|line| line.level < convar::Level::Error),
        "{}",
        fixture.format_log()
    );
    file
}

fn play_lines(lines: &'static [&str]) -> impl Fn(&mut Fixture, usize) {
    |fixture, frame| drop(lines.get(frame).map(|line| fixture.console.run(&mut fixture.game, line)))
}

#[test]
fn only_the_statements_that_change_something_are_recorded() {
    let mut fixture = Fixture::new();
    fixture.run("gravity 3");
    let lines = &[
        "rocket.speed 700; get gravity; count_bots; rocket.speed 9999",
        "",
        "echo a; player.hp += 5; spawn 2",
    ];
    let file = assert_replay(&mut fixture, play_lines(lines));
    assert_eq!(file, "set gravity 3\nrocket.speed 700\nwait 2\nplayer.hp += 5\nspawn 2\n");
}

#[test]
fn a_replay_needs_no_alias_file_or_job() {
    let mut fixture = Fixture::new();
    fixture.write("more.toml", "gravity = 2\n[player]\narmor = 4\n");
    fixture.run("alias grow \"spawn 1; wait 2; bots[*].hp += 1\"");
    let lines = &[
        "grow; walk 1",
        "every 2 \"budget += 1\"",
        "exec more.toml",
        "print spawn(1)",
        "spawn(1)",
        "cancel all",
    ];
    let file = assert_replay(&mut fixture, play_lines(lines));
    assert!(["grow", "every", "exec"].iter().all(|word| !file.contains(word)), "{file}");
}

#[test]
fn undo_rollback_restore_and_ans_replay_their_values() {
    let mut fixture = Fixture::new();
    fixture.run("gravity 3; snapshot before; 6 * 7");
    let lines = &[
        "undo; player.armor = ans",
        "begin; walk 1; player.hp 5",
        "rollback",
        "begin; run 1; bots[0].hp 1; run x; commit",
        "restore before",
        "undo; freeze player.hp",
        "unfreeze all; name \"open",
    ];
    assert_replay(&mut fixture, play_lines(lines));
}

#[test]
fn binds_remote_callers_and_writes_by_name_are_recorded() {
    let mut fixture = Fixture::new();
    fixture.run("bind k \"spawn 1\"");
    let file = assert_replay(&mut fixture, |fixture, frame| match frame {
        1 => assert!(fixture.console.key_down(&mut fixture.game, "k")),
        2 => drop(fixture.console.run_as("admin", &mut fixture.game, "name \"export stolen\"")),
        4 => std::thread::spawn(|| convar::set("gravity", "2").map(drop)).join().unwrap().unwrap(),
        _ => {}
    });
    assert!(
        file.starts_with("wait 1\nspawn 1\nwait 1\nreplay remote ")
            && file.ends_with("wait 2\nset gravity 2\n"),
        "{file}"
    );
    fixture.assert_error("vstr name", "not open to a remote console");
}

#[test]
fn the_games_own_writes_are_left_out() {
    let mut fixture = Fixture::with_files(&[("base.cfg", "every 1 \"budget += 1\"")]);
    fixture.load(|config| config.base("base.cfg"));
    let subscription = GRAVITY.on_change(|_| convar::set("walk", "1").map(drop).unwrap());
    fixture.console.add_command(Command::new("charge", |call: &mut Call| {
        convar::set("run", "1")?;
        call.run("spawn 1; wait; spawn 1")
    }));
    fixture.run("record run; charge");
    GRAVITY.set(1.0).unwrap();
    (0..3).for_each(|_| fixture.advance_frame());
    drop(subscription);
    assert_eq!((fixture.read("run.cfg"), fixture.game.bots.len()), ("charge\n".into(), 3));
}

#[test]
fn secrets_are_left_out() {
    let mut fixture = Fixture::new();
    fixture
        .console
        .add_command(Command::new("login", |_: &mut Call, code: String| CODE.set(code).map(drop)));
    fixture.run("rocket.code hunter1; record run; rocket.code hunter2; login hunter3; undo");
    convar::set("rocket.code", "hunter4").unwrap();
    let file = fixture.read("run.cfg");
    assert!(!file.contains("hunter") && file.contains("is omitted"), "{file}");
}

#[test]
fn a_recording_ends_on_request_or_when_its_file_cannot_be_written() {
    let mut fixture = Fixture::new();
    fixture.assert_error("record", "nothing is being recorded");
    fixture.assert_error("record run; export run", "is being recorded");
    fixture.run("gravity 1; record; gravity 2");
    convar::set("gravity", "3").unwrap();
    assert_eq!(fixture.read("run.cfg"), "gravity 1\n");

    fixture.run("record runs/second");
    std::fs::remove_dir_all(fixture.get_path("runs")).unwrap();
    fixture.run("gravity 4");
    fixture.advance_frame();
    assert!(fixture.format_log().contains("the recording has stopped"));
    fixture.assert_error("record", "nothing is being recorded");
}

#[test]
fn scopes_and_the_choice_of_a_preset_are_replayed() {
    let mut fixture = Fixture::new();
    fixture.run("scope old \"run 1\"");
    let lines = &[
        "preset quality 2 \"gravity 2\"; gravity 5",
        "scope moon \"walk 1\"",
        "quality 2",
        "unscope old",
        "trial 2 \"budget 1\"",
        "confirm",
    ];
    assert_replay(&mut fixture, play_lines(lines));
}

#[test]
fn definitions_are_recorded_and_listings_are_not() {
    let mut fixture = Fixture::new();
    fixture
        .run("record run; alias hi \"echo hi\"; hi; alias; bind k hi; bindlist; unbind k; preset");
    assert_eq!(fixture.read("run.cfg"), "alias hi \"echo hi\"\nbind k hi\nunbind k\n");
}

#[test]
fn a_statement_with_an_old_name_is_replayed() {
    let mut fixture = Fixture::new();
    fixture.run("mouse_speed 3");
    let lines = &["sensitivity 4", "set sensitivity 5", "sensitivity = 6", "sensitivity += 1"];
    assert_replay(&mut fixture, play_lines(lines));
    assert_eq!(MOUSE_SPEED.get(), 7);
}

#[test]
fn a_reverted_scope_is_replayed_without_undo() {
    let lines = &[
        r#"scope m "run 1"; gravity 5; undo; undo"#,
        "redo",
        r#"begin; scope n "gravity 1"; rollback"#,
        r#"scope newer "run 2"; unscope m; undo"#,
        "unscope newer",
        r#"trial 100 "walk 1"; unscope trial; undo"#,
        "confirm",
    ];
    let file = assert_replay(&mut Fixture::new(), play_lines(lines));
    assert!(!file.contains("undo") && !file.contains("redo"), "{file}");
}

#[test]
fn the_undo_of_a_structural_edit_is_never_recorded_as_typed() {
    let mut fixture = Fixture::new();
    fixture.write("two.json", r#"[{"hp": 1, "armor": 2}, {"hp": 3, "armor": 4}]"#);
    let lines = &["load bots two.json", "undo", "begin; load bots two.json", "rollback"];
    let file = assert_replay(&mut fixture, play_lines(lines));
    assert!(!file.contains("undo") && file.matches("destroy bots[1]").count() == 2, "{file}");
    fixture.run("destroy bots[0]; record other; undo");
    assert!(fixture.read("other.cfg").ends_with("which the replay does not\n"));
}

#[test]
fn the_value_that_an_ended_freeze_left_is_replayed() {
    let mut fixture = Fixture::new();
    fixture.run("gravity 3; freeze gravity 5; unfreeze all");
    assert_replay(&mut fixture, play_lines(&["", "gravity 2", "undo"]));
    assert_eq!(GRAVITY.get(), 5.0);
}

#[test]
fn an_own_value_that_equals_the_shipped_one_is_replayed() {
    let presets = "preset quality 1 \"gravity 2\"; preset quality 2 \"gravity 7\"";
    let mut fixture = Fixture::new();
    fixture.run(&format!("{presets}; gravity 2; record run; scope m \"quality 2\""));
    assert_eq!(GRAVITY.get(), 2.0);
    fixture.restart(|config| config);
    fixture.run(&format!("{presets}; exec run"));
    assert_eq!((QUALITY.get(), GRAVITY.get()), (2, 2.0));
}

#[test]
fn a_command_that_reads_ans_is_replayed() {
    let lines = &[
        "1 + 1; call spawn ans",
        "1 + 2; spawn(ANS)",
        "0 + 1; destroy bots[ans]",
        "3 / 2; rpin gravity ans",
        "1s / 4; rpin reload ans",
        r#"print $'a; "b'; rpin name ans"#,
        "print waves; rpin waves ans * 2",
        r#"2 + 2; scope m "run = ans"; alias a "walk = ans""#,
    ];
    let mut fixture = Fixture::new();
    assert!(assert_replay(&mut fixture, play_lines(lines)).contains("alias a "));
    assert_eq!((fixture.game.bots.len(), GRAVITY.get(), RUN.get()), (5, 1.5, 4.0));
    assert_eq!(
        (NAME.get(), RELOAD.get().as_millis(), WAVES.get()),
        ("a; \"b".into(), 250, [2, 4, 6])
    );
}

#[test]
fn a_remote_callers_text_in_ans_keeps_its_privilege() {
    let mut fixture = Fixture::new();
    fixture.console.run_as("admin", &mut fixture.game, "name \"export stolen\"");
    fixture.run("record run; print name; rpin name ans");
    fixture.restart(|config| config);
    assert!(fixture.run("exec run; get name").ends_with("export stolen"));
    fixture.assert_error("vstr name", "not open to a remote console");
}

#[test]
fn a_trial_expires_in_the_same_frame_of_the_replay() {
    for start_frame in [None, Some(1)] {
        let mut fixture = Fixture::new();
        let seconds = Arc::new(AtomicU64::new(0));
        let clock = Arc::clone(&seconds);
        fixture.console.set_clock(move || Duration::from_secs(clock.load(Ordering::Relaxed)));
        if start_frame.is_none() {
            fixture.run("trial 3s \"gravity 1\"");
        }
        assert_replay(&mut fixture, |fixture, frame| {
            seconds.store(frame as u64, Ordering::Relaxed);
            if start_frame == Some(frame) {
                fixture.run("trial 3s \"gravity 1\"");
            }
        });
        assert_eq!(GRAVITY.get(), 9.81);
    }
}

#[test]
fn trials_of_a_menu_are_replayed() {
    let mut draft = convar::Draft::new();
    let mut fixture = Fixture::new();
    draft.set("gravity", "50").unwrap();
    assert_replay(&mut fixture, |Fixture { console, game, .. }, frame| {
        let timeout = convar::Interval::Frames(2);
        match frame {
            0 | 5 => console.start_draft_trial(game, timeout, &draft).unwrap(),
            3 => console.start_trial(game, timeout, "gravity 1").unwrap(),
            4 => console.cancel_trial(game).unwrap(),
            6 => console.confirm_trial(game).unwrap(),
            _ => {}
        }
    });
    assert_eq!(GRAVITY.get(), 50.0);
}
