//! Every stated limit gives a quick error that names it, and the game goes on.

use convar::ErrorKind;

use crate::game::{NAME, SCORE};
use crate::session::Session;

#[test]
fn long_input_is_refused() {
    let mut session = Session::with_files(&[]);
    session.refuses(&format!("score 1; name {}", "x".repeat(1 << 20)), "1 MiB");
    session.refuses(&format!("name {}", "x".repeat((64 << 10) + 1)), "64 KiB");
    session.refuses(&format!("lods {}", "1 ".repeat(40_000)), "64 KiB");
    session.refuses(
        "alias grow \"name += name\"; alias g4 \"grow;grow;grow;grow\"; g4;g4;g4;g4",
        "64 KiB",
    );
    session.refuses(&format!("seta {} 1", "n".repeat(257)), "256 bytes");
    assert_eq!(NAME.set("x".repeat((64 << 10) + 1)).unwrap_err().kind(), ErrorKind::Limit);
    NAME.set("x".repeat(64 << 10)).unwrap();
    std::fs::File::create(session.folder.path().join("big.cfg"))
        .unwrap()
        .set_len((16 << 20) + 1)
        .unwrap();
    session.refuses("exec big", "16 MiB");
    assert_eq!(SCORE.get(), 0);
}

#[test]
fn nesting_stops_at_64() {
    let mut session = Session::with_files(&[("loop.cfg", "exec loop\nexec loop\n")]);
    session.says(&format!("{}1{}", "(".repeat(64), ")".repeat(64)), "1");
    for opener in ["(", "-", "2 ** ", "abs(", "lods[", "["] {
        session.refuses(&format!("print {}1", opener.repeat(10_000)), "64");
    }
    session.refuses(&format!("get player{}", ".pos".repeat(100)), "64");
    session.refuses(&format!("lods {}", "[".repeat(100)), "64");
    session.refuses(&"call ".repeat(100), "64");
    for line in [
        "exec loop",
        "alias a \"a; a\"; a",
        "seta v \"vstr v; vstr v\"; vstr v",
        "seta w $'print vstr(\"w\")'; vstr w",
    ] {
        session.assert_error_kind(&format!("{line}; score 1"), ErrorKind::Limit);
    }
    assert_eq!(SCORE.get(), 0);
    assert!(session.log().matches("64 levels").count() >= 13, "{}", session.log());
}

#[test]
fn a_long_flat_expression_needs_no_stack() {
    Session::new().says(&format!("{}1", "1+".repeat(200_000)), "200001");
}

#[test]
fn a_million_statements_stop_the_line_and_its_jobs() {
    let mut session = Session::new();
    let doubling: String =
        (1..30).map(|level| format!("alias a{level} \"a{0}; a{0}\";", level - 1)).collect();
    session.run(&format!("alias a0 \"\"; {doubling}"));
    session.refuses("after 1 \"score 1\"; a29; score 2", "million");
    session.tick();
    session.says("get score; jobs", "0");
}

#[test]
fn output_and_jobs_are_bounded() {
    let mut session = Session::new();
    NAME.set("x".repeat(60_000)).unwrap();
    session.refuses(&"get name;".repeat(1_000), "16 MiB");
    session.run("alias fork \"after 1 fork; after 1 fork\"; fork");
    (0..30).for_each(|_| session.tick());
    assert!(session.run("jobs").lines().count() <= 1_024 && session.log().contains("1,024"));
    session.run(&"echo x; score += 1;".repeat(3_000));
    assert_eq!(session.console.log().len(), 2_048);
    session.refuses(&"undo;".repeat(257), "nothing to undo");
}

#[test]
fn a_runaway_line_does_not_stop_its_config_file() {
    let mut session = Session::new();
    session.write("config.cfg", "exec config\nscore 3\n");
    assert!(session.load(|config| config).contains("64"));
    assert_eq!(SCORE.get(), 3);
}

#[test]
fn a_full_log_keeps_its_order_and_marks_faults() {
    let mut session = Session::new();
    for lines in [5, 2_047, 2_048, 3_000] {
        session.run("clear");
        (0..lines).for_each(|number| session.console.print(convar::Level::Info, number));
        session.console.submit(&mut session.game, "score x").unwrap_err();
        let log: Vec<_> = session.console.log().collect();
        assert!(log.is_sorted_by(|a, b| a.number + 1 == b.number));
        assert_eq!(log.len(), 2_048.min(lines + 2));
        assert_eq!(log[log.len() - 3].text, (lines - 1).to_string());
        assert_eq!(log[log.len() - 2].fault, Some(6..7));
    }
}
