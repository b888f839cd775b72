//! Words and quotes: how a value is read from a statement, and written back into one.

use std::borrow::Cow;
use std::fmt::Write;

use crate::error::Result;
use crate::support::printable::is_control;

/// The text that a console type is set from.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    source: &'a str,
    verbatim: bool,
}

/// One word of a statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Word<'a> {
    /// The word without its quotes and escapes.
    pub text: Cow<'a, str>,
    /// The word as it was written.
    pub source: &'a str,
    /// Whether it was written in quotes.
    pub quoted: bool,
}

impl<'a> Words<'a> {
    /// Words as they stand in a statement, quotes and all.
    #[inline]
    pub fn typed(source: &'a str) -> Self {
        Self { source: trim(source), verbatim: false }
    }

    /// A value's own text, in which a quote is an ordinary character.
    #[inline]
    pub fn verbatim(source: &'a str) -> Self {
        Self { source, verbatim: true }
    }

    /// The text as it was given.
    #[inline]
    pub fn source(self) -> &'a str {
        self.source
    }

    /// Whether this is a value's own text rather than part of a statement.
    #[inline]
    pub fn is_verbatim(self) -> bool {
        self.verbatim
    }

    /// The words without their quotes, joined by one space.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        let is_delimiter = |byte: u8| byte <= b'"' || byte == b'\'';
        if self.verbatim || !self.source.bytes().any(is_delimiter) {
            return Cow::Borrowed(self.source);
        }
        self.join_words()
    }

    fn join_words(self) -> Cow<'a, str> {
        let mut words = self.iter();
        let mut text = words.next().map_or(Cow::Borrowed(""), |word| word.text);
        for word in words {
            text.to_mut().extend([" ", &word.text]);
        }
        text
    }

    /// [`Words::text`] without outer spaces: what most types parse.
    #[inline]
    pub fn trimmed(self) -> Cow<'a, str> {
        match self.text() {
            Cow::Borrowed(text) => Cow::Borrowed(trim(text)),
            Cow::Owned(text) => Cow::Owned(trim(&text).to_owned()),
        }
    }

    /// Calls `parse` with the text, without outer quotes and whitespace.
    ///
    /// # Errors
    /// Returns the error of `parse`.
    #[inline]
    pub fn read<T>(self, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        // Quotes and whitespace are below `%` and `(`, so these texts have nothing to remove.
        match self.source.as_bytes() {
            [b'%'..=0xff, .., b'('..=0xff] | [b'('..=0xff] => parse(self.source),
            _ => self.read_trimmed(&parse),
        }
    }

    #[inline(never)]
    fn read_trimmed<T>(self, parse: &dyn Fn(&str) -> Result<T>) -> Result<T> {
        match self.source.as_bytes() {
            [b'"', inner @ .., b'"'] if !self.verbatim && inner.iter().all(|&byte| byte > b'"') => {
                parse(&self.source[1..=inner.len()])
            }
            _ => parse(&self.trimmed()),
        }
    }

    /// The words one by one.
    pub fn iter(self) -> impl Iterator<Item = Word<'a>> {
        let mut rest = self.source;
        std::iter::from_fn(move || {
            let (word, after) = first_word(rest)?;
            rest = after;
            Some(word)
        })
    }
}

/// `text` without leading whitespace. As in Quake, every control character is whitespace.
#[inline]
pub fn trim_start(mut text: &str) -> &str {
    while let [..=b' ', ..] = text.as_bytes() {
        text = &text[1..];
    }
    text
}

/// `text` without outer whitespace.
#[inline]
pub fn trim(text: &str) -> &str {
    let mut text = trim_start(text);
    while let [.., ..=b' '] = text.as_bytes() {
        text = &text[..text.len() - 1];
    }
    text
}

/// Whether `text` starts with `"` or `$'`.
#[inline]
pub fn starts_quote(text: &[u8]) -> bool {
    matches!(text, [b'"', ..] | [b'$', b'\'', ..])
}

