//! The [`Composition`] of each container type.

use convar_core::ConsoleType;
use convar_core::internal::Value;
pub use convar_core::internal::composition::{
    Composition, Container, ContainerKind, erase, get_type, with_typed,
};

/// A copy of `value`, which must be of the console type `M`.
pub fn clone_typed<M: ConsoleType>(value: &Value) -> M::Value {
    with_typed::<M, _>(value, Clone::clone)
}

/// A container whose items all have the type `T`.
pub trait Homogeneous<T>: IntoIterator<Item = T> + Sized {
    const KIND: ContainerKind;

    /// Returns `None` if the container cannot have that many `items`.
    fn from_items(items: Vec<T>) -> Option<Self>;
}

impl<T, const N: usize> Homogeneous<T> for [T; N] {
    const KIND: ContainerKind = ContainerKind::Array;

    fn from_items(items: Vec<T>) -> Option<Self> {
        items.try_into().ok()
    }
}

impl<T> Homogeneous<T> for Vec<T> {
    const KIND: ContainerKind = ContainerKind::List;

    fn from_items(items: Vec<T>) -> Option<Self> {
        Some(items)
    }
}

impl<T> Homogeneous<T> for Option<T> {
    const KIND: ContainerKind = ContainerKind::Option;

    fn from_items(mut items: Vec<T>) -> Option<Self> {
        (items.len() <= 1).then(|| items.pop())
    }
}

/// The composition of the console type `C`, whose items have the console type `M`.
pub fn describe_container<C, M>() -> Composition
where
    C: ConsoleType<Value: Homogeneous<M::Value>>,
    M: ConsoleType,
{
    Composition::Container(Container {
        kind: C::Value::KIND,
        item_types: vec![get_type::<M>()],
        split: |value| clone_typed::<C>(value).into_iter().map(erase::<M>).collect(),
        join: |items| {
            C::Value::from_items(items.iter().map(clone_typed::<M>).collect()).map(erase::<C>)
        },
    })
}
