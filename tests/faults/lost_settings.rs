//! What the player set is in effect after a restart, and nothing else is saved as the player's.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use convar::replication::{Received, Replica};
use convar::{Config, Console};
use serde_json::json;

use crate::fixture::{Fixture, REMOTE_CALLER, check_cases, combine_cases};
use crate::game::*;
use crate::player_file::Format;
use crate::writers::{FILE_TEMPLATES, Writer, list_local_writers, list_writers, prepare_script};

#[test]
fn every_write_is_saved_in_every_format() {
    check_cases(combine_cases(Format::ALL, list_writers()), |(format, writer)| {
        let mut fixture = Fixture::with_settings(format, &[("fov", "60")]);
        writer.write_variable(&mut fixture, &FOV, 100).unwrap();
        fixture.save_and_restart();
        assert_eq!(FOV.get(), 100);
    });
}

#[test]
fn explicit_setting_takes_precedence_over_a_callback_in_any_order() {
    let orders = [[("quality", "1"), ("shadows", "3")], [("shadows", "3"), ("quality", "1")]];
    check_cases(combine_cases(Format::ALL, orders), |(format, settings)| {
        let mut fixture = Fixture::with_settings(format, &settings);
        assert_eq!((QUALITY.get(), SHADOWS.get()), (1, 3));
        fixture.assert_saved(&settings);
    });
    check_cases(FILE_TEMPLATES, |template| {
        let mut fixture = Fixture::new(Format::Cfg);
        let [shadows, quality] = [("seta shadows 3", 3), (template, 1)]
            .map(|(template, value)| prepare_script(&fixture, template, "quality", value));
        fixture.write_file("config.cfg", format!("{shadows}\n{quality}\n"));
        fixture.restart();
        assert_eq!((QUALITY.get(), SHADOWS.get()), (1, 3));
    });
}

#[test]
fn callback_of_a_live_write_is_saved() {
    check_cases(list_writers(), |writer| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[("shadows", "3")]);
        writer.write_variable(&mut fixture, &QUALITY, 1).unwrap();
        fixture.assert_saved(&[("quality", "1"), ("shadows", "10")]);
    });
}

#[test]
fn callback_of_an_override_is_not_saved() {
    type Override = fn(&mut Fixture);
    let overrides: [Override; 6] = [
        |fixture| fixture.restart_with(fixture.create_config().args(["+quality", "1"])),
        |fixture| fixture.restart_with(fixture.create_config().args(["+assign", "quality", "1"])),
        |fixture| {
            fixture.write_file("autoexec.cfg", "quality 1");
            fixture.restart();
        },
        |fixture| drop(fixture.run("freeze quality 1")),
        |fixture| drop(fixture.run("rpin quality 3 - 2")),
        |_| _ = QUALITY.set_transient(1).unwrap(),
    ];
    check_cases(combine_cases(Format::ALL, 0..overrides.len()), |(format, index)| {
        let mut fixture = Fixture::with_settings(format, &[("shadows", "3")]);
        overrides[index](&mut fixture);
        fixture.tick();
        assert_eq!((QUALITY.get(), SHADOWS.get()), (1, 10));
        fixture.assert_saved(&[("shadows", "3")]);
    });
}

#[test]
fn callback_of_a_base_file_stays_below_the_saved_value() {
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_settings(format, &[("shadows", "3")]);
        fixture.restart_with_hot_reload("quality 1");
        assert_eq!((QUALITY.get(), SHADOWS.get()), (1, 3));
        fixture.write_file("base.cfg", "quality 4");
        fixture.reload_files();
        assert_eq!((QUALITY.get(), SHADOWS.get()), (4, 3));
        fixture.run("reset shadows");
        assert_eq!(SHADOWS.get(), 40);
        fixture.assert_saved(&[]);
    });
}

#[test]
fn saved_change_takes_precedence_over_any_statement_in_the_file() {
    let changes = [("fov 100", 100), ("reset fov", 90)];
    check_cases(combine_cases(FILE_TEMPLATES, changes), |(template, (line, expected))| {
        let mut fixture = Fixture::new(Format::Cfg);
        let script = prepare_script(&fixture, template, "fov", 30);
        fixture.write_file("config.cfg", format!("seta fov 60\n{script}\n"));
        fixture.restart();
        assert_eq!(FOV.get(), 30);
        fixture.run(line);
        fixture.save_and_restart();
        assert_eq!(FOV.get(), expected, "{}", fixture.read_file("config.cfg"));
    });
}

