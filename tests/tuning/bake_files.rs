//! `bake` into base files and presets.

use convar::{Dialect, Layer};

use crate::declarations::*;
use crate::fixture::{DECLARATIONS, Fixture, read_original};

#[test]
fn only_the_value_changes_in_each_format() {
    for (name, template) in [
        (
            "base.cfg",
            "// 700 é\r\nrocket.speed 1; bind x \"rocket.speed 700\"\r\nset rocket.speed  VALUE // 700\r\nname a\r\n",
        ),
        ("base.cfg", "name a; rocket.speed = VALUE; echo 700"),
        ("base.toml", "# 700\n[rocket]\nspeed = VALUE # 700\nsplash = 700\n"),
        ("base.json", "{ // 700\n  \"rocket\": { \"splash\": 700, \"speed\": VALUE }\n}\n"),
        ("base.ini", "[Startup]\n; 700\nrocket.speed=VALUE\nrocket.splash=700\n"),
    ] {
        let mut fixture = Fixture::with_files(&[(name, &template.replace("VALUE", "700"))]);
        fixture.load(|config| config.base(name));
        let line = crate::fixture::find_line(template, "VALUE");
        assert_eq!(
            fixture.run("rocket.speed 900; bake"),
            format!("{name}:{line}: rocket.speed: 700 -> 900")
        );
        assert_eq!(fixture.read(name).replace("900.0", "900"), template.replace("VALUE", "900"));
        assert_eq!(
            (ROCKET_SPEED.get(), ROCKET_SPEED.layer(), &*fixture.run("diff")),
            (900.0, Layer::Base, "")
        );
        assert_eq!(fixture.read(DECLARATIONS), read_original(DECLARATIONS));
    }
}

#[test]
fn text_stays_text_in_a_file_that_a_base_file_runs() {
    for dialect in [Dialect::default(), Dialect::DarkPlaces] {
        let mut fixture = Fixture::with_files(&[
            ("base.cfg", "exec names\n"),
            ("names.cfg", "name = \"a\"\ngravity 2\n"),
        ]);
        fixture.load(|config| config.base("base.cfg").dialect(dialect));
        let text = "x\"; gravity 7 // $gravity \\ \n";
        NAME.set(text.into()).unwrap();
        assert!(fixture.run("bake").starts_with("names.cfg:1: name: a -> "));
        fixture.restart(|config| config.base("base.cfg").dialect(dialect));
        assert_eq!((NAME.get(), NAME.layer(), GRAVITY.get()), (text.into(), Layer::Base, 2.0));
    }
}

#[test]
fn embedded_text_is_baked_into_its_file_in_the_base_directory() {
    let mut fixture = Fixture::with_files(&[("assets/default.cfg", "gravity 2\n")]);
    let assets = fixture.get_path("assets");
    fixture.load(|config| {
        config
            .base_text("default.cfg", "gravity 2\n")
            .base_text("other.cfg", "walk 2")
            .base_folder(assets)
    });
    let output = fixture.run("gravity 3; walk 3; bake");
    assert!(output.ends_with("paste into a base file: set walk 3"), "{output}");
    assert_eq!(fixture.read("assets/default.cfg"), "gravity 3\n");
}

#[test]
fn a_computed_or_edited_line_is_left_alone() {
    let text =
        "gravity 2\ngravity *= 2\nwalk = 1 + 2\nalias slow \"run 1\"\nrun 1\nslow\nbudget 5\n";
    let mut fixture = Fixture::with_files(&[("base.cfg", text)]);
    fixture.load(|config| config.base("base.cfg"));
    fixture.edit("base.cfg", "budget 5", "budget 6");
    let output = fixture.run("gravity 9; walk 9; run 9; budget 9; bake");
    assert_eq!(output.matches("computes the value").count(), 3, "{output}");
    assert!(output.contains("has 6 and not the loaded value 5"), "{output}");
    assert_eq!(fixture.read("base.cfg"), text.replace("budget 5", "budget 6"));
}

#[test]
fn a_presets_value_is_baked_where_the_preset_states_it() {
    for files in [
        &[(
            "base.cfg",
            "gravity 7\npreset quality 0 \"gravity 7\"\npreset quality 1 \"walk 7; gravity VALUE\" // 7\n",
        )][..],
        &[("base.cfg", "preset quality 1 gravity VALUE; preset quality 0 gravity 7")],
        &[
            ("high.cfg", "walk 7\ngravity VALUE\n"),
            ("base.cfg", "preset quality 0 \"gravity 7\"\npreset quality 1 \"exec high\""),
        ],
        &[(
            "base.toml",
            "gravity = 7\n[preset.quality.0]\ngravity = 7\n[preset.quality.1]\ngravity = VALUE # 7\n",
        )],
        &[(
            "base.json",
            r#"{"preset": {"quality": {"0": {"gravity": 7}, "1": {"gravity": VALUE}}}}"#,
        )],
    ] {
        let ((name, template), base) = (files[0], files[files.len() - 1].0);
        let mut fixture = Fixture::with_files(files);
        fixture.write(name, &template.replace("VALUE", "7"));
        fixture.load(|config| config.base(base));
        let line = crate::fixture::find_line(template, "VALUE");
        assert_eq!(fixture.run("gravity 2.5; bake"), format!("{name}:{line}: gravity: 7 -> 2.5"));
        assert_eq!(fixture.read(name), template.replace("VALUE", "2.5"));
        assert_eq!((GRAVITY.layer(), &*fixture.run("diff")), (Layer::Preset, ""));
        assert_eq!(fixture.run("quality 0; get gravity; quality 1; get gravity"), "7\n2.5");
    }
}

#[test]
fn text_stays_text_in_a_presets_script() {
    for dialect in [Dialect::default(), Dialect::DarkPlaces] {
        let mut fixture =
            Fixture::with_files(&[("base.cfg", "preset quality 1 \"name a; walk 2\"\n")]);
        fixture.load(|config| config.base("base.cfg").dialect(dialect));
        let text = "x\"; gravity 7 // $gravity \\ \n'";
        NAME.set(text.into()).unwrap();
        assert!(fixture.run("bake").starts_with("base.cfg:1: name: a -> "));
        fixture.restart(|config| config.base("base.cfg").dialect(dialect));
        assert_eq!(
            (NAME.get(), NAME.layer(), GRAVITY.get(), WALK.get()),
            (text.into(), Layer::Preset, 9.81, 2.0)
        );
    }
}
