//! Expressions. The parser compiles one to postfix instructions, and the evaluator runs those on a
//! stack of [values](value::Value). Both reach paths and commands through a [`host::Host`].

mod arithmetic;
pub mod eval;
pub mod expression;
pub mod format;
mod functions;
pub mod host;
mod operand;
pub mod operator;
pub mod parser;
pub mod plan;
pub mod stack;
pub mod value;
