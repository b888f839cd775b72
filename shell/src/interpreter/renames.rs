//! What statements do with the old names that `renamed_from` declares.

use std::collections::HashSet;

use convar_config::{Section, Syntax, split};
use convar_core::internal::words::{first_word, trim_start};
use convar_core::internal::{SourceName, names, registry};
use convar_core::{Error, ErrorKind, Origin, Result, Variable, Words};

use crate::call::signature::Role;
use crate::call::{Call, Dispatcher};
use crate::expr::operator::parse_assignment;

/// Handles the `error` of the assignment `text`, which is `NAME VALUE` or `NAME = VALUE`. If NAME is an
/// old name with a `convert` function, writes the converted value and returns the variable.
#[cold]
pub fn set_converted(call: &mut Call, text: &str, error: Error) -> Result<&'static Variable> {
    let (name, value) = split_name(text);
    let value = match parse_assignment(value) {
        Some((None, value)) => value,
        Some((Some(_), _)) => "",
        None => value,
    };
    if error.kind() != ErrorKind::Renamed
        || value.is_empty()
        || !error.place().is_some_and(|place| place.eq_ignore_ascii_case(name))
    {
        return Err(error);
    }
    let old_text = Words::typed(value).text();
    let (variable, text) = registry::find_with_text(name, &old_text)?;
    call.writer().set_variable(variable, Words::verbatim(&text)).map(|()| variable)
}

/// The name that `text` starts with, which may be in quotes, and the text after it.
pub fn split_name(text: &str) -> (&str, &str) {
    let unquoted = text.strip_prefix('"');
    let text = unquoted.unwrap_or(text);
    let (name, rest) = text.split_at(text.find(|c| !names::is_name_char(c)).unwrap_or(text.len()));
    (name, trim_start(unquoted.and(rest.strip_prefix('"')).unwrap_or(rest)))
}

/// The names that one file sets. A variable's current name takes precedence over its old ones.
pub struct FileNames(HashSet<String>);

impl FileNames {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let names = registry::has_old_names().then_some(names).into_iter().flatten();
        Self(names.map(str::to_ascii_lowercase).collect())
    }

    /// Whether `name` is an old name of a variable that the file also sets by its current one.
    /// The warning for an old name gets `origin`, since it is queued before the statement runs.
    pub fn is_superseded(&self, name: &str, origin: Origin) -> bool {
        let Some((variable, _)) = registry::find_renamed(name) else { return false };
        registry::locate_rename_warning(name, origin);
        self.0.contains(&variable.name().to_ascii_lowercase())
    }
}

/// The name that `statement` assigns, unless it also reads the old value.
fn find_target(commands: &dyn Dispatcher, statement: &str) -> Option<String> {
    let (word, rest) = first_word(statement)?;
    let (name, value) = match commands.find_command(&word.text).map(|command| command.role) {
        Some(Some(Role::Set(Section::Variable))) => split_name(trim_start(rest)),
        Some(_) => return None,
        None => split_name(statement),
    };
    let is_compound = matches!(parse_assignment(value), Some((Some(_), _)));
    (!value.is_empty() && !is_compound).then(|| name.to_owned())
}

/// Whether [`blank_superseded`] may remove `statement` from a file.
pub fn sets_old_name(commands: &dyn Dispatcher, statement: &str) -> bool {
    registry::has_old_names()
        && find_target(commands, statement)
            .is_some_and(|name| registry::find_renamed(&name).is_some())
}

/// Blanks each statement in the `text` of a cfg file that sets a superseded old name.
pub fn blank_superseded(
    commands: &dyn Dispatcher,
    file_name: &str,
    text: &mut String,
    syntax: Syntax,
) {
    if !registry::has_old_names() {
        return;
    }
    let targets: Vec<_> = split(text, syntax)
        .filter_map(|statement| {
            Some((
                find_target(commands, &statement.text)?,
                statement.line,
                statement.start..statement.end,
            ))
        })
        .collect();
    let names = FileNames::new(targets.iter().map(|(name, ..)| name.as_str()));
    let source = SourceName::intern(file_name);
    let is_superseded =
        |(name, line, _): &&(String, _, _)| names.is_superseded(name, Origin::File(source, *line));
    for (.., range) in targets.iter().filter(is_superseded) {
        // Offsets and line numbers stay as they are.
        let to_blank = |byte| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { ' ' };
        let blanks: String = text[range.clone()].bytes().map(to_blank).collect();
        text.replace_range(range.clone(), &blanks);
    }
}
