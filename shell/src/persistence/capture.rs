//! Evaluates the script of a preset, a scope or a trial to assignments, without writing anything.
//!
//! The statements run as in a reload, with their writes staged. They may assign declared variables,
//! and `exec` files that do the same.

use convar_config::{ConfigFile, Dialect, Format, Section, Setting, Statement, Syntax, split};
use convar_core::internal::presets::{Assignment, Assignments};
use convar_core::internal::words::{first_word, trim_start};
use convar_core::internal::{
    ErasedAccess, SourceName, Timing, Value, catch_panic, limits, registry,
};
use convar_core::{Error, ErrorKind, Flags, Layer, Origin, Result, Variable};
use convar_types::CHEATS;

use super::script_files::{read_text, resolve_script_file};
use super::settings::{LocatedSettings, read_settings, remove_superseded, set_from_data};
use crate::call::signature::{Role, Signature};
use crate::call::{Call, Dispatcher};
use crate::expr::host::Host;
use crate::interpreter::dispatch::dispatch_statement;
use crate::interpreter::renames::split_name;
use crate::interpreter::set::run_set;
use crate::interpreter::statement::{halt, preprocess_darkplaces};
use crate::journal::changes::StateEvent;
use crate::path::parse::{LiteralResolver, parse_place};
use crate::path::place::Place;
use crate::stores::scopes::FileScript;
use crate::stores::staging::Staging;
use crate::support::context::{Context, Mode};
use crate::support::redaction::redact;

const MAX_FILE_DEPTH: usize = 8;

/// Evaluates `script` for the Preset or Scope `layer`. Returns it too if it read a file.
pub fn capture_script(
    call: &mut Call,
    layer: Layer,
    script: &str,
) -> Result<(Assignments, Option<FileScript>)> {
    let context = call.context;
    let (assignments, files) = capture(call, layer, |capture, call| {
        capture.add_script(call, script, Syntax::Typed, None)
    })?;
    Ok((
        assignments,
        (!files.is_empty()).then(|| FileScript { text: script.into(), context, files }),
    ))
}

/// Evaluates the `settings` of a preset's table.
pub fn capture_table(
    call: &mut Call,
    format: Format,
    settings: LocatedSettings,
) -> Result<Assignments> {
    capture(call, Layer::Preset, |capture, call| capture.add_settings(call, format, settings))
        .map(|(assignments, _)| assignments)
}

fn capture(
    call: &mut Call,
    layer: Layer,
    evaluate: impl FnOnce(&mut Capture, &mut Call) -> Result<()>,
) -> Result<(Assignments, Vec<ConfigFile>)> {
    let mut context = Context { mode: Mode::File, is_undoable: false, ..call.context };
    (context.write.layer, context.write.timing) = (layer, Timing::Reload);
    let mut capture = Capture {
        commands: call.dispatcher,
        assignments: Assignments::default(),
        files: Vec::new(),
        depth: 0,
    };
    // An expression reads the values beneath the layer.
    let staging = Staging::above(if layer == Layer::Scope { Layer::User } else { Layer::Base });
    let outer_staging = std::mem::replace(&mut call.runtime.staging, staging);
    let outer_changes = std::mem::take(&mut call.runtime.journal.open);
    let _redirection = call.runtime.staging.redirect_reads();
    let inner = &mut Call { dispatcher: &NoCommands, ..call.with_context(context) };
    let result = catch_panic(|| evaluate(&mut capture, inner));
    (call.runtime.staging, call.runtime.journal.open) = (outer_staging, outer_changes);
    result.map(|()| (capture.assignments, capture.files))
}

/// The dispatcher of a captured statement, so that an expression cannot call a command.
struct NoCommands;

impl Dispatcher for NoCommands {
    fn find_command(&self, _: &str) -> Option<&Signature> {
        None
    }

    fn list_commands(&self) -> Vec<(&str, &Signature)> {
        Vec::new()
    }

    fn run_command(&self, _: &mut Call, _: &str, _: &str) -> Option<Result<()>> {
        None
    }

    fn run_script(&self, _: &mut Call, script: &str) -> Result<()> {
        Err(create_statement_error(script))
    }
}

fn create_statement_error(name: &str) -> Error {
    let message = "is not allowed: a preset, a scope or a trial may only assign variables";
    Error::new(ErrorKind::Denied, message).about(name)
}

struct Capture<'c> {
    commands: &'c dyn Dispatcher,
    assignments: Assignments,
    files: Vec<ConfigFile>,
    /// The number of files that are being read.
    depth: usize,
}

