//! Torque's `RotationF`: Euler angles, or an axis and an angle.

use convar_core::{ConsoleType, Error, FieldData, Result, Words};

use crate::cells::{StoredCell, stored};
use crate::items::Items;
use crate::{AngleAxis, ConsoleValue, Point3};

/// A rotation that keeps the form in which it was written: three numbers or four.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Rotation {
    /// `x y z`: the angle about each axis, in degrees.
    Euler(Point3),
    /// `x y z angle`.
    AngleAxis(AngleAxis),
}

impl Default for Rotation {
    fn default() -> Self {
        Self::Euler([0.0; 3])
    }
}

stored!(
    Rotation as (Point3, Option<f32>),
    |rotation| match *rotation {
        Rotation::Euler(angles) => (angles, None),
        Rotation::AngleAxis(AngleAxis { axis, degrees }) => (axis, Some(degrees)),
    },
    |(axis, degrees)| Some(match degrees {
        None => Rotation::Euler(axis),
        Some(degrees) => Rotation::AngleAxis(AngleAxis { axis, degrees }),
    })
);

type EulerType = <Point3 as ConsoleValue>::Type;
type AngleAxisType = <AngleAxis as ConsoleValue>::Type;

/// The console type of [`Rotation`]. It is not `Kind::Vector`, because its width varies.
pub struct RotationType;

impl ConsoleType for RotationType {
    type Value = Rotation;
    type Cell = StoredCell<Rotation>;
    const NAME: &'static str = "Rotation";

    fn get(value: &Rotation, field: &FieldData, out: &mut String) {
        match value {
            Rotation::Euler(angles) => EulerType::get(angles, field, out),
            Rotation::AngleAxis(angle_axis) => AngleAxisType::get(angle_axis, field, out),
        }
    }

    fn set(words: Words, field: &FieldData) -> Result<Rotation> {
        match Items::of(words, true, |items| Ok(items.len()))? {
            3 => EulerType::set(words, field).map(Rotation::Euler),
            4 => AngleAxisType::set(words, field).map(Rotation::AngleAxis),
            _ => Err(Error::expected("3 Euler angles, or 4 numbers: an axis and an angle")),
        }
    }

    fn check(value: &Rotation, field: &FieldData) -> Result<()> {
        match value {
            Rotation::Euler(angles) => EulerType::check(angles, field),
            Rotation::AngleAxis(angle_axis) => AngleAxisType::check(angle_axis, field),
        }
    }
}

crate::console_value!(Rotation => RotationType);
