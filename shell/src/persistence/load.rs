//! Start-up: files, environment and command line, in the order of their layers.

use std::fmt;

use convar_config::Config;
use convar_core::internal::write::{Restoration, restore_entries};
use convar_core::internal::{ErasedAccess, Privilege, Timing, WriteContext, registry};
use convar_core::{Error, Layer, Origin};
use convar_types::PlaceholderText;

use super::autosave::{finish_autosave, start_autosave};
use super::environment::load_environment;
use super::exec::load_file;
use super::reload::{create_reloader, record_loaded_texts};
use super::save::{collect_batch, mark_saved};
use crate::call::Call;
use crate::interpreter::script::{run_nested_text, run_outermost};
use crate::interpreter::statement::fail_statement;
use crate::runtime::Runtime;
use crate::stores::definitions::Author;
use crate::stores::files::{Batch, FileSerial};
use crate::support::context::Context;
use crate::support::redaction::add_secret_name;

/// What went wrong at start-up. It prints each problem as `file:line: message`, and nothing if
/// there was none.
#[derive(Clone, Debug, Default)]
#[must_use = "it lists the lines that could not be applied"]
pub struct Report(Vec<Error>);

impl Report {
    /// The problems, in the order in which they occurred.
    pub fn problems(&self) -> &[Error] {
        &self.0
    }

    /// Whether there was no problem.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

/// Applies `config`. `problems` are reported first.
pub fn load_config(call: &mut Call, config: Config, mut problems: Vec<Error>) -> Report {
    switch_config(call, config);
    problems.extend(registry::check_declarations().into_iter().chain(registry::take_problems()));
    call.runtime.output.problems = Some(Vec::new());
    problems.into_iter().for_each(|problem| call.warn(problem));

    for (layer, file) in call.runtime.files.config.files() {
        load_file(call, layer, &file, Timing::Startup);
    }
    record_loaded_values(call.runtime);
    restore_deferred_changes(call);
    let context = Context::for_load(Layer::Override, Origin::CommandLine, Timing::Startup);
    load_overrides(&mut call.with_context(Context {
        is_command_line: true,
        is_recorded: true,
        ..context
    }));

    start_autosave(call.runtime);
    call.runtime.poll_reports();
    Report(call.runtime.output.problems.take().unwrap_or_default())
}

/// Replaces the config. Changes that the old one's file lacks are kept for that file.
fn switch_config(call: &mut Call, config: Config) {
    let runtime = &mut *call.runtime;
    finish_autosave(runtime);
    if runtime.files.config.player_file().is_some() {
        let batch = collect_batch(runtime, call.dispatcher);
        mark_saved(runtime, &batch);
        runtime.files.deferred_batches.extend((!batch.is_empty()).then_some(batch));
    }
    runtime.binds.clear_changes();
    runtime.aliases.clear_changes();
    runtime.effects.records.clear();
    runtime.files.overridden = Default::default();

    for name in config.read_secret_names() {
        let placeholder = registry::get_or_create_placeholder::<PlaceholderText>(&name, true);
        placeholder
            .into_iter()
            .filter(|variable| !variable.is_declared())
            .for_each(|variable| add_secret_name(variable.name()));
    }
    if !config.has_same_player_file(&runtime.files.config) {
        runtime.history.load_text(&config.read_history());
    }
    #[cfg(all(feature = "source", not(convar_shipping)))]
    {
        let root = config.get_source_root().map(Into::into);
        runtime.source_watcher =
            config.is_source_watched().then(|| convar_source::SourceWatcher::start(root)).flatten();
    }
    (runtime.files.reloader, runtime.files.config) = (create_reloader(&config), config);
    let scope_scripts = runtime.scopes.iter().map(|scope| &scope.script);
    let scripts =
        scope_scripts.chain(runtime.presets.defined.values().map(|preset| &preset.script));
    for file in scripts.flatten().flat_map(|script| &script.files) {
        runtime.files.reloader.iter().for_each(|reloader| reloader.watcher.add(file.clone()));
    }
}

/// Records what the files supplied, to distinguish it from later changes.
fn record_loaded_values(runtime: &mut Runtime) {
    let files = &mut runtime.files;
    for variable in registry::list_all() {
        let (user, overriding) =
            (variable.get_entry(Layer::User), variable.layer() >= Layer::Override);
        if user.is_loaded {
            files.mark_loaded(variable);
        }
        if overriding && matches!(variable.get_entry(Layer::Override).origin, Origin::File(..)) {
            files.overridden.insert(variable.name(), ());
        }
        files.reloader.iter_mut().for_each(|reloader| record_loaded_texts(reloader, variable));
    }
}

/// Unsaved changes to the file that was just loaded take precedence over it, and are unsaved again.
fn restore_deferred_changes(call: &mut Call) {
    let files = &mut call.runtime.files;
    let batches: Vec<Batch> = files
        .deferred_batches
        .extract_if(.., |batch| batch.config.has_same_player_file(&files.config))
        .collect();
    for Batch { variables, definitions, .. } in batches {
        let mut restorations = Vec::new();
        for (variable, entry) in variables {
            call.runtime.files.saved_serials.insert(variable.name(), FileSerial::Saved(u64::MAX));
            restorations.push(Restoration {
                variable,
                layer: Layer::User,
                entry,
                privilege: Privilege::Game,
            });
        }
        let context = WriteContext { timing: Timing::Startup, ..Context::TYPED.write };
        restore_entries(&restorations, &context, None).unwrap_or_else(|error| call.warn(error));
        for (section, name, change) in definitions {
            call.runtime.get_definitions_mut(section).set(&name, change.definition, Author::Player);
        }
    }
}

fn load_overrides(call: &mut Call) {
    load_environment(call);
    for statement in call.runtime.files.config.arguments() {
        run_outermost(call, |call| {
            run_nested_text(call, &statement).unwrap_or_else(|error| fail_statement(call, error))
        });
    }
    call.writer().abandon_transaction();
}
