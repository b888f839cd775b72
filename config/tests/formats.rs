//! Each format, in the forms that people save it.

mod common;

use common::parse_json;
use convar_config::{Config, Format, MemoryStorage, Setting, convert_unreal_boolean};
use convar_core::{Data, ErrorKind, Result};

/// One row for each item: its line, then its setting or the kind of its error.
fn rows(format: Format, text: &str) -> Vec<String> {
    let items = format.settings(text, &|name| name == "fog");
    let rows = items.into_iter().map(|item| match item.setting {
        Ok(Setting::Variable(name, data)) => format!("{} {name}={data}", item.line),
        Ok(other) => format!("{} {other:?}", item.line),
        Err(error) => format!("{} {:?}", item.line, error.kind()),
    });
    rows.collect()
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Option<String>> {
    let storage = MemoryStorage::new();
    storage.insert("config.cfg", bytes);
    let config = Config::in_folder(".").storage(storage);
    config.read(&config.player_file().unwrap())
}

#[test]
fn byte_order_marks_pick_the_encoding() {
    let units = || "\u{feff}name é".encode_utf16();
    let little: Vec<_> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = units().flat_map(u16::to_be_bytes).collect();
    assert!(read(&little[2..]).unwrap_err().to_string().contains("UTF-16"));
    for bytes in [little, big, "\u{feff}name é".into()] {
        assert_eq!(read(bytes).unwrap().unwrap(), "name é");
    }
}

#[test]
fn ini_reads_the_sections_with_variables_whatever_the_line_ends() {
    let text = "a=1\n[Other]\nb=2\njunk\n [ consolevariables ] ; c\n; \u{fffd}\n c = #f00 # red\n\
        d=x;y ;z\ne=\"p ; q\" ; r\nf=\njunk\ng=\u{fffd}\n[/Script/Engine.RendererSettings]\nh=1\n[Oops\ni=1";
    let expected = [
        "1 a=\"1\"",
        "7 c=\"#f00\"",
        "8 d=\"x;y\"",
        "9 e=\"p ; q\"",
        "10 f=\"\"",
        "11 Syntax",
        "12 Syntax",
        "14 h=\"1\"",
        "15 Syntax",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(rows(Format::Ini, &text.replace('\n', line_end)), expected);
    }
}

#[test]
fn torque_reads_constants_and_reports_script() {
    let text = "$pref::V::mode = \"a \\\"b\\\";\"; // c\n$a[1]=-2.5; $b[1, \"x\"] = true;\n\
        if ($x) {\n $c = 1;\n}\n$d = 1 + 2;\n/* $e = 1; */ $f = \"open;\n$g\n= 3;\n$h = 4";
    let expected = [
        r#"1 pref::V::mode="a \"b\";""#,
        "2 a1=\"-2.5\"",
        "2 b1_x=\"true\"",
        "3 Syntax",
        "6 Syntax",
        "7 Syntax",
        "8 g=\"3\"",
        "10 Syntax",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(rows(Format::Torque, &text.replace('\n', line_end)), expected);
    }
}

#[test]
fn ini_reads_every_section_that_the_engine_applies() {
    for name in ["RendererOverride", "Streaming", "GarbageCollection", "Network"] {
        let text = format!("[/Script/Engine.{name}Settings]\n+Profiles=(Name=\"x\")\na=False");
        assert_eq!(rows(Format::Ini, &text), ["3 a=\"False\""]);
    }
    let numbers = ["True", "YES", "on", "False", "no", "Off", "2"].map(convert_unreal_boolean);
    assert_eq!(numbers.map(Option::unwrap_or_default), ["1", "1", "1", "0", "0", "0", ""]);
}

#[test]
fn an_ini_file_that_sets_nothing_is_reported() {
    for text in ["", "[Startup]\n; a=1", "[/Script/Plugin.NetworkSettings]\na=1"] {
        let error = Format::Ini.settings(text, &|_| false).remove(0).setting.unwrap_err();
        assert_eq!(error.message(), "the file sets no variable");
    }
}

#[test]
fn torque_reads_color_escapes_and_concatenation() {
    let values = [
        (r#""a\c0\c6\c7\c9\cr\cp\co\x1F""#, Some("a\x01\x07\x0b\x0e\x0f\x10\x11\x1f")),
        (r#""\c0a""#, Some("\x02\x01a")),
        ("\"a\"@\"b\" @\n1 SPC \"c\" TAB \"d\" NL \"e\"", Some("ab1 c\td\ne")),
        (r#""\cx""#, None),
        (r#""a" @"#, None),
        (r#""a" @ $b"#, None),
        (r#""a" @ 1.50"#, None),
    ];
    for (source, expected) in values {
        let text = format!("$a[1] = {source};");
        let setting = Format::Torque.settings(&text, &|_| false).remove(0).setting;
        let expected = expected.map(|text| Setting::Variable("a1".into(), Data::Text(text.into())));
        assert_eq!(setting.map_err(|error| error.kind()), expected.ok_or(ErrorKind::Syntax));
    }
}

#[test]
fn errors_never_show_a_value() {
    let texts = [
        "p = hunter2",
        "hunter2",
        "p = \"hunter2",
        "p = \"hunter2\\q\"",
        "{\"p\": hunter2}",
        "{\"p\": \"hunter2",
        "$p = hunter2;",
        "hunter2 x=1",
        "p = 2hunter2",
        "[bind]\nk = [\"hunter2\"]",
    ];
    for format in [Format::Ini, Format::Torque, Format::Toml, Format::Json] {
        let items = texts.iter().flat_map(|text| format.settings(text, &|_| false));
        for error in items.filter_map(|item| item.setting.err()) {
            assert!(!error.to_string().contains("hunter"), "{error}");
        }
    }
}

#[test]
#[cfg(feature = "toml")]
fn toml_tables_nest_down_to_a_variable() {
    let text = "a = 0x10\nfog = { r = 1_0.5 }\nb = -inf\n[r.x]\nv = [1, \"s\"]\nbad = \"\u{fffd}\"\n\
        [bind]\nw = \"+forward\"\n[alias]\nx = false";
    let expected = [
        "1 a=16",
        "2 fog={\"r\": 10.5}",
        "3 b=\"-inf\"",
        "5 r.x.v=[1, \"s\"]",
        "6 Syntax",
        "8 Bind(\"w\", Some(\"+forward\"))",
        "10 Alias(\"x\", None)",
    ];
    assert_eq!(rows(Format::Toml, text), expected);
    assert_eq!(rows(Format::Toml, &text.replace('\n', "\r\n")), expected);
    assert_eq!(rows(Format::Toml, "a = 1\nb = \n"), ["2 File"]);
}

#[test]
#[cfg(feature = "json")]
fn json_objects_nest_down_to_a_variable() {
    let text =
        "{ // c\n\"fog\": {\"r\": 1.50},\n\"r\": {\"v\": null},\n\"bind\": {\"w\": false},\n}";
    let expected = ["2 fog={\"r\": 1.50}", "3 r.v=null", "4 Bind(\"w\", None)"];
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(rows(Format::Json, &text.replace('\n', line_end)), expected);
    }
    assert_eq!(rows(Format::Json, "{\n\"a\": }"), ["2 File"]);
    assert!(rows(Format::Json, " ").is_empty());
}

#[test]
#[cfg(all(feature = "json", feature = "toml"))]
fn a_code_fence_or_a_non_finite_number_is_named() {
    let rows = [
        (Format::Toml, "```toml\na = 1\n```", "code fence"),
        (Format::Json, "```json\n{}\n```", "code fence"),
        (Format::Json, "{\"a\": NaN}", "must be in quotes"),
        (Format::Json, "{\"a\": -Infinity}", "must be in quotes"),
    ];
    for (format, text, cause) in rows {
        let error = format.settings(text, &|_| false).remove(0).setting.unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn deep_nesting_is_an_error() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(parse_json(&nested(64)).is_ok(), cfg!(feature = "json"));
    for depth in [65, 100_000] {
        assert!(parse_json(&nested(depth)).is_err());
        for text in [format!("a = {}", nested(depth)), format!("{}a = 1", "a.".repeat(depth))] {
            assert!(Format::Toml.settings(&text, &|_| false)[0].setting.is_err());
        }
    }
}

#[test]
fn a_missing_feature_is_named() {
    let formats = [
        (Format::Toml, "`toml`", cfg!(feature = "toml")),
        (Format::Json, "`json`", cfg!(feature = "json")),
    ];
    for (format, feature, _) in formats.into_iter().filter(|(.., enabled)| !enabled) {
        let error = format.settings("", &|_| false).remove(0).setting.unwrap_err();
        assert!(error.kind() == ErrorKind::File && error.message().contains(feature));
    }
}

#[cfg(all(feature = "json", feature = "toml"))]
mod invisible_characters {
    use super::*;

    fn problem(format: Format, text: &str) -> Option<String> {
        let mut items = format.settings(text, &|_| false).into_iter();
        items.find_map(|item| Some(format!("{}: {}", item.line, item.setting.err()?)))
    }

    #[test]
    fn one_anywhere_gives_the_clean_values_or_is_named() {
        let toml = "# c\n[r.x]\nab = 1\n\"v\" = [1, 2.5] # c\nt = { a = true }\n";
        let json = "{ // c\n\"ab\": 1,\n\"r\": {\"v\": [true, 2.5]}\n}";
        for (format, clean) in [(Format::Toml, toml), (Format::Json, json)] {
            for c in "\u{a0}\u{ad}\u{2003}\u{200b}\u{200e}\u{202f}\u{2060}\u{3000}\u{feff}".chars()
            {
                for at in 0..=clean.len() {
                    let text = format!("{}{c}{c}{}", &clean[..at], &clean[at..]);
                    let code = format!("U+{:04X}", u32::from(c));
                    match problem(format, &text) {
                        Some(problem) => assert!(problem.contains(&code), "{text:?}: {problem}"),
                        None => assert_eq!(rows(format, &text), rows(format, clean), "{text:?}"),
                    }
                }
            }
        }
    }

    #[test]
    fn the_message_says_where_it_is_and_what_to_do() {
        assert_eq!(
            problem(Format::Toml, "a = 1\nfov\u{a0}= 90").unwrap(),
            "2: column 4 has a no-break space (U+00A0); delete it, or type a plain space"
        );
    }

    #[test]
    fn one_in_the_name_of_a_bind_or_an_alias_is_named() {
        for text in ["[bind]\n'f1\u{200b}' = 'go'", "[alias]\n'go\u{200b}' = 'run'"] {
            assert!(problem(Format::Toml, text).unwrap().contains("zero-width space"), "{text}");
        }
    }

    #[test]
    fn one_in_a_string_is_kept_and_not_blamed_for_another_fault() {
        assert_eq!(rows(Format::Toml, "a = 'x\u{a0}y'"), ["1 a=\"x\u{a0}y\""]);
        for (format, text) in
            [(Format::Toml, "a = 'x\u{a0}' 1"), (Format::Json, "{\"a\": \"\u{a0}\" 1}")]
        {
            assert_eq!(problem(format, text), problem(format, &text.replace('\u{a0}', " ")));
        }
    }
}
