//! After a hot reload, the game has what a restart would give it, apart from the unsaved changes.

use crate::fixture::{Fixture, check_cases, combine_cases};
use crate::game::*;
use crate::player_file::Format;

#[test]
fn reverting_past_a_reload_is_saved() {
    let cases = [
        ("fov 70", "undo", 60),
        ("fov 70; writeconfig", "undo", 60),
        ("fov 65; fov 70", "undo", 65),
        ("fov 65; fov 70", "undo; writeconfig; redo", 100),
        ("fov 70", "undo; writeconfig; redo", 100),
        ("fov 70; snapshot old", "restore old", 70),
        ("snapshot old", "restore old", 60),
    ];
    check_cases(combine_cases(Format::ALL, cases), |(format, (before, after, expected))| {
        let mut fixture = Fixture::with_settings(format, &[("fov", "60")]);
        fixture.restart_with_hot_reload("");
        fixture.run(before);
        fixture.write_settings(&[("fov", "100")]);
        fixture.reload_files();
        fixture.run(after);
        assert_eq!(FOV.get(), expected);
        fixture.assert_saved(&[("fov", &expected.to_string())]);
    });
}

#[test]
fn statement_reads_the_values_of_the_reloaded_file() {
    let statements = [
        "brightness = fov",
        "set brightness fov",
        "brightness fov",
        "brightness = fov * 1",
        "brightness = lods[0]",
        "brightness = lods[-1] * len(lods)",
        "call set brightness fov",
        "vstr source_text",
    ];
    check_cases(statements, |statement| {
        let create_script = |value| {
            format!("fov {value}\nlods {value}\nsource_text \"brightness {value}\"\n{statement}\n")
        };
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.restart_with_hot_reload(&create_script(100));
        fixture.write_file("base.cfg", create_script(50));
        fixture.reload_files();
        assert_eq!(BRIGHTNESS.get(), 50.0);
    });
}

#[test]
fn rollback_in_a_reloaded_file_keeps_the_earlier_lines() {
    check_cases(["rollback", "msaa invalid; rollback"], |ending| {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.restart_with_hot_reload("fov 5\nbegin\nfov 6\nrollback\n");
        fixture.write_file("base.cfg", format!("fov 77\nbegin\nfov 6\n{ending}\n"));
        fixture.reload_files();
        assert_eq!(FOV.get(), 77);
        fixture.write_file("base.cfg", "begin\nfov 6\nrollback\n");
        fixture.reload_files();
        assert_eq!(FOV.get(), 90);
    });
}

#[test]
fn reload_keeps_the_definitions_of_the_command_line() {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.write_file("config.cfg", "bind f2 old\nbind f3 old\nalias greet old\n");
    fixture.write_file("extra.cfg", "bind f2 new\n");
    fixture.write_file("revision.cfg", "");
    let arguments = ["+alias", "greet", "echo hello", "+exec", "extra", "+unbind", "f3"];
    fixture.restart_with(fixture.create_config().base("revision.cfg").hot_reload().args(arguments));
    for _ in 0..2 {
        fixture.reload_files();
        assert_eq!(fixture.run("greet; bindlist"), "hello\nf2 = new");
    }
}

#[test]
fn reload_applies_an_edit_of_a_saved_definition() {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.write_file("config.cfg", "bind f2 old\nbind f5 old\n");
    fixture.write_file("autoexec.cfg", "bind f4 override\n");
    fixture.restart_with_hot_reload("");
    fixture.run("bind f1 saved; unbind f2; bind f3 saved; bind f4 saved; alias greet saved");
    fixture.run("writeconfig; unbind f5; bind f6 unsaved");
    let edited = "bind f1 new\nbind f2 new\nbind f4 saved\nbind f5 old\nalias greet new\n";
    fixture.write_file("config.cfg", edited);
    for _ in 0..2 {
        fixture.reload_files();
        let expected = "f1 = new\nf2 = new\nf4 = saved\nf6 = unsaved\ngreet = new";
        assert_eq!(fixture.run("bindlist; alias"), expected);
        fixture.console.save().unwrap();
    }
}
