//! The results of expressions, compared with an independent evaluator.

use convar::{Call, Command, Console, ErrorKind, Inspect, console_field};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::arithmetic_reference::Value::{Bool, Float, Integer};
use crate::arithmetic_reference::{Expression, Failure, Value, evaluate};
use crate::session::Session;

const CASE_COUNT: usize = 5_000;

console_field! {
    #![console(prefix = "operand_", hidden)]
    static SMALL: i32 = -7;
    static LARGE: u64 = (1 << 53) + 1;
    static FRACTION: f64 = 0.1;
    static ENABLED: bool = true;
}

#[derive(Inspect)]
struct Members {
    member_zero: u8,
    member_minimum: i64,
    member_huge: f64,
}

const INTEGERS: &[(&str, Value)] = &[
    ("1", Integer(1)),
    ("2", Integer(2)),
    ("3", Integer(3)),
    ("12", Integer(12)),
    ("0x1000", Integer(4096)),
    ("18446744073709551615", Integer(u64::MAX as i128)),
    ("operand_small", Integer(-7)),
    ("operand_large", Integer((1 << 53) + 1)),
    ("member_zero", Integer(0)),
    ("member_minimum", Integer(i64::MIN as i128)),
];
const FLOATS: &[(&str, Value)] = &[
    ("0.5", Float(0.5)),
    ("2.75", Float(2.75)),
    ("operand_fraction", Float(0.1)),
    ("member_huge", Float(1e300)),
];
const BOOLS: &[(&str, Value)] = &[("false", Bool(false)), ("operand_enabled", Bool(true))];

const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];
/// The binary operators, from the lowest precedence to the highest.
const PRECEDENCE_LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    COMPARISONS,
    &["|"],
    &["^"],
    &["&", "&^"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
    &["**"],
];

type Expressions = BoxedStrategy<Expression>;

fn generate_leaves(leaves: &'static [(&str, Value)]) -> Expressions {
    select(leaves).prop_map(|(text, value)| Expression::Leaf(text, value)).boxed()
}

fn generate_binary(operands: &Expressions, operators: &'static [&str]) -> Expressions {
    (operands.clone(), select(operators), operands.clone())
        .prop_map(|(left, operator, right)| Expression::Binary(left.into(), operator, right.into()))
        .boxed()
}

/// Applies `operators` and negation to `leaves`, up to two levels deep.
fn generate_numbers(leaves: Expressions, operators: &'static [&str]) -> Expressions {
    (0..2).fold(leaves.clone(), |operands, _| {
        prop_oneof![
            2 => leaves.clone(),
            6 => generate_binary(&operands, operators),
            1 => operands.prop_map(|operand| Expression::Negate(operand.into())),
        ]
        .boxed()
    })
}

fn generate_expressions() -> Expressions {
    let integers = generate_numbers(
        generate_leaves(INTEGERS),
        &["+", "-", "*", "%", "|", "^", "&", "&^", "<<", ">>"],
    );
    let leaves = prop_oneof![generate_leaves(INTEGERS), generate_leaves(FLOATS)].boxed();
    let numbers = generate_numbers(leaves, &["+", "-", "*", "/", "%", "**"]);
    let numbers = prop_oneof![integers, numbers].boxed();
    let conditions = prop_oneof![generate_leaves(BOOLS), generate_binary(&numbers, COMPARISONS)];
    let conditions = conditions.prop_recursive(2, 4, 2, |operands| {
        prop_oneof![
            3 => generate_binary(&operands, &["&&", "||"]),
            1 => operands.prop_map(|operand| Expression::Not(operand.into())),
        ]
    });
    prop_oneof![3 => numbers, 1 => conditions].boxed()
}

