//! Every write that a statement makes.
//!
//! [`commit`] has the one function that writes to the game's state, and the one that passes a write on
//! to a variable. Both add an event to the journal. When the statement succeeds, [`observers`] shows
//! its events to everything that follows writes. The other modules build on those two functions.

pub mod assign;
pub mod commit;
mod definitions;
mod destroy;
mod elements;
pub mod hold;
mod import;
pub mod leaves;
mod literal;
mod observers;
pub mod precedence;
mod recording;
mod revert;
mod scopes;

use crate::runtime::Runtime;
use crate::state::roots::State;
use crate::support::context::Context;

/// Makes writes on behalf of one context.
pub struct Writer<'w> {
    pub runtime: &'w mut Runtime,
    pub state: &'w mut dyn State,
    pub context: &'w Context,
}

impl Writer<'_> {
    /// A writer for another context.
    fn with_context<'w>(&'w mut self, context: &'w Context) -> Writer<'w> {
        Writer { runtime: self.runtime, state: self.state, context }
    }
}
