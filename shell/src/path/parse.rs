//! Parses a path.

use convar_core::internal::walk::Step;
use convar_core::internal::words::{bare_len, first_word, starts_quote, trim_start};
use convar_core::internal::{excerpt, limits, registry};
use convar_core::{Error, ErrorKind, Result, Variable};

use super::place::{Place, Steps};
use super::tokens::{NameExtent, find_segment_end, measure_name};
use crate::state::fields::{Field, FieldTable};
use crate::state::roots::State;

/// What the parser needs to resolve names.
pub trait Resolver {
    fn get_fields(&self) -> &FieldTable;

    fn get_state(&self) -> &dyn State;

    /// Parses the index that `text` starts with, which is not a literal. Returns it, and the text from
    /// its `]` on. An index is evaluated once, so a watch or freeze stays with the element it named.
    fn parse_index<'a>(&mut self, text: &'a str) -> Result<(Step<'a>, &'a str)>;
}

/// A resolver for callers that cannot evaluate an expression. A word in brackets is a key.
pub struct LiteralResolver<'r>(pub &'r FieldTable, pub &'r dyn State);

impl Resolver for LiteralResolver<'_> {
    fn get_fields(&self) -> &FieldTable {
        self.0
    }

    fn get_state(&self) -> &dyn State {
        self.1
    }

    fn parse_index<'a>(&mut self, text: &'a str) -> Result<(Step<'a>, &'a str)> {
        let (key, rest) = text.split_at(measure_name(text).length);
        if !rest.starts_with(']') {
            return Err(create_syntax_error("a number or a key", text));
        }
        Ok((Step::Name(key), rest))
    }
}

#[cold]
fn create_syntax_error(expected: &str, rest: &str) -> Error {
    let actual = if rest.is_empty() { "the end".into() } else { format!("\"{}\"", excerpt(rest)) };
    Error::new(ErrorKind::Syntax, format_args!("expected {expected}, not {actual}"))
        .pointing_at(rest)
}

/// The variable called `name`, unless a field has that name too.
#[inline]
pub fn find_variable(fields: &FieldTable, name: &str) -> Result<Option<&'static Variable>> {
    Ok(registry::lookup(name)?.filter(|_| fields.get(name).is_none()))
}

/// Parses all of `text`, whose indices must be literals. The empty path is the state itself.
pub fn parse_literal_place<'a>(
    fields: &FieldTable,
    state: &dyn State,
    text: &'a str,
) -> Result<Place<'a>> {
    let mut place = Place::for_state();
    if text.is_empty() {
        return Ok(place);
    }
    match parse_place(&mut LiteralResolver(fields, state), text, &mut place)? {
        "" => Ok(place),
        rest => Err(create_syntax_error("the end of the path", rest)),
    }
}

/// Parses the path that `text` starts with into the empty `place`, and returns the rest. The path may
/// be in quotes, and a variable whose name is the whole first word wins even if that has a `-`.
#[inline]
pub fn parse_place<'a>(
    resolver: &mut dyn Resolver,
    text: &'a str,
    place: &mut Place<'a>,
) -> Result<&'a str> {
    parse_measured_place(resolver, text, measure_name(text), place)
}

/// [`parse_place`] for a caller that has measured the `name` that `text` starts with.
#[inline]
pub fn parse_measured_place<'a>(
    resolver: &mut dyn Resolver,
    text: &'a str,
    name: NameExtent,
    place: &mut Place<'a>,
) -> Result<&'a str> {
    if let Some(b'-' | b'.' | b'"') = text.as_bytes().get(name.length)
        && let Some(rest) = parse_whole_word(resolver, text, name.length, place)?
    {
        return Ok(rest);
    }
    parse_operand_place(resolver, text, name, place)
}

#[cold]
fn parse_whole_word<'a>(
    resolver: &mut dyn Resolver,
    text: &'a str,
    name_length: usize,
    place: &mut Place<'a>,
) -> Result<Option<&'a str>> {
    if text.starts_with('"')
        && let Some((word, rest)) = first_word(text)
    {
        return match parse_place(resolver, &word.source[1..1 + word.text.len()], place)? {
            "" => Ok(Some(rest)),
            inner_rest => Err(create_syntax_error("the closing quote", inner_rest)),
        };
    }
    let (word, rest) = text.split_at(bare_len(text.as_bytes()));
    let variable = find_variable(resolver.get_fields(), word)?.filter(|_| word.len() > name_length);
    Ok(variable.map(|variable| {
        (place.root, place.text) = (Some(variable), word);
        rest
    }))
}

/// [`parse_place`] in an expression, where `-` is an operator.
#[inline]
pub fn parse_operand_place<'a>(
    resolver: &mut dyn Resolver,
    text: &'a str,
    name: NameExtent,
    place: &mut Place<'a>,
) -> Result<&'a str> {
    if name.length == 0 {
        return Err(create_syntax_error("a name", text));
    }
    let mut length = parse_root(resolver, &text[..name.length], name.first_segment_length, place)?;
    if matches!(text.as_bytes().get(length), Some(b'.' | b'[')) {
        length = parse_steps(resolver, text, length, &mut place.steps)?;
    }
    let rest;
    (place.text, rest) = text.split_at(length);
    Ok(rest)
}

