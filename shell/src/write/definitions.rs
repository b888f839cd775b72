//! Defines and removes aliases and binds.

use convar_config::Section;
use convar_core::Result;
use convar_core::internal::{Privilege, limits};

use super::Writer;
use crate::stores::definitions::{Author, Definition};
use crate::stores::script::Script;

const MAX_DEFINITIONS: usize = 100_000;

impl Writer<'_> {
    /// Gives the alias or canonical key `name` the script `body`, or with `None` removes it.
    pub fn define(&mut self, section: Section, name: &str, body: Option<&str>) -> Result<()> {
        limits::check_value(body.map_or(0, str::len))?;
        let definitions = &self.runtime.get_definitions_mut(section).by_name;
        if body.is_some() && definitions.len() >= MAX_DEFINITIONS && definitions.get(name).is_none()
        {
            let subject = if section == Section::Bind {
                "the number of binds"
            } else {
                "the number of aliases"
            };
            return Err(limits::exceeded(subject, "100,000"));
        }
        let definition = body.map(|body| Definition {
            script: Script::new(body),
            is_remote: self.context.is_remote,
            author: self.get_author(),
        });
        self.commit_definition(section, name, definition);
        Ok(())
    }

    pub fn commit_definition(
        &mut self,
        section: Section,
        name: &str,
        definition: Option<Definition>,
    ) {
        self.runtime.mark_statement_recorded();
        self.runtime.effects.add_definition(section, name, &definition);
        let author = self.get_author();
        self.runtime.get_definitions_mut(section).set(name, definition, author);
    }

    fn get_author(&self) -> Author {
        match self.context.write.privilege {
            Privilege::Load if self.context.is_command_line => Author::CommandLine,
            Privilege::Load => Author::File(self.context.write.layer),
            _ if self.context.is_player_change() => Author::Player,
            _ => Author::Transient,
        }
    }
}
