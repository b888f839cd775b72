//! How each parameter of a command reads its part of the statement.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use convar_core::internal::get_type;
use convar_core::internal::words::{first_word, starts_quote, trim, trim_start};
use convar_core::{ConsoleType, Error, ErrorKind, FieldData, Kind, Result, Words};
use convar_types::ConsoleValue;

use crate::call::Call;
use crate::call::signature::{Completion, Param, Signature};
use crate::expr::expression::Expression;
use crate::expr::operator::parse_assignment;
use crate::expr::parser::parse_prefix;
use crate::path::parse::parse_place;
use crate::path::place::Place;

/// A type that a command's parameter can have.
#[diagnostic::on_unimplemented(
    message = "a command cannot take a `{Self}`",
    note = "use a type with a console type, or `&mut {Self}` if it is a root of the game's state"
)]
pub trait Argument<'a>: Sized {
    /// What completion offers. By default that depends on the parameter's name.
    const COMPLETION: Completion = Completion::ByName;

    /// Reads the argument from the start of the remaining text.
    ///
    /// # Errors
    /// Fails if that text is not a value of this type.
    fn read(arguments: &mut Arguments<'a>, call: &mut Call) -> Result<Self>;
}

/// A parameter of type `T`.
pub const fn create_param<'a, T: Argument<'a>>(name: &'static str, is_optional: bool) -> Param {
    Param { name: Cow::Borrowed(name), is_optional, completion: T::COMPLETION, completer: None }
}

/// The remaining text of a command's statement.
pub struct Arguments<'a> {
    pub(super) signature: &'a Signature,
    /// It has no outer whitespace.
    pub(super) rest: &'a str,
    /// The number of parameters that have begun to read.
    pub(super) read_count: usize,
}

impl<'a> Arguments<'a> {
    #[inline]
    pub(super) fn new(signature: &'a Signature, text: &'a str) -> Self {
        Self { signature, rest: trim(text), read_count: 0 }
    }

    /// Takes all of the remaining text, as it was typed.
    #[inline]
    pub fn take_rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// Takes the next word, without its quotes.
    pub fn take_word(&mut self) -> Cow<'a, str> {
        let Some((word, rest)) = first_word(self.rest) else { return "".into() };
        self.rest = trim_start(rest);
        word.text
    }

    /// Takes `count` words. A group in brackets or quotes counts as all of them.
    fn take_words(&mut self, count: usize) -> &'a str {
        let is_group = self.rest.starts_with(['(', '[']) || starts_quote(self.rest.as_bytes());
        let (mut rest, mut depth, mut remaining_count) =
            (self.rest, 0, if is_group { 1 } else { count });
        while remaining_count > 0
            && let Some((word, after)) = first_word(rest)
        {
            if !word.quoted {
                depth += word.source.matches(['(', '[']).count() as isize
                    - word.source.matches([')', ']']).count() as isize;
            }
            (rest, remaining_count) = (after, remaining_count - usize::from(depth <= 0));
        }
        let words = &self.rest[..self.rest.len() - rest.len()];
        self.rest = trim_start(rest);
        words
    }

    fn get_current_param(&self) -> Option<&'a Param> {
        self.signature.params.get(self.read_count.checked_sub(1)?)
    }

    #[cold]
    pub(super) fn check_omitted(&self) -> Result<()> {
        match self.get_current_param() {
            Some(param) if !param.may_be_omitted() => {
                Err(self.create_usage_error(format_args!("{param} is missing")))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    pub(super) fn create_usage_error(&self, message: fmt::Arguments) -> Error {
        let error = Error::new(ErrorKind::Syntax, message).about(&self.signature.name);
        error.with_hint(format_args!("usage: {}", self.signature.format_usage()))
    }
}

#[diagnostic::do_not_recommend]
impl<T: ConsoleValue> Argument<'_> for T {
    const COMPLETION: Completion = Completion::Choices(get_type::<T::Type>());

    fn read(arguments: &mut Arguments, _: &mut Call) -> Result<Self> {
        let is_last = arguments.read_count >= arguments.signature.params.len();
        let text =
            if is_last { arguments.take_rest() } else { arguments.take_words(T::Type::WIDTH) };
        let words = Words::typed(if text.is_empty() && T::Type::KIND == Kind::Optional {
            "none"
        } else {
            text
        });
        let result = T::Type::set(words, &FieldData::None);
        result.and_then(|value| T::Type::check(&value, &FieldData::None).map(|()| value)).map_err(
            |error| {
                let param = arguments.get_current_param().map_or("", |param| &param.name);
                error
                    .quoting(&words.text())
                    .pointing_at(text)
                    .about(format_args!("{} {param}", arguments.signature.name))
            },
        )
    }
}

/// A parameter that takes one word, even if it is the last.
pub struct Name<'a>(Cow<'a, str>);

