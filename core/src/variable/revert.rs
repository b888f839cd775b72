//! Puts earlier entries back: for undo, rollback, snapshots and late declarations.

use std::collections::BTreeMap;

use super::commit::{Update, commit};
use super::erased::{ErasedAccess, EventLog, Variable, WriteEvent};
use super::layers::Entry;
use super::update::apply_mask;
use crate::error::{Result, catch_panic};
use crate::model::context::{Privilege, Reason, WriteContext};
use crate::model::flags::Flags;
use crate::model::kind::Kind;
use crate::model::layer::Layer;
use crate::model::metadata::Rename;
use crate::text::words::Words;
use crate::value::erased::Value;

/// An entry that a layer held earlier.
pub struct Restoration {
    /// The variable that held it, which may be a placeholder that has been declared since.
    pub variable: &'static Variable,
    /// The layer that held it.
    pub layer: Layer,
    /// The entry.
    pub entry: Entry,
    /// On whose behalf it is restored.
    pub privilege: Privilege,
}

/// Reverts `reverted`, which are in the order of their writes. A rollback skips each write that is no
/// longer the latest of its layer.
///
/// # Errors
/// Fails at the first entry that [`commit`] rejects. A rollback does not fail.
pub fn revert_events(
    reverted: impl DoubleEndedIterator<Item = WriteEvent>,
    context: &WriteContext,
    events: Option<&mut EventLog>,
) -> Result<()> {
    // There is one restoration for each layer, so that callbacks see no intermediate value.
    let (mut restorations, mut indices) = (Vec::<Restoration>::new(), BTreeMap::new());
    for WriteEvent { variable, layer, privilege, old, new, removed_override } in reverted.rev() {
        let get_key = |layer| (std::ptr::from_ref(variable.resolve()), layer);
        let is_latest = |layer| {
            let restored = indices.get(&get_key(layer)).map(|&index: &usize| &restorations[index]);
            let get_current = || variable.resolve().lock().layers.get(layer).serial;
            context.reason != Reason::Rollback
                || restored.map_or_else(get_current, |restored| restored.entry.serial) == new.serial
        };
        if !is_latest(layer) {
            continue;
        }
        // An earlier write that was rolled back may have removed the override, and passed it on.
        let is_still_removed = || {
            let current = variable.resolve().get_entry(Layer::Override);
            current.value.is_none() && current.serial < new.serial
        };
        let removed = removed_override.filter(|_| is_latest(Layer::Override) || is_still_removed());
        // The caller may revert what game code wrote on its behalf.
        let privilege = if privilege == Privilege::Game { privilege } else { context.privilege };
        let entries = removed.map(|entry| (Layer::Override, *entry)).into_iter();
        for (layer, entry) in entries.chain([(layer, old)]) {
            let restoration = Restoration { variable, layer, entry, privilege };
            let index = *indices.entry(get_key(layer)).or_insert(restorations.len());
            match restorations.get_mut(index) {
                Some(later) => *later = restoration,
                None => restorations.push(restoration),
            }
        }
    }
    let mut new_events = EventLog::new();
    let result = restore_entries(&restorations, context, Some(&mut new_events)).and_then(|()| {
        let repairs = list_overwritten_entries(&new_events, indices);
        restore_entries(&repairs, context, Some(&mut new_events))
    });
    events.into_iter().for_each(|events| events.append(&mut new_events));
    result
}

/// The entries that callbacks overwrote in `events`, other than in the layers of `restored_keys`.
/// Reverting a write must not cost a setting that it never replaced, such as a later one.
fn list_overwritten_entries(
    events: &EventLog,
    mut restored_keys: BTreeMap<(*const Variable, Layer), usize>,
) -> Vec<Restoration> {
    let mut restorations = Vec::new();
    for event in events.iter().filter(|event| event.new.is_derived) {
        let (variable, privilege) = (event.variable, Privilege::Game);
        let removed = event.removed_override.as_deref().map(|entry| (Layer::Override, entry));
        for (layer, entry) in removed.into_iter().chain([(event.layer, &event.old)]) {
            if restored_keys.insert((std::ptr::from_ref(variable), layer), 0).is_none() {
                restorations.push(Restoration { variable, layer, entry: entry.clone(), privilege });
            }
        }
    }
    restorations
}

