//! Compiles operands: numbers, names, calls, brackets and strings.

use convar_core::internal::words::{first_word, starts_quote};
use convar_core::internal::{ByteClass, Type, byte_class, limits};
use convar_core::{ConsoleType, Error, FieldData, Kind, Result, Words};
use convar_types::{Float, Int, Time};

use super::expression::{Access, Aggregate, Instruction};
use super::functions::{FUNCTIONS, Function};
use super::parser::{Parser, create_syntax_error};
use super::value::Value;
use crate::path::parse::{find_existing_place, find_variable, parse_operand_place};
use crate::path::place::Place;
use crate::path::tokens::{NameExtent, measure_name};

const ANSWER: &str = "ans";

fn find_constant(name: &str) -> Option<Value> {
    Some(match name.to_ascii_lowercase().as_str() {
        "true" => Value::Bool(true),
        "false" => Value::Bool(false),
        "none" => Value::None,
        "pi" => Value::UntypedFloat(std::f64::consts::PI),
        "inf" => Value::UntypedFloat(f64::INFINITY),
        _ => return None,
    })
}

/// Whether `name` has a value in an expression without being a place.
pub fn is_constant(name: &str) -> bool {
    name.eq_ignore_ascii_case(ANSWER) || find_constant(name).is_some()
}

byte_class!(NumeralEnd, |byte| !(byte.is_ascii_alphanumeric() | (byte == b'_') | (byte == b'.')));

/// The numeral that `text` starts with, including an exponent's sign and any suffix.
#[inline]
fn get_numeral(text: &str, is_hex: bool) -> &str {
    let (bytes, mut length) = (text.as_bytes(), 1);
    loop {
        match bytes[length - 1..] {
            [_, next, ..] if !NumeralEnd::TABLE[usize::from(next)] => {}
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] if !is_hex => {}
            _ => return &text[..length],
        }
        length += 1;
    }
}

