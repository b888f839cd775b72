//! Commands that trace calls and writes.

use convar_core::internal::registry;
use convar_core::{Error, ErrorKind, Result};
use convar_macros::console_command;

use super::create_error;
use crate::call::Call;
use crate::command::arguments::Name;
use crate::expr::host::Host;
use crate::path::parse::find_existing_place;
use crate::stores::hooks::Hook;

/// Logs each call of a command with its arguments and result, or each write of a variable with
/// its source. After 20, only a sample is logged. Alone, it lists the hooks.
#[console_command(item = HOOK, example = "hook gravity")]
fn hook(call: &mut Call, name: Option<Name>) -> Result<()> {
    let Some(name) = name else {
        call.runtime.hooks.iter_sorted().for_each(|(name, _)| call.runtime.output.write_line(name));
        return Ok(());
    };
    let (name, hook) = match (call.dispatcher.find_command(&name), registry::lookup(&name)?) {
        (Some(command), _) => (&*command.name, Hook::Command { call_count: 0 }),
        (None, Some(variable)) => {
            (variable.name(), Hook::for_variable(variable, call.runtime.output.log.logger.clone()))
        }
        (None, None) if find_existing_place(call, &name).is_some() => {
            let error =
                Error::new(ErrorKind::Shape, "only commands and whole variables can be hooked")
                    .about(&*name);
            return Err(
                error.with_hint("the game writes its own state directly; use `watch` or `when`")
            );
        }
        (None, None) => return Err(call.create_unknown_name_error(&name)),
    };
    call.runtime.hooks.insert(name, hook);
    Ok(())
}

/// Ends a hook. Alone or with `all`, it ends all.
#[console_command(item = UNHOOK, example = "unhook gravity")]
fn unhook(call: &mut Call, name: Option<Name>) -> Result<()> {
    let hooks = &mut call.runtime.hooks;
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case("all")) else {
        *hooks = Default::default();
        return Ok(());
    };
    let removed =
        hooks.remove(call.dispatcher.find_command(&name).map_or(&*name, |command| &command.name));
    removed
        .map(drop)
        .ok_or_else(|| create_error("is not hooked").about(&*name).suggesting(&name, hooks.keys()))
}
