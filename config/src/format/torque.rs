//! Torque prefs: assignments of constants to globals. Any other script is reported, never run.

use convar_core::{Data, Result};

use super::setting::{Entry, MAX_ENTRY_COUNT, Setting, create_syntax_error};
use crate::split::fault::Fault;
use crate::text::check_decoded;

/// The maximum number of tokens in an assignment. A longer statement is reported as script.
const MAX_TOKEN_COUNT: usize = 4096;

/// The control characters of `\c0` to `\c9`, which skip backspace, tab and the line ends.
const COLOR_CODES: [u8; 10] = [1, 2, 3, 4, 5, 6, 7, 11, 12, 14];

pub(super) fn read_entries(text: &str) -> Vec<Entry> {
    let mut tokens = Tokens { text, at: 0 };
    let (mut entries, mut statement) = (Vec::new(), Vec::new());
    let (mut start, mut depth) = (0, 0_usize);
    while let Some((at, token)) = tokens.next().filter(|_| entries.len() <= MAX_ENTRY_COUNT) {
        if let ("$", 0, ["$", .., "=", value]) = (token, depth, &statement[..])
            && constant(value).is_ok()
        {
            entries.push((start, assignment(&statement)));
            statement.clear();
        }
        if statement.is_empty() {
            start = at;
        }
        match token {
            ";" if statement.is_empty() => continue,
            "{" | "(" => depth += 1,
            "}" | ")" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if statement.len() < MAX_TOKEN_COUNT {
            statement.push(token);
        }
        if depth == 0 && (matches!(token, ";" | "}") || is_open_string(token)) {
            entries.push((start, assignment(&statement)));
            statement.clear();
        }
    }
    if !statement.is_empty() {
        entries.push((start, assignment(&statement)));
    }
    entries
}

fn assignment(tokens: &[&str]) -> Result<Setting> {
    tokens.iter().try_for_each(|token| check_decoded(token))?;
    let (name, indices, value) = match tokens {
        ["$", name, "=", value @ .., ";"] => (name, &[][..], value),
        ["$", name, "[", rest @ .., ";"]
            if let Some(index) = rest.windows(2).position(|pair| pair == ["]", "="]) =>
        {
            (name, &rest[..index], &rest[index + 2..])
        }
        ["$", .., "=", value] if constant(value).is_ok() => {
            return Err(create_syntax_error("the `;` at its end is missing"));
        }
        [.., "/*"] => return Err(Fault::OpenComment.error()),
        [.., last] if is_open_string(last) => {
            return Err(create_syntax_error("a quote is not closed"));
        }
        _ => return Err(script()),
    };
    let mut name = name.to_string();
    for (position, &token) in indices.iter().enumerate() {
        // Torque joins `$a[1, 2]` into `a1_2`.
        name += &match (position % 2, token) {
            (0, _) if token.starts_with(char::is_alphabetic) => token.into(),
            (0, _) => constant(token)?,
            (_, ",") => "_".into(),
            _ => return Err(script()),
        };
    }
    Setting::for_variable(&name, Data::Text(evaluate_value(value)?))
}

/// Evaluates one constant, or strings and integers that are joined by `@`, `SPC`, `TAB` or `NL`.
fn evaluate_value(tokens: &[&str]) -> Result<String> {
    let (pairs, &[last]) = tokens.as_chunks() else { return Err(script()) };
    // The engine reformats any other constant when it converts it to a string.
    let evaluate_operand = |token: &str| {
        let is_integer = token.parse::<i32>().is_ok_and(|number| number.to_string() == token);
        if pairs.is_empty() || is_integer || token.starts_with('"') {
            constant(token)
        } else {
            Err(script())
        }
    };
    let mut text = String::new();
    for &[operand, operator] in pairs {
        text += &evaluate_operand(operand)?;
        text += match operator {
            "@" => "",
            "SPC" => " ",
            "TAB" => "\t",
            "NL" => "\n",
            _ => return Err(script()),
        };
    }
    Ok(text + &evaluate_operand(last)?)
}

fn script() -> convar_core::Error {
    create_syntax_error("skipped, since script is not run").with_hint("expected `$name = value;`")
}

fn constant(token: &str) -> Result<String> {
    let hex = token.strip_prefix("0x").is_some_and(|hex| u64::from_str_radix(hex, 16).is_ok());
    let truth = ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(token));
    match token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) => unescape(inside).ok_or_else(|| {
            create_syntax_error(
                r#"the escapes of a string are \", \', \\, \n, \r, \t, \c0 to \c9, \cr, \cp, \co and \x00 to \x7f"#,
            )
        }),
        None if hex || truth || token.parse::<f64>().is_ok() => Ok(token.into()),
        None => Err(script()),
    }
}

fn unescape(mut rest: &str) -> Option<String> {
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (c, len) = match escape.chars().next()? {
            'n' => ('\n', 1),
            'r' => ('\r', 1),
            't' => ('\t', 1),
            'c' => match *escape.as_bytes().get(1)? {
                digit @ b'0'..=b'9' => (COLOR_CODES[usize::from(digit - b'0')].into(), 2),
                b'r' => ('\x0f', 2),
                b'p' => ('\x10', 2),
                b'o' => ('\x11', 2),
                _ => return None,
            },
            'x' => (u8::from_str_radix(escape.get(1..3)?, 16).ok().filter(u8::is_ascii)?.into(), 3),
            c @ ('"' | '\'' | '\\') => (c, 1),
            _ => return None,
        };
        text.push_str(plain);
        // A leading U+0001 marks a tagged string, so the engine puts `\c1` before a leading `\c0`.
        if text.is_empty() && escape.starts_with("c0") {
            text.push('\x02');
        }
        text.push(c);
        rest = &escape[len..];
    }
    Some(text + rest)
}

fn is_open_string(token: &str) -> bool {
    token.starts_with(['"', '\'']) && !string_len(token).1
}

/// The length of the string that `text` starts with, and whether it is closed on its line.
fn string_len(text: &str) -> (usize, bool) {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\n' | b'\r' => return (at, false),
            _ if !escaped && byte == text.as_bytes()[0] => return (at + 1, true),
            _ => escaped = !escaped && byte == b'\\',
        }
    }
    (text.len(), false)
}

/// Strings, words and single marks, each with its offset. An open comment is the token `/*`.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Option<(usize, &'a str)> {
        let in_word = |c: char| c.is_alphanumeric() || "_:.+-".contains(c);
        loop {
            let (start, rest) = (self.at, &self.text[self.at..]);
            let first = rest.chars().next()?;
            let (len, is_token) = match rest.as_bytes() {
                [b'/', b'/', ..] => (rest.find(['\n', '\r']).unwrap_or(rest.len()), false),
                [b'/', b'*', ..] => match rest[2..].find("*/") {
                    Some(inside) => (inside + 4, false),
                    None => {
                        self.at = self.text.len();
                        return Some((start, "/*"));
                    }
                },
                [b'"' | b'\'', ..] => (string_len(rest).0, true),
                _ if in_word(first) => (rest.find(|c| !in_word(c)).unwrap_or(rest.len()), true),
                _ => (first.len_utf8(), !first.is_whitespace() && first != '\u{feff}'),
            };
            self.at += len;
            if is_token {
                return Some((start, &rest[..len]));
            }
        }
    }
}
