//! The strings and descriptions of the DarkPlaces dialect. A description is a quoted word after a
//! variable's value, which that engine shows as help text.

use convar_core::internal::words::first_word;

use super::syntax::is_set_command;

/// Parses the string that `source` starts with. Returns its text, its length in `source`, and
/// whether its quote is closed.
pub(super) fn parse_string(source: &str) -> (String, usize, bool) {
    let mut text = String::new();
    let mut characters = source.char_indices().skip(1).peekable();
    while let Some((index, character)) = characters.next() {
        match character {
            '"' => return (text, index + 1, true),
            '\n' | '\r' => return (text, index, false),
            '\\' => {
                let escaped = characters.next_if(|(_, next)| matches!(next, '"' | '\\'));
                text.push(escaped.map_or(character, |(_, escaped)| escaped));
            }
            _ => text.push(character),
        }
    }
    (text, source.len(), false)
}

/// `name value "description"` without the description. Any other `assignment` is returned whole.
///
/// In the DarkPlaces dialect, call it on a statement whose first word is a variable. The splitter
/// cannot tell that from a command such as `bind key "script"`, so it only strips after `set`.
pub fn strip_description(assignment: &str) -> &str {
    let after_value = first_word(assignment).and_then(|(_name, rest)| {
        let (value, rest) = first_word(rest)?;
        let is_operator = !value.quoted && value.source.ends_with('=');
        let (description, remainder) = first_word(rest)?;
        (!is_operator && description.quoted && remainder.is_empty()).then_some(rest)
    });
    &assignment[..assignment.len() - after_value.map_or(0, str::len)]
}

/// The length of the description of a `set` statement, with the whitespace before it.
pub(super) fn get_set_description_length(statement: &str) -> usize {
    match first_word(statement) {
        Some((command, rest)) if is_set_command(command.source) => {
            rest.len() - strip_description(rest).len()
        }
        _ => 0,
    }
}
