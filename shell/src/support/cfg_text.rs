//! Formats statements for the cfg files that `export`, `dump` and `record` write.
//!
//! A variable's *own value* is that of its Override or User layer, unless a freeze still holds it.

use convar_config::{Dialect, Syntax, escape_expansions, split};
use convar_core::internal::presets::Assignments;
use convar_core::internal::words::quote_if_needed;
use convar_core::internal::{Entry, ErasedAccess, Privilege, TextSource, Type, Value};
use convar_core::{Flags, Kind, Layer, Origin, Printable, Variable, Words, quote};

/// Each method returns whole lines.
#[derive(Clone, Copy)]
pub struct CfgFormatter(pub Dialect);

pub fn format_comment(text: impl std::fmt::Display) -> String {
    format!("// {}\n", Printable(&text.to_string()))
}

/// `value` as words of a statement. A number, a name or a row of those gets no quotes.
pub fn format_words(ty: Type, value: &Value) -> String {
    let text = ty.text(value);
    let is_plain =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || " _.-%|".contains(c));
    if is_plain && !ty.is_textual() && ty.kind() != Kind::Other { text } else { ty.literal(value) }
}

/// The entry that has the own value of `variable`. What a freeze wrote stays after that has ended,
/// so it is skipped only with `skips_freeze`.
pub fn find_own_entry(variable: &Variable, skips_freeze: bool) -> Option<Entry> {
    let mut entries =
        [Layer::Override, Layer::User].into_iter().map(|layer| variable.get_entry(layer));
    entries.find(|entry| entry.value.is_some() && !(skips_freeze && entry.origin == Origin::Freeze))
}

/// Why a value must not be written to a file, if it must not.
pub fn find_withholding_reason(
    ty: Type,
    flags: Flags,
    text_source: TextSource,
) -> Option<&'static str> {
    match text_source {
        _ if flags.contains(Flags::SECRET) => Some("is a secret"),
        TextSource::Server => Some("has a server's value"),
        // A file's text is trusted, so `vstr` would run it with local privilege.
        TextSource::Remote if ty.is_textual() => Some("has a remote caller's text"),
        _ => None,
    }
}

/// Whether `text` may read `ans`, whose value a file does not have.
pub fn mentions_answer(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word.eq_ignore_ascii_case("ans"))
}

impl CfgFormatter {
    /// `words` are in the default dialect.
    pub fn escape_words(self, words: &str) -> String {
        if self.0 == Dialect::DarkPlaces { escape_expansions(words) } else { words.into() }
    }

    /// `command PATH VALUE`, or a comment if the value is withheld or the console could not write it.
    pub fn format_write(
        self,
        (command, path): (&str, &str),
        (ty, flags): (Type, Flags),
        value: &Value,
        text_source: TextSource,
    ) -> String {
        if let Some(reason) = find_withholding_reason(ty, flags, text_source) {
            return if flags.contains(Flags::SECRET) {
                String::new()
            } else {
                format_comment(format_args!("{path} {reason}"))
            };
        }
        let statement = format!(
            "{command} {} {}",
            self.escape_words(path),
            self.escape_words(&format_words(ty, value))
        );
        match Privilege::Player.check(flags) {
            Ok(()) => statement + "\n",
            Err(error) => format_comment(format_args!("{statement}  ({})", error.message())),
        }
    }

    pub fn format_set(self, variable: &Variable, value: &Value, text_source: TextSource) -> String {
        let target = ("set", &*quote_if_needed(variable.name()));
        self.format_write(target, (variable.ty(), variable.flags()), value, text_source)
    }

    pub fn format_unscope(self, name: &str) -> String {
        format!("unscope {}\n", self.escape_words(&quote_if_needed(name)))
    }

    /// The statement that gives `variable` its current own value, or none.
    pub fn format_own_value(self, variable: &Variable, skips_freeze: bool) -> String {
        match find_own_entry(variable, skips_freeze) {
            Some(Entry { value: Some(value), text_source, .. }) => {
                self.format_set(variable, &value, text_source)
            }
            _ if variable.flags().contains(Flags::SECRET)
                || Privilege::Player.check(variable.flags()).is_err() =>
            {
                String::new()
            }
            _ => format!("reset {}\n", quote_if_needed(variable.name())),
        }
    }

    /// `command ARGUMENT "SCRIPT"`, where the script sets `assignments`.
    pub fn format_script(
        self,
        (command, argument): (&str, &str),
        assignments: &Assignments,
    ) -> String {
        // A script is in the default dialect, whichever its file has.
        let lines = assignments.as_slice().iter().map(|item| {
            Self(Dialect::default()).format_set(item.variable, &item.value, item.text_source)
        });
        let (comments, statements): (Vec<_>, Vec<_>) =
            lines.filter(|line| !line.is_empty()).partition(|line| line.starts_with("//"));
        let script = statements.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("; ");
        let [argument, script] =
            [quote_if_needed(argument).into(), quote(&script)].map(|word| self.escape_words(&word));
        format!("{}{command} {argument} {script}\n", comments.concat())
    }

    /// A line that has the effect of the statement `text`, and no more privilege than it had.
    pub fn format_statement(self, text: &str, syntax: Syntax, is_remote: bool) -> String {
        let (line, file_syntax) = (format!("{text}\n"), Syntax::File(self.0));
        let mut statements = split(&line, file_syntax);
        let is_unchanged =
            statements.next().is_some_and(|first| first.text == text && first.fault.is_none())
                && statements.next().is_none();
        let is_expanded_alike =
            syntax == file_syntax || self.0 != Dialect::DarkPlaces || !text.contains('$');
        // A file rejects an expression alone, which may call a command.
        let is_expression =
            Words::typed(text).iter().next().is_some_and(|word| word.source.contains('('));
        if is_unchanged && is_expanded_alike && !is_expression && !is_remote {
            return line;
        }
        format!(
            "replay {} {}\n",
            if is_remote { "remote" } else { "local" },
            self.escape_words(&quote(text))
        )
    }
}
