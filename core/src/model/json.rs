//! Writes JSON text, one value at a time.

use std::fmt::Write;

use crate::support::printable::is_control;

/// Appends one JSON value to a string.
pub struct JsonWriter {
    /// The text so far.
    pub text: String,
    is_indented: bool,
    /// The open containers, outermost first.
    containers: Vec<Container>,
}

struct Container {
    closing_bracket: char,
    /// Whether each item has a line of its own. `None` before the first, which decides: an object has
    /// one member to a line, and so has an array that starts with a container.
    is_multiline: Option<bool>,
}

impl JsonWriter {
    /// A writer that puts all on one line, unless `is_indented`.
    pub fn new(is_indented: bool) -> Self {
        Self { text: String::new(), is_indented, containers: Vec::new() }
    }

    /// Starts a value that has no items, and returns the text to append it to. In an object it has a `key`.
    #[inline]
    pub fn begin_scalar(&mut self, key: Option<&str>) -> &mut String {
        self.begin_item(key, false);
        &mut self.text
    }

    /// Writes a string.
    pub fn write_string(&mut self, key: Option<&str>, value: &str) {
        push_string(value, self.begin_scalar(key));
    }

    /// Starts an object or an array.
    pub fn begin_container(&mut self, key: Option<&str>, is_object: bool) {
        self.begin_item(key, true);
        let [opening_bracket, closing_bracket] = if is_object { ['{', '}'] } else { ['[', ']'] };
        self.text.push(opening_bracket);
        self.containers.push(Container { closing_bracket, is_multiline: None });
    }

    /// Ends the innermost container.
    pub fn end_container(&mut self) {
        if let Some(Container { closing_bracket, is_multiline }) = self.containers.pop() {
            if is_multiline == Some(true) {
                self.begin_line();
            }
            self.text.push(closing_bracket);
        }
    }

    fn begin_item(&mut self, key: Option<&str>, is_container: bool) {
        let Some(parent) = self.containers.last_mut() else { return };
        let is_first = parent.is_multiline.is_none();
        let needs_line = self.is_indented && (is_container || key.is_some());
        match (*parent.is_multiline.get_or_insert(needs_line), is_first) {
            (true, true) => self.begin_line(),
            (true, false) => {
                self.text.push(',');
                self.begin_line();
            }
            (false, true) => {}
            (false, false) => self.text.push_str(", "),
        }
        if let Some(key) = key {
            push_string(key, &mut self.text);
            self.text.push_str(": ");
        }
    }

    fn begin_line(&mut self) {
        self.text.push('\n');
        self.containers.iter().for_each(|_| self.text.push_str("  "));
    }
}

fn push_string(text: &str, out: &mut String) {
    out.push('"');
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        out.push_str(text);
    } else {
        text.chars().for_each(|c| push_escaped(c, out));
    }
    out.push('"');
}

fn push_escaped(c: char, out: &mut String) {
    match c {
        '"' | '\\' => out.extend(['\\', c]),
        '\n' => out.push_str("\\n"),
        _ if is_control(c) || c == char::REPLACEMENT_CHARACTER => {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        }
        _ => out.push(c),
    }
}
