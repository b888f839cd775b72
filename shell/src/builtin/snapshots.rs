//! Commands that take and restore snapshots.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use convar_core::internal::walk::Edit;
use convar_core::internal::write::{Restoration, restore_entries};
use convar_core::internal::{Entry, ErasedAccess, limits, registry};
use convar_core::{Flags, Result, Variable};
use convar_macros::console_command;

use super::create_error;
use super::diff::{find_snapshot, find_structural_changes, may_compare};
use crate::call::Call;
use crate::command::arguments::{Name, Rest};
use crate::path::parse::find_existing_place;
use crate::path::place::Place;
use crate::path::read::{LeafValue, NodeKind, ReadOptions};
use crate::stores::snapshots::{SNAPSHOT_LAYERS, Snapshot, Subtree};
use crate::support::pattern::{NamePattern, create_no_match_error};
use crate::write::commit::StateUpdate;

const MAX_SNAPSHOTS: usize = 32;
/// `restore` names this many of the places that it leaves unchanged.
const MAX_NAMED_PLACES: usize = 5;
/// A callback may overwrite a variable that is restored already, which takes another pass.
const MAX_RESTORE_PASSES: usize = 4;

/// Remembers the variables, and every single value in the game's state, under a name. With a pattern
/// it holds only those variables, or that path of the state.
#[console_command(item = SNAPSHOT, example = "snapshot before")]
fn snapshot(call: &mut Call, snapshot: Name, pattern: Option<Rest>) -> Result<()> {
    if call.runtime.snapshots.len() == MAX_SNAPSHOTS
        && call.runtime.snapshots.get(&snapshot).is_none()
    {
        return Err(limits::exceeded("the number of snapshots", MAX_SNAPSHOTS));
    }
    let text = pattern.map(|pattern| pattern.script());
    let pattern = NamePattern::new(text.as_deref());
    let mut roots = match text.as_deref() {
        Some(text) => list_state_roots(call, text, &pattern)?,
        None => vec![Place::for_state()],
    };
    roots.iter_mut().for_each(|root| call.writer().restore_frozen(root));
    for variable in
        registry::list_all().into_iter().filter(|variable| pattern.matches(variable.name()))
    {
        call.writer().restore_frozen_variable(variable);
    }
    let captured = Snapshot::capture(call.state, pattern, &roots)?;
    call.runtime.snapshots.insert(&snapshot, Arc::new(captured));
    Ok(())
}

/// The places in the state that `text` names. It is an error if `pattern` has no variable either.
fn list_state_roots(
    call: &mut Call,
    text: &str,
    pattern: &NamePattern,
) -> Result<Vec<Place<'static>>> {
    let has_variables = !pattern.list_variables().is_empty();
    let list_matches = |call: &Call, place: Place| {
        let mut matches = place.collect_matches(call.state)?;
        matches
            .iter_mut()
            .map(|place| place.bind(call.state, None).map(|_| place.to_static()))
            .collect()
    };
    let roots = match find_existing_place(call, text) {
        Some(place) if place.variable().is_none() => list_matches(call, place),
        Some(place) if !place.steps.is_empty() => {
            Err(create_error("is a part of a variable, and a snapshot holds whole variables")
                .about(&place))
        }
        _ => Err(create_no_match_error(text)),
    };
    roots.or_else(|error| if has_variables { Ok(Vec::new()) } else { Err(error) })
}

/// Puts back the values and enum variants of a snapshot, as one step of undo.
///
/// It adds and removes no elements, and leaves alone what the console may not write.
#[console_command(item = RESTORE, example = "restore before")]
fn restore(call: &mut Call, snapshot: Name) -> Result<()> {
    call.runtime.journal.check_transaction(call.context.owner)?;
    let (snapshot, mut skipped) = (find_snapshot(call, &snapshot)?, Vec::new());
    for pass in 0..MAX_RESTORE_PASSES {
        skipped.clear();
        let event_count = call.runtime.journal.open.len();
        for variable in registry::list_cheats_last()
            .into_iter()
            .filter(|variable| snapshot.pattern.matches(variable.name()))
        {
            restore_variable(call, &snapshot, variable, pass == 0, &mut skipped)?;
        }
        if call.runtime.journal.open.len() == event_count {
            break;
        }
    }
    snapshot
        .visit_nodes(&mut |place, subtree| Ok(restore_node(call, place, subtree, &mut skipped)))?;
    // What `restore` writes to a secret was not typed.
    call.runtime.output.has_secret_input = false;
    skipped
        .extend(find_structural_changes(call, &snapshot, None).0.into_iter().map(|(path, _)| path));
    skipped.dedup();
    if !skipped.is_empty() {
        let (named, others) = skipped.split_at(skipped.len().min(MAX_NAMED_PLACES));
        let suffix =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        call.write_line(format_args!(
            "left as they are, since they are new, gone or may not be written: {}{suffix}",
            named.join(", ")
        ));
    }
    Ok(())
}

