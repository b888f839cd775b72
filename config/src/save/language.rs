//! What the cfg editor needs to know about the command language. The caller of a save supplies it.

use std::borrow::Cow;

use crate::section::Section;

/// Interprets the statements of a cfg file, and names the commands for new ones.
pub trait Language {
    /// What `statement` does to the saved settings when the file is loaded.
    fn get_effect<'a>(&self, statement: &'a str) -> Effect<'a>;

    /// The command that sets a name in `section`, or with `is_removal`, the one that removes it.
    fn get_command(&self, section: Section, is_removal: bool) -> &str;

    /// The command that ends an open transaction, and does nothing if there is none.
    fn get_rollback_command(&self) -> &str;
}

/// What a statement does to the saved settings.
pub enum Effect<'a> {
    /// Gives a name, or a part of a variable, a value that does not depend on its old one.
    Sets {
        /// The namespace of `name`.
        section: Section,
        /// The name or path.
        name: Cow<'a, str>,
        /// The text of the value, which is the end of the statement.
        value: &'a str,
        /// How the statement is spelled.
        form: Form,
    },
    /// Removes a bind or an alias.
    Removes(Section, Cow<'a, str>),
    /// Changes one variable, or a part of it, in another way, and does nothing else.
    Modifies(Cow<'a, str>),
    /// Removes every bind.
    RemovesAllBinds,
    /// May remove the value of any variable, but sets none.
    ResetsMany,
    /// Begins a transaction.
    BeginsTransaction,
    /// May revert anything since the transaction began, because even a commit can fail.
    EndsTransaction,
    /// Defers the rest of the file until after start-up.
    Waits,
    /// May change anything.
    Unknown {
        /// Whether a transaction is open afterward, if that is known.
        is_in_transaction: Option<bool>,
    },
    /// Changes no setting.
    None,
}

/// The spelling of a statement that sets a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// `COMMAND name value`
    Command,
    /// `name value`
    Bare,
    /// `name = value`
    Expression,
}
