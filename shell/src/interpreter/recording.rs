//! Decides what `record` writes for a statement.
//!
//! The innermost statements are recorded, in the frame in which they run. A replay therefore needs
//! neither the aliases, binds and files that ran them, nor the clock of a timer.

use convar_config::{Statement, Syntax};
use convar_core::internal::TextSource;
use convar_core::{Number, Result, quote};

use super::renames::sets_old_name;
use crate::call::Call;
use crate::command::definition::Command;
use crate::expr::value::Value;
use crate::stores::recorder::{RecordingMode, StatementRecord};
use crate::support::cfg_text::{format_comment, mentions_answer};
use crate::support::redaction::mask;

/// Runs a statement through `run`, which returns whether it succeeded, and records it.
#[cold]
pub fn record_statement(
    call: &mut Call,
    (statement, syntax): (&Statement, Syntax),
    run: &mut dyn FnMut(&mut Call) -> bool,
) {
    let Some(recorder) = &mut call.runtime.recorder else { return };
    let was_in_statement = recorder.set_in_statement(true);
    let outer = std::mem::replace(&mut recorder.statement, StatementRecord::EMPTY);
    let (is_remote, uses_answer) = (call.context.is_remote, mentions_answer(&statement.text));
    // A remote caller's statement is quoted in the file, so its old name is not superseded.
    if uses_answer || !is_remote && sets_old_name(call.dispatcher, &statement.text) {
        recorder.statement.mode = RecordingMode::Values;
    }
    let answer = call.runtime.answers[usize::from(is_remote)].as_ref().filter(|_| uses_answer);
    let answer = answer.map(|(value, text_source)| (format_operand(value), *text_source));
    let has_succeeded = run(call);

    let Some(recorder) = &mut call.runtime.recorder else { return };
    recorder.set_in_statement(was_in_statement);
    let record = std::mem::replace(&mut recorder.statement, outer);
    let has_secret = record.has_secret || call.runtime.output.has_secret_input;
    recorder.statement.has_secret |= has_secret;
    if !has_succeeded || !call.context.is_recorded {
        return;
    }
    let formatter = recorder.formatter;
    let format_text = || match &answer {
        None => formatter.format_statement(&statement.text, syntax, is_remote),
        Some((_, TextSource::Server)) => {
            format_comment("a statement with a server's value is omitted")
        }
        Some((operand, text_source)) => {
            // `print` sets `ans`. A file's text is trusted, so a remote caller's needs `replay remote`.
            let is_remote = is_remote || call.runtime.may_be_remote(*text_source);
            formatter.format_statement(&format!("print ({operand})"), Syntax::Typed, is_remote)
                + &formatter.format_statement(&statement.text, syntax, is_remote)
        }
    };
    // A definition has no assignments, so only its text repeats it.
    let needs_text = record.has_structural_edit || uses_answer && record.assignments.is_empty();
    let lines = match record.mode {
        mode if mode != RecordingMode::Always && !record.has_written => return,
        RecordingMode::ValuesOnly => record.assignments,
        RecordingMode::Values if !needs_text => record.assignments,
        _ if has_secret || mask(&statement.text) != statement.text => {
            format_comment("a statement with a secret is omitted")
        }
        RecordingMode::Values => format_text(),
        _ => format_text() + &record.assignments,
    };
    call.runtime.recorder.iter().for_each(|recorder| recorder.append_lines(&lines));
}

/// An expression that evaluates to `value`, or to its parts or its text if its type has no literal.
fn format_operand(value: &Value) -> String {
    match value {
        Value::Number(Number::Nanos(nanoseconds)) => format!("{nanoseconds}ns"),
        Value::Number(Number::F32(float)) => format!("{float:?}"),
        Value::Number(Number::F64(float)) | Value::UntypedFloat(float) => format!("{float:?}"),
        Value::Number(_) | Value::Bool(_) | Value::None => value.to_text(),
        Value::List(items) => {
            format!("[{}]", items.iter().map(format_operand).collect::<Vec<_>>().join(", "))
        }
        Value::Typed(_) if let Ok(parts @ Value::List(_)) = value.to_untyped() => {
            format_operand(&parts)
        }
        _ => quote(&value.to_text()),
    }
}

/// Runs `command`, and notes its recording mode for the statement.
#[cold]
pub fn record_command(call: &mut Call, command: &Command, arguments: &str) -> Result<()> {
    let mode = command.signature.recording_mode;
    if let Some(recorder) = &mut call.runtime.recorder {
        recorder.statement.mode = recorder.statement.mode.max(mode);
    }
    let was_recorded = call.context.is_recorded;
    call.context.is_recorded &= mode != RecordingMode::Always;
    let result = command.run(call, arguments);
    call.context.is_recorded = was_recorded;
    result
}
