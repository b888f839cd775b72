//! Parses TOML.

use convar_core::Data;
use toml_edit::{Document, Item, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::limits::{Limits, TokenCounter};
use super::parse_error::ParseError;
use super::tree::{Member, Node};
use crate::text::line_end;

pub(crate) fn parse_document(text: &str) -> Result<Document<&str>, ParseError> {
    parse_within_limits(text).map_err(|error| {
        error.refine_reason(text, |visible_text| parse_within_limits(visible_text).err())
    })
}

fn parse_within_limits(text: &str) -> Result<Document<&str>, ParseError> {
    check_limits(text)?;
    Document::parse(text).map_err(|error| {
        // The error's `Display` would show the line, which may contain a secret.
        let reason = match line_end(text) {
            "\r" => "its line ends must be LF or CRLF, not CR",
            _ => error.message(),
        };
        let offset = error.span().map_or(0, |span| span.start);
        ParseError { offset, reason: format!("not valid TOML: {reason}") }
    })
}

/// Each open bracket and each dot of a key on the path to a token counts as a level of nesting.
/// The parser limits the two separately, which permits a depth of their product.
pub(crate) fn check_limits(text: &str) -> Result<(), ParseError> {
    let mut counter = TokenCounter::new(Limits::TOML);
    // For each open bracket: the depth inside it, and whether it encloses keys.
    let mut brackets = Vec::new();
    let (mut header_depth, mut depth) = (0, 0);
    let (mut is_key, mut is_header) = (true, false);
    for token in Source::new(text).lex() {
        let mut is_node = false;
        match token.kind() {
            TokenKind::Dot if is_key => (depth, is_node) = (depth + 1, true),
            TokenKind::Equals => (is_key, is_node) = (false, true),
            TokenKind::LeftSquareBracket if is_key && brackets.is_empty() => {
                depth = if is_header { depth + 1 } else { 1 };
                (is_header, is_node) = (true, true);
            }
            kind @ (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) => {
                (depth, is_key, is_node) = (depth + 1, kind == TokenKind::LeftCurlyBracket, true);
                brackets.push((depth, is_key));
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = brackets.pop().map_or(depth, |(inner_depth, _)| inner_depth - 1);
            }
            TokenKind::Comma => {
                (depth, is_key) = brackets.last().copied().unwrap_or((depth, is_key))
            }
            TokenKind::Newline if brackets.is_empty() => {
                header_depth = if is_header { depth } else { header_depth };
                (depth, is_key, is_header) = (header_depth, true, false);
            }
            _ => {}
        }
        counter.count_token(token.span().start(), depth, is_node)?;
    }
    Ok(())
}

pub(crate) fn parse_members(text: &str) -> Result<Vec<Member>, ParseError> {
    Ok(convert_table(parse_document(text)?.as_table(), text))
}

fn convert_table(table: &dyn TableLike, text: &str) -> Vec<Member> {
    let mut members = Vec::with_capacity(table.len());
    members.extend(table.iter().map(|(key, item)| Member {
        key: key.into(),
        offset: table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start),
        value: convert_item(item, text),
    }));
    members
}

/// Converts an `item` of the document `text`.
pub(crate) fn convert_item(item: &Item, text: &str) -> Node {
    match item {
        Item::None => Node::Value(Ok(Data::Null)),
        Item::Value(value) => convert_value(value, text),
        Item::Table(table) => Node::Table(convert_table(table, text)),
        Item::ArrayOfTables(tables) => {
            Node::from_items(tables.iter().map(|table| Node::Table(convert_table(table, text))))
        }
    }
}

fn convert_value(value: &Value, text: &str) -> Node {
    let source = value.span().and_then(|span| text.get(span)).unwrap_or_default();
    // The digits as written, so that an `f32` is rounded once and `-0` keeps its sign.
    let get_digits = || source.trim_start_matches('+').replace('_', "");
    Node::Value(Ok(match value {
        Value::String(string) => return Node::from_string(string.value(), source),
        Value::InlineTable(table) => return Node::Table(convert_table(table, text)),
        Value::Array(array) => {
            return Node::from_items(array.iter().map(|item| convert_value(item, text)));
        }
        Value::Boolean(boolean) => Data::Bool(*boolean.value()),
        Value::Integer(number) if source.starts_with('0') => {
            Data::Number(number.value().to_string())
        }
        Value::Float(number) if !number.value().is_finite() => Data::Text(get_digits()),
        Value::Integer(_) | Value::Float(_) => Data::Number(get_digits()),
        Value::Datetime(_) => Data::Text(source.into()),
    }))
}
