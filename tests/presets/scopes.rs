//! Scopes.

use convar::replication::Publisher;

use crate::fixture::{Fixture, check_cases};
use crate::game::*;
use crate::player_file::Format;

#[test]
fn newest_scope_wins_and_any_can_be_removed() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run(
        "scope moon \"gravity 1; shadows 1\"; scope mars \"gravity 3\"; scope fog \"shadows 0\"",
    );
    fixture.assert_values("gravity shadows", "3 0");
    fixture.run("scope MOON \"gravity 2; particles 1\"; unscope fog");
    fixture.assert_values("gravity shadows particles", "2 4 1");
    assert_eq!(fixture.run("scope"), "mars: gravity = 3\nMOON: gravity = 2; particles = 1");
    fixture.run("unscope mars; unscope moon");
    fixture.assert_values("gravity particles", "9 500");
    fixture.assert_error("unscope moon", "unknown scope \"moon\"");
}

#[test]
fn bad_scope_changes_nothing() {
    let cases = [("shadows 9", "range"), ("noclip 1", "cheat"), ("resolution 13", "panicked")];
    check_cases(cases, |(statement, expected)| {
        let mut fixture = Fixture::with_presets(Format::Cfg);
        fixture.run("scope moon \"gravity 1\"");
        fixture
            .assert_error(&format!("scope moon \"gravity 2; particles 1; {statement}\""), expected);
        fixture.assert_values("gravity particles", "1 500");
        assert_eq!(fixture.run("scope"), "moon: gravity = 1");
    });
}

#[test]
fn write_beneath_a_scope_is_kept_and_saves_none_of_its_values() {
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_presets(format);
        fixture.run("scope moon \"particles 1; offset 7 7; seta revision 5; resolution 2\"");
        assert!(fixture.run("particles += 5").contains("the scope moon overrides it"));
        fixture.run("offset.0 3");
        assert!(fixture.run("why particles").contains("(scope moon, the console)  <- in effect"));
        fixture.assert_values("particles offset font_size", "1 7 7 20");
        fixture.console.save().unwrap();
        fixture.run("unscope moon");
        fixture.assert_values("particles offset font_size", "505 3 2 10");
        fixture.restart();
        fixture.assert_values("particles offset font_size revision", "505 3 2 10 0");
    });
}

#[test]
fn scope_is_reverted_by_undo_and_by_a_rollback() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("scope moon \"gravity 1\"; scope mars \"gravity 3\"; unscope moon; undo");
    assert!(fixture.console.scopes().eq(["moon", "mars"]));
    fixture.run("undo");
    fixture.assert_values("gravity", "1");
    fixture.run("redo; begin; scope mars \"gravity 4\"; rollback");
    fixture.assert_values("gravity", "3");
}

#[test]
fn undo_leaves_a_scope_that_the_game_added() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("scope map \"gravity 3\"");
    fixture.console.add_scope(&mut fixture.world, "map", "gravity 1").unwrap();
    fixture.run("undo");
    fixture.assert_values("gravity", "1");
    fixture.console.remove_scope(&mut fixture.world, "map").unwrap();
    fixture.assert_values("gravity", "9");
}

#[test]
fn file_of_a_scope_reloads_in_place() {
    let files = [("moon.cfg", "gravity N\nshadows N"), ("moon.toml", "gravity = N\nshadows = N")];
    check_cases(files, |(name, text)| {
        let mut fixture = Fixture::with_presets(Format::Cfg);
        fixture.write_file(name, text.replace('N', "1"));
        fixture.run(&format!("scope moon \"exec {name}\"; scope fog \"shadows 0\""));
        fixture.write_file(name, text.replace('N', "3") + "\n");
        fixture.tick_until(|_| GRAVITY.get() == 3.0);
        fixture.write_file(name, text.replace('N', "77"));
        fixture.tick_until(|fixture| fixture.format_log().contains(&format!("{name}:2: shadows")));
        fixture.assert_values("gravity shadows", "3 0");
    });
}

#[test]
fn scope_is_replicated() {
    let (mut fixture, mut publisher) = (Fixture::with_presets(Format::Cfg), Publisher::new());
    publisher.snapshot();
    fixture.run("scope moon \"gravity 1\"");
    assert!(publisher.changes().unwrap().values().eq([("gravity", "1")]));
}

#[test]
fn cheat_in_a_scope_ends_with_cheats() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("cheats 1; scope fly \"noclip 1\"; cheats 0");
    fixture.assert_values("noclip", "false");
    fixture.run("scope fly \"cheats 1; noclip 1\"");
    fixture.assert_values("noclip", "true");
}

#[test]
fn secret_in_a_scope_is_never_shown() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.write_file("notes.txt", "hunter2");
    fixture.run("scope server \"password hunter2\"; scope; why password");
    fixture.assert_error("scope copy \"next_map = password\"", "secret");
    assert!(fixture.try_run_remote("scope leak \"exec notes.txt\"").error.is_some());
    assert!(!fixture.format_log().contains("hunter2"), "{}", fixture.format_log());
}

#[test]
fn remote_text_beneath_a_scope_stays_remote() {
    let lines = [
        r#"next_map += "2"; unscope map"#,
        r#"scope map $'next_map += "2"'"#,
        r#"scope map $'next_map = next_map + "2"'"#,
    ];
    check_cases(lines, |line| {
        let mut fixture = Fixture::with_presets(Format::Cfg);
        fixture.run_remote(r#"preset quality high $'next_map "writeconfig copy"'"#);
        fixture.run(r#"scope map "next_map dust""#);
        fixture.run(line);
        assert_eq!(NEXT_MAP.get(), "writeconfig copy2");
        assert!(fixture.try_run("vstr next_map").is_err());
        assert!(!fixture.get_path("copy2.cfg").exists());
        fixture.assert_saved(&[]);
    });
}

#[test]
fn number_of_scopes_is_limited() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    (0..256).for_each(|index| drop(fixture.run(&format!("scope s{index} \"gravity 1\""))));
    fixture.assert_error("scope more \"gravity 2\"", "the limit of 256");
}
