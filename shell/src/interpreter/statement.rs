//! Runs one statement: counts it, executes it, and then commits it or rolls it back.

use std::cell::Cell;
use std::sync::Arc;

use convar_config::{Dialect, Statement, Syntax, expand_variables, strip_description};
use convar_core::internal::words::first_word;
use convar_core::internal::{ErasedAccess, SourceName, TextSource, catch_panic, names, registry};
use convar_core::{Error, ErrorKind, Origin, Result};

use super::dispatch::dispatch_statement;
use super::recording::record_statement;
use super::secrets::{mask_replies, redact_error};
use crate::call::Call;
use crate::runtime::Runtime;
use crate::stores::effects::{Activity, Checkpoint};
use crate::stores::script::{Interrupt, Suspension};
use crate::support::context::Owner;
use crate::support::log::Level;
use crate::support::staged_reads::{get_visible_text_source, get_visible_value};

/// The script that a statement is part of.
pub struct Source<'s> {
    pub text: &'s str,
    pub file: Option<SourceName>,
    pub syntax: Syntax,
}

impl<'s> Source<'s> {
    #[inline]
    pub fn typed(text: &'s str) -> Self {
        Self { text, file: None, syntax: Syntax::Typed }
    }
}

#[inline]
pub fn run_statement(call: &mut Call, statement: &Statement, source: &Source) {
    if call.runtime.recorder.is_some() {
        return run_recorded_statement(call, statement, source);
    }
    run_unrecorded_statement(call, statement, source);
}

#[cold]
#[inline(never)]
fn run_recorded_statement(call: &mut Call, statement: &Statement, source: &Source) {
    record_statement(call, (statement, source.syntax), &mut |call| {
        run_unrecorded_statement(call, statement, source)
    });
}

/// Returns whether it succeeded.
#[inline]
fn run_unrecorded_statement(call: &mut Call, statement: &Statement, source: &Source) -> bool {
    if let Some(file) = source.file.filter(|_| !call.context.is_remote) {
        call.context.write.origin = Origin::File(file, statement.line);
    }
    if call.context.is_reload() && replay_action(call, &statement.text) {
        return true;
    }
    call.runtime.invalidate_caches();
    let checkpoint =
        (call.context.owner == Owner::Loader).then(|| call.runtime.effects.begin_statement());
    let (depth, text_source) = (call.runtime.budget.depth, call.context.write.text_source);
    let log_count = call.runtime.output.log.count;

    let result = catch_panic(|| execute_statement(call, statement, source.syntax));
    (call.runtime.budget.depth, call.context.write.text_source) = (depth, text_source);
    let has_succeeded = result.is_ok();
    match result {
        Ok(()) => call.writer().commit_statement(),
        Err(error) => handle_error(call, error, statement, source),
    }

    if statement.start > 0
        && call.runtime.output.log.count != log_count
        && source.text[..statement.start].ends_with(';')
    {
        mask_replies(call, &source.text[..statement.start], log_count);
    }
    if let Some(checkpoint) = checkpoint {
        finish_recording(call, &statement.text, checkpoint);
    }
    if depth == 1 && call.runtime.output.first_error.is_some() {
        set_error_span(call, statement);
    }
    if call.context.is_remote {
        yield_if_over_budget(call.runtime);
    }
    has_succeeded
}

#[inline]
fn execute_statement(call: &mut Call, statement: &Statement, syntax: Syntax) -> Result<()> {
    call.runtime.budget.add_statement().map_err(|error| halt(call, error))?;
    if statement.fault.is_some() || syntax == Syntax::File(Dialect::DarkPlaces) {
        execute_irregular_statement(call, statement, syntax)?;
    } else if !statement.text.is_empty() {
        dispatch_statement(call, &statement.text)?;
    }
    call.runtime.output.check_size().map_err(|error| halt(call, error))
}

/// Executes a statement that has a syntax error, or that DarkPlaces would preprocess.
#[cold]
fn execute_irregular_statement(
    call: &mut Call,
    statement: &Statement,
    syntax: Syntax,
) -> Result<()> {
    match statement.fault {
        Some(fault) if fault.is_fatal() => return Err(fault.error()),
        Some(fault) => call.warn(fault.error()),
        None => {}
    }
    let expanded = (syntax == Syntax::File(Dialect::DarkPlaces))
        .then(|| preprocess_darkplaces(call, &statement.text));
    let expanded = expanded.transpose()?;
    match expanded.as_deref().unwrap_or(&statement.text) {
        "" => Ok(()),
        text => dispatch_statement(call, text),
    }
}

/// Removes a description and expands `$name`. A secret is never expanded.
pub fn preprocess_darkplaces(call: &mut Call, text: &str) -> Result<String> {
    let is_variable = |name: &str| {
        call.dispatcher.find_command(name).is_none()
            && matches!(registry::lookup(name), Ok(Some(_)))
    };
    let has_variable_first = first_word(text).is_some_and(|(word, _)| is_variable(&word.text));
    let text_source = Cell::new(TextSource::Local);
    let expanded = expand_variables(
        if has_variable_first { strip_description(text) } else { text },
        &|name| {
            let variable = registry::lookup(name).ok()??;
            variable.flags().check_readable().ok()?;
            text_source.set(text_source.get().max(get_visible_text_source(variable)));
            Some(variable.ty().text(&get_visible_value(variable)))
        },
    )?;
    // The text may have become a command's name or arguments, which a mark on the writes does not cover.
    if call.runtime.may_be_remote(text_source.get()) && !call.context.is_remote {
        let message = "a `$name` in this statement may hold a remote caller's or a server's text, so it is not run";
        return Err(Error::new(ErrorKind::Denied, message));
    }
    Ok(expanded.into_owned())
}

