//! The built-in console types of [convar](https://docs.rs/convar), the default console type of each
//! Rust type, and [`Inspect`].
//!
//! The types here are markers: name one in `#[console(with = …)]`, or build your own from them.

mod boolean;
mod cells;
mod cheats;
mod choice;
mod color_names;
mod colors;
#[cfg(feature = "source")]
mod composition;
mod duration;
mod ease;
mod edits;
mod flag_set;
mod float;
mod foreign;
mod geometry;
pub mod inspect;
mod integer;
mod items;
mod list;
mod matrix_position;
mod numeral;
mod optional;
mod optional_tail;
mod parsed;
#[cfg(feature = "source")]
#[doc(hidden)]
pub mod provenance;
#[cfg(feature = "serde")]
pub mod replication;
mod rotation;
mod settings;
mod text;
mod units;
mod value;
mod vector;

pub use boolean::Bool;
pub use cheats::CHEATS;
pub use choice::{Enum, EnumTable};
pub use colors::{Color, Color8, Hdr, Rgba, Rgba8};
pub use duration::Time;
pub use ease::{Ease, EaseCurve, EaseDirection};
pub use flag_set::{FlagSet, FlagTable};
pub use float::Float;
#[cfg(feature = "json")]
pub use foreign::json::Json;
pub use geometry::{
    AffineMatrix, AngleAxis, Box3, Matrix3, Matrix4, Point2, Point3, Point4, Rect, Transform,
};
pub use inspect::{Adapter, Inspect};
pub use integer::{Int, NonZeroInt};
pub use list::List;
pub use matrix_position::MatrixPosition;
pub use optional::Optional;
pub use parsed::{Parse, Parsed};
pub use rotation::Rotation;
#[doc(hidden)]
pub use settings::record_source::RecordSource;
pub use settings::{Settings, handle::MemberHandle};
#[doc(hidden)]
pub use text::PlaceholderText;
pub use text::{Char, FilePath, Text};
pub use units::{Degrees, Hex, Percent};
pub use value::{CellOf, ConsoleValue, TypeFor, TypeWith, VarOf, declare, declare_with};
pub use vector::{Array, Tuple};

/// What the macros expand to.
#[doc(hidden)]
pub mod __private {
    pub use bitflags;
    pub use convar_core::internal::link::Registration;
    pub use convar_core::internal::{register, walk::Builder};
    pub use convar_core::{ConsoleType, Data, Result, Walk};
}

/// Registers the calling file, so that `bake` can find the workspace. With arguments, it registers
/// the `#[cfg]` attributes of the variable `$name`.
#[cfg(all(feature = "source", not(convar_shipping)))]
#[doc(hidden)]
#[macro_export]
macro_rules! register_source_anchor {
    () => {
        $crate::__private::register!($crate::__private::Registration::Other(
            &$crate::provenance::SourceAnchor {
                file: ::core::file!(),
                manifest_directory: ::core::option_env!("CARGO_MANIFEST_DIR"),
            }
        ));
    };
    ($name:literal, $attributes:literal) => {
        $crate::__private::register!($crate::__private::Registration::Other(
            &$crate::provenance::DeclarationCfg { name: $name, attributes: $attributes }
        ));
    };
}

/// Expands to nothing, so that the binary has no path of the workspace.
#[cfg(any(not(feature = "source"), convar_shipping))]
#[doc(hidden)]
#[macro_export]
macro_rules! register_source_anchor {
    ($($name:literal, $attributes:literal)?) => {};
}

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

crate::console_type!(
    Bool,
    Int<i8>,
    Int<i16>,
    Int<i32>,
    Int<i64>,
    Int<isize>,
    Int<u8>,
    Int<u16>,
    Int<u32>,
    Int<u64>,
    Int<usize>,
    Float<f32>,
    Float<f64>,
    Text,
    Char,
    FilePath,
    Rgba,
    Rgba8,
    <Duration as ConsoleValue>::Type,
    <IpAddr as ConsoleValue>::Type,
    <SocketAddr as ConsoleValue>::Type,
);
