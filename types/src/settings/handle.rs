//! The typed handle of one member of `Settings`.

use std::any::Any;
use std::mem::discriminant;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use convar_core::internal::walk::{Mode, Node, Operation, Shape, Step, Traversal};
use convar_core::internal::write::write_layer;
use convar_core::internal::{ErasedAccess, Privilege, Value, lock};
use convar_core::{Error, ErrorKind, FieldData, Kind, Layer, Outcome, Result, Variable, Words};

use super::{Leaf, Settings};
use crate::Inspect;

/// The variable of a member of [`Settings`] whose Rust type is `V`. It writes like a
/// [`Var`](convar_core::Var), and derefs to [`Variable`]. The struct sees a write at its next `refresh`.
pub struct MemberHandle<V> {
    variable: &'static Variable,
    converter: Arc<dyn Converter<V>>,
}

/// Converts between a member and its variable, whose console type may have another Rust type.
trait Converter<V>: Send + Sync {
    fn erase_member(&self, member: V) -> Result<Value>;
    fn restore_member(&self, variable: &Variable) -> V;
}

/// Converts by writing to a private copy of the struct one way, and reading it the other way.
struct StructConverter<T, V> {
    copy: Mutex<(T, Vec<Step<'static>>)>,
    select: fn(&mut T) -> &mut V,
}

impl<T: Inspect + Send, V: Clone> Converter<V> for StructConverter<T, V> {
    fn erase_member(&self, member: V) -> Result<Value> {
        let (copy, steps) = &mut *lock(&self.copy);
        *(self.select)(copy) = member;
        let value = read_leaf(copy, steps, |leaf| leaf.value());
        value.ok_or_else(|| Error::new(ErrorKind::Missing, "the member is not a single value"))
    }

    fn restore_member(&self, variable: &Variable) -> V {
        let (copy, steps) = &mut *lock(&self.copy);
        store_unchecked(copy, steps, variable, &variable.get_value());
        (self.select)(copy).clone()
    }
}

fn read_leaf<R>(
    root: &impl Inspect,
    steps: &mut [Step],
    read: impl Fn(convar_core::internal::walk::Leaf) -> R,
) -> Option<R> {
    let mut result = None;
    let visit = &mut |node: &Node| {
        if let Shape::Leaf(leaf) = node.shape {
            result = Some(read(leaf));
        }
        Ok(())
    };
    Traversal::new(Privilege::Game)
        .run(steps, Operation::Read(visit), |walk| root.walk(walk))
        .ok()
        .and(result)
}

/// Skips the ranges and validators, which the variable has applied already.
fn store_unchecked(
    root: &mut impl Inspect,
    steps: &mut [Step],
    variable: &Variable,
    value: &Value,
) {
    let traversal = Traversal { mode: Mode::Rollback, ..Traversal::new(Privilege::Game) };
    let _ = traversal
        .run(steps, Operation::Store(variable.ty().info, value), |walk| root.walk_mut(walk));
}

impl<T: Inspect + Clone + Send + 'static> Settings<T> {
    /// The handle of the member that `select` returns: `tuning.get_handle(|t| &mut t.rocket.speed)`.
    /// It searches the struct, so keep the handle.
    ///
    /// # Errors
    /// Fails if the member has no variable: it is a group, a part of a value, opaque, skipped, read
    /// through `get`, or `dev` in a shipping build.
    pub fn get_handle<V: Any + Clone>(
        &self,
        select: fn(&mut T) -> &mut V,
    ) -> Result<MemberHandle<V>> {
        let mut copy = self.copy.clone();
        let address: *const V = select(&mut copy);
        let is_selected = |leaf: &&Leaf| {
            read_leaf(&copy, &mut leaf.steps.clone(), |leaf| leaf.is_at(address)) == Some(true)
        };
        // A `bit(…)` has the address of its integer too.
        let is_bit = |leaf: &&Leaf| matches!(leaf.variable.ty().field, FieldData::Mask(_));
        let leaf = self.leaves.iter().filter(is_selected).min_by_key(is_bit);
        let leaf =
            leaf.or_else(|| self.leaves.iter().find(|leaf| sets_variant(leaf, &mut copy, select)));
        let leaf = leaf
            .ok_or_else(|| Error::new(ErrorKind::Missing, "the selected member has no variable"))?;
        let converter = StructConverter { copy: Mutex::new((copy, leaf.steps.clone())), select };
        Ok(MemberHandle { variable: leaf.variable, converter: Arc::new(converter) })
    }
}

/// Whether a write to `leaf` changes the variant of the selected member. An enum that only derives
/// `Inspect` is walked through a temporary, so it cannot be recognized by its address.
fn sets_variant<T: Inspect, V>(leaf: &Leaf, copy: &mut T, select: fn(&mut T) -> &mut V) -> bool {
    let (ty, variant) = (leaf.variable.ty(), discriminant(select(copy)));
    let mut values =
        ty.choices().into_iter().filter_map(|choice| ty.parse(Words::verbatim(&choice)).ok());
    ty.kind() == Kind::Choice
        && values.any(|value| {
            store_unchecked(copy, &mut leaf.steps.clone(), leaf.variable, &value);
            discriminant(select(copy)) != variant
        })
}

impl<V> MemberHandle<V> {
    /// The variable's current value. It takes a lock, so read the struct in a hot loop.
    pub fn get(&self) -> V {
        self.converter.restore_member(self.variable)
    }

    /// Sets the value, as the player's own.
    ///
    /// # Errors
    /// Fails if the type, a range or a validator rejects `value`, or if a callback panics.
    #[track_caller]
    pub fn set(&self, value: V) -> Result<Outcome> {
        write_layer(self.variable, Layer::User, Some(self.converter.erase_member(value)?))
    }

    /// Sets a value that is never saved. It lasts until the next `set` or `clear_transient`.
    ///
    /// # Errors
    /// Fails like [`MemberHandle::set`].
    #[track_caller]
    pub fn set_transient(&self, value: V) -> Result<Outcome> {
        write_layer(self.variable, Layer::Override, Some(self.converter.erase_member(value)?))
    }

    /// Replaces the default with one that is computed at run time.
    ///
    /// # Errors
    /// Fails like [`MemberHandle::set`].
    #[track_caller]
    pub fn set_default(&self, value: V) -> Result<Outcome> {
        write_layer(self.variable, Layer::Default, Some(self.converter.erase_member(value)?))
    }

    /// Removes the value of `set_transient`, or an override from start-up.
    ///
    /// # Errors
    /// Fails if a callback panics.
    #[track_caller]
    pub fn clear_transient(&self) -> Result<Outcome> {
        write_layer(self.variable, Layer::Override, None)
    }

    /// Removes the player's own value and any override.
    ///
    /// # Errors
    /// Fails if a callback panics.
    #[track_caller]
    pub fn reset(&self) -> Result<Outcome> {
        write_layer(self.variable, Layer::User, None)
    }
}

impl<V> Clone for MemberHandle<V> {
    fn clone(&self) -> Self {
        Self { variable: self.variable, converter: Arc::clone(&self.converter) }
    }
}

impl<V> Deref for MemberHandle<V> {
    type Target = Variable;

    fn deref(&self) -> &Variable {
        self.variable
    }
}
