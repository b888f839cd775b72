//! mint's vectors, points, quaternions and column matrices.

use mint::*;

use crate::geometry::{Numbers, row};

macro_rules! rows {
    ($($ty:ty, [$number:ty; $len:literal] $($part:ident)+;)+) => {$(
        row!($ty, stringify!($ty), [$number; $len] $($part)+, |value| [$(value.$part),+], |[$($part),+]| Self { $($part),+ });
        crate::console_value!($ty => Numbers<$ty, $len>);
    )+};
}

macro_rules! of_numbers {
    ($($number:ty)+) => {$(
        rows! {
            Vector2<$number>, [$number; 2] x y;
            Vector3<$number>, [$number; 3] x y z;
            Vector4<$number>, [$number; 4] x y z w;
            Point2<$number>, [$number; 2] x y;
            Point3<$number>, [$number; 3] x y z;
        }
    )+};
}

of_numbers!(f32 f64 i32 u32);

rows! {
    ColumnMatrix2<f32>, [Vector2<f32>; 2] x y;
    ColumnMatrix3<f32>, [Vector3<f32>; 3] x y z;
    ColumnMatrix4<f32>, [Vector4<f32>; 4] x y z w;
}

row!(Quaternion<f32>, "Quaternion<f32>", [f32; 4] x y z w, |q| (*q).into(), |numbers| numbers.into());
crate::console_value!(Quaternion<f32> => Numbers<Quaternion<f32>, 4>);
