//! Lengths of time.

use std::time::Duration;

use convar_core::internal::AsNumber;
use convar_core::{ConsoleType, Error, FieldData, Kind, Number, Result, Words};

use crate::cells::{StoredCell, stored};

/// A `Duration` with its units: `250ms`, `1.5s`, `1m 30s`. Only zero needs none.
pub struct Time;

impl ConsoleType for Time {
    type Value = Duration;
    type Cell = StoredCell<Duration>;
    const NAME: &'static str = "Duration";
    const KIND: Kind = Kind::Duration;

    fn get(value: &Duration, _: &FieldData, out: &mut String) {
        value.as_number().push_to(out);
    }

    fn set(words: Words, _: &FieldData) -> Result<Duration> {
        words.read(parse)
    }

    fn number(value: &Duration) -> Option<Number> {
        Some(value.as_number())
    }
}

fn parse(text: &str) -> Result<Duration> {
    let refusal = || Error::expected("a duration such as 250ms, 1.5s or 1m 30s");
    if !text.ends_with(char::is_alphabetic) {
        return match text.parse::<f64>() {
            Ok(0.0) => Ok(Duration::ZERO),
            Ok(_) => Err(refusal().with_hint("give a unit")),
            Err(_) => Err(refusal()),
        };
    }
    // humantime reads `1 5s` as 15 seconds, `1M` as a month, and `.5s` not at all.
    let numeral = |c: char| c.is_ascii_digit() || c == '.';
    let words = || text.split_whitespace();
    if words().zip(words().skip(1)).any(|(a, b)| a.ends_with(numeral) && b.starts_with(numeral)) {
        return Err(refusal().with_hint("give a unit after each number"));
    }
    let lower = (text.starts_with('.') || text.contains(char::is_uppercase))
        .then(|| format!("0{}", text.to_lowercase()));
    let (mut rest, mut total) =
        (lower.as_deref().unwrap_or(text), text.starts_with(numeral).then_some(Duration::ZERO));
    // Its own sum of several terms can overflow with a panic.
    while let Some(unit) = rest.find(char::is_alphabetic) {
        let (term, after) =
            rest.split_at(rest[unit..].find(numeral).map_or(rest.len(), |next| unit + next));
        (rest, total) = (
            after,
            total.and_then(|total| total.checked_add(humantime::parse_duration(term).ok()?)),
        );
    }
    total.ok_or_else(|| suggest_unit(refusal(), text))
}

/// Adds the units that are nearest to the first unknown one in `text` as a hint.
#[cold]
fn suggest_unit(error: Error, text: &str) -> Error {
    const UNITS: &str = "ns nsec nanos us usec ms msec millis sec secs second seconds min mins \
        minute minutes hr hrs hour hours day days week weeks month months year years";
    let is_unknown =
        |unit: &&str| humantime::parse_duration(&format!("1{}", unit.to_lowercase())).is_err();
    // A single letter is one edit away from too many units for a suggestion to be useful.
    let mut units = text.split(|c: char| !c.is_alphabetic()).filter(|unit| unit.len() > 1);
    match units.find(is_unknown) {
        Some(unit) => error.suggesting(unit, UNITS.split(' ')),
        None => error,
    }
}

stored!(Duration as (u64, u32), |time| (time.as_secs(), time.subsec_nanos()), |(
    seconds,
    nanos,
)| Some(
    Duration::new(seconds, nanos)
));
crate::console_value!(Duration => Time);
