//! Reading and writing variables by statement.

use crate::game::{GRAVITY, NAME, SCORE};
use crate::session::Session;

#[test]
fn a_first_session_reads_well() {
    insta::assert_snapshot!(Session::new().transcript(&[
        "gravity",
        "gravity 20",
        "gravity *= 2",
        "set gravity 500",
        "set gravity 1,5",
        "set gravty 5",
        "difficulty",
        "difficulty eazy",
        "difficulty = eazy",
        "player.poz",
        "hp",
        "player",
        "list r.",
        "find display",
        "help spawn",
        "spawn many",
        "diff",
        "help",
    ]));
}

#[test]
fn every_statement_runs_and_the_first_error_is_returned() {
    let mut session = Session::new();
    session.refuses("score 1; gravity x; nothing; name bob", "gravity");
    assert_eq!((SCORE.get(), NAME.get(), GRAVITY.get()), (1, "bob".into(), 9.81));
    assert!(session.log().contains("unknown name \"nothing\""));
}

#[test]
fn an_error_points_at_its_fault() {
    let mut session = Session::new();
    let faults = [
        ("echo a; set gravity abc", "abc"),
        ("get player.poz.x", "poz"),
        ("print 1 + gravty", "gravty"),
        ("spawn 1 2", "1 2"),
    ];
    for (line, fault) in faults {
        let span = session.console.run(&mut session.game, line).unwrap_err().span().unwrap();
        assert_eq!(&line[span], fault);
    }
}

