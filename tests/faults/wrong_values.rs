//! A write stores the value that was asked for, or fails and changes nothing.

use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Barrier};

use convar::{ErrorKind, Flags};

use crate::fixture::{Fixture, check_cases, combine_cases};
use crate::game::*;
use crate::player_file::Format;
use crate::writers::{Writer, list_writers};

#[test]
fn recorded_text_is_parsed_by_a_later_declaration() {
    // The file has 4. The lines run before and after the declaration.
    let cases = [
        ("snapshot old", "restore old", 4),
        ("snapshot old", "NAME 9; restore old", 4),
        ("snapshot old; seta NAME 5", "restore old", 4),
        ("seta NAME 5", "undo", 4),
        ("seta NAME 5", "undo; redo", 5),
        ("seta NAME 5; undo", "redo", 5),
        ("begin; seta NAME 5", "rollback", 4),
        ("begin; seta NAME 5", "NAME += 1; rollback", 4),
        ("begin; seta NAME 5", "commit; undo", 4),
        ("freeze NAME", "NAME += 1", 5),
    ];
    check_cases(combine_cases(Format::ALL, cases), |(format, (before, after, expected))| {
        let name = create_unique_name();
        let mut fixture = Fixture::with_settings(format, &[(&name, "4")]);
        fixture.run(&before.replace("NAME", &name));
        let variable = convar::declare_with(&name, 0i32, "", Flags::ARCHIVE).unwrap();
        fixture.run(&after.replace("NAME", &name));
        fixture.tick();
        assert_eq!(variable.get(), expected);
        fixture.assert_saved(&[(&name, &expected.to_string())]);
    });
}

#[test]
fn freeze_and_watch_follow_a_later_declaration() {
    let name = create_unique_name();
    let mut fixture = Fixture::with_settings(Format::Cfg, &[(&name, "4")]);
    fixture.run(&format!("snapshot old; freeze {name} 2.5; watch {name}"));
    let variable = convar::declare(&name, 0f32).unwrap();
    variable.set(7.0).unwrap();
    fixture.tick();
    assert_eq!(variable.get(), 2.5);
    assert_eq!(fixture.run("diff old"), format!("{name} = 2.5 (was 4)"));
    fixture.run(&format!("{name} *= 2"));
    fixture.tick();
    assert_eq!(fixture.console.watches()[0].to_string(), format!("{name} = 5"));
}

#[test]
fn frozen_value_is_edited_from_the_held_value() {
    let cases = [
        ("NAME += 5", 105),
        ("NAME = NAME + 5", 105),
        ("NAME *= 2; NAME += 1", 201),
        ("incrementvar NAME 0 200 5", 105),
        ("toggle NAME 70 1 100 2", 2),
        ("call set NAME NAME+5", 105),
        ("forward NAME += 5", 105),
        ("NAME 50; undo", 100),
        ("NAME 50; undo; redo", 50),
        ("begin; NAME 1; rollback", 100),
        ("snapshot held; NAME 1; restore held", 100),
        ("freeze NAME", 100),
    ];
    let paths = combine_cases(["hp", "health", "bots[0].hp", "fov", "lods[0]"], [false, true]);
    check_cases(combine_cases(paths, cases), |((path, is_remote), (template, expected))| {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.world.bots = create_bots(1);
        fixture.run(&format!("lods 1; freeze {path} 100"));
        (fixture.world.hp, fixture.world.bots[0].hp) = (70, 70);
        FOV.set(70).unwrap();
        LODS.set(vec![70]).unwrap();
        let line = template.replace("NAME", path);
        _ = if is_remote { fixture.run_remote(&line) } else { fixture.run(&line) };
        fixture.tick();
        assert_eq!(fixture.run(&format!("get {path}")), expected.to_string());
    });
}

#[test]
fn incrementvar_reaches_each_end_before_it_wraps() {
    let steps = [("0.1", 10), ("0.05", 20), ("0.01", 100), ("0.2", 5)];
    check_cases(combine_cases(["volume", "brightness", "opacity"], steps), |(path, case)| {
        let (mut fixture, (step, step_count)) = (Fixture::new(Format::Cfg), case);
        for (sign, start, end) in [("", "0", "1"), ("-", "1", "0")] {
            let line = format!("incrementvar {path} 0 1 {sign}{step};");
            fixture.run(&format!("{path} {start}; {}", line.repeat(step_count)));
            assert_eq!(fixture.run(&format!("get {path}")), end);
            fixture.run(&line);
            assert_eq!(fixture.run(&format!("get {path}")), start);
        }
    });
}

#[test]
fn incrementvar_flips_a_bool() {
    let mut fixture = Fixture::new(Format::Cfg);
    for expected in [false, true, false] {
        fixture.run("incrementvar vsync 0 1 1");
        assert_eq!(VSYNC.get(), expected);
    }
}

