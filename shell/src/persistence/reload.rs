//! Hot reload. The files run again with their writes staged. Then only the values that differ from the
//! previous load are written, so no value flickers and the player's changes stay.

use std::collections::HashMap;

use convar_config::Config;
use convar_core::internal::write::{Update, commit, write_value};
use convar_core::internal::{
    ErasedAccess, EventLog, Privilege, Reason, Timing, WriteContext, WriteEvent, registry, saving,
};
use convar_core::{Error, Flags, Layer, Origin, Result, Variable};

use super::autosave::finish_autosave;
use super::exec::load_file;
use super::presets::apply_staged_presets;
use super::scopes::reload_scopes;
use crate::call::Call;
use crate::stores::files::{Files, Reloader};
use crate::stores::staging::{StagedValue, Staging, create_layer_key};
use crate::support::log::Level;
use crate::write::precedence::revert_derived_writes;

const FILE_LAYERS: [Layer; 3] = [Layer::Base, Layer::User, Layer::Override];

/// What the files now say about one layer. `None` means that they no longer set it.
type LayerChange = (Layer, Option<StagedValue>);

pub fn create_reloader(config: &Config) -> Option<Reloader> {
    Some(Reloader {
        watcher: config.watch()?,
        loaded_texts: HashMap::new(),
        saved_texts: HashMap::new(),
    })
}

pub fn record_loaded_texts(reloader: &mut Reloader, variable: &Variable) {
    for layer in FILE_LAYERS {
        let entry = variable.get_entry(layer);
        if let Some(value) = entry
            .value
            .filter(|_| entry.is_loaded && !entry.is_derived && entry.origin != Origin::Freeze)
        {
            reloader
                .loaded_texts
                .insert(create_layer_key(variable, layer), variable.ty().text(&value));
        }
    }
}

#[cold]
pub fn reload_files(call: &mut Call) {
    let runtime = &mut *call.runtime;
    finish_autosave(runtime);
    runtime.effects.previous_records = std::mem::take(&mut runtime.effects.records);
    let (binds, aliases) = (runtime.binds.begin_reload(), runtime.aliases.begin_reload());

    let (mut unreadable, scope) = (runtime.files.config.files(), runtime.staging.redirect_reads());
    unreadable.retain(|(layer, file)| !load_file(call, *layer, file, Timing::Reload));
    drop(scope);

    let runtime = &mut *call.runtime;
    let previous_records = std::mem::take(&mut runtime.effects.previous_records);
    // The actions of an unreadable file must not run again once it is repaired.
    for (statement, effects) in previous_records.into_iter().filter(|_| !unreadable.is_empty()) {
        runtime.effects.records.entry(statement).or_insert(effects);
    }
    runtime.binds.merge_reloaded(binds, !unreadable.is_empty());
    runtime.aliases.merge_reloaded(aliases, !unreadable.is_empty());
    let layers: Vec<_> = FILE_LAYERS
        .into_iter()
        .filter(|layer| unreadable.iter().all(|file| file.0 != *layer))
        .collect();
    apply_staged_values(call, &layers);
    apply_staged_presets(call, unreadable.is_empty());
    reload_scopes(call);
}

fn apply_staged_values(call: &mut Call, layers: &[Layer]) {
    let (staging, mut changed_names) = (std::mem::take(&mut call.runtime.staging), Vec::new());
    for variable in registry::list_cheats_last() {
        let files = &mut call.runtime.files;
        let changes =
            layers.iter().filter_map(|&layer| find_change(files, &staging, variable, layer));
        // Writes go from the top down and removals from the bottom up, so no value in between is current.
        let (writes, removals): (Vec<_>, Vec<_>) = changes.partition(|(_, value)| value.is_some());
        for change in writes.into_iter().rev().chain(removals) {
            match apply_change(&mut call.runtime.files, &staging, variable, change) {
                Ok(()) => changed_names.push(variable.name()),
                Err(error) => call.warn(error),
            }
        }
    }
    changed_names.dedup();
    if !changed_names.is_empty() {
        call.runtime
            .output
            .log
            .push_line(Level::Info, &format!("reloaded: {}", changed_names.join(", ")));
    }
}

fn find_change(
    files: &mut Files,
    staging: &Staging,
    variable: &Variable,
    layer: Layer,
) -> Option<LayerChange> {
    let key = create_layer_key(variable, layer);
    let staged = staging.get(variable, layer);
    // A line may be missing only for a moment, and that must not cost an unsaved change.
    if staged.is_none()
        && (staging.rejected.contains(&key)
            || layer == Layer::User && files.find_unsaved_change(variable).is_some())
    {
        return None;
    }
    let (reloader, text) =
        (files.reloader.as_mut()?, staged.as_ref().map(|(value, _)| variable.ty().text(value)));
    if text.as_ref() == reloader.loaded_texts.get(&key) {
        return None;
    }
    let is_own_save =
        reloader.saved_texts.remove(&key).is_some_and(|saved_text| saved_text == text);
    match text {
        Some(text) => reloader.loaded_texts.insert(key, text),
        None => reloader.loaded_texts.remove(&key),
    };
    // The environment and the command line are applied after the files, so they still take precedence.
    let entry = variable.get_entry(layer);
    let is_overridden =
        entry.value.is_some() && matches!(entry.origin, Origin::Env(_) | Origin::CommandLine);
    (!is_own_save && !is_overridden).then_some((layer, staged))
}

/// Writes a change, and records that the player's file has the resulting User entries.
fn apply_change(
    files: &mut Files,
    staging: &Staging,
    variable: &'static Variable,
    (layer, staged): LayerChange,
) -> Result<()> {
    let origin = staged.as_ref().map_or(Origin::Console, |(_, origin)| *origin);
    let context = WriteContext {
        timing: Timing::Reload,
        ..WriteContext::new(Privilege::Load, layer, origin)
    };
    let mut events = EventLog::new();
    write_change(variable, staged, &context, &mut events)?;
    // A save may have given a line to an entry that is derived or empty.
    let has_line = |event: &WriteEvent| {
        event.layer == Layer::User
            && !std::ptr::eq(event.variable, variable)
            && staging.get(event.variable, Layer::User).is_some()
    };
    for event in events.iter().filter(|event| event.layer == Layer::User && !has_line(event)) {
        files.mark_loaded(event.variable);
    }
    revert_derived_writes(&mut events, &context, &has_line)
}

fn write_change(
    variable: &'static Variable,
    staged: Option<StagedValue>,
    context: &WriteContext,
    events: &mut EventLog,
) -> Result<()> {
    let result = match staged {
        Some((value, origin)) => write_value(variable, value, context, Some(events))
            .map_err(|error| error.in_source(origin)),
        // Without the line, a start-up would leave the value that a callback derives.
        None if let Some(value) = saving::find_derived_value(variable, context.layer) => {
            let context = WriteContext { reason: Reason::Inferred, ..*context };
            write_value(variable, value, &context, Some(events))
        }
        None => commit(variable, Update::Clear, context, Some(events)),
    };
    let add_hint = |error: Error| match variable.flags().contains(Flags::INIT) {
        true => error.with_hint("restart to apply the change"),
        false => error,
    };
    result.map(drop).map_err(|error| add_hint(variable.add_error_context(error, None)))
}