impl Capture<'_> {
    fn add_script(
        &mut self,
        call: &mut Call,
        text: &str,
        syntax: Syntax,
        file: Option<SourceName>,
    ) -> Result<()> {
        for statement in split(text, syntax) {
            let origin = file.map(|file| Origin::File(file, statement.line));
            self.add_entry(call, origin, |capture, call| {
                capture
                    .add_statement(call, &statement, syntax)
                    .map_err(|error| redact(error, &statement.text))
            })?;
        }
        Ok(())
    }

    fn add_settings(
        &mut self,
        call: &mut Call,
        format: Format,
        settings: LocatedSettings,
    ) -> Result<()> {
        for (origin, setting) in remove_superseded(settings) {
            self.add_entry(call, Some(origin), |_, call| match setting? {
                Setting::Variable(name, data) => check_target(call, &name)
                    .and_then(|()| set_from_data(call, &name, data, format))
                    .map_err(|error| redact(error, &format!("{name} value"))),
                Setting::Bind(..) => Err(create_statement_error("bind")),
                Setting::Alias(..) => Err(create_statement_error("alias")),
                Setting::Preset(..) => Err(create_statement_error("preset")),
            })?;
        }
        Ok(())
    }

    /// Runs `stage` for one statement or setting, and collects what it staged.
    fn add_entry(
        &mut self,
        call: &mut Call,
        origin: Option<Origin>,
        stage: impl FnOnce(&mut Self, &mut Call) -> Result<()>,
    ) -> Result<()> {
        call.runtime.budget.add_statement().map_err(|error| halt(call, error))?;
        call.runtime.invalidate_caches();
        let mut context = call.context;
        if let Some(origin) = origin.filter(|_| !context.is_remote) {
            context.write.origin = origin;
        }
        let call = &mut call.with_context(context);
        let result = stage(self, call).and_then(|()| self.collect_staged(call));
        result.map_err(|error| origin.into_iter().fold(error, Error::in_source))
    }

    fn collect_staged(&mut self, call: &mut Call) -> Result<()> {
        while let Some((event, _)) = call.runtime.journal.open.pop_state_event() {
            let StateEvent::Staged(variable, layer, _) = event else { continue };
            let (staging, context) = (&call.runtime.staging, &call.context.write);
            let Some((value, _)) = staging.get(variable, layer) else { continue };
            if !variable.is_declared() {
                return Err(call.create_unknown_name_error(variable.name()));
            }
            let mut flags = variable.flags();
            if self.enables_cheats() {
                flags -= Flags::CHEAT;
            }
            context
                .privilege
                .check(flags)
                .map_err(|error| variable.add_error_context(error, None))?;
            let (origin, text_source) =
                (context.origin, staging.text_source.unwrap_or(context.text_source));
            self.assignments.insert(Assignment { variable, value, origin, text_source });
        }
        Ok(())
    }

    /// Whether an earlier statement has turned cheats on.
    fn enables_cheats(&self) -> bool {
        let assignment = self.assignments.get(&CHEATS);
        assignment.is_some_and(|assignment| assignment.value.is_identical(&Value::from_word(1)))
    }

    fn add_statement(
        &mut self,
        call: &mut Call,
        statement: &Statement,
        syntax: Syntax,
    ) -> Result<()> {
        if let Some(fault) = statement.fault {
            return Err(fault.error());
        }
        let is_darkplaces = syntax == Syntax::File(Dialect::DarkPlaces);
        let expanded = is_darkplaces.then(|| preprocess_darkplaces(call, &statement.text));
        let expanded = expanded.transpose()?;
        let text = expanded.as_deref().unwrap_or(&statement.text);
        let Some((word, rest)) = first_word(text) else { return Ok(()) };
        let (name, rest) = (&*word.text, trim_start(rest));
        match self.commands.find_command(name).filter(|command| !call.is_shadowed(command, name)) {
            // A wrapper may restrict what a remote caller reads, and it is not called here.
            Some(command)
                if command.name == "exec" && (command.is_builtin || !call.is_remote()) =>
            {
                let (file, _) =
                    first_word(rest).filter(|(_, rest)| rest.is_empty()).ok_or_else(|| {
                        Error::new(ErrorKind::Syntax, "expected one file name").about("exec")
                    })?;
                self.add_file(call, &file.text)
            }
            Some(command) if command.role == Some(Role::Set(Section::Variable)) => {
                check_target(call, rest).and_then(|()| run_set(call, rest))
            }
            None if call.runtime.aliases.by_name.get(name).is_none() => {
                check_target(call, text)?;
                if split_name(text).1.is_empty() {
                    return Err(Error::new(ErrorKind::Syntax, "has no value").about(name));
                }
                dispatch_statement(call, text)
            }
            _ => Err(create_statement_error(name)),
        }
    }

    fn add_file(&mut self, call: &mut Call, name: &str) -> Result<()> {
        if self.depth == MAX_FILE_DEPTH {
            return Err(limits::exceeded(
                "the nesting of files in a preset or a scope",
                "8 levels",
            ));
        }
        let file = *resolve_script_file(call, name)?;
        if !self.files.contains(&file) {
            // The watcher never drops a file, so a remote caller may only add one that can be read.
            if call.context.is_remote {
                read_text(call, &file)?;
            }
            if let Some(reloader) = &call.runtime.files.reloader {
                reloader.watcher.add(file.clone());
            }
            self.files.push(file.clone());
        }
        let text = read_text(call, &file)?;
        call.runtime.budget.add_script_bytes(text.len()).map_err(|error| halt(call, error))?;
        self.depth += 1;
        let result = match file.format() {
            Format::Cfg => {
                let syntax = Syntax::File(call.runtime.files.config.cfg_dialect());
                self.add_script(call, &text, syntax, Some(SourceName::intern(file.name())))
            }
            format => self.add_settings(call, format, read_settings(&file, &text)),
        };
        self.depth -= 1;
        result
    }
}

/// Checks that `text` starts with a declared variable, or with a part of one.
fn check_target(call: &Call, text: &str) -> Result<()> {
    if registry::find_renamed(split_name(text).0).is_some() {
        return Ok(());
    }
    let mut place = Place::for_state();
    parse_place(&mut LiteralResolver(&call.runtime.fields, call.state), text, &mut place)?;
    match place.variable().map(Variable::is_declared) {
        Some(true) => Ok(()),
        None if place.has_known_root(call.state) => Err(create_statement_error(place.text)),
        _ => Err(call.create_unknown_name_error(place.text)),
    }
}
