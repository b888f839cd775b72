//! The general scanner, which reads any statement: quotes, comments and text outside ASCII.

use convar_core::Words;
use convar_core::internal::limits;
use convar_core::internal::words::{first_word, push_quoted, quoted_len, trim, unescape};

use super::buffer::StatementBuffer;
use super::darkplaces;
use super::fault::Fault;
use super::search::find_special;
use super::statement::{Position, Statement};
use super::syntax::{Dialect, Syntax, is_any_command, is_set_command};

pub(super) struct Scanner<'a> {
    pub script: &'a str,
    pub syntax: Syntax,
    pub position: Position,
}

impl<'a> Scanner<'a> {
    /// Reads the next statement, or returns `None` at the end of the script.
    pub fn read_statement(&mut self) -> Option<Statement<'a>> {
        self.skip_to_statement();
        let Position { offset: start, line } = self.position;
        if start == self.script.len() {
            return None;
        }
        let mut buffer = StatementBuffer::new(self.script, start);
        let (scan_end, fault) = self.scan_statement(&mut buffer);
        let end = buffer.find_last_word_end(scan_end);
        let mut statement = Statement { text: buffer.into_text(scan_end), start, end, line, fault };
        if end - start > limits::MAX_LINE_BYTES {
            statement.fault = Some(Fault::TooLong);
            return Some(statement);
        }
        if !statement.text.is_ascii() {
            self.normalize_unicode(&mut statement);
        }
        if self.syntax == Syntax::File(Dialect::DarkPlaces)
            && let length @ 1.. = darkplaces::get_set_description_length(&statement.text)
        {
            let text = statement.text.to_mut();
            text.truncate(text.len() - length);
        }
        Some(statement)
    }

    fn get_remainder(&self) -> &'a [u8] {
        &self.script.as_bytes()[self.position.offset..]
    }

    /// Moves to the next statement's first byte, past whitespace, separators and comments.
    fn skip_to_statement(&mut self) {
        loop {
            let before = self.position;
            match self.get_remainder() {
                [b'\r', b'\n', ..] => self.position.advance(2, 1),
                [b'\n' | b'\r', ..] => self.position.advance(1, 1),
                [..=b' ' | b';', ..] => self.position.advance(1, 0),
                [b'#', ..] | [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => {
                    if !self.skip_block_comment() {
                        // An unclosed comment is reported as the fault of an empty statement.
                        self.position = before;
                        return;
                    }
                }
                [0x80..=0xff, ..]
                    if let Some(rest) =
                        self.script[before.offset..].strip_prefix(is_unicode_whitespace) =>
                {
                    self.position.offset = self.script.len() - rest.len();
                }
                _ => return,
            }
        }
    }

    fn skip_line(&mut self) {
        let remainder = self.get_remainder();
        let length = memchr::memchr2(b'\n', b'\r', remainder).unwrap_or(remainder.len());
        self.position.advance(length, 0);
    }

    /// Moves past a `/* … */` comment, and returns whether it was closed.
    fn skip_block_comment(&mut self) -> bool {
        let after_opening = &self.script[self.position.offset + 2..];
        let closing = after_opening.find("*/");
        let body = &after_opening[..closing.unwrap_or(after_opening.len())];
        let line_count = body.matches(['\n', '\r']).count() - body.matches("\r\n").count();
        self.position.advance(2 + body.len() + closing.map_or(0, |_| 2), line_count as u32);
        closing.is_some()
    }

    /// Moves past a statement and its line comment. Returns the offset at which its text ends.
    fn scan_statement(&mut self, buffer: &mut StatementBuffer<'a>) -> (usize, Option<Fault>) {
        let (bytes, start) = (self.script.as_bytes(), self.position.offset);
        let mut fault: Option<Fault> = None;
        // The end of the last quoted word or block comment.
        let mut token_end = start;
        // The start of the last quoted word, while no other special byte has followed it.
        let mut quote_start = None;
        loop {
            self.position.offset = find_special(bytes, self.position.offset);
            let offset = self.position.offset;
            let is_word_start = offset == token_end || bytes[offset - 1] <= b' ';
            let is_comment = match self.get_remainder() {
                [] | [b'\n' | b'\r' | b';', ..] => return (offset, fault),
                [b'"', ..] | [b'$', b'\'', ..] => {
                    let quote_fault = self.skip_quote(buffer);
                    fault = fault.filter(|fault| fault.is_fatal()).or(quote_fault).or(fault);
                    (quote_start, token_end) = (Some(offset), self.position.offset);
                    continue;
                }
                [b'/', b'*', ..] if is_word_start => {
                    if !self.skip_block_comment() {
                        return (offset, fault.or(Some(Fault::OpenComment)));
                    }
                    buffer.erase_comment(offset..self.position.offset);
                    (quote_start, token_end) = (None, self.position.offset);
                    continue;
                }
                [b'/', b'/', ..] => {
                    is_word_start || self.syntax != Syntax::Typed && bytes[offset - 1] != b':'
                }
                [b'#'] | [b'#', ..=b' ', ..] if is_word_start => {
                    !is_any_command(trim(&self.script[start..offset]), &["bind", "unbind"])
                }
                [b'#', ..] => quote_start.take().is_some_and(|quote_start| {
                    let (prefix, gap) = (start..quote_start, token_end..offset);
                    let quoted = &self.script[quote_start..token_end];
                    is_comment_after_quote(&self.script[prefix], quoted, &self.script[gap])
                }),
                _ => false,
            };
            if is_comment {
                self.skip_line();
                return (offset, fault);
            }
            self.position.advance(1, 0);
        }
    }

    fn skip_quote(&mut self, buffer: &mut StatementBuffer<'a>) -> Option<Fault> {
        let start = self.position.offset;
        let source = &self.script[start..];
        let (length, is_closed) = match self.syntax {
            Syntax::File(Dialect::DarkPlaces) if source.starts_with('"') => {
                let (text, length, is_closed) = darkplaces::parse_string(source);
                buffer.replace_range(start..start + length, |output| push_quoted(&text, output));
                (length, is_closed)
            }
            _ => quoted_len(source.as_bytes()),
        };
        self.position.advance(length, 0);
        // `push_quoted` escapes U+FFFD, so the statement's text may no longer show it.
        if self.has_undecoded_bytes(&source[..length]) {
            return Some(Fault::BadBytes);
        }
        if source.starts_with('$') && !unescape(&source[2..length]).1 {
            return Some(Fault::BadEscape);
        }
        (!is_closed).then_some(Fault::OpenQuote)
    }

    fn has_undecoded_bytes(&self, text: &str) -> bool {
        self.syntax != Syntax::Typed && text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// Replaces Unicode whitespace outside quotes by spaces, and sets the faults that only text
    /// outside ASCII can have.
    fn normalize_unicode(&self, statement: &mut Statement<'a>) {
        if self.has_undecoded_bytes(&statement.text) {
            statement.fault = Some(Fault::BadBytes);
        }
        if statement.text.contains(is_unicode_whitespace) {
            let (mut text, mut remainder) = (String::new(), &*statement.text);
            while let Some((word, rest)) = first_word(remainder) {
                let source = &remainder[..remainder.len() - rest.len()];
                if word.quoted {
                    text += source;
                } else {
                    text += &source.replace(is_unicode_whitespace, " ");
                }
                remainder = rest;
            }
            statement.text = trim(&text).to_owned().into();
        }
        if Words::typed(&statement.text).iter().any(|word| word.source.starts_with(['“', '”', '„']))
        {
            statement.fault.get_or_insert(Fault::CurlyQuote);
        }
    }
}

/// Whether a `#` starts a comment in a statement that begins with `prefix`, `quoted` and `gap`.
fn is_comment_after_quote(prefix: &str, quoted: &str, gap: &str) -> bool {
    // In `set "fog" #ff0000` the quoted word is a name, so its value follows.
    let is_name = prefix.is_empty() || is_set_command(trim(prefix));
    // In `bind x "fog "#ff0000""` the quote before the `#` opens a nested string.
    let is_nested = || {
        gap.is_empty()
            && quoted.ends_with(" \"")
            && first_word(prefix)
                .is_some_and(|(word, _)| is_any_command(word.source, &["bind", "alias"]))
    };
    trim(gap).is_empty() && !is_name && !is_nested()
}

/// Whitespace outside ASCII, as in text pasted from a web page or in concatenated files.
fn is_unicode_whitespace(character: char) -> bool {
    matches!(character, '\u{200b}' | '\u{feff}')
        || character.is_whitespace() && !character.is_ascii()
}
