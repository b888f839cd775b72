//! Formats in Rust's syntax: `{:>8.2}`, `{:#x}`.

use std::fmt::Write;

use convar_core::internal::excerpt;
use convar_core::{Error, ErrorKind, Number, Result, Words};

use super::value::{Value, create_arithmetic_error};

/// A width or precision above this is a typo, and would produce a huge line.
const MAX_WIDTH: usize = 256;

#[derive(Clone, Default)]
pub struct Format {
    /// The fill character, and which of `<`, `^` and `>` places the value.
    align: Option<(char, char)>,
    plus: bool,
    alternate: bool,
    zeros: bool,
    width: usize,
    precision: Option<usize>,
    style: Option<char>,
}

/// Whether `text` is a format and nothing else. `{}` is none here, since it may be meant as data.
pub fn is_format(text: &str) -> bool {
    text.strip_prefix("{:")
        .and_then(|rest| rest.strip_suffix('}'))
        .is_some_and(|spec| !spec.contains(' ') && Format::parse(spec).is_some())
}

/// Splits a format off the end of `text`, if its last word is one.
#[inline]
pub fn split_format(text: &str) -> Result<(&str, Option<Format>)> {
    match text.as_bytes() {
        [.., b'}' | b'"'] => split_last_word(text),
        _ => Ok((text, None)),
    }
}

fn split_last_word(text: &str) -> Result<(&str, Option<Format>)> {
    let has_braces = |word: &str| word == "{}" || (word.starts_with("{:") && word.ends_with('}'));
    let Some(word) = Words::typed(text).iter().skip(1).last().filter(|word| has_braces(&word.text))
    else {
        return Ok((text, None));
    };
    let format = Format::parse(word.text[1..word.text.len() - 1].trim_start_matches(':'))
        .ok_or_else(|| {
            let error = Error::new(
                ErrorKind::Syntax,
                format_args!("\"{}\" is not a valid format", excerpt(&word.text)),
            );
            error
                .with_hint("write one as in Rust, such as {:.2}, {:#x} or {:>8}, at most 256 wide")
                .pointing_at(word.source)
        })?;
    Ok((&text[..text.len() - word.source.len()], Some(format)))
}

impl Format {
    fn parse(mut spec: &str) -> Option<Self> {
        let mut format = Self::default();
        let mut chars = spec.chars();
        let is_align = |c: char| matches!(c, '<' | '^' | '>');
        (format.align, spec) = match (chars.next(), chars.next()) {
            (Some(fill), Some(side)) if is_align(side) => (Some((fill, side)), chars.as_str()),
            (Some(side), _) if is_align(side) => (Some((' ', side)), &spec[1..]),
            _ => (None, spec),
        };
        let mut eat = |token: char| spec.strip_prefix(token).map(|rest| spec = rest).is_some();
        (format.plus, format.alternate, format.zeros) = (eat('+'), eat('#'), eat('0'));
        let sizes = spec.strip_suffix(['x', 'X', 'b', 'o', 'e', 'E', '?']).unwrap_or(spec);
        format.style = spec[sizes.len()..].chars().next().filter(|style| *style != '?');
        let (width, precision) = sizes
            .split_once('.')
            .map_or((sizes, None), |(width, precision)| (width, Some(precision)));
        let size = |digits: &str| digits.parse().ok().filter(|size| *size <= MAX_WIDTH);
        format.width = if width.is_empty() { 0 } else { size(width)? };
        format.precision = precision.map_or(Some(None), |digits| size(digits).map(Some))?;
        Some(format)
    }

    pub fn write(&self, value: &Value, out: &mut String) -> Result<()> {
        let numeric = self.style.is_some() || self.precision.is_some();
        let plain =
            if numeric && value.as_typed().is_some() { &value.to_untyped()? } else { value };
        if let Value::List(items) = plain {
            return items.iter().enumerate().try_for_each(|(index, item)| {
                out.push_str(if index > 0 { " " } else { "" });
                self.write(item, out)
            });
        }
        let start = out.len();
        let digits_at = match plain.as_number().filter(|number| !matches!(number, Number::Nanos(_)))
        {
            Some(number) => Some(self.write_number(number, out)?),
            // A precision cuts text short, but `500ms` cut short is another value.
            None if self.style.is_some()
                || (numeric && !matches!(plain, Value::Text(_) | Value::None)) =>
            {
                return Err(create_arithmetic_error(format_args!(
                    "this format needs a number, not {}",
                    plain.describe_type()
                )));
            }
            None => {
                plain.push_to(out);
                let precision = self.precision.filter(|_| matches!(plain, Value::Text(_)));
                let cut = precision.and_then(|chars| out[start..].char_indices().nth(chars));
                out.truncate(cut.map_or(out.len(), |(at, _)| start + at));
                None
            }
        };
        let missing = self.width.saturating_sub(out[start..].chars().count());
        let (at, fill, before) = match (digits_at, self.align) {
            (Some(at), _) if self.zeros => (at, '0', missing),
            (_, Some((fill, '<'))) => (start, fill, 0),
            (_, Some((fill, '^'))) => (start, fill, missing / 2),
            (_, Some((fill, _))) => (start, fill, missing),
            (_, None) => (start, ' ', if digits_at.is_some() { missing } else { 0 }),
        };
        (0..before).for_each(|_| out.insert(at, fill));
        out.extend((before..missing).map(|_| fill));
        Ok(())
    }

    /// Returns where the digits start, after any sign and prefix.
    fn write_number(&self, number: Number, out: &mut String) -> Result<usize> {
        let (negative, size) = match number {
            Number::Int(int) => (int < 0, Number::Int(int.saturating_abs())),
            Number::F32(float) => (float.is_sign_negative(), Number::F32(float.abs())),
            other => (other.to_f64().is_sign_negative(), Number::F64(other.to_f64().abs())),
        };
        out.extend(if negative { Some('-') } else { self.plus.then_some('+') });
        if let (true, Some(radix @ ('x' | 'X' | 'b' | 'o'))) = (self.alternate, self.style) {
            out.extend(['0', radix.to_ascii_lowercase()]);
        }
        let (digits_at, real) = (out.len(), size.to_f64());
        let _ = match (self.style.map(|style| style.to_ascii_lowercase()), size, self.precision) {
            (Some('x'), Number::Int(int), _) => write!(out, "{int:x}"),
            (Some('b'), Number::Int(int), _) => write!(out, "{int:b}"),
            (Some('o'), Number::Int(int), _) => write!(out, "{int:o}"),
            (Some('e'), _, Some(precision)) => write!(out, "{real:.precision$e}"),
            (Some('e'), Number::F32(float), None) => write!(out, "{float:e}"),
            (Some('e'), _, None) => write!(out, "{real:e}"),
            (Some(_), ..) => return Err(create_arithmetic_error("this format needs an integer")),
            (None, Number::Int(int), Some(precision @ 1..)) => {
                write!(out, "{int}.{:0precision$}", 0)
            }
            (None, Number::F32(_) | Number::F64(_), Some(precision)) => {
                write!(out, "{real:.precision$}")
            }
            (None, ..) => write!(out, "{size}"),
        };
        if self.style.is_some_and(|style| style.is_ascii_uppercase()) {
            out[digits_at..].make_ascii_uppercase();
        }
        Ok(digits_at)
    }
}
