//! The reflected types that are single values to the console.

use std::any::TypeId;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use bevy::math::{DQuat, DVec2, DVec3, DVec4};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use convar::inspect::{Builder, Data, Walk};
use convar::{Error, ErrorKind, Inspect, Result};

/// How to walk one such type.
pub(super) struct Leaf {
    pub read: fn(&dyn PartialReflect, &mut Walk) -> Result<()>,
    /// Says whether the value changed.
    pub write: fn(&mut dyn PartialReflect, &mut Walk) -> Result<bool>,
    pub build: fn(&Data, &Builder) -> Result<Box<dyn PartialReflect>>,
}

/// A type that the console reads and writes as a `Shown`.
trait Single: Reflect {
    type Shown: Inspect + Clone + PartialEq;

    fn show(&self) -> Self::Shown;
    fn from_shown(shown: Self::Shown) -> Self;
}

impl Leaf {
    pub fn of(value: &dyn PartialReflect) -> Option<&'static Self> {
        Self::of_type(value.try_as_reflect()?.as_any().type_id())
    }

    pub fn of_type(ty: TypeId) -> Option<&'static Self> {
        LEAVES.get(&ty)
    }

    fn entry<T: Single>() -> (TypeId, Self) {
        fn mismatch() -> Error {
            Error::new(ErrorKind::Shape, "is not of the type that it reflects")
        }
        let leaf = Self {
            read: |value, walk| {
                value.try_downcast_ref::<T>().ok_or_else(mismatch)?.show().walk(walk)
            },
            write: |value, walk| {
                let value = value.try_downcast_mut::<T>().ok_or_else(mismatch)?;
                let mut shown = value.show();
                shown.walk_mut(walk)?;
                let is_changed = shown != value.show();
                *value = T::from_shown(shown);
                Ok(is_changed)
            },
            build: |data, builder| Ok(Box::new(T::from_shown(T::Shown::build(data, builder)?))),
        };
        (TypeId::of::<T>(), leaf)
    }
}

macro_rules! leaves {
    ($($($ty:ty),+ => $shown:ty, $show:expr, $from:expr;)+) => {
        $($(impl Single for $ty {
            type Shown = $shown;

            fn show(&self) -> Self::Shown {
                $show(self)
            }

            fn from_shown(shown: Self::Shown) -> Self {
                $from(shown)
            }
        })+)+

        static LEAVES: LazyLock<HashMap<TypeId, Leaf>> =
            LazyLock::new(|| [$($(Leaf::entry::<$ty>(),)+)+].into_iter().collect());
    };
}

// Vectors go by way of arrays, so that convar's glam need not be Bevy's.
leaves! {
    bool, char, f32, f64, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, String, PathBuf,
    Duration => Self, Self::clone, std::convert::identity;
    Name => String, Self::to_string, Self::new;
    Vec2 => [f32; 2], Self::to_array, Self::from_array;
    Vec3, Vec3A => [f32; 3], Self::to_array, Self::from_array;
    Vec4, Quat => [f32; 4], Self::to_array, Self::from_array;
    DVec2 => [f64; 2], Self::to_array, Self::from_array;
    DVec3 => [f64; 3], Self::to_array, Self::from_array;
    DVec4, DQuat => [f64; 4], Self::to_array, Self::from_array;
    IVec2 => [i32; 2], Self::to_array, Self::from_array;
    IVec3 => [i32; 3], Self::to_array, Self::from_array;
    IVec4 => [i32; 4], Self::to_array, Self::from_array;
    UVec2 => [u32; 2], Self::to_array, Self::from_array;
    UVec3 => [u32; 3], Self::to_array, Self::from_array;
    UVec4 => [u32; 4], Self::to_array, Self::from_array;
}
