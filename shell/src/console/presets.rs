//! The methods of [`Console`] for presets, scopes and trials.

use std::panic::Location;

use convar_core::internal::presets::get_staged;
use convar_core::{Draft, Layer, Origin, PresetStatus, Result};

use super::Console;
use crate::call::Call;
use crate::interpreter::script::run_outermost;
use crate::interpreter::statement::run_as_statement;
use crate::persistence::capture::capture_script;
use crate::persistence::presets::add_preset;
use crate::persistence::scopes::{
    add_scope, confirm_trial, create_no_trial_error, remove_scope, start_draft_trial,
    start_script_trial,
};
use crate::state::roots::State;
use crate::stores::jobs::Interval;
use crate::stores::recorder::format_recorded_scope;
use crate::stores::scopes::TRIAL_NAME;
use crate::support::context::{Context, Owner};

/// Presets, scopes and trials. These methods have the player's privilege, and log their errors. Unlike
/// the commands, they are not steps of undo, so `undo` does not remove a map's scope.
impl Console {
    /// Says what other variables are while `selector` has `value`, as `preset` does.
    ///
    /// # Errors
    /// Fails, and changes nothing, if the selector is unknown or rejects `value`, if `script` is not
    /// only valid assignments, or if the selectors would form a cycle.
    #[track_caller]
    pub fn define_preset(
        &mut self,
        state: &mut impl State,
        selector: &str,
        value: &str,
        script: &str,
    ) -> Result<()> {
        self.run_operation(state, &|call| {
            add_preset(call, (selector, value), |call| capture_script(call, Layer::Preset, script))
        })
    }

    /// The presets of `selector`, and the deviations from the selected one.
    ///
    /// # Errors
    /// Fails if the name is unknown, or if the variable is a secret.
    pub fn get_preset_status(&self, selector: &str) -> Result<PresetStatus> {
        convar_core::get_preset_status(selector)
    }

    /// Applies the values of `script` as the scope `name`, which replaces one of that name.
    ///
    /// # Errors
    /// Fails, and changes nothing, if `script` is not only valid assignments, or if there are too
    /// many scopes.
    #[track_caller]
    pub fn add_scope(&mut self, state: &mut impl State, name: &str, script: &str) -> Result<()> {
        self.run_operation(state, &|call| add_scope(call, name, script))
    }

    /// Removes the scope `name`.
    ///
    /// # Errors
    /// Fails if there is no such scope, or if a callback panics.
    #[track_caller]
    pub fn remove_scope(&mut self, state: &mut impl State, name: &str) -> Result<()> {
        self.run_operation(state, &|call| remove_scope(call, name))
    }

    /// The names of the scopes, oldest first. A running trial is the scope `trial`.
    pub fn scopes(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.runtime.scopes.iter().map(|scope| &*scope.name)
    }

    /// Applies the values of `script` until `timeout` has passed, or until [`Console::confirm_trial`].
    /// It replaces a trial that is running.
    ///
    /// # Errors
    /// Fails, and changes nothing, if `script` is not only valid assignments, or if `timeout` is a
    /// time and there is no clock.
    #[track_caller]
    pub fn start_trial(
        &mut self,
        state: &mut impl State,
        timeout: impl Into<Interval>,
        script: &str,
    ) -> Result<()> {
        let timeout = timeout.into();
        self.run_operation(state, &|call| start_script_trial(call, timeout, script))?;
        self.record_trial();
        Ok(())
    }

    /// [`Console::start_trial`] for the values that `draft` has staged.
    ///
    /// # Errors
    /// Fails like [`Draft::apply`], or if `timeout` is a time and there is no clock.
    #[track_caller]
    pub fn start_draft_trial(
        &mut self,
        state: &mut impl State,
        timeout: impl Into<Interval>,
        draft: &Draft,
    ) -> Result<()> {
        let timeout = timeout.into();
        self.run_operation(state, &|call| start_draft_trial(call, timeout, get_staged(draft)))?;
        self.record_trial();
        Ok(())
    }

    /// Makes the values of the running trial the player's own.
    ///
    /// # Errors
    /// Fails if no trial is running, or if a flag or a validator now rejects one of its values.
    #[track_caller]
    pub fn confirm_trial(&mut self, state: &mut impl State) -> Result<()> {
        self.run_operation(state, &confirm_trial)?;
        self.runtime.recorder.iter().for_each(|recorder| recorder.append_lines("confirm\n"));
        Ok(())
    }

    /// Ends the running trial before its timeout.
    ///
    /// # Errors
    /// Fails if no trial is running, or if a callback panics.
    #[track_caller]
    pub fn cancel_trial(&mut self, state: &mut impl State) -> Result<()> {
        self.runtime.scopes.get_trial_deadline().ok_or_else(create_no_trial_error)?;
        self.remove_scope(state, TRIAL_NAME)?;
        self.record_trial();
        Ok(())
    }

    /// The frames or the time until the running trial ends, or `None` if there is none.
    pub fn get_trial_remaining(&mut self) -> Option<Interval> {
        let deadline = self.runtime.scopes.get_trial_deadline()?;
        Some(self.runtime.jobs.compute_remaining(deadline))
    }

    /// Records that a trial has started or was canceled. Like a draft's writes, that is the player's input.
    fn record_trial(&self) {
        let Some(recorder) = &self.runtime.recorder else { return };
        recorder.append_lines(&match self.runtime.scopes.get(TRIAL_NAME) {
            Some(scope) => format_recorded_scope(recorder.formatter, scope),
            None => recorder.formatter.format_unscope(TRIAL_NAME),
        });
    }

    #[track_caller]
    fn run_operation(
        &mut self,
        state: &mut dyn State,
        operation: &dyn Fn(&mut Call) -> Result<()>,
    ) -> Result<()> {
        // No job has the id 0, so the operation is part of no transaction.
        let mut context = Context::TYPED.to_detached(Owner::Job(0));
        context.write.origin = Origin::Code(Location::caller());
        let call = &mut self.begin_background_call(state, context);
        run_outermost(call, |call| run_as_statement(call, operation));
        self.runtime.poll_reports();
        self.runtime.output.take_result().map(drop)
    }
}
