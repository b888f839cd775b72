//! The constraints of reflected fields: a `#[reflect(@range)]`, and the invariants of Bevy's own types.

use std::ops::{self, RangeBounds};
use std::sync::{LazyLock, Mutex, PoisonError};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::reflect::attributes::CustomAttributes;
use bevy::reflect::{TypeInfo, enums::VariantInfo};
use convar::__private::{Bound, Constraints};
use convar::inspect::Walk;
use convar::{Flags, Number, Range};

pub(super) static READ_ONLY: Constraints =
    Constraints { flags: Flags::READONLY, ..Constraints::NONE };

/// Bevy panics on a negative speed, and on one that overflows a `Duration`.
static RELATIVE_SPEED: Constraints = Constraints {
    range: Some(&Range::new(
        Bound::Literal(Number::Int(0)),
        Bound::Literal(Number::Int(1000)),
        true,
    )),
    ..Constraints::NONE
};

/// From 100 µs. Bevy panics on zero, and a shorter fixed timestep keeps a frame from ending.
static TIME_STEP: Constraints = Constraints {
    range: Some(&Range::new(Bound::Literal(Number::Nanos(100_000)), Bound::Open, true)),
    ..Constraints::NONE
};

/// Applies the constraints of the field `index` of `owner` to the rest of `walk`.
pub(super) fn constrain_field(owner: &dyn PartialReflect, index: usize, walk: &mut Walk) {
    let Some(info) = owner.get_represented_type_info() else { return };
    let (name, attributes) = match (info, owner.reflect_ref().as_enum()) {
        (TypeInfo::Struct(info), _) => {
            info.field_at(index).map(|field| (field.name(), field.custom_attributes())).unzip()
        }
        (TypeInfo::TupleStruct(info), _) => {
            (None, info.field_at(index).map(|field| field.custom_attributes()))
        }
        (TypeInfo::Enum(info), Ok(value)) => {
            let attributes = match info.variant_at(value.variant_index()) {
                Some(VariantInfo::Struct(info)) => {
                    info.field_at(index).map(|field| field.custom_attributes())
                }
                Some(VariantInfo::Tuple(info)) => {
                    info.field_at(index).map(|field| field.custom_attributes())
                }
                _ => None,
            };
            (None, attributes)
        }
        _ => return,
    };
    let declared = attributes.filter(|attributes| !attributes.is_empty()).and_then(get_declared);
    if let Some(constraints) = declared.or_else(|| find_invariant(info, name.unwrap_or_default())) {
        walk.constrain(constraints);
    }
}

/// The constraints that Bevy's own API keeps for `field` of the type `owner`.
fn find_invariant(owner: &TypeInfo, field: &str) -> Option<&'static Constraints> {
    let paths = owner.type_path_table();
    match (paths.crate_name()?, paths.ident()?, field) {
        ("bevy_time", "Time", "context") | ("bevy_time", "Virtual", "paused") => None,
        ("bevy_time", "Virtual", "relative_speed") => Some(&RELATIVE_SPEED),
        ("bevy_time", "Virtual", "max_delta") | ("bevy_time", "Fixed", "timestep") => {
            Some(&TIME_STEP)
        }
        // A clock's other fields are derived from each other, and a state changes by a transition.
        ("bevy_time", "Time" | "Virtual" | "Fixed" | "Real", _)
        | ("bevy_state", "State" | "PreviousState", _) => Some(&READ_ONLY),
        _ => None,
    }
}

/// The constraints for a range among `attributes`. Like those, they last as long as the process.
fn get_declared(attributes: &'static CustomAttributes) -> Option<&'static Constraints> {
    static CACHE: LazyLock<Mutex<HashMap<usize, Option<&Constraints>>>> =
        LazyLock::new(Mutex::default);
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    *cache.entry(std::ptr::from_ref(attributes).addr()).or_insert_with(|| {
        let range = Some(&*Box::leak(Box::new(find_range(attributes)?)));
        Some(Box::leak(Box::new(Constraints { range, ..Constraints::NONE })))
    })
}

fn find_range(attributes: &CustomAttributes) -> Option<Range> {
    macro_rules! find_any {
        ($($($number:ty),+ => $convert:expr;)+) => {
            None$($(.or_else(|| find_range_of::<$number>(attributes, $convert)))+)+
        };
    }
    find_any! {
        f32 => Number::F32;
        f64 => Number::F64;
        i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => |int| Number::Int(int as i128);
        std::time::Duration => |time| Number::Nanos(time.as_nanos() as i128);
    }
}

fn find_range_of<T: Reflect + TypePath + Copy>(
    attributes: &CustomAttributes,
    convert: fn(T) -> Number,
) -> Option<Range> {
    macro_rules! find_bounds {
        ($($range:ident),+) => {
            None$(.or_else(|| {
                attributes.get::<ops::$range<T>>().map(|range| (range.start_bound(), range.end_bound()))
            }))+
        };
    }
    let (start, end) = find_bounds!(RangeInclusive, Range, RangeFrom, RangeTo, RangeToInclusive)?;
    let convert_bound = |bound: ops::Bound<&T>| match bound {
        ops::Bound::Included(number) | ops::Bound::Excluded(number) => {
            Bound::Literal(convert(*number))
        }
        ops::Bound::Unbounded => Bound::Open,
    };
    Some(Range::new(
        convert_bound(start),
        convert_bound(end),
        !matches!(end, ops::Bound::Excluded(_)),
    ))
}
