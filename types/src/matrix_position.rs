//! Torque's `TypeMatrixPosition`: the translation column of a matrix.

use crate::geometry::row;
use crate::optional_tail::{OptionalTail, ShortForm};

/// A position in homogeneous coordinates: `x y z [w]`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MatrixPosition {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate.
    pub y: f32,
    /// The third coordinate.
    pub z: f32,
    /// The homogeneous coordinate. It is 1 if it was omitted.
    pub w: f32,
}

impl MatrixPosition {
    /// A position whose `w` is 1.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z, w: 1.0 }
    }
}

impl Default for MatrixPosition {
    fn default() -> Self {
        Self::new(0.0, 0.0, 0.0)
    }
}

row!(
    MatrixPosition, "MatrixPosition", [f32; 4] x y z w,
    |position| [position.x, position.y, position.z, position.w],
    |[x, y, z, w]| MatrixPosition { x, y, z, w }
);

impl ShortForm<4> for MatrixPosition {
    const DEFAULT_TAIL: &'static [f32] = &[1.0];
    const SYNTAX: &'static str = "3 or 4 numbers: x y z, and optionally w";
}

crate::console_value!(MatrixPosition => OptionalTail<MatrixPosition, 4>);
