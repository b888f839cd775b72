//! A variable that a callback derives has the same value in the running game and after a restart.

use convar::{ConsoleType, FieldData, Heap, Words, console_field};

use crate::fixture::{Fixture, TIMEOUT, check_cases, combine_cases};
use crate::game::*;
use crate::player_file::Format;
use crate::writers::{FILE_TEMPLATES, prepare_script};

#[track_caller]
fn assert_shadows_survive_restart(fixture: &mut Fixture, expected: i32) {
    assert_eq!(SHADOWS.get(), expected, "before the restart");
    fixture.save_and_restart();
    assert_eq!(SHADOWS.get(), expected, "after the restart");
}

#[test]
fn undo_of_a_latched_write_saves_the_running_values() {
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_settings(format, &[("shadows", "3")]);
        for line in ["mode 1", "undo"] {
            fixture.run(line);
            convar::apply_latched();
        }
        assert_shadows_survive_restart(&mut fixture, SHADOWS.get());
        assert_eq!(MODE.get(), 2);
    });
}

#[test]
fn explicit_line_of_an_executed_file_takes_precedence_over_a_callback() {
    check_cases(FILE_TEMPLATES, |template| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        let shadows = prepare_script(&fixture, template, "shadows", 3);
        fixture.write_file("backup.cfg", format!("{shadows}\nquality 4\nquality 1\n"));
        fixture.run("exec backup");
        assert_shadows_survive_restart(&mut fixture, 3);
    });
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_settings(format, &[("shadows", "3"), ("quality", "1")]);
        fixture.run(&format!("quality 4; exec {}", format.get_file_name()));
        assert_eq!((QUALITY.get(), SHADOWS.get()), (1, 3));
        fixture.run("quality 4");
        assert_shadows_survive_restart(&mut fixture, 40);
    });
}

#[test]
fn explicit_line_of_an_executed_file_takes_precedence_over_a_latched_callback() {
    let cases = [("shadows 3; mode 1", 3), ("mode 1; shadows 3", 3), ("mode 1", 10)];
    check_cases(cases, |(script, expected)| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[("shadows", "5")]);
        fixture.write_file("backup.cfg", script);
        fixture.run("exec backup");
        convar::apply_latched();
        assert_eq!((MODE.get(), SHADOWS.get()), (1, expected));
        fixture.run("mode 4");
        convar::apply_latched();
        assert_shadows_survive_restart(&mut fixture, 40);
    });
}

#[test]
fn reset_of_a_derived_variable_survives_a_restart() {
    let cases: [(&[_], _); 3] = [
        (&[("quality", "1")], "reset shadows"),
        (&[("shadows", "3"), ("quality", "1")], "reset shadows"),
        (&[], "quality 1; reset shadows"),
    ];
    check_cases(combine_cases(Format::ALL, cases), |(format, (settings, line))| {
        let mut fixture = Fixture::with_settings(format, settings);
        fixture.run(line);
        assert_shadows_survive_restart(&mut fixture, 20);
    });
}

#[test]
fn reset_of_the_source_saves_no_derived_value() {
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_settings(format, &[("quality", "1"), ("shadows", "10")]);
        fixture.run("reset quality");
        fixture.assert_saved(&[]);
        assert_shadows_survive_restart(&mut fixture, 20);
    });
}

#[test]
fn removing_a_line_gives_the_same_value_on_reload_and_restart() {
    let cases = [("quality 1", 10), ("quality 4", 40), ("quality 2", 20), ("", 20)];
    let scripts = ["shadows 3; quality 1", "quality 1; shadows 3"];
    let files = combine_cases(["config.cfg", "base.cfg", "autoexec.cfg"], scripts);
    check_cases(combine_cases(files, cases), |((file, old), (new, expected))| {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.write_file(file, old);
        fixture.restart_with_hot_reload(&fixture.read_file("base.cfg"));
        fixture.write_file(file, new);
        fixture.reload_files();
        assert_eq!(SHADOWS.get(), expected);
        fixture.assert_saved(&[]);
        fixture.restart_with_hot_reload(&fixture.read_file("base.cfg"));
        assert_eq!(SHADOWS.get(), expected);
    });
}

#[test]
fn saved_value_takes_precedence_over_the_callback_of_a_reload() {
    let cases = [("quality 1", 10), ("quality 1; reset shadows", 20)];
    check_cases(combine_cases(Format::ALL, cases), |(format, (line, expected))| {
        let mut fixture = Fixture::with_settings(format, &[]);
        fixture.restart_with_hot_reload("");
        fixture.run(&format!("{line}; writeconfig"));
        fixture.write_settings(&[("quality", "4"), ("shadows", &expected.to_string())]);
        fixture.reload_files();
        assert_eq!(QUALITY.get(), 4);
        assert_shadows_survive_restart(&mut fixture, expected);
    });
}

#[test]
fn value_that_a_reload_derives_replaces_an_unsaved_derived_value() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
    fixture.restart_with_hot_reload("");
    fixture.run("quality 1");
    fixture.write_settings(&[("quality", "4")]);
    fixture.reload_files();
    assert_shadows_survive_restart(&mut fixture, 40);
}

/// Its `Clone` takes the lock of the variable that it is the default of.
#[derive(PartialEq)]
struct Reentrant(u32);

impl Clone for Reentrant {
    fn clone(&self) -> Self {
        REENTRANT.layer();
        Self(self.0)
    }
}

impl ConsoleType for Reentrant {
    type Value = Self;
    type Cell = Heap<Self>;
    const NAME: &'static str = "Reentrant";

    fn get(value: &Self, _: &FieldData, out: &mut String) {
        out.push_str(&value.0.to_string());
    }

    fn set(words: Words, _: &FieldData) -> convar::Result<Self> {
        words.text().parse().map(Self).map_err(|_| convar::Error::expected("an integer"))
    }
}

console_field! {
    #[console(with = Reentrant)]
    static REENTRANT: Reentrant = Reentrant(5);
}

#[test]
fn default_whose_clone_locks_its_variable_does_not_deadlock() {
    let (_guard, (sender, receiver)) = (convar::test_guard(), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        REENTRANT.set(Reentrant(1)).unwrap();
        REENTRANT.reset().unwrap();
        sender.send(REENTRANT.get().0)
    });
    assert_eq!(receiver.recv_timeout(TIMEOUT), Ok(5));
}
