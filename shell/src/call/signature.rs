//! The description of a command, without its code.

use std::borrow::Cow;
use std::fmt;

use convar_config::Section;
use convar_core::internal::{Completer, Type};
use convar_core::{Flags, Kind};

use crate::state::roots::{RootType, State};
use crate::stores::recorder::RecordingMode;

#[derive(Clone, Default)]
pub struct Signature {
    pub name: Cow<'static, str>,
    pub aliases: &'static [&'static str],
    /// The names that `renamed_from` declares. They are not listed.
    pub old_names: &'static [&'static str],
    pub help: Cow<'static, str>,
    pub example: Cow<'static, str>,
    pub flags: Flags,
    pub params: Cow<'static, [Param]>,
    /// The roots that it needs.
    pub roots: &'static [RootType],
    /// Whether its code is convar's own, which writes only through the console.
    pub is_builtin: bool,
    /// Whether a variable, an alias or a member of the state with its name takes precedence.
    pub is_yielding: bool,
    pub role: Option<Role>,
    pub recording_mode: RecordingMode,
}

/// The part that a command plays in the structure of a cfg file. A save needs it to find a value in a
/// statement's text. What any other command does is observed when it runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// `COMMAND NAME VALUE`
    Set(Section),
    /// `COMMAND NAME`
    Remove(Section),
    RemoveAllBinds,
    BeginTransaction,
    EndTransaction,
    Wait,
    /// It runs the command that its arguments name.
    Forward,
}

impl Signature {
    /// The name and parameters: `spawn [COUNT]`.
    pub fn format_usage(&self) -> String {
        self.params.iter().fold(self.name.to_string(), |usage, param| format!("{usage} {param}"))
    }

    /// `name` as it is declared, if it is one of the old names.
    pub fn find_old_name(&self, name: &str) -> Option<&'static str> {
        self.old_names.iter().copied().find(|old_name| old_name.eq_ignore_ascii_case(name))
    }

    /// Whether [`Signature::yields`] holds for any name.
    #[inline]
    pub fn may_yield(&self) -> bool {
        self.is_yielding || !self.old_names.is_empty()
    }

    /// Whether anything else that is called `name` takes precedence over this command.
    pub fn yields(&self, name: &str) -> bool {
        self.is_yielding || self.find_old_name(name).is_some()
    }

    /// Whether it is not hidden, and `state` has the roots that it needs.
    pub fn is_listed(&self, state: &dyn State) -> bool {
        !self.flags.contains(Flags::HIDDEN)
            && self.roots.iter().all(|root| root.find_name(state).is_ok())
    }
}

/// What completion offers for a parameter.
#[derive(Clone, Copy)]
pub enum Completion {
    /// What the parameter's name suggests: files for `file`, keys for `key`, and so on.
    ByName,
    /// The type's choices.
    Choices(Type),
    /// Variables and paths.
    Place,
    /// The same, up to the end of the statement.
    Expression,
    /// Like `ByName`, up to the end of the statement. After a place, it is that place's choices.
    Rest,
}

/// A parameter, as usage and completion know it.
#[derive(Clone)]
pub struct Param {
    pub(crate) name: Cow<'static, str>,
    pub(crate) is_optional: bool,
    pub(crate) completion: Completion,
    /// The `complete` function, which takes precedence over `completion`.
    pub(crate) completer: Option<Completer>,
}

impl Param {
    /// What `#[console(complete = …)]` on a parameter expands to.
    pub const fn with_completer(mut self, completer: Completer) -> Self {
        self.completer = Some(completer);
        self
    }

    /// The type of the value that it takes, or its choices.
    pub(crate) fn describe(&self) -> Option<String> {
        let Completion::Choices(ty) = self.completion else { return None };
        Some(if matches!(ty.kind(), Kind::Choice | Kind::Flags) {
            ty.choices().join(", ")
        } else {
            ty.info.name()
        })
    }

    fn get_kind(&self) -> Option<Kind> {
        if let Completion::Choices(ty) = self.completion { Some(ty.kind()) } else { None }
    }

    pub(crate) fn may_be_omitted(&self) -> bool {
        self.is_optional || matches!(self.get_kind(), Some(Kind::Optional | Kind::List))
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, ellipsis) =
            (self.name.to_uppercase(), if self.get_kind() == Some(Kind::List) { "…" } else { "" });
        if self.may_be_omitted() {
            write!(f, "[{name}{ellipsis}]")
        } else {
            write!(f, "{name}{ellipsis}")
        }
    }
}