#[test]
fn reload_keeps_the_effect_of_any_statement_until_it_is_removed() {
    check_cases(FILE_TEMPLATES, |template| {
        let mut fixture = Fixture::new(Format::Cfg);
        let script = prepare_script(&fixture, template, "fov", 30);
        fixture.restart_with_hot_reload(&format!("{script}\nlods 1 2 3\ndestroy lods[0]\n"));
        let change_count = FOV.changes();
        fixture.reload_files();
        assert_eq!((FOV.get(), FOV.changes(), LODS.get()), (30, change_count, vec![2, 3]));
        fixture.write_file("base.cfg", "");
        fixture.reload_files();
        assert_eq!((FOV.get(), LODS.get()), (90, vec![]));
        fixture.assert_saved(&[]);
    });
}

#[test]
fn flags_do_not_keep_a_saved_value_from_loading() {
    let variables = [&HIGH_SCORE, &THREADS, &MSAA];
    check_cases(combine_cases(Format::ALL, 0..variables.len()), |(format, index)| {
        let mut fixture = Fixture::with_settings(format, &[]);
        variables[index].set(8).unwrap();
        fixture.save_and_restart();
        assert_eq!(variables[index].get(), 8);
    });
}

#[test]
fn server_masks_a_saved_cheat_until_it_disconnects() {
    let settings = [("cheats", "true"), ("fly_speed", "9")];
    check_cases(Format::ALL, |format| {
        let (mut fixture, mut replica) =
            (Fixture::with_settings(format, &settings), Replica::new());
        let message = json!({"source": 1, "base": null, "version": 1, "values": {"cheats": "0"}});
        let received = replica.apply(&serde_json::from_value(message).unwrap()).unwrap();
        assert_eq!((received, FLY_SPEED.get()), (Received::Applied, 1));
        fixture.assert_saved(&settings);
        replica.disconnect();
        assert_eq!(FLY_SPEED.get(), 9);
        fixture.assert_saved(&settings);
    });
}

#[test]
fn rollback_keeps_a_later_write_to_a_variable() {
    let writers = list_writers().into_iter().filter(|writer| !matches!(writer, Writer::Remote(_)));
    let endings = [Some("rollback"), Some("fov invalid"), None];
    // With 70, the later write stores the value that the transaction stored.
    check_cases(combine_cases(writers, combine_cases(endings, [70, 100])), |(writer, case)| {
        let (mut fixture, (ending, value)) = (Fixture::with_settings(Format::Cfg, &[]), case);
        fixture.run_remote("begin; fov 70; volume 1");
        writer.write_variable(&mut fixture, &FOV, value).unwrap();
        match ending {
            Some(line) => drop(fixture.try_run_remote(line)),
            None => fixture.console.disconnect(REMOTE_CALLER, &mut fixture.world),
        }
        assert_eq!((FOV.get(), VOLUME.get()), (value, 0.0));
    });
}

#[test]
fn callback_of_a_rollback_keeps_a_later_write() {
    check_cases(["shadows 3", "freeze shadows 3"], |line| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.run_remote("begin; quality 1");
        fixture.run(line);
        fixture.run_remote("rollback");
        assert_eq!((QUALITY.get(), SHADOWS.get()), (2, 3));
        fixture.assert_saved(if line == "shadows 3" { &[("shadows", "3")] } else { &[] });
    });
}

#[test]
fn undo_and_rollback_restore_the_overrides_that_a_callback_removed() {
    let lines = ["quality 1; undo", "begin; quality 1; rollback"];
    check_cases(
        combine_cases(lines, [&QUALITY, &SHADOWS].map(|variable| variable.name())),
        |(line, name)| {
            let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
            fixture.restart_with(fixture.create_config().args(["+set", name, "5"]));
            let expected = (QUALITY.get(), SHADOWS.get());
            fixture.run(line);
            assert_eq!((QUALITY.get(), SHADOWS.get()), expected);
            fixture.assert_saved(&[]);
        },
    );
}

