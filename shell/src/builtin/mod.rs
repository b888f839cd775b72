//! The built-in commands, with one file for each group. They are declared like a game's, and both `help`
//! and the manual's command reference come from their doc comments.

#[cfg(all(feature = "source", not(convar_shipping)))]
mod bake;
mod change;
mod diff;
mod discover;
mod export;
mod files;
mod freeze;
mod input;
mod presets;
mod schema;
mod script;
mod snapshots;
mod trace;
mod undo;
mod watch;

use convar_config::Section;
use convar_core::{Error, ErrorKind};

use crate::call::Dispatcher;
use crate::call::signature::Role;
use crate::command::definition::{Command, Definition};
use crate::stores::recorder::RecordingMode;

/// Each group's name and commands, in the order in which `help` shows them.
static GROUPS: [(&str, &[&Definition]); 11] = {
    use self::{
        change::*, diff::*, discover::*, export::*, files::*, freeze::*, input::*, presets::*,
        schema::*, script::*, snapshots::*, trace::*, undo::*, watch::*,
    };
    [
        (
            "discover",
            &[
                &HELP, &GET, &PRINT, &LIST, &COMMANDS, &TYPES, &FIND, &WHERE, &WHY, &DIFF, &SCHEMA,
                &ENV,
            ],
        ),
        ("change", &[&SET, &SETA, &MOD, &TOGGLE, &INCREMENTVAR, &RESET, &DESTROY]),
        ("presets", &[&PRESET, &SCOPE, &UNSCOPE, &TRIAL, &CONFIRM]),
        ("watch", &[&WATCH, &FLATWATCH, &UNWATCH]),
        ("freeze", &[&FREEZE, &RPIN, &UNFREEZE, &FROZEN]),
        ("revert", &[&UNDO, &REDO, &BEGIN, &COMMIT, &ROLLBACK, &SNAPSHOT, &RESTORE]),
        ("files", &[&EXEC, &WRITECONFIG, &SAVE, &LOAD, &CONCATLOAD]),
        (
            "tuning",
            &[
                &EXPORT,
                #[cfg(all(feature = "source", not(convar_shipping)))]
                &bake::BAKE,
                &DUMP,
                &RECORD,
                &REPLAY,
            ],
        ),
        (
            "script",
            &[&ECHO, &ALIAS, &UNALIAS, &VSTR, &WAIT, &AFTER, &EVERY, &WHEN, &JOBS, &CANCEL, &CALL],
        ),
        ("trace", &[&HOOK, &UNHOOK]),
        (
            "input",
            &[&BIND, &UNBIND, &UNBINDALL, &BINDLIST, &SETMOUSE, &FOLLOWMOUSE, &CLEAR, &HISTORY],
        ),
    ]
};

/// The commands that make up the structure of a saved cfg file. A new command needs no entry.
static ROLES: [(&Definition, Role); 13] = [
    (&change::SET, Role::Set(Section::Variable)),
    (&change::SETA, Role::Set(Section::Variable)),
    (&change::RESET, Role::Remove(Section::Variable)),
    (&input::BIND, Role::Set(Section::Bind)),
    (&input::UNBIND, Role::Remove(Section::Bind)),
    (&input::UNBINDALL, Role::RemoveAllBinds),
    (&script::ALIAS, Role::Set(Section::Alias)),
    (&script::UNALIAS, Role::Remove(Section::Alias)),
    (&undo::BEGIN, Role::BeginTransaction),
    (&undo::COMMIT, Role::EndTransaction),
    (&undo::ROLLBACK, Role::EndTransaction),
    (&script::WAIT, Role::Wait),
    (&script::CALL, Role::Forward),
];

/// The commands that were added after the first release. A game's variable or a player's alias that
/// has one of these names keeps it.
static YIELDING: &[&Definition] = &[
    &presets::PRESET,
    &presets::SCOPE,
    &presets::UNSCOPE,
    &presets::TRIAL,
    &presets::CONFIRM,
    &export::EXPORT,
    #[cfg(all(feature = "source", not(convar_shipping)))]
    &bake::BAKE,
    &export::DUMP,
    &export::RECORD,
    &export::REPLAY,
];

/// How `record` treats the commands whose statements are not simply recorded if they write.
static RECORDING_MODES: [(RecordingMode, &[&Definition]); 3] = [
    (RecordingMode::ValuesOnly, &[&undo::UNDO, &undo::REDO]),
    (
        RecordingMode::Values,
        &[&presets::TRIAL, &snapshots::RESTORE, &files::EXEC, &files::LOAD, &input::SETMOUSE],
    ),
    (
        RecordingMode::Always,
        &[
            &freeze::FREEZE,
            &freeze::RPIN,
            &freeze::UNFREEZE,
            &input::FOLLOWMOUSE,
            &snapshots::SNAPSHOT,
        ],
    ),
];

pub fn create_commands() -> impl Iterator<Item = Command> {
    GROUPS.iter().flat_map(|(_, definitions)| *definitions).map(|&definition| {
        let mut command = Command::from_definition(definition);
        command.signature.is_builtin = true;
        command.signature.is_yielding =
            YIELDING.iter().any(|entry| std::ptr::eq(*entry, definition));
        let has_definition = |definitions: &[&Definition]| {
            definitions.iter().any(|entry| std::ptr::eq(*entry, definition))
        };
        let mode = RECORDING_MODES.iter().find(|entry| has_definition(entry.1));
        command.signature.recording_mode = mode.map_or(RecordingMode::IfWritten, |entry| entry.0);
        command.signature.role =
            ROLES.iter().find(|entry| std::ptr::eq(entry.0, definition)).map(|entry| entry.1);
        command
    })
}

/// The manual's tables of built-in commands, in Markdown.
pub fn format_reference(commands: &dyn Dispatcher) -> String {
    let mut page = String::new();
    for (group, definitions) in GROUPS {
        page += &format!("\n## {}{}\n\n", group[..1].to_uppercase(), &group[1..]);
        page += "| command | what it does | example |\n|---|---|---|\n";
        for command in
            definitions.iter().filter_map(|definition| commands.find_command(definition.name))
        {
            let aliases: String =
                command.aliases.iter().map(|alias| format!(" Also `{alias}`.")).collect();
            let cells = [
                format!("`{}`", command.format_usage()),
                command.help.replace('\n', " ") + &aliases,
                format!("`{}`", command.example),
            ];
            page += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
        }
    }
    page
}

/// A predicate for the names that match `pattern`, which has `*` and `?`, ignoring case.
fn create_matcher(pattern: &str) -> impl Fn(&str) -> bool + use<> {
    let pattern = wildmatch::WildMatch::new_case_insensitive(pattern);
    move |name| pattern.matches(name)
}

fn create_error(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Command, message)
}
