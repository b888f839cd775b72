//! Undo, transactions and snapshots.

use convar::{Console, Inspect};

use crate::session::Session;

#[test]
fn undo_and_redo_step_through_statements() {
    let mut session = Session::new();
    session.run("gravity 1; bots[*].hp += 1; destroy bots[0]; destroy scores; lods[0] = 5");
    session
        .says("undo; undo; undo; get lods; len(scores); get bots[0].sprite", "10 20\n2\n<Window>");
    assert_eq!((session.game.bot_hps(), session.game.bots[0].sprite.0), (vec![11, 21, 31], 1));
    session.says("undo; undo; diff; redo; redo; redo; get gravity", "1");
    assert_eq!(session.game.bot_hps(), [21, 31]);
    session.refuses("score 1; redo", "nothing to redo");
}

#[test]
fn undo_follows_an_element_and_never_hits_its_neighbour() {
    let mut session = Session::new();
    session.run("bots[1].hp = 2; bots[0].hp = 1; bots[0].id = 8");
    session.game.bots.reverse();
    session.run("undo; undo");
    assert_eq!((session.game.bot_hps(), session.game.bots[2].id), (vec![30, 2, 10], 1));
    session.game.bots.remove(1);
    session.refuses("undo", "gone");
    assert_eq!(session.game.bot_hps(), [30, 10]);
}

#[test]
fn a_failure_rolls_its_transaction_back() {
    let mut session = Session::new();
    session.refuses("begin; gravity 5; destroy bots; vsync banana; score 3; commit", "banana");
    session.says("diff; len(bots)", "3");
    session.run("begin");
    session.run("gravity 5; hp 1");
    session.says("get gravity; rollback; get gravity; get hp", "5\n9.81\n100");
    session.says("begin; gravity 5; hp 1; commit; undo; diff; get hp", "100");
    session.refuses("commit", "no transaction");
}

#[test]
fn a_transaction_holds_only_its_owners_writes() {
    let mut session = Session::new();
    session.run("after 1 \"score 7\"; begin; gravity 5");
    session.tick();
    assert!(session.console.run_as("admin", &mut session.game, "speed 2").error.is_none());
    session.says("rollback; diff", "score = 7 (default 0)\nspeed = 2 (default 1)");
}

#[test]
fn a_job_that_ends_inside_a_transaction_is_rolled_back() {
    let mut session = Session::new();
    session.run("after 1 \"begin; score 1\"; after 1 \"begin; speed 2; wait; commit\"");
    (0..2).for_each(|_| session.tick());
    session.says("diff", "speed = 2 (default 1)");
}

#[test]
fn a_snapshot_is_compared_and_restored_as_one_step() {
    let mut session = Session::new();
    session.run("gravity 2; snapshot a; gravity 3; score 1; hp 4; destroy bots[0]");
    session.mentions(
        "diff a",
        "gravity = 3 (was 2)\nscore = 1 (was 0)\nplayer.hp = 4 (was 100)\nbots[0].id is gone",
    );
    session.mentions("restore a", "may not be written: bots[0]");
    session.says("get gravity; get score; get hp; undo; get gravity; get hp", "2\n0\n100\n3\n4");
    session.refuses("restore b", "no such snapshot");
}

#[test]
fn merged_steps_are_undone_together() {
    let mut session = Session::new();
    session.run("score 1; gravity 1");
    for line in ["gravity 2", "gravity 3"] {
        session.run(line);
        session.console.merge_undo();
    }
    session.says("undo; diff", "score = 1 (default 0)");
}

#[test]
fn a_scripts_transaction_does_not_take_in_lines_that_are_typed_meanwhile() {
    let mut session = Session::with_files(&[("open.cfg", "begin\nscore 1\n")]);
    session.run("begin; gravity 5; wait; commit");
    session.run("exec open; speed 9");
    session.refuses("vsync banana", "banana");
    session.tick();
    session.says("diff", "gravity = 5 (default 9.81)\nspeed = 9 (default 1)");
}

#[test]
fn the_latest_256_steps_can_be_undone_and_redone_however_many_came_before() {
    for count in [255, 256, 257, 511, 512, 513, 700] {
        let mut session = Session::new();
        for step in 1..=count {
            session.run(&format!("begin; set score {step}; set player.pos.x {step}; commit"));
            session.refuses("set bots[*].hp -1e9x", "expected");
        }
        let reach = count.min(256);
        session.says(&format!("{} get score", "undo;".repeat(reach)), &(count - reach).to_string());
        session.refuses("undo", "nothing to undo");
        session.says(&format!("{} get player.pos.x", "redo;".repeat(reach)), &count.to_string());
        session.refuses("redo", "nothing to redo");
    }
}

#[test]
fn a_forgotten_step_never_comes_back() {
    let mut session = Session::new();
    let mut repeat = |line: &str, count| (0..count).all(|_| !session.run(line).is_empty());
    assert!(repeat("score += 1", 356));
    assert!(repeat("undo; get score", 256) && repeat("redo; get score", 156));
    session.says(&format!("{} get score", "undo;".repeat(156)), "100");
    session.refuses("undo", "nothing to undo");
    session.says(&format!("{} get score", "redo;".repeat(256)), "356");
}

#[test]
fn paths_with_keys_and_ids_outlast_writes_that_were_dropped() {
    let mut session = Session::new();
    session.run(
        "set scores.red 4; set bots[0].hp 1; freeze bots[1].hp 2; freeze scores[\"blue team\"] 6",
    );
    session.run("unfreeze all; set bots[2].hp 3; set trail[0].x 7");
    session.game.bots.reverse();
    session.run("undo; undo; undo; undo");
    assert_eq!((session.game.bot_hps(), session.game.trail[0].x), (vec![30, 2, 10], 0.0));
    assert_eq!(Vec::from_iter(session.game.scores.values().copied()), [6, 3]);
}

#[test]
fn diff_and_restore_tell_of_what_has_another_shape() {
    let mut session = Session::new();
    session.run("set order idle; snapshot s; set order attack 5; spawn");
    session.game.boss = Some(Box::new(crate::game::Bot::new(9)));
    session.says("diff s", "bots[3] is new\nboss is new\norder = attack (was idle)");
    session.mentions("restore s", "may not be written: bots[3]");
    session.says("get order; get boss", "idle\nnone");
    session.game.boss = Some(Box::new(crate::game::Bot::new(9)));
    session.mentions("snapshot s; boss = none; diff s", "boss is none now");
}

#[derive(Inspect)]
enum Login {
    Token { bearer: u32 },
    Pin { code: u32 },
    Badge { code: u32 },
}

#[derive(Inspect)]
struct Vault {
    #[console(secret)]
    hidden: Login,
    open: Login,
}

#[test]
fn restore_switches_a_variant_back_and_names_no_secret_one() {
    let (_guard, mut console) = (convar::test_guard(), Console::new());
    let mut vault = Vault { hidden: Login::Token { bearer: 1 }, open: Login::Pin { code: 1 } };
    console.run(&mut vault, "snapshot s").unwrap();
    vault = Vault { hidden: Login::Pin { code: 2 }, open: Login::Badge { code: 2 } };
    let said = console.run_as("admin", &mut vault, "diff s; restore s").text;
    assert!(said.contains("open = badge (was pin)") && !said.contains("hidden"), "{said}");
    assert!(matches!(vault.open, Login::Pin { code: 1 }));
    let error = console.run(&mut vault, "get hidden.x").unwrap_err().to_string();
    assert!(!error.contains("pin") && !error.contains("code"), "{error}");
}
