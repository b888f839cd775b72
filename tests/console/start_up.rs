//! Loading files of every format, the environment and the command line.

use convar::Dialect;

use crate::game::{GRAVITY, NAME, PORT, SCORE, VSYNC, WIND};
use crate::session::Session;

#[test]
fn the_report_names_each_bad_line_and_nothing_else() {
    let mut session = Session::new();
    let lines: [&[u8]; 9] = [
        b"gravity 3 // caf\xe9",
        b"vsync banana",
        b"set mod_thing 4",
        b"seta gravty 5",
        b"map oasis",
        b"name caf\xe9",
        b"1 + 1",
        b"set player.poz 1",
        b"score 7",
    ];
    session.write("config.cfg", lines.join(&b"\r\n"[..]));
    insta::assert_snapshot!(
        session.load(|config| config.base("missing.cfg").args(["--window", "+speed", "fast"]))
    );
    assert_eq!(
        (GRAVITY.get(), VSYNC.get(), NAME.get(), SCORE.get()),
        (3.0, true, "player".into(), 7)
    );
    session.says("get mod_thing", "4");
    session.refuses("map dock", "unknown name");
}

#[test]
fn a_file_gives_the_same_values_however_it_was_saved() {
    let clean = "// mine\nseta gravity \"3\"\nname \"Zoë\" // me\nwind 1 2 3\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n  "),
        clean.replace("seta gravity", "SETA\tGravity"),
        clean.replace("wind ", "wind = ").replace("\"3\"", "3//tight"),
        format!("\u{feff}{}\u{1a}", clean.trim_end()),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        let mut session = Session::new();
        session.write("config.cfg", &bytes);
        assert_eq!(session.load(|config| config), "");
        assert_eq!((GRAVITY.get(), NAME.get(), WIND.get()), (3.0, "Zoë".into(), [1.0, 2.0, 3.0]));
    }
}

#[test]
fn every_format_sets_variables() {
    for (name, text) in [
        (
            "a.cfg",
            r#"set gravity 3 "pull"; set name "a \"b\""; set wind "1 2 3"; set r.fog.density 1; set mod_x 2"#,
        ),
        (
            "a.ini",
            "[Other]\ngravity=9\n[SystemSettings]\ngravity=3 ; note\nname=a \"b\"\nwind=1,2,3\nr.fog.density=1\nmod_x=2",
        ),
        ("a.cs", "$gravity = 3;\n$name = \"a \\\"b\\\"\";\n$wind = \"1 2 3\"; $mod_x = 2;"),
        (
            "a.toml",
            "gravity = 3\nname = 'a \"b\"'\nwind = [1, 2, 3]\nmod_x = 2\n[r]\n\"fog.density\" = 1",
        ),
        ("a.json", r#"{"gravity": 3, "name": "a \"b\"", "wind": [1, 2, 3], "mod_x": 2}"#),
    ] {
        let mut session = Session::new();
        session.write(name, text);
        assert_eq!(
            session.load(|config| config.base(name).dialect(Dialect::DarkPlaces)),
            "",
            "{name}"
        );
        session.says("get gravity; get name; get wind; get mod_x", "3\na \"b\"\n1 2 3\n2");
    }
}

#[test]
fn each_word_of_the_command_line_stays_one_word() {
    let mut session = Session::new();
    session.write("extra.cfg", "port 1");
    let words = [
        "+set",
        "name",
        "a; gravity 1 \"",
        "-v",
        "+score",
        "-5",
        "--set",
        "wind=1 2 3",
        "level",
        "+exec",
        "extra",
    ];
    assert_eq!(session.load(|config| config.args(words)), "");
    assert_eq!(
        (NAME.get(), GRAVITY.get(), SCORE.get(), WIND.get(), PORT.get()),
        (words[2].into(), 9.81, -5, [1.0, 2.0, 3.0], 1)
    );
}

/// Cargo gives every test `CARGO_PKG_NAME` and `CARGO_PKG_VERSION_MAJOR`.
#[test]
fn the_environment_sets_variables_by_prefix() {
    let mut session = Session::new();
    convar::declare("version.major", 9).and(convar::declare("version_major", 9)).unwrap();
    let report = session.load(|config| config.env("CARGO_PKG_"));
    assert!(
        report.contains("CARGO_PKG_VERSION_MAJOR: could mean version.major or version_major"),
        "{report}"
    );
    session.mentions("why name", "convar  (environment variable CARGO_PKG_NAME)");
    session.says("env CARGO_PKG_NAME", "convar");
    assert!(session.run("env").lines().any(|name| name == "CARGO_PKG_NAME"));
}

#[test]
fn each_slip_gives_one_problem_that_names_it_and_spares_the_next_line() {
    for (file, text, problem) in [
        ("a.cfg", "score\u{3000}3\n/* open", "a.cfg:2: a /* comment is not closed"),
        ("a.cfg", "name “Bob B”\nscore 3", "a.cfg:1: curly quotes"),
        ("a.cs", "$gravity = \"5\"\n$score = 3;", "a.cs:1: the `;` at its end is missing"),
    ] {
        let mut session = Session::new();
        session.write(file, text);
        let report = session.load(|config| config.base(file));
        assert!(report.starts_with(problem) && report.lines().count() == 1, "{report}");
        session.says("get score", "3");
    }
    for (args, hint) in
        [(&["+name", "-=Bob=-"][..], "--set NAME=VALUE"), (&["+score 3"], "separate")]
    {
        let report = Session::new().load(|config| config.args(args.iter().copied()));
        assert!(report.contains(hint), "{report}");
    }
}
