//! A line that names a variable takes precedence over a callback's write to it, in either order. In a
//! load, `commit` skips such a write. Where it cannot tell that a line exists, the write is reverted here.

use std::collections::HashSet;
use std::sync::Arc;

use convar_core::Result;
use convar_core::internal::write::{Restoration, protect_entries, restore_entries};
use convar_core::internal::{
    Entry, EntrySet, ErasedAccess, EventLog, Privilege, WriteContext, WriteEvent, registry,
};

use super::Writer;
use crate::runtime::Runtime;
use crate::support::log::Level;

/// Reverts each callback's write in `events` for which `has_line` holds, and appends the new events.
/// A layer is restored only once, because two callbacks may write each other's variable.
pub fn revert_derived_writes(
    events: &mut EventLog,
    context: &WriteContext,
    has_line: &dyn Fn(&WriteEvent) -> bool,
) -> Result<()> {
    let (mut index, mut restored_keys) = (0, HashSet::new());
    while let Some(event @ &WriteEvent { variable, layer, .. }) = events.get(index) {
        index += 1;
        if event.new.is_derived && has_line(event) && restored_keys.insert((variable.name(), layer))
        {
            let entry = event.old.clone();
            let restoration = Restoration { variable, layer, entry, privilege: Privilege::Game };
            restore_entries(&[restoration], context, Some(events))?;
        }
    }
    Ok(())
}

/// Extends the precedence of the `entries` that a file wrote to the callbacks of its latched values,
/// which run after the file has ended.
pub fn protect_from_pending_callbacks(entries: EntrySet) {
    let entries = Arc::new(entries);
    let variables = entries.iter().filter_map(|(name, ..)| registry::lookup(name).ok()?);
    for variable in variables.filter(|variable| variable.get_pending_value().is_some()) {
        protect_entries(variable, Arc::clone(&entries));
    }
}

impl Writer<'_> {
    /// Ends a statement of a file that `exec` runs after start-up.
    #[cold]
    pub(super) fn enforce_file_precedence(&mut self) {
        let Runtime { journal, effects, output, .. } = &mut *self.runtime;
        let Some(explicit_writes) = &mut effects.explicit_writes else { return };
        let create_key =
            |event: &WriteEvent, entry: &Entry| (event.variable.name(), event.layer, entry.serial);
        let events = &mut journal.open.variable_events;
        let direct_events = events.iter().filter(|event| !event.new.is_derived);
        explicit_writes.extend(direct_events.map(|event| create_key(event, &event.new)));
        let has_line =
            |event: &WriteEvent| explicit_writes.contains(&create_key(event, &event.old));
        if let Err(error) = revert_derived_writes(events, &self.context.write, &has_line) {
            output.report(Level::Warning, error, self.context.write.origin);
        }
    }
}
