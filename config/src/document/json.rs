//! Parses JSON, with comments and trailing commas.

use convar_core::{Data, Error, Result};
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, parse_to_ast};

use super::limits::{Limits, TokenCounter};
use super::parse_error::ParseError;
use super::tree::{Member, Node};

pub(super) const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

fn parse_value(text: &str, limits: Limits) -> Result<Option<Value<'_>>, ParseError> {
    parse_within_limits(text, limits).map_err(|error| {
        error.refine_reason(text, |visible| parse_within_limits(visible, limits).err())
    })
}

fn parse_within_limits(text: &str, limits: Limits) -> Result<Option<Value<'_>>, ParseError> {
    check_limits(text, limits)?;
    let result = parse_to_ast(text, &CollectOptions::default(), &SYNTAX);
    result.map(|parsed| parsed.value).map_err(|error| {
        let offset = error.range().start;
        let source = text.get(offset..).unwrap_or_default().trim_start_matches('-');
        let reason = match error.kind() {
            _ if source.starts_with("NaN") || source.starts_with("Infinity") => {
                "NaN and Infinity must be in quotes".into()
            }
            // The parser's own message would show a character that may be part of a secret.
            ParseErrorKind::String(_) => "a string is not closed or has a bad escape".into(),
            kind => kind.to_string().to_lowercase(),
        };
        ParseError { offset, reason: format!("not valid JSON: {reason}") }
    })
}

pub(crate) fn check_limits(text: &str, limits: Limits) -> Result<(), ParseError> {
    let (mut counter, mut depth) = (TokenCounter::new(limits), 0_usize);
    let mut scanner = Scanner::new(text, &Default::default());
    // The parser stops at the same invalid token or earlier, and reports it.
    while let Ok(Some(token)) = scanner.scan() {
        let is_opening = matches!(token, Token::OpenBrace | Token::OpenBracket);
        let is_closing = matches!(token, Token::CloseBrace | Token::CloseBracket);
        depth = (depth + usize::from(is_opening)).saturating_sub(is_closing.into());
        counter.count_token(scanner.token_start(), depth, is_opening || token == Token::Colon)?;
    }
    Ok(())
}

/// The root object of a settings file, or `None` if it has only whitespace and comments.
pub(crate) fn parse_root(text: &str) -> Result<Option<Object<'_>>, ParseError> {
    match parse_value(text, Limits::SETTINGS)? {
        None => Ok(None),
        Some(Value::Object(object)) => Ok(Some(object)),
        Some(other) => {
            let reason = "expected a JSON object, in braces".into();
            Err(ParseError { offset: other.start(), reason })
        }
    }
}

pub(crate) fn parse_members(text: &str) -> Result<Vec<Member>, ParseError> {
    Ok(parse_root(text)?.map_or(Vec::new(), |object| convert_object(&object, text)))
}

/// The reason for which `text` could not be read as data.
#[cold]
pub(super) fn explain_failure(text: &str) -> Error {
    let create_error =
        |reason: &str| ParseError { offset: 0, reason: format!("not valid JSON: {reason}") };
    let error = match parse_value(text, Limits::STATE) {
        Ok(Some(value)) => match convert_value(&value, text).into_data() {
            Ok(_) => create_error("it has an unsupported construct"),
            Err(error) => return error,
        },
        Ok(None) => create_error("it holds no value"),
        Err(error) => error,
    };
    error.to_located_error(text)
}

fn convert_object(object: &Object, text: &str) -> Vec<Member> {
    let members = object.properties.iter().map(|property| Member {
        key: property.name.as_str().into(),
        offset: property.name.start(),
        value: convert_value(&property.value, text),
    });
    members.collect()
}

/// Converts a `value` of the document `text`.
pub(crate) fn convert_value(value: &Value, text: &str) -> Node {
    match value {
        Value::NullKeyword(_) => Node::Value(Ok(Data::Null)),
        Value::BooleanLit(boolean) => Node::Value(Ok(Data::Bool(boolean.value))),
        Value::NumberLit(number) => Node::Value(Ok(Data::Number(number.value.into()))),
        Value::StringLit(string) => {
            Node::from_string(&string.value, &text[string.start()..string.end()])
        }
        Value::Array(array) => {
            Node::from_items(array.elements.iter().map(|item| convert_value(item, text)))
        }
        Value::Object(object) => Node::Table(convert_object(object, text)),
    }
}