/// Finds the variable or field with the longest name that is a prefix of the dotted `name`, or else
/// takes its first segment as a member of the state. Returns the length that it consumed.
#[inline]
fn parse_root<'a>(
    resolver: &mut dyn Resolver,
    name: &'a str,
    first_segment_length: usize,
    place: &mut Place<'a>,
) -> Result<usize> {
    let mut prefix = name;
    loop {
        let fields = resolver.get_fields().get(prefix);
        // A placeholder has no parts, so it only counts as the whole name.
        let is_whole_name = prefix.len() == name.len() && fields.is_none();
        let variable =
            registry::lookup(prefix)?.filter(|variable| variable.is_declared() || is_whole_name);
        match (variable, fields) {
            (_, Some(fields)) => enter_field(resolver, select_field(fields, variable)?, place)?,
            (Some(_), None) => place.root = variable,
            (None, None) if prefix.len() > first_segment_length => {
                // No longer name exists, so a long path takes a bounded number of lookups.
                let head = &prefix.as_bytes()[..prefix.len().min(limits::MAX_NAME_BYTES + 1)];
                let last_dot = head.iter().rposition(|&byte| byte == b'.');
                prefix = &prefix[..last_dot.unwrap_or(first_segment_length)];
                continue;
            }
            (None, None) => place.steps.push(Step::Name(prefix)),
        }
        return Ok(prefix.len());
    }
}

fn select_field(fields: &[&'static Field], namesake: Option<&Variable>) -> Result<&'static Field> {
    if let ([field], None) = (fields, namesake) {
        return Ok(field);
    }
    let locations =
        fields.iter().map(|field| field.location).chain(namesake.map(Variable::location));
    Err(registry::create_duplicate_error(fields[0].name, locations.collect()))
}

fn enter_field(resolver: &dyn Resolver, field: &'static Field, place: &mut Place) -> Result<()> {
    let root =
        field.root.find_name(resolver.get_state()).map_err(|error| error.about(field.name))?;
    place.steps.extend((!root.is_empty()).then_some(Step::Name(root)));
    let resolver = &mut LiteralResolver(resolver.get_fields(), resolver.get_state());
    parse_steps(resolver, field.path, 0, &mut place.steps).map(drop)
}

/// Parses the steps from `index` of `text` on, and returns the index of their end.
fn parse_steps<'a>(
    resolver: &mut dyn Resolver,
    text: &'a str,
    mut index: usize,
    steps: &mut Steps<'a>,
) -> Result<usize> {
    for step_count in steps.len().. {
        limits::check_depth("the path", step_count)?;
        let start = index + 1;
        match text.as_bytes().get(index) {
            Some(b'.') => {
                index = find_segment_end(text, start);
                match &text[start..index] {
                    "" => index = parse_symbolic_member(text, start, steps)?,
                    name => steps.push(Step::Name(name)),
                }
            }
            Some(b'[') => match parse_short_index(&text.as_bytes()[start..]) {
                Some((number, length)) => {
                    steps.push(Step::Index(number));
                    index = start + length;
                }
                None => index = text.len() - parse_brackets(resolver, &text[start..], steps)?.len(),
            },
            _ => break,
        }
    }
    Ok(index)
}

/// Parses the `*` or negative index that follows a dot at `start`, and returns the index of its end.
#[cold]
fn parse_symbolic_member<'a>(text: &'a str, start: usize, steps: &mut Steps<'a>) -> Result<usize> {
    let (step, end) = match text.as_bytes()[start..] {
        [b'*', ..] => (Step::All, start + 1),
        [b'-', b'0'..=b'9', ..] => {
            let end = find_segment_end(text, start + 1);
            (Step::Name(&text[start..end]), end)
        }
        _ => return Err(create_syntax_error("a member after the dot", &text[start..])),
    };
    steps.push(step);
    Ok(end)
}

/// The usual index: up to nine digits without padding. Returns it, and its length including the `]`.
#[inline]
fn parse_short_index(text: &[u8]) -> Option<(i64, usize)> {
    let mut number = 0;
    for (length, &byte) in text.iter().enumerate().take(10) {
        match byte {
            b']' if length > 0 => return Some((number, length + 1)),
            b'0'..=b'9' if number > 0 || length == 0 => {
                number = 10 * number + i64::from(byte - b'0')
            }
            _ => break,
        }
    }
    None
}

#[inline(never)]
fn parse_brackets<'a>(
    resolver: &mut dyn Resolver,
    text: &'a str,
    steps: &mut Steps<'a>,
) -> Result<&'a str> {
    let text = trim_start(text);
    let literal = parse_literal_index(text).filter(|(_, rest)| trim_start(rest).starts_with(']'));
    let (step, rest) = literal.map_or_else(|| resolver.parse_index(text), Ok)?;
    steps.push(step);
    trim_start(rest).strip_prefix(']').ok_or_else(|| create_syntax_error("`]`", rest))
}

fn parse_literal_index(text: &str) -> Option<(Step<'_>, &str)> {
    match text.as_bytes() {
        [b'*', ..] => Some((Step::All, &text[1..])),
        bytes if starts_quote(bytes) => {
            first_word(text).map(|(word, rest)| (Step::key(&word.text), rest))
        }
        bytes => {
            let length = bytes.iter().position(|&byte| !byte.is_ascii_digit() && byte != b'-')?;
            let (digits, rest) = text.split_at(length);
            let index = digits.parse().ok()?;
            // In a map of strings, `010` is a different key than `10`.
            let is_padded = matches!(digits.as_bytes(), [b'0', _, ..] | [b'-', b'0', ..]);
            Some((if is_padded { Step::Name(digits) } else { Step::Index(index) }, rest))
        }
    }
}

/// The place that all of `text` names, if its root exists.
pub fn find_existing_place<'a>(resolver: &mut dyn Resolver, text: &'a str) -> Option<Place<'a>> {
    // A number is never a place, although a tuple at the root has members with such names.
    if starts_quote(text.as_bytes()) || text.parse::<f64>().is_ok_and(f64::is_finite) {
        return None;
    }
    let mut place = Place::for_state();
    let rest = parse_place(resolver, text, &mut place).ok()?;
    (rest.is_empty() && place.has_known_root(resolver.get_state())).then_some(place)
}
