//! What a walk finds at the end of its path.

use std::any::Any;

use smallvec::SmallVec;

use super::step::Step;
use super::type_info::{Type, TypeInfo};
use crate::error::{Result, static_error};
use crate::model::constraints::{Constraints, FieldData, add_error_context};
use crate::model::context::Privilege;
use crate::model::flags::Flags;
use crate::model::metadata::Metadata;
use crate::model::number::Number;
use crate::model::range::Range;
use crate::text::words::Words;
use crate::value::erased::Value;

/// The constraints of every member on a path. Each applies to everything below its member.
#[derive(Clone)]
pub struct InheritedConstraints {
    /// The union of the flags.
    pub flags: Flags,
    /// Whether the node is the content of a `Some`.
    pub is_optional: bool,
    /// Whether a member on the path has an `on_change` function.
    pub has_callback: bool,
    pub(crate) is_rollback: bool,
    /// False while there is no flag, range, field data or type override.
    pub(crate) is_constrained: bool,
    ranges: SmallVec<[&'static Range; 2]>,
    /// The metadata on the path, outermost first.
    pub metadata: SmallVec<[&'static Metadata; 2]>,
    pub(crate) field: &'static FieldData,
    /// The console types that a `with` names for the leaves below it.
    pub(crate) type_overrides: &'static [&'static TypeInfo],
}

impl InheritedConstraints {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            flags: Flags::empty(),
            is_optional: false,
            has_callback: false,
            is_rollback: false,
            is_constrained: false,
            ranges: SmallVec::new(),
            metadata: SmallVec::new(),
            field: &FieldData::None,
            type_overrides: &[],
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, constraints: &'static Constraints) {
        self.flags |= constraints.flags;
        self.is_constrained = true;
        if let Some(range) = constraints.range {
            self.ranges.push(range);
        }
        if let Some(metadata) = constraints.metadata {
            self.metadata.push(metadata);
        }
        if !matches!(constraints.field, FieldData::None) {
            self.field = &constraints.field;
        }
    }

    #[inline]
    pub(crate) fn override_types(&mut self, types: &'static [&'static TypeInfo]) {
        if !types.is_empty() {
            (self.type_overrides, self.is_constrained) = (types, true);
        }
    }

    pub(crate) fn set_field(&mut self, field: &'static FieldData) {
        (self.field, self.is_constrained) = (field, true);
    }

    /// Whether a leaf is not a secret, and is displayed as its default console type displays it.
    #[inline]
    pub(crate) fn is_readable_as_declared(&self) -> bool {
        !self.flags.contains(Flags::SECRET)
            && self.type_overrides.is_empty()
            && matches!(self.field, FieldData::None)
    }

    /// The number of members on the path that have a range.
    pub fn get_range_count(&self) -> usize {
        self.ranges.len()
    }

    /// The narrowest of the ranges.
    pub fn get_narrowest_range(&self) -> Option<&'static Range> {
        let get_half_width = |range: &Range| {
            range.max().map_or(f64::MAX, Number::to_f64) / 2.0
                - range.min().map_or(f64::MIN, Number::to_f64) / 2.0
        };
        self.ranges.iter().copied().min_by(|a, b| get_half_width(a).total_cmp(&get_half_width(b)))
    }

    /// The type of a leaf whose default console type is `default`.
    #[inline]
    pub(crate) fn resolve_type(&self, default: &'static TypeInfo) -> Type {
        let mut overrides = self.type_overrides.iter().copied();
        let info = overrides.find(|info| info.values.value_type == default.values.value_type);
        Type { info: info.unwrap_or(default), field: self.field }
    }

    pub(crate) fn redact_if_secret(&self, result: Result<()>) -> Result<()> {
        match result {
            Err(error) if !self.is_rollback => Err(add_error_context(error, self.flags, None)),
            _ => Ok(()),
        }
    }

    /// Rejects a value that the flags, the type or a range do not allow.
    #[inline]
    pub(crate) fn validate(&self, ty: Type, value: &Value, privilege: Privilege) -> Result<()> {
        privilege.check(self.flags)?;
        if self.is_rollback { Ok(()) } else { ty.check(value, &self.ranges) }
    }
}

