//! The variants of the script syntax, and the commands whose arguments the splitter must know.

/// Which engine's syntax a `.cfg` file follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Quake 3's and Source's: a backslash is an ordinary character.
    #[default]
    Quake,
    /// `\"` and `\\` are escapes in quotes, a quoted description may follow a value, and `$name`
    /// expands to a variable's value.
    DarkPlaces,
}

/// Where a script comes from, which decides a few details of its syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Typed, or the body of an alias or bind.
    Typed,
    /// A file, in which `//` also ends an unquoted word.
    File(Dialect),
}

/// Whether `word` equals one of `commands`, ignoring case.
pub(crate) fn is_any_command(word: &str, commands: &[&str]) -> bool {
    commands.iter().any(|command| command.eq_ignore_ascii_case(word))
}

/// Whether `word` is `set` or one of its variants.
pub fn is_set_command(word: &str) -> bool {
    is_any_command(word, &["set", "seta", "sets", "setu"])
}