#[test]
fn quotes_and_comments_follow_the_engines() {
    let mut session = Session::new();
    for (line, name) in [
        (r#"name "a;b // c" // comment"#, "a;b // c"),
        (r#"name"C:\games\""#, r"C:\games\"),
        ("name  Red   Baron # note", "Red Baron"),
        ("name /* x */ http://host/#top", "http://host/#top"),
        (r"name $'it\'s\t\u{e9}'", "it's\té"),
        ("NAME \"left open", "left open"),
        (r#""name" "quoted""#, "quoted"),
        (r#"set "name" "both""#, "both"),
        ("name\u{a0}pasted", "pasted"),
        ("name=1.50", "1.50"),
        ("name = \"\"", ""),
    ] {
        session.run(line);
        assert_eq!(NAME.get(), name, "{line}");
    }
    assert!(session.log().contains("a quote is not closed"));
    session.refuses(r"name $'\q'", "escapes");
    session.refuses(r#"set name "a" "description""#, "DarkPlaces");
}

#[test]
fn after_a_place_comes_an_assignment_an_expression_or_a_literal() {
    let mut session = Session::new();
    session.says("score -5; get score", "-5");
    session.says("score - 5; score*2; get score", "-10\n-10\n-5");
    session.says("score-=5", "score = -10");
    session.refuses("set score 1 + 1", "whole number");
    session.says("set score player.hp; get score", "100");
    session.says("set name gravity; get name", "gravity");
    session.refuses("set score-5", "expected a space");
    session.refuses("set name=bob", "no `=`");
}

#[test]
fn the_longest_declared_name_wins() {
    let mut session = Session::new();
    session.says("r.fog.density 0.5; r.fog.r 1; get R.FOG; get r.fog.density", "1 0.5 0.5 1\n0.5");
    session.says("3dsky on; 3dsky && true; 3 + 1", "true\n4");
}

#[test]
fn compound_operators_work_on_every_sort_of_value() {
    let mut session = Session::new();
    for (line, reply) in [
        ("score = 7; score /= -2", "score = 7\nscore = -3"),
        (
            "seed 9007199254740993; seed += 1e3; seed *= 1.0",
            "seed = 9007199254741993\nseed = 9007199254741993",
        ),
        ("score *= 1.5; score %= 3; score **= 5", "score = -4\nscore = 2\nscore = 32"),
        (
            "score <<= 2; score |= 3; score &^= 1; score ^= 2; score >>= 1; score &= 96",
            "score = 128\nscore = 131\nscore = 130\nscore = 128\nscore = 64\nscore = 64",
        ),
        (
            "seed = 18446744073709551615; seed /= 5",
            "seed = 18446744073709551615\nseed = 3689348814741910323",
        ),
        ("wind += (1, 2, 3); wind *= 2; wind.y -= 1", "wind = 1 2 3\nwind = 2 4 6\nwind.y = 3"),
        (
            "draw = bounds | paths; draw ^= wireframe; draw -= paths",
            "draw = bounds|paths\ndraw = wireframe|bounds|paths\ndraw = wireframe|bounds",
        ),
        ("vsync ^= true; vsync |= on", "vsync = false\nvsync = true"),
        ("name += \" one\"; name += score", "name = player one\nname = player one64"),
        (
            "r.fog = red; r.fog *= 0.5; r.fog = #00ff00",
            "r.fog = 1 0 0 1\nr.fog = 0.5 0 0 0.5\nr.fog = 0 1 0 1",
        ),
        ("timeout *= 2; timeout += 500ms", "timeout = 1m\ntimeout = 1m 500ms"),
        ("volume += 10; volume = 25%", "volume = 60%\nvolume = 25%"),
        (
            "difficulty = nightmare; difficulty = \"easy\"",
            "difficulty = very_hard\ndifficulty = easy",
        ),
        (
            "lods[*] *= 2; motd = \"hi\"; motd = none",
            "lods[0] = 20\nlods[1] = 40\nmotd = hi\nmotd = none",
        ),
    ] {
        session.says(line, reply);
    }
    session.refuses("score = 1.5", "whole number");
    session.refuses("timeout += 5", "unit");
    session.refuses("timeout = 5", "unit");
    session.refuses("volume += 80", "0..=100");
    session.refuses("wind += (1, 2)", "list");
}

#[test]
fn toggle_flips_steps_and_cycles() {
    let mut session = Session::new();
    session.says(
        "toggle vsync; toggle difficulty; toggle difficulty",
        "vsync = false\ndifficulty = very_hard\ndifficulty = easy",
    );
    session.says("toggle speed 1.0 2.5; toggle speed 1.0 2.5", "speed = 2.5\nspeed = 1");
    session.says(
        "toggle draw.paths; toggle player.solid; get player.state",
        "draw.paths = true\nplayer.solid = true\n131",
    );
    session.says(
        "incrementvar score 0 2 2; incrementvar score 0 2 2; incrementvar score 0 2 -1",
        "score = 2\nscore = 0\nscore = 2",
    );
    session.refuses("toggle name", "values");
}

#[test]
fn reset_takes_a_variable_a_part_or_a_pattern() {
    let mut session = Session::new();
    session.says("r.fog 1 1 1; reset r.fog.g; get r.fog", "1 0.5 1 1");
    session.says("r.fog.density 1; score 4; reset r.*; diff", "score = 4 (default 0)");
    session.refuses("reset player.hp", "no default");
    session.refuses("reset zz*", "no variable");
}

#[test]
fn only_seta_and_scripts_keep_an_undeclared_name() {
    let mut session = Session::new();
    session.refuses("set kept_one 1", "unknown name");
    session.refuses("get kept_one", "unknown name");
    session.says(
        "seta kept_one 1; alias a \"set kept_two echo two\"; a; get kept_one; vstr kept_two",
        "1\ntwo",
    );
    session.says("seta kept_list \"old town\" dock; kept_one 7", "");
    assert_eq!(convar::declare("Kept_One", 0u8).unwrap().get(), 7);
    assert_eq!(
        convar::declare("kept_list", Vec::<String>::new()).unwrap().get(),
        ["old town", "dock"]
    );
    assert_eq!(convar::declare("kept_two", 3u8).unwrap().get(), 3);
    session.tick();
    assert!(session.log().contains("kept_two: cannot use \"echo two\""));
}

#[test]
fn control_characters_never_come_out_raw() {
    let mut session = Session::new();
    NAME.set("a\x1b[2J\n\u{9b}\u{202e}".into()).unwrap();
    session.game.scores.insert("\x07".into(), 1);
    session.run("watch name; freeze name; alias a $'\\u{1b}'; bind x $'\\u{1b}'");
    let lines = [
        "get name",
        "name",
        "list",
        "diff",
        "why name",
        "watch",
        "frozen",
        "scores",
        "score = name",
        "alias",
        "bindlist",
        "schema",
        "where scores[*] > 0",
    ];
    let shown = session.transcript(&lines) + &session.log() + &session.watches().concat();
    assert!(shown.contains(r"a\u{1b}[2J\n\u{9b}\u{202e}"));
    assert!(!shown.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'));
}

#[test]
fn the_schema_is_json() {
    let schema: serde_json::Value = serde_json::from_str(&Session::new().run("schema")).unwrap();
    let gravity = schema["variables"]
        .as_array()
        .unwrap()
        .iter()
        .find(|variable| variable["name"] == "gravity")
        .unwrap();
    assert_eq!(
        (&gravity["default"], &gravity["range"]["max"], &gravity["flags"][0]),
        (&9.81.into(), &100.into(), &"archive".into())
    );
    assert_eq!(schema["fields"][0]["path"], "player.hp");
}

#[test]
fn set_reads_a_variable_the_same_before_any_blank() {
    let mut session = Session::new();
    let mut refusal =
        |line: &str| session.console.run(&mut session.game, line).unwrap_err().to_string();
    assert_eq!(refusal("seta vsync\tlods[*]"), refusal("seta vsync lods[*]"));
    session.refuses("seta vsync", "usage: seta PLACE VALUE");
}
