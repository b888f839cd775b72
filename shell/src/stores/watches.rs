//! A *watch* is an expression that each `tick` samples.

use std::collections::VecDeque;
use std::fmt;

use convar_core::{ErrorKind, Number, Printable, Result};

use crate::expr::expression::Expression;
use crate::expr::format::Format;
use crate::path::place::Place;
use crate::support::context::Context;
use crate::support::redaction::mask;

pub const MAX_WATCHES: usize = 1_000;
const MAX_SAMPLES: usize = 240;

/// A watched expression. It displays as `player.hp = 90`.
pub struct Watch {
    label: String,
    /// The path, if the expression is one path without a wildcard or a format.
    pub(crate) place: Option<Place<'static>>,
    pub(crate) expression: Box<Expression<'static>>,
    pub(crate) format: Option<Format>,
    /// False once `place` has led to something else than a plain number.
    pub(crate) is_plain_number: bool,
    pub(crate) context: Context,
    value: String,
    /// The number that `value` shows, so that an unchanged one is not formatted again.
    number: Option<Number>,
    is_missing: bool,
    samples: VecDeque<f64>,
}

impl Watch {
    pub(crate) fn new(
        label: &str,
        expression: &Expression,
        format: Option<Format>,
        context: Context,
    ) -> Self {
        let mut expression = Box::new(expression.to_static(&[]));
        let place = expression.as_place().filter(|place| format.is_none() && !place.has_wildcard());
        Self {
            place: place.cloned(),
            is_plain_number: true,
            label: Printable(&mask(label)).to_string(),
            expression,
            format,
            context,
            value: String::new(),
            number: None,
            is_missing: false,
            samples: VecDeque::with_capacity(MAX_SAMPLES),
        }
    }

    /// The expression, as it was typed.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The latest value, or why there is none, with control characters escaped.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Whether the latest sample failed, as it does while the target is absent.
    pub fn is_missing(&self) -> bool {
        self.is_missing
    }

    /// The latest 240 samples that were numbers, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator + Clone {
        self.samples.iter().copied()
    }

    pub(crate) fn get_number(&self) -> Option<Number> {
        self.number
    }

    /// Stores a sample that is displayed as `number` itself.
    #[inline]
    pub(crate) fn record_number(&mut self, number: Number) {
        self.push_sample(number);
        if self.number.replace(number) != Some(number) {
            self.is_missing = false;
            self.value.clear();
            number.push_to(&mut self.value);
        }
    }

    #[inline]
    fn push_sample(&mut self, number: Number) {
        if self.samples.len() == MAX_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(number.to_f64());
    }

    /// Stores a sample: its number, if it is one, and its `text`, which is empty for an unchanged number.
    pub(crate) fn record_sample(&mut self, sample: &Result<Option<Number>>, text: &str) {
        (self.number, self.is_missing) = (*sample.as_ref().unwrap_or(&None), sample.is_err());
        if let Some(number) = self.number {
            self.push_sample(number);
            if text.is_empty() {
                return;
            }
        }
        self.value.clear();
        match sample {
            Ok(_) => self.value.push_str(&Printable(text).text()),
            Err(error) if matches!(error.kind(), ErrorKind::Missing | ErrorKind::Gone) => {
                self.value.push_str("(missing)")
            }
            Err(error) => self.value.extend(["(", &Printable(error.message()).text(), ")"]),
        }
    }

    /// Whether its label is `text`, or a path below that. Whitespace and case are ignored.
    pub(crate) fn matches_label(&self, text: &str) -> bool {
        fn normalize(text: &str) -> impl Iterator<Item = u8> {
            text.bytes().filter(|byte| *byte > b' ').map(|byte| byte.to_ascii_lowercase())
        }
        let mut label = normalize(&self.label);
        normalize(text).all(|byte| label.next() == Some(byte))
            && matches!(label.next(), None | Some(b'.' | b'['))
    }
}

impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {}", self.label, self.value)
    }
}
