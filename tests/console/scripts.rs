//! Aliases, waiting, timers and hooks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::game::SCORE;
use crate::session::Session;

fn scores(session: &mut Session, frames: usize) -> Vec<i32> {
    (0..frames).map(|_| (session.tick(), SCORE.get()).1).collect()
}

#[test]
fn aliases_run_their_scripts() {
    let mut session = Session::new();
    session.says(
        "alias +up\"score += 1; echo up\"; alias twice \"+UP; +up\"; twice",
        "score = 1\nup\nscore = 2\nup",
    );
    session.says("unalias twice; alias", "+up = score += 1; echo up");
    session.refuses("+down", "unknown name");
    session.refuses("+up 3", "no arguments");
    session.refuses("alias set x", "is a command");
}

#[test]
fn wait_suspends_only_its_own_script() {
    let mut session = Session::with_files(&[("steps.cfg", "score 1\nwait 2\nscore 2\n")]);
    session.run("alias steps \"exec steps; wait; score 3\"; steps; wait; score 4");
    session.says("get score; jobs", "1\n1: wait 2");
    assert_eq!(scores(&mut session, 5), [1, 2, 3, 4, 4]);
}

#[test]
fn a_loop_with_wait_runs_for_ever() {
    let mut session = Session::new();
    session.run("alias loop \"score += 1; wait; loop\"; loop");
    assert_eq!(scores(&mut session, 200).last(), Some(&201));
    session.run("cancel");
    assert_eq!(scores(&mut session, 1), [201]);
}

#[test]
fn timers_count_frames_or_the_games_clock() {
    let (mut session, clock) = (Session::new(), Arc::new(AtomicU64::new(0)));
    let millis = Arc::clone(&clock);
    session.console.set_clock(move || Duration::from_millis(millis.load(Ordering::Relaxed)));
    session.run("every 2 score += 1; after 3 \"score += 10\"; every 1s \"score += 100\"");
    assert_eq!(scores(&mut session, 4), [0, 1, 11, 12]);
    session.says("cancel 1; jobs", "3: every 1s \"score += 100\"");
    let at = |time| {
        clock.store(time, Ordering::Relaxed);
        scores(&mut session, 1)[0]
    };
    assert_eq!([999, 1_100, 2_000, 9_500, 9_600].map(at), [12, 112, 212, 312, 312]);
    session.refuses("after 1.5 echo", "frames");
}

#[test]
fn when_fires_each_time_its_condition_turns_true() {
    let mut session = Session::new();
    session.run("when hp < 50 \"score += 1\"");
    let with_hp = |hp| {
        session.game.player.hp = hp;
        scores(&mut session, 1)[0]
    };
    assert_eq!([60, 40, 30, 70, 10].map(with_hp), [0, 1, 1, 1, 2]);
    session.refuses("when hp echo", "true or false");
}

#[test]
fn hooks_log_calls_and_writes_and_then_thin_out() {
    let mut session = Session::new();
    session.run("hook score; hook spawn; spawn 2");
    (0..100).for_each(|score| _ = SCORE.set(score).unwrap());
    session.run("unhook all; score 1000; spawn");
    let log = session.log();
    assert!(
        log.contains("hook: spawn 2 -> 5")
            && log.contains("hook: score = 3, by tests/console/scripts.rs:"),
        "{log}"
    );
    assert_eq!(log.matches("hook: ").count(), 1 + 20 + 2);
}
