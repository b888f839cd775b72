//! `export` and `dump`.

use convar::{Dialect, ErrorKind};

use crate::declarations::*;
use crate::fixture::Fixture;

#[test]
fn exec_reads_back_what_differs() {
    for dialect in [Dialect::default(), Dialect::DarkPlaces] {
        let mut fixture = Fixture::with_files(&[]);
        fixture
            .load(|config| config.dialect(dialect).args(["+rocket.damage", "40", "+threads", "8"]));
        let text = "a\"; gravity 7 // $gravity \\ \n";
        NAME.set(text.into()).unwrap();
        FIRED.set(3).unwrap();
        fixture.run("cheats 1; god 1; shadows off; volume 1%; rocket.code hunter2");
        assert_eq!(fixture.run("export tuned"), "wrote 6 variables to tuned.cfg");
        let file = fixture.read("tuned.cfg");
        assert!(
            !file.contains("hunter2")
                && file.contains("// set rocket.fired 3")
                && file.contains("// set threads 8"),
            "{file}"
        );

        fixture.restart(|config| config.dialect(dialect));
        fixture.run("exec tuned");
        assert_eq!(
            (NAME.get(), GRAVITY.get(), DAMAGE.get(), GOD.get()),
            (text.into(), 9.81, 40, true)
        );
        assert_eq!((SHADOWS.pending(), VOLUME.get()), (Some(Shadows::Off), 0.01));
    }
}

#[test]
fn a_pattern_selects_what_is_exported() {
    let mut fixture = Fixture::new();
    fixture.run("rocket.speed 900; gravity 3; export rocket rocket");
    assert_eq!(fixture.read("rocket.cfg"), "set rocket.speed 900\n");
    fixture.assert_error("export rocket rockte", "no variable matches");
    assert_eq!(fixture.read("rocket.cfg"), "set rocket.speed 900\n");
}

#[test]
fn the_file_commands_are_local_and_confined() {
    let mut fixture = Fixture::new();
    for command in ["export", "dump", "record"] {
        let response =
            fixture.console.run_as("admin", &mut fixture.game, &format!("{command} out"));
        assert_eq!(response.error.unwrap().kind(), ErrorKind::Denied);
        fixture.assert_error(&format!("{command} ../out"), "outside the config");
        fixture.assert_error(&format!("{command} autoexec"), "loads its settings from this file");
        fixture.assert_error(&format!("{command} out.toml"), "only a .cfg file");
    }
    assert_eq!(std::fs::read_dir(fixture.directory.path()).unwrap().count(), 1);
}

#[test]
fn a_dump_reproduces_settings_and_freezes() {
    let mut fixture = Fixture::new();
    fixture
        .run("gravity 3; freeze gravity 5; freeze player.hp 77; rpin player.armor player.hp * 2");
    fixture.console.submit(&mut fixture.game, "rocket.code hunter2").unwrap();
    fixture.console.print(convar::Level::Info, "fell through\nwalk 9\r; walk 9 /*");
    fixture.advance_frame();
    fixture.run("dump bug");
    let file = fixture.read("bug.cfg");
    assert!(
        file.starts_with("// frame 1\n")
            && file.contains("// fell through\n")
            && !file.contains("hunter2"),
        "{file}"
    );

    fixture.restart(|config| config);
    fixture.run("exec bug");
    fixture.advance_frame();
    assert_eq!(
        fixture.run("get gravity; get walk; get player.hp; get player.armor"),
        "5\n4\n77\n154"
    );
}

#[test]
fn scope_reads_an_export_back() {
    let mut fixture = Fixture::new();
    FIRED.set(3).unwrap();
    fixture.run("cheats 1; god 1; name \"a; b\"; waves 4 5 6; export tuned");
    fixture.restart(|config| config);
    fixture.run("scope tuned \"exec tuned\"");
    assert_eq!((GOD.get(), NAME.get(), WAVES.get()), (true, "a; b".into(), [4, 5, 6]));
}

#[test]
fn a_dump_reproduces_scopes_and_what_they_cover() {
    for dialect in [Dialect::default(), Dialect::DarkPlaces] {
        let mut fixture = Fixture::with_files(&[]);
        fixture.load(|config| config.dialect(dialect).args(["+run", "1"]));
        fixture.run(r#"gravity 3; scope moon $'gravity 1.6; run 2; name "a; $b"; rocket.code hunter2'; scope ice "walk 9"; dump bug"#);
        assert!(!fixture.read("bug.cfg").contains("hunter2"));
        fixture.restart(|config| config.dialect(dialect));
        assert_eq!(
            fixture.run("exec bug; get gravity; get run; get name; get walk"),
            "1.6\n1\na; $b\n9"
        );
        assert_eq!(fixture.run("unscope moon; unscope ice; get gravity; get walk"), "3\n4");
    }
}

#[test]
fn a_servers_value_is_never_written() {
    let (mut fixture, mut replica) = (Fixture::new(), convar::replication::Replica::new());
    let message = serde_json::json!({ "source": 1, "base": null, "version": 1, "values": { "friction": "77" } });
    let _ = replica.apply(&serde_json::from_value(message).unwrap()).unwrap();
    assert_eq!(fixture.run("diff; get friction"), "friction = 77 (default 4)\n77");
    assert!(fixture.run("export tuned; bake").ends_with("no value differs from its shipped value"));
    assert_eq!(fixture.read("tuned.cfg"), "");

    fixture
        .console
        .run_quietly(
            &mut fixture.game,
            "friction 5; freeze friction; export tuned; dump bug; record run",
        )
        .unwrap();
    for name in ["tuned.cfg", "bug.cfg", "run.cfg"] {
        assert!(
            fixture.read(name).contains("set friction 5\n") && !fixture.read(name).contains("77"),
            "{name}"
        );
    }
}

#[test]
fn an_alias_keeps_the_name_of_a_new_command() {
    let mut fixture = Fixture::new();
    for name in ["export", "bake", "dump", "record", "replay"] {
        assert_eq!(fixture.run(&format!("alias {name} \"echo mine\"; {name}")), "mine");
    }
}

#[test]
fn a_remote_callers_frozen_text_is_not_written() {
    #[derive(convar::Inspect)]
    struct Lobby {
        title: String,
    }

    let (mut fixture, mut lobby) = (Fixture::new(), Lobby { title: String::new() });
    let response = fixture.console.run_as("admin", &mut lobby, "freeze title \"export stolen\"");
    assert!(response.error.is_none());
    fixture.console.run(&mut lobby, "dump bug; record run").unwrap();
    for file in [fixture.read("bug.cfg"), fixture.read("run.cfg")] {
        assert!(file.contains("// title has a remote caller's text\n"), "{file}");
        assert!(file.lines().all(|line| line.starts_with("//")), "{file}");
    }
}

#[test]
fn a_dump_has_the_value_that_an_ended_freeze_left() {
    let mut fixture = Fixture::new();
    fixture.run("gravity 3; freeze gravity 5; unfreeze all; 7; rpin player.armor ans; dump bug");
    fixture.restart(|config| config);
    assert_eq!(fixture.run("exec bug; get gravity; get player.armor"), "5\n7");
}
