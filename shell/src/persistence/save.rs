//! Saves the player's changes.

use std::path::PathBuf;
use std::sync::Arc;

use convar_config::{Change, SaveRequest, SavedValue, Section};
use convar_core::internal::{Entry, ErasedAccess, Value, catch_panic, registry, saving};
use convar_core::{Flags, Layer, Origin, Result, Variable};

use super::language::CfgLanguage;
use crate::call::Dispatcher;
use crate::path::data::convert_leaf;
use crate::runtime::Runtime;
use crate::stores::definitions::DefinitionChange;
use crate::stores::files::{Batch, BatchResult, FileSerial, get_latest_change};
use crate::stores::staging::create_layer_key;
use crate::support::log::Level;
use crate::support::redaction::{contains_secret, list_secret_names};

/// The committed changes that the player's file lacks.
pub fn collect_batch(runtime: &Runtime, commands: &dyn Dispatcher) -> Batch {
    let mut variables = registry::list_all();
    variables.retain(|variable| saving::is_saved(variable));
    registry::sort_by_name(&mut variables);
    let uncommitted = runtime.journal.collect_uncommitted();
    let entries = variables.into_iter().map(|variable| {
        let (entry, _) =
            uncommitted.find_original(variable, Layer::User, get_latest_change(variable));
        (variable, entry)
    });
    let (mut variables, mut unchanged_variables): (Vec<_>, Vec<_>) =
        entries.partition(|(variable, entry)| runtime.files.is_unsaved(variable, entry));
    for (variable, entry) in variables.iter_mut().chain(&mut unchanged_variables) {
        reconcile_with_callbacks(variable, entry);
    }
    unchanged_variables
        .retain(|(_, entry)| entry.value.is_some() && !(entry.is_derived && entry.is_loaded));
    let list_definitions = |is_saved| {
        let mut definitions = Vec::new();
        for (section, table) in
            [(Section::Bind, &runtime.binds), (Section::Alias, &runtime.aliases)]
        {
            let changes = table.list_changes(is_saved);
            definitions
                .extend(changes.map(|(name, change)| (section, name.to_owned(), change.clone())));
        }
        definitions
    };
    let language = Arc::new(CfgLanguage::new(commands, &runtime.effects.records));
    Batch {
        config: runtime.files.config.clone(),
        variables,
        unchanged_variables,
        definitions: list_definitions(false),
        unchanged_definitions: list_definitions(true),
        language,
    }
}

/// Changes `entry` to what the player's file must have, given that callbacks run again at start-up.
fn reconcile_with_callbacks(variable: &Variable, entry: &mut Entry) {
    if entry.serial == 0 || entry.value.is_some() && !entry.is_derived {
        return;
    }
    let shipped = saving::get_value_below(variable, Layer::User);
    let is_shipped = |value: &Value| variable.ty().are_equal(value, &shipped);
    if entry.value.as_ref().is_none_or(is_shipped) {
        // The shipped value needs a line only to take precedence over a callback.
        let derived = saving::find_derived_value(variable, Layer::User);
        entry.value = derived.is_some_and(|derived| !is_shipped(&derived)).then_some(shipped);
    }
}

/// Starts a save. Returns the batches of earlier configs, followed by that of the current one.
pub fn begin_save(runtime: &mut Runtime, commands: &dyn Dispatcher) -> Vec<Batch> {
    let batch = collect_batch(runtime, commands);
    for (variable, Entry { value, .. }) in &batch.variables {
        let name = variable.name();
        if value.is_some() && runtime.files.overridden.get(name).is_some() {
            let warning =
                format!("{name} is saved, but autoexec.cfg will override it at the next start");
            runtime.output.log.push_line(Level::Warning, &warning);
        }
        if let Some(reloader) = &mut runtime.files.reloader
            && let Ok(text) =
                catch_panic(|| Ok(value.as_ref().map(|value| variable.ty().text(value))))
        {
            reloader.saved_texts.insert(create_layer_key(variable, Layer::User), text);
        }
    }
    let mut batches = std::mem::take(&mut runtime.files.deferred_batches);
    batches.push(batch);
    batches
}

