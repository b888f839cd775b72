//! Placeholders, and their migration to the variable that supersedes them.

use super::lookup::{find_declared, find_placeholder};
use super::problems::report_problem;
use super::renames::{resolve_old_name, warn_renamed};
use super::tables::lock_tables;
use crate::console_type::definition::ConsoleType;
use crate::console_type::vtables::get_type_info;
use crate::error::Result;
use crate::limits;
use crate::model::context::{Privilege, Timing, WriteContext};
use crate::model::layer::Layer;
use crate::text::names;
use crate::text::words::Words;
use crate::value::cell::ConstDefault;
use crate::value::erased::Value;
use crate::value::vtable::Storage;
use crate::variable::commit::{Update, commit};
use crate::variable::erased::{ErasedAccess, NO_OPTIONS, NumberConverter, StateFlags, Variable};
use crate::variable::revert::{Restoration, migrate_entry};
use crate::variable::saving::{is_saved, mark_for_saving};
use crate::variable::store::Store;
use crate::variable::subscription::edit_listeners;

/// The placeholder for `name`, or the variable if it is declared. With `is_secret`, a placeholder
/// becomes a secret. The literal of the console type `M` must be the words that it was parsed from.
///
/// # Errors
/// Fails if `name` is not valid, or if there are too many placeholders.
pub fn get_or_create_placeholder<M: ConsoleType<Value = String>>(
    name: &str,
    is_secret: bool,
) -> Result<&'static Variable> {
    static DEFAULT: ConstDefault<&str> = ConstDefault::new("");
    names::check(name)?;
    let mut tables = lock_tables();
    if let Some(variable) = find_declared(name) {
        return Ok(variable);
    }
    let placeholder = match find_placeholder(name) {
        Some(old) if old.get_rename().is_some() => return Ok(resolve_old_name(old)?.unwrap_or(old)),
        Some(placeholder) => placeholder,
        None if tables.placeholders.len() >= limits::MAX_PLACEHOLDERS => {
            return Err(limits::exceeded("the number of undeclared names", "250,000"));
        }
        None => {
            let store = Store::with_value(Storage::Heap, &Value::from_text(""));
            let (labels, info) = ((&*name.to_owned().leak(), ""), get_type_info::<M>());
            let variable = Variable::new(labels, info, &NO_OPTIONS, Some(&DEFAULT), store);
            variable.set_state(StateFlags::PLACEHOLDER, true);
            let placeholder = &*Box::leak(Box::new(variable));
            tables.add_placeholder(placeholder);
            placeholder
        }
    };
    if is_secret {
        placeholder.mark_secret();
    }
    Ok(placeholder)
}

/// Has `converter` applied to the text of `placeholder` if its name is declared as a number.
pub fn set_number_converter(placeholder: &Variable, converter: NumberConverter) {
    placeholder.lock().extras.get_or_insert_default().number_converter = Some(converter);
}

/// Moves the entries and listeners of the placeholders with `variable`'s names to `variable`. Its
/// current name takes precedence over an old one.
pub(crate) fn migrate_placeholder(variable: &'static Variable) {
    let old_names = variable.get_metadata().renames.iter().map(|rename| rename.name);
    for placeholder in
        std::iter::once(variable.name()).chain(old_names).filter_map(find_placeholder)
    {
        let successor = placeholder.get_rename().map(|(successor, _)| successor);
        if !placeholder.has_state(StateFlags::SUPERSEDED)
            && successor.is_none_or(|successor| std::ptr::eq(successor, variable))
        {
            migrate_entries(placeholder, variable);
        }
    }
}

fn migrate_entries(placeholder: &'static Variable, variable: &'static Variable) {
    let mut locked = placeholder.lock();
    let serial = locked.layers.serial;
    let extras = locked.extras.get_or_insert_default();
    extras.successor = Some(variable);
    let listeners = std::mem::take(&mut extras.listeners);
    drop(locked);
    placeholder.set_state(StateFlags::SUPERSEDED, true);
    // The entries keep their serial numbers, so later ones have to be higher.
    variable.lock().layers.serial += serial;
    if is_saved(placeholder) {
        mark_for_saving(variable);
    }
    for layer in Layer::DESCENDING.into_iter().filter(|layer| *layer != Layer::Default) {
        let entry = placeholder.get_entry(layer);
        if entry.serial == 0 {
            continue;
        }
        if let Some((_, rename)) = placeholder.get_rename() {
            warn_renamed(rename.name, variable.name());
        }
        if variable.get_entry(layer).serial != 0 {
            continue;
        }
        let privilege = match (&entry.value, entry.is_loaded) {
            (None, _) => Privilege::Game,
            (Some(_), true) => Privilege::Load,
            (Some(_), false) => Privilege::Player,
        };
        let context = WriteContext::new(privilege, layer, entry.origin);
        let context = WriteContext { timing: Timing::Startup, ..context };
        let literal = entry.value.as_ref().map(|text| placeholder.ty().literal(text));
        let result = migrate_entry(&Restoration { variable: placeholder, layer, entry, privilege })
            .and_then(|entry| commit(variable, Update::Restore(Box::new(entry)), &context, None));
        if let Err(error) = result {
            let error = variable.add_error_context(error, literal.as_deref().map(Words::typed));
            report_problem(error.in_source(context.origin));
        }
    }
    if !listeners.is_empty() {
        edit_listeners(variable, |own| own.extend_from_slice(&listeners));
    }
}
