//! Describes the Rust type behind a console type, so that a value can be written as Rust source.

use std::any::{Any, TypeId};

use super::type_info::Type;
use crate::value::erased::Value;

/// The Rust type of a console type's values.
pub struct RustType {
    /// Its identity.
    pub id: TypeId,
    /// Its path, from [`std::any::type_name`].
    pub name: &'static str,
    /// The path of the console type.
    pub marker_name: &'static str,
    /// What its values consist of.
    pub composition: Composition,
}

/// What the values of a console type consist of.
pub enum Composition {
    /// Nothing that the console type describes.
    Atomic,
    /// One variant. These are the identifiers in the order of the choices, separated by spaces.
    Enum(&'static str),
    /// A set of flags. These are their identifiers and bits.
    Flags(Vec<(&'static str, u128)>),
    /// Values of other console types.
    Container(Container),
}

/// A generic type of the standard library.
#[derive(Clone, Copy, PartialEq)]
pub enum ContainerKind {
    /// `[T; N]`
    Array,
    /// `Vec<T>`
    List,
    /// `Option<T>`, which has zero items or one.
    Option,
    /// `(A, B, …)`
    Tuple,
}

/// The conversions between a container and its items.
pub struct Container {
    /// Which container it is.
    pub kind: ContainerKind,
    /// The type arguments: one for each item of a tuple, and otherwise one for all items.
    pub item_types: Vec<Type>,
    /// Copies the items of a container.
    pub split: fn(&Value) -> Vec<Value>,
    /// Builds a container. It returns `None` for a wrong number of items.
    pub join: fn(&[Value]) -> Option<Value>,
}

impl Type {
    /// Describes its Rust type.
    pub fn describe_rust_type(self) -> RustType {
        (self.info.describe)()
    }

    /// What `convert` returns for a reference to `value` in its Rust type.
    pub fn with_live<R>(self, value: &Value, convert: fn(&dyn Any) -> Option<R>) -> Option<R> {
        let mut converted = None;
        let visit = &mut |live: &dyn Any| {
            converted = convert(live);
            Ok(())
        };
        (self.info.values.visit)(value, visit).ok().and(converted)
    }
}
