//! Applies the defaults that have been edited in the source.

use convar_core::internal::write::{Update, commit};
use convar_core::internal::{ErasedAccess, Privilege, Timing, Value, WriteContext};
use convar_core::{Layer, Origin, Result, Variable};
use convar_source::SourceWatcher;

use crate::call::Call;
use crate::support::log::Level;

#[cold]
pub fn apply_source_changes(call: &mut Call) {
    let changes = call.runtime.source_watcher.iter().flat_map(SourceWatcher::take_changes);
    let mut changed_names = Vec::new();
    for (variable, value) in changes.collect::<Vec<_>>() {
        match value
            .map_err(|error| error.with_hint("rebuild to apply it"))
            .and_then(|value| apply_default(variable, value))
        {
            Ok(has_changed) => changed_names.extend(has_changed.then(|| variable.name())),
            Err(error) => call.warn(variable.add_error_context(error, None)),
        }
    }
    if !changed_names.is_empty() {
        let message = format!("reloaded from the source: {}", changed_names.join(", "));
        call.runtime.output.log.push_line(Level::Info, &message);
    }
}

/// Returns whether the Default layer changed. One that `set_default` has written does not.
fn apply_default(variable: &'static Variable, value: Value) -> Result<bool> {
    let origin = Origin::Code(variable.location());
    if variable.get_entry(Layer::Default).origin != origin
        || variable.ty().are_equal(&variable.get_value_at(Layer::Default), &value)
    {
        return Ok(false);
    }
    // `init` still applies, since the game has read such a variable already.
    Privilege::Player
        .check(variable.flags() & convar_core::Flags::INIT)
        .map_err(|error| error.with_hint("rebuild to apply it"))?;
    let context = WriteContext {
        timing: Timing::Reload,
        ..WriteContext::new(Privilege::Game, Layer::Default, origin)
    };
    commit(variable, Update::Set(value), &context, None).map(|_| true)
}
