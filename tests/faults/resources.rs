//! Recursion, shared nodes and slow callers end in a result or a limit error.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use convar::{Console, ErrorKind, Inspect};

use crate::fixture::{Fixture, REMOTE_CALLER, TIMEOUT, check_cases};
use crate::game::*;
use crate::player_file::Format;

/// A stack overflow aborts the test process.
fn run_on_small_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap();
    thread.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload));
}

/// Asserts that `script` reports the nesting limit when it is typed, sent, loaded or run by a job.
fn assert_nesting_error(script: &str) {
    let script = script.to_owned();
    run_on_small_stack(move || {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.write_file("recursive.cfg", "exec recursive");
        fixture.write_file("script.cfg", &script);
        let errors = [fixture.try_run(&script).err(), fixture.try_run_remote(&script).error];
        assert_eq!(errors.map(|error| Some(error?.kind())), [Some(ErrorKind::Limit); 2]);
        fixture.run("clear; after 1 \"exec script\"");
        fixture.tick_until(|fixture| fixture.format_log().contains("64 levels"));
        let report = fixture.console.load(&mut (), fixture.create_config().base("script.cfg"));
        assert!(report.to_string().contains("64 levels"), "{report}");
    });
}

#[test]
fn recursive_alias_fits_a_small_stack() {
    assert_nesting_error("alias x x; x");
}

#[test]
fn recursive_exec_fits_a_small_stack() {
    assert_nesting_error("exec recursive");
}

#[test]
fn recursive_vstr_fits_a_small_stack() {
    assert_nesting_error("source_text \"vstr source_text\"; vstr source_text");
}

#[test]
fn recursive_call_fits_a_small_stack() {
    assert_nesting_error(&"call ".repeat(100));
    assert_nesting_error("source_text $'call vstr \"source_text\"'; vstr source_text");
}

#[test]
fn recursive_game_command_fits_a_small_stack() {
    assert_nesting_error("alias x \"forward x\"; x");
    assert_nesting_error(&"forward ".repeat(100));
}

#[test]
fn recursion_through_an_expression_fits_a_small_stack() {
    for statement in ["print", "fov =", "fov += 1 +", "lods[*] =", "get lods[0 +"] {
        let suffix = if statement.starts_with("get") { "]" } else { "" };
        assert_nesting_error(&format!(
            "lods 1; source_text $'{statement} vstr(\"source_text\"){suffix}'; vstr source_text"
        ));
    }
}

#[test]
fn nested_expression_fits_a_small_stack() {
    for (opening, closing) in [("(", ")"), ("-", ""), ("1 ** ", ""), ("abs(", ")"), ("lods[", "]")]
    {
        assert_nesting_error(&format!("print {}0{}", opening.repeat(100), closing.repeat(100)));
    }
}

#[test]
fn nested_expression_inside_a_recursion_fits_a_small_stack() {
    for (opening, closing) in [("(", ")"), ("abs(", ")"), ("lods[", "]")] {
        let expression = format!("{}0{}", opening.repeat(60), closing.repeat(60));
        assert_nesting_error(&format!("lods 0; alias x \"print {expression}; x\"; x"));
    }
}

#[derive(Inspect)]
struct Node {
    value: i32,
    children: Vec<Rc<Node>>,
}

/// A list in which each node refers to the next `reference_count` times.
fn create_graph(node_count: usize, reference_count: usize) -> Node {
    (1..node_count).fold(Node { value: 0, children: Vec::new() }, |next, _| Node {
        value: 0,
        children: std::iter::repeat_n(Rc::new(next), reference_count).collect(),
    })
}

#[test]
fn snapshot_of_exponentially_many_paths_is_refused() {
    run_on_small_stack(|| {
        let _guard = convar::test_guard();
        let error = Console::new().run(&mut create_graph(30, 2), "snapshot all").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        assert!(error.to_string().contains("million"), "{error}");
    });
}

