//! What an expression needs from the console.

use convar_core::internal::Value as ErasedValue;
use convar_core::internal::walk::Relocator;
use convar_core::{Error, Result, Variable};

use super::stack::Stack;
use super::value::Value;
use crate::path::parse::Resolver;
use crate::path::place::Place;
use crate::state::roots::State;

pub trait Host: Resolver {
    /// The variable's value as the running statement sees it.
    fn read_variable(&mut self, variable: &'static Variable) -> ErasedValue;

    /// Prepares a read of `place`. Returns the state, and the cache for finding moved elements.
    fn begin_read(&mut self, place: &mut Place) -> (&dyn State, &mut Relocator);

    /// Records that text was read from `variable`, or with `None`, from the game.
    fn record_text_read(&mut self, variable: Option<&Variable>);

    /// The value of `ans`.
    fn get_answer(&mut self) -> Option<Value>;

    /// A number that changes whenever the state may have changed, which invalidates cached results.
    fn get_epoch(&self) -> u64;

    /// The nesting depth of expressions, which indices and commands share.
    fn get_depth_mut(&mut self) -> &mut usize;

    /// A stack that evaluations reuse. One that is nested in another finds it taken.
    fn get_stack_mut(&mut self) -> &mut Stack;

    fn has_command(&self, name: &str) -> bool;

    /// Runs a command, and returns its reply.
    fn call_command(&mut self, name: &str, arguments: &str) -> Result<String>;

    /// The names of the commands, for suggestions.
    fn list_command_names(&self) -> Vec<&str>;

    /// The error for an unknown `name`, with suggestions.
    fn create_unknown_name_error(&self, name: &str) -> Error;
}
