//! Calls the `on_change` functions of members and groups.

use std::sync::Mutex;

use convar_core::Layer;
use convar_core::internal::walk::{Mode, Operation, Traversal};
use convar_core::internal::write::subscribe_changes;
use convar_core::internal::{ErasedAccess, Privilege, lock, registry};

use super::Leaf;
use crate::Inspect;

/// Subscribes to the variables of the `leaves` at `indices`, for the rest of the program. A callback
/// gets its member of a copy of `defaults` that has the current value of every variable.
pub(super) fn subscribe_callbacks<T: Inspect + Clone + Send + 'static>(
    defaults: &T,
    leaves: &[Leaf],
    indices: &[usize],
) {
    let shared = &*Box::leak(Box::new(Mutex::new((defaults.clone(), leaves.to_vec()))));
    let notify = move |index: usize| {
        let (current, mut steps) = {
            let (copy, leaves) = &mut *lock(shared);
            leaves.iter_mut().for_each(|leaf| _ = leaf.refresh(copy));
            (copy.clone(), leaves[index].steps.clone())
        };
        let traversal = Traversal { mode: Mode::Notify, ..Traversal::new(Privilege::Game) };
        let result =
            traversal.run(&mut steps, Operation::Read(&mut |_| Ok(())), |walk| current.walk(walk));
        result.map(drop).map_err(|failure| failure.error)
    };
    for &index in indices {
        let variable = leaves[index].variable;
        // The traversal has caught a callback's panic, and the write must fail with it.
        subscribe_changes(variable, move || {
            notify(index).unwrap_or_else(|error| {
                std::panic::resume_unwind(Box::new(error.message().to_owned()))
            })
        })
        .forever();
        // A file that was loaded before the declaration has changed the value already.
        if !variable.ty().are_equal(&variable.get_value(), &variable.get_value_at(Layer::Default)) {
            notify(index).unwrap_or_else(|error| {
                registry::report_problem(variable.add_error_context(error, None))
            });
        }
    }
}
