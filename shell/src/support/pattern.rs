//! Selects variables by name.
//!
//! A *group* is the variables whose names continue a prefix with a dot: `rocket` has `rocket.speed`.

use convar_core::internal::{names, registry};
use convar_core::{Error, Flags, Result, Variable};
use wildmatch::WildMatch;

/// The argument `PATTERN` of a command. It ignores case.
#[derive(Clone)]
pub enum NamePattern {
    /// Text with `*` or `?`.
    Wildcard(WildMatch),
    /// A variable's name, a group, or both.
    Prefix(String),
}

impl NamePattern {
    /// With `None`, it matches every name.
    pub fn new(text: Option<&str>) -> Self {
        match text.unwrap_or("*") {
            text if text.contains(['*', '?']) => {
                Self::Wildcard(WildMatch::new_case_insensitive(text))
            }
            text => {
                let variable = registry::lookup(text).ok().flatten();
                Self::Prefix(
                    variable.map_or(text.trim_end_matches('.'), |variable| variable.name()).into(),
                )
            }
        }
    }

    pub fn matches(&self, name: &str) -> bool {
        match self {
            Self::Wildcard(pattern) => pattern.matches(name),
            Self::Prefix(prefix) => name.eq_ignore_ascii_case(prefix) || is_in_group(name, prefix),
        }
    }

    /// The declared variables that match, sorted by name. A `hidden` one needs its exact name.
    pub fn list_variables(&self) -> Vec<&'static Variable> {
        let is_listed = |variable: &&Variable| {
            !variable.flags().contains(Flags::HIDDEN)
                || matches!(self, Self::Prefix(name) if name == variable.name())
        };
        let sorted = registry::list_sorted();
        sorted
            .iter()
            .copied()
            .filter(|variable| self.matches(variable.name()))
            .filter(is_listed)
            .collect()
    }
}

/// The variables that the argument `pattern` selects. Fails if there are none.
pub fn select_variables(pattern: Option<&str>) -> Result<Vec<&'static Variable>> {
    let variables = NamePattern::new(pattern).list_variables();
    match pattern {
        Some(text) if variables.is_empty() => Err(create_no_match_error(text)),
        _ => Ok(variables),
    }
}

pub fn create_no_match_error(pattern: &str) -> Error {
    let message =
        format_args!("no variable matches \"{}\"", convar_core::internal::excerpt(pattern));
    Error::new(convar_core::ErrorKind::Command, message)
        .suggesting(pattern, registry::list_visible().map(Variable::name))
}

fn is_in_group(name: &str, prefix: &str) -> bool {
    name.as_bytes().get(prefix.len()) == Some(&b'.') && names::starts_with(name, prefix)
}

/// The variables of the group `prefix` that are not `hidden`, sorted by name.
pub fn list_group(prefix: &str) -> Vec<&'static Variable> {
    registry::list_visible().filter(|variable| is_in_group(variable.name(), prefix)).collect()
}
