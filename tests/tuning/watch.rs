//! `Config::watch_source`.

use convar::{Config, Layer};

use crate::declarations::*;
use crate::fixture::{DECLARATIONS, Fixture};

/// Returns once the watcher has read the file.
fn start_watching() -> Fixture {
    let mut fixture = Fixture::with_files(&[]);
    fixture.edit(DECLARATIONS, "1_000", "2_000");
    fixture.load(Config::watch_source);
    fixture.tick_until(|_| BUDGET.get() == 2000);
    fixture
}

#[test]
fn an_edit_changes_the_default_layer() {
    let mut fixture = start_watching();
    fixture.run("name mine");
    fixture.edit(DECLARATIONS, "\"player\"", "\"edited\"");
    fixture.edit(
        DECLARATIONS,
        "pub static GRAVITY: f32 = 9.81",
        "\n\npub static GRAVITY: f32 = -1.5",
    );
    fixture.tick_until(|_| GRAVITY.get() == -1.5);
    assert_eq!(
        (GRAVITY.layer(), NAME.get(), NAME.default()),
        (Layer::Default, "mine".into(), "edited".into())
    );
    assert!(fixture.format_log().contains("reloaded from the source: "));
}

#[test]
fn an_edit_after_a_bake_is_not_masked() {
    let mut fixture = start_watching();
    fixture.run("gravity 3; bake");
    fixture.edit(DECLARATIONS, "f32 = 3.0", "f32 = 4.5");
    fixture.tick_until(|_| GRAVITY.get() == 4.5);
    assert!(fixture.run("gravity 5; bake").ends_with("4.5 -> 5.0"));
}

#[test]
fn a_half_typed_file_changes_nothing() {
    let mut fixture = start_watching();
    let text = fixture.read(DECLARATIONS);
    let half_typed = text.replace("9.81", "7.0").replace("\"player\";", "\"pla");
    for broken in [&half_typed, &text.replace("9.81;", "7.0 +;"), ""] {
        fixture.write(DECLARATIONS, broken);
        // A change in another file is read in the same poll or a later one.
        let next = convar::get("t.i8").unwrap().parse::<i8>().unwrap() - 1;
        fixture.edit(
            crate::fixture::EVERY_TYPE,
            &format!("i8 = {};", next + 1),
            &format!("i8 = {next};"),
        );
        fixture.tick_until(|_| convar::get("t.i8").unwrap() == next.to_string());
        assert_eq!((GRAVITY.get(), BUDGET.get()), (9.81, 2000));
    }
}

#[test]
fn an_edit_that_cannot_apply_is_logged() {
    let mut fixture = start_watching();
    let text = fixture.read(DECLARATIONS);
    let edited = text
        .replace("*/ 600.0", "*/ 9000.0")
        .replace("9.81", "WALK_SPEED")
        .replace("u8 = 2;", "u8 = 8;");
    fixture.write(DECLARATIONS, &edited);
    let expected = [
        "rocket.speed: expected a value in the range",
        "gravity: the default `WALK_SPEED`",
        "threads: can only",
    ];
    fixture.tick_until(|fixture| expected.iter().all(|text| fixture.format_log().contains(text)));
    assert_eq!((ROCKET_SPEED.get(), GRAVITY.get(), THREADS.get()), (600.0, 9.81, 2));
}

#[test]
fn a_disabled_declaration_in_the_compiled_line_is_ignored() {
    let mut fixture = start_watching();
    let text = fixture.read(DECLARATIONS).replace("    #[cfg(any())]", "\n\n    #[cfg(any())]");
    let text = text.replace("3; // the compiled", "5; // the compiled");
    fixture.write(DECLARATIONS, &text.replace("LIVES: u8 = 3", "LIVES: u8 = 7"));
    fixture.tick_until(|_| LIVES.get() != 3);
    assert_eq!(LIVES.get(), 5);
}
