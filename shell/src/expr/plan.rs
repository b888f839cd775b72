//! Evaluates an expression for each element of a sequence, in one traversal of that sequence.

use std::ops::ControlFlow;

use convar_core::internal::Privilege;
use convar_core::internal::walk::{Elements, Node, Operation, Step, Traversal};
use convar_core::{ErrorKind, Result};

use super::eval::Evaluator;
use super::expression::{Access, Expression, Instruction};
use super::host::Host;
use super::stack::{Stack, run_instructions};
use super::value::Value;
use crate::path::descendants::NodeBudget;
use crate::path::elements::{ElementPath, Progress, is_absence};
use crate::path::place::Place;
use crate::path::read::create_shape_error;

/// Receives the value for one match, and a function that creates the path of that match.
pub type ValueVisitor<'v, 'a> = dyn FnMut(Value, &dyn Fn() -> Place<'a>) -> ControlFlow<()> + 'v;

/// An expression in which each operand is a constant.
struct Plan<'p, 'a> {
    expression: Expression<'a>,
    /// The paths to read in each element, each with the index of the constant that receives its value.
    /// An element is a match if it has the first.
    inputs: Vec<(ElementPath<'p, 'a>, usize)>,
    has_read_text: bool,
}

/// Calls `visit` with the value of `expression` for the first matches of `target`. It may stop at any
/// of them, and the caller continues with a cursor. A match at which `visit` breaks counts as unhandled.
pub fn evaluate_elements<'a>(
    host: &mut dyn Host,
    expression: &Expression<'a>,
    target: &Place<'a>,
    visit: &mut ValueVisitor<'_, 'a>,
) -> Progress {
    let mut progress = Progress::default();
    let Some((mut sequence, mut plan)) = Plan::compile(host, expression, target) else {
        return progress;
    };
    let (state, relocator) = host.begin_read(&mut sequence);
    if sequence.bind(state, Some(relocator)).is_err() {
        return progress;
    }
    let visit = &mut |elements: &mut Elements| {
        { NodeBudget::FULL }.spend(elements.count)?;
        plan.run(elements, &sequence, &mut progress, visit);
        Ok(())
    };
    let (mut steps, operation) =
        (sequence.steps.clone(), Operation::Elements { is_write: false, visit });
    // The cursor reports the error of a walk.
    let _ = Traversal::new(Privilege::Player).run(&mut steps, operation, |walk| state.read(walk));
    if plan.has_read_text {
        host.record_text_read(None);
    }
    progress
}

impl<'p, 'a> Plan<'p, 'a> {
    /// Returns the path of the sequence too. It is `None` if the expression calls a command, has an
    /// aggregate, or has a wildcard that stands for something else than the elements of that sequence.
    fn compile(
        host: &mut dyn Host,
        source: &'p Expression<'a>,
        target: &'p Place<'a>,
    ) -> Option<(Place<'a>, Self)> {
        let (sequence, target_path) = target.split_at_wildcard()?;
        let (mut expression, mut evaluator) = (source.clone(), Evaluator::new(host));
        let mut inputs = vec![(target_path, expression.constants.len())];
        expression.constants.push(Value::None);
        for (index, &instruction) in source.instructions.iter().enumerate() {
            let mut constant_index = expression.constants.len();
            let value = match instruction {
                Instruction::Variable(variable) => evaluator.read_variable(variable).ok()?,
                Instruction::Path(path_index) => {
                    let (path, copy) =
                        (&source.paths[path_index], &mut expression.paths[path_index]);
                    let place = &path.pattern.template;
                    if !place.has_wildcard() {
                        evaluator.read_path(copy).ok()?
                    } else {
                        let (prefix, element_path) = place.split_at_wildcard()?;
                        if path.access != Access::Value || prefix.get_key() != sequence.get_key() {
                            return None;
                        }
                        match place.get_key() == target.get_key() {
                            true => constant_index = inputs[0].1,
                            false => inputs.push((element_path, constant_index)),
                        }
                        Value::None
                    }
                }
                Instruction::Command { .. } | Instruction::Aggregate(_) => return None,
                _ => continue,
            };
            expression.constants.push(value);
            expression.instructions[index] = Instruction::Constant(constant_index);
        }
        Some((sequence, Self { expression, inputs, has_read_text: false }))
    }

    fn run(
        &mut self,
        elements: &mut Elements,
        sequence: &Place<'a>,
        progress: &mut Progress,
        visit: &mut ValueVisitor<'_, 'a>,
    ) {
        let mut stack = Stack::default();
        for index in 0..elements.count {
            progress.next_index = index;
            match self.read_inputs(elements, index) {
                Ok(()) => {}
                Err((0, kind)) if is_absence(kind) => continue,
                Err(_) => return,
            }
            let program = (&self.expression.instructions[..], &self.expression.constants[..]);
            let read_operand = |_: &Instruction, _: &mut Stack| -> Result<usize> {
                unreachable!("each operand of a plan is a constant")
            };
            let value = match run_instructions(program, &mut stack, read_operand) {
                Ok(Value::Word(_)) | Err(_) => return,
                Ok(value) => value,
            };
            let create_place =
                || self.inputs[0].0.to_place(sequence, Step::element(index, elements.last_id));
            if visit(value, &create_place).is_break() {
                return;
            }
            progress.match_count += 1;
        }
        progress.finish();
    }

    /// An error has the index of the input that could not be read.
    #[inline]
    fn read_inputs(
        &mut self,
        elements: &mut Elements,
        index: usize,
    ) -> Result<(), (usize, ErrorKind)> {
        for (input_index, (path, constant_index)) in self.inputs.iter_mut().enumerate() {
            let (constant, mut number) = (&mut self.expression.constants[*constant_index], None);
            // A plain number is read without the node around it.
            if matches!(constant, Value::Number(_)) {
                let _ = path.walk(elements, index, Operation::ReadNumber(&mut number));
            }
            if let (Some(number), Value::Number(constant)) = (number, &mut *constant) {
                *constant = number;
                continue;
            }
            let read = &mut |node: &Node| {
                let value = Value::from_node(node, &mut self.has_read_text)?;
                constant.assign(value.ok_or_else(create_shape_error)?);
                Ok(())
            };
            let result = path.walk(elements, index, Operation::Read(read));
            result.map_err(|failure| (input_index, failure.error.kind()))?;
        }
        Ok(())
    }
}