/// Restores entries in order, and then repairs those that a callback overwrote meanwhile.
///
/// # Errors
/// Fails at the first entry that [`commit`] rejects.
pub fn restore_entries(
    restorations: &[Restoration],
    context: &WriteContext,
    mut events: Option<&mut EventLog>,
) -> Result<()> {
    let is_overwritten = |Restoration { variable, layer, entry, .. }: &&Restoration| {
        let current = variable.resolve().get_entry(*layer);
        // A callback's write to the User layer also empties the Override layer.
        (current.is_derived || *layer == Layer::Override && current.value.is_none())
            && current.serial != entry.serial
    };
    for restoration in restorations.iter().chain(restorations.iter().rev().filter(is_overwritten)) {
        let Restoration { variable, layer, privilege, .. } = *restoration;
        // The declaration rejected this text too, and left the layer empty.
        let entry = migrate_entry(restoration).unwrap_or(Entry::EMPTY);
        let context = WriteContext { layer, privilege, ..*context };
        let update = Update::Restore(Box::new(entry));
        commit(variable.resolve(), update, &context, events.as_deref_mut())
            .map_err(|error| variable.resolve().add_error_context(error, None))?;
    }
    Ok(())
}

/// The entry, in the type of the variable that has the name now.
pub(crate) fn migrate_entry(restoration: &Restoration) -> Result<Entry> {
    let Restoration { variable: old_variable, layer, entry, .. } = restoration;
    let variable = old_variable.resolve();
    let Some(text) = entry.value.as_ref().filter(|_| !std::ptr::eq(variable, *old_variable)) else {
        return Ok(entry.clone());
    };
    let value = Some(apply_mask(
        variable,
        &variable.get_value_at(*layer),
        &convert_value(old_variable, text)?,
    ));
    Ok(Entry { value, requires_cheats: variable.flags().contains(Flags::CHEAT), ..entry.clone() })
}

/// `value`, which `old_variable` held, in the type of the variable that has its name now.
///
/// # Errors
/// Fails if `old_variable` is a placeholder, and the later declaration cannot parse its text.
pub fn convert_value(old_variable: &'static Variable, value: &Value) -> Result<Value> {
    let variable = old_variable.resolve();
    if std::ptr::eq(variable, old_variable) {
        return Ok(value.clone());
    }
    let literal = old_variable.ty().literal(value);
    let is_number = matches!(variable.ty().kind(), Kind::Integer | Kind::Float);
    let converter = old_variable.lock().extras.as_ref().and_then(|extras| extras.number_converter);
    let numeral =
        converter.filter(|_| is_number).and_then(|convert| convert(&Words::typed(&literal).text()));
    let words = Words::typed(numeral.unwrap_or(&literal));
    let converted = match old_variable.get_rename() {
        Some((_, rename)) if rename.convert.is_some() => {
            Some(convert_text(variable, rename, &words.text())?)
        }
        _ => None,
    };
    let words = converted.as_deref().map_or(words, Words::verbatim);
    variable.ty().parse(words).map_err(|error| variable.add_error_context(error, Some(words)))
}

/// `text`, a value for the old name `rename` of `variable`, as a value for its new name.
///
/// # Errors
/// Fails if the `convert` function rejects `text`, or panics.
pub fn convert_text(variable: &Variable, rename: &Rename, text: &str) -> Result<String> {
    catch_panic(|| rename.convert.map_or_else(|| Ok(text.into()), |convert| convert(text))).map_err(
        |error| variable.add_error_context(error.about(rename.name), Some(Words::verbatim(text))),
    )
}
