//! The [`ConsoleType`](definition::ConsoleType) trait, and all code that is generic over it.

pub mod definition;
mod leaves;
pub mod vtables;
