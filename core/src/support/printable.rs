//! Makes users' text safe to display: escapes control characters and truncates long text.

use std::borrow::Cow;
use std::fmt::{self, Display};

const MAX_EXCERPT_CHARACTERS: usize = 80;

/// Displays text with its control characters and direction overrides escaped.
pub struct Printable<'a>(pub &'a str);

impl<'a> Printable<'a> {
    /// The escaped text. It is borrowed if nothing needs escaping.
    #[inline]
    pub fn text(&self) -> Cow<'a, str> {
        let is_printable_ascii = self.0.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if is_printable_ascii || !self.0.contains(is_control) {
            self.0.into()
        } else {
            self.to_string().into()
        }
    }
}

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut start = 0;
        for (index, control) in self.0.match_indices(is_control) {
            write!(f, "{}{}", &self.0[start..index], control.escape_default())?;
            start = index + control.len();
        }
        f.write_str(&self.0[start..])
    }
}

pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The first 80 characters of `text`, for use in a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(MAX_EXCERPT_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
