//! Files that other engines accept have the same effect here.

use convar::{Dialect, ErrorKind};

use crate::fixture::{Fixture, check_cases};
use crate::game::*;
use crate::player_file::Format;

#[track_caller]
fn load_script(script: &str, dialect: Dialect) -> Fixture {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.write_file("config.cfg", script);
    fixture.restart_with(fixture.create_config().dialect(dialect));
    fixture
}

#[test]
fn quotes_inside_a_quoted_script_are_joined() {
    let scripts = [
        "alias zoom \"fov \"30\"\"; bind f1 zoom",
        "bind f1 \"fov \"30\"\"",
        "bind \"f1\" \"set fov \"30\"\" // zoom",
        "bind f1 \"set \"fov\" \"30\"\"",
    ];
    check_cases(scripts, |script| {
        let mut fixture = load_script(script, Dialect::default());
        assert!(fixture.console.key_down(&mut fixture.world, "f1"));
        assert_eq!(FOV.get(), 30);
    });
}

#[test]
fn string_keeps_an_attached_operator_and_drops_a_comment() {
    let cases = [
        ("nickname =Bob=", "=Bob="),
        ("nickname -=Bob=-", "-=Bob=-"),
        ("nickname *=Bob", "*=Bob"),
        ("seta nickname =Bob=", "=Bob="),
        ("nickname = Bob", "Bob"),
        ("nickname=Bob", "Bob"),
        ("set nickname \"ann\" #mine", "ann"),
        ("nickname \"ann\" #mine", "ann"),
        ("nickname #1", "#1"),
    ];
    check_cases(cases, |(line, expected)| {
        let mut fixture = load_script(line, Dialect::default());
        assert_eq!(NICKNAME.get(), expected);
        fixture.run(&format!("reset nickname; {line}"));
        assert_eq!(NICKNAME.get(), expected);
        fixture.run("nickname other");
        fixture.save_and_restart();
        assert_eq!(NICKNAME.get(), "other");
    });
}

#[test]
fn exec_accepts_a_backslash_and_any_extension() {
    let cases = [
        ("binds\\extra", "binds/extra.cfg"),
        ("\"binds\\extra.cfg\"", "binds/extra.cfg"),
        ("rotation.txt", "rotation.txt"),
    ];
    check_cases(cases, |(argument, file)| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.write_file(file, "fov += 1");
        fixture.run(&format!("exec {argument}"));
        assert_eq!(FOV.get(), 91);
        // A remote caller may only run a file with a config extension.
        let error = fixture.try_run_remote(&format!("exec {argument}")).error;
        let expected =
            if file.ends_with(".cfg") { (None, 92) } else { (Some(ErrorKind::Denied), 91) };
        assert_eq!((error.map(|error| error.kind()), FOV.get()), expected);
    });
}

#[test]
fn no_caller_can_exec_the_history_or_a_device_name() {
    check_cases(["history.txt", ".\\history.txt", "HISTORY.TXT", "com1.cfg"], |argument| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.write_file("history.txt", "fov 30");
        let line = format!("exec {argument}");
        let errors = [fixture.try_run(&line).err(), fixture.try_run_remote(&line).error];
        assert_eq!(errors.map(|error| Some(error?.kind())), [Some(ErrorKind::Denied); 2]);
        assert_eq!(FOV.get(), 90);
    });
}

#[test]
fn key_names_of_other_engines_fire_their_binds() {
    let cases = [("scancode26", "w"), ("QUOTE", "\""), ("X360_A", "pad0_a"), ("#", "#")];
    check_cases(cases, |(name, key)| {
        let mut fixture = load_script(&format!("bind {name} \"fov 30\""), Dialect::default());
        assert!(fixture.console.key_down(&mut fixture.world, key));
        assert_eq!(FOV.get(), 30);
    });
}

#[test]
fn bind_of_an_unknown_key_is_kept() {
    let mut fixture = load_script("bind VENDOR_KEY \"fov 30\"\n", Dialect::default());
    assert!(fixture.run("bindlist").contains("fov 30"));
    fixture.run("bind f1 echo; writeconfig");
    assert!(fixture.read_file("config.cfg").starts_with("bind VENDOR_KEY \"fov 30\"\n"));
}

#[test]
fn printed_bind_can_be_entered_again() {
    let scripts = ["\"fov 30; echo a\"", "$'nickname \"a b\"'", "$'echo a\\necho \\'b'", "+attack"];
    for key in ["f1", "ctrl+shift+h", "semicolon", "QUOTE", "#"] {
        check_cases(scripts, |script| {
            let mut fixture = Fixture::new(Format::Cfg);
            fixture.run(&format!("bind {key} {script}"));
            let (statement, expected) =
                (fixture.run(&format!("bind {key}")), fixture.run("bindlist"));
            fixture.run(&format!("unbindall; {statement}"));
            assert_eq!(fixture.run("bindlist"), expected);
        });
    }
}

#[test]
fn unreal_boolean_words_are_numbers_only_for_a_number() {
    let mut fixture = Fixture::new(Format::Cfg);
    let text =
        "[/Script/Engine.StreamingSettings]\nfov=False\nvolume=On\nnickname=True\nvsync=No\n";
    fixture.restart_with(fixture.create_config().base_text("Engine.ini", text));
    assert_eq!(fixture.run("get fov; get volume; get nickname; get vsync"), "0\n1\nTrue\nfalse");
}

#[test]
fn darkplaces_expands_names_except_secrets_and_ignores_descriptions() {
    let script = "fov 30 \"field of view\"\nset password x\nset nickname \"$fov $password\"\n";
    let _fixture = load_script(script, Dialect::DarkPlaces);
    assert_eq!((FOV.get(), NICKNAME.get()), (30, "30 $password".into()));
}

#[test]
fn sv_cheats_is_another_name_for_cheats() {
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_settings(format, &[("sv_cheats", "1"), ("fly_speed", "9")]);
        assert_eq!((convar::get("sv_cheats").unwrap(), FLY_SPEED.get()), ("true".into(), 9));
        fixture.run("cheats 0");
        assert_eq!(FLY_SPEED.get(), 1);
        fixture.save_and_restart();
        assert!(!convar::CHEATS.get(), "{}", fixture.read_file(format.get_file_name()));
    });
}

#[test]
fn unreal_boolean_words_are_converted_for_a_late_declaration() {
    let mut fixture = Fixture::new(Format::Cfg);
    let [integer, float, text] = [(); 3].map(|()| create_unique_name());
    fixture.write_file("engine.ini", format!("{integer}=True\n{float}=off\n{text}=Yes\n"));
    fixture.load_config(fixture.create_config().base("engine.ini"));
    assert_eq!(convar::declare(&integer, 5).unwrap().get(), 1);
    assert_eq!(convar::declare(&float, 5.0f32).unwrap().get(), 0.0);
    assert_eq!(convar::declare(&text, String::new()).unwrap().get(), "Yes");
}

#[test]
fn words_of_a_quoted_bind_are_joined_by_one_space() {
    let mut fixture = Fixture::new(Format::Cfg);
    let output = fixture.run("bind f \"nickname \"Big Bob\"\"; bind f");
    assert_eq!(output, "bind f \"nickname Big Bob\"");
}
