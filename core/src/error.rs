//! The error type. Its parts are fields, so neither a front end nor convar parses a message.

use std::any::Any;
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::{Deref, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::printable::{Printable, excerpt};
use crate::support::suggest::find_nearest;

/// A result whose error is convar's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The category of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A statement, path or expression is malformed.
    Syntax,
    /// Nothing has that name.
    UnknownName,
    /// A name is declared twice.
    Duplicate,
    /// The text is not a value of the type, or a range or validator rejected the value.
    Value,
    /// A flag or a precondition denies this caller.
    Denied,
    /// The target is currently absent, like a `None` or a map key.
    Missing,
    /// The target had an identity and was removed.
    Gone,
    /// A lock or `RefCell` on the path is in use.
    Busy,
    /// The path leads to a container where a single value is needed, or the reverse.
    Shape,
    /// Overflow, division by zero, or operands that the operator does not accept.
    Arithmetic,
    /// The input exceeds a stated limit.
    Limit,
    /// A file could not be read or written.
    File,
    /// A command failed for a reason of its own.
    Command,
    /// A command, parser or callback panicked.
    Panic,
    /// The name is an old one, from `renamed_from`.
    Renamed,
}

/// Why an operation failed: the place, the rejected text, what was expected, and a hint.
#[derive(Clone)]
pub struct Error(Storage);

#[derive(Clone)]
enum Storage {
    /// Needs no allocation, which matters for an inactive freeze that fails in every frame.
    Static(&'static Details),
    Owned(Box<Details>),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Details {
    kind: ErrorKind,
    message: Cow<'static, str>,
    place: Option<String>,
    expected: Option<String>,
    actual: Option<String>,
    unknown_name: Option<String>,
    suggestions: Vec<String>,
    hint: Option<String>,
    location: Option<String>,
    /// The addresses of the offending slice, until [`Error::with_span`] converts them to `span`.
    addresses: Option<Range<usize>>,
    span: Option<Range<usize>>,
}

impl Details {
    pub const fn new(kind: ErrorKind, message: &'static str) -> Self {
        Self {
            kind,
            message: Cow::Borrowed(message),
            place: None,
            expected: None,
            actual: None,
            unknown_name: None,
            suggestions: Vec::new(),
            hint: None,
            location: None,
            addresses: None,
            span: None,
        }
    }
}

impl Deref for Storage {
    type Target = Details;

    fn deref(&self) -> &Details {
        match self {
            Self::Static(details) => details,
            Self::Owned(details) => details,
        }
    }
}

/// An [`Error`] with a constant message, which allocates nothing.
macro_rules! static_error {
    ($kind:ident, $message:literal) => {{
        static DETAILS: $crate::error::Details =
            $crate::error::Details::new($crate::error::ErrorKind::$kind, $message);
        $crate::error::Error::from_static(&DETAILS)
    }};
}

pub(crate) use static_error;

/// Constructors.
impl Error {
    /// An error of the given kind.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self::from_arguments(kind, format_args!("{message}"))
    }

    #[inline(never)]
    fn from_arguments(kind: ErrorKind, message: fmt::Arguments) -> Self {
        let message = message.to_string().into();
        Self(Storage::Owned(Box::new(Details { message, ..Details::new(kind, "") })))
    }

    pub(crate) fn from_static(details: &'static Details) -> Self {
        Self(Storage::Static(details))
    }

    /// Rejects a value: `Error::expected("a whole number")`.
    #[cold]
    pub fn expected(description: impl Display) -> Self {
        let description = description.to_string();
        let mut error = Self::invalid(format_args!("expected {description}"));
        error.details_mut().expected = Some(description);
        error
    }

    /// Rejects a value with a reason in your own words.
    #[cold]
    pub fn invalid(reason: impl Display) -> Self {
        Self::new(ErrorKind::Value, reason)
    }

    /// The error for a `name` that nothing has. `category` is what was looked up, such as `"function"`.
    #[cold]
    pub fn unknown(category: &str, name: &str) -> Self {
        let message = format_args!("unknown {category} \"{}\"", excerpt(name));
        let mut error = Self::new(ErrorKind::UnknownName, message).pointing_at(name);
        error.details_mut().unknown_name = Some(name.into());
        error
    }
}

/// Builders.
impl Error {
    fn details_mut(&mut self) -> &mut Details {
        if let Storage::Static(details) = self.0 {
            self.0 = Storage::Owned(Box::new(details.clone()));
        }
        let Storage::Owned(details) = &mut self.0 else { unreachable!("it was just copied") };
        details
    }

    /// Sets advice on what to do instead.
    pub fn with_hint(mut self, hint: impl Display) -> Self {
        self.details_mut().hint = Some(hint.to_string());
        self
    }