#[test]
fn last_callback_receives_the_final_value() {
    check_cases(list_writers(), |writer| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        let shared = Arc::new((Barrier::new(2), AtomicI32::new(0)));
        let ((barrier, last_value), callback_state) = (&*shared, Arc::clone(&shared));
        // The call for 1 is suspended while the second writer runs.
        let _subscription = FOV.on_change(move |&value| {
            if value == 1 && std::thread::current().name() == Some("first writer") {
                callback_state.0.wait();
                callback_state.0.wait();
            }
            callback_state.1.store(value, Ordering::SeqCst);
        });
        let builder = std::thread::Builder::new().name("first writer".into());
        let thread = builder.spawn(|| FOV.set(1)).unwrap();
        barrier.wait();
        let result = writer.write_variable(&mut fixture, &FOV, 2);
        barrier.wait();
        result.and(thread.join().unwrap()).unwrap();
        assert_eq!((FOV.get(), last_value.load(Ordering::SeqCst)), (2, 2));
    });
}

#[test]
fn write_whose_callback_panics_changes_nothing() {
    // These templates go on to write other values.
    let writers = list_writers().into_iter().filter(|writer| {
        !writer.has_template(|template| template.contains("undo") || template.contains("restore"))
    });
    let extra_writers = ["freeze NAME VALUE", "rpin NAME VALUE"].map(Writer::Local);
    check_cases(writers.chain(extra_writers), |writer| {
        let settings = [("divisor", "2"), ("fov", "60")];
        let mut fixture = Fixture::with_settings(Format::Cfg, &settings);
        match writer.write_variable(&mut fixture, &DIVISOR, REJECTED_DIVISOR) {
            Err(error) => assert_eq!(error.kind(), ErrorKind::Panic, "{error}"),
            Ok(()) => assert!(matches!(writer, Writer::Bind | Writer::Job)),
        }
        fixture.tick();
        assert_eq!((DIVISOR.get(), FOV.get()), (2, 60));
        fixture.assert_saved(&settings);
    });
}

#[test]
fn undo_and_rollback_restart_a_freeze_that_destroy_ended() {
    let targets = ["bots[1]", "bots[*]", "bots"];
    let templates =
        ["destroy NAME; undo", "begin; destroy NAME; rollback", "destroy NAME; undo; redo; undo"];
    check_cases(combine_cases(targets, templates), |(target, template)| {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.world.bots = create_bots(3);
        fixture.run("freeze bots[1].hp 50");
        for statement in template.replace("NAME", target).split("; ") {
            fixture.run(statement);
            fixture.tick();
        }
        fixture.world.bots.iter_mut().for_each(|bot| bot.hp = 9);
        fixture.tick();
        assert_eq!(Vec::from_iter(fixture.world.bots.iter().map(|bot| bot.hp)), [9, 50, 9]);
    });
}

#[test]
fn restore_switches_a_variant_back_and_can_be_undone() {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.run("order attack 5; snapshot old");
    fixture.world.order = Order::Idle;
    fixture.run("restore old");
    assert_eq!(fixture.world.order, Order::Attack { target: 5 });
    fixture.run("undo");
    assert_eq!(fixture.world.order, Order::Idle);
}

#[test]
fn rollback_does_not_leave_its_value_in_a_freeze() {
    check_cases(["hp", "fov"], |path| {
        let mut fixture = Fixture::new(Format::Cfg);
        fixture.run(&format!("freeze {path} 100"));
        fixture.run_remote(&format!("begin; {path} 5"));
        fixture.world.hp = 70;
        FOV.set(70).unwrap();
        fixture.tick();
        fixture.run_remote("rollback");
        fixture.tick();
        assert_eq!(fixture.run(&format!("get {path}")), "100");
    });
}

#[test]
fn diff_lists_a_pending_value() {
    check_cases(list_writers(), |writer| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.run("snapshot old");
        writer.write_variable(&mut fixture, &MSAA, 8).unwrap();
        for (line, expected) in [
            ("diff", "msaa = 1 (pending 8; default 1)"),
            ("diff old", "msaa = 1 (pending 8; was 1)"),
        ] {
            let output = fixture.run(line);
            assert!(output.lines().any(|line| line == expected), "{output}");
        }
    });
}

#[test]
fn update_whose_closure_writes_the_variable_fails() {
    let _guard = convar::test_guard();
    let result = FOV.update(|fov| FOV.set_transient(5).map_or(0, |_| fov + 1));
    assert_eq!(result.unwrap_err().kind(), convar::ErrorKind::Busy);
}

#[test]
fn command_that_moves_to_another_file_writes_that_layer() {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.write_file("autoexec.cfg", "assign fov 100\n");
    fixture.restart_with_hot_reload("");
    let get_layer = || convar::variable("fov").unwrap().layer();
    assert_eq!(get_layer(), convar::Layer::Override);
    fixture.write_file("autoexec.cfg", "");
    fixture.write_file("base.cfg", "assign fov 100\n");
    fixture.reload_files();
    assert_eq!((FOV.get(), get_layer()), (100, convar::Layer::Base));
}
