//! Rows on variables alone: reads, access by name, and start-up.

use std::collections::HashMap;
use std::fmt::Write;
use std::hint::black_box;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use convar::{Color, console_field};
use convar_benches::{Cvars, VARIABLES, writes};

use crate::table::{Row, Table};

const READS: usize = 10_000;

console_field! {
    static NUMBER: f32 = 1.0;
    static TINT: Color = Color::new(1.0, 1.0, 1.0, 1.0);
    static MOTD: String = "welcome";
}

struct Locked {
    tint: Color,
    motd: String,
}

fn repeat<T>(read: impl Fn() -> T) -> impl FnMut() {
    move || (0..READS).for_each(|_| drop(black_box(read())))
}

pub fn reads(table: &mut Table) {
    let atomic = black_box(AtomicU32::new(1));
    let locked = RwLock::new(Locked { tint: TINT.get(), motd: MOTD.get() });
    let load = || f32::from_bits(atomic.load(Ordering::Relaxed));
    table.compare(
        Row("read a number", "a relaxed atomic load", 1.0),
        READS,
        repeat(|| NUMBER.get()),
        repeat(load),
    );

    let write = |shade: f32| {
        let tint = Color::new(shade, shade, shade, 1.0);
        TINT.set(tint).and(MOTD.set(format!("welcome {shade}"))).unwrap();
        *locked.write().unwrap() = Locked { tint, motd: MOTD.get() };
    };
    write(0.5);
    let both = |table: &mut Table, [colour, string]: [&str; 2]| {
        let theirs = repeat(|| locked.read().unwrap().tint);
        table.compare(Row(colour, "`RwLock<Cvars>`", 10.0), READS, repeat(|| TINT.get()), theirs);
        let theirs = repeat(|| black_box(locked.read().unwrap().motd.as_str()).len());
        table.compare(
            Row(string, "`RwLock<Cvars>`", 10.0),
            READS,
            repeat(|| black_box(MOTD.read().as_str()).len()),
            theirs,
        );
    };
    both(table, ["read a colour", "borrow a string"]);

    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        // The writer spins between writes, so that it holds its core and every timed turn meets it.
        scope.spawn(|| {
            for shade in
                [0.25, 0.75].into_iter().cycle().take_while(|_| !done.load(Ordering::Relaxed))
            {
                write(shade);
                let pause = Instant::now();
                while pause.elapsed() < Duration::from_micros(1) {}
            }
        });
        table.typical = true;
        both(
            table,
            ["read a colour while a thread writes", "borrow a string while a thread writes"],
        );
        table.typical = false;
        done.store(true, Ordering::Relaxed);
    });
}

/// What a game would write by hand: no layers, ranges or errors.
enum Bare {
    F32(f32),
    I32(i32),
    U64(u64),
    Bool(bool),
    Text(String),
}

fn bare_map() -> HashMap<&'static str, Bare> {
    let value = |ty| match ty {
        "f32" => Bare::F32(1.0),
        "i32" => Bare::I32(1),
        "u64" => Bare::U64(1),
        "bool" => Bare::Bool(false),
        _ => Bare::Text("none".into()),
    };
    VARIABLES.iter().map(|&(name, ty)| (name, value(ty))).collect()
}

pub fn by_name(table: &mut Table) {
    let (all, mut cvars, map) = (writes(&VARIABLES, 8), Cvars::default(), RwLock::new(bare_map()));
    let set = || all.iter().for_each(|(name, text)| _ = convar::set(name, text).unwrap());
    let mut set_cvars = || all.iter().for_each(|(name, text)| cvars.set_str(name, text).unwrap());
    let set_bare = || {
        for (name, text) in &all {
            match map.write().unwrap().get_mut(name).unwrap() {
                Bare::F32(value) => *value = text.parse().unwrap(),
                Bare::I32(value) => *value = text.parse().unwrap(),
                Bare::U64(value) => *value = text.parse().unwrap(),
                Bare::Bool(value) => *value = text.parse().unwrap(),
                Bare::Text(value) => *value = text.clone(),
            }
        }
    };
    set();
    set_cvars();
    set_bare();
    table.compare(Row("`convar::set`", "`cvars`", 2.0), all.len(), set, set_cvars);
    table.compare(Row("`convar::set`", "`RwLock<HashMap>`", 1.5), all.len(), set, set_bare);

    let (mut ours, mut theirs) = (String::new(), String::new());
    let mut get =
        || all.iter().for_each(|(name, _)| convar::get_into(name, black_box(&mut ours)).unwrap());
    let get_cvars =
        || all.iter().for_each(|(name, _)| drop(black_box(cvars.get_string(name).unwrap())));
    let get_bare = || {
        for (name, _) in &all {
            theirs.clear();
            match &map.read().unwrap()[name] {
                Bare::F32(value) => write!(theirs, "{value}"),
                Bare::I32(value) => write!(theirs, "{value}"),
                Bare::U64(value) => write!(theirs, "{value}"),
                Bare::Bool(value) => write!(theirs, "{value}"),
                Bare::Text(value) => theirs.write_str(value),
            }
            .unwrap();
            black_box(&theirs);
        }
    };
    table.compare(Row("`convar::get_into`", "`cvars`", 3.0), all.len(), &mut get, get_cvars);
    table.compare(
        Row("`convar::get_into`", "`RwLock<HashMap>`", 3.0),
        all.len(),
        &mut get,
        get_bare,
    );
}

/// Start-up happens once in a process, so each turn is a child that is given this argument.
pub const START_UP_CHILD: &str = "--start-up=";

pub fn time_start_up(who: &str) {
    let start = Instant::now();
    let name = VARIABLES[500].0;
    assert!(if who == "convar" {
        convar::variable(name).is_ok()
    } else {
        black_box(Box::leak(Box::new(bare_map()))).contains_key(name)
    });
    println!("{}", start.elapsed().as_secs_f64());
}

pub fn start_up(table: &mut Table) {
    let row = Row("start-up to first lookup", "filling a `HashMap`", 2.0);
    let child = |who: &str| -> f64 {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let output = command.arg(format!("{START_UP_CHILD}{who}")).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
    };
    if table.wants(row.0) {
        table.print(
            row,
            &[["convar", "map"].map(|who| (0..100).map(|_| child(who)).fold(f64::MAX, f64::min))],
        );
    }
}
