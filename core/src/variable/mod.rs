//! Variables and the write path.
//!
//! - A variable has a stack of *layers*. Each holds an *entry*: a value or none, and who wrote it.
//! - Its *current value* is a copy of the top entry's, in a *store* that is read without a lock.
//! - [`commit::commit`] is the only function that changes a layer. It emits an [`erased::WriteEvent`].
//! - The *cause* is the context of the write or command that is running on this thread. A write from
//!   game code inherits it.

pub mod assignments;
pub mod cause;
pub mod commit;
pub mod derivation;
pub mod erased;
pub mod layers;
pub mod notify;
mod reservation;
pub mod revert;
pub mod saving;
pub mod store;
pub mod subscription;
mod thread_cache;
pub mod update;
