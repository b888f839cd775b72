//! Gives the path parser and the expression evaluator access to a call.

use convar_core::internal::walk::{Relocator, Step};
use convar_core::internal::{ErasedAccess, TextSource, Value as ErasedValue, limits, registry};
use convar_core::{Error, Flags, Number, Result, Variable};

use super::Call;
use super::signature::Signature;
use crate::expr::eval::Evaluator;
use crate::expr::expression::Expression;
use crate::expr::host::Host;
use crate::expr::parser::parse_prefix;
use crate::expr::stack::Stack;
use crate::expr::value::Value;
use crate::path::parse::{Resolver, parse_literal_place};
use crate::path::place::Place;
use crate::runtime::Runtime;
use crate::state::fields::FieldTable;
use crate::state::roots::State;
use crate::support::log::Level;
use crate::support::output::{Capture, CaptureLevels};
use crate::support::staged_reads::{get_visible_text_source, get_visible_value};

/// A search of all names is slow, so in one call only this many errors get suggestions.
const MAX_ERRORS_WITH_SUGGESTIONS: usize = 16;
/// A computed index or a command takes much more stack than a bracket, so it adds this many levels.
const REENTRY_DEPTH: usize = 7;

impl Resolver for Call<'_> {
    #[inline]
    fn get_fields(&self) -> &FieldTable {
        &self.runtime.fields
    }

    fn get_state(&self) -> &dyn State {
        self.state
    }

    fn parse_index<'a>(&mut self, text: &'a str) -> Result<(Step<'a>, &'a str)> {
        self.runtime.budget.expression_depth += REENTRY_DEPTH;
        let result = self.evaluate_index(text);
        self.runtime.budget.expression_depth -= REENTRY_DEPTH;
        result
    }
}

impl Call<'_> {
    fn evaluate_index<'a>(&mut self, text: &'a str) -> Result<(Step<'a>, &'a str)> {
        let mut expression = Box::<Expression>::default();
        let rest = parse_prefix(self, text, None, &mut expression)?;
        if !rest.starts_with(']') {
            return Ok((Step::All, rest));
        }
        let step = match Evaluator::new(self).evaluate_to_word(&mut expression)? {
            Value::Number(Number::Int(index)) if let Ok(index) = index.try_into() => {
                Step::Index(index)
            }
            key => Step::key(&key.to_text()),
        };
        Ok((step, rest))
    }
}

