//! The command that compares: the variables with their shipped values, a snapshot with the present,
//! or two snapshots. In these functions, a `new` snapshot of `None` is the present.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use convar_core::internal::names::combine_hashes;
use convar_core::internal::walk::Node;
use convar_core::internal::{ErasedAccess, Value, registry};
use convar_core::{Flags, Layer, Result, Variable};
use convar_macros::console_command;

use super::create_error;
use crate::call::Call;
use crate::command::arguments::Name;
use crate::interpreter::print::format_masked;
use crate::path::descendants::NodeBudget;
use crate::path::place::{Place, PreOrderHasher};
use crate::path::read::NodeKind;
use crate::query::difference::{differs_from_shipped, find_shipped_layer, get_shipped_value};
use crate::stores::snapshots::{NodeSnapshot, Snapshot};
use crate::support::pattern::select_variables;
use crate::support::redaction::MASK;

/// A variable's value, and its pending value.
type Values = (Value, Option<Value>);

/// Lists the variables that differ from their shipped values: all, or those that fit a pattern. With a
/// snapshot's name it lists what has changed since, and with two, what differs between them.
#[console_command(item = DIFF, example = "diff")]
fn diff(call: &mut Call, pattern: Option<Name>, snapshot: Option<Name>) -> Result<()> {
    let (first, second) = (pattern.as_deref(), snapshot.as_deref());
    let Some(name) =
        first.filter(|name| second.is_some() || call.runtime.snapshots.get(name).is_some())
    else {
        let variables = select_variables(first).map_err(|error| {
            let (name, snapshots) = (first.unwrap_or_default(), call.runtime.snapshots.keys());
            let candidates: Vec<_> =
                snapshots.chain(error.suggestions().iter().map(String::as_str)).collect();
            create_error("there is no such snapshot, variable or group")
                .about(name)
                .suggesting(name, candidates)
        })?;
        for variable in variables.into_iter().filter(|variable| differs_from_shipped(variable)) {
            let label =
                if find_shipped_layer(variable) == Layer::Default { "default" } else { "shipped" };
            print_variable(
                call,
                variable,
                &get_values(variable, None),
                (label, &get_shipped_value(variable)),
            );
        }
        return Ok(());
    };
    let (old, new) =
        (find_snapshot(call, name)?, second.map(|name| find_snapshot(call, name)).transpose()?);
    print_variable_changes(call, &old, new.as_deref());
    let (changes, is_complete) = find_structural_changes(call, &old, new.as_deref());
    if !is_complete {
        call.reply("the state is too large to list all that is new");
    }
    changes.into_iter().for_each(|(path, change)| call.write_line(format_args!("{path} {change}")));
    print_leaf_changes(call, &old, new.as_deref())
}

pub(super) fn find_snapshot(call: &Call, name: &str) -> Result<Arc<Snapshot>> {
    let snapshots = &call.runtime.snapshots;
    let snapshot = snapshots.get(name).map(Arc::clone);
    snapshot.ok_or_else(|| {
        create_error("there is no such snapshot").about(name).suggesting(name, snapshots.keys())
    })
}

/// A remote caller that can tell whether a secret has changed can test guesses at it.
pub(super) fn may_compare(call: &Call, flags: Flags) -> bool {
    !(call.is_remote() && flags.contains(Flags::SECRET))
}

/// A variable that was declared after `snapshot` had its default then.
fn get_values(variable: &Variable, snapshot: Option<&Snapshot>) -> Values {
    let Some(snapshot) = snapshot else {
        return (variable.get_value(), variable.get_pending_value());
    };
    let copy = snapshot.variables.get(variable.name());
    let value = copy.and_then(|copy| copy.convert_value(&copy.value));
    (
        value.unwrap_or_else(|| variable.get_value_at(Layer::Default)),
        copy.and_then(|copy| copy.pending_value.clone()),
    )
}

fn print_variable_changes(call: &mut Call, old: &Snapshot, new: Option<&Snapshot>) {
    let is_held = |variable: &&Variable| {
        new.into_iter().chain([old]).all(|snapshot| snapshot.pattern.matches(variable.name()))
    };
    for variable in registry::list_visible().filter(is_held) {
        let ((old_value, old_pending), values) =
            (get_values(variable, Some(old)), get_values(variable, new));
        let (next, old_next) =
            (values.1.as_ref().unwrap_or(&values.0), old_pending.as_ref().unwrap_or(&old_value));
        if !variable.ty().are_equal(&values.0, &old_value)
            || !variable.ty().are_equal(next, old_next)
        {
            print_variable(call, variable, &values, ("was", &old_value));
        }
    }
}

