//! glam's vectors, quaternions and matrices. Matrices are written column by column.

use glam::*;

use crate::geometry::{Numbers, row};

macro_rules! vectors {
    ($([$number:ty; $len:literal] $parts:tt: $($ty:ident)+;)+) => {$($(
        vectors!(@one $ty [$number; $len] $parts to_array from_array);
    )+)+};
    (@one $ty:ident [$number:ty; $len:literal] ($($part:ident)+) $to:ident $from:ident) => {
        row!($ty, stringify!($ty), [$number; $len] $($part)+, |value| value.$to(), |numbers| $ty::$from(numbers));
        crate::console_value!($ty => Numbers<$ty, $len>);
    };
}

vectors! {
    [f32; 2] (x y): Vec2;
    [f32; 3] (x y z): Vec3 Vec3A;
    [f32; 4] (x y z w): Vec4 Quat;
    [f64; 2] (x y): DVec2;
    [f64; 3] (x y z): DVec3;
    [f64; 4] (x y z w): DVec4 DQuat;
    [i32; 2] (x y): IVec2;
    [i32; 3] (x y z): IVec3;
    [i32; 4] (x y z w): IVec4;
    [u32; 2] (x y): UVec2;
    [u32; 3] (x y z): UVec3;
    [u32; 4] (x y z w): UVec4;
}

macro_rules! matrices {
    ($($ty:ident [$column:ty; $len:literal] $($axis:ident)+;)+) => {$(
        row!($ty, stringify!($ty), [$column; $len] $($axis)+, |m| [$(m.$axis),+], |[$($axis),+]| $ty::from_cols($($axis),+));
        crate::console_value!($ty => Numbers<$ty, $len>);
    )+};
}

matrices! {
    Mat2 [Vec2; 2] x_axis y_axis;
    Mat3 [Vec3; 3] x_axis y_axis z_axis;
    Mat4 [Vec4; 4] x_axis y_axis z_axis w_axis;
    Affine2 [Vec2; 3] x_axis y_axis z_axis;
    Affine3A [Vec3A; 4] x_axis y_axis z_axis w_axis;
}
