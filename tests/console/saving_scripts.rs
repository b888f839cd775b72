//! Saving into a player's file that runs other files, aliases and `vstr`.

use convar::Config;

use crate::game::{GRAVITY, SCORE};
use crate::session::Session;

const BASE: &str = "gravity 4; alias shipped \"gravity 1\"; alias shipped_begin begin";

fn with_base(config: Config) -> Config {
    config.base_text("base.cfg", BASE)
}

fn loaded(config: &str) -> Session {
    let mut session = Session::new();
    session.write("config.cfg", config);
    session.write("other.cfg", "seta gravity 1");
    session.write("other.toml", "gravity = 1");
    session.load(with_base);
    session
}

/// The gravity that the next start has, after `line` and a save.
#[track_caller]
fn after_saving(session: &mut Session, line: &str) -> f32 {
    session.run(&format!("{line}; writeconfig"));
    assert_eq!(session.restart(with_base), "", "{}", session.read("config.cfg"));
    GRAVITY.get()
}

#[test]
fn a_reset_outlasts_whatever_the_file_runs() {
    for config in [
        "exec other.cfg",
        "exec other.toml",
        "exec other; seta gravity 2",
        "reset gravity; exec other",
        "alias low \"gravity 1\"; low",
        "set low \"gravity 1\"; vstr low",
        "call exec other",
        "shipped",
        "SHIPPED; unalias shipped",
        "exec other; begin; reset gravity; rollback",
    ] {
        let mut session = loaded(config);
        assert_ne!(GRAVITY.get(), 4.0, "{config}");
        assert_eq!(after_saving(&mut session, "reset gravity"), 4.0, "{config}");
    }
}

#[test]
fn setting_and_resetting_by_turns_keeps_one_line() {
    let mut session = loaded("exec other\n");
    for (line, gravity, saved) in [
        ("reset gravity", 4.0, "reset gravity"),
        ("reset gravity", 4.0, "reset gravity"),
        ("gravity 7", 7.0, "seta gravity \"7\""),
        ("reset gravity", 4.0, "reset gravity"),
    ] {
        assert_eq!(after_saving(&mut session, line), gravity);
        assert_eq!(session.read("config.cfg"), format!("exec other\n{saved}\n"));
    }
}

#[test]
fn a_value_is_saved_after_an_alias_that_another_file_defines() {
    for line in ["gravity 7", "gravity 7; unalias shipped"] {
        let mut session = loaded("seta gravity 2\nshipped\n");
        assert_eq!(after_saving(&mut session, line), 7.0, "{line}");
    }
}

#[test]
fn a_value_is_saved_outside_a_transaction_that_a_script_leaves_open() {
    for config in [
        "alias open begin; open",
        "alias open begin; open; seta gravity 2",
        "set open begin; vstr open",
        "call begin",
        "shipped_begin; seta gravity 2",
        "begin; commit; shipped_begin",
    ] {
        let mut session = loaded(config);
        session.run("gravity 7; bind k echo; writeconfig");
        session.restart(with_base);
        assert_eq!(GRAVITY.get(), 7.0, "{config}");
        session.mentions("bindlist", "echo");
        assert_eq!(after_saving(&mut session, "gravity 8"), 8.0, "{config}");
        assert_eq!(session.read("config.cfg").matches("rollback").count(), 1, "{config}");
    }
}

#[test]
fn a_transaction_ends_with_the_file_that_began_it() {
    let mut session = Session::new();
    session.write("config.cfg", "exec open\n");
    session.write("open.cfg", "begin; gravity 1");
    session.load(|config| config);
    session.run("gravity 7; writeconfig");
    assert_eq!(session.restart(|config| config).lines().count(), 1);
    assert_eq!(GRAVITY.get(), 7.0);
}

#[test]
fn a_value_is_saved_outside_a_transaction_that_waits_in_another_file() {
    let mut session = Session::new();
    session.write("config.cfg", "exec open\n");
    session.write("open.cfg", "begin; wait; gravity 1");
    session.load(|config| config);
    session.run("gravity 7; writeconfig");
    session.restart(|config| config);
    session.tick();
    assert_eq!(GRAVITY.get(), 7.0);
}

#[test]
fn a_transaction_that_an_alias_commits_still_loads_cleanly_after_a_save() {
    let mut session = loaded("alias done commit; begin; vsync 0; done\n");
    assert_eq!(after_saving(&mut session, "gravity 7"), 7.0);
    session.says("get vsync", "false");
    session.refuses("rollback", "no transaction");
}

#[test]
fn a_script_that_ends_its_own_transaction_gets_no_rollback() {
    let config = "alias quick \"begin; vsync 0; commit\"; quick\n";
    let mut session = loaded(config);
    assert_eq!(after_saving(&mut session, "gravity 7"), 7.0);
    assert_eq!(session.read("config.cfg"), format!("{config}seta gravity \"7\"\n"));
}

#[test]
fn the_saved_reset_of_a_cheat_loads_cleanly_with_cheats_off() {
    let mut session = loaded("exec other\n");
    session.run("cheats 1; seta noclip 1; writeconfig");
    after_saving(&mut session, "cheats 0");
    assert_eq!(session.read("config.cfg"), "exec other\nreset noclip\n");
    session.refuses("reset noclip", "cheats are off");
}

#[test]
fn a_change_is_saved_where_start_up_applies_it_though_the_file_waits() {
    for config in [
        "wait\necho hi",
        "echo a; WAIT 2; gravity 1 // late\ngravity *= 2",
        "alias late \"wait; score 1\"; late\necho hi",
        "begin; score 1; wait; commit",
    ] {
        let mut session = loaded(config);
        (0..3).for_each(|_| session.tick());
        assert_eq!(after_saving(&mut session, "gravity 7"), 7.0, "{config}");
        assert_eq!(session.restart(|config| config.args(["+gravity", "8"])), "");
        (0..3).for_each(|_| session.tick());
        assert_eq!((GRAVITY.get(), SCORE.get() == 1), (8.0, config.contains("score")), "{config}");
    }
}

#[test]
fn an_alias_that_the_file_runs_is_removed_only_after_that() {
    let mut session = loaded("alias low \"gravity 1\"\nlow\n");
    assert_eq!(after_saving(&mut session, "unalias low"), 1.0);
    session.refuses("low", "unknown");
}

#[test]
fn what_a_toml_or_json_file_sets_is_saved_again() {
    for file in ["player.toml", "player.json"] {
        let mut session = Session::new();
        session.load(|config| config.user(file));
        for (line, score) in [("seta score 4", 4), ("score 5", 5), ("reset score", 0)] {
            session.run(&format!("{line}; writeconfig"));
            assert_eq!(
                (session.restart(|config| config.user(file)), SCORE.get()),
                ("".into(), score)
            );
        }
    }
}