#[test]
fn deep_state_fits_a_small_stack() {
    let lines = [
        "snapshot all; diff all; restore all",
        "where value",
        "save children deep",
        "get children",
    ];
    check_cases(lines, |line| {
        run_on_small_stack(move || {
            let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
            fixture.console.run(&mut create_graph(30, 1), line).unwrap();
            let result = fixture.console.run(&mut create_graph(200, 1), line);
            assert!(
                result.as_ref().err().is_none_or(|e| e.kind() == ErrorKind::Limit),
                "{result:?}"
            );
        });
    });
}

#[test]
fn slow_update_is_not_starved_by_another_writer() {
    const MAX_ATTEMPTS: u32 = 20;
    let _guard = convar::test_guard();
    let (attempt_count, is_finished) = (AtomicU32::new(0), AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_finished.load(Ordering::SeqCst)
                && attempt_count.load(Ordering::SeqCst) < MAX_ATTEMPTS
            {
                FOV.set(1).unwrap();
                std::thread::yield_now();
            }
        });
        let result = FOV.update(|fov| {
            attempt_count.fetch_add(1, Ordering::SeqCst);
            std::thread::sleep(Duration::from_millis(20));
            fov + 1
        });
        is_finished.store(true, Ordering::SeqCst);
        result.unwrap();
    });
    assert!(attempt_count.into_inner() < MAX_ATTEMPTS);
}

/// Takes longer than the remote budget of one frame, and increments `hp`.
#[convar::console_command]
fn block(world: &mut World) {
    std::thread::sleep(Duration::from_millis(3));
    world.hp += 1;
}

#[test]
fn yield_does_not_reset_the_nesting_depth() {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.run_remote("alias x \"block; x\"; after 1 x");
    fixture
        .tick_until(|fixture| fixture.format_log().contains("64 levels") || fixture.world.hp > 64);
    assert_eq!(fixture.world.hp, 64);

    fixture.run_remote("hp 0; alias y \"block; wait; y\"; y");
    fixture.tick_until(|fixture| fixture.world.hp > 64);
}

#[test]
fn remote_script_yields_between_statements() {
    let templates = [
        "SCRIPT",
        "alias slow \"SCRIPT\"; slow",
        "source_text \"SCRIPT\"; vstr source_text",
        "exec slow",
        "call exec slow",
        "begin; SCRIPT commit",
        "after 1 \"SCRIPT\"",
        "every 1 \"SCRIPT\"",
        "fov 0; when fov > 0 \"SCRIPT\"; fov 1",
    ];
    check_cases(templates, |template| {
        let (mut fixture, script) = (Fixture::with_settings(Format::Cfg, &[]), "block;".repeat(24));
        fixture.write_file("slow.cfg", &script);
        let line = template.replace("SCRIPT", &script);
        let response = fixture.console.run_as(REMOTE_CALLER, &mut fixture.world, &line);
        assert!(response.error.is_none() && fixture.world.hp < 24, "{}", fixture.world.hp);
        let mut previous_count = fixture.world.hp;
        fixture.tick_until(|Fixture { world, .. }| {
            let statement_count = world.hp - std::mem::replace(&mut previous_count, world.hp);
            assert!(statement_count <= 1, "{statement_count} statements ran in one tick");
            world.hp >= 24
        });
    });
}

#[test]
fn many_definitions_load_and_save_within_the_timeout() {
    let mut fixture = Fixture::new(Format::Cfg);
    let lines = (0..40_000).map(|index| format!("alias a{index} x\nbind key{index} x\n"));
    fixture.write_file("config.cfg", lines.collect::<String>());
    let start = Instant::now();
    fixture.restart();
    fixture.run("unbindall; writeconfig");
    assert!(start.elapsed() < TIMEOUT, "it took {:?}", start.elapsed());
    assert_eq!(fixture.read_file("config.cfg").matches("unbind key").count(), 40_000);
}
