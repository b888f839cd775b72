//! The random steps for scopes, trials and drafts. They use the selector and the variables it covers.

use convar::Draft;

use crate::game::*;
use crate::model::{Caller, Values};
use crate::simulation::Simulation;

impl Simulation {
    /// Whether a write by `caller` to a covered variable would give its freeze a second writer.
    pub fn has_contended_freeze(&self, caller: Caller) -> bool {
        self.model.variables.iter().any(|variable| {
            variable.held.is_some()
                && variable.find_open_transaction().is_some_and(|owner| owner != caller)
        })
    }

    /// Applies a random step and returns its kind, or `None` if its precondition does not hold.
    pub fn apply_preset_step(&mut self, caller: Caller) -> Option<&'static str> {
        let indices = self.random.choose_multiple([FOV_INDEX, GRAVITY_INDEX, DETAIL_INDEX], 2);
        let values: Values =
            indices.into_iter().map(|index| (index, self.random.i32(1..=4))).collect();
        let (name, script) = (self.random.choice(["map", "mode"])?, self.format_script(&values));
        let has_scope = self.model.scopes.iter().any(|scope| scope.0 == name);
        let may_write = !self.has_contended_freeze(caller);
        Some(match (self.random.u8(..7), caller) {
            (0, Caller::Game) => {
                self.trace.push(format!("  Game: scope {name} {script}"));
                self.console.add_scope(&mut (), name, script.trim_matches('"')).unwrap();
                self.replace_scope(name, Some(values));
                "add_scope"
            }
            (_, Caller::Game) if may_write => {
                self.trace.push(format!("  Game: a draft of {script}"));
                let mut draft = Draft::new();
                for (&index, &value) in &values {
                    draft.set_value(self.find_handle(index)?, value).unwrap();
                }
                draft.apply().unwrap();
                self.write_values(values, caller);
                "draft"
            }
            (_, Caller::Game) => return None,
            (0, _) => {
                self.run_line(caller, &format!("scope {name} {script}"));
                self.replace_scope(name, Some(values));
                "scope"
            }
            (1, _) => {
                self.run_line(caller, &format!("scope {name} {script}; undo"));
                "undone scope"
            }
            (2 | 3, _) if has_scope => {
                self.run_line(caller, &format!("unscope {name}"));
                self.replace_scope(name, None);
                "unscope"
            }
            (4, _) => {
                self.run_line(caller, &format!("trial 1 {script}"));
                self.console.tick(&mut ());
                self.replace_scope("trial", None);
                self.model.trial = None;
                "expired trial"
            }
            (5 | 6, _) if may_write && let Some(values) = self.model.trial.take() => {
                self.run_line(caller, "confirm");
                self.replace_scope("trial", None);
                self.write_values(values, caller);
                "confirm"
            }
            (5 | 6, _) => {
                self.run_line(caller, &format!("trial 3600s {script}"));
                let mut shown =
                    self.model.get_chosen_preset(DETAIL_INDEX, values.get(&DETAIL_INDEX).copied());
                shown.extend(&values);
                self.replace_scope("trial", Some(shown));
                self.model.trial = Some(values);
                "trial"
            }
            _ => return None,
        })
    }

    fn replace_scope(&mut self, name: &'static str, values: Option<Values>) {
        self.model.scopes.retain(|scope| scope.0 != name);
        self.model.scopes.extend(values.map(|values| (name, values)));
    }

    /// The selector has the highest index, and is written first.
    fn write_values(&mut self, values: Values, caller: Caller) {
        for (index, value) in values.into_iter().rev() {
            self.model.write_user(index, Some(value), caller);
        }
    }
}
