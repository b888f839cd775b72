//! The state of one walk, and the methods with which a value drives it.

use std::fmt;

use super::edit::{Builder, Edit};
use super::elements::Elements;
use super::node::{Children, InheritedConstraints, LeafMut, Node, Shape};
use super::relocate::Relocator;
use super::step::Step;
use super::type_info::TypeInfo;
use crate::error::{Error, ErrorKind, Result, static_error};
use crate::model::constraints::{Constraints, FieldData};
use crate::model::context::Privilege;
use crate::model::number::Number;
use crate::support::printable::excerpt;
use crate::value::erased::Value;

/// Passes a reading walk to a value.
pub type WalkSource<'a> = dyn Fn(&mut Walk) -> Result<()> + 'a;

/// What a walk does at the end of its path.
pub enum Operation<'w> {
    /// Visits the node.
    Read(&'w mut dyn FnMut(&Node) -> Result<()>),
    /// Like `Read`, but a leaf is visited as the container of its parts.
    ReadParts(&'w mut dyn FnMut(&Node) -> Result<()>),
    /// Copies the leaf if it is a plain number and not a secret, and does nothing at any other node.
    ReadNumber(&'w mut Option<Number>),
    /// Visits the leaf mutably.
    Write(&'w mut dyn FnMut(&mut LeafMut) -> Result<()>),
    /// Stores a value in the leaf, if that has this type.
    Store(&'static TypeInfo, &'w Value),
    /// Applies the edit, and replaces it with its inverse.
    Edit(&'w mut Option<Edit>),
    /// Visits the elements of a sequence that lends them, and fails at any other node.
    Elements {
        /// Whether the visit writes to them.
        is_write: bool,
        /// Receives the elements.
        visit: &'w mut dyn FnMut(&mut Elements) -> Result<()>,
    },
}

/// A path that is being followed, and the operation to perform at its end.
pub struct Walk<'w, 's> {
    pub(crate) steps: &'w mut [Step<'s>],
    pub(crate) operation: Operation<'w>,
    pub(crate) privilege: Privilege,
    pub(crate) constraints: InheritedConstraints,
    pub(crate) relocator: Option<&'w mut Relocator>,
    pub(crate) has_entered_id: bool,
    /// Whether it writes to a copy that a validator or a setter may still reject.
    pub(crate) is_in_copy: bool,
    /// The caller only examines the kind of an error, so an absent target gets a static one.
    pub(crate) is_quiet: bool,
    pub(crate) is_notifying: bool,
}

impl<'w, 's> Walk<'w, 's> {
    #[inline]
    pub(crate) fn new(steps: &'w mut [Step<'s>], operation: Operation<'w>) -> Self {
        Self {
            steps,
            operation,
            privilege: Privilege::Player,
            constraints: InheritedConstraints::new(),
            relocator: None,
            has_entered_id: false,
            is_in_copy: false,
            is_quiet: false,
            is_notifying: false,
        }
    }

    /// Whether the path ends at the current value.
    #[inline]
    pub fn has_arrived(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether the walk changes something. A lock uses this to choose its guard.
    #[inline]
    pub fn is_write(&self) -> bool {
        match self.operation {
            Operation::Read(_) | Operation::ReadParts(_) | Operation::ReadNumber(_) => false,
            Operation::Elements { is_write, .. } => is_write,
            _ => true,
        }
    }

    /// The declaration's enum table or bit mask.
    pub fn field(&self) -> &'static FieldData {
        self.constraints.field
    }

    /// Gives the integers below an enum table or a bit mask, for a type known only at run time.
    pub fn set_field(&mut self, field: &'static FieldData) {
        self.constraints.set_field(field);
    }

    /// Applies `constraints` to everything below the current value.
    #[inline]
    pub fn constrain(&mut self, constraints: &'static Constraints) {
        self.constraints.add(constraints);
    }

    /// Makes each leaf below use the one of `types` that is for its Rust type, if there is one.
    #[inline]
    pub fn override_types(&mut self, types: &'static [&'static TypeInfo]) {
        self.constraints.override_types(types);
    }

    /// Records that the walk enters a value with an `on_change` function, and returns whether to call it.
    #[doc(hidden)]
    #[inline]
    pub fn enter_callback(&mut self) -> bool {
        self.constraints.has_callback = true;
        self.is_notifying
    }

    /// Records that the walk enters the member that identifies its struct.
    #[inline]
    pub fn enter_id(&mut self) {
        self.has_entered_id = true;
    }

    /// Records that the walk continues in a copy, which a validator or a setter gets afterward.
    #[inline]
    pub fn enter_copy(&mut self) {
        self.is_in_copy = true;
    }

    /// The walk itself, so that it can be passed to a temporary copy.
    ///
    /// # Errors
    /// Fails if the walk is a write, which would be lost with the copy.
    pub fn refusing_writes(&mut self) -> Result<&mut Self> {
        if self.is_write() { Err(create_unwritable_error()) } else { Ok(self) }
    }

    /// The next step, without consuming it.
    pub fn peek(&self) -> Option<&Step<'s>> {
        self.steps.first()
    }

    /// Consumes the next step.
    #[inline]
    pub fn advance(&mut self) {
        self.steps.split_off_first_mut();
    }

    /// Consumes the next step, and replaces it with `bound` for later walks.
    pub fn advance_as(&mut self, bound: Step<'static>) {
        if let Some(step) = self.steps.first_mut() {
            *step = bound;
        }
        self.advance();
    }

    /// The value is a `Some`, whose content continues the walk.
    #[inline]
    pub fn optional(&mut self) {
        self.constraints.is_optional = self.has_arrived();
    }

    /// The value is a `None`.
    ///
    /// # Errors
    /// Fails unless the walk is a read that ends here.
    pub fn absent(&mut self, type_name: &str) -> Result<()> {
        if !self.has_arrived() {
            return Err(static_error!(Missing, "leads through a value that is none"));
        }
        self.visit_target(type_name, Shape::Absent, &|_| {})
    }

    /// The value cannot be inspected.
    ///
    /// # Errors
    /// Fails unless the walk is a read that ends here.
    pub fn opaque(&mut self, type_name: &str) -> Result<()> {
        let Some(step) = self.steps.first() else {
            return self.visit_target(type_name, Shape::Opaque, &|_| {});
        };
        let (type_name, part) = (shorten_type_name(type_name), step.text());
        let message = format_args!("the type {type_name} has no part \"{}\"", excerpt(&part));
        Err(step.attach_to(Error::new(ErrorKind::UnknownName, message)))
    }

    /// The edit that the walk applies to the current value, if any.
    #[inline]
    pub fn pending_edit(&self) -> Option<&Edit> {
        match &self.operation {
            Operation::Edit(edit) if self.has_arrived() => edit.as_ref(),
            _ => None,
        }
    }

    /// Applies the pending edit with `apply`, which returns its inverse.
    ///
    /// # Errors
    /// Fails if a flag denies the caller, or if `apply` fails.
    pub fn edit(&mut self, apply: impl FnOnce(Edit, &Builder) -> Result<Edit>) -> Result<()> {
        self.privilege.check(self.constraints.flags)?;
        if let Operation::Edit(slot) = &mut self.operation
            && let Some(edit) = slot.take()
        {
            let (privilege, constraints) = (self.privilege, self.constraints.clone());
            **slot = Some(apply(edit, &Builder { privilege, constraints })?);
        }
        Ok(())
    }

    /// Passes on the `result` of a validator or setter.
    ///
    /// # Errors
    /// Returns its error, which is redacted for a secret. A rollback ignores it.
    pub fn redact_if_secret(&self, result: Result<()>) -> Result<()> {
        self.constraints.redact_if_secret(result)
    }

    /// Writes to a copy of `value` with `traverse`, and stores the copy if `validate` accepts it.
    ///
    /// # Errors
    /// Returns the error of either function, and then leaves `value` unchanged.
    pub fn validated<T: Clone>(
        &mut self,
        value: &mut T,
        validate: impl FnOnce(&T) -> Result<()>,
        traverse: impl FnOnce(&mut T, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut copy = value.clone();
        self.enter_copy();
        traverse(&mut copy, self)?;
        self.redact_if_secret(validate(&copy))?;
        *value = copy;
        Ok(())
    }

    /// Whether the next step leads to a child of the value that `source` walks.
    pub fn is_child_of(&self, source: &WalkSource) -> bool {
        self.steps.first().is_some_and(|step| has_child(source, &step.text()))
    }

    /// Lists the children of the value that `source` walks.
    pub fn children_of(source: &WalkSource, visit: &mut Children) {
        let mut list_children = |node: &Node| {
            (node.children)(visit);
            Ok(())
        };
        let _ = source(&mut Walk::new(&mut [], Operation::ReadParts(&mut list_children)));
    }

    /// Ends the walk at a value that cannot be written as a leaf.
    pub(crate) fn visit_target(
        &mut self,
        type_name: &str,
        shape: Shape,
        children: &dyn Fn(&mut Children),
    ) -> Result<()> {
        let fail = |message: fmt::Arguments| Err(Error::new(ErrorKind::Shape, message));
        let short_name = || shorten_type_name(type_name);
        match (&mut self.operation, shape) {
            (Operation::Read(visit) | Operation::ReadParts(visit), _) => {
                visit(&Node { type_name, shape, constraints: &self.constraints, children })
            }
            (Operation::ReadNumber(_), _) => Ok(()),
            (Operation::Elements { .. }, _) => Err(static_error!(Shape, "is not a sequence")),
            (Operation::Edit(Some(edit)), _) => Err(edit.unsupported(&short_name())),
            (_, Shape::Leaf(_)) => Err(create_unwritable_error()),
            (_, Shape::Absent) => Err(static_error!(Shape, "is none")),
            (_, Shape::Opaque) => fail(format_args!("is a {}, which is opaque", short_name())),
            _ => fail(format_args!("is a {}, not a single value", short_name())),
        }
    }
}

pub fn has_child(source: &WalkSource, name: &str) -> bool {
    let mut is_found = false;
    Walk::children_of(source, &mut |child| {
        is_found = child.text().eq_ignore_ascii_case(name);
        !is_found
    });
    is_found
}

fn create_unwritable_error() -> Error {
    static_error!(Denied, "is read-only: it is shared, or has no setter")
}

/// A Rust type's name without its module paths.
pub fn shorten_type_name(type_name: &str) -> String {
    let paths = type_name.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    paths.map(|path| path.rsplit("::").next().unwrap_or(path)).collect()
}
