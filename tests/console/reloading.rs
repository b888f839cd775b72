//! Hot reload.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::game::{GRAVITY, MSAA, NAME, PORT, SCORE, SEED, SPEED, VSYNC};
use crate::session::Session;

fn watching(base: &str, player: &str) -> Session {
    let mut session = Session::new();
    session.write("base.cfg", base);
    session.write("config.cfg", player);
    assert_eq!(
        session.load(|config| config.base("base.cfg").args(["+speed", "9"]).hot_reload()),
        ""
    );
    session
}

/// Saves a file by rename, as editors do, and ticks until it is applied.
fn edit(session: &mut Session, name: &str, text: &str) {
    let (seed, deadline) = (SEED.get() + 1, Instant::now() + Duration::from_secs(60));
    session.write("edit.tmp", format!("{text}\nseed {seed}\n"));
    std::fs::rename(session.folder.path().join("edit.tmp"), session.folder.path().join(name))
        .unwrap();
    while SEED.get() != seed {
        assert!(Instant::now() < deadline, "{}", session.log());
        std::thread::sleep(Duration::from_millis(10));
        session.tick();
    }
}

#[test]
fn a_changed_file_is_applied_whole_without_flicker() {
    let mut session =
        watching("gravity 1\nscore 1\n", "gravity 2\nvsync 0\nname old\nscore += 1\n");
    let seen = Arc::new(Mutex::new(Vec::new()));
    let record = Arc::clone(&seen);
    let _callback = SCORE.on_change(move |score| record.lock().unwrap().push(*score));
    edit(&mut session, "config.cfg", "vsync banana\nname new\nscore += 2\nspeed 2\nmsaa 4\nport 1");
    assert_eq!(
        (GRAVITY.get(), VSYNC.get(), NAME.get(), SPEED.get()),
        (1.0, false, "new".into(), 9.0)
    );
    assert_eq!(
        (MSAA.pending(), PORT.get(), seen.lock().unwrap().clone()),
        (Some(4), 27015, vec![3])
    );
    assert!(session.log().contains("config.cfg:1: vsync"));
}

#[test]
fn the_players_changes_outlast_a_reload_and_their_own_save() {
    let mut session =
        watching("bind a echo\nbind b echo\nevery 1000 echo\n", "gravity 2\nname old\n");
    session.run("gravity 3; writeconfig; gravity 4; name mine; bind c echo; unbind a");
    edit(&mut session, "base.cfg", "bind a echo\nbind d echo\nevery 1000 echo");
    session.says(
        "get gravity; get name; bindlist; jobs",
        "4\nmine\nc = echo\nd = echo\n1: every 1000 echo",
    );
}

#[test]
fn a_reload_repeats_no_action_and_applies_no_failed_transaction() {
    let mut session = watching("spawn\nhp -= 10\n", "wait\nscore 1\n");
    session.tick();
    session.run("score 2");
    edit(&mut session, "base.cfg", "spawn\nhp -= 10\nspawn 2\nbegin\nvsync 0\nbad line\ncommit");
    (0..2).for_each(|_| session.tick());
    session.says("len(bots); get hp; get score; get vsync", "6\n90\n2\ntrue");
}

#[test]
fn an_unsaved_change_outlasts_a_line_that_is_gone_for_a_moment() {
    let mut session = watching("", "name old");
    session.run("name mine");
    for text in ["", "name old"] {
        edit(&mut session, "config.cfg", text);
        assert_eq!(NAME.get(), "mine");
    }
    edit(&mut session, "config.cfg", "name new");
    assert_eq!(NAME.get(), "new");
}
