//! What a save makes of the text of the player's file.

mod common;

use common::*;
use convar_config::{Change, Dialect};
use convar_core::Data;

fn cfg(text: &str, changes: &[Change]) -> String {
    saved("config.cfg", text, changes)
}

#[test]
fn only_the_statement_that_takes_effect_is_rewritten() {
    let text = "// mine\r\nseta a 1\r\nmod_x 3; SET /* c */ A  2 // why\r\n?bad\r\n";
    let expected =
        "// mine\r\nseta a 1\r\nmod_x 3; SET /* c */ A  \"5\" // why\r\n?bad\r\nseta b \"6\"\r\n";
    assert_eq!(cfg(text, &[set("a", "5"), set("b", "6")]), expected);
}

#[test]
fn a_hash_comment_stays_a_comment_after_an_unquoted_value() {
    assert_eq!(cfg("a \"1\" #mine", &[set("a", "2")]), "a \"2\" #mine");
    assert_eq!(cfg("a \"1\" #mine", &[set_to("a", "none", Data::Null)]), "a none # #mine");
}

#[test]
fn every_form_of_assignment_is_found() {
    for (old, new) in [("a 1", "a \"5\""), ("a = 1", "seta a \"5\""), ("a=1", "seta a \"5\"")] {
        assert_eq!(cfg(old, &[set("a", "5")]), new);
        assert_eq!(cfg(old, &[set("a", "1")]), old);
    }
}

#[test]
fn the_saved_value_outlasts_later_statements() {
    for later in
        ["a += 1", "a-=1", "a.r 1", "set a[0] 1", "toggle a", "reset *", "exec x", "vstr x", "go"]
    {
        let text = format!("alias go \"a 2\"\nseta a 1\n{later}\n");
        let once = cfg(&text, &[set("a", "1")]);
        assert_eq!(once, format!("{text}seta a \"1\"\n"));
        assert_eq!(cfg(&once, &[set("a", "7")]), format!("{text}seta a \"7\"\n"));
    }
}

#[test]
fn an_open_quote_or_comment_does_not_swallow_new_lines() {
    assert_eq!(cfg("x \"y", &[set("a", "1")]), "x \"y\nseta a \"1\"\n");
    assert_eq!(cfg("/* a 2", &[set("a", "1")]), "/* a 2\n*/\nseta a \"1\"\n");
}

#[test]
fn a_reset_removes_every_statement_for_the_name() {
    let text = "  seta a 1\na 2; b 3\ntoggle A // note\na.r 1\nab 4\n";
    assert_eq!(cfg(text, &[reset("a")]), "b 3\n// note\nab 4\n");
    assert_eq!(cfg("a 1\nseta a.x 2\n", &[reset("a")]), "seta a.x 2\nreset a\n");
}

#[test]
fn a_reset_is_written_down_only_where_a_script_could_set_the_name() {
    assert_eq!(cfg("a 1\nexec x\na 2\n", &[reset("a")]), "exec x\nreset a\n");
    assert_eq!(cfg("reset *\nbegin\na 1\ncommit\n", &[reset("a")]), "reset *\nbegin\ncommit\n");
}

#[test]
fn binds_are_matched_by_key_and_removals_are_written_down() {
    let text = "bind UPARROW +forward\nbind x a\nbind X b\nalias go run\n";
    let changes = [bind("up", Some("jump")), bind("x", None), bind(";", None), alias("go", None)];
    assert_eq!(cfg(text, &changes), "bind UPARROW \"jump\"\nunbind x\nunalias go\nunbind \";\"\n");
}

#[test]
fn a_bind_is_saved_after_the_files_unbindall() {
    let changes = [bind("x", Some("c"))];
    assert_eq!(cfg("bind x c\nunbindall\n", &changes), "bind x c\nunbindall\nbind x \"c\"\n");
}

#[test]
fn darkplaces_keeps_descriptions_and_escapes_backslashes() {
    let save = |text, change| saved_as("a.cfg", Dialect::DarkPlaces, text, &[change]).unwrap();
    assert_eq!(save(r#"set a "\"" "a \"b\"\n""#, set("a", r"C:\")), r#"set a "C:\\" "a \"b\"\n""#);
}

#[test]
fn files_that_cannot_be_edited_are_left_alone() {
    for (file, text) in [("a.ini", ""), ("a.cs", ""), ("a.toml", "a ="), ("a.json", "{")] {
        assert!(saved_as(file, Dialect::Quake, text, &[set("a", "1")]).is_err(), "{file}");
    }
}

#[test]
#[cfg(feature = "toml")]
fn toml_is_edited_in_place() {
    let text = "# top\ngone = 1\na = 1 # why\n\n[r]\nFog = 2\n";
    let changes = [
        reset("gone"),
        set_to("a", "", Data::Null),
        set_number("r.fog", "3"),
        set_number("r.big", "18446744073709551615"),
        bind("w", None),
    ];
    let expected = "# top\na = \"none\" # why\n\n[r]\nFog = 3\nbig = \"18446744073709551615\"\n\n[bind]\nw = false\n";
    for end in ["\n", "\r\n"] {
        assert_eq!(
            saved("a.toml", &text.replace('\n', end), &changes),
            expected.replace('\n', end)
        );
    }
}

#[test]
#[cfg(feature = "toml")]
fn toml_keeps_the_order_spacing_and_line_ends_of_other_lines() {
    let text = "r . a = 1\r\nv=2\nr.b = 3 # c\r\n\n[ t.u ]\r\nw = {x=1,y=2}";
    let changes = ["r.c", "t.u.w.z", "t.u.k", "t.k"].map(|name| set_number(name, "0"));
    let expected = "r . a = 1\r\nv=2\nr.b = 3 # c\r\nr.c = 0\r\n\n[ t.u ]\r\n\
        w = {x=1,y=2, z = 0}\r\nk = 0\r\n\r\n[t]\r\nk = 0\r\n";
    assert_eq!(saved("a.toml", text, &changes), expected);
}

#[test]
#[cfg(feature = "toml")]
fn toml_removes_a_key_of_any_form() {
    let rows = [
        ("r = { a = 1, b = 2 }", "r = {  b = 2 }"),
        ("r = { b = 2, a.x = 1, c = 3, a.y = 1 }", "r = { b = 2 , c = 3 }"),
        ("r = {a = 1,}", "r = {}"),
        ("[r.a] # kept\nx = 1\n[r.a.y]\n[b]\n", "# kept\n[b]\n"),
        ("[[r.a]]\nx = 1\n[[r.a]]\n", ""),
    ];
    for (text, expected) in rows {
        assert_eq!(saved("a.toml", text, &[reset("r.a")]), expected);
    }
}

#[test]
#[cfg(feature = "json")]
fn json_is_edited_in_place() {
    let text = "{\n    \"r\": { \"fog\": 2 }, // why\n    \"gone\": 1\n}\n";
    let changes =
        [reset("gone"), set_number("r.fog", "3"), set("r.x", "y"), alias("go", Some("run"))];
    let expected = "{\n    \"r\": { \"fog\": 3, \"x\": \"y\" }, // why\n    \"alias\": {\n      \"go\": \"run\"\n    }\n}\n";
    assert_eq!(saved("a.json", text, &changes), expected);
    assert_eq!(saved("a.json", "", &[set_number("a", "1")]), "{\n  \"a\": 1\n}\n");
}
