//! Rows on the console: lines, paths, ticks, files and completion.

use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy_reflect::{GetPath, ParsedPath};
use convar::{Config, Console};
use convar_benches::{Cvars, Game, VARIABLES, declarations, writes};

use crate::table::{Row, Table, measure};

/// The name and value of `set name value`.
fn split_set(line: &str) -> (&str, &str) {
    let mut words = line.split_whitespace();
    assert_eq!(words.next(), Some("set"));
    (words.next().unwrap(), words.next().unwrap())
}

fn set_lines(rounds: usize) -> Vec<String> {
    writes(&VARIABLES, rounds).iter().map(|(name, text)| format!("set {name} {text}")).collect()
}

pub fn lines(table: &mut Table) {
    let (lines, mut console, mut cvars) = (set_lines(8), Console::new(), Cvars::default());
    table.compare(
        Row("`run(\"set name value\")`", "`cvars`", 2.0),
        lines.len(),
        || lines.iter().for_each(|line| drop(console.run(&mut (), line).unwrap())),
        || {
            lines
                .iter()
                .map(|line| split_set(line))
                .for_each(|(name, text)| cvars.set_str(name, text).unwrap())
        },
    );
}

pub fn paths(table: &mut Table) {
    let mut random = fastrand::Rng::with_seed(3);
    let lines: Vec<_> = (0..2_000)
        .map(|round| format!("set players[{}].weapon.damage {round}", random.usize(..16)))
        .collect();
    let (mut console, mut ours, mut theirs) =
        (Console::new(), Game::with_players(16), Game::with_players(16));
    table.compare(
        Row("`run(\"set players[3].weapon.damage 2\")`", "`bevy_reflect`", 2.0),
        lines.len(),
        || lines.iter().for_each(|line| drop(console.run(&mut ours, line).unwrap())),
        || {
            for (path, text) in lines.iter().map(|line| split_set(line)) {
                *theirs.path_mut::<f32>(path).unwrap() = text.parse().unwrap();
            }
        },
    );
}

pub fn ticks(table: &mut Table) {
    let (mut console, mut ours, mut theirs) =
        (Console::new(), Game::with_players(1_000), Game::with_players(1_000));
    let atomics = black_box([const { AtomicU32::new(0) }; 20]);
    table.compare(
        Row("`tick` with nothing to do", "20 atomic loads", 1.0),
        1_000,
        || (0..1_000).for_each(|_| black_box(&mut console).tick(&mut ours)),
        || {
            (0..1_000).for_each(|_| {
                atomics.iter().for_each(|atomic| _ = black_box(atomic.load(Ordering::Relaxed)))
            })
        },
    );

    console.run(&mut ours, "freeze players[*].weapon.damage 7").unwrap();
    let paths: Vec<_> = (0..1_000)
        .map(|at| ParsedPath::parse(&format!("players[{at}].weapon.damage")).unwrap())
        .collect();
    table.compare(
        Row("`tick` with 1,000 frozen paths", "`bevy_reflect`", 6.0),
        1,
        || console.tick(&mut ours),
        || paths.iter().for_each(|path| *theirs.path_mut::<f32>(path).unwrap() = 7.0),
    );
}

pub fn loading(table: &mut Table) {
    load(table, "load a 10,000-line cfg", &set_lines(10).join("\n"), split_set);
    let quoted =
        writes(&VARIABLES, 10).into_iter().map(|(name, text)| format!("set {name} \"{text}\"\r\n"));
    load(table, "load it with quotes and CRLF", &quoted.collect::<String>(), |line| {
        let (name, text) = split_set(line);
        (name, text.trim_matches('"'))
    });
}

fn load(table: &mut Table, work: &str, text: &str, split: impl Fn(&str) -> (&str, &str)) {
    let (folder, mut cvars) = (tempfile::tempdir().unwrap(), Cvars::default());
    let file = folder.path().join("config.cfg");
    std::fs::write(&file, text).unwrap();
    let mut console = Console::new();
    table.compare(
        Row(work, "`cvars`", 2.0),
        1,
        || assert!(console.load(&mut (), Config::in_folder(folder.path())).is_empty()),
        || {
            let text = std::fs::read_to_string(&file).unwrap();
            text.lines().map(&split).for_each(|(name, text)| cvars.set_str(name, text).unwrap());
        },
    );
}

/// Each input has distinct names. The first load, which creates their placeholders, is not timed.
pub fn compare_undeclared_names(table: &mut Table) {
    let row = Row("load a cfg of undeclared names", "the same names, declared", 0.5);
    table.compare_each(
        row,
        [("mod_", 1), ("plugin.weapons.", 1), ("dlc2_", 10)],
        |(prefix, round_count)| {
            let directory = tempfile::tempdir().unwrap();
            let create_loader = |prefix: &str| {
                let lines = writes(&VARIABLES, round_count).into_iter();
                let text: String =
                    lines.map(|(name, text)| format!("set {prefix}{name} {text}\n")).collect();
                let (path, mut console) =
                    (directory.path().join(prefix.len().to_string()), Console::new());
                std::fs::create_dir(&path).unwrap();
                std::fs::write(path.join("config.cfg"), text).unwrap();
                move || assert!(console.load(&mut (), Config::in_folder(&path)).is_empty())
            };
            measure(1_000 * round_count, create_loader(prefix), create_loader(""))
        },
    );
}

pub fn completion(table: &mut Table) {
    let row = Row("completion among 10,000 names", "1% of a 60 Hz frame", 1.0);
    if !table.wants(row.0) {
        return;
    }
    declarations::names(9_000, 4)
        .iter()
        .for_each(|name| _ = convar::declare(&format!("{name}2"), 1.5f32).unwrap());
    let console = Console::new();
    let time = |line: &str| {
        let start = std::time::Instant::now();
        assert!(!console.complete(&(), line, line.len()).is_empty());
        start.elapsed().as_secs_f64()
    };
    let best = |line| (0..200).map(|_| time(line)).fold(f64::MAX, f64::min);
    let slowest = ["", "s", "set r_", "get sv_max_", "phys_shadow_b"]
        .map(best)
        .into_iter()
        .fold(0.0, f64::max);
    table.print(row, &[[slowest, 0.01 / 60.0]]);
}