#[test]
fn rollback_keeps_a_later_write_to_the_state() {
    let writers = list_local_writers()
        .into_iter()
        .filter(|writer| !writer.has_template(|template| template.starts_with("assign")));
    check_cases(combine_cases(writers, ["hp", "health", "bots[1].hp"]), |(writer, path)| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.world.bots = create_bots(2);
        fixture.run_remote(&format!("begin; {path} 70; opacity 1"));
        writer.write_path(&mut fixture, path, 100).unwrap();
        fixture.run_remote("rollback");
        assert_eq!(fixture.run(&format!("get {path}; get opacity")), "100\n0");
    });
}

#[test]
fn rollback_keeps_a_later_change_of_a_variant_or_an_option() {
    check_cases([false, true], |is_game_code| {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.world.bots = create_bots(3);
        fixture.run("boss = bots[1]");
        fixture.run_remote("begin; order attack 5; destroy boss; destroy bots[0]");
        match is_game_code {
            true => (fixture.world.order, fixture.world.boss) = (Order::Flee, create_bots(3).pop()),
            false => drop(fixture.run("order flee; boss = bots[-1]")),
        }
        fixture.run_remote("rollback");
        assert_eq!(fixture.run("get order; get boss.id; len(bots)"), "flee\n2\n3");
    });
}

#[test]
fn interleaved_transactions_that_both_roll_back_leave_no_write() {
    check_cases([true, false], |is_remote_first| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[("fov", "60")]);
        FOV.set_transient(65).unwrap();
        fixture.run_remote("begin; fov 70; hp 70");
        fixture.run("begin; fov 80; hp 80");
        for is_remote in [is_remote_first, !is_remote_first] {
            _ = if is_remote { fixture.run_remote("rollback") } else { fixture.run("rollback") };
        }
        assert_eq!((FOV.get(), fixture.world.hp), (65, 0));
        fixture.assert_saved(&[("fov", "60")]);
    });
}

#[test]
fn undo_does_not_bring_back_a_write_that_was_rolled_back() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[("fov", "60")]);
    fixture.run("hp 75; hp 60");
    fixture.run_remote("begin; fov 70; hp 70; fov 75; hp 75");
    fixture.run("fov 80; hp 80");
    fixture.run_remote("rollback");
    assert_eq!(fixture.run("undo; undo; get fov; get hp; undo; get hp"), "60\n60\n75");
}

#[test]
fn autosave_follows_a_commit() {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.load_config(fixture.create_config().autosave(Some(Duration::ZERO)));
    fixture.run_remote("msaa 4; begin; fov 70");
    fixture.tick_until(|fixture| fixture.read_file("config.cfg").contains("msaa"));
    fixture.assert_file(&[("msaa", "4")]);
    fixture.run_remote("commit");
    fixture.tick_until(|fixture| fixture.read_file("config.cfg").contains("fov"));
}

#[test]
fn second_load_keeps_unsaved_changes() {
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_settings(format, &[("fov", "60"), ("msaa", "4")]);
        fixture.run("fov 100; reset msaa; bind f1 \"echo key\"; alias greet \"echo hello\"");
        fixture.load_config(fixture.create_config());
        fixture.save_and_restart();
        let output = fixture.run("get fov; get msaa; greet; bind f1");
        assert_eq!(output, "100\n1\nhello\nbind f1 \"echo key\"");
    });
}

#[test]
fn change_is_saved_to_the_file_that_was_loaded_when_it_was_made() {
    check_cases(Format::ALL, |format| {
        let mut fixture = Fixture::with_settings(format, &[]);
        fixture.write_file("other/config.cfg", "seta fov 60\n");
        fixture.run("fov 100");
        fixture.load_config(Config::in_folder(fixture.get_path("other")));
        fixture.assert_saved(&[("fov", "100")]);
        assert_eq!(fixture.read_file("other/config.cfg"), "seta fov 60\n");
    });
}

#[test]
fn save_of_another_console_does_not_consume_a_change() {
    check_cases(combine_cases(Format::ALL, [true, false]), |(format, is_loaded_later)| {
        let (mut fixture, mut other) = (Fixture::with_settings(format, &[]), Console::new());
        fixture.write_file("other/config.cfg", "seta fov 60\n");
        let config = Config::in_folder(fixture.get_path("other"));
        assert!(is_loaded_later || other.load(&mut (), config.clone()).is_empty());
        fixture.run("fov 100");
        assert!(!is_loaded_later || other.load(&mut (), config).is_empty());
        other.save().unwrap();
        fixture.assert_saved(&[("fov", "100")]);
    });
}

