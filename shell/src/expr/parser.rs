//! Compiles an expression by precedence climbing. `operand` has what stands between the operators.

use convar_core::internal::words::{first_word, trim, trim_start};
use convar_core::internal::{Type, excerpt, limits};
use convar_core::{Error, ErrorKind, Result};

use super::expression::{Expression, Instruction};
use super::host::Host;
pub use super::operand::is_constant;
use super::operator::Operator;
use super::value::Value;

pub(super) struct Parser<'p, 'a> {
    pub host: &'p mut dyn Host,
    /// The unparsed text. It does not start with whitespace.
    pub rest: &'a str,
    pub output: &'p mut Expression<'a>,
    /// The type of the place that is being assigned to, whose choices are literals here.
    pub target_type: Option<Type>,
}

/// Compiles the expression that `text` starts with into the empty `output`, and returns the rest.
pub fn parse_prefix<'a>(
    host: &mut dyn Host,
    text: &'a str,
    target_type: Option<Type>,
    output: &mut Expression<'a>,
) -> Result<&'a str> {
    let mut parser = Parser { host, rest: trim_start(text), output, target_type };
    parser.parse_binary(0)?;
    let rest = parser.rest;
    output.text = trim(&text[..text.len() - rest.len()]);
    // A reply such as `007` goes into a string as it is spelled.
    if let Some(Instruction::Command { is_reply_text, .. }) = output.instructions.last_mut() {
        *is_reply_text = target_type.is_some_and(Type::is_textual);
    }
    Ok(rest)
}

/// Compiles all of `text` into the empty `output`.
#[inline]
pub fn parse_expression<'a>(
    host: &mut dyn Host,
    text: &'a str,
    target_type: Option<Type>,
    output: &mut Expression<'a>,
) -> Result<()> {
    match parse_prefix(host, text, target_type, output)? {
        "" => Ok(()),
        rest => Err(create_syntax_error("an operator", rest)),
    }
}

#[cold]
pub(super) fn create_syntax_error(expected: &str, rest: &str) -> Error {
    let (actual, span) = match first_word(rest) {
        Some((word, _)) => (format!("\"{}\"", excerpt(word.source)), word.source),
        None => ("the end".into(), rest),
    };
    Error::new(ErrorKind::Syntax, format_args!("expected {expected}, not {actual}"))
        .pointing_at(span)
}

impl Parser<'_, '_> {
    #[inline]
    pub fn advance(&mut self, byte_count: usize) {
        self.rest = trim_start(&self.rest[byte_count..]);
    }

    #[inline]
    pub fn emit(&mut self, instruction: Instruction) {
        self.output.instructions.push(instruction);
    }

    /// Compiles operands that are joined by operators with a higher precedence than `min_precedence`.
    pub fn parse_binary(&mut self, min_precedence: u8) -> Result<()> {
        self.parse_operand()?;
        while let Some((operator, length)) = Operator::parse(self.rest.as_bytes())
            && operator.get_precedence() > min_precedence
        {
            self.advance(length);
            match operator {
                Operator::And | Operator::Or => self.parse_short_circuit(operator)?,
                // `**` groups to the right.
                Operator::Power => self.parse_unary_operand()?,
                _ => self.parse_binary(operator.get_precedence())?,
            }
            if !matches!(operator, Operator::And | Operator::Or) {
                self.emit(Instruction::Binary(operator));
            }
        }
        Ok(())
    }

    /// Compiles an operand together with any `**` that follows it.
    pub fn parse_unary_operand(&mut self) -> Result<()> {
        self.with_nesting(|parser| parser.parse_binary(Operator::Power.get_precedence() - 1))
    }

    fn parse_short_circuit(&mut self, operator: Operator) -> Result<()> {
        let jump_index = self.output.instructions.len();
        self.emit(Instruction::ShortCircuit(false, 0));
        self.parse_binary(operator.get_precedence())?;
        // `&& true` requires the right operand to be a bool, and leaves its value unchanged.
        self.output.push_constant(Value::Bool(true));
        self.emit(Instruction::Binary(Operator::And));
        let skipped_count = self.output.instructions.len() - jump_index - 1;
        self.output.instructions[jump_index] =
            Instruction::ShortCircuit(operator == Operator::Or, skipped_count as u32);
        Ok(())
    }

    pub fn with_nesting<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        limits::check_depth("the expression", *self.host.get_depth_mut() + 1)?;
        *self.host.get_depth_mut() += 1;
        let result = parse(self);
        *self.host.get_depth_mut() -= 1;
        result
    }
}
