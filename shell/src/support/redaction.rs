//! Hides the words that follow a secret's name, or a misspelling of it.

use std::borrow::Cow;
use std::sync::Mutex;

use convar_core::internal::words::bare_len;
use convar_core::internal::{find_nearest, lock, names, registry};
use convar_core::{Error, Flags, Variable};

/// What is displayed instead of a secret.
pub const MASK: &str = "********";

/// Shorter words are too often near a secret's name by chance.
const MIN_FUZZY_BYTES: usize = 4;

/// The names of secrets that no declaration marks: short names, and the secrets of an earlier run.
static ADDED_SECRET_NAMES: Mutex<Vec<&str>> = Mutex::new(Vec::new());

pub fn add_secret_name(name: &'static str) {
    let mut names = lock(&ADDED_SECRET_NAMES);
    if !names.contains(&name) {
        names.push(name);
    }
}

pub fn list_secret_names() -> Vec<&'static str> {
    let mut names = registry::list_secret_names();
    names.extend(lock(&ADDED_SECRET_NAMES).iter());
    names
}

/// Whether `word` is the name of a secret, a path through one, or a misspelling of either.
pub fn is_near_secret(word: &str, secret_names: &[&str]) -> bool {
    if let Ok(Some(variable)) = registry::lookup(word)
        && (variable.is_declared() || variable.flags().contains(Flags::SECRET))
    {
        return variable.flags().contains(Flags::SECRET);
    }
    if secret_names.is_empty() {
        return false;
    }
    let prefixes = word.match_indices('.').map(|(index, _)| &word[..index]).take(8);
    let mut parts = std::iter::once(word).chain(prefixes).chain(word.split('.'));
    parts.any(|part| match part.len() {
        ..MIN_FUZZY_BYTES => secret_names.iter().any(|name| name.eq_ignore_ascii_case(part)),
        _ => !find_nearest(part, secret_names).is_empty(),
    })
}

fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !names::is_name_char(c)).filter(|word| !word.is_empty())
}

/// `line` up to the first secret's name. All of the rest is masked, since a value that is typed
/// without quotes may contain a `;`.
pub fn mask(line: &str) -> Cow<'_, str> {
    let secret_names = list_secret_names();
    match split_words(line).find(|word| is_near_secret(word, &secret_names)) {
        Some(name) => mask_from(line, name.as_ptr().addr() - line.as_ptr().addr() + name.len()),
        None => line.into(),
    }
}

/// The masked form of a `line` that turned out to hold a secret when it ran. If no secret's name shows
/// where that starts, all but the first word is masked.
pub fn mask_secret_input(line: &str) -> String {
    let attached_start = list_attached_secrets(line).next().map(|(_, start)| start);
    match (mask(line), attached_start) {
        (_, Some(start)) if let Cow::Borrowed(_) = mask(&line[..start]) => mask_from(line, start),
        (Cow::Borrowed(_), _) => {
            let start = line.len() - line.trim_start().len();
            let word = &line[start..start + bare_len(&line.as_bytes()[start..])];
            mask_from(line, start + word.find('=').unwrap_or(word.len()))
        }
        (masked, _) => masked,
    }
    .into_owned()
}

/// The words of `text` that may be a secret's name and value without a space, as in `passwordhunter2`.
/// Each comes with the offset of that value in `text`.
pub fn list_attached_secrets(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let secret_names = list_secret_names();
    split_words(text).filter_map(move |word| {
        let name = secret_names
            .iter()
            .filter(|name| names::starts_with(word, name))
            .max_by_key(|name| name.len())?;
        let is_attached = word.len() > name.len()
            && !registry::lookup(word)
                .is_ok_and(|variable| variable.is_some_and(Variable::is_declared));
        is_attached.then(|| (word, word.as_ptr().addr() - text.as_ptr().addr() + name.len()))
    })
}

fn mask_from(line: &str, index: usize) -> Cow<'_, str> {
    let (visible, hidden) = line.split_at(index);
    let is_empty = hidden.trim_matches([' ', '"', '\'']).is_empty();
    if is_empty { line.into() } else { format!("{visible} {MASK}").into() }
}

/// Whether the `text` of a config file mentions a secret. TOML and JSON split a name at its dots, so
/// only the last segments are compared.
pub fn contains_secret(text: &str, secret_names: &[&str]) -> bool {
    fn get_last_segment(name: &str) -> &str {
        name.trim_end_matches(':').rsplit('.').next().unwrap_or(name)
    }
    let segments: Vec<_> = secret_names.iter().map(|name| get_last_segment(name)).collect();
    let mut words = split_words(text).take_while(|_| !segments.is_empty());
    words.any(|word| {
        let is_secret = |part: &str| segments.iter().any(|name| name.eq_ignore_ascii_case(part));
        word.split('.').any(is_secret)
    })
}

/// A line that is being typed, with a star for each character after a secret's name, so that the
/// cursor keeps its column.
pub fn mask_secrets(line: &str) -> String {
    let masked = mask(line);
    let visible_count = line.chars().zip(masked.chars()).take_while(|(a, b)| a == b).count();
    line.chars().enumerate().map(|(index, c)| if index < visible_count { c } else { '*' }).collect()
}

/// The `error` of `statement`, without anything that follows a secret's name.
pub fn redact(error: Error, statement: &str) -> Error {
    let Cow::Owned(masked) = mask(statement) else { return error };
    let (visible, hidden) = statement.split_at(masked.len() - MASK.len() - 1);
    let is_visible = |name: &str| visible.contains(name) && !hidden.contains(name);
    match error.unknown_name() {
        Some(name) if is_visible(name) => error,
        // The place would repeat what follows the name.
        _ if hidden.starts_with('[') => Error::new(error.kind(), error.message()).redacted(),
        _ => error.redacted(),
    }
}

/// Whether some word of `text` is the name of a secret, or is near one.
pub fn mentions_secret(text: &str) -> bool {
    let secret_names = list_secret_names();
    split_words(text).any(|word| is_near_secret(word, &secret_names))
}

/// Whether the statement after `preceding_text` may be the rest of a secret that contains a `;`.
pub fn may_continue_secret(preceding_text: &str) -> bool {
    let start = preceding_text.floor_char_boundary(preceding_text.len().saturating_sub(512));
    let line = preceding_text[start..].rsplit(['\n', '\r']).next().unwrap_or_default();
    let statement = line.rsplit("; ").next().unwrap_or_default();
    statement.ends_with(';') && !statement.ends_with("\";") && mask(statement) != statement
}