#[test]
fn remote_text_does_not_replace_an_unsaved_local_value() {
    let lines = ["nickname eve", "nickname = \"eve\"", "nickname += \"x\"", "assign nickname eve"];
    check_cases(combine_cases(Format::ALL, lines), |(format, line)| {
        let mut fixture = Fixture::with_settings(format, &[]);
        fixture.run("nickname ann");
        fixture.run_remote(line);
        assert_ne!(NICKNAME.get(), "ann");
        fixture.assert_saved(&[("nickname", "ann")]);
    });
}

#[test]
fn failed_autosave_is_retried_with_backoff() {
    check_cases(Format::ALL, |format| {
        let (mut fixture, seconds) = (Fixture::new(format), Arc::new(AtomicU64::new(0)));
        let clock = Arc::clone(&seconds);
        fixture.console.set_clock(move || Duration::from_secs(clock.load(Ordering::Relaxed)));
        fixture.load_config(fixture.create_config().autosave(Some(Duration::from_secs(3))));
        let path = fixture.get_path(format.get_file_name());
        std::fs::create_dir(&path).unwrap();
        FOV.set(100).unwrap();
        fixture.tick_until(|fixture| {
            seconds.fetch_add(1, Ordering::Relaxed);
            fixture.format_log().contains("retrying in 4 s")
        });
        std::fs::remove_dir(&path).unwrap();
        fixture.tick_until(|_| {
            seconds.fetch_add(1, Ordering::Relaxed);
            path.is_file()
        });
        fixture.assert_file(&[("fov", "100")]);
    });
}

#[test]
fn drop_saves_only_with_autosave_and_without_a_panic() {
    let cases = [(true, false, "100"), (true, true, "60"), (false, false, "60")];
    check_cases(combine_cases(Format::ALL, cases), |(format, case)| {
        let (has_autosave, should_panic, expected) = case;
        let mut fixture = Fixture::with_settings(format, &[("fov", "60")]);
        let delay = has_autosave.then_some(Duration::from_secs(3_600));
        fixture.restart_with(fixture.create_config().autosave(delay));
        fixture.run("fov 100");
        let console = std::mem::take(&mut fixture.console);
        let thread = std::thread::spawn(move || {
            let _console = console;
            assert!(!should_panic, "simulated crash");
        });
        assert_eq!(thread.join().is_err(), should_panic);
        fixture.assert_file(&[("fov", expected)]);
    });
}

#[test]
fn uncommitted_write_is_not_saved() {
    let lines =
        ["fov 70", "restore first", "restore last; fov 70", "fov 1; restore last; restore first"];
    check_cases(combine_cases(Format::ALL, lines), |(format, line)| {
        let mut fixture = Fixture::with_settings(format, &[("fov", "60")]);
        fixture.run("fov 70; snapshot first; fov 65; snapshot last");
        fixture.run_remote(&format!("begin; {line}; quality 1"));
        fixture.assert_saved(&[("fov", "65")]);
        fixture.run_remote("commit");
        fixture.assert_saved(&[("fov", "70"), ("quality", "1"), ("shadows", "10")]);
    });
}

#[test]
fn zero_filled_file_does_not_block_a_save() {
    check_cases(Format::ALL, |format| {
        let (mut fixture, name) = (Fixture::new(format), format.get_file_name());
        fixture.write_file(name, [0; 64]);
        let report = fixture.console.load(&mut (), fixture.create_config());
        assert!(report.to_string().contains(name), "{report}");
        fixture.run("fov 100");
        fixture.assert_saved(&[("fov", "100")]);
        assert_eq!(fixture.read_file(&format!("{name}.bak")), "\0".repeat(64));
    });
}

