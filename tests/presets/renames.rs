//! Old names.

use convar::{Draft, Inspect, Settings};

use crate::fixture::{Fixture, check_cases, combine_cases};
use crate::game::*;
use crate::player_file::Format;

/// A fixture that has loaded `settings`, and the report.
fn load_settings(format: Format, settings: &[(&str, &str)]) -> (Fixture, String) {
    let mut fixture = Fixture::new(format);
    fixture.write_settings(settings);
    let report = fixture.console.load(&mut (), fixture.create_config());
    (fixture, report.to_string())
}

#[test]
fn old_name_loads_with_one_warning_and_is_saved_under_the_new_name() {
    check_cases(Format::ALL, |format| {
        let (mut fixture, report) =
            load_settings(format, &[("sensitivity", "3"), ("volume_percent", "50")]);
        assert!(report.contains(":1: sensitivity: was renamed to mouse_speed"), "{report}");
        let text = fixture.read_file(format.get_file_name());
        let line = 1 + text.lines().position(|line| line.contains("volume_percent")).unwrap();
        assert!(report.contains(&format!(":{line}: volume_percent: was renamed")), "{report}");
        fixture.assert_values("mouse_speed volume", "3 0.5");
        fixture.run("sensitivity += 1");
        assert_eq!(fixture.format_log().matches("renamed to mouse_speed").count(), 1);
        fixture.assert_saved(&[("mouse_speed", "4"), ("volume_percent", "50")]);
        fixture.run("volume 0.25");
        fixture.assert_saved(&[("mouse_speed", "4"), ("volume", "0.25")]);
    });
}

#[test]
fn rewritten_line_keeps_its_position_and_its_comment() {
    let cases = [
        (Format::Cfg, "seta sensitivity 3 // aim\nseta shadows 1\n", "\"4.5\""),
        (Format::Toml, "sensitivity = 3 # aim\nshadows = 1\n", "4.5"),
        (Format::Json, "{\"sensitivity\": 3, // aim\n\"shadows\": 1}", "4.5"),
    ];
    check_cases(cases, |(format, text, value)| {
        let mut fixture = Fixture::new(format);
        fixture.write_file(format.get_file_name(), text);
        let _ = fixture.console.load(&mut (), fixture.create_config());
        fixture.run("mouse_speed 4.5; writeconfig");
        let expected = text.replace("sensitivity", "mouse_speed").replace('3', value);
        assert_eq!(fixture.read_file(format.get_file_name()), expected);
    });
}

#[test]
fn old_name_in_another_table_is_moved() {
    let mut fixture = Fixture::new(Format::Toml);
    fixture.write_file("config.toml", "[input]\nsens = 3\n");
    let _ = fixture.console.load(&mut (), fixture.create_config());
    fixture.run("mouse_speed += 1");
    fixture.assert_saved(&[("mouse_speed", "4")]);
}

#[test]
fn new_name_wins_in_either_order() {
    let (old, new) = (("sensitivity", "3"), ("mouse_speed", "2"));
    check_cases(combine_cases(Format::ALL, [[old, new], [new, old]]), |(format, settings)| {
        let (mut fixture, _) = load_settings(format, &settings);
        fixture.assert_values("mouse_speed", "2");
        fixture.run("mouse_speed 5");
        fixture.assert_saved(&[("mouse_speed", "5")]);
    });
}

#[test]
fn reset_removes_the_line_of_an_old_name() {
    check_cases(Format::ALL, |format| {
        let (mut fixture, _) = load_settings(format, &[("volume_percent", "50")]);
        fixture.run("reset volume_percent");
        fixture.assert_saved(&[]);
    });
}

#[test]
fn old_name_works_for_every_writer() {
    let lines = [
        "NAME 50",
        "NAME = 50",
        "seta NAME \"50\"",
        "\"NAME\" 50",
        "scope s \"NAME 50\"",
        "exec old.ini",
        "bind x \"NAME 50\"",
    ];
    let variables = [("input.sens", "mouse_speed", "50"), ("volume_percent", "volume", "0.5")];
    check_cases(combine_cases(variables, lines), |((old_name, name, expected), line)| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.write_file("old.ini", format!("[ConsoleVariables]\n{old_name}=50"));
        fixture.run(&line.replace("NAME", old_name));
        fixture.console.key_down(&mut fixture.world, "x");
        fixture.assert_values(name, expected);
    });
    let (mut fixture, mut draft) = (Fixture::new(Format::Cfg), Draft::new());
    let config = fixture.create_config().args(["+volume_percent", "10", "--set", "sensitivity=2"]);
    assert_eq!(fixture.console.load(&mut (), config).problems().len(), 2);
    fixture.assert_values("volume mouse_speed", "0.1 2");
    convar::set("volume_percent", "20").unwrap();
    draft.set("volume_percent", "30").unwrap();
    assert_eq!((VOLUME.get(), draft.get_value(&VOLUME)), (0.2, 0.3));
}

