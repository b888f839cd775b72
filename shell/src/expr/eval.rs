//! Evaluates a compiled expression.

use convar_core::internal::names::combine_hashes;
use convar_core::internal::walk::{Shape, Step};
use convar_core::internal::words::quote_if_needed;
use convar_core::internal::{ErasedAccess, lock};
use convar_core::{Number, Result, Variable};

use super::expression::{Access, Aggregate, Expression, Instruction, PathOperand};
use super::functions;
use super::host::Host;
use super::stack::{Stack, run_instructions};
use super::value::Value;
use crate::path::descendants::NodeBudget;
use crate::path::place::Place;
use crate::path::read::{ReadOptions, count_children};

/// Evaluates `expression`. Each `*` stands for the step in `bindings` at its position, or else for all
/// elements. With `is_quiet`, the error for an absent path has no details.
pub struct Evaluator<'e> {
    pub host: &'e mut dyn Host,
    pub bindings: &'e [Step<'static>],
    pub is_quiet: bool,
}

/// Evaluates `expression` once.
#[inline]
pub fn evaluate(host: &mut dyn Host, expression: &mut Expression) -> Result<Value> {
    Evaluator::new(host).evaluate(expression)
}

impl<'e> Evaluator<'e> {
    /// An evaluator without bindings, whose errors have details.
    #[inline]
    pub fn new(host: &'e mut dyn Host) -> Self {
        Self { host, bindings: &[], is_quiet: false }
    }

    /// A word that names nothing is an error, with suggestions.
    #[inline]
    pub fn evaluate(&mut self, expression: &mut Expression) -> Result<Value> {
        let mut result = self.evaluate_to_word(expression);
        if matches!(result, Ok(Value::Word(_)) | Err(_)) {
            result = self.explain_unknown_word(result, expression.text);
        }
        result
    }

    #[cold]
    fn explain_unknown_word(&self, result: Result<Value>, text: &str) -> Result<Value> {
        let word = match &result {
            Ok(Value::Word(word)) => word,
            Err(error)
                if let (Some(word), None) = (error.unknown_name(), error.hint())
                    && !self.is_quiet =>
            {
                word
            }
            _ => return result,
        };
        let error = self.host.create_unknown_name_error(text.matches(word).next().unwrap_or(word));
        Err(match self.host.has_command(word) {
            true => error.with_hint(format_args!("to call the command, write {word}(…)")),
            false => error,
        })
    }

    /// Like [`Evaluator::evaluate`], but the result may be a [`Value::Word`].
    pub fn evaluate_to_word(&mut self, expression: &mut Expression) -> Result<Value> {
        let Expression { instructions, constants, paths, aggregates, .. } = expression;
        let mut stack = std::mem::take(self.host.get_stack_mut());
        let result =
            run_instructions((instructions, constants), &mut stack, |instruction, stack| {
                match *instruction {
                    Instruction::Variable(variable) => stack.push(self.read_variable(variable)?),
                    Instruction::Path(index) => stack.push(self.read_path(&mut paths[index])?),
                    _ => return self.execute(*instruction, (constants, aggregates), stack),
                }
                Ok(0)
            });
        if stack.is_empty() {
            *self.host.get_stack_mut() = stack;
        }
        result
    }

    /// Executes a command or an aggregate. Returns how many instructions to skip.
    #[inline(never)]
    fn execute(
        &mut self,
        instruction: Instruction,
        (constants, aggregates): (&[Value], &[Aggregate]),
        stack: &mut Stack,
    ) -> Result<usize> {
        match instruction {
            Instruction::Command { name, argument_count, is_reply_text } => {
                let name = constants[name as usize].to_text();
                stack.reduce(argument_count, |values| {
                    self.call_command(&name, values, is_reply_text)
                })?;
            }
            Instruction::CachedAggregate(index, skipped_count) => {
                if let Some(value) = self.get_cached(&aggregates[index as usize]) {
                    stack.push(value);
                    return Ok(skipped_count as usize);
                }
            }
            Instruction::Aggregate(index) => {
                stack.reduce(1, |values| self.compute_aggregate(&aggregates[index], values))?;
            }
            _ => unreachable!("`run_instructions` executes the others"),
        }
        Ok(0)
    }

