//! Rows on expressions and assignments. Both sides parse, evaluate and format the result.

use std::collections::BTreeMap;
use std::hint::black_box;

use convar::{Console, console_field};

use crate::table::{Row, Table, Times, measure};

const REPETITIONS: usize = 1_000;

console_field! {
    static A: f64 = 3.25;
    static B: f64 = 10.5;
    static C: f64 = 0.75;
    static JUMP_HEIGHT: f64 = 1.5;
    static GRAVITY: f64 = 9.8;
}

pub fn compare_expressions(table: &mut Table) {
    let plain = ["a * 2 + b / 4", "(a+b)*(b-c)", "jump_height * gravity - 0.125 * c + 100"];
    table.compare_each(Row("a plain expression", "`fasteval`", 4.0), plain, measure_statement);
    let calls =
        ["max(a, b) + abs(c)", "sin(a) * cos(b)", "min(floor(gravity), jump_height * 2, 7)"];
    table.compare_each(
        Row("an expression with functions", "`fasteval`", 2.0),
        calls,
        measure_statement,
    );
    let assignments = ["a = b*1.5+c", "jump_height = gravity / 4 - c", "a = (b + 1) * (c - 2)"];
    table.compare_each(Row("an assignment", "`fasteval`", 2.0), assignments, measure_statement);
}

fn measure_statement(statement: &str) -> Times {
    let variables = [&A, &B, &C, &JUMP_HEIGHT, &GRAVITY];
    let mut values = BTreeMap::from(variables.map(|variable| (variable.name(), variable.get())));
    let mut run_peer = || match black_box(statement).split_once(" = ") {
        None => fasteval::ez_eval(statement, &mut values).unwrap().to_string(),
        Some((name, expression)) => {
            let value = fasteval::ez_eval(expression, &mut values).unwrap();
            *values.get_mut(name).unwrap() = value;
            format!("{name} = {value}")
        }
    };
    let mut console = Console::new();
    assert_eq!(console.run(&mut (), statement).unwrap(), run_peer());
    measure(
        REPETITIONS,
        || {
            (0..REPETITIONS)
                .for_each(|_| drop(black_box(console.run(&mut (), black_box(statement)))))
        },
        || (0..REPETITIONS).for_each(|_| drop(black_box(run_peer()))),
    )
}