    /// Suggests the `candidates` that are nearest to `word`, if any is near.
    pub fn suggesting<S: AsRef<str>>(
        mut self,
        word: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        let suggestions = find_nearest(word, candidates);
        if !suggestions.is_empty() {
            self = self.with_hint(format_args!("did you mean {}?", suggestions.join(" or ")));
            self.details_mut().suggestions = suggestions;
        }
        self
    }

    /// Sets the place or parameter that the error is about, unless one is set.
    pub fn about(mut self, place: impl Display) -> Self {
        self.details_mut().place.get_or_insert_with(|| place.to_string());
        self
    }

    /// Prepends `parent` to the place, for an error in a member of a value under construction.
    pub fn inside(mut self, parent: impl Display) -> Self {
        let place = &mut self.details_mut().place;
        let member = place.take().map(|member| format!(" > {member}"));
        *place = Some(format!("{parent}{}", member.unwrap_or_default()));
        self
    }

    /// Sets the text that was rejected, unless one is set.
    pub fn quoting(mut self, text: &str) -> Self {
        self.details_mut().actual.get_or_insert_with(|| excerpt(text).into());
        self
    }

    /// Marks `slice`, a substring of the running statement, as the fault, unless one is marked.
    pub fn pointing_at(mut self, slice: &str) -> Self {
        let start = slice.as_ptr().addr();
        self.details_mut().addresses.get_or_insert(start..start + slice.len());
        self
    }

    /// Sets the [span](Self::span). `source` is the range of the line that `statement` was read
    /// from. The span is the slice that was [marked](Self::pointing_at), or else all of `source`.
    pub fn with_span(mut self, statement: &str, source: Range<usize>) -> Self {
        let (details, base) = (self.details_mut(), statement.as_ptr().addr());
        // If the splitter changed the statement's length, its offsets do not map to the line.
        let is_mappable = |slice: &Range<usize>| {
            statement.len() == source.len()
                && slice.start >= base
                && slice.end <= base + statement.len()
        };
        let to_offset = |address: usize| address - base + source.start;
        let marked = details.addresses.take().filter(is_mappable);
        let span = marked.map(|slice| to_offset(slice.start)..to_offset(slice.end));
        details.span = span.or(Some(source));
        self
    }

    /// Sets where the statement came from, as `file:line`, unless that is set.
    pub fn in_source(mut self, location: impl Display) -> Self {
        self.details_mut().location.get_or_insert_with(|| location.to_string());
        self
    }

    /// Removes every field that may contain the rejected value, for an error about a secret.
    pub fn redacted(mut self) -> Self {
        let details = self.details_mut();
        details.actual = None;
        if !matches!(details.kind, ErrorKind::Denied | ErrorKind::Limit | ErrorKind::Duplicate) {
            details.message = "refused; the reason is withheld, since it may show a secret".into();
            (details.hint, details.expected, details.unknown_name) = (None, None, None);
            details.suggestions.clear();
        }
        self
    }
}

/// Getters.
impl Error {
    /// The category of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The reason alone, without place, text or hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Advice on what to do instead.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The place or parameter that the error is about.
    pub fn place(&self) -> Option<&str> {
        self.0.place.as_deref().filter(|place| !place.is_empty())
    }

    /// A description of the values that are accepted.
    pub fn expected_value(&self) -> Option<&str> {
        self.0.expected.as_deref()
    }

    /// The start of the text that was rejected.
    pub fn actual_value(&self) -> Option<&str> {
        self.0.actual.as_deref()
    }

    /// The name that was not found.
    pub fn unknown_name(&self) -> Option<&str> {
        self.0.unknown_name.as_deref()
    }

    /// The names or values that the caller may have meant.
    pub fn suggestions(&self) -> &[String] {
        &self.0.suggestions
    }

    /// Where the statement came from, as `file:line`.
    pub fn location(&self) -> Option<&str> {
        self.0.location.as_deref()
    }

    /// The byte range of the line that is at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        *self.0 == *other.0
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for prefix in [self.location(), self.place()].into_iter().flatten() {
            write!(f, "{}: ", Printable(prefix))?;
        }
        if let Some(text) = self.actual_value() {
            write!(f, "cannot use \"{}\": ", Printable(text))?;
        }
        write!(f, "{}", Printable(self.message()))?;
        self.hint().iter().try_for_each(|hint| write!(f, "; {}", Printable(hint)))
    }
}

// `main` and `unwrap` print through `Debug`, so it shows the message too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}

/// Runs the game's code.
///
/// # Errors
/// Returns the error of `operation`, or [`ErrorKind::Panic`] if it panics.
#[inline]
pub fn catch_panic<T>(operation: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(operation)).unwrap_or_else(|payload| Err(convert_panic(payload)))
}

#[cold]
fn convert_panic(payload: Box<dyn Any + Send>) -> Error {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    Error::new(ErrorKind::Panic, format_args!("panicked: {message}"))
}
