//! `bake` into the Rust source.

use convar::Layer;

use crate::declarations::*;
use crate::fixture::{DECLARATIONS, Fixture, find_line, read_original, replace_once};

/// Each statement, and the only text that baking it changes.
const EDITS: [(&str, &str, &str); 13] = [
    ("rocket.speed 900", "*/ 600.0; //", "*/ 900.0; //"),
    ("rocket.splash 7", "SPLASH: u32 = 25", "SPLASH: u32 = 7"),
    ("rocket.damage 1234", "DAMAGE: u32 = 25", "DAMAGE: u32 = 1234"),
    ("volume 25%", "= 0.5;", "= 0.25;"),
    ("fov 180", "1.0_f64", "3.141592653589793_f64"),
    ("shadows very_soft", "self::Shadows::Hard", "self::Shadows::VerySoft"),
    ("forced_shadows crisp", "= None", "= Some(Shadows::Hard)"),
    ("reload 1.5s", "from_secs(2)", "from_millis(1500)"),
    ("tint 10 21 171", "b: 0x0A, g: 20", "b: 0xAB, g: 21"),
    ("budget 1234567", "1_000", "1_234_567"),
    ("waves 1 9 3", "2, // 2 is fair", "9, // 2 is fair"),
    ("lives 5", "3; // the compiled", "5; // the compiled"),
    (r#"name $'"; fn a() {} // \\\n'"#, r#""player""#, r#""\"; fn a() {} // \\\n""#),
];

#[test]
fn only_the_text_of_each_value_changes() {
    let encodings: [fn(&str) -> String; 3] = [
        str::to_owned,
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{}", text.trim_end()),
    ];
    for encode in encodings {
        let (mut fixture, mut expected) = (Fixture::new(), read_original(DECLARATIONS));
        fixture.write(DECLARATIONS, &encode(&expected));
        for (statement, old, new) in EDITS {
            fixture.run(statement);
            expected = replace_once(&expected, old, new);
        }
        let output = fixture.run("bake");
        assert_eq!(fixture.read(DECLARATIONS), encode(&expected), "{output}");
        convar::apply_latched();
        assert_eq!(fixture.run("diff"), "");
    }
}

#[test]
fn the_baked_value_is_the_default_and_the_players_entry_is_gone() {
    let mut fixture = Fixture::new();
    fixture.run("rocket.speed 900; gravity 3; writeconfig");
    let (change_count, line) =
        (ROCKET_SPEED.changes(), find_line(&fixture.read(DECLARATIONS), "ROCKET_SPEED"));
    assert_eq!(
        fixture.run("bake rocket"),
        format!("{DECLARATIONS}:{line}: rocket.speed: 600.0 -> 900.0")
    );
    assert_eq!((ROCKET_SPEED.default(), ROCKET_SPEED.layer()), (900.0, Layer::Default));
    assert_eq!(ROCKET_SPEED.changes(), change_count);
    assert_eq!(fixture.run("writeconfig; diff"), "gravity = 3 (default 9.81)");
    assert!(!fixture.read("config.cfg").contains("rocket.speed"));

    assert!(fixture.run("rocket.speed 950; bake rocket.*").ends_with("900.0 -> 950.0"));
    assert!(fixture.run("bake rocket").starts_with("nothing to bake"));
    fixture.assert_error("bake rockte", "no variable matches");
}

#[test]
fn a_declaration_is_found_after_lines_have_moved() {
    let mut fixture = Fixture::new();
    fixture.edit(DECLARATIONS, "use std", "\n\n\nuse std");
    assert!(fixture.run("gravity 3; bake").ends_with("9.81 -> 3.0"));
}

#[test]
fn a_disabled_declaration_in_the_compiled_line_is_not_edited() {
    let mut fixture = Fixture::new();
    fixture.edit(DECLARATIONS, "    #[cfg(any())]", "\n\n    #[cfg(any())]");
    let expected =
        replace_once(&fixture.read(DECLARATIONS), "3; // the compiled", "9; // the compiled");
    fixture.run("lives 9; bake");
    assert_eq!(fixture.read(DECLARATIONS), expected);
}

#[test]
fn declarations_that_differ_only_in_an_enclosing_cfg_are_refused() {
    let mut fixture = Fixture::new();
    let before = fixture.read(DECLARATIONS)
        + "#[cfg(any())]\nconsole_field! { pub static GRAVITY: f32 = 9.81; }\n";
    fixture.write(DECLARATIONS, &before);
    assert!(fixture.run("gravity 3; bake").contains("several declarations"));
    assert_eq!(fixture.read(DECLARATIONS), before);
}

#[test]
fn the_value_of_a_scope_or_a_trial_is_not_baked() {
    for (start, name) in [("scope moon", "moon"), ("trial 100", "trial")] {
        let mut fixture = Fixture::new();
        fixture.run(&format!("gravity 20; {start} \"gravity 1.6\""));
        let output = fixture.run("bake gravity");
        assert!(
            output.starts_with(&format!("gravity was not baked: it is set by scope {name}")),
            "{output}"
        );
        assert_eq!(fixture.read(DECLARATIONS), read_original(DECLARATIONS));
        assert_eq!(fixture.run(&format!("unscope {name}; get gravity")), "20");
    }
}

#[test]
fn what_cannot_be_baked_is_reported_with_the_text_to_paste() {
    let mut fixture = Fixture::new();
    fixture.edit(DECLARATIONS, "= 9.81", "= 1.6");
    let before = fixture.read(DECLARATIONS);
    BUDGET.set_default(5).unwrap();
    FIRED.set(3).unwrap();
    for (statement, reason, literal) in [
        ("walk 5; bake walk", "`WALK_SPEED` at tests/tuning/declarations.rs:", "5.0"),
        ("run 5; bake run", "`2.0 * 4.0`", "5.0"),
        ("gravity 3; bake gravity", "has 1.6, and no longer the compiled default 9.81", "3.0"),
        ("budget 6; bake budget", "computed by `set_default`", "6"),
        ("bake rocket.fired", "read-only", "3"),
    ] {
        let output = fixture.run(statement);
        assert!(
            output.contains(reason) && output.ends_with(&format!("paste: {literal}")),
            "{output}"
        );
    }
    assert_eq!(fixture.read(DECLARATIONS), before);
    assert_eq!((WALK.get(), WALK.default(), WALK.layer()), (5.0, 4.0, Layer::User));
}

#[test]
fn a_file_that_does_not_parse_or_exist_is_reported() {
    let mut fixture = Fixture::new();
    fixture.edit(DECLARATIONS, "= \"player\";", "= ;");
    let before = fixture.read(DECLARATIONS);
    assert!(fixture.run("gravity 3; bake").contains("has a syntax error in line"));
    assert_eq!(fixture.read(DECLARATIONS), before);
    std::fs::remove_file(fixture.get_path(DECLARATIONS)).unwrap();
    assert!(fixture.run("bake").contains("does not exist"));
    assert_eq!(GRAVITY.layer(), Layer::User);
}

#[cfg(unix)]
#[test]
fn a_symlink_out_of_the_workspace_is_not_followed() {
    let (mut fixture, outside) = (Fixture::new(), tempfile::tempdir().unwrap());
    let target = outside.path().join("declarations.rs");
    std::fs::write(&target, read_original(DECLARATIONS)).unwrap();
    std::fs::remove_file(fixture.get_path(DECLARATIONS)).unwrap();
    std::os::unix::fs::symlink(target, fixture.get_path(DECLARATIONS)).unwrap();
    assert!(fixture.run("gravity 3; bake").contains("is outside the workspace"));
    assert_eq!(fixture.read(DECLARATIONS), read_original(DECLARATIONS));
}

#[test]
fn secrets_remote_text_and_remote_callers_do_not_reach_the_source() {
    let mut fixture = Fixture::new();
    fixture.run("rocket.code hunter2; cheats 1");
    let response = fixture.console.run_as("admin", &mut fixture.game, "name intruder; bake");
    assert_eq!(response.error.unwrap().kind(), convar::ErrorKind::Denied);
    assert_eq!(
        fixture.run("bake"),
        "name was not baked: it has a remote caller's text\nrocket.code was not baked: it is a secret"
    );
    fixture.assert_error("begin; gravity 3; bake", "a transaction is open");
    assert_eq!(fixture.read(DECLARATIONS), read_original(DECLARATIONS));
}