    #[inline]
    pub(super) fn read_variable(&mut self, variable: &'static Variable) -> Result<Value> {
        let variable = variable.resolve();
        variable.flags().check_readable().map_err(|error| error.about(variable.name()))?;
        if variable.ty().is_textual() {
            self.host.record_text_read(Some(variable));
        }
        Ok(Value::from_erased(variable.ty(), &self.host.read_variable(variable)))
    }

    #[inline(never)]
    pub(super) fn read_path(&mut self, path: &mut PathOperand) -> Result<Value> {
        let bindings = &self.bindings[..self.bindings.len().min(path.count_bindable_wildcards())];
        match (path.access, path.pattern.instantiate(bindings)) {
            (Access::Length, place) => self.read_length(place),
            (_, place) => self.read_matches(place),
        }
    }

    /// The value at `place`, or with a wildcard, the list of its matches' values.
    pub fn read_matches(&mut self, place: &mut Place) -> Result<Value> {
        let budget = &mut { NodeBudget::FULL };
        if !place.has_wildcard() {
            return self.read_place(place, budget);
        }
        let (mut matches, mut values) = (place.get_matches(), Vec::new());
        while let Some(place) = matches.next(self.host.get_state())? {
            values.push(self.read_place(place, budget)?);
        }
        Ok(Value::List(values))
    }

    /// A struct or collection is the list of its children's values, and an enum is its variant's name.
    fn read_place(&mut self, place: &mut Place, budget: &mut NodeBudget) -> Result<Value> {
        let (mut is_textual, (state, relocator)) = (false, self.host.begin_read(place));
        let options =
            ReadOptions { is_quiet: self.is_quiet, relocator: Some(relocator), opens_leaf: false };
        let value =
            place.read_with(state, options, |node| Value::from_node(node, &mut is_textual))?;
        if is_textual {
            self.host.record_text_read(place.variable());
        }
        value.map_or_else(|| self.read_children(place, budget), Ok)
    }

    fn read_children(&mut self, place: &mut Place, budget: &mut NodeBudget) -> Result<Value> {
        let steps = place.expand_node(self.host.get_state(), budget)?.2.into_vec();
        budget.spend(steps.len())?;
        let values =
            steps.into_iter().map(|step| self.read_place(&mut place.to_child(step), budget));
        values.collect::<Result<_>>().map(Value::List)
    }

    fn read_length(&mut self, place: &mut Place) -> Result<Value> {
        let state = self.host.get_state();
        let length = if place.has_wildcard() {
            let (mut matches, mut count) = (place.get_matches(), 0);
            while matches.next(state)?.is_some() {
                count += 1;
            }
            Some(count)
        } else {
            place.read(state, |node| {
                node.constraints.flags.check_readable()?;
                let is_container =
                    matches!(node.shape, Shape::List | Shape::Map | Shape::Record(_));
                Ok(is_container.then(|| count_children(node)))
            })?
        };
        match length {
            Some(length) => Ok(Value::Number(Number::Int(length as i128))),
            None => functions::get_length(&self.read_matches(place)?),
        }
    }

    fn call_command(
        &mut self,
        name: &str,
        arguments: &[Value],
        is_reply_text: bool,
    ) -> Result<Value> {
        let words: Vec<_> =
            arguments.iter().map(|value| quote_if_needed(&value.to_text()).into_owned()).collect();
        let reply = self.host.call_command(name, &words.join(" "))?;
        let value = if is_reply_text { Value::Text(reply) } else { Value::from_reply(reply) };
        if let Value::Text(_) = value {
            self.host.record_text_read(None);
        }
        Ok(value)
    }

    fn get_cache_key(&self, aggregate: &Aggregate) -> Option<u64> {
        Some(combine_hashes(aggregate.get_key(self.bindings)?, self.host.get_epoch()))
    }

    fn get_cached(&mut self, aggregate: &Aggregate) -> Option<Value> {
        let key = self.get_cache_key(aggregate)?;
        let value = lock(&aggregate.cache).as_ref().filter(|cached| cached.0 == key)?.1.clone();
        if let Value::Text(_) = value {
            self.host.record_text_read(None);
        }
        Some(value)
    }

    fn compute_aggregate(&self, aggregate: &Aggregate, arguments: &[Value]) -> Result<Value> {
        let value = aggregate.function.call(arguments)?;
        *lock(&aggregate.cache) = self.get_cache_key(aggregate).map(|key| (key, value.clone()));
        Ok(value)
    }
}
