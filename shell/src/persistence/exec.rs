//! Applies one config file, in any format.

use std::collections::HashMap;

use convar_config::{ConfigFile, Format, PresetName, Section, Setting, normalize_key};
use convar_core::internal::{EntrySet, Privilege, SourceName, Timing, limits, registry, saving};
use convar_core::{Error, ErrorKind, Layer, Origin, Result};

use super::capture::capture_table;
use super::presets::add_preset;
use super::script_files::{create_not_found_error, prepare_text, read_text};
use super::settings::{LocatedSettings, read_settings, remove_superseded, set_from_data};
use crate::call::Call;
use crate::interpreter::script::{enter_script, run_file};
use crate::interpreter::statement::{fail_statement, reject_staged_target, run_as_statement};
use crate::support::context::{Context, Mode};
use crate::support::redaction::redact;
use crate::write::precedence::protect_from_pending_callbacks;

/// Applies one of the files that `Config` names. Returns whether it could be read as a whole.
pub fn load_file(call: &mut Call, layer: Layer, file: &ConfigFile, timing: Timing) -> bool {
    let call = &mut call.with_context(Context::for_load(layer, Origin::Console, timing));
    let result = match call.runtime.files.config.read(file) {
        Ok(Some(text)) => apply_file(call, file, &prepare_text(call, file, text)),
        Ok(None) if file.is_optional() => Ok(()),
        Ok(None) => Err(create_not_found_error(file)),
        Err(error) => Err(error),
    };
    call.writer().abandon_transaction();
    result.map_err(|error| fail_statement(call, error)).is_ok()
}

/// Applies a file from within a statement. One that `Config` names runs in its own layer.
pub fn exec_file(call: &mut Call, file: &ConfigFile) -> Result<()> {
    // Each level of a recursive `exec` has this function's variables on the stack.
    let script = read_for_exec(call, file)?;
    let is_outermost = begin_exec(call, &script.1);
    let result = apply_file(&mut call.with_context(script.1), file, &script.0);
    if is_outermost {
        end_exec(call);
    }
    result
}

/// Returns whether this is the outermost `exec` after start-up, whose explicit writes are collected.
fn begin_exec(call: &mut Call, context: &Context) -> bool {
    let explicit_writes = &mut call.runtime.effects.explicit_writes;
    let is_outermost = explicit_writes.is_none() && !context.write.timing.is_load();
    if is_outermost {
        *explicit_writes = Some(EntrySet::new());
    }
    is_outermost
}

fn end_exec(call: &mut Call) {
    call.runtime
        .effects
        .explicit_writes
        .take()
        .into_iter()
        .for_each(protect_from_pending_callbacks);
}

fn read_for_exec(call: &Call, file: &ConfigFile) -> Result<Box<(String, Context)>> {
    let (files, mut context) = (&call.runtime.files, call.context);
    if let Some(reloader) =
        files.reloader.as_ref().filter(|_| context.write.privilege == Privilege::Load)
    {
        reloader.watcher.add(file.clone());
    }
    let text = read_text(call, file)?;
    context.write.layer = files.config.find_layer(file).unwrap_or(context.write.layer);
    Ok(Box::new((text, context)))
}

/// An error here is about the file as a whole. Its statements report their own.
fn apply_file(call: &mut Call, file: &ConfigFile, text: &str) -> Result<()> {
    match file.format() {
        Format::Cfg => run_file(
            call,
            text,
            SourceName::intern(file.name()),
            call.runtime.files.config.cfg_dialect(),
        ),
        _ => apply_settings(call, file, text),
    }
}

#[inline(never)]
fn apply_settings(call: &mut Call, file: &ConfigFile, text: &str) -> Result<()> {
    enter_script(call, text.len())?;
    let is_player_file = call.runtime.files.config.player_file().as_ref() == Some(file);
    let (format, mut presets) =
        (file.format(), Vec::<(Origin, PresetName, LocatedSettings)>::new());
    let mut preset_indices = HashMap::new();
    for (origin, setting) in remove_superseded(read_settings(file, text)) {
        match setting {
            Err(error) if error.kind() == ErrorKind::File => return Err(error.in_source(origin)),
            Ok(Setting::Preset(name, member)) => {
                let index = *preset_indices.entry(name.clone()).or_insert_with(|| {
                    presets.push((origin, name, Vec::new()));
                    presets.len() - 1
                });
                presets[index].2.extend(member.map(|member| (origin, *member)));
            }
            setting => run_entry(call, origin, |call| {
                apply_setting(call, setting?, format, is_player_file)
            }),
        }
    }
    for (origin, PresetName { selector, value }, members) in presets {
        let evaluate = |call: &mut Call| Ok((capture_table(call, format, members)?, None));
        run_entry(call, origin, |call| add_preset(call, (&selector, &value), evaluate));
    }
    Ok(())
}

/// Runs `operation` as the statement at `origin`.
fn run_entry(call: &mut Call, origin: Origin, operation: impl FnOnce(&mut Call) -> Result<()>) {
    let mut context = Context { mode: Mode::File, ..call.context };
    context.write.origin = if context.is_remote { Origin::Remote } else { origin };
    run_as_statement(&mut call.with_context(context), |call| {
        operation(call).map_err(|error| error.in_source(origin))
    });
}

/// These formats have no `seta`, so each variable in the player's file is saved again.
fn apply_setting(
    call: &mut Call,
    setting: Setting,
    format: Format,
    is_player_file: bool,
) -> Result<()> {
    match setting {
        Setting::Bind(key, body) => {
            call.writer().define(Section::Bind, &normalize_key(&key)?, body.as_deref())
        }
        Setting::Alias(name, body) => define_alias(call, &name, body.as_deref()),
        Setting::Preset(..) => unreachable!("the members of a preset are applied together"),
        Setting::Variable(name, data) => {
            let result = set_from_data(call, &name, data, format);
            if is_player_file && let Some(variable) = registry::lookup_any(&name) {
                saving::mark_for_saving(variable);
            }
            result
                .inspect_err(|_| reject_staged_target(call, &name))
                .map_err(|error| redact(error, &format!("{name} value")))
        }
    }
}

/// Gives the alias `name` the script `body`, or with `None` removes it.
pub fn define_alias(call: &mut Call, name: &str, body: Option<&str>) -> Result<()> {
    let is_invalid = |c: char| c.is_control() || c.is_whitespace() || "\";#/$".contains(c);
    if name.is_empty() || name.len() > limits::MAX_NAME_BYTES || name.contains(is_invalid) {
        return Err(Error::expected("one word, without quotes, `;`, `#`, `/` or `$`")
            .quoting(name)
            .about("alias"));
    }
    let command = call.dispatcher.find_command(name);
    if body.is_some() && command.is_some_and(|command| !command.yields(name)) {
        return Err(
            Error::invalid("is a command, so an alias of that name would never run").about(name)
        );
    }
    call.writer().define(Section::Alias, name, body)
}
