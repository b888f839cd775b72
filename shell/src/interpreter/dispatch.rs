//! Decides what a statement is: a command, an alias, a place to show or set, or an expression.

use convar_core::internal::registry;
use convar_core::internal::words::{bare_len, first_word, starts_quote, trim_start};
use convar_core::{Error, ErrorKind, Origin, Result, Words};

use super::assignment::assign;
use super::print::{print_expression, print_group, show_place};
use super::renames::set_converted;
use super::script::run_definition;
use super::set::{run_set, run_seta, set_or_copy, store_guess, warn_undeclared};
use crate::call::Call;
use crate::expr::format::is_format;
use crate::expr::host::Host;
use crate::expr::operator::{parse_assignment, starts_with_operator_word};
use crate::expr::parser::is_constant;
use crate::path::parse::{parse_operand_place, parse_place};
use crate::path::place::Place;
use crate::path::tokens::measure_name;
use crate::support::context::Mode;
use crate::support::pattern::list_group;

#[inline]
pub fn dispatch_statement(call: &mut Call, text: &str) -> Result<()> {
    // These two commands are most of a config file, so they skip the command table.
    match text.as_bytes() {
        [b's', b'e', b't', b' ', 0x21..=0xff, ..] if call.runtime.is_set_direct() => {
            run_set(call, &text[4..])
        }
        [b's', b'e', b't', b'a', b' ', 0x21..=0xff, ..] if call.runtime.is_set_direct() => {
            run_seta(call, &text[5..])
        }
        _ => dispatch_by_word(call, text),
    }
}

fn dispatch_by_word(call: &mut Call, text: &str) -> Result<()> {
    let (word, rest) = text.split_at(bare_len(text.as_bytes()));
    let dispatcher = call.dispatcher;
    match dispatcher.run_command(call, word, rest) {
        Some(result) => result,
        None => dispatch_non_command(call, text, (word, rest)),
    }
}

/// `word` is the first word of `text`, and `rest` follows it.
#[inline]
fn dispatch_non_command(call: &mut Call, text: &str, (word, rest): (&str, &str)) -> Result<()> {
    match call.runtime.aliases.by_name.get(word).cloned() {
        Some(alias) if rest.is_empty() => run_definition(call, &alias),
        Some(_) => Err(create_alias_error(word, rest)),
        // Such a statement would reach `dispatch_expression` after its first operand is parsed.
        None if call.context.mode != Mode::File && continues_with_operator(word, rest) => {
            print_expression(call, text)
        }
        None if word.starts_with(|c: char| c.is_alphanumeric() || c == '_') => {
            dispatch_place(call, text)
        }
        None => dispatch_symbol(call, text, word),
    }
}

#[inline]
fn continues_with_operator(first_word: &str, rest: &str) -> bool {
    rest.strip_prefix(' ').is_some_and(starts_with_operator_word)
        && first_word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte))
}

#[cold]
fn create_alias_error(name: &str, arguments: &str) -> Error {
    Error::new(ErrorKind::Syntax, "is an alias, which takes no arguments")
        .about(name)
        .pointing_at(trim_start(arguments))
}

/// Dispatches a statement that starts with a name or a digit.
#[inline(never)]
fn dispatch_place(call: &mut Call, text: &str) -> Result<()> {
    let mut place = Place::for_state();
    let after_place = match parse_place(call, text, &mut place) {
        Ok(rest) => rest,
        Err(error) => return set_converted(call, text, error).map(drop),
    };
    if after_place.starts_with('(') || !is_known(call, &place) {
        return dispatch_unknown(call, text, place.text, after_place);
    }
    if call.context.is_command_line()
        && place.variable().is_some_and(|variable| !variable.is_declared())
    {
        warn_undeclared(call, place.text);
    }
    let value = trim_start(after_place);
    let is_attached = value.len() == after_place.len();
    if value.is_empty() && call.context.write.origin == Origin::CommandLine {
        let error = Error::new(ErrorKind::Syntax, "has no value").about(&place);
        Err(error.with_hint("give one that starts with `-` or `+` as `--set NAME=VALUE`"))
    } else if value.is_empty() {
        show_place(call, &mut place)
    } else if let Some((operator, expression)) = parse_assignment(value)
        && (is_attached || !is_text_with_operator(call, &mut place, value, expression))
    {
        assign(call, &mut place, operator, expression)
    } else if starts_with_operator_word(value)
        || is_attached && !starts_quote(value.as_bytes())
        || call.context.mode != Mode::File && is_format(value)
    {
        dispatch_expression(call, text)
    } else {
        set_or_copy(call, &mut place, value)
    }
}

