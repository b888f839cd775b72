//! Reads JSON from its tokens, without a syntax tree. A game's state can be large, so the caller takes the items
//! of a container one at a time, and builds data only for those.

use std::borrow::Cow;
use std::mem::discriminant;

use convar_core::{Data, Result};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::json::{SYNTAX, explain_failure};
use super::limits::{Limits, TokenCounter};
use crate::reader::DataReader;
use crate::text::check_decoded;

const SCANNER_OPTIONS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: SYNTAX.allow_single_quoted_strings,
    allow_hexadecimal_numbers: SYNTAX.allow_hexadecimal_numbers,
    allow_unary_plus_numbers: SYNTAX.allow_unary_plus_numbers,
    allow_bare_decimal_point_numbers: SYNTAX.allow_bare_decimal_point_numbers,
    allow_non_finite_numbers: SYNTAX.allow_non_finite_numbers,
    allow_extended_string_escapes: SYNTAX.allow_extended_string_escapes,
};

/// A cursor in a JSON text. It is at a value, until that has been read or entered.
pub(crate) struct JsonReader<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    counter: TokenCounter,
    /// The number of open containers.
    depth: usize,
    /// The first token that has not been consumed, or `None` at the end.
    token: Option<Token<'a>>,
}

impl<'a> JsonReader<'a> {
    /// A cursor at the one value of `text`. All of the text is validated first, since some of the
    /// writes that the caller makes while reading may be irreversible.
    pub fn new(text: &'a str) -> Result<Self> {
        let is_valid = Self::start(text)
            .is_some_and(|mut reader| reader.skip_value().is_some() && reader.token.is_none());
        Self::start(text).filter(|_| is_valid).ok_or_else(|| explain_failure(text))
    }
}

impl DataReader for JsonReader<'_> {
    fn enter(&mut self, is_object: bool) -> Result<bool> {
        let is_expected = match self.token {
            Some(Token::OpenBrace) => is_object,
            Some(Token::OpenBracket) => !is_object,
            _ => false,
        };
        self.read_or_fail(
            |reader| if is_expected { reader.advance().map(|_| true) } else { Some(false) },
        )
    }

    fn next_item(&mut self, is_first: bool) -> Result<bool> {
        self.read_or_fail(|reader| reader.find_item(&Token::CloseBracket, is_first))
    }

    fn next_key(&mut self, is_first: bool) -> Result<Option<String>> {
        self.read_or_fail(|reader| Some(reader.find_key(is_first)?.map(Cow::into_owned)))
    }

    fn read_data(&mut self) -> Result<Data> {
        self.read_or_fail(Self::read_value)
    }
}

/// Here `None` is a failure.
impl<'a> JsonReader<'a> {
    fn read_or_fail<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T> {
        read(self).ok_or_else(|| explain_failure(self.text))
    }

    fn start(text: &'a str) -> Option<Self> {
        let (scanner, counter) =
            (Scanner::new(text, &SCANNER_OPTIONS), TokenCounter::new(Limits::STATE));
        let mut reader = Self { text, scanner, counter, depth: 0, token: None };
        reader.advance().map(|()| reader)
    }

    /// Moves to the next token that is not a comment.
    fn advance(&mut self) -> Option<()> {
        loop {
            self.token = self.scanner.scan().ok()?;
            let is_node = match self.token {
                None => return Some(()),
                Some(Token::CommentLine(_) | Token::CommentBlock(_)) => continue,
                Some(Token::OpenBrace | Token::OpenBracket) => {
                    self.depth += 1;
                    true
                }
                Some(Token::CloseBrace | Token::CloseBracket) => {
                    self.depth = self.depth.checked_sub(1)?;
                    false
                }
                Some(ref token) => matches!(token, Token::Colon),
            };
            return self.counter.count_token(0, self.depth, is_node).ok();
        }
    }

    /// Moves to the container's next item, or past its `closing_token`. A comma may follow the last item.
    #[inline]
    fn find_item(&mut self, closing_token: &Token, is_first: bool) -> Option<bool> {
        let has_comma = !is_first && matches!(self.token, Some(Token::Comma));
        if has_comma {
            self.advance()?;
        }
        if discriminant(self.token.as_ref()?) == discriminant(closing_token) {
            return self.advance().map(|()| false);
        }
        (is_first || has_comma).then_some(true)
    }

    #[inline]
    fn find_key(&mut self, is_first: bool) -> Option<Option<Cow<'a, str>>> {
        if !self.find_item(&Token::CloseBrace, is_first)? {
            return Some(None);
        }
        let Token::String(key) = self.token.take()? else { return None };
        self.advance().filter(|()| matches!(self.token, Some(Token::Colon)))?;
        self.advance().map(|()| Some(key))
    }

    fn skip_value(&mut self) -> Option<()> {
        let (token, mut is_first) = (self.token.take()?, true);
        if let Token::String(_) = token {
            check_decoded(&self.text[self.scanner.token_start()..self.scanner.token_end()]).ok()?;
        }
        self.advance()?;
        loop {
            let has_item = match token {
                Token::OpenBracket => self.find_item(&Token::CloseBracket, is_first)?,
                Token::OpenBrace => self.find_key(is_first)?.is_some(),
                Token::Null | Token::Boolean(_) | Token::Number(_) | Token::String(_) => false,
                _ => return None,
            };
            if !has_item {
                return Some(());
            }
            is_first = false;
            self.skip_value()?;
        }
    }

    fn read_value(&mut self) -> Option<Data> {
        let data = match self.token.take()? {
            Token::Null => Data::Null,
            Token::Boolean(value) => Data::Bool(value),
            Token::Number(text) => Data::Number(text.into()),
            Token::String(text) => Data::Text(text.into_owned()),
            Token::OpenBracket => return self.read_list(),
            Token::OpenBrace => return self.read_map(),
            _ => return None,
        };
        self.advance().map(|()| data)
    }

    fn read_list(&mut self) -> Option<Data> {
        let mut items = Vec::new();
        self.advance()?;
        while self.find_item(&Token::CloseBracket, items.is_empty())? {
            items.push(self.read_value()?);
        }
        Some(Data::List(shrink_sparse(items)))
    }

    fn read_map(&mut self) -> Option<Data> {
        let mut entries = Vec::new();
        self.advance()?;
        while let Some(key) = self.find_key(entries.is_empty())? {
            entries.push((key.into_owned(), self.read_value()?));
        }
        Some(Data::Map(shrink_sparse(entries)))
    }
}

/// Spare capacity would multiply the size of a tree of many small containers.
fn shrink_sparse<T>(mut items: Vec<T>) -> Vec<T> {
    if items.len() <= items.capacity() / 2 {
        items.shrink_to_fit();
    }
    items
}