fn print_variable(
    call: &mut Call,
    variable: &Variable,
    (value, pending): &Values,
    (label, old): (&str, &Value),
) {
    if may_compare(call, variable.flags()) {
        let format = |value: &Value| format_masked(variable, value);
        let pending = pending
            .as_ref()
            .map(|pending| format!("pending {}; ", format(pending)))
            .unwrap_or_default();
        call.write_line(format_args!(
            "{} = {} ({pending}{label} {})",
            variable.name(),
            format(value),
            format(old)
        ));
    }
}

/// The nodes of a snapshot, by the hashes of their paths.
struct NodeIndex<'s> {
    nodes: HashMap<u64, &'s NodeSnapshot>,
    roots: HashSet<u64>,
}

impl<'s> NodeIndex<'s> {
    fn new(snapshot: &'s Snapshot) -> Self {
        let (mut nodes, mut hasher) =
            (HashMap::with_capacity(snapshot.count_nodes()), PreOrderHasher::default());
        let _ = snapshot.visit_nodes(&mut |place, subtree| {
            nodes.insert(hasher.hash(place), subtree.get_root());
            Ok(Continue(()))
        });
        Self { nodes, roots: snapshot.iter_roots().map(Place::get_hash).collect() }
    }

    /// Whether the snapshot would have `place`, had that existed.
    fn covers(&self, place: &Place) -> bool {
        let mut hash = 0;
        place.get_key().into_iter().any(|step_hash| {
            hash = combine_hashes(hash, step_hash);
            self.roots.contains(&hash)
        })
    }
}

fn print_leaf_changes(call: &mut Call, old: &Snapshot, new: Option<&Snapshot>) -> Result<()> {
    let new_index = new.map(NodeIndex::new);
    old.visit_nodes(&mut |place, subtree| {
        let Some(old) = &subtree.get_root().leaf else { return Ok(Continue(())) };
        let current = match &new_index {
            Some(index) if !index.covers(place) => return Ok(Continue(())),
            Some(index) => index.nodes.get(&place.get_hash()).and_then(|node| node.leaf.clone()),
            None => place.copy_leaf(call.state, &mut call.runtime.relocator).ok(),
        };
        match current.filter(|current| current.ty.info.is_same_type(old.ty.info)) {
            Some(current) if !may_compare(call, current.flags) || current.is_equal_to(old) => {}
            Some(current) if current.flags.contains(Flags::SECRET) => {
                call.write_line(format_args!("{place} = {MASK} (was {MASK})"))
            }
            Some(current) => call.write_line(format_args!(
                "{place} = {} (was {})",
                current.to_text(),
                old.to_text()
            )),
            None if old.flags.contains(Flags::SECRET) => {}
            None => call.write_line(format_args!("{place} is gone")),
        }
        call.runtime.output.check_size().map(Continue)
    })
}

/// The outermost paths that are new, are none now, or have another variant, each with a description.
/// The flag says whether all of the state was examined.
pub(super) fn find_structural_changes(
    call: &Call,
    old: &Snapshot,
    new: Option<&Snapshot>,
) -> (Vec<(String, String)>, bool) {
    let (old_index, mut changes) = (NodeIndex::new(old), Vec::new());
    let mut hasher = PreOrderHasher::default();
    let mut compare_node = |place: &mut Place, (kind, flags): (NodeKind, Flags)| {
        let description =
            match (old_index.nodes.get(&hasher.hash(place)).map(|node| node.kind), kind) {
                (None, _) if place.steps.is_empty() || !old_index.covers(place) => {
                    return Ok(Continue(()));
                }
                (Some(NodeKind::Record(Some(old))), NodeKind::Record(Some(new))) if old != new => {
                    format!("= {new} (was {old})")
                }
                (Some(old), _) if (old == NodeKind::Absent) == (kind == NodeKind::Absent) => {
                    return Ok(Continue(()));
                }
                (Some(_), NodeKind::Absent) => "is none now".into(),
                _ => "is new".into(),
            };
        if may_compare(call, flags) {
            let is_secret = flags.contains(Flags::SECRET);
            changes.push((
                place.to_string(),
                if is_secret { format!("= {MASK} (was {MASK})") } else { description },
            ));
        }
        Ok(Break(()))
    };
    let result = match new {
        Some(new) => new.visit_nodes(&mut |place, subtree| {
            compare_node(place, (subtree.get_root().kind, subtree.get_root().flags))
        }),
        None => {
            let (budget, describe) = (&mut { NodeBudget::FULL }, |node: &Node| {
                (NodeKind::from_node(node), node.constraints.flags)
            });
            let mut existing_roots =
                old.iter_roots().filter(|root| (*root).clone().bind(call.state, None).is_ok());
            existing_roots.try_for_each(|root| {
                root.map_descendants(call.state, budget, describe, &mut |place, node| {
                    compare_node(place, node)
                })
            })
        }
    };
    (changes, result.is_ok())
}
