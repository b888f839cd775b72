//! Torque's geometry, and the console type of any struct that is a row of named numbers.

use std::marker::PhantomData;

use convar_core::internal::walk::Record;
use convar_core::{ConsoleType, FieldData, Kind, Range, Result, Walk, Words};

use crate::cells::{Stored, StoredCell};
use crate::{Array, ConsoleValue};

/// A struct that is stored and written as an array of `N` numbers, each with a name.
pub trait Row<const N: usize>: Stored<As = [Self::Number; N]> + Send {
    type Number: ConsoleValue;
    const RECORD: &'static Record;
}

pub struct Numbers<T, const N: usize>(PhantomData<T>);

type Item<T, const N: usize> = <<T as Row<N>>::Number as ConsoleValue>::Type;

impl<T: Row<N>, const N: usize> ConsoleType for Numbers<T, N> {
    type Value = T;
    type Cell = StoredCell<T>;
    const NAME: &'static str = T::RECORD.name;
    const KIND: Kind = Kind::Vector;
    const NUMERIC: bool = Item::<T, N>::NUMERIC;
    const WIDTH: usize = Array::<Item<T, N>, N>::WIDTH;

    fn get(value: &T, field: &FieldData, out: &mut String) {
        Array::<Item<T, N>, N>::get(&value.to_stored(), field, out);
    }

    fn set(words: Words, field: &FieldData) -> Result<T> {
        from_numbers(Array::<Item<T, N>, N>::set(words, field)?)
    }

    fn check(value: &T, field: &FieldData) -> Result<()> {
        Array::<Item<T, N>, N>::check(&value.to_stored(), field)
    }

    fn check_range(value: &T, range: &Range) -> Result<()> {
        Array::<Item<T, N>, N>::check_range(&value.to_stored(), range)
    }

    fn parts(value: &T, walk: &mut Walk) -> Result<()> {
        walk.record(T::RECORD)?.map_or(Ok(()), |at| walk.leaf::<Item<T, N>>(&value.to_stored()[at]))
    }

    fn parts_mut(value: &mut T, walk: &mut Walk) -> Result<()> {
        let Some(at) = walk.record(T::RECORD)? else { return Ok(()) };
        let mut numbers = value.to_stored();
        walk.leaf_mut::<Item<T, N>>(&mut numbers[at])?;
        *value = from_numbers(numbers)?;
        Ok(())
    }
}

fn from_numbers<T: Row<N>, const N: usize>(numbers: [T::Number; N]) -> Result<T> {
    T::from_stored(numbers).ok_or_else(|| convar_core::Error::expected(T::RECORD.name))
}

/// Implements [`Row`]: the type, its name, its numbers and their names, and the two conversions.
macro_rules! row {
    ($ty:ty, $name:expr, [$number:ty; $len:literal] $($part:ident)+, |$value:ident| $to:expr, |$numbers:pat_param| $from:expr) => {
        $crate::cells::stored!($ty as [$number; $len], |$value| $to, |$numbers| Some($from));

        impl $crate::geometry::Row<$len> for $ty {
            type Number = $number;
            const RECORD: &'static convar_core::internal::walk::Record = &convar_core::internal::walk::Record {
                name: $name,
                variant: None,
                members: &[$(convar_core::internal::walk::Member { name: stringify!($part), help: "", is_id: false }),+],
            };
        }
    };
}
pub(crate) use row;

/// Torque's `Point2F` and `Point2I`: `x y`.
pub type Point2<T = f32> = [T; 2];
/// Torque's `Point3F` and `Point3I`: `x y z`.
pub type Point3<T = f32> = [T; 3];
/// Torque's `Point4F`: `x y z w`.
pub type Point4<T = f32> = [T; 4];
/// Three columns, as Torque writes the rotation of a `MatrixF`: nine numbers.
pub type Matrix3 = [[f32; 3]; 3];
/// Three basis vectors and a translation, as current Torque3D writes a `MatrixF`: twelve numbers.
pub type AffineMatrix = [[f32; 3]; 4];
/// Four columns: sixteen numbers.
pub type Matrix4 = [[f32; 4]; 4];

/// A rectangle, of `f32` or `i32`: `x y w h`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect<T = f32> {
    /// The left edge.
    pub x: T,
    /// The top edge.
    pub y: T,
    /// The width.
    pub w: T,
    /// The height.
    pub h: T,
}

impl<T> Rect<T> {
    /// A rectangle from its corner and size.
    pub const fn new(x: T, y: T, w: T, h: T) -> Self {
        Self { x, y, w, h }
    }
}

/// An axis-aligned box: `min_x min_y min_z max_x max_y max_z`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Box3 {
    /// The lowest corner.
    pub min: Point3,
    /// The highest corner.
    pub max: Point3,
}

/// A rotation about an axis: `x y z angle`, in degrees as in Torque's `AngAxisF`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AngleAxis {
    /// The axis.
    pub axis: Point3,
    /// The angle.
    pub degrees: f32,
}

/// A position and a rotation: `x y z axis_x axis_y axis_z angle`, in radians as in Torque's
/// `TransformF`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform {
    /// The position.
    pub position: Point3,
    /// The axis of the rotation.
    pub axis: Point3,
    /// Its angle.
    pub radians: f32,
}

row!(Rect<f32>, "Rect", [f32; 4] x y w h, |r| [r.x, r.y, r.w, r.h], |[x, y, w, h]| Rect { x, y, w, h });
row!(Rect<i32>, "Rect<i32>", [i32; 4] x y w h, |r| [r.x, r.y, r.w, r.h], |[x, y, w, h]| Rect { x, y, w, h });
row!(
    Box3, "Box3", [f32; 6] min_x min_y min_z max_x max_y max_z,
    |b| [b.min[0], b.min[1], b.min[2], b.max[0], b.max[1], b.max[2]],
    |[a, b, c, d, e, f]| Box3 { min: [a, b, c], max: [d, e, f] }
);
row!(
    AngleAxis, "AngleAxis", [f32; 4] x y z angle,
    |r| [r.axis[0], r.axis[1], r.axis[2], r.degrees],
    |[x, y, z, degrees]| AngleAxis { axis: [x, y, z], degrees }
);
row!(
    Transform, "Transform", [f32; 7] x y z axis_x axis_y axis_z angle,
    |t| [t.position[0], t.position[1], t.position[2], t.axis[0], t.axis[1], t.axis[2], t.radians],
    |[x, y, z, a, b, c, radians]| Transform { position: [x, y, z], axis: [a, b, c], radians }
);

crate::console_value!(
    Rect<f32> => Numbers<Rect<f32>, 4>,
    Rect<i32> => Numbers<Rect<i32>, 4>,
    Box3 => Numbers<Box3, 6>,
    AngleAxis => Numbers<AngleAxis, 4>,
    Transform => Numbers<Transform, 7>,
);