fn restore_variable(
    call: &mut Call,
    snapshot: &Snapshot,
    variable: &'static Variable,
    is_first_pass: bool,
    skipped: &mut Vec<String>,
) -> Result<()> {
    let (old, privilege) = (snapshot.variables.get(variable.name()), call.context.write.privilege);
    for (index, layer) in SNAPSHOT_LAYERS.into_iter().enumerate() {
        let (entry, current) =
            (old.map_or(Entry::EMPTY, |old| old.entries[index].clone()), variable.get_entry(layer));
        let is_unchanged = match (
            old.zip(entry.value.as_ref()).and_then(|(old, value)| old.convert_value(value)),
            &current.value,
        ) {
            _ if !is_first_pass && current.serial == entry.serial => true,
            (Some(old), Some(current)) => {
                may_compare(call, variable.flags()) && variable.ty().are_equal(&old, current)
            }
            (old, current) => old.is_none() && current.is_none(),
        };
        if is_unchanged {
            continue;
        }
        if privilege.check(variable.flags()).is_err() {
            skipped.push(variable.name().into());
        } else {
            let restoration = Restoration {
                variable: old.map_or(variable, |old| old.variable),
                layer,
                entry,
                privilege,
            };
            restore_entries(
                &[restoration],
                &call.context.write,
                Some(&mut call.runtime.journal.open.variable_events),
            )?;
        }
    }
    Ok(())
}

/// Returns whether to continue with the node's descendants.
fn restore_node(
    call: &mut Call,
    place: &mut Place,
    subtree: Subtree,
    skipped: &mut Vec<String>,
) -> ControlFlow<()> {
    let old = subtree.get_root();
    if old.leaf.is_some() {
        call.writer().restore_frozen(place);
    }
    let mut is_equal = false;
    let options = ReadOptions {
        is_quiet: true,
        relocator: Some(&mut call.runtime.relocator),
        opens_leaf: false,
    };
    let current = place.read_with(call.state, options, |node| {
        let leaves = old.leaf.as_ref().zip(LeafValue::from_node(node));
        is_equal = leaves.is_some_and(|(old, current)| current.is_equal_to(old));
        Ok((NodeKind::from_node(node), node.constraints.flags))
    });
    let flags = current
        .as_ref()
        .map_or(old.leaf.as_ref().map_or(Flags::empty(), |leaf| leaf.flags), |current| current.1);
    let mut is_restored = match (old.kind, current.map(|current| current.0)) {
        (_, Err(_)) => false,
        (NodeKind::Absent, Ok(kind)) => {
            kind == NodeKind::Absent || call.writer().apply_edit(place, Edit::Clear).is_ok()
        }
        (NodeKind::Record(Some(_)), Ok(kind)) | (_, Ok(kind @ NodeKind::Absent))
            if kind != old.kind =>
        {
            subtree
                .to_data()
                .is_some_and(|data| call.writer().apply_edit(place, Edit::Add(None, data)).is_ok())
        }
        _ => true,
    };
    if let Some(old) = old.leaf.as_ref().filter(|_| is_restored) {
        let is_unchanged = is_equal && may_compare(call, flags);
        let update = StateUpdate::Leaf(&mut |leaf| leaf.store_checked(old.ty.info, &old.value));
        is_restored =
            is_unchanged || call.writer().commit_state(&mut place.clone(), update).is_ok();
    }
    if is_restored {
        return Continue(());
    }
    if may_compare(call, flags) {
        // The path could name a secret's variant.
        skipped.push(if flags.contains(Flags::SECRET) {
            "a secret".into()
        } else {
            place.to_string()
        });
    }
    Break(())
}
