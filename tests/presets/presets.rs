//! Presets.

use convar::replication::{Received, Replica};
use convar::{Layer, get_preset_status};
use serde_json::json;

use crate::fixture::{Fixture, check_cases};
use crate::game::*;
use crate::player_file::Format;

#[test]
fn only_the_selector_and_deviations_are_saved_so_a_retuned_preset_reaches_the_player() {
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_presets(format);
        fixture.run("quality low; particles 7");
        fixture.assert_saved(&[("particles", "7"), ("quality", "low")]);
        fixture.restart_with_hot_reload("preset quality low \"shadows 1; particles 20\"");
        fixture.assert_values("shadows draw_distance particles", "1 1000 7");
    });
}

#[test]
fn preset_follows_a_selector_in_any_layer() {
    let lines =
        ["quality low", "freeze quality low", "scope map \"quality low\"", "toggle quality"];
    check_cases(lines, |line| {
        let mut fixture = Fixture::with_presets(Format::Cfg);
        fixture.run(line);
        fixture.assert_values("shadows effects particles", "0 low 10");
    });
    let fixture = Fixture::with_presets(Format::Cfg);
    QUALITY.set_default(Level::Low).unwrap();
    assert_eq!((SHADOWS.get(), SHADOWS.layer()), (0, Layer::Preset));
    let mut replica = Replica::new();
    let message = json!({"source": 1, "base": null, "version": 1, "values": {"quality": "medium"}});
    let received = replica.apply(&serde_json::from_value(message).unwrap());
    assert_eq!(received.unwrap(), Received::Applied);
    fixture.assert_values("shadows particles", "4 500");
    replica.disconnect();
    fixture.assert_values("shadows particles", "0 10");
}

#[test]
fn nested_selector_takes_precedence_over_the_outer_one() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("preset quality medium \"effects low; particles 50\"; quality medium");
    fixture.assert_values("particles", "10");
    fixture.run("effects medium");
    fixture.assert_values("particles", "50");
}

#[test]
fn why_names_the_preset_and_its_line() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    let reply = fixture.run("quality low; why shadows");
    assert!(
        reply.contains("preset   0  (preset quality low, base.cfg:3)  <- in effect"),
        "{reply}"
    );
}

#[test]
fn choosing_drops_the_covered_deviations_in_one_undo_step() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    let names = "quality shadows effects particles gravity";
    fixture.run("shadows 3; effects medium; particles 7; gravity 2; quality low");
    fixture.assert_values(names, "low 0 low 10 2");
    fixture.run("undo");
    fixture.assert_values(names, "high 3 medium 7 2");
    fixture.run("redo; shadows 1; quality high; undo");
    fixture.assert_values(names, "low 1 low 10 2");
    fixture.run("begin; quality low; rollback");
    fixture.assert_values("shadows", "1");
    fixture.run_remote("quality low");
    fixture.assert_saved(&[("gravity", "2"), ("quality", "low")]);
}

#[test]
fn game_code_keeps_a_deviation_that_it_writes_after_choosing() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    DRAW_DISTANCE.set(50).unwrap();
    QUALITY.set(Level::Low).unwrap();
    SHADOWS.set(3).unwrap();
    fixture.tick();
    fixture.assert_values("shadows draw_distance", "3 200");
}

#[test]
fn loading_drops_no_deviation() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.write_file("backup.cfg", "seta draw_distance 50\nseta quality low");
    fixture.run("shadows 3; exec backup");
    fixture.assert_values("shadows draw_distance", "3 50");
    fixture.assert_saved(&[("draw_distance", "50"), ("quality", "low"), ("shadows", "3")]);
    let config = fixture.create_config().base("base.cfg").args(["+quality", "low"]);
    fixture.restart_with(config);
    fixture.assert_values("shadows draw_distance", "3 50");
}

#[test]
fn status_is_custom_while_a_covered_variable_differs() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("quality low; shadows 0; gravity 2; scope map \"draw_distance 10\"");
    assert_eq!(fixture.run("preset quality"), "quality = low\n  presets: low");
    fixture.run("shadows 1; particles 7");
    assert_eq!(get_preset_status("quality").unwrap().deviations, ["shadows", "particles"]);
    assert!(fixture.run("preset").starts_with("quality = low (custom: shadows, particles)\n"));
    assert_eq!(fixture.run("preset effects low"), "effects low: particles = 10");
}

#[test]
fn bad_definition_is_named_and_changes_nothing() {
    let cases = [
        ("qualty low \"shadows 1\"", "unknown selector \"qualty\"; did you mean quality?"),
        ("quality ultra \"shadows 1\"", "ultra"),
        ("password x \"shadows 1\"", "secret"),
        ("quality low \"shadows 1; shadows 9\"", "range"),
        ("quality low \"shadows 1; noclip 1\"", "noclip: is a cheat"),
        ("quality low \"shadows 1; threads 2\"", "start-up"),
        ("quality low \"shadows 1; heal\"", "heal: is not allowed"),
        ("quality low \"shadows 1; hp 5\"", "hp: is not allowed"),
        ("quality low \"shadows 1; refill\"", "refill: is not allowed"),
        ("quality low \"shadows = heal()\"", "heal"),
        ("quality low \"shadows 1; seta shadoes 1\"", "unknown name \"shadoes\""),
        ("quality low \"shadows 1; gravity\"", "gravity: has no value"),
        ("quality low \"exec absent\"", "no such file"),
        ("quality low \"exec recursive\"", "8 levels"),
        ("quality low \"exec binds.toml\"", "binds.toml:2: bind: is not allowed"),
        ("quality low \"shadows 1; resolution 13\"", "panicked"),
        ("quality low \"quality high\"", "cycle: quality -> quality"),
        ("particles 10 \"quality high\"", "cycle: particles -> quality -> effects -> particles"),
    ];
    check_cases(cases, |(arguments, expected)| {
        let mut fixture = Fixture::with_presets(Format::Cfg);
        fixture.write_file("recursive.cfg", "exec recursive");
        fixture.write_file("binds.toml", "[bind]\nx = \"heal\"");
        let before = fixture.run("alias refill heal; quality low; preset; preset quality low");
        fixture.assert_error(&format!("preset {arguments}"), expected);
        assert_eq!(fixture.run("preset; preset quality low"), before);
        fixture.assert_values("shadows draw_distance resolution", "0 200 1");
        assert_eq!(fixture.world.hp, 0);
    });
}