/// The length of the quoted string that `text` starts with, and whether its quote is closed.
pub fn quoted_len(text: &[u8]) -> (usize, bool) {
    let escapes = text.first() == Some(&b'$');
    let (mut index, closing_quote) = if escapes { (2, b'\'') } else { (1, b'"') };
    while let Some(&byte) = text.get(index) {
        match byte {
            b'\n' | b'\r' => break,
            b'\\' if escapes && matches!(text.get(index + 1), Some(b'\\' | b'\'')) => index += 2,
            _ if byte == closing_quote => return (index + 1, true),
            _ => index += 1,
        }
    }
    (index, false)
}

/// The first word of `text`, and what follows it.
#[inline]
pub fn first_word(text: &str) -> Option<(Word<'_>, &str)> {
    let text = trim_start(text);
    let bytes = text.as_bytes();
    if starts_quote(bytes) {
        let (len, closed) = quoted_len(bytes);
        let (source, rest) = text.split_at(len);
        let inner = &source[..len - usize::from(closed)];
        let text = match inner.strip_prefix("$'") {
            Some(escaped) => Cow::Owned(unescape(escaped).0),
            None => Cow::Borrowed(&inner[1..]),
        };
        return Some((Word { text, source, quoted: true }, rest));
    }
    let (source, rest) = text.split_at(bare_len(bytes));
    (!source.is_empty()).then_some((Word { text: source.into(), source, quoted: false }, rest))
}

/// The length of the unquoted word that `text` starts with.
#[inline]
pub fn bare_len(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += find_byte_below(&text[length..], b'$' + 1);
        if text.get(length).is_none_or(|&byte| byte <= b' ') || starts_quote(&text[length..]) {
            return length;
        }
        length += 1;
    }
}

/// The index of the first byte that is less than `limit`, or else the length of `text`.
#[inline]
fn find_byte_below(text: &[u8], limit: u8) -> usize {
    text.iter().position(|&byte| byte < limit).unwrap_or(text.len())
}

/// Expands the escapes of a `$'…'` string. The flag is false if one is malformed; it then stays.
pub fn unescape(mut escaped: &str) -> (String, bool) {
    let (mut text, mut well_formed) = (String::with_capacity(escaped.len()), true);
    while let Some((plain, rest)) = escaped.split_once('\\') {
        let expansion = parse_escape(rest);
        well_formed &= expansion.is_some();
        let (c, len) = expansion.unwrap_or(('\\', 0));
        text.push_str(plain);
        text.push(c);
        escaped = &rest[len..];
    }
    text.push_str(escaped);
    (text, well_formed)
}

fn parse_escape(text: &str) -> Option<(char, usize)> {
    match text.as_bytes() {
        [c @ (b'\\' | b'\''), ..] => Some((char::from(*c), 1)),
        [b'n', ..] => Some(('\n', 1)),
        [b'r', ..] => Some(('\r', 1)),
        [b't', ..] => Some(('\t', 1)),
        [b'u', b'{', digits @ ..] => {
            let len = digits.iter().take(7).position(|&byte| byte == b'}')?;
            let code = u32::from_str_radix(&text[2..2 + len], 16).ok()?;
            Some((char::from_u32(code)?, len + 3))
        }
        _ => None,
    }
}

/// Appends `text` as one word that can never turn into a command: `"…"`, or `$'…'` where plain
/// quotes cannot hold it.
pub fn push_quoted(text: &str, out: &mut String) {
    // A replacement character marks undecodable bytes in a file, so a real one is escaped.
    let needs_escape = |c: char| is_control(c) || c == char::REPLACEMENT_CHARACTER;
    if !text.contains(|c| c == '"' || needs_escape(c)) {
        return out.extend(["\"", text, "\""]);
    }
    out.push_str("$'");
    for c in text.chars() {
        if c == '\\' || c == '\'' || needs_escape(c) {
            let _ = write!(out, "{}", c.escape_default());
        } else {
            out.push(c);
        }
    }
    out.push('\'');
}

/// `text` as one word of a statement, whatever it holds.
pub fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    push_quoted(text, &mut out);
    out
}

/// Like [`quote`], but leaves a word that needs no quotes as it is.
pub fn quote_if_needed(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+.:%|@".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) { text.into() } else { quote(text).into() }
}
