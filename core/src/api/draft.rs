//! Changes that a menu has staged and not applied.

use super::by_name::find_with_text;
use super::latch::{PendingChanges, group_pending};
use super::presets::status::{
    PresetStatus, compute_status, expand_choices, find_chosen_value, order_choices,
};
use super::presets::table::get_table;
use super::var::Var;
use crate::console_type::definition::ConsoleType;
use crate::console_type::vtables::{erase, with_typed};
use crate::error::{Result, catch_panic};
use crate::model::context::{Privilege, Reason, WriteContext};
use crate::model::layer::Layer;
use crate::registry::lookup::find;
use crate::text::words::Words;
use crate::value::erased::Value;
use crate::variable::assignments::{Assignment, Assignments};
use crate::variable::cause::{add_caused_events, inherit_cause};
use crate::variable::commit::validate;
use crate::variable::erased::{ErasedAccess, EventLog, Variable};
use crate::variable::revert::revert_events;
use crate::variable::update::write_value;

/// Changes that are validated when they are staged, and applied together. They have the player's
/// privilege. Dropping the draft cancels them.
#[derive(Clone, Default)]
pub struct Draft {
    staged: Assignments,
}

impl Draft {
    /// An empty draft.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether nothing is staged.
    pub fn is_empty(&self) -> bool {
        self.staged.as_slice().is_empty()
    }

    /// Stages `text` for the variable `name`.
    ///
    /// # Errors
    /// Fails, and stages nothing, if the name is unknown, a flag denies the player, or the text is
    /// not an accepted value.
    #[track_caller]
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        self.stage_text(name, text).map(drop)
    }

    /// Stages `value` for `variable`.
    ///
    /// # Errors
    /// Fails, and stages nothing, if a flag denies the player or the value is not accepted.
    #[track_caller]
    pub fn set_value<M: ConsoleType>(
        &mut self,
        variable: &'static Var<M>,
        value: M::Value,
    ) -> Result<()> {
        let result = self.stage(variable, erase::<M>(value));
        result.map_err(|error| variable.add_error_context(error, None))
    }

    /// Like [`Draft::set`], but also discards the staged values that the chosen preset covers.
    ///
    /// # Errors
    /// Fails like [`Draft::set`].
    #[track_caller]
    pub fn choose_preset(&mut self, selector: &str, text: &str) -> Result<()> {
        let selector = self.stage_text(selector, text)?;
        let covered = get_table().collect_covered(selector, &self.preview(selector));
        self.staged.retain(|variable| covered.get(variable).is_none());
        Ok(())
    }

    /// The text of the variable `name`: its staged value, the one that a staged preset gives it, its
    /// pending value, or else its current one.
    ///
    /// # Errors
    /// Fails if the name is unknown, or if the variable is a secret.
    pub fn get(&self, name: &str) -> Result<String> {
        let variable = find(name)?;
        variable.flags().check_readable().map_err(|error| error.about(variable.name()))?;
        catch_panic(|| Ok(variable.ty().text(&self.preview(variable))))
    }

    /// The typed form of [`Draft::get`].
    pub fn get_value<M: ConsoleType>(&self, variable: &'static Var<M>) -> M::Value {
        with_typed::<M, _>(&self.preview(variable), Clone::clone)
    }

    /// What [`get_preset_status`](crate::get_preset_status) would return after [`Draft::apply`].
    ///
    /// # Errors
    /// Fails like [`Draft::get`].
    pub fn get_preset_status(&self, selector: &str) -> Result<PresetStatus> {
        compute_status(find(selector)?, &self.staged)
    }

    /// Makes the staged values the player's own, and empties the draft. Returns the changes that
    /// wait for their latch group, including those of the presets that it chose.
    ///
    /// # Errors
    /// Fails, and changes neither the variables nor the draft, if a flag or a validator now rejects
    /// a value, or if a callback panics.
    #[track_caller]
    pub fn apply(&mut self) -> Result<PendingChanges> {
        let context = WriteContext::from_caller(Privilege::Player, Layer::User);
        let (assignments, mut events) = (order_choices(&self.staged), EventLog::new());
        let check = |&&Assignment { variable, ref value, .. }: &&Assignment| {
            validate(variable, Some(value), &context)
                .map_err(|error| variable.add_error_context(error, None))
        };
        assignments.iter().try_for_each(check)?;
        for Assignment { variable, value, .. } in assignments {
            let result = inherit_cause(variable, &context, |context, _| {
                write_value(variable, value.clone(), context, Some(&mut events))
            });
            if let Err(error) = result {
                let context = WriteContext { reason: Reason::Rollback, ..context };
                revert_events(events.into_iter(), &context, None)?;
                return Err(variable.add_error_context(error, None));
            }
        }
        add_caused_events(events);
        Ok(group_pending(expand_choices(&std::mem::take(&mut self.staged)).variables()))
    }

    #[track_caller]
    fn stage_text(&mut self, name: &str, text: &str) -> Result<&'static Variable> {
        let (variable, text) = find_with_text(name, text)?;
        let words = Words::verbatim(&text);
        let add_context = |error| variable.add_error_context(error, Some(words));
        let value = variable.ty().parse(words).map_err(add_context)?;
        self.stage(variable, value).map(|()| variable).map_err(add_context)
    }

    #[track_caller]
    fn stage(&mut self, variable: &'static Variable, value: Value) -> Result<()> {
        let context = WriteContext::from_caller(Privilege::Player, Layer::User);
        validate(variable, Some(&value), &context)?;
        let WriteContext { origin, text_source, .. } = context;
        self.staged.insert(Assignment { variable, value, origin, text_source });
        Ok(())
    }

    fn preview(&self, variable: &Variable) -> Value {
        find_chosen_value(&self.staged, variable)
            .unwrap_or_else(|| variable.get_value_at(Layer::Server))
    }
}

/// The values that `draft` has staged.
pub fn get_staged(draft: &Draft) -> &Assignments {
    &draft.staged
}
