//! `diff`, `snapshot` with a pattern, and groups as paths.

use crate::declarations::*;
use crate::fixture::Fixture;

#[test]
fn diff_compares_with_the_shipped_value() {
    let mut fixture = Fixture::with_files(&[("base.cfg", "rocket.damage 30\nrocket.speed 700\n")]);
    fixture.load(|config| config.base("base.cfg"));
    assert_eq!(fixture.run("diff"), "");
    fixture.run("rocket.damage 25; gravity 3; shadows off");
    for pattern in ["rocket", "ROCKET.*", "rocket.damage", "*dam?ge"] {
        assert_eq!(fixture.run(&format!("diff {pattern}")), "rocket.damage = 25 (shipped 30)");
    }
    assert_eq!(fixture.run("diff shadows"), "shadows = crisp (pending off; default crisp)");
    fixture.assert_error("diff gravty", "gravity");
}

#[test]
fn a_snapshots_name_wins_over_a_pattern() {
    let mut fixture = Fixture::new();
    assert_eq!(
        fixture.run("rocket.speed 900; snapshot rocket; gravity 3; diff rocket"),
        "gravity = 3 (was 9.81)"
    );
}

#[test]
fn a_snapshot_of_variables_restores_only_those() {
    let mut fixture = Fixture::new();
    fixture.run("snapshot first rocket.*; rocket.speed 900; gravity 3; player.hp 1; spawn 1");
    assert_eq!(fixture.run("diff first"), "rocket.speed = 900 (was 600)");
    assert_eq!(fixture.run("restore first"), "");
    assert_eq!((ROCKET_SPEED.get(), GRAVITY.get(), fixture.game.player.hp), (600.0, 3.0, 1));
    fixture.assert_error("snapshot second rockets.*", "no variable matches");
    fixture.assert_error("snapshot second tint.r", "whole variables");
    fixture.assert_error("snapshot second player.hq", "hp");
}

#[test]
fn a_snapshot_of_a_path_restores_only_that() {
    let mut fixture = Fixture::new();
    fixture.run("snapshot hero player; snapshot health bots[*].hp; snapshot bots bots");
    fixture.run("gravity 3; player.hp 1; bots[0].hp 2; bots[0].armor 3; spawn 1");
    assert_eq!(fixture.run("diff hero"), "player.hp = 1 (was 100)");
    assert_eq!(
        fixture.run("diff bots"),
        "bots[1] is new\nbots[0].hp = 2 (was 50)\nbots[0].armor = 3 (was 0)"
    );
    assert_eq!(
        fixture.run("restore health; get bots[0].hp; get bots[0].armor; get player.hp"),
        "50\n3\n1"
    );
    assert_eq!(fixture.run("restore hero; get player.hp; get gravity"), "100\n3");
}

#[test]
fn two_snapshots_are_compared_where_both_hold_a_value() {
    let mut fixture = Fixture::new();
    fixture.run(
        "snapshot first; gravity 3; player.hp 1; spawn 1; snapshot second; snapshot hero player",
    );
    fixture.run("gravity 4; player.hp 2; rocket.speed 1");
    assert_eq!(
        fixture.run("diff first second"),
        "gravity = 3 (was 9.81)\nbots[1] is new\nplayer.hp = 1 (was 100)"
    );
    assert!(fixture.run("diff second first").ends_with("bots[1].armor is gone"));
    assert_eq!(fixture.run("diff first hero"), "player.hp = 1 (was 100)");
    assert_eq!(fixture.run("diff hero first"), "player.hp = 100 (was 1)");
    fixture.assert_error("diff first third", "no such snapshot");
}

#[test]
fn why_names_the_line_of_the_declaration() {
    let mut fixture = Fixture::new();
    let line =
        crate::fixture::find_line(&fixture.read(crate::fixture::DECLARATIONS), "static VOLUME");
    let output = fixture.run("why volume");
    assert!(output.contains(&format!("declarations.rs:{line}")), "{output}");
}

#[test]
fn a_group_is_a_path() {
    let mut fixture = Fixture::new();
    fixture.run("rocket.speed 900; rocket.code hunter2; gravity 3");
    let listing = "rocket.code = ********\nrocket.damage = 25\nrocket.fired = 0\nrocket.speed = 900\nrocket.splash = 25";
    for line in ["get rocket", "get Rocket.*", "rocket", "print rocket"] {
        assert_eq!(fixture.run(line), listing, "{line}");
    }
    fixture.assert_error("get rock", "rock");

    for line in ["watch rocket", "flatwatch rocket"] {
        fixture.run(line);
        let labels: Vec<_> =
            fixture.console.watches().iter().map(|watch| watch.label().to_owned()).collect();
        assert_eq!(labels, ["rocket.damage", "rocket.fired", "rocket.speed", "rocket.splash"]);
        assert_eq!(fixture.run("unwatch rocket; watch"), "");
    }

    fixture.run("freeze rocket");
    DAMAGE.set(1).unwrap();
    fixture.advance_frame();
    assert_eq!(DAMAGE.get(), 25);
    assert_eq!(fixture.run("unfreeze rocket; frozen"), "");

    fixture.run("reset rocket");
    assert_eq!((ROCKET_SPEED.get(), GRAVITY.get()), (600.0, 3.0));
    fixture.run("undo");
    assert_eq!(ROCKET_SPEED.get(), 900.0);
}
