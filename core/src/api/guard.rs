//! Isolates tests from each other's variables.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::presets::table::{Table, get_table, restore_table};
use crate::model::context::{Origin, Privilege, Reason, Timing, WriteContext};
use crate::model::layer::Layer;
use crate::registry::lookup::{list_all, list_cheats_last};
use crate::registry::problems::take_problems;
use crate::registry::renames::reset_rename_warnings;
use crate::support::lock::lock;
use crate::value::erased::Value;
use crate::variable::commit::{Update, commit};
use crate::variable::erased::{ErasedAccess, StateFlags, Variable};
use crate::variable::layers::Entry;
use crate::variable::store::Released;

/// A callback may write a variable that is restored already, which takes another pass.
const MAX_PASSES: usize = 8;

/// See [`test_guard`].
#[must_use = "the variables are restored when this is dropped"]
pub struct TestGuard {
    snapshots: HashMap<*const Variable, Snapshot>,
    presets: Arc<Table>,
    _lock: MutexGuard<'static, ()>,
}

struct Snapshot {
    entries: [Entry; Layer::DESCENDING.len()],
    /// It differs from the top entry while a latch holds that back.
    current_value: Value,
    is_marked_for_saving: bool,
}

/// Waits until no other test holds a guard. Dropping the guard restores every variable and preset.
/// Take at most one in each test.
pub fn test_guard() -> TestGuard {
    static LOCK: Mutex<()> = Mutex::new(());
    let guard = lock(&LOCK);
    let take_snapshot = |variable: &Variable| Snapshot {
        entries: Layer::DESCENDING.map(|layer| variable.lock().layers.get(layer).clone()),
        current_value: variable.get_value(),
        is_marked_for_saving: variable.has_state(StateFlags::MARKED_FOR_SAVING),
    };
    let snapshots = list_all().into_iter().map(|v| (std::ptr::from_ref(v), take_snapshot(v)));
    TestGuard { snapshots: snapshots.collect(), presets: get_table(), _lock: guard }
}

impl TestGuard {
    /// Returns whether any entry differed. A variable without a snapshot keeps only its default.
    fn restore_entries(&self, variable: &'static Variable) -> bool {
        let (snapshot, mut has_changed) =
            (self.snapshots.get(&std::ptr::from_ref(variable)), false);
        for (index, layer) in Layer::DESCENDING.into_iter().enumerate() {
            let entry = snapshot.map_or(Entry::EMPTY, |snapshot| snapshot.entries[index].clone());
            let is_kept = snapshot.is_none() && layer == Layer::Default;
            if !is_kept && variable.lock().layers.get(layer).serial != entry.serial {
                let context = WriteContext::new(Privilege::Game, layer, Origin::Console);
                let context =
                    WriteContext { timing: Timing::Startup, reason: Reason::Rollback, ..context };
                has_changed |=
                    commit(variable, Update::Restore(Box::new(entry)), &context, None).is_ok();
            }
        }
        has_changed
    }
}

impl Drop for TestGuard {
    fn drop(&mut self) {
        restore_table(Arc::clone(&self.presets));
        let variables = list_cheats_last();
        for _ in 0..MAX_PASSES {
            if variables.iter().filter(|variable| self.restore_entries(variable)).count() == 0 {
                break;
            }
        }
        for variable in variables {
            let snapshot = self.snapshots.get(&std::ptr::from_ref(variable));
            let is_marked = snapshot.is_some_and(|snapshot| snapshot.is_marked_for_saving);
            variable.set_state(StateFlags::MARKED_FOR_SAVING, is_marked);
            let Some(Snapshot { current_value, .. }) = snapshot else { continue };
            let (mut released, storage) = (Released::default(), variable.info.values.storage);
            let default = variable.get_value_at(Layer::Default);
            let locked = variable.lock();
            variable
                .store
                .publish(storage, current_value.clone(), &mut released, || default.clone());
            locked.signal_change();
        }
        take_problems();
        reset_rename_warnings();
    }
}