#[test]
fn exec_runs_a_configured_file_in_its_own_layer() {
    let lines = ["exec autoexec", "exec ./autoexec.cfg", "forward exec autoexec", "exec base"];
    check_cases(combine_cases(Format::ALL, lines), |(format, line)| {
        let mut fixture = Fixture::with_settings(format, &[("fov", "60")]);
        fixture.write_file("base.cfg", "");
        fixture.restart_with(fixture.create_config().base("base.cfg"));
        for name in ["autoexec.cfg", "base.cfg"] {
            fixture.write_file(name, "fov 30\nquality 1\nbind f1 \"echo key\"\n");
        }
        fixture.run(line);
        assert_eq!((FOV.get(), SHADOWS.get()), (if line == "exec base" { 60 } else { 30 }, 10));
        fixture.assert_saved(&[("fov", "60")]);
        assert!(!fixture.read_file(format.get_file_name()).contains("echo"));
    });
}

#[test]
fn reverting_cheats_keeps_a_saved_cheat_value() {
    let scripts =
        ["cheats 1; undo", "begin; cheats 1; rollback", "snapshot a; cheats 1; restore a"];
    check_cases(scripts, |script| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[("fly_speed", "7")]);
        fixture.run(script);
        assert_eq!(FLY_SPEED.get(), 1);
        fixture.assert_saved(&[("fly_speed", "7")]);
    });
}

#[test]
fn removing_an_element_does_not_save_an_override() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
    fixture.run("lods [1, 2, 3]");
    LODS.set_transient(vec![7, 8]).unwrap();
    fixture.run("destroy lods[0]");
    assert_eq!(LODS.get(), [8]);
    fixture.save_and_restart();
    assert_eq!(LODS.get(), [2, 3]);
}

#[test]
fn replacement_of_a_damaged_file_keeps_the_loaded_values() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[("fov", "100"), ("nickname", "ann")]);
    fixture.write_file("config.cfg", [0; 16]);
    fixture.run("msaa 4");
    fixture.assert_saved(&[("fov", "100"), ("msaa", "4"), ("nickname", "ann")]);
}

#[test]
fn replacement_of_a_damaged_file_keeps_the_definitions_and_names_the_backup() {
    check_cases(combine_cases(Format::ALL, [false, true]), |(format, is_reloaded)| {
        let (mut fixture, name) = (Fixture::new(format), format.get_file_name());
        let base = "bind f2 shipped; bind f3 shipped";
        fixture.restart_with_hot_reload(base);
        fixture.run("bind f1 own; unbind f2; alias greet own; writeconfig");
        fixture.write_file("autoexec.cfg", "bind f1 override");
        fixture.restart_with_hot_reload(base);
        fixture.write_file(&format!("{name}.bak"), "older");
        fixture.write_file(name, [0; 16]);
        if is_reloaded {
            fixture.reload_files();
        }
        fixture.run("msaa 4; writeconfig");
        assert!(fixture.format_log().contains(&format!("{name}.2.bak")));
        assert_eq!(fixture.read_file(&format!("{name}.2.bak")), "\0".repeat(16));
        fixture.write_file("autoexec.cfg", "");
        fixture.restart_with_hot_reload("bind f2 shipped");
        assert_eq!(fixture.run("bindlist; alias"), "f1 = own\ngreet = own");
    });
}

#[test]
fn two_instances_share_the_history_file() {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.write_file("history.txt", "echo 0\n");
    let mut consoles = [Console::new(), Console::new()];
    for console in &mut consoles {
        assert!(console.load(&mut (), fixture.create_config()).is_empty());
    }
    for number in 1..=4 {
        consoles[number % 2].submit(&mut (), &format!("echo {number}")).unwrap();
        consoles[number % 2].save().unwrap();
    }
    fixture.restart();
    let history: Vec<_> = fixture.console.history().collect();
    assert_eq!(history, ["echo 0", "echo 1", "echo 2", "echo 3", "echo 4"]);
}

#[test]
fn failed_save_on_drop_is_reported_on_stderr() {
    const CHILD_MARKER: &str = "CONVAR_TEST_FAILING_DROP";
    if std::env::var_os(CHILD_MARKER).is_some() {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.load_config(fixture.create_config().autosave(Some(Duration::from_secs(3_600))));
        std::fs::create_dir(fixture.get_path("config.cfg")).unwrap();
        return drop(fixture.run("fov 100"));
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let output = command.arg("failed_save_on_drop").env(CHILD_MARKER, "1").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains("the settings were not saved: config.cfg"), "{stderr}");
}
