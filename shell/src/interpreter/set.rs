//! Sets a place from a literal, copies one place to another, or stores text for an undeclared name.

use convar_core::internal::registry::{self, get_or_create_placeholder};
use convar_core::internal::saving;
use convar_core::{Error, ErrorKind, Kind, Result, Variable, Words};
use convar_types::PlaceholderText;

use super::renames::set_converted;
use crate::call::Call;
use crate::command::arguments::skip_separator;
use crate::expr::host::Host;
use crate::expr::operator::parse_assignment;
use crate::path::parse::{find_existing_place, find_variable, parse_measured_place};
use crate::path::place::Place;
use crate::path::read::NodeKind;
use crate::path::tokens::{NameExtent, measure_name};
use crate::path::wildcard::Pattern;
use crate::support::context::Mode;

/// Beyond this many, a warning about a typo gets no suggestion, since each searches all names.
const MAX_TYPOS_WITH_SUGGESTIONS: usize = 256;

const DESCRIPTION_HINT: &str =
    "if the last word is a description, load the file with `Dialect::DarkPlaces`";

/// Runs the command `set` with the `arguments` PLACE and VALUE.
#[inline]
pub fn run_set(call: &mut Call, arguments: &str) -> Result<()> {
    set_from_arguments(call, arguments, false)
}

/// Runs the command `seta`.
#[inline]
pub fn run_seta(call: &mut Call, arguments: &str) -> Result<()> {
    set_from_arguments(call, arguments, true)
}

fn set_from_arguments(call: &mut Call, arguments: &str, is_seta: bool) -> Result<()> {
    let name = measure_name(arguments);
    // A declared variable that is followed by one value needs no `Place`.
    let variable = if let Some((name, rest)) = arguments.split_at_checked(name.length)
        && let [b' ', 0x21..=0xff, ..] = rest.as_bytes()
        && let value = &rest[1..]
        && !has_description(value)
        && let Ok(Some(variable)) = find_variable(&call.runtime.fields, name)
        && variable.is_declared()
    {
        if let Err(error) = call.writer().set_variable(variable, Words::typed(value)) {
            copy_instead(call, &Place::for_variable(variable), value, error)?;
        }
        Some(variable)
    } else {
        set_place(call, (arguments, name), is_seta)?
    };
    // A shipped file's `seta` marks too, as in Quake. A remote caller's could fill the player's file.
    if let Some(variable) = variable.filter(|_| is_seta && !call.is_remote()) {
        saving::mark_for_saving(variable);
    }
    Ok(())
}

/// Returns the variable that it wrote.
#[inline(never)]
fn set_place(
    call: &mut Call,
    (arguments, name): (&str, NameExtent),
    is_seta: bool,
) -> Result<Option<&'static Variable>> {
    let mut place = Place::for_state();
    let rest = match parse_measured_place(call, arguments, name, &mut place) {
        Ok(rest) => rest,
        Err(error) => return set_converted(call, arguments, error).map(Some),
    };
    let value = skip_separator(rest)?;
    if value.is_empty() {
        let command_name = if is_seta { "seta" } else { "set" };
        return Err(Error::new(ErrorKind::Syntax, "VALUE is missing")
            .about(command_name)
            .with_hint(format_args!("usage: {command_name} PLACE VALUE")));
    }
    if value.len() == rest.len() || value.ends_with('"') {
        check_value_syntax(call, &mut place, rest, value)?;
    }
    if place.variable().is_some_and(|variable| !variable.is_declared()) {
        return store_undeclared(call, place.text, Words::typed(value), false).map(Some);
    }
    match set_or_copy(call, &mut place, value) {
        Ok(()) => Ok(place.variable()),
        Err(error) => {
            let stores_undeclared = is_seta || call.context.mode != Mode::Typed;
            handle_set_error(call, &place, value, error, stores_undeclared)
        }
    }
}

/// `rest` is the text after the place, and `value` is that without leading whitespace.
fn check_value_syntax(call: &Call, place: &mut Place, rest: &str, value: &str) -> Result<()> {
    let create_syntax_error =
        |message: &str| Error::new(ErrorKind::Syntax, message).pointing_at(value);
    if value.len() == rest.len() && parse_assignment(value).is_some() {
        Err(create_syntax_error("`set` takes no `=`").with_hint("leave out one or the other"))
    } else if has_description(value) && !accepts_items(call, place) {
        Err(create_syntax_error("there is an extra quoted word after the value")
            .with_hint(DESCRIPTION_HINT)
            .about(&*place))
    } else {
        Ok(())
    }
}