#[test]
fn script_may_compute_values_and_set_parts() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    let script = "shadows -= 1; set offset.1 7; gravity = shadows * 2; solid true";
    fixture.console.define_preset(&mut fixture.world, "quality", "high", script).unwrap();
    fixture.assert_values("shadows offset gravity", "3 1 7 6");
    assert_eq!(SOLID.get(), 5);
    fixture.run("offset 5 5; reset offset.1");
    fixture.assert_values("offset", "5 7");
}

#[test]
fn flags_hold_when_a_preset_is_selected_later() {
    let mut fixture = Fixture::new(Format::Cfg);
    let presets = "cheats 1\npreset quality low \"threads 4; msaa 2; noclip 1\"\ncheats 0";
    fixture.restart_with_hot_reload(presets);
    fixture.run("quality low");
    fixture.assert_values("threads msaa noclip", "1 1 false");
    fixture.console.save().unwrap();
    fixture.restart_with_hot_reload(presets);
    fixture.assert_values("threads msaa noclip", "4 2 false");
}

#[test]
fn callback_of_a_covered_variable_writes_nothing_that_is_saved() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("preset quality low \"resolution 3\"; quality low");
    fixture.assert_values("font_size", "30");
    fixture.assert_saved(&[("quality", "low")]);
    fixture.run("quality high");
    fixture.assert_values("font_size", "10");
}

#[test]
fn tables_define_presets() {
    let files = [
        (
            "base.toml",
            "[preset.quality.low]\nshadows = 0\noffset = [3, 4]\n[preset.gravity.\"0.5\"]\n",
        ),
        (
            "base.toml",
            "preset.quality.low.shadows = 0\npreset.gravity.'0.5' = {}\npreset.quality.low.offset = [3, 4]",
        ),
        (
            "base.json",
            r#"{"preset": {"quality": {"low": {"shadows": 0, "offset": [3, 4]}}, "gravity": {"0.5": {}}}}"#,
        ),
        (
            "base.json",
            r#"{"preset.quality.low": {"shadows": 0, "offset": [3, 4]}, "preset.gravity.0.5": {}}"#,
        ),
    ];
    check_cases(files, |(name, text)| {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.write_file(name, text);
        fixture.restart_with(fixture.create_config().base(name));
        fixture.run("quality low");
        fixture.assert_values("shadows offset", "0 3 4");
        assert_eq!(get_preset_status("gravity").unwrap().presets, ["0.5"]);
    });
}

#[test]
fn bad_table_is_reported_with_its_line() {
    let cases = [
        ("[preset.quality.high]\ngravity = 1\nshadows = 9", "base.toml:3: shadows"),
        ("[preset.qualty.high]\ngravity = 1", "base.toml:1: unknown selector \"qualty\""),
        ("[preset.quality]\nhigh = \"gravity 1\"", "base.toml:2: expected a table"),
    ];
    check_cases(cases, |(text, expected)| {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.write_file("base.toml", text);
        let report = fixture.console.load(&mut (), fixture.create_config().base("base.toml"));
        assert!(report.to_string().starts_with(expected), "{report}");
        fixture.assert_values("gravity", "9");
    });
}

#[test]
fn reload_updates_keeps_and_removes_presets() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("quality low; draw_distance 50");
    let steps = [
        ("preset quality low \"exec low\"", "shadows 1", "1 50"),
        ("preset quality low \"exec low\"", "shadows 3", "3 50"),
        ("preset quality low \"exec low\"", "shadows 9", "3 50"),
        ("preset shadows 2 \"quality medium\"", "", "2 50"),
    ];
    for (base, included, expected) in steps {
        fixture.write_file("low.cfg", included);
        fixture.write_file("base.cfg", base);
        fixture.reload_files();
        fixture.assert_values("shadows draw_distance", expected);
    }
    assert_eq!(fixture.run("preset"), "shadows = 2 (custom: quality)\n  presets: 2");
}

#[test]
fn remote_text_in_a_preset_keeps_the_remote_privilege() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run_remote("preset quality low \"next_map history\"");
    fixture.assert_error("quality low; vstr next_map", "remote");
}

#[test]
fn alias_or_member_keeps_the_name_of_a_new_command() {
    #[derive(convar::Inspect)]
    struct Rifle {
        scope: u8,
    }
    let (mut fixture, mut rifle) = (Fixture::with_presets(Format::Cfg), Rifle { scope: 1 });
    assert_eq!(fixture.run("alias confirm \"echo yes\"; confirm"), "yes");
    fixture.console.run(&mut rifle, "scope 4").unwrap();
    assert_eq!(rifle.scope, 4);
}