/// Writes `expression`, in parentheses if its precedence is below `min_precedence`.
fn format_expression(expression: &Expression, min_precedence: usize, whitespace: &str) -> String {
    let format_unary =
        |operator, operand| format!("({operator}{})", format_expression(operand, usize::MAX, ""));
    match expression {
        Expression::Leaf(text, _) => (*text).into(),
        Expression::Negate(operand) => format_unary('-', operand),
        Expression::Not(operand) => format_unary('!', operand),
        Expression::Binary(left, operator, right) => {
            let precedence =
                PRECEDENCE_LEVELS.iter().position(|level| level.contains(operator)).unwrap();
            // `**` is right-associative, and the other operators are left-associative.
            let is_power = *operator == "**";
            let left = format_expression(left, precedence + usize::from(is_power), whitespace);
            let right = format_expression(right, precedence + usize::from(!is_power), whitespace);
            let text = format!("{left}{whitespace}{operator}{whitespace}{right}");
            if precedence < min_precedence { format!("({text})") } else { text }
        }
    }
}

fn is_text_of(output: &str, expected: Value) -> bool {
    match expected {
        Integer(integer) => output.parse() == Ok(integer),
        Float(float) => output.parse() == Ok(float),
        Bool(boolean) => output.parse() == Ok(boolean),
    }
}

#[test]
fn results_and_errors_match_the_reference_evaluator() {
    let (_guard, mut console) = (convar::test_guard(), Console::new());
    let mut members = Members { member_zero: 0, member_minimum: i64::MIN, member_huge: 1e300 };
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() });
    let inputs = (generate_expressions(), select(&["", " ", "   "][..]));
    let (mut value_count, mut error_count) = (0, 0);
    for _ in 0..CASE_COUNT {
        let (expression, whitespace) = inputs.new_tree(&mut runner).unwrap().current();
        let line = format!("print {}", format_expression(&expression, 0, whitespace));
        let actual = console.run(&mut members, &line).map_err(|error| error.kind());
        match evaluate(&expression) {
            Ok(expected) => {
                let is_expected = actual.as_ref().is_ok_and(|output| is_text_of(output, expected));
                assert!(is_expected, "{line}: expected {expected:?}, got {actual:?}");
                value_count += 1;
            }
            Err(Failure::Error) => {
                assert_eq!(actual, Err(ErrorKind::Arithmetic), "{line}");
                error_count += 1;
            }
            Err(Failure::Unspecified) => assert_ne!(actual, Err(ErrorKind::Panic), "{line}"),
        }
    }
    println!("compared {value_count} values and {error_count} errors in {CASE_COUNT} cases");
    assert!(value_count >= CASE_COUNT / 2 && error_count >= CASE_COUNT / 20);
}

#[test]
fn operands_keep_their_order() {
    let mut session = Session::new();
    session.says("speed - hp; 1 / (speed / 2 - hp / 100); 2 ** bots[1].id", "-99\n-2\n4");
    session.says("speed   -   1 -\t2; false && 1 / 0 > 0; ans", "-2\nfalse\nfalse");
}

#[test]
fn variables_and_commands_are_evaluated_left_to_right() {
    let mut session = Session::new();
    session.console.add_command(Command::new("bump", |call: &mut Call| {
        call.run("set score 100").map(|()| 10)
    }));
    session.says("score 1; score + bump() + score", "111");
}

#[test]
fn computed_index_is_evaluated_before_the_operands() {
    let mut session = Session::new();
    session
        .console
        .add_command(Command::new("bump", |call: &mut Call| call.run("set score 100").map(|()| 0)));
    session.says("score 1; score + lods[bump()]; score 1; 0 + score + lods[bump()]", "110\n110");
}

#[test]
fn secret_operand_is_denied() {
    let mut session = Session::new();
    console_field! {
        #[console(secret, hidden)]
        static OPERAND_PIN: u32 = 1234;
    }
    for line in ["operand_pin + 0", "0 + operand_pin", "print operand_pin"] {
        session.assert_error_kind(line, ErrorKind::Denied);
    }
}

#[test]
fn first_word_parses_as_it_does_after_print() {
    let mut session = Session::new();
    console_field! {
        #[console(name = "speed-score", hidden)]
        static DASHED: i32 = 7;
    }
    session.says("speed-score + 1; print speed-score + 1", "2\n2");
}
