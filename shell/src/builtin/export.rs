//! Commands that write the present settings, or the input from now on, as a cfg file.

use convar_config::{ConfigFile, Format};
use convar_core::{Error, Result};
use convar_macros::console_command;

use super::create_error;
use super::files::{require_format, resolve_local_file};
use crate::call::Call;
use crate::command::arguments::{Name, Rest};
use crate::interpreter::script::run_nested_text;
use crate::persistence::export::{
    format_dumped_scope, format_export, format_log, format_situation, get_formatter,
};
use crate::stores::recorder::{Recorder, format_recorded_scope};
use crate::support::cfg_text::format_comment;
use crate::support::pattern::select_variables;

fn resolve_cfg_file(call: &Call, name: &str) -> Result<ConfigFile> {
    let file = require_format(resolve_local_file(call, name, "cfg")?, Format::Cfg, "cfg")?;
    match &call.runtime.recorder {
        Some(recorder) if recorder.file_name.eq_ignore_ascii_case(file.name()) => {
            Err(create_error("is being recorded")
                .about(file.name())
                .with_hint("stop with `record`"))
        }
        _ => Ok(file),
    }
}

/// Writes the variables that `diff` lists to a cfg file, without secrets or a server's values.
#[console_command(item = EXPORT, example = "export tuned")]
fn export(call: &mut Call, file: Name, pattern: Option<Name>) -> Result<()> {
    let file = resolve_cfg_file(call, &file)?;
    let text = format_export(get_formatter(call.runtime), select_variables(pattern.as_deref())?);
    call.runtime.files.config.write(&file, &text, false)?;
    let count = text.lines().filter(|line| !line.starts_with("//")).count();
    call.write_line(format_args!(
        "wrote {count} variable{} to {}",
        if count == 1 { "" } else { "s" },
        file.name()
    ));
    Ok(())
}

/// Writes a cfg file for a bug report: the export, the scopes and the freezes, and as comments the
/// frame number and the log.
#[console_command(item = DUMP, example = "dump bug")]
fn dump(call: &mut Call, file: Name) -> Result<()> {
    let file = resolve_cfg_file(call, &file)?;
    let runtime = &mut *call.runtime;
    runtime.end_revoked_freezes();
    runtime.poll_reports();
    let mut text = format_comment(format_args!("frame {}", runtime.jobs.frame_count));
    text += &format_situation(runtime, select_variables(None)?, format_dumped_scope);
    text += &format_log(runtime);
    runtime.files.config.write(&file, &text, false)?;
    call.write_line(format_args!("wrote {}", file.name()));
    Ok(())
}

/// Starts a cfg file with the export, and appends each statement that changes something. `exec`
/// replays it at the same frames. Alone, it stops.
#[console_command(item = RECORD, example = "record run; record")]
fn record(call: &mut Call, file: Option<Name>) -> Result<()> {
    call.require_local().map_err(|error| error.about("record"))?;
    // A start-up file that is reloaded must not truncate the recording that it started.
    if call.context.is_reload() {
        return Ok(());
    }
    let Some(file) = file else {
        let recorder = call
            .runtime
            .recorder
            .take()
            .ok_or_else(|| create_error("nothing is being recorded"))?;
        call.write_line(format_args!("stopped recording to {}", recorder.file_name));
        return recorder.get_error().map_or(Ok(()), Err);
    };
    let file = resolve_cfg_file(call, &file)?;
    let runtime = &mut *call.runtime;
    runtime.end_revoked_freezes();
    let header = format_situation(runtime, select_variables(None)?, format_recorded_scope);
    let appender = runtime.files.config.start_appending(&file, &header)?;
    let recorder =
        Recorder::new(file.name(), appender, get_formatter(runtime), runtime.jobs.frame_count);
    if let Some(previous) = runtime.recorder.replace(Box::new(recorder)) {
        call.write_line(format_args!("stopped recording to {}", previous.file_name));
    }
    call.write_line(format_args!("recording to {}", file.name()));
    Ok(())
}

/// Runs a script as a `local` caller's or, with less privilege, as a `remote` one's. `record` writes it
/// for a statement that a file cannot hold as it is.
#[console_command(item = REPLAY, example = "replay remote \"gravity 5\"")]
fn replay(call: &mut Call, caller: Name, command: Rest) -> Result<()> {
    let is_remote = match &*caller {
        "local" => false,
        "remote" => true,
        _ => return Err(Error::expected("local or remote").quoting(&caller).pointing_at(&caller)),
    };
    call.runtime.has_had_remote_caller |= is_remote;
    run_nested_text(&mut call.with_context(call.context.to_script(is_remote)), &command.script())
}