#[test]
fn old_name_works_in_the_environment() {
    const CHILD: &str = "RENAMES_CHILD";
    if std::env::var_os(CHILD).is_some() {
        let mut fixture = Fixture::new(Format::Cfg);
        let _ = fixture.console.load(&mut (), fixture.create_config().env("GAME_"));
        return fixture.assert_values("volume mouse_speed", "0.5 2");
    }
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .arg("old_name_works_in_the_environment")
        .envs([(CHILD, "1"), ("GAME_VOLUME_PERCENT", "50")])
        .envs([("GAME_MOUSE_SPEED", "2"), ("GAME_SENSITIVITY", "3")])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

#[test]
fn converted_name_accepts_only_a_valid_literal() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
    for line in ["volume_percent -= 1", "toggle volume_percent 0 1", "get volume_percent"] {
        fixture.assert_error(line, "was renamed to volume with another unit");
    }
    fixture.assert_error("volume_percent loud", "volume_percent: cannot use \"loud\"");
    fixture.assert_error("volume_percent 200", "range");
    fixture.assert_values("volume", "1");
}

#[test]
fn old_names_are_not_listed_or_completed() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
    let listing = fixture.run("list; commands; schema; help; help heal");
    assert!(!listing.contains("sensitivity") && !listing.contains("medkit"));
    for prefix in ["sens", "medk"] {
        assert_eq!(fixture.console.complete(&fixture.world, prefix, 4), []);
    }
}

#[test]
fn old_name_of_a_command_runs_with_one_warning() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
    fixture.run("medkit; MEDKIT");
    assert_eq!(
        (fixture.world.hp, fixture.format_log().matches("renamed to heal").count()),
        (20, 1)
    );
}

#[test]
fn old_name_of_a_secret_is_masked() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
    fixture.console.submit(&mut (), "login_key hunter2").unwrap();
    assert_eq!(PASSWORD.get(), "hunter2");
    assert!(!fixture.format_log().contains("hunter2"));
}

#[derive(Clone, Default, Inspect)]
#[console(archive)]
struct Options {
    #[console(renamed_from = "sound", latch = "audio")]
    audio: Audio,
    #[console(renamed_from = "::field_of_view", label = "Field of view")]
    fov: u8,
    #[console(renamed_from = "gamma")]
    brightness: u8,
}

#[derive(Clone, Default, Inspect)]
struct Audio {
    #[console(renamed_from("percent", convert = convert_percent), step = 0.1)]
    gain: f32,
    rate: u32,
}

#[test]
fn members_of_settings_take_their_old_names_even_after_the_load() {
    let settings = [
        ("opt.sound.percent", "50"),
        ("opt.sound.rate", "8"),
        ("field_of_view", "70"),
        ("opt.brightness", "2"),
        ("opt.gamma", "3"),
    ];
    let (mut fixture, _) = load_settings(Format::Cfg, &settings);
    let mut options = Settings::new("opt", Options::default());
    assert_eq!(
        (options.audio.gain, options.audio.rate, options.fov, options.brightness),
        (0.5, 8, 70, 2)
    );
    fixture.run("opt.audio.percent 25; preset quality high \"opt.gamma 9\"; quality high");
    convar::apply_latch_group("audio");
    options.refresh();
    assert_eq!((options.audio.gain, options.brightness), (0.25, 9));
    fixture.assert_saved(&[
        ("opt.audio.gain", "0.25"),
        ("opt.sound.rate", "8"),
        ("field_of_view", "70"),
        ("quality", "high"),
    ]);
    let (gain, fov) =
        (convar::variable("opt.audio.gain").unwrap(), convar::variable("opt.fov").unwrap());
    assert_eq!((gain.step().unwrap().to_f64(), fov.label()), (0.1, Some("Field of view")));
}

#[test]
fn unknown_name_on_the_command_line_is_reported() {
    let arguments =
        ["+zzz 1", "+set zzz 1", "+seta zzz 1", "--set zzz=1", "+reset zzzz", "+saved_zzz 2"];
    check_cases(arguments, |arguments| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[("saved_zzz", "1")]);
        let config = fixture.create_config().args(arguments.split(' '));
        let report = fixture.console.load(&mut (), config).to_string();
        assert!(report.contains("zzz") && report.contains("unknown name"), "{report}");
    });
}
