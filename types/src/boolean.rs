//! True and false.

use convar_core::{ConsoleType, Error, FieldData, Kind, Number, Result, Words};

use crate::cells::BoolCell;
use crate::numeral::parse_integer;

/// `true`/`false`, `1`/`0`, `on`/`off` or `yes`/`no`.
pub struct Bool;

impl ConsoleType for Bool {
    type Value = bool;
    type Cell = BoolCell;
    const NAME: &'static str = "bool";
    const KIND: Kind = Kind::Bool;

    #[inline]
    fn get(value: &bool, _: &FieldData, out: &mut String) {
        if *value { out.push_str("true") } else { out.push_str("false") }
    }

    #[inline]
    fn set(words: Words, _: &FieldData) -> Result<bool> {
        words.read(parse_bool)
    }

    fn choices(_: &FieldData) -> Vec<String> {
        vec!["false".into(), "true".into()]
    }

    #[inline]
    fn number(value: &bool) -> Option<Number> {
        Some(Number::Int((*value).into()))
    }
}

#[inline]
fn parse_bool(text: &str) -> Result<bool> {
    match text {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => parse_other_spelling(text),
    }
}

#[cold]
fn parse_other_spelling(text: &str) -> Result<bool> {
    const WORDS: [&str; 6] = ["false", "true", "off", "on", "no", "yes"];
    if let Some(index) = WORDS.iter().position(|word| word.eq_ignore_ascii_case(text)) {
        return Ok(index % 2 == 1);
    }
    match parse_integer::<u8>(text) {
        Ok(bit @ (0 | 1)) => Ok(bit == 1),
        _ => Err(Error::expected("true or false (or 1/0, on/off, yes/no)").suggesting(text, WORDS)),
    }
}

crate::console_value!(bool => Bool);
