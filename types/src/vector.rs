//! Arrays and tuples: a fixed number of items, set all together or not at all.

use std::marker::PhantomData;

use convar_core::internal::Cell;
use convar_core::internal::walk::{Member, Record, Step};
use convar_core::{ConsoleType, FieldData, Kind, Range, Result, Walk, Words};

use crate::ConsoleValue;
use crate::cells::cell;
use crate::items::{self, Items, Printer, flat_width};

/// `N` values of the console type `M`. Its parts are `[0]`, `[1]`, …, and `.x .y .z .w`.
pub struct Array<M, const N: usize>(PhantomData<M>);

impl<M: ConsoleType, const N: usize> ConsoleType for Array<M, N> {
    type Value = [M::Value; N];
    type Cell = ArrayCell<M::Cell, N>;
    const NAME: &'static str = "array";
    const KIND: Kind = Kind::Vector;
    const NUMERIC: bool = M::NUMERIC;
    const TEXTUAL: bool = M::TEXTUAL;
    const UNIT: &'static str = M::UNIT;
    const WIDTH: usize = N * flat_width::<M>();

    fn full_name() -> String {
        format!("[{}; {N}]", M::full_name())
    }

    fn get(value: &Self::Value, field: &FieldData, out: &mut String) {
        let mut printer = Printer::new(out, M::TEXTUAL);
        value.iter().for_each(|item| printer.item::<M>(item, field, N > 1));
        printer.finish();
    }

    fn set(words: Words, field: &FieldData) -> Result<Self::Value> {
        Items::of(words, !M::TEXTUAL || N > 1, |items| {
            let width = if items.expect(N, Self::WIDTH)? { flat_width::<M>() } else { 1 };
            try_array(|index| M::set(items.words(index * width, width), field))
        })
    }

    fn check(value: &Self::Value, field: &FieldData) -> Result<()> {
        value.iter().try_for_each(|item| M::check(item, field))
    }

    fn check_range(value: &Self::Value, range: &Range) -> Result<()> {
        value.iter().try_for_each(|item| M::check_range(item, range))
    }

    fn literal(value: &Self::Value, field: &FieldData, out: &mut String) {
        items::literal::<Self>(value, field, out);
    }

    #[cfg(feature = "source")]
    fn describe_composition() -> crate::composition::Composition {
        crate::composition::describe_container::<Self, M>()
    }

    fn parts(value: &Self::Value, walk: &mut Walk) -> Result<()> {
        component(value, walk)?.map_or(Ok(()), |index| walk.leaf::<M>(&value[index]))
    }

    fn parts_mut(value: &mut Self::Value, walk: &mut Walk) -> Result<()> {
        component(value, walk)?.map_or(Ok(()), |index| walk.leaf_mut::<M>(&mut value[index]))
    }
}

/// The element that the next step names, by position or, in a short array, by axis.
pub(crate) fn component<T, const N: usize>(
    array: &[T; N],
    walk: &mut Walk,
) -> Result<Option<usize>> {
    let named = |axis: &&str| walk.peek().is_some_and(|step| step.is_named(axis));
    match ["x", "y", "z", "w"].iter().take(if N <= 4 { N } else { 0 }).position(named) {
        Some(index) => {
            walk.advance_as(Step::Element(index));
            Ok(Some(index))
        }
        None => walk.list(array, N, |_| None),
    }
}

/// `array::try_from_fn`, which is not stable yet.
#[inline]
pub(crate) fn try_array<T, E, const N: usize>(
    mut make: impl FnMut(usize) -> Result<T, E>,
) -> Result<[T; N], E> {
    let mut failure = None;
    let items: [Option<T>; N] = std::array::from_fn(|index| match failure {
        None => make(index).map_err(|error| failure = Some(error)).ok(),
        Some(_) => None,
    });
    failure.map_or_else(|| Ok(items.map(|item| item.expect("no item failed"))), Err)
}

impl<T: ConsoleValue, const N: usize> ConsoleValue for [T; N] {
    type Type = Array<T::Type, N>;
}

cell!(ArrayCell<C>, const N);

impl<T, C: Cell<T>, const N: usize> Cell<[T; N]> for ArrayCell<C, N> {
    type Init = [C::Init; N];
    const SIZE: usize = C::SIZE.saturating_mul(N);

    #[inline]
    fn from_default(init: &Self::Init) -> [T; N] {
        init.each_ref().map(C::from_default)
    }

    #[inline]
    fn pack(value: &[T; N], bytes: &mut [u8]) {
        value.iter().enumerate().for_each(|(i, item)| C::pack(item, &mut bytes[i * C::SIZE..]));
    }

    #[inline]
    fn unpack(bytes: &[u8]) -> Option<[T; N]> {
        try_array(|i| C::unpack(&bytes[i * C::SIZE..]).ok_or(())).ok()
    }
}

/// A tuple of console types, such as `Tuple<(Bool, Text)>`. Its parts are `.0`, `.1`, ….
pub struct Tuple<M>(PhantomData<M>);