/// A leaf, borrowed for reading.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    /// Its console type.
    pub ty: Type,
    pub(crate) live: &'a dyn Any,
}

impl Leaf<'_> {
    /// Whether it is the `T` at `address`.
    pub fn is_at<T: Any>(&self, address: *const T) -> bool {
        self.live.downcast_ref::<T>().is_some_and(|live| std::ptr::eq(live, address))
    }

    /// Appends its text.
    #[inline]
    pub fn print(&self, out: &mut String) {
        (self.ty.info.values.print_live)(self.live, self.ty.field, out);
    }

    /// Its value as a number, if it is one.
    #[inline]
    pub fn number(&self) -> Option<Number> {
        (self.ty.info.values.get_live_number)(self.live)
    }

    /// A copy of its value.
    #[inline]
    pub fn value(&self) -> Value {
        (self.ty.info.values.copy_live)(self.live)
    }
}

/// A leaf, borrowed for writing.
pub struct LeafMut<'a> {
    /// Its console type.
    pub ty: Type,
    /// The constraints on it.
    pub constraints: &'a InheritedConstraints,
    pub(crate) privilege: Privilege,
    pub(crate) live: &'a mut dyn Any,
}

impl LeafMut<'_> {
    /// The leaf, borrowed for reading.
    #[inline]
    pub fn as_leaf(&self) -> Leaf<'_> {
        Leaf { ty: self.ty, live: self.live }
    }

    /// Whether it lies within the memory of the value at `container`, and so is not part of a copy.
    pub fn is_inside<T>(&self, container: *const T) -> bool {
        let address = std::ptr::from_ref(&*self.live).addr();
        (container.addr()..container.addr() + size_of::<T>()).contains(&address)
    }

    /// A copy of its current value.
    #[inline]
    pub fn value(&self) -> Value {
        self.as_leaf().value()
    }

    /// Stores a value of this leaf's type.
    ///
    /// # Errors
    /// Fails if a flag denies the caller, or if the type or a range does not allow `value`.
    #[inline]
    pub fn store(&mut self, value: &Value) -> Result<()> {
        self.constraints.validate(self.ty, value, self.privilege)?;
        (self.ty.info.values.assign_live)(self.live, value, self.ty.field);
        Ok(())
    }

    /// Stores a value of the type `info`, which was read from this path earlier.
    ///
    /// # Errors
    /// Fails like [`LeafMut::store`], or if the leaf has another type now.
    #[inline]
    pub fn store_checked(&mut self, info: &TypeInfo, value: &Value) -> Result<()> {
        if !self.ty.info.is_same_type(info) {
            return Err(static_error!(Missing, "has another type now"));
        }
        self.store(value)
    }

    /// Parses `words` and stores the value.
    ///
    /// # Errors
    /// Fails like [`LeafMut::store`], or if `words` are not a value of the type.
    #[inline]
    pub fn store_words(&mut self, words: Words) -> Result<()> {
        let result = self.privilege.check(self.constraints.flags).and_then(|()| {
            let value = self.ty.parse_checked(words, &self.constraints.ranges)?;
            (self.ty.info.values.assign_live)(self.live, &value, self.ty.field);
            Ok(())
        });
        result.map_err(|error| add_error_context(error, self.constraints.flags, Some(words)))
    }
}

/// The category of a node.
#[derive(Clone, Copy)]
pub enum Shape<'a> {
    /// A single value.
    Leaf(Leaf<'a>),
    /// A struct, or the named variant of an enum.
    Record(Option<&'static str>),
    /// A sequence.
    List,
    /// A collection with keys.
    Map,
    /// A `None`.
    Absent,
    /// A value that cannot be inspected.
    Opaque,
}

/// Receives the step to each child of a node, and returns false to stop.
pub type Children<'a> = dyn FnMut(Step<'static>) -> bool + 'a;

/// The value at the end of a path.
pub struct Node<'a> {
    /// The name of its Rust type.
    pub type_name: &'a str,
    /// Its category.
    pub shape: Shape<'a>,
    /// The constraints on it.
    pub constraints: &'a InheritedConstraints,
    /// Lists its children.
    pub children: &'a dyn Fn(&mut Children),
}