/// Runs `operation` like a statement: it commits, or it fails and changes nothing.
pub fn run_as_statement(call: &mut Call, operation: impl FnOnce(&mut Call) -> Result<()>) {
    call.runtime.invalidate_caches();
    match catch_panic(|| operation(call)) {
        Ok(()) => call.writer().commit_statement(),
        Err(error) => fail_statement(call, error),
    }
    report_renames(call);
}

/// Reverts the running statement's writes, and reports its `error`.
#[cold]
pub fn fail_statement(call: &mut Call, error: Error) {
    call.writer().rollback_statement();
    let output = &mut call.runtime.output;
    let error = output.report(Level::Error, error, call.context.write.origin);
    output.error_count += 1;
    output.first_error.get_or_insert(error);
}

/// Stops all that the current line began, and passes `error` on.
#[cold]
pub fn halt(call: &mut Call, error: Error) -> Error {
    call.runtime.interrupt = Some(Interrupt::Halt);
    error
}

#[cold]
#[inline(never)]
fn handle_error(call: &mut Call, error: Error, statement: &Statement, source: &Source) {
    call.runtime.effects.add_activity(Activity::FAILED);
    reject_staged_target(call, &statement.text);
    let mut error = redact_error(call, error, &source.text[..statement.start], &statement.text);
    if let Some(file) = source.file {
        error = error.in_source(Origin::File(file, statement.line));
    }
    fail_statement(call, error);
}

#[cold]
#[inline(never)]
fn set_error_span(call: &mut Call, statement: &Statement) {
    let first_error = &mut call.runtime.output.first_error;
    if let Some(error) = first_error.take_if(|error| error.span().is_none()) {
        *first_error = Some(error.with_span(&statement.text, statement.start..statement.end));
    }
}

#[inline(never)]
fn yield_if_over_budget(runtime: &mut Runtime) {
    let Runtime { budget, interrupt, output, .. } = runtime;
    if interrupt.is_none()
        && budget.expression_depth + budget.game_command_depth == 0
        && budget.is_remote_time_exhausted(output.capture.levels.max_level.is_some())
    {
        *interrupt = Some(Interrupt::Suspend(Suspension::Yield, Vec::new()));
    }
}

#[inline]
fn finish_recording(call: &mut Call, text: &str, checkpoint: Checkpoint) {
    if call.runtime.effects.needs_record() {
        record_effects(call, text, &checkpoint);
    }
    call.runtime.effects.end_statement(checkpoint);
    report_renames(call);
}

/// Reports the old names that were used for the first time, as warnings of the running statement.
#[inline]
fn report_renames(call: &mut Call) {
    if registry::has_rename_warnings() {
        registry::take_rename_warnings().into_iter().for_each(|warning| call.warn(warning));
    }
}

#[inline(never)]
fn record_effects(call: &mut Call, text: &str, checkpoint: &Checkpoint) {
    let (is_in_transaction, is_reload) =
        (call.writer().is_in_transaction(), call.context.is_reload());
    let Runtime { effects, staging, .. } = &mut *call.runtime;
    effects.add_record(
        (text, checkpoint),
        call.context.write.layer,
        is_in_transaction,
        &|variable, layer| match is_reload {
            true => staging.get(variable, layer).map(|(value, _)| value),
            false => variable.get_entry(layer).value,
        },
    );
}

/// If the statement `text` was an action at the previous load, repeats only the settings that it made
/// and returns true. Spawning another bot because a different line changed would be a surprise.
#[cold]
fn replay_action(call: &mut Call, text: &str) -> bool {
    let previous =
        call.runtime.effects.previous_records.get(text).filter(|effects| effects.is_action());
    let Some(effects) = previous.map(Arc::clone) else { return false };
    for (variable, layer, value) in &effects.writes {
        // The statement may have moved to a file of another layer.
        let layer = if *layer == effects.file_layer { call.context.write.layer } else { *layer };
        call.runtime.staging.set(variable, layer, value.clone(), call.context.write.origin);
    }
    for (section, name, definition) in &effects.definitions {
        call.writer().commit_definition(*section, name, definition.clone());
    }
    call.runtime.effects.records.insert(text.into(), effects);
    true
}

/// In a reload, leaves the variable that the failed `statement` names at its last valid value.
pub fn reject_staged_target(call: &mut Call, statement: &str) {
    let words = statement.split(|c: char| !names::is_name_char(c)).filter(|word| !word.is_empty());
    for word in words.take(if call.context.is_reload() { 2 } else { 0 }) {
        let prefixes = word.match_indices('.').map(|(index, _)| &word[..index]).chain([word]);
        if let Some(variable) = prefixes.filter_map(registry::lookup_any).next_back() {
            call.runtime.staging.reject(variable, call.context.write.layer);
        }
    }
}