impl<'a> Parser<'_, 'a> {
    #[inline]
    pub fn parse_operand(&mut self) -> Result<()> {
        match *self.rest.as_bytes() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.parse_numeral(),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..=0xff, ..] => self.parse_name(),
            [sign @ (b'-' | b'+' | b'!'), ..] => self.parse_unary(sign),
            [bracket @ (b'(' | b'['), ..] => self.parse_brackets(bracket),
            _ => self.parse_string(),
        }
    }

    #[inline(never)]
    fn parse_unary(&mut self, sign: u8) -> Result<()> {
        self.advance(1);
        self.parse_unary_operand()?;
        if sign != b'+' {
            self.emit(if sign == b'-' { Instruction::Negate } else { Instruction::Not });
        }
        Ok(())
    }

    #[inline(never)]
    fn parse_brackets(&mut self, bracket: u8) -> Result<()> {
        let item_count = self.parse_items(if bracket == b'(' { ')' } else { ']' })?;
        if item_count != 1 || bracket == b'[' {
            self.emit(Instruction::List(item_count));
        }
        Ok(())
    }

    #[inline(never)]
    fn parse_string(&mut self) -> Result<()> {
        let word = first_word(self.rest).filter(|_| starts_quote(self.rest.as_bytes()));
        let (word, _) = word.ok_or_else(|| create_syntax_error("a value", self.rest))?;
        limits::check_value(word.text.len())?;
        self.advance(word.source.len());
        self.output.push_constant(Value::Text(word.text.into()));
        Ok(())
    }

    fn consume(&mut self, token: char) -> bool {
        let is_next = self.rest.starts_with(token);
        self.advance(usize::from(is_next));
        is_next
    }

    /// Compiles the items between an opening bracket and `closing_bracket`, and returns their count.
    fn parse_items(&mut self, closing_bracket: char) -> Result<u32> {
        self.advance(1);
        self.with_nesting(|parser| {
            let mut item_count = 0;
            while !parser.consume(closing_bracket) {
                if item_count > 0 && !parser.consume(',') {
                    let expected = if closing_bracket == ')' { "`,` or `)`" } else { "`,` or `]`" };
                    return Err(create_syntax_error(expected, parser.rest));
                }
                parser.parse_binary(0)?;
                item_count += 1;
            }
            Ok(item_count)
        })
    }

    fn parse_numeral(&mut self) -> Result<()> {
        let is_hex = matches!(self.rest.as_bytes(), [b'0', b'x' | b'X', ..]);
        let token = get_numeral(self.rest, is_hex);
        if let Ok(integer) = token.parse() {
            self.emit(Instruction::Integer(integer));
            self.advance(token.len());
            return Ok(());
        }
        self.parse_other_numeral(token, is_hex)
    }

    #[inline(never)]
    fn parse_other_numeral(&mut self, token: &str, is_hex: bool) -> Result<()> {
        let is_float =
            !is_hex && token.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E' | b'f' | b'F'));
        let number =
            match is_float {
                true => Float::<f64>::set(Words::verbatim(token), &FieldData::None)
                    .map(Instruction::Float),
                false => Int::<u64>::set(Words::verbatim(token), &FieldData::None)
                    .map(Instruction::Integer),
            };
        match number {
            Ok(instruction) => self.emit(instruction),
            Err(error) => return self.parse_non_number(token, error),
        }
        self.advance(token.len());
        Ok(())
    }

    /// Compiles a `token` that starts with a digit but is not a number: a name like `3dsky`, or a duration.
    #[cold]
    fn parse_non_number(&mut self, token: &str, error: Error) -> Result<()> {
        if find_existing_place(self.host, &self.rest[..measure_name(self.rest).length]).is_some() {
            return self.parse_name();
        }
        let duration = Time::set(Words::verbatim(token), &FieldData::None).ok();
        let number = duration.and_then(|duration| Time::number(&duration));
        self.output.push_constant(Value::Number(
            number.ok_or_else(|| error.quoting(token).pointing_at(token))?,
        ));
        self.advance(token.len());
        Ok(())
    }

    fn parse_name(&mut self) -> Result<()> {
        let extent = measure_name(self.rest);
        let (name, after) = self.rest.split_at(extent.length);
        if after.starts_with('(') {
            return self.parse_call(name);
        }
        let is_bare = !matches!(after.as_bytes(), [b'[' | b'.', ..]);
        let literal_type = self.target_type.filter(|ty| is_bare && !ty.is_textual());
        // A choice of the target's type wins over a variable of that name.
        if let Some(ty) = literal_type.filter(|ty| matches!(ty.kind(), Kind::Choice | Kind::Flags))
            && let Ok(choice) = Value::parse(ty, name)
        {
            self.output.push_constant(choice);
        } else if is_bare && let Some(variable) = find_variable(self.host.get_fields(), name)? {
            self.emit(Instruction::Variable(variable));
        } else {
            return self.parse_path(extent, is_bare, literal_type);
        }
        self.advance(name.len());
        Ok(())
    }

    #[inline(never)]
    fn parse_path(
        &mut self,
        extent: NameExtent,
        is_bare: bool,
        literal_type: Option<Type>,
    ) -> Result<()> {
        let name = &self.rest[..extent.length];
        let (text, mut place) = (self.rest, Box::new(Place::for_state()));
        let rest =
            self.with_nesting(|parser| parse_operand_place(parser.host, text, extent, &mut place))?;
        if place.has_known_root(self.host.get_state()) {
            self.output.push_path(*place);
            self.advance(text.len() - rest.len());
            return Ok(());
        }
        let value = is_bare.then(|| self.find_word_value(name, literal_type)).flatten();
        self.output
            .push_constant(value.ok_or_else(|| self.host.create_unknown_name_error(place.text))?);
        self.advance(name.len());
        Ok(())
    }

    /// The value of a `name` that is not a place.
    fn find_word_value(&mut self, name: &str, literal_type: Option<Type>) -> Option<Value> {
        let constant = if name.eq_ignore_ascii_case(ANSWER) {
            self.host.get_answer()
        } else {
            find_constant(name)
        };
        constant
            .or_else(|| Value::parse(literal_type?, name).ok())
            .or_else(|| (!name.contains('.')).then(|| Value::Word(name.into())))
    }

    #[inline(never)]
    fn parse_call(&mut self, name: &'a str) -> Result<()> {
        let function = FUNCTIONS.iter().find(|function| function.is_named(name));
        if function.is_none() && !self.host.has_command(name) {
            return Err(self.create_unknown_function_error(name));
        }
        self.advance(name.len());
        let starts = (self.output.instructions.len(), self.output.paths.len());
        let argument_count = self.parse_items(')')?;
        match function {
            Some(function) => {
                function
                    .check_arity(argument_count as usize)
                    .map_err(|error| error.pointing_at(name))?;
                self.emit_function(function, argument_count, starts);
            }
            None => self.emit_command(name, argument_count),
        }
        Ok(())
    }

    #[cold]
    fn create_unknown_function_error(&self, name: &str) -> Error {
        let functions = FUNCTIONS.iter().map(|function| function.name);
        Error::unknown("function", name)
            .suggesting(name, functions.chain(self.host.list_command_names()))
    }

    fn emit_command(&mut self, name: &str, argument_count: u32) {
        let index = self.output.constants.len() as u32;
        self.output.constants.push(Value::Text(name.into()));
        self.emit(Instruction::Command { name: index, argument_count, is_reply_text: false });
    }

    /// `starts` are the indices of the arguments' first instruction and first path.
    fn emit_function(
        &mut self,
        function: &'static Function,
        argument_count: u32,
        starts: (usize, usize),
    ) {
        let (output, (first_instruction, first_path)) = (&mut *self.output, starts);
        match (function.name, &output.instructions[first_instruction..]) {
            ("len", &[Instruction::Path(index)]) if output.paths[index].access == Access::Value => {
                output.paths[index].access = Access::Length;
            }
            ("min" | "max", instructions) if argument_count == 1 => {
                let (index, skipped_count) = (output.aggregates.len(), instructions.len() + 1);
                let mut binding_count = 0;
                for path in &mut output.paths[first_path..] {
                    if path.access == Access::Value && path.pattern.template.has_wildcard() {
                        path.access = Access::AllElements;
                    }
                    binding_count = binding_count.max(path.count_bindable_wildcards());
                }
                let cache = Default::default();
                output.aggregates.push(Aggregate {
                    function,
                    binding_count,
                    fixed_key: None,
                    cache,
                });
                let lookup = Instruction::CachedAggregate(index as u32, skipped_count as u32);
                output.instructions.insert(first_instruction, lookup);
                output.instructions.push(Instruction::Aggregate(index));
            }
            _ => output.instructions.push(Instruction::Function(function, argument_count)),
        }
    }
}