impl Host for Call<'_> {
    #[inline]
    fn read_variable(&mut self, variable: &'static Variable) -> ErasedValue {
        if self.context.is_reload() {
            return get_visible_value(variable);
        }
        if self.context.is_assignment {
            self.writer().restore_frozen_variable(variable);
        }
        variable.get_value()
    }

    fn begin_read(&mut self, place: &mut Place) -> (&dyn State, &mut Relocator) {
        if self.context.is_assignment {
            self.writer().restore_frozen(place);
        }
        (self.state, &mut self.runtime.relocator)
    }

    fn record_text_read(&mut self, variable: Option<&Variable>) {
        self.context.add_text_source(match variable {
            Some(variable) => get_visible_text_source(variable),
            None if self.runtime.has_remote_text_in_state => TextSource::Remote,
            None => TextSource::Unknown,
        });
    }

    fn get_answer(&mut self) -> Option<Value> {
        let (value, text_source) =
            self.runtime.answers[usize::from(self.context.is_remote)].clone()?;
        self.context.add_text_source(text_source);
        Some(value)
    }

    fn get_epoch(&self) -> u64 {
        self.runtime.epoch
    }

    fn get_depth_mut(&mut self) -> &mut usize {
        &mut self.runtime.budget.expression_depth
    }

    fn get_stack_mut(&mut self) -> &mut Stack {
        &mut self.runtime.stack
    }

    fn has_command(&self, name: &str) -> bool {
        self.dispatcher.find_command(name).is_some()
    }

    fn call_command(&mut self, name: &str, arguments: &str) -> Result<String> {
        let (budget, output) = (&mut self.runtime.budget, &mut self.runtime.output);
        limits::check_depth("the expression", budget.expression_depth + 1)?;
        budget.expression_depth += REENTRY_DEPTH;
        let max_unlogged_level = output.capture.levels.max_unlogged_level.max(Some(Level::Info));
        let capture = Capture::new(CaptureLevels {
            max_unlogged_level,
            ..CaptureLevels::with_max_level(Level::Info)
        });
        let outer_capture = std::mem::replace(&mut output.capture, capture);
        let result = self.run_evaluated_command(name, arguments);
        self.runtime.budget.expression_depth =
            self.runtime.budget.expression_depth.saturating_sub(REENTRY_DEPTH);
        let reply = std::mem::replace(&mut self.runtime.output.capture, outer_capture).text;
        result.map(|()| reply)
    }

    fn list_command_names(&self) -> Vec<&str> {
        let commands = self.dispatcher.list_commands().into_iter();
        commands
            .filter(|(_, signature)| !signature.flags.contains(Flags::HIDDEN))
            .filter(|(name, signature)| signature.find_old_name(name).is_none())
            .map(|(name, _)| name)
            .collect()
    }

    #[cold]
    fn create_unknown_name_error(&self, name: &str) -> Error {
        let error = Error::unknown("name", name);
        if name.contains(['“', '”', '„']) {
            return error.with_hint("use straight quotes");
        }
        if self.runtime.output.error_count >= MAX_ERRORS_WITH_SUGGESTIONS {
            return error;
        }
        let members = Place::for_state().list_children(self.state, 1_000).unwrap_or_default();
        let members: Vec<_> = members.iter().map(Step::text).collect();
        let mut candidates = self.list_command_names();
        candidates.extend(registry::list_visible().map(|variable| -> &str { variable.name() }));
        candidates.extend(self.runtime.aliases.by_name.keys().chain(self.runtime.fields.keys()));
        candidates.extend(members.iter().map(|member| &**member));
        let error = error.suggesting(name, &candidates);
        match name.split_once(['.', '[']) {
            Some((root, _)) if error.suggestions().is_empty() => {
                error.suggesting(root, &candidates)
            }
            _ => error,
        }
    }
}

impl Call<'_> {
    /// Runs a command whose `arguments` were evaluated. If those may contain a remote caller's text, the
    /// command has that caller's privilege.
    pub(crate) fn run_evaluated_command(&mut self, name: &str, arguments: &str) -> Result<()> {
        let is_remote = self.runtime.may_be_remote(self.context.write.text_source);
        let (dispatcher, context) =
            (self.dispatcher, if is_remote { self.context.to_remote() } else { self.context });
        let call = &mut self.with_context(context);
        let result = dispatcher
            .run_command(call, name, arguments)
            .unwrap_or_else(|| Err(Error::unknown("name", name)));
        // The reply carries the marks of what the command read.
        let text_source = call.context.write.text_source;
        if !is_remote {
            self.context.add_text_source(text_source);
        }
        result
    }

    /// Whether `command` yields its `name` to an alias, a variable or a part of the state.
    pub(crate) fn is_shadowed(&self, command: &Signature, name: &str) -> bool {
        let Runtime { aliases, fields, .. } = &*self.runtime;
        let is_place = |place: Place| match place.variable() {
            Some(variable) => variable.is_declared(),
            None => place.has_known_root(self.state),
        };
        command.yields(name)
            && (aliases.by_name.get(name).is_some()
                || parse_literal_place(fields, self.state, name).is_ok_and(is_place))
    }

    /// Rejects a path whose first name is unknown, with suggestions.
    pub(crate) fn check_known(&self, place: &Place) -> Result<()> {
        if place.has_known_root(self.state) {
            Ok(())
        } else {
            Err(self.create_unknown_name_error(place.text))
        }
    }
}
