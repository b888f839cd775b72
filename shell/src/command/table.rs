//! A console's commands, by each of their names.

use convar_core::Error;
use convar_core::internal::link::registered;
use convar_core::internal::registry;

use super::definition::{Command, Definition};
use crate::support::name_map::NameMap;

#[derive(Default)]
pub struct CommandTable {
    by_name: NameMap<Command>,
    /// An error for each name that several of the game's commands have.
    pub problems: Vec<Error>,
}

impl CommandTable {
    /// The `builtins` and the game's linked commands, which replace built-in ones of their names.
    pub fn new(builtins: impl Iterator<Item = Command>) -> Self {
        let (mut table, mut linked) = (Self::default(), NameMap::<Vec<&Definition>>::default());
        builtins.for_each(|command| drop(table.add(command)));
        for definition in registered::<Definition>() {
            let mut namesakes = linked.remove(definition.name).unwrap_or_default();
            namesakes.push(definition);
            linked.insert(definition.name, namesakes);
        }
        for (name, namesakes) in linked.iter_sorted() {
            let mut command = Command::from_definition(namesakes[0]);
            if namesakes.len() > 1 {
                let locations = namesakes.iter().map(|definition| definition.location);
                let error = registry::create_duplicate_error(name, locations.collect());
                table.problems.push(error.clone());
                command = command.wrap(move |_, _, _| Err(error.clone()));
            }
            table.add(command);
        }
        table
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Command> {
        self.by_name.get(name)
    }

    /// Each name of each command, in arbitrary order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Command)> {
        self.by_name.iter()
    }

    /// Returns the command that `command` replaces.
    pub fn add(&mut self, command: Command) -> Option<Command> {
        let has_same_name = self
            .get(command.name())
            .is_some_and(|old| old.name().eq_ignore_ascii_case(command.name()));
        let replaced = has_same_name.then(|| self.remove(command.name())).flatten();
        // The old aliases lead to the replacement, or they would bypass it.
        let old_aliases = replaced.iter().flat_map(|old| old.signature.aliases);
        for alias in command.signature.aliases.iter().chain(old_aliases) {
            self.by_name.insert(alias, command.clone());
        }
        let inherited = replaced.iter().flat_map(|old| old.signature.old_names);
        for old_name in command.signature.old_names.iter().chain(inherited) {
            if self.get(old_name).is_none_or(|other| other.signature.is_yielding) {
                self.by_name.insert(old_name, command.clone());
            }
        }
        self.by_name.insert(command.name(), command.clone()).or(replaced)
    }

    /// Removes a command under all of its names.
    pub fn remove(&mut self, name: &str) -> Option<Command> {
        let command = self.by_name.remove(name)?;
        self.by_name.retain(|_, other| other.name() != command.name());
        Some(command)
    }
}
