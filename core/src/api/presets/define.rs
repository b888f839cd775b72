//! Adds, replaces and removes presets.

use std::sync::Arc;

use super::follow::{fill_presets, subscribe_selector};
use super::table::{Preset, Selector, TABLE, Table};
use crate::error::{Error, Result};
use crate::limits;
use crate::support::lock::lock;
use crate::value::erased::Value;
use crate::variable::assignments::Assignments;
use crate::variable::erased::Variable;

const MAX_SELECTORS: usize = 256;
const MAX_PRESETS: usize = 256;
/// Each level is a nested callback.
const MAX_SELECTOR_DEPTH: usize = 16;

/// Gives `selector` the preset `assignments` for `value`, or with `None` removes that preset.
///
/// # Errors
/// Fails, and changes nothing, if the selectors would form a cycle, if a limit would be exceeded, or
/// if a validator or a callback rejects a value that takes effect now.
pub fn define_preset(
    (selector, value): (&'static Variable, &Value),
    assignments: Option<Assignments>,
    is_startup: bool,
) -> Result<()> {
    let preset =
        assignments.map(|assignments| Arc::new(Preset { value: value.clone(), assignments }));
    let (table, old, targets) = edit_table(selector, value, preset)?;
    fill_presets(&table, &targets, is_startup).inspect_err(|_| {
        if let Ok((table, ..)) = edit_table(selector, value, old) {
            let _ = fill_presets(&table, &targets, is_startup);
        }
    })
}

/// Returns the new table, the preset that was replaced, and the variables that either preset sets.
fn edit_table(
    variable: &'static Variable,
    value: &Value,
    preset: Option<Arc<Preset>>,
) -> Result<(Arc<Table>, Option<Arc<Preset>>, Assignments)> {
    let mut current = lock(&TABLE);
    let mut table = current.as_deref().cloned().unwrap_or_default();
    let index = table.find_index(variable).unwrap_or_else(|| {
        let (presets, targets, subscriptions) = Default::default();
        table.selectors.push(Selector { variable, presets, targets, subscriptions });
        table.selectors.len() - 1
    });
    let selector = &mut table.selectors[index];
    let range = match selector.find_index(value) {
        Some(index) => index..index + 1,
        None => selector.presets.len()..selector.presets.len(),
    };
    let old = selector.presets.splice(range, preset.clone()).next();
    selector.targets = Arc::new(collect_targets(&selector.presets));
    if selector.presets.len() > MAX_PRESETS {
        return Err(limits::exceeded("the number of presets of one selector", MAX_PRESETS));
    }
    if selector.subscriptions.is_empty() {
        selector.subscriptions = subscribe_selector(variable);
    }
    if table.selectors.len() > MAX_SELECTORS {
        return Err(limits::exceeded("the number of selectors", MAX_SELECTORS));
    }
    check_cycle(&table, &mut vec![index], &mut vec![false; table.selectors.len()])?;
    table.selectors.retain(|selector| !selector.presets.is_empty());
    sort_by_depth(&mut table)?;
    let table = Arc::clone(current.insert(Arc::new(table)));
    let targets = collect_targets(old.iter().chain(&preset));
    Ok((table, old, targets))
}

fn collect_targets<'a>(presets: impl IntoIterator<Item = &'a Arc<Preset>>) -> Assignments {
    let mut targets = Assignments::default();
    targets.extend(presets.into_iter().flat_map(|preset| preset.assignments.as_slice()).cloned());
    targets
}

/// Searches for a chain from the last selector of `path` back to its first. Both are indices.
fn check_cycle(table: &Table, path: &mut Vec<usize>, is_visited: &mut [bool]) -> Result<()> {
    let last = &table.selectors[path[path.len() - 1]];
    for (index, next) in table.selectors.iter().enumerate() {
        if !last.sets(next.variable) || std::mem::replace(&mut is_visited[index], true) {
            continue;
        }
        path.push(index);
        if index == path[0] {
            let names: Vec<_> =
                path.iter().map(|&index| table.selectors[index].variable.name()).collect();
            let message = format_args!("the selectors would form a cycle: {}", names.join(" -> "));
            return Err(Error::invalid(message));
        }
        check_cycle(table, path, is_visited)?;
        path.pop();
    }
    Ok(())
}

/// The table must have no cycle.
fn sort_by_depth(table: &mut Table) -> Result<()> {
    let (mut remaining, mut depth) = (std::mem::take(&mut table.selectors), 0);
    while !remaining.is_empty() {
        if depth == MAX_SELECTOR_DEPTH {
            return Err(limits::exceeded("the nesting of selectors", "16 levels"));
        }
        let is_nested = |inner: &Selector| remaining.iter().any(|outer| outer.sets(inner.variable));
        let (nested, outermost): (Vec<_>, Vec<_>) = remaining.iter().cloned().partition(is_nested);
        table.selectors.extend(outermost);
        (remaining, depth) = (nested, depth + 1);
    }
    Ok(())
}
