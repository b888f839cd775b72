//! The methods with which a value of a console type ends a walk, or is built from data.

use std::any::Any;

use super::definition::ConsoleType;
use super::vtables::{get_type_info, with_typed};
use crate::error::{Error, Result};
use crate::model::constraints::{FieldData, add_error_context};
use crate::model::data::Data;
use crate::model::kind::Kind;
use crate::reflect::edit::Builder;
use crate::reflect::node::{Leaf, LeafMut, Node, Shape};
use crate::reflect::type_info::TypeInfo;
use crate::reflect::walk::{Operation, Walk};

impl Walk<'_, '_> {
    /// The value is a leaf of the console type `M`, and cannot be written from here.
    ///
    /// # Errors
    /// Fails for a write, for a step that is not a part of the value, or if the operation fails.
    #[inline]
    pub fn leaf<M: ConsoleType>(&mut self, value: &M::Value) -> Result<()> {
        if !self.has_arrived() || matches!(self.operation, Operation::ReadParts(_)) {
            self.constraints.type_overrides = &[];
            return M::parts(value, self);
        }
        if let Operation::ReadNumber(number) = &mut self.operation {
            if !self.constraints.is_constrained || self.constraints.is_readable_as_declared() {
                **number = M::number(value).filter(|number| M::from_number(*number).is_some());
            }
            return Ok(());
        }
        self.read_leaf(M::NAME, get_type_info::<M>(), value)
    }

    fn read_leaf(
        &mut self,
        type_name: &str,
        info: &'static TypeInfo,
        live: &dyn Any,
    ) -> Result<()> {
        let shape = Shape::Leaf(Leaf { ty: self.constraints.resolve_type(info), live });
        match &mut self.operation {
            Operation::Read(visit) => {
                visit(&Node { type_name, shape, constraints: &self.constraints, children: &|_| {} })
            }
            _ => self.visit_target(type_name, shape, &|_| {}),
        }
    }

    /// The value is a leaf of the console type `M`.
    ///
    /// # Errors
    /// Fails for a step that is not a part of the value, or if the operation fails.
    #[inline]
    pub fn leaf_mut<M: ConsoleType>(&mut self, value: &mut M::Value) -> Result<()> {
        match self.operation {
            // A freeze stores a value that was valid already, in every frame.
            Operation::Store(info, new_value)
                if self.has_arrived()
                    && !self.constraints.is_constrained
                    && get_type_info::<M>().is_same_type(info) =>
            {
                with_typed::<M, _>(new_value, |new| M::assign(value, new, &FieldData::None));
                Ok(())
            }
            Operation::Store(..) | Operation::Write(_) if self.has_arrived() => {
                self.write_leaf(get_type_info::<M>(), value)
            }
            _ => self.visit_leaf_mut::<M>(value),
        }
    }

    #[inline(never)]
    fn visit_leaf_mut<M: ConsoleType>(&mut self, value: &mut M::Value) -> Result<()> {
        if !self.is_write() || self.is_visiting_elements() {
            return self.leaf::<M>(value);
        }
        let ty = self.constraints.resolve_type(get_type_info::<M>());
        self.constraints.type_overrides = &[];
        if M::KIND == Kind::List {
            return M::parts_mut(value, self);
        }
        // The whole value may have a constraint that its part lacks, like a colour's range.
        let check = |whole: &M::Value| ty.check(&ty.copy_live(whole), &[]);
        self.validated(value, check, |copy, walk| M::parts_mut(copy, walk))
    }

    fn write_leaf(&mut self, info: &'static TypeInfo, live: &mut dyn Any) -> Result<()> {
        let ty = self.constraints.resolve_type(info);
        let mut leaf =
            LeafMut { ty, constraints: &self.constraints, privilege: self.privilege, live };
        match &mut self.operation {
            Operation::Store(info, value) => leaf.store_checked(info, value),
            Operation::Write(visit) => visit(&mut leaf),
            _ => Ok(()),
        }
    }
}

impl Builder {
    /// Builds a value of the console type `M`.
    ///
    /// # Errors
    /// Fails where a write of `data` to this place would.
    pub fn leaf<M: ConsoleType>(&self, data: &Data) -> Result<M::Value> {
        let ty = self.constraints.resolve_type(get_type_info::<M>());
        data.as_words(ty.kind(), |words| {
            let mut built = None;
            let result = ty.parse(words).and_then(|value| {
                self.constraints.validate(ty, &value, self.privilege)?;
                (ty.info.values.visit)(&value, &mut |live| {
                    built = live.downcast_ref().cloned();
                    Ok(())
                })
            });
            result
                .map_err(|error| add_error_context(error, self.constraints.flags, Some(words)))?;
            built.ok_or_else(|| Error::expected(M::NAME))
        })
    }
}