/// For a string, an operator that is attached to the text after it is part of that text: `name =Bob=`.
fn is_text_with_operator(
    call: &Call,
    place: &mut Place,
    value: &str,
    after_operator: &str,
) -> bool {
    let operator = &value[..value.len() - after_operator.len()];
    operator.ends_with('=')
        && !after_operator.is_empty()
        && !starts_quote(after_operator.as_bytes())
        && place.get_leaf_type(call.state).is_ok_and(|ty| ty.is_some_and(|ty| ty.is_textual()))
}

/// Dispatches a statement that starts with a quote, a bracket or an operator.
#[inline(never)]
fn dispatch_symbol(call: &mut Call, text: &str, word: &str) -> Result<()> {
    // Source writes some files as `"name" "value"`.
    if let Some((name, rest)) = first_word(text).filter(|(name, _)| name.quoted) {
        let is_name = call.has_command(&name.text) || registry::lookup_any(&name.text).is_some();
        let is_bare_word =
            !name.text.is_empty() && bare_len(name.text.as_bytes()) == name.text.len();
        if is_bare_word && (is_name || call.context.mode == Mode::File) {
            return dispatch_statement(call, &format!("{} {rest}", name.text));
        }
    }
    match text.as_bytes() {
        [b'+' | b'-', b'a'..=b'z' | b'A'..=b'Z', ..] if !is_operand(call, &word[1..]) => {
            Err(call.create_unknown_name_error(word))
        }
        _ => dispatch_expression(call, text),
    }
}

#[inline]
fn is_known(call: &Call, place: &Place) -> bool {
    match place.variable() {
        Some(variable) => {
            variable.is_declared() || call.runtime.undeclared.guessed.get(variable.name()).is_none()
        }
        None => place.has_known_root(call.state),
    }
}

/// Whether `text` starts with a constant, a call or a known place.
fn is_operand(call: &mut Call, text: &str) -> bool {
    let (name, mut place) = (measure_name(text), Place::for_state());
    is_constant(&text[..name.length])
        || parse_operand_place(call, text, name, &mut place)
            .is_ok_and(|rest| rest.starts_with('(') || is_known(call, &place))
}

#[cold]
fn dispatch_unknown(call: &mut Call, text: &str, name: &str, after_name: &str) -> Result<()> {
    let (value, is_file) = (trim_start(after_name), call.context.mode == Mode::File);
    let is_numeral = !is_file && name.starts_with(|c: char| c.is_ascii_digit());
    if is_numeral
        || after_name.starts_with('(')
        || is_constant(name) && (!is_file || value.is_empty())
    {
        return dispatch_expression(call, text);
    }
    let error = call.create_unknown_name_error(name);
    if !is_file && value.is_empty() {
        return print_group(call, list_group(name), error);
    }
    if is_file && !value.is_empty() {
        store_guess(call, name, Words::typed(value.strip_prefix('=').unwrap_or(value)));
    }
    Err(error)
}

#[inline]
fn dispatch_expression(call: &mut Call, text: &str) -> Result<()> {
    if call.context.mode != Mode::File {
        return print_expression(call, text);
    }
    let error = Error::new(ErrorKind::Syntax, "an expression alone does nothing in a file");
    Err(error.with_hint(match call.context.write.origin {
        Origin::CommandLine => "give the name and the value as separate arguments",
        _ => "use `set`, `=` or `print`",
    }))
}
