//! What a running statement has access to: the runtime, the game's state, its context and the commands.

mod host;
pub mod signature;

use std::any::Any;
use std::fmt::Display;

use convar_core::internal::write::drain_caused_events;
use convar_core::{Error, ErrorKind, Result, Words};

use self::signature::Signature;
use crate::expr::eval::evaluate;
use crate::expr::expression::Expression;
use crate::expr::host::Host;
use crate::path::place::Place;
use crate::runtime::Runtime;
use crate::state::roots::{BorrowedRoots, State};
use crate::support::context::Context;
use crate::support::log::Level;
use crate::write::Writer;

/// Finds and runs commands and scripts. The interpreter implements it.
pub trait Dispatcher {
    fn find_command(&self, name: &str) -> Option<&Signature>;

    /// Each name of each command, in arbitrary order.
    fn list_commands(&self) -> Vec<(&str, &Signature)>;

    /// Runs the command called `name`, or returns `None` if there is none.
    fn run_command(&self, call: &mut Call, name: &str, arguments: &str) -> Option<Result<()>>;

    /// Runs `script` from within a statement.
    fn run_script(&self, call: &mut Call, script: &str) -> Result<()>;
}

/// A command's access to the console and the game. Take `&mut Call` as a command's parameter.
pub struct Call<'c> {
    pub(crate) runtime: &'c mut Runtime,
    pub(crate) state: &'c mut dyn State,
    pub(crate) context: Context,
    pub(crate) dispatcher: &'c dyn Dispatcher,
}

impl Call<'_> {
    /// Adds lines to the reply.
    pub fn reply(&mut self, text: impl Display) {
        text.to_string().split('\n').for_each(|line| self.runtime.output.write(Level::Info, line));
    }

    /// Runs a script with the caller's privilege. Its statements report their own errors.
    ///
    /// # Errors
    /// Fails if the script would exceed the limit on nesting or on script text.
    pub fn run(&mut self, script: &str) -> Result<()> {
        self.collect_handle_writes();
        let (dispatcher, is_remote) =
            (self.dispatcher, self.runtime.may_be_remote(self.context.write.text_source));
        dispatcher.run_script(&mut self.with_context(self.context.to_script(is_remote)), script)
    }

    /// The root of type `T`.
    ///
    /// # Errors
    /// Fails if this call has no such root.
    pub fn root<T: Any>(&mut self) -> Result<&mut T> {
        BorrowedRoots::new(self.state).take()
    }

    /// The text of a place, as `get` prints it.
    ///
    /// # Errors
    /// Fails if the path leads nowhere, or to a secret.
    pub fn get(&mut self, place: &mut Place) -> Result<String> {
        let mut text = String::new();
        place.print(self.state, &mut text)?;
        if place.get_leaf_type(self.state)?.is_none_or(|ty| ty.is_textual()) {
            self.record_text_read(place.variable());
        }
        Ok(text)
    }

    /// Writes `text` to a place, with the caller's privilege and as part of this statement: if the
    /// command fails afterward, the write is reverted.
    ///
    /// # Errors
    /// Fails if the path leads nowhere, a flag denies the caller, or `text` is not an accepted value.
    pub fn set(&mut self, place: &mut Place, text: &str) -> Result<()> {
        self.collect_handle_writes();
        self.runtime.relocator.clear();
        self.writer().set_words(place, Words::verbatim(text))
    }

    /// Evaluates an expression, and returns its value as text.
    ///
    /// # Errors
    /// Fails if an operand cannot be read, or if an operator rejects its operands.
    pub fn calculate(&mut self, expression: &mut Expression) -> Result<String> {
        self.runtime.relocator.clear();
        evaluate(self, expression).map(|value| value.to_text())
    }

    /// Whether the caller is a remote console, or a script that one left behind.
    pub fn is_remote(&self) -> bool {
        self.context.is_remote
    }

    /// Requires a local caller.
    ///
    /// # Errors
    /// Fails with `Denied` for a remote one.
    pub fn require_local(&self) -> Result<()> {
        if self.is_remote() {
            return Err(Error::new(ErrorKind::Denied, "is not open to a remote console"));
        }
        Ok(())
    }

    /// Keeps the journal in order when a command mixes `Var::set` with the writes above.
    fn collect_handle_writes(&mut self) {
        drain_caused_events(&mut self.runtime.journal.open.variable_events);
    }

    #[inline]
    pub(crate) fn writer(&mut self) -> Writer<'_> {
        Writer { runtime: self.runtime, state: self.state, context: &self.context }
    }

    /// A call for another caller, or from another source.
    #[inline]
    pub(crate) fn with_context(&mut self, context: Context) -> Call<'_> {
        Call { runtime: self.runtime, state: self.state, context, dispatcher: self.dispatcher }
    }

    /// Adds one line to the reply. Any line end in it is escaped.
    pub(crate) fn write_line(&mut self, line: impl Display) {
        self.runtime.output.write_line(line);
    }

    /// Reports something that does not fail the statement.
    #[cold]
    pub(crate) fn warn(&mut self, warning: Error) {
        self.runtime.output.report(Level::Warning, warning, self.context.write.origin);
    }
}
