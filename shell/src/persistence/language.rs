//! Tells the cfg editor what each statement of the player's file does, and how to spell a new one.

use std::borrow::Cow;

use convar_config::{Effect, Form, Language, Section};
use convar_core::internal::words::{first_word, trim_start};
use convar_core::internal::{names, registry};

use crate::call::Dispatcher;
use crate::call::signature::Role;
use crate::expr::operator::{Operator, parse_assignment};
use crate::stores::effects::{Activity, EffectRecords};
use crate::support::name_map::NameMap;

/// A copy of what a console knows, for the thread that saves.
pub struct CfgLanguage {
    roles: NameMap<Option<Role>>,
    records: EffectRecords,
}

impl CfgLanguage {
    pub fn new(commands: &dyn Dispatcher, records: &EffectRecords) -> Self {
        let mut roles = NameMap::default();
        commands
            .list_commands()
            .into_iter()
            .for_each(|(name, signature)| _ = roles.insert(name, signature.role));
        Self { roles, records: records.clone() }
    }

    /// The effect that `statement` had when it was loaded. One that was not loaded may do anything.
    fn get_observed_effect(&self, statement: &str) -> Effect<'static> {
        let Some(effects) = self.records.get(statement) else {
            return Effect::Unknown { is_in_transaction: None };
        };
        let is_predictable = !effects.activity.intersects(Activity::RAN_SCRIPT | Activity::FAILED)
            && effects.definitions.is_empty();
        match effects.writes.split_first() {
            None if is_predictable && effects.activity.contains(Activity::RAN_COMMAND) => {
                Effect::None
            }
            // The editor may remove such a statement, which for a game's command would lose its other effects.
            Some(((variable, ..), others))
                if is_predictable
                    && !effects.is_action()
                    && others.iter().all(|other| std::ptr::eq(other.0, *variable)) =>
            {
                Effect::Modifies(variable.name().into())
            }
            _ => Effect::Unknown { is_in_transaction: Some(effects.is_in_transaction) },
        }
    }
}

impl Language for CfgLanguage {
    fn get_effect<'a>(&self, statement: &'a str) -> Effect<'a> {
        let Some((first, rest)) = first_word(statement) else { return Effect::None };
        match (self.roles.get(&first.text).copied(), first_word(rest)) {
            (Some(Some(Role::Set(section))), Some((name, value))) => {
                create_set_effect(section, name.text, value, Form::Command)
            }
            (Some(Some(Role::Remove(Section::Variable))), _) if rest.contains(['*', '?']) => {
                Effect::ResetsMany
            }
            (Some(Some(Role::Remove(Section::Variable))), Some((name, _))) => {
                Effect::Modifies(resolve_name(name.text))
            }
            (Some(Some(Role::Remove(section))), Some((name, _))) => {
                Effect::Removes(section, name.text)
            }
            (Some(Some(Role::RemoveAllBinds)), _) => Effect::RemovesAllBinds,
            (Some(Some(Role::BeginTransaction)), None) => Effect::BeginsTransaction,
            (Some(Some(Role::EndTransaction)), None) => Effect::EndsTransaction,
            (Some(Some(Role::Wait)), _) => Effect::Waits,
            (Some(None | Some(Role::Forward)), _) => self.get_observed_effect(statement),
            (Some(Some(_)), _) => Effect::None,
            // A word alone is an alias, since a variable's name alone only prints it.
            (None, None) if !statement.contains('=') => match registry::lookup(&first.text) {
                Ok(Some(_)) if !self.records.contains_key(statement) => Effect::None,
                _ => self.get_observed_effect(statement),
            },
            (None, _) if first.quoted => {
                create_set_effect(Section::Variable, first.text, rest, Form::Bare)
            }
            (None, _) => get_assignment_effect(statement),
        }
    }

    fn get_command(&self, section: Section, is_removal: bool) -> &str {
        let (set, remove) = match section {
            Section::Variable => ("seta", "reset"),
            Section::Bind => ("bind", "unbind"),
            Section::Alias => ("alias", "unalias"),
        };
        if is_removal { remove } else { set }
    }

    fn get_rollback_command(&self) -> &str {
        "rollback"
    }
}

/// The declared name for another name of a variable, such as `sv_cheats`.
fn resolve_name(name: Cow<str>) -> Cow<str> {
    match registry::lookup(&name) {
        // The editor replaces an old name, so it has to see that.
        _ if registry::find_renamed(&name).is_some() => name,
        Ok(Some(variable)) if variable.name().len() != name.len() => variable.name().into(),
        _ => name,
    }
}

fn create_set_effect<'a>(
    section: Section,
    name: Cow<'a, str>,
    value: &'a str,
    form: Form,
) -> Effect<'a> {
    let name = if section == Section::Variable { resolve_name(name) } else { name };
    match trim_start(value) {
        // `name =` empties a list or a string.
        "" if form == Form::Expression => Effect::Modifies(name),
        "" => Effect::None,
        value => Effect::Sets { section, name, value, form },
    }
}

/// The effect of a statement that starts with a path.
fn get_assignment_effect(statement: &str) -> Effect<'_> {
    let (name, rest) =
        statement.split_at(statement.find(|c| !names::is_name_char(c)).unwrap_or(statement.len()));
    let value = trim_start(rest);
    match parse_assignment(value) {
        _ if rest.starts_with('[') => Effect::Modifies(name.into()),
        Some((None, _)) if let Some(name) = name.strip_suffix('-') => {
            Effect::Modifies(resolve_name(name.into()))
        }
        Some((None, expression)) => {
            create_set_effect(Section::Variable, name.into(), expression, Form::Expression)
        }
        Some((Some(_), _)) => Effect::Modifies(resolve_name(name.into())),
        None if matches!(Operator::parse(value.as_bytes()), Some((Operator::Equal, _)))
            && value[2..].starts_with(' ') =>
        {
            Effect::None
        }
        None if rest.starts_with(|c| c <= ' ' || c == '"' || c == '$') => {
            create_set_effect(Section::Variable, name.into(), rest, Form::Bare)
        }
        None => Effect::None,
    }
}
