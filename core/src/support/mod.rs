//! Utilities that know nothing about variables.

pub mod lock;
pub mod printable;
pub mod seqlock;
pub mod sort;
pub mod suggest;

// The loom test supplies its own `atomic` module to `seqlock`.
use std::sync::atomic;