cell!(TupleCell<C>);

macro_rules! tuple {
    ($record:ident, $count:literal: $($m:ident $c:ident $i:tt),+) => {
        pub(crate) static $record: Record = Record {
            name: "tuple",
            variant: None,
            members: &[$(Member { name: stringify!($i), help: "", is_id: false }),+],
        };

        const _: () = {
            impl<$($m: ConsoleType),+> ConsoleType for Tuple<($($m,)+)> {
                type Value = ($($m::Value,)+);
                type Cell = TupleCell<($($m::Cell,)+)>;
                const NAME: &'static str = "tuple";
                const KIND: Kind = Kind::Vector;
                const NUMERIC: bool = $($m::NUMERIC)||+;
                const TEXTUAL: bool = $($m::TEXTUAL)||+;
                const UNIT: &'static str = $(if !$m::UNIT.is_empty() { $m::UNIT } else)+ { "" };
                const WIDTH: usize = 0 $(+ flat_width::<$m>())+;

                fn full_name() -> String {
                    format!("({})", [$($m::full_name()),+].join(", "))
                }

                fn get(value: &Self::Value, field: &FieldData, out: &mut String) {
                    let mut printer = Printer::new(out, Self::TEXTUAL);
                    $(printer.item::<$m>(&value.$i, field, true);)+
                    printer.finish();
                }

                fn set(words: Words, field: &FieldData) -> Result<Self::Value> {
                    Items::of(words, true, |items| {
                        let (flat, mut next) = (items.expect($count, Self::WIDTH)?, 0);
                        let mut take = |width| {
                            let width = if flat { width } else { 1 };
                            next += width;
                            items.words(next - width, width)
                        };
                        Ok(($($m::set(take(flat_width::<$m>()), field)?,)+))
                    })
                }

                fn check(value: &Self::Value, field: &FieldData) -> Result<()> {
                    $($m::check(&value.$i, field)?;)+
                    Ok(())
                }

                fn check_range(value: &Self::Value, range: &Range) -> Result<()> {
                    $($m::check_range(&value.$i, range)?;)+
                    Ok(())
                }

                fn literal(value: &Self::Value, field: &FieldData, out: &mut String) {
                    items::literal::<Self>(value, field, out);
                }

                #[cfg(feature = "source")]
                fn describe_composition() -> crate::composition::Composition {
                    use crate::composition::*;
                    Composition::Container(Container {
                        kind: ContainerKind::Tuple,
                        item_types: vec![$(get_type::<$m>()),+],
                        split: |value| {
                            let tuple = clone_typed::<Self>(value);
                            vec![$(erase::<$m>(tuple.$i)),+]
                        },
                        join: |items| {
                            (items.len() == $count).then(|| erase::<Self>(($(clone_typed::<$m>(&items[$i]),)+)))
                        },
                    })
                }

                fn parts(value: &Self::Value, walk: &mut Walk) -> Result<()> {
                    match walk.record(&$record)? {
                        $(Some($i) => walk.leaf::<$m>(&value.$i),)+
                        _ => Ok(()),
                    }
                }

                fn parts_mut(value: &mut Self::Value, walk: &mut Walk) -> Result<()> {
                    match walk.record(&$record)? {
                        $(Some($i) => walk.leaf_mut::<$m>(&mut value.$i),)+
                        _ => Ok(()),
                    }
                }
            }

            impl<$($m: ConsoleValue),+> ConsoleValue for ($($m,)+) {
                type Type = Tuple<($($m::Type,)+)>;
            }

            impl<$($m, $c: Cell<$m>),+> Cell<($($m,)+)> for TupleCell<($($c,)+)> {
                type Init = ($($c::Init,)+);
                const SIZE: usize = 0usize $(.saturating_add($c::SIZE))+;

                #[inline]
                fn from_default(init: &Self::Init) -> ($($m,)+) {
                    ($($c::from_default(&init.$i),)+)
                }

                #[inline]
                fn pack(value: &($($m,)+), mut bytes: &mut [u8]) {
                    $($c::pack(&value.$i, bytes.split_off_mut(..$c::SIZE).unwrap_or_default());)+
                }

                #[inline]
                fn unpack(mut bytes: &[u8]) -> Option<($($m,)+)> {
                    Some(($($c::unpack(bytes.split_off(..$c::SIZE)?)?,)+))
                }
            }
        };
    };
}

tuple!(TUPLE_2_RECORD, 2: A CA 0, B CB 1);
tuple!(TUPLE_3_RECORD, 3: A CA 0, B CB 1, C CC 2);
tuple!(TUPLE_4_RECORD, 4: A CA 0, B CB 1, C CC 2, D CD 3);
tuple!(TUPLE_5_RECORD, 5: A CA 0, B CB 1, C CC 2, D CD 3, E CE 4);
tuple!(TUPLE_6_RECORD, 6: A CA 0, B CB 1, C CC 2, D CD 3, E CE 4, F CF 5);
