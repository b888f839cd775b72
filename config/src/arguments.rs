//! The command line as statements.

use std::borrow::Cow;
use std::iter::once;

use convar_core::internal::words::{quote, quote_if_needed};

/// The statements among `args`. Words that belong to the game are passed over.
pub(crate) fn statements(args: &[String]) -> Vec<String> {
    let mut args = args.iter().map(String::as_str).peekable();
    let mut statements = Vec::new();
    while let Some(arg) = args.next() {
        let mut values = std::iter::from_fn(|| args.next_if(|word| !is_option(word)));
        if arg == "--set" {
            statements.push(assignment(values.next().unwrap_or_default()));
        } else if let Some(pair) = arg.strip_prefix("--set=") {
            statements.push(assignment(pair));
        } else if let Some(command) = arg.strip_prefix('+').filter(|_| is_option(arg)) {
            statements.push(statement(once(command).chain(values)));
        }
    }
    statements
}

fn assignment(pair: &str) -> String {
    statement(once("set").chain(pair.splitn(2, '=')))
}

fn statement<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(one_word).collect::<Vec<_>>().join(" ")
}

/// A bare `-` or `|` after a name would start an expression.
fn one_word(word: &str) -> Cow<'_, str> {
    if word.contains(char::is_alphanumeric) { quote_if_needed(word) } else { quote(word).into() }
}

fn is_option(word: &str) -> bool {
    word.strip_prefix(['+', '-']).is_some_and(|rest| !rest.is_empty() && !is_number(rest))
}

/// Whether `text` is a number or a percentage, or a vector that starts with one.
fn is_number(text: &str) -> bool {
    let first = text.split([' ', ',', '%']).next().unwrap_or_default();
    match first.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).is_ok(),
        None => first.parse::<f64>().is_ok(),
    }
}