impl<'a> Argument<'a> for Name<'a> {
    fn read(arguments: &mut Arguments<'a>, _: &mut Call) -> Result<Self> {
        Ok(Self(arguments.take_word()))
    }
}

impl Deref for Name<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A parameter that takes the rest of the statement as it was typed, including quotes.
#[derive(Clone, Copy)]
pub struct Rest<'a>(pub &'a str);

impl<'a> Rest<'a> {
    /// The rest as words.
    #[inline]
    pub fn words(self) -> Words<'a> {
        Words::typed(self.0)
    }

    /// The rest as a script. If it starts with a quote, that is its words without their quotes, joined
    /// as Quake 3 and Source join them. Otherwise it is the text as it was typed.
    pub fn script(self) -> Cow<'a, str> {
        if !starts_quote(self.0.as_bytes()) {
            return self.0.into();
        }
        if self.words().iter().nth(1).is_none() {
            return self.words().text();
        }
        let words: Vec<_> = self.words().iter().collect();
        let texts = words.iter().map(|word| trim(&word.text)).filter(|text| !text.is_empty());
        texts.collect::<Vec<_>>().join(" ").into()
    }
}

impl<'a> Argument<'a> for Rest<'a> {
    const COMPLETION: Completion = Completion::Rest;

    #[inline]
    fn read(arguments: &mut Arguments<'a>, _: &mut Call) -> Result<Self> {
        Ok(Self(arguments.take_rest()))
    }
}

impl<'a> Argument<'a> for Place<'a> {
    const COMPLETION: Completion = Completion::Place;

    fn read(arguments: &mut Arguments<'a>, call: &mut Call) -> Result<Self> {
        let mut place = Place::for_state();
        arguments.rest = skip_separator(parse_place(call, arguments.rest, &mut place)?)?;
        Ok(place)
    }
}

/// A `Place` parameter that takes the whole rest, for the command to parse where it needs the path.
/// `set` uses it, because it has to know how the value is separated from the path.
pub(crate) struct UnparsedPlace<'a>(pub &'a str);

impl<'a> Argument<'a> for UnparsedPlace<'a> {
    const COMPLETION: Completion = Completion::Place;

    #[inline]
    fn read(arguments: &mut Arguments<'a>, _: &mut Call) -> Result<Self> {
        Ok(Self(arguments.rest))
    }
}

/// The arguments in the text after a path. Only a quote or an assignment may follow it without
/// whitespace: `set score-5` is more likely a typo.
#[inline]
pub(crate) fn skip_separator(rest: &str) -> Result<&str> {
    let is_attached = rest.bytes().next().is_some_and(|next| next > b' ');
    if is_attached && !starts_quote(rest.as_bytes()) && parse_assignment(rest).is_none() {
        let error = Error::new(ErrorKind::Syntax, "expected a space after the name");
        return Err(error.pointing_at(&rest[..rest.ceil_char_boundary(1)]));
    }
    Ok(trim_start(rest))
}

impl<'a> Argument<'a> for Expression<'a> {
    const COMPLETION: Completion = Completion::Expression;

    fn read(arguments: &mut Arguments<'a>, call: &mut Call) -> Result<Self> {
        let mut expression = Expression::default();
        arguments.rest = parse_prefix(call, arguments.rest, None, &mut expression)?;
        Ok(expression)
    }
}
