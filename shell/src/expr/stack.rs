//! The stack machine that runs an expression's instructions.

use convar_core::{Number, Result};

use super::expression::Instruction;
use super::functions;
use super::value::Value;

/// The operands of the instructions that have not run yet. The parser emits one for each that an
/// instruction takes.
#[derive(Default)]
pub struct Stack(Vec<Value>);

impl Stack {
    #[inline]
    pub fn push(&mut self, value: Value) {
        self.0.push(value);
    }

    #[inline]
    fn pop(&mut self) -> Value {
        self.0.pop().expect("the parser emits an operand for each instruction that takes one")
    }

    /// Whether a failed evaluation has left nothing on it.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces the top `count` values with what `compute` makes of them.
    #[inline]
    pub fn reduce(
        &mut self,
        count: u32,
        compute: impl FnOnce(&[Value]) -> Result<Value>,
    ) -> Result<()> {
        let start = self.0.len() - count as usize;
        let value = compute(&self.0[start..])?;
        self.0.truncate(start);
        self.push(value);
        Ok(())
    }
}

/// Runs `instructions` on `stack`. `execute_on_host` gets each one that reads an operand or calls a
/// command, and returns how many to skip.
#[inline]
pub(super) fn run_instructions(
    (instructions, constants): (&[Instruction], &[Value]),
    stack: &mut Stack,
    mut execute_on_host: impl FnMut(&Instruction, &mut Stack) -> Result<usize>,
) -> Result<Value> {
    let mut index = 0;
    while let Some(instruction) = instructions.get(index) {
        index += 1;
        match *instruction {
            Instruction::Integer(integer) => stack.push(Value::Number(Number::Int(integer.into()))),
            Instruction::Float(float) => stack.push(Value::UntypedFloat(float)),
            Instruction::Constant(index) => stack.push(match constants[index] {
                Value::Number(number) => Value::Number(number),
                ref other => other.clone(),
            }),
            Instruction::Binary(operator) => {
                if let [.., left, right] = &mut stack.0[..] {
                    operator.apply_in_place(left, right)?;
                }
                stack.pop().discard();
            }
            Instruction::Negate
            | Instruction::Not
            | Instruction::ShortCircuit(..)
            | Instruction::List(_)
            | Instruction::Function(..) => {
                index += execute_cold_instruction(*instruction, stack)?;
            }
            _ => index += execute_on_host(instruction, stack)?,
        }
    }
    Ok(stack.pop())
}

/// Returns how many instructions to skip.
fn execute_cold_instruction(instruction: Instruction, stack: &mut Stack) -> Result<usize> {
    match instruction {
        Instruction::Negate => {
            stack.reduce(1, |x| functions::map_numbers(&x[0], &functions::negate))?
        }
        Instruction::Not => {
            stack.reduce(1, |x| functions::map_numbers(&x[0], &functions::invert))?
        }
        Instruction::ShortCircuit(condition, skipped_count)
            if stack.pop().to_bool()? == condition =>
        {
            stack.push(Value::Bool(condition));
            return Ok(skipped_count as usize);
        }
        Instruction::List(count) => stack.reduce(count, |items| Ok(Value::List(items.to_vec())))?,
        Instruction::Function(function, count) => stack.reduce(count, |x| function.call(x))?,
        _ => {}
    }
    Ok(0)
}