#[cold]
fn handle_set_error(
    call: &mut Call,
    place: &Place,
    value: &str,
    error: Error,
    stores_undeclared: bool,
) -> Result<Option<&'static Variable>> {
    // `r.fog.density` may be a mod's variable, although `r.fog` is declared.
    let is_undeclared = || {
        place.variable().map_or_else(
            || !place.has_known_root(call.state),
            |_| !place.steps.is_empty() && error.suggestions().is_empty(),
        )
    };
    match error.kind() {
        ErrorKind::Value if has_description(value) => Err(error.with_hint(DESCRIPTION_HINT)),
        ErrorKind::UnknownName if is_undeclared() => match (stores_undeclared, place.variable()) {
            (true, _) => store_undeclared(call, place.text, Words::typed(value), false).map(Some),
            (false, None) => Err(call.create_unknown_name_error(place.text)),
            (false, Some(_)) => Err(error),
        },
        _ => Err(error),
    }
}

/// Whether `value` is two words, of which the second is quoted like a DarkPlaces description.
#[inline]
fn has_description(value: &str) -> bool {
    match value.as_bytes() {
        [b'"', inner @ .., b'"'] if inner.iter().all(|&byte| byte != b'"') => false,
        [.., b'"'] => is_second_word_last_and_quoted(value),
        _ => false,
    }
}

#[cold]
fn is_second_word_last_and_quoted(value: &str) -> bool {
    let mut words = Words::typed(value).iter().skip(1);
    words.next().is_some_and(|second| second.quoted) && words.next().is_none()
}

fn accepts_items(call: &Call, place: &mut Place) -> bool {
    let is_scalar = |kind| {
        matches!(
            kind,
            NodeKind::Leaf(Kind::Text | Kind::Bool | Kind::Integer | Kind::Float | Kind::Choice)
        )
    };
    place.has_wildcard() || place.get_kind(call.state).is_ok_and(|kind| !is_scalar(kind))
}

/// Writes the literal `text`. If the type rejects it and it names a place, copies that place instead.
#[inline]
pub fn set_or_copy(call: &mut Call, place: &mut Place, text: &str) -> Result<()> {
    call.writer()
        .set_words(place, Words::typed(text))
        .or_else(|error| copy_instead(call, place, text, error))
}

#[cold]
fn copy_instead(call: &mut Call, target: &Place, text: &str, error: Error) -> Result<()> {
    if !matches!(error.kind(), ErrorKind::Value | ErrorKind::Shape) {
        return Err(error);
    }
    let source = find_existing_place(call, text).ok_or(error)?;
    copy_place(call, source, target)
}

/// Copies `source` to each match of `target`. Their wildcards stand for the same steps.
pub fn copy_place(call: &mut Call, source: Place, target: &Place) -> Result<()> {
    call.record_text_read(source.variable());
    let (mut source, mut matches) = (Pattern::new(source), target.get_matches());
    while matches.next(call.state)?.is_some() {
        let (target, bindings) = matches.get_current();
        let source = source.instantiate(bindings);
        call.writer().restore_frozen(source);
        let data = source.export(call.state)?;
        call.writer().import(target, &data)?;
    }
    Ok(())
}

/// Stores `words` as the text of the undeclared `name`, and warns if that looks like a typo.
pub fn store_undeclared(
    call: &mut Call,
    name: &str,
    words: Words,
    is_secret: bool,
) -> Result<&'static Variable> {
    let variable = write_placeholder(call, name, words, is_secret)?;
    let undeclared = &mut call.runtime.undeclared;
    undeclared.guessed.remove(name);
    if call.context.is_command_line() {
        warn_undeclared(call, name);
    } else if undeclared.is_typo(name) {
        undeclared.typo_count += 1;
        let candidate_count =
            if undeclared.typo_count <= MAX_TYPOS_WITH_SUGGESTIONS { usize::MAX } else { 0 };
        let warning =
            Error::new(ErrorKind::UnknownName, "is not declared, but is near a name that is")
                .about(name);
        call.warn(
            warning.suggesting(
                name,
                registry::list_visible().map(Variable::name).take(candidate_count),
            ),
        );
    }
    Ok(variable)
}

/// Reports a name on the command line that nothing has declared yet.
#[cold]
pub fn warn_undeclared(call: &mut Call, name: &str) {
    let warning =
        Error::new(ErrorKind::UnknownName, "is an unknown name, so its value is only kept as text");
    call.warn(warning.about(name).suggesting(name, registry::list_visible().map(Variable::name)));
}

/// Stores what a file gave an unknown command, since it may be a variable that is declared later.
pub fn store_guess(call: &mut Call, name: &str, words: Words) {
    let is_declared =
        registry::lookup(name).is_ok_and(|variable| variable.is_some_and(Variable::is_declared));
    if !is_declared && write_placeholder(call, name, words, false).is_ok() {
        // The statement fails, but this write stays.
        call.runtime.journal.open.clear();
        call.runtime.undeclared.guessed.insert(name, ());
    }
}

fn write_placeholder(
    call: &mut Call,
    name: &str,
    words: Words,
    is_secret: bool,
) -> Result<&'static Variable> {
    let is_secret = is_secret || call.runtime.undeclared.is_near_secret(name);
    let variable = get_or_create_placeholder::<PlaceholderText>(name, is_secret)?;
    call.writer().set_variable(variable, words).map(|()| variable)
}
