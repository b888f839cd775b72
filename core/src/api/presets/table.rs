//! The presets of the process. The table is immutable, so callbacks run with no lock held.

use std::sync::{Arc, Mutex};

use crate::support::lock::lock;
use crate::value::erased::Value;
use crate::variable::assignments::{Assignment, Assignments};
use crate::variable::erased::{ErasedAccess, Variable};
use crate::variable::subscription::Subscription;

pub(super) static TABLE: Mutex<Option<Arc<Table>>> = Mutex::new(None);

pub(crate) struct Preset {
    /// The selector's value.
    pub value: Value,
    pub assignments: Assignments,
}

#[derive(Clone)]
pub(crate) struct Selector {
    pub variable: &'static Variable,
    /// In the order of definition.
    pub presets: Vec<Arc<Preset>>,
    /// One assignment for each variable that any of `presets` assigns.
    pub targets: Arc<Assignments>,
    pub subscriptions: Arc<[Subscription]>,
}

impl Selector {
    pub fn find_index(&self, value: &Value) -> Option<usize> {
        self.presets.iter().position(|preset| self.variable.ty().are_equal(&preset.value, value))
    }

    pub fn find_preset(&self, value: &Value) -> Option<&Preset> {
        self.find_index(value).map(|index| &*self.presets[index])
    }

    pub fn sets(&self, variable: &Variable) -> bool {
        self.targets.get(variable).is_some()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    /// Each comes after those that set it, and otherwise in the order of definition. A later one
    /// takes precedence.
    pub selectors: Vec<Selector>,
}

pub(crate) fn get_table() -> Arc<Table> {
    lock(&TABLE).clone().unwrap_or_default()
}

/// Replaces the table, without updating the Preset layer.
pub(crate) fn restore_table(table: Arc<Table>) {
    let _old = lock(&TABLE).replace(table);
}

impl Table {
    pub fn find_index(&self, variable: &Variable) -> Option<usize> {
        self.selectors.iter().position(|selector| std::ptr::eq(selector.variable, variable))
    }

    pub fn find_selector(&self, variable: &Variable) -> Option<&Selector> {
        self.find_index(variable).map(|index| &self.selectors[index])
    }

    /// The selector and the preset that supply the Preset layer of `variable`, and that assignment.
    pub fn find_source(&self, variable: &Variable) -> Option<(&Selector, &Preset, &Assignment)> {
        self.selectors.iter().rev().filter(|selector| selector.sets(variable)).find_map(
            |selector| {
                let preset = selector.find_preset(&selector.variable.get_value())?;
                Some((selector, preset, preset.assignments.get(variable)?))
            },
        )
    }

    /// The values that the preset for `value` of `variable` gives to the variables that it covers.
    pub fn collect_covered(&self, variable: &Variable, value: &Value) -> Assignments {
        let mut covered = Assignments::default();
        let Some(start) = self.find_index(variable) else { return covered };
        // A selector comes after all that set it, so one pass reaches the nested presets.
        for (index, selector) in self.selectors.iter().enumerate().skip(start) {
            let nested = covered.get(selector.variable).map(|assignment| &assignment.value);
            let value = if index == start { Some(value) } else { nested };
            if let Some(preset) = value.and_then(|value| selector.find_preset(value)) {
                covered.extend(preset.assignments.as_slice().iter().cloned());
            }
        }
        covered
    }

    /// Moves the selectors to the start of `items`, each before those that it sets.
    pub fn sort_selectors_first<T>(&self, items: &mut Vec<T>, get: fn(&T) -> &Variable) {
        for selector in self.selectors.iter().rev() {
            let is_selector = |item: &T| std::ptr::eq(get(item), selector.variable);
            if let Some(index) = items.iter().position(is_selector) {
                let item = items.remove(index);
                items.insert(0, item);
            }
        }
    }
}
