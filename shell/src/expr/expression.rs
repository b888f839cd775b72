//! A compiled expression.

use std::sync::{Arc, Mutex};

use convar_core::Variable;
use convar_core::internal::names::combine_hashes;
use convar_core::internal::walk::Step;
use convar_types::inspect::identity_of;
use smallvec::SmallVec;

use super::functions::Function;
use super::operator::Operator;
use super::value::Value;
use crate::path::place::Place;
use crate::path::wildcard::Pattern;

/// Each instruction pops its operands and pushes one value.
#[derive(Clone, Copy)]
pub(super) enum Instruction {
    Integer(u64),
    Float(f64),
    /// Pushes an element of [`Expression::constants`].
    Constant(usize),
    Variable(&'static Variable),
    /// Reads an element of [`Expression::paths`].
    Path(usize),
    Binary(Operator),
    Negate,
    Not,
    /// If the bool on the stack has this value, skips this many instructions. Otherwise pops it.
    ShortCircuit(bool, u32),
    /// Collects this many values.
    List(u32),
    Function(&'static Function, u32),
    /// Calls the command whose name is this constant, with this many arguments.
    Command {
        name: u32,
        argument_count: u32,
        is_reply_text: bool,
    },
    /// If this element of [`Expression::aggregates`] is cached, pushes it and skips this many instructions.
    CachedAggregate(u32, u32),
    Aggregate(usize),
}

#[derive(Clone)]
pub(super) struct PathOperand<'a> {
    pub pattern: Pattern<'a>,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Value,
    /// Like `Value`, but the last `*` always stands for all elements.
    AllElements,
    /// The number of children, which are not read.
    Length,
}

impl PathOperand<'_> {
    /// The number of wildcards that an enclosing iteration binds.
    pub fn count_bindable_wildcards(&self) -> usize {
        self.pattern.template.count_wildcards() - usize::from(self.access == Access::AllElements)
    }
}

/// A call of `min` or `max` with one argument. It covers all elements even while the enclosing
/// statement iterates over them, so it is computed once and cached.
#[derive(Clone)]
pub(super) struct Aggregate {
    pub function: &'static Function,
    /// How many of the first bindings its value depends on.
    pub binding_count: usize,
    /// The hash of those bindings, once they are fixed.
    pub fixed_key: Option<u64>,
    /// The latest result and its key. The copies of an expression, one for each element, share it.
    pub cache: Arc<Mutex<Option<(u64, Value)>>>,
}

impl Aggregate {
    /// `None` unless the evaluation is one of many.
    pub fn get_key(&self, bindings: &[Step]) -> Option<u64> {
        let hashes = bindings.iter().take(self.binding_count).map(|step| identity_of(&step.text()));
        self.fixed_key.or((!bindings.is_empty()).then(|| hashes.fold(0, combine_hashes)))
    }
}

/// An expression, as a command's parameter. [`Call::calculate`](crate::Call::calculate) evaluates it.
#[derive(Clone, Default)]
pub struct Expression<'a> {
    pub(super) instructions: SmallVec<[Instruction; 16]>,
    pub(super) constants: Vec<Value>,
    pub(super) paths: Vec<PathOperand<'a>>,
    pub(super) aggregates: Vec<Aggregate>,
    pub(crate) text: &'a str,
}

impl<'a> Expression<'a> {
    pub(crate) fn from_place(place: Place<'a>) -> Self {
        let mut expression = Self { text: place.text, ..Self::default() };
        expression.push_path(place);
        expression
    }

    pub(super) fn push_path(&mut self, place: Place<'a>) {
        self.instructions.push(Instruction::Path(self.paths.len()));
        self.paths.push(PathOperand { pattern: Pattern::new(place), access: Access::Value });
    }

    pub(super) fn push_constant(&mut self, value: Value) {
        self.instructions.push(Instruction::Constant(self.constants.len()));
        self.constants.push(value);
    }

    /// A copy that does not borrow the line, with the first wildcards replaced by `bindings`.
    pub(crate) fn to_static(&self, bindings: &[Step<'static>]) -> Expression<'static> {
        let bind_path = |path: &PathOperand| {
            let bindings = &bindings[..bindings.len().min(path.count_bindable_wildcards())];
            let place = path.pattern.clone().instantiate(bindings).to_static();
            PathOperand { pattern: Pattern::new(place), access: path.access }
        };
        let bind_aggregate = |aggregate: &Aggregate| Aggregate {
            fixed_key: aggregate.get_key(bindings),
            ..aggregate.clone()
        };
        Expression {
            instructions: self.instructions.clone(),
            constants: self.constants.clone(),
            paths: self.paths.iter().map(bind_path).collect(),
            aggregates: self.aggregates.iter().map(bind_aggregate).collect(),
            text: "",
        }
    }

    /// The place, if the expression is nothing else.
    pub(crate) fn as_place(&mut self) -> Option<&mut Place<'a>> {
        if let [Instruction::Variable(variable)] = self.instructions[..] {
            self.instructions.clear();
            self.push_path(Place::for_variable(variable));
        }
        self.as_path()
    }

    /// [`Expression::as_place`], unless that is a whole variable.
    #[inline]
    pub(crate) fn as_path(&mut self) -> Option<&mut Place<'a>> {
        match (&self.instructions[..], &mut self.paths[..]) {
            ([Instruction::Path(_)], [PathOperand { pattern, access: Access::Value }]) => {
                Some(pattern.instantiate(&[]))
            }
            _ => None,
        }
    }

    /// Whether it reads a variable or a path, and so is not a literal.
    pub(crate) fn has_operand(&self) -> bool {
        let is_operand = |instruction: &_| {
            matches!(instruction, Instruction::Variable(_) | Instruction::Path(_))
        };
        self.instructions.iter().any(is_operand)
    }

    /// The first path that has a wildcard for an enclosing iteration to bind.
    pub(crate) fn find_wildcard_path(&self) -> Option<&Place<'a>> {
        let path = self.paths.iter().find(|path| path.count_bindable_wildcards() > 0)?;
        Some(&path.pattern.template)
    }
}
