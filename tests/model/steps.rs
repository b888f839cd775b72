//! The random steps. Each applies one operation to both the game and the model.

use std::time::{Duration, Instant};

use convar::Flags;
use convar::replication::Received;
use serde_json::json;

use crate::game::*;
use crate::model::{Caller, Write};
use crate::simulation::Simulation;

const RELOAD_TIMEOUT: Duration = Duration::from_secs(30);

impl Simulation {
    fn write_variable(&mut self, caller: Caller, index: usize, value: i32) {
        let (name, handle) = (self.names[index].clone(), self.find_handle(index));
        let sum = self.model.variables[index].get_own_value() + value;
        let name =
            if index == FOV_INDEX && self.random.bool() { "field_of_view".into() } else { name };
        let form = if handle.is_some() { self.random.usize(..4) } else { 0 };
        let expected = [Some(value), Some(value), Some(sum), None][form];
        if let (Caller::Game, Some(handle)) = (caller, handle) {
            self.trace.push(format!("  Game: {name} becomes {expected:?}"));
            let result = match form {
                0 => convar::set(&name, &value.to_string()),
                1 => handle.set(value),
                2 => handle.update(|old| old + value),
                _ => handle.reset(),
            };
            result.unwrap();
        } else {
            let template = ["seta NAME VALUE", "NAME = VALUE", "NAME += VALUE", "reset NAME"][form];
            let line = template.replace("NAME", &name).replace("VALUE", &value.to_string());
            self.run_line(caller, &line);
        }
        self.model.write_user(index, expected, caller);
    }

    fn end_transaction(&mut self, caller: Caller) -> &'static str {
        let ending = self.random.choice(["commit", "rollback", "failure", "disconnect"]).unwrap();
        match (ending, caller) {
            ("commit", _) => self.run_line(caller, "commit"),
            ("disconnect", Caller::Remote) => self.console.disconnect("admin", &mut ()),
            ("failure", _) => {
                assert!(self.try_run(caller, "fov invalid").is_some());
                self.run_line(caller, "rollback");
            }
            _ => self.run_line(caller, "rollback"),
        }
        self.model.end_transaction(caller, ending == "commit");
        ending
    }

    /// Edits the base file and the player's file, as another program would, and waits for the reload.
    fn reload_files(&mut self, index: usize, base_value: i32) {
        let (revision, user_value) = (REVISION.get() + 1, 1_000 + self.trace.len() as i32);
        self.trace.push(format!("  {} is {base_value} and {user_value}", self.names[index]));
        self.model.base_file.insert(index, base_value);
        self.model.player_file.insert(index, user_value);
        self.model.variables[index].base = Some(base_value);
        self.model.variables[index].user.push(Write::new(Some(user_value)));
        self.model.presets.entry(4).or_default().insert(GRAVITY_INDEX, 40 + base_value);
        self.write_files(revision);
        let deadline = Instant::now() + RELOAD_TIMEOUT;
        while REVISION.get() != revision {
            assert!(Instant::now() < deadline, "revision {revision} was not loaded");
            std::thread::sleep(Duration::from_millis(5));
            self.console.tick(&mut ());
        }
    }

    /// Applies a random step and returns its kind, or `None` if its precondition does not hold.
    pub fn apply_step(&mut self) -> Option<&'static str> {
        let caller = self.random.choice([Caller::Local, Caller::Remote, Caller::Game]).unwrap();
        let index = self.random.usize(..VARIABLE_COUNT);
        let value = self.random.i32(1..=4);
        let (name, handle) = (self.names[index].clone(), self.find_handle(index));
        let variable = &self.model.variables[index];
        let (is_frozen, transaction) = (variable.held.is_some(), variable.find_open_transaction());
        let is_in_transaction = self.model.open_transactions.contains(&caller);
        // Only the local player's text is saved for an undeclared name.
        let may_write = handle.is_some() || caller == Caller::Local;
        // The model has no history of held values, so a freeze has at most one writer with one.
        let is_contended = is_frozen && transaction.is_some_and(|owner| owner != caller)
            || index == DETAIL_INDEX && self.has_contended_freeze(caller);
        let may_freeze = may_write
            && !matches!(index, QUALITY_INDEX | SHADOWS_INDEX | DETAIL_INDEX)
            && caller != Caller::Game
            && transaction.is_none()
            && !is_in_transaction;

        Some(match self.random.u8(..52) {
            0..18 if may_write && !is_contended => {
                self.write_variable(caller, index, value);
                "write"
            }
            18..24 if is_in_transaction => self.end_transaction(caller),
            18..24 if caller != Caller::Game => {
                self.run_line(caller, "begin");
                self.model.open_transactions.push(caller);
                "begin"
            }
            24..28 if may_freeze && is_frozen => {
                self.run_line(caller, &format!("unfreeze {name}"));
                self.model.variables[index].held = None;
                "unfreeze"
            }
            24..28 if may_freeze => {
                self.run_line(caller, &format!("freeze {name} {value}"));
                self.model.write_override(index, value);
                self.model.variables[index].held = Some(value);
                "freeze"
            }
            28 | 29 if transaction.is_none() => {
                handle?.set_transient(value).unwrap();
                self.trace.push(format!("  {name} is {value}"));
                self.model.write_override(index, value);
                "set_transient"
            }
            30 | 31 => {
                let (version, values) = (self.trace.len(), json!({"gravity": value.to_string()}));
                let message =
                    json!({"source": 1, "base": null, "version": version, "values": values});
                let received = self.replica.apply(&serde_json::from_value(message).unwrap());
                assert_eq!(received.unwrap(), Received::Applied);
                self.model.variables[GRAVITY_INDEX].server = Some(value);
                "server message"
            }
            32 => {
                self.replica.disconnect();
                self.model.variables[GRAVITY_INDEX].server = None;
                "server disconnect"
            }
            33..36 => {
                self.console.save().unwrap();
                self.model.save_changes();
                "save"
            }
            36 => {
                self.restart_game();
                "restart"
            }
            37 if self.late_variable.is_none() => {
                let name = &self.names[LATE_INDEX];
                let result = convar::declare_with(name, DEFAULT_VALUE, "", Flags::ARCHIVE);
                self.late_variable = Some(result.unwrap());
                "declare"
            }
            38 | 39 if self.has_hot_reload && index != QUALITY_INDEX && transaction.is_none() => {
                self.reload_files(index, value);
                "reload"
            }
            40.. if !is_in_transaction => self.apply_preset_step(caller)?,
            _ => return None,
        })
    }
}
