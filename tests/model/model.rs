//! The expected values and files.
//!
//! A layer is a list of writes, of which the last one counts. A rollback deletes its transaction's
//! writes from the lists, and a save records the last write that is committed.

use std::collections::BTreeMap;

use crate::game::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    Local,
    Remote,
    Game,
}

#[derive(Clone, Copy)]
pub struct Write {
    value: Option<i32>,
    /// The owner of the open transaction that it is part of.
    transaction: Option<Caller>,
    /// False if a file supplied it, or a save has recorded it.
    is_unsaved: bool,
}

impl Write {
    pub fn new(value: Option<i32>) -> Self {
        Self { value, transaction: None, is_unsaved: false }
    }
}

#[derive(Default)]
pub struct ModelVariable {
    pub base: Option<i32>,
    preset: Option<i32>,
    pub user: Vec<Write>,
    scope: Option<i32>,
    overrides: Vec<Write>,
    pub server: Option<i32>,
    pub held: Option<i32>,
}

impl ModelVariable {
    pub fn get_local_value(&self) -> i32 {
        self.resolve(self.scope)
    }

    /// The value that an edit starts from.
    pub fn get_own_value(&self) -> i32 {
        self.resolve(None)
    }

    fn resolve(&self, scope: Option<i32>) -> i32 {
        let [overriding, user] = self.get_own_layers();
        overriding.or(scope).or(user).or(self.preset).or(self.base).unwrap_or(DEFAULT_VALUE)
    }

    fn get_own_layers(&self) -> [Option<i32>; 2] {
        [&self.overrides, &self.user].map(|writes| writes.last()?.value)
    }

    pub fn get_value(&self) -> i32 {
        self.server.unwrap_or(self.get_local_value())
    }

    pub fn find_open_transaction(&self) -> Option<Caller> {
        self.user.iter().find_map(|write| write.transaction)
    }
}

#[derive(Default)]
pub struct Model {
    pub variables: [ModelVariable; VARIABLE_COUNT],
    pub open_transactions: Vec<Caller>,
    pub player_file: BTreeMap<usize, i32>,
    pub base_file: BTreeMap<usize, i32>,
    /// The presets of the base file, by the value of `detail`.
    pub presets: BTreeMap<i32, Values>,
    /// The scopes, oldest first.
    pub scopes: Vec<(&'static str, Values)>,
    pub trial: Option<Values>,
}

/// Values by the index of their variable.
pub type Values = BTreeMap<usize, i32>;

impl Model {
    /// Recomputes the Scope and Preset layers.
    pub fn refresh_layers(&mut self) {
        for (index, variable) in self.variables.iter_mut().enumerate() {
            variable.scope =
                self.scopes.iter().rev().find_map(|(_, values)| values.get(&index).copied());
        }
        let preset = self.presets.get(&self.variables[DETAIL_INDEX].get_value());
        for (index, variable) in self.variables.iter_mut().enumerate() {
            variable.preset = preset.and_then(|values| values.get(&index).copied());
        }
    }

    /// The values of the preset that writing `value` to the variable at `index` chooses.
    pub fn get_chosen_preset(&self, index: usize, value: Option<i32>) -> Values {
        let preset =
            value.filter(|_| index == DETAIL_INDEX).and_then(|value| self.presets.get(&value));
        preset.cloned().unwrap_or_default()
    }

    pub fn write_user(&mut self, index: usize, value: Option<i32>, caller: Caller) {
        let transaction = self.open_transactions.contains(&caller).then_some(caller);
        self.apply_with_callback(index, value, &|variable, value| {
            variable.user.push(Write { value, transaction, is_unsaved: true });
            variable.overrides.push(Write { transaction, ..Write::new(None) });
        });
        self.refresh_layers();
        for covered in self.get_chosen_preset(index, value).into_keys() {
            if self.variables[covered].get_own_layers() != [None, None] {
                self.write_user(covered, None, caller);
            }
        }
        let variable = &mut self.variables[index];
        if caller != Caller::Game && variable.held.is_some() {
            variable.held = Some(variable.get_local_value());
        }
    }

    pub fn write_override(&mut self, index: usize, value: i32) {
        self.apply_with_callback(index, Some(value), &|variable, value| {
            variable.overrides.push(Write::new(value));
        });
    }

    /// Applies `write` to the variable at `index`, and to `shadows` if that changes `quality`.
    fn apply_with_callback(
        &mut self,
        index: usize,
        value: Option<i32>,
        write: &dyn Fn(&mut ModelVariable, Option<i32>),
    ) {
        let old_quality = self.variables[QUALITY_INDEX].get_value();
        write(&mut self.variables[index], value);
        let quality = self.variables[QUALITY_INDEX].get_value();
        if quality != old_quality {
            write(&mut self.variables[SHADOWS_INDEX], Some(quality * 10));
        }
    }

    pub fn end_transaction(&mut self, caller: Caller, is_commit: bool) {
        self.open_transactions.retain(|owner| *owner != caller);
        let were_written = self
            .variables
            .each_ref()
            .map(|variable| variable.find_open_transaction() == Some(caller));
        for variable in &mut self.variables {
            for writes in [&mut variable.user, &mut variable.overrides] {
                writes.retain_mut(|write| {
                    write.transaction.take_if(|owner| *owner == caller).is_none() || is_commit
                });
            }
        }
        self.refresh_layers();
        for (variable, has_written) in self.variables.iter_mut().zip(were_written) {
            if has_written && !is_commit && variable.held.is_some() {
                variable.held = Some(variable.get_local_value());
            }
        }
    }

    pub fn hold_freezes(&mut self) {
        for variable in &mut self.variables {
            if variable.held.is_some_and(|held| held != variable.get_value()) {
                variable.overrides.push(Write::new(variable.held));
            }
        }
    }

    pub fn save_changes(&mut self) {
        let quality = self.variables[QUALITY_INDEX].user.last().and_then(|write| write.value);
        let is_derived_at_start_up = quality.is_some_and(|quality| quality != DEFAULT_VALUE);
        for (index, variable) in self.variables.iter_mut().enumerate() {
            if let Some(write) = variable.user.iter_mut().rfind(|write| write.transaction.is_none())
                && std::mem::take(&mut write.is_unsaved)
            {
                // A reset needs a line where the callback would otherwise supply the value.
                let needs_line = index == SHADOWS_INDEX && is_derived_at_start_up;
                match write.value.or(needs_line.then_some(variable.base.unwrap_or(DEFAULT_VALUE))) {
                    Some(value) => self.player_file.insert(index, value),
                    None => self.player_file.remove(&index),
                };
            }
        }
    }

    pub fn load_files(&mut self) {
        (self.variables, self.open_transactions, self.scopes, self.trial) = Default::default();
        self.base_file.iter().for_each(|(&index, &value)| self.variables[index].base = Some(value));
        // `quality` comes before `shadows`, so an explicit value overwrites the callback's.
        for (index, value) in self.player_file.clone() {
            self.apply_with_callback(index, Some(value), &|variable, value| {
                variable.user.push(Write::new(value));
            });
        }
    }
}