/// Writes each batch to its file. It may run on any thread.
pub fn write_batches(batches: Vec<Batch>) -> Vec<BatchResult> {
    let write = |batch| {
        let result = catch_panic(|| write_batch(&batch));
        (batch, result)
    };
    batches.into_iter().map(write).collect()
}

fn write_batch(batch: &Batch) -> Result<Option<PathBuf>> {
    let create_change = |(variable, entry): &(&Variable, Entry)| {
        let ty = variable.ty();
        let value = entry
            .value
            .as_ref()
            .map(|value| SavedValue { literal: ty.literal(value), data: convert_leaf(ty, value) });
        Change::Variable { name: variable.name().into(), value }
    };
    let variable_changes = batch.variables.iter().map(create_change);
    let create_definition_change =
        |(section, name, change): &(Section, String, DefinitionChange)| {
            let (name, body) = (
                name.clone(),
                change.definition.as_ref().map(|definition| definition.script.text.to_string()),
            );
            if *section == Section::Bind {
                Change::Bind { key: name, body }
            } else {
                Change::Alias { name, body }
            }
        };
    let definition_changes = batch.definitions.iter().map(create_definition_change);
    let stored_secrets: Vec<_> =
        registry::list_all().into_iter().filter(is_stored_secret).map(Variable::name).collect();
    let secret_names = [list_secret_names(), stored_secrets.clone()].concat();
    batch.config.save(&SaveRequest {
        changes: &variable_changes.chain(definition_changes).collect::<Vec<_>>(),
        list_unchanged: &|| {
            let definitions = batch.unchanged_definitions.iter().map(create_definition_change);
            batch.unchanged_variables.iter().map(create_change).chain(definitions).collect()
        },
        language: &*batch.language,
        contains_secret: &|text| contains_secret(text, &secret_names),
        secret_names: &stored_secrets,
    })
}

/// Whether `variable` is a secret that a config file has, or is about to have.
fn is_stored_secret(variable: &&Variable) -> bool {
    let is_stored = |layer| {
        let entry = variable.get_entry(layer);
        entry.value.is_some()
            && (matches!(entry.origin, Origin::File(..))
                || layer == Layer::User && saving::is_saved(variable))
    };
    variable.flags().contains(Flags::SECRET) && Layer::DESCENDING.into_iter().any(is_stored)
}

/// Ends a save, given the results of [`write_batches`]. Returns the first error.
pub fn finish_save(runtime: &mut Runtime, results: Vec<BatchResult>) -> Result<()> {
    let (current_index, mut first_result) = (results.len().saturating_sub(1), Ok(()));
    for (index, (batch, result)) in results.into_iter().enumerate() {
        if let Ok(Some(path)) = &result {
            let warning = format!(
                "the player's file was damaged and has been replaced; its old contents are in {}",
                path.display()
            );
            runtime.output.log.push_line(Level::Warning, &warning);
        }
        match (&result, index == current_index) {
            (Ok(_), true) => mark_saved(runtime, &batch),
            (Err(_), false) => runtime.files.deferred_batches.push(batch),
            _ => {}
        }
        first_result = first_result.and(result.map(drop));
    }
    first_result
}

pub fn mark_saved(runtime: &mut Runtime, batch: &Batch) {
    for (variable, entry) in &batch.variables {
        runtime.files.saved_serials.insert(variable.name(), FileSerial::Saved(entry.serial));
    }
    for (section, _, change) in &batch.definitions {
        runtime.get_definitions_mut(*section).mark_saved(change.serial);
    }
}

pub fn save_history(runtime: &mut Runtime) -> Result<()> {
    if runtime.history.has_unsaved_lines() && runtime.files.config.player_file().is_some() {
        runtime.files.config.update_history(&|text| runtime.history.merge_into(text))?;
        runtime.history.mark_saved();
    }
    Ok(())
}
