//! Runs statements and scripts.
//!
//! A *script* is a sequence of statements: a typed line, a file, an alias or a bind. Each statement
//! commits or rolls back independently.

pub mod assignment;
pub mod binds;
pub mod dispatch;
pub mod print;
mod recording;
pub mod renames;
pub mod script;
mod secrets;
pub mod set;
pub mod statement;

use convar_core::Result;
use convar_core::internal::registry;

use crate::call::signature::{Role, Signature};
use crate::call::{Call, Dispatcher};
use crate::command::definition::Command;
use crate::command::table::CommandTable;
use crate::stores::effects::Activity;
use crate::stores::hooks::{Hook, get_sample_suffix};
use crate::support::log::Level;
use crate::support::redaction::{mask, redact};

impl Dispatcher for CommandTable {
    fn find_command(&self, name: &str) -> Option<&Signature> {
        self.get(name).map(|command| &command.signature)
    }

    fn list_commands(&self) -> Vec<(&str, &Signature)> {
        self.iter().map(|(name, command)| (name, &command.signature)).collect()
    }

    fn run_command(&self, call: &mut Call, name: &str, arguments: &str) -> Option<Result<()>> {
        let command = self.get(name)?;
        if command.signature.may_yield() && !claim_name(call, command, name) {
            return None;
        }
        call.runtime.effects.add_activity(match command.signature.role {
            None if command.signature.is_builtin => Activity::RAN_COMMAND,
            None => Activity::RAN_COMMAND | Activity::RAN_GAME_COMMAND,
            Some(Role::Forward) => Activity::FORWARDED,
            Some(_) => Activity::empty(),
        });
        let log_count = call.runtime.output.log.count;
        let result = match call.runtime.recorder {
            None => command.run(call, arguments),
            Some(_) => recording::record_command(call, command, arguments),
        };
        if !call.runtime.hooks.is_empty() {
            log_hooked_call(call, (command, arguments), &result, log_count);
        }
        Some(result)
    }

    fn run_script(&self, call: &mut Call, script: &str) -> Result<()> {
        script::run_nested_text(call, script)
    }
}

/// Whether `name` means `command`, which may yield it. Warns if it is an old name.
#[inline(never)]
fn claim_name(call: &Call, command: &Command, name: &str) -> bool {
    let is_shadowed = call.is_shadowed(&command.signature, name);
    if let Some(old_name) = command.signature.find_old_name(name).filter(|_| !is_shadowed) {
        registry::warn_renamed(old_name, command.name());
    }
    !is_shadowed
}

/// `log_count` is the number of lines that had been logged before the command ran.
#[cold]
fn log_hooked_call(
    call: &mut Call,
    (command, arguments): (&Command, &str),
    result: &Result<()>,
    log_count: u64,
) {
    let Some(Hook::Command { call_count }) = call.runtime.hooks.get_mut(command.name()) else {
        return;
    };
    *call_count += 1;
    let Some(suffix) = get_sample_suffix(*call_count) else { return };
    let (statement, log) =
        (format!("{} {}", command.name(), arguments.trim()), &mut call.runtime.output.log);
    let first_reply = log.lines.iter().rev().take_while(|line| line.number > log_count).last();
    let outcome = match result {
        Ok(()) => first_reply.map_or("ok".into(), |line| line.text.clone()),
        Err(error) => redact(error.clone(), &statement).to_string(),
    };
    log.push_line(
        Level::Info,
        &format!("hook: {} -> {outcome}{suffix}", mask(statement.trim_end())),
    );
}
