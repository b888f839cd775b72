//! The row on presets: the player chooses another one.

use std::time::Instant;

use convar::Console;
use convar_benches::{VARIABLES, writes};

use crate::table::{Row, Table};

const COVERED_COUNT: usize = 200;
const TURN_COUNT: usize = 400;

pub fn compare_switches(table: &mut Table) {
    let row = Row("switch a preset of 200 variables", "1% of a 60 Hz frame", 1.0);
    // Each input covers other variables.
    table.compare_each(row, VARIABLES.chunks(COVERED_COUNT).take(3).enumerate(), measure_switch);
}

fn measure_switch((index, variables): (usize, &[(&'static str, &str)])) -> [f64; 2] {
    let (selector, mut console) = (format!("quality{index}"), Console::new());
    convar::declare(&selector, 0u32).unwrap();
    // Values from the other rows would take precedence over the preset's.
    for (name, _) in variables {
        console.run(&mut (), &format!("reset {name}")).unwrap();
    }
    // A round of writes gives every variable another value than the previous round.
    for (value, round) in writes(variables, 2).chunks(COVERED_COUNT).enumerate() {
        let script: Vec<_> = round.iter().map(|(name, text)| format!("{name} {text}")).collect();
        let definition = format!("preset {selector} {value} \"{}\"", script.join("; "));
        console.run(&mut (), &definition).unwrap();
    }
    let lines = [1, 0].map(|value| format!("{selector} {value}"));
    let measure_turn = |turn: usize| {
        let previous = convar::get(variables[0].0).unwrap();
        let start = Instant::now();
        console.run(&mut (), &lines[turn % 2]).unwrap();
        let time = start.elapsed().as_secs_f64();
        assert_ne!(convar::get(variables[0].0).unwrap(), previous);
        time
    };
    [(0..TURN_COUNT).map(measure_turn).fold(f64::MAX, f64::min), 0.01 / 60.0]
}
