//! DarkPlaces' expansion of variables in a statement.
//!
//! A *reference* is `$name`, `${name}` or `${$name}`, where the last one reads the name from a
//! variable. In braces, the option `?` makes an unknown name empty and `!` makes it an error.
//! Otherwise an unknown name stays as `$name`. `$$` is one dollar sign.

use std::borrow::Cow;

use convar_core::internal::words::{
    first_word, push_quoted, quote, quote_if_needed, starts_quote, trim,
};
use convar_core::internal::{excerpt, limits};
use convar_core::{Error, ErrorKind, Result, Words};

use crate::split::darkplaces::strip_description;
use crate::split::syntax::is_any_command;

type Lookup<'a> = dyn Fn(&str) -> Option<String> + 'a;

/// Expands the references in the text of one `statement` from the splitter. `lookup` returns the
/// value of a variable, or `None` if it is unknown or secret.
///
/// A value is inserted as text, quoted where necessary, so the result is still one statement. It
/// may be empty. As in the engine, `alias` and `bind` statements are not expanded.
///
/// # Errors
///
/// Fails if the name in `${name !}` is unknown, or the result exceeds the length limit of a line.
pub fn expand_variables<'a>(statement: &'a str, lookup: &Lookup) -> Result<Cow<'a, str>> {
    let is_exempt = |command| is_any_command(command, &["alias", "bind", "in_bind"]);
    if !statement.contains('$')
        || first_word(statement).is_some_and(|(word, _)| is_exempt(word.source))
    {
        return Ok(statement.into());
    }
    let (mut output, mut remainder) = (String::new(), statement);
    while let Some((word, rest)) = first_word(remainder) {
        let start = remainder.len() - rest.len() - word.source.len();
        output += &remainder[..start];
        if word.quoted {
            push_quoted(&expand_text(&word.text, lookup)?, &mut output);
            remainder = rest;
        } else {
            let source;
            (source, remainder) = split_unquoted_word(&remainder[start..]);
            let text = expand_text(source, lookup)?;
            if text == source {
                output += source;
            } else {
                let words: Vec<_> = text.split_ascii_whitespace().map(quote_if_needed).collect();
                output += &words.join(" ");
            }
        }
        check_length(&output)?;
    }
    Ok(trim(&output).to_owned().into())
}

/// Splits after the first unquoted word, which may contain spaces inside `${…}`.
fn split_unquoted_word(text: &str) -> (&str, &str) {
    let (bytes, mut is_in_braces) = (text.as_bytes(), false);
    let end = (1..bytes.len()).find(|&index| {
        is_in_braces = bytes[..index].ends_with(b"${") || is_in_braces && bytes[index] != b'}';
        starts_quote(&bytes[index..]) || bytes[index] <= b' ' && !is_in_braces
    });
    text.split_at(end.unwrap_or(text.len()))
}

fn expand_text(mut text: &str, lookup: &Lookup) -> Result<String> {
    let is_in_name =
        |character: char| character.is_ascii_alphanumeric() || "_-#*".contains(character);
    let mut output = String::new();
    while let Some((before, after)) = text.split_once('$') {
        output += before;
        let reference;
        (reference, text) = match after.as_bytes() {
            [b'$', ..] => ("", &after[1..]),
            [b'{', ..] => match after[1..].split_once('}') {
                Some(parts) => parts,
                None => return Ok(output + "$" + after),
            },
            _ => after
                .split_at(after.find(|character| !is_in_name(character)).unwrap_or(after.len())),
        };
        output += &resolve_reference(reference, lookup)?;
        check_length(&output)?;
    }
    Ok(output + text)
}

/// The text for `reference`, which is given without its `$` and braces. An empty one gives `$`.
fn resolve_reference(reference: &str, lookup: &Lookup) -> Result<String> {
    let (name, options) = reference.split_once(' ').unwrap_or((reference, ""));
    let value = match name.strip_prefix('$') {
        Some(indirect_name) => lookup(indirect_name).and_then(|name| lookup(&name)),
        None if name.is_empty() => None,
        None => lookup(name),
    };
    match value {
        Some(value) => Ok(value),
        None if options.contains('!') => {
            let message =
                format_args!("the required variable ${} cannot be expanded", excerpt(name));
            Err(Error::new(ErrorKind::UnknownName, message))
        }
        None if options.contains('?') => Ok(String::new()),
        None => Ok(format!("${name}")),
    }
}

fn check_length(text: &str) -> Result<()> {
    if text.len() > limits::MAX_LINE_BYTES {
        Err(limits::exceeded("the expanded line", "1 MiB"))
    } else {
        Ok(())
    }
}

/// Rewrites the words of a value so that neither expansion nor the removal of a description changes
/// them when a DarkPlaces file is loaded.
pub fn escape_expansions(literal: &str) -> String {
    let assignment = format!("name {literal}");
    if strip_description(&assignment).len() < assignment.len() {
        return escape_expansions(&quote(&Words::typed(literal).text()));
    }
    let (mut output, mut remainder) = (String::new(), literal);
    while let Some((word, rest)) = first_word(remainder) {
        output += &remainder[..remainder.len() - rest.len() - word.source.len()];
        // The `$` of `$'…'` is part of the quote.
        let (opening, content) = word.source.split_at(usize::from(word.quoted));
        output.extend([opening, &content.replace('$', "$$")]);
        remainder = rest;
    }
    output
}
