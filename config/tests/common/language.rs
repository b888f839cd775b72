//! A small command language for the tests of the cfg editor.

use convar_config::{Effect, Form, Language, Section};
use convar_core::internal::words::{first_word, trim_start};

pub struct TestLanguage;

impl Language for TestLanguage {
    fn get_effect<'a>(&self, statement: &'a str) -> Effect<'a> {
        let Some((first, rest)) = first_word(statement) else { return Effect::None };
        let create_effect = |section, name, value: &'a str, form| match trim_start(value) {
            "" => Effect::None,
            value => Effect::Sets { section, name, value, form },
        };
        match (&*first.text.to_ascii_lowercase(), first_word(rest)) {
            ("set" | "seta", Some((name, value))) => {
                create_effect(Section::Variable, name.text, value, Form::Command)
            }
            ("bind", Some((key, value))) => {
                create_effect(Section::Bind, key.text, value, Form::Command)
            }
            ("alias", Some((name, value))) => {
                create_effect(Section::Alias, name.text, value, Form::Command)
            }
            ("unbind", Some((key, _))) => Effect::Removes(Section::Bind, key.text),
            ("unalias", Some((name, _))) => Effect::Removes(Section::Alias, name.text),
            ("unbindall", _) => Effect::RemovesAllBinds,
            ("reset", _) if rest.contains('*') => Effect::ResetsMany,
            ("reset" | "toggle", Some((name, _))) => Effect::Modifies(name.text),
            ("exec" | "vstr" | "go", _) => Effect::Unknown { is_in_transaction: None },
            ("begin", _) => Effect::BeginsTransaction,
            ("commit" | "rollback", _) => Effect::EndsTransaction,
            ("wait", _) => Effect::Waits,
            _ => match statement.split_once('=').map(|(name, value)| (name.trim_end(), value)) {
                Some((name, _)) if let Some(name) = name.strip_suffix(['+', '-']) => {
                    Effect::Modifies(name.trim_end().into())
                }
                Some((name, value)) if !name.contains([' ', '"']) => {
                    create_effect(Section::Variable, name.into(), value, Form::Expression)
                }
                _ => create_effect(Section::Variable, first.text, rest, Form::Bare),
            },
        }
    }

    fn get_command(&self, section: Section, is_removal: bool) -> &str {
        [["seta", "reset"], ["bind", "unbind"], ["alias", "unalias"]][section as usize]
            [usize::from(is_removal)]
    }

    fn get_rollback_command(&self) -> &str {
        "rollback"
    }
}
