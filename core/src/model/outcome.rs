//! The result of a write.

use super::layer::Layer;

/// The result of an accepted write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is the variable's value now.
    Applied,
    /// It waits for `apply_latched` or `apply_latch_group`.
    Pending,
    /// It is stored, but a higher layer supplies the value.
    Overridden(Layer),
}
