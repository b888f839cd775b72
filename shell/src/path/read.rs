//! Reads the node at the end of a path.

use convar_core::internal::walk::{
    Failure, Leaf, Mode, Node, Operation, Relocator, Shape, Step, Traversal,
};
use convar_core::internal::{ErasedAccess, Privilege, Type, Value, sort_by};
use convar_core::{Error, ErrorKind, Flags, Kind, Number, Result, Walk};
use smallvec::SmallVec;

use super::place::Place;
use crate::state::roots::State;
use crate::support::staged_reads::get_visible_value;

pub type ChildSteps = SmallVec<[Step<'static>; 8]>;

/// The category of a node, without a borrow of it.
#[derive(Clone, Copy, PartialEq)]
pub enum NodeKind {
    Leaf(Kind),
    /// A struct, or the named variant of an enum.
    Record(Option<&'static str>),
    List,
    Map,
    Absent,
    Opaque,
}

impl NodeKind {
    #[inline]
    pub fn from_node(node: &Node) -> Self {
        match node.shape {
            Shape::Leaf(leaf) => Self::Leaf(leaf.ty.kind()),
            Shape::Record(variant) => Self::Record(variant),
            Shape::List => Self::List,
            Shape::Map => Self::Map,
            Shape::Absent => Self::Absent,
            Shape::Opaque => Self::Opaque,
        }
    }
}

/// A copy of a leaf.
#[derive(Clone)]
pub struct LeafValue {
    pub ty: Type,
    pub value: Value,
    pub flags: Flags,
}

impl LeafValue {
    #[inline]
    pub fn from_node(node: &Node) -> Option<Self> {
        let Shape::Leaf(leaf) = node.shape else { return None };
        Some(Self { ty: leaf.ty, value: leaf.value(), flags: node.constraints.flags })
    }

    pub fn is_equal_to(&self, other: &Self) -> bool {
        self.ty.info.is_same_type(other.ty.info) && self.ty.are_equal(&self.value, &other.value)
    }

    pub fn to_text(&self) -> String {
        self.ty.text(&self.value)
    }
}

/// How a path is read.
#[derive(Default)]
pub struct ReadOptions<'r> {
    /// Visits a leaf as the container of its parts.
    pub opens_leaf: bool,
    /// An error is only examined for its kind, so it gets no path or details.
    pub is_quiet: bool,
    pub relocator: Option<&'r mut Relocator>,
}

pub fn create_shape_error() -> Error {
    Error::new(ErrorKind::Shape, "is not a single value")
}

/// The first `max_count` children of `node`. The keys of a secret map are part of the secret.
pub fn list_children(node: &Node, max_count: usize) -> ChildSteps {
    let (mut children, is_map) = (ChildSteps::new(), matches!(node.shape, Shape::Map));
    if is_map && node.constraints.flags.contains(Flags::SECRET) {
        return children;
    }
    (node.children)(&mut |step| {
        children.extend((children.len() < max_count).then_some(step));
        children.len() < max_count
    });
    if is_map {
        // The order of a hash map differs from run to run.
        let numbers = children.iter().map(|step| step.text().parse::<i128>().ok());
        let mut keyed: Vec<_> = numbers.zip(children.iter().cloned()).collect();
        sort_by(&mut keyed, |a, b| a.0.cmp(&b.0).then_with(|| a.1.text().cmp(&b.1.text())));
        return keyed.into_iter().map(|(_, step)| step).collect();
    }
    children
}

pub fn count_children(node: &Node) -> usize {
    let mut count = 0;
    (node.children)(&mut |_| {
        count += 1;
        true
    });
    count
}

#[inline(always)]
fn traverse(
    steps: &mut [Step],
    ReadOptions { opens_leaf, is_quiet, relocator }: ReadOptions,
    root: &dyn Fn(&mut Walk) -> Result<()>,
    visit: &mut dyn FnMut(&Node) -> Result<()>,
) -> Result<bool, Failure> {
    let mode = if is_quiet { Mode::Quiet } else { Mode::Normal };
    let operation = if opens_leaf { Operation::ReadParts(visit) } else { Operation::Read(visit) };
    Traversal { mode, relocator, ..Traversal::new(Privilege::Player) }.run(steps, operation, root)
}

/// The leaf that `steps` lead to in `whole`, a value of the type `ty`.
pub fn read_part(ty: Type, whole: &Value, steps: &mut [Step]) -> Result<LeafValue> {
    let mut part = None;
    traverse(steps, ReadOptions::default(), &|walk| ty.walk(whole, walk), &mut |node| {
        part = LeafValue::from_node(node);
        Ok(())
    })?;
    part.ok_or_else(create_shape_error)
}

/// The parts of `whole`, a value of the type `ty`, unless it is opaque.
pub fn list_parts(ty: Type, whole: &Value) -> Option<Vec<LeafValue>> {
    let (mut steps, options) = (None, ReadOptions { opens_leaf: true, ..ReadOptions::default() });
    let visit = &mut |node: &Node| {
        steps = (!matches!(node.shape, Shape::Opaque)).then(|| list_children(node, usize::MAX));
        Ok(())
    };
    traverse(&mut [], options, &|walk| ty.walk(whole, walk), visit).ok()?;
    steps?.into_iter().map(|step| read_part(ty, whole, &mut [step]).ok()).collect()
}

impl Place<'_> {
    /// Calls `visit` with the node at this path, and binds the path's steps.
    #[inline]
    pub(crate) fn read_with<T>(
        &mut self,
        state: &dyn State,
        options: ReadOptions,
        mut visit: impl FnMut(&Node) -> Result<T>,
    ) -> Result<T> {
        let mut output = None;
        self.visit_node(state, options, &mut |node| visit(node).map(|value| output = Some(value)))?;
        output.ok_or_else(|| {
            Error::new(ErrorKind::Shape, "its `Inspect` never ended the walk").about(&*self)
        })
    }

    fn visit_node(
        &mut self,
        state: &dyn State,
        options: ReadOptions,
        visit: &mut dyn FnMut(&Node) -> Result<()>,
    ) -> Result<()> {
        let (variable, is_quiet) = (self.variable(), options.is_quiet);
        let root = |walk: &mut Walk| match variable {
            Some(variable) => {
                walk.constrain(variable.get_constraints());
                variable.ty().walk(&get_visible_value(variable), walk)
            }
            None => state.read(walk),
        };
        match traverse(&mut self.steps, options, &root, visit) {
            Ok(_) => Ok(()),
            Err(failure) if is_quiet => Err(failure.error),
            Err(failure) => Err(self.attach_path(failure)),
        }
    }

    #[inline]
    pub(crate) fn read<T>(
        &mut self,
        state: &dyn State,
        visit: impl FnMut(&Node) -> Result<T>,
    ) -> Result<T> {
        self.read_with(state, ReadOptions::default(), visit)
    }

    /// The leaf at this path in the state, if it is a plain number that may be displayed.
    #[inline]
    pub(crate) fn read_number(
        &mut self,
        state: &dyn State,
        relocator: &mut Relocator,
    ) -> Option<Number> {
        let mut number = None;
        let traversal = Traversal {
            mode: Mode::Quiet,
            relocator: Some(relocator),
            ..Traversal::new(Privilege::Player)
        };
        if self.root.is_none() {
            let operation = Operation::ReadNumber(&mut number);
            traversal.run(&mut self.steps, operation, |walk| state.read(walk)).ok()?;
        }
        number
    }

    /// Binds the steps. Fails, quietly, if the path leads nowhere.
    pub(crate) fn bind(
        &mut self,
        state: &dyn State,
        relocator: Option<&mut Relocator>,
    ) -> Result<()> {
        self.visit_node(
            state,
            ReadOptions { is_quiet: true, relocator, opens_leaf: false },
            &mut |_| Ok(()),
        )
    }

    /// Calls `visit` with the leaf at this path, unless it is a secret.
    pub(crate) fn read_leaf<T>(
        &mut self,
        state: &dyn State,
        mut visit: impl FnMut(Leaf) -> T,
    ) -> Result<T> {
        self.read(state, |node| match node.shape {
            Shape::Leaf(leaf) => node.constraints.flags.check_readable().map(|()| visit(leaf)),
            _ => Err(create_shape_error()),
        })
    }

    /// A copy of the leaf at this path, even if it is a secret.
    pub(crate) fn copy_leaf(
        &mut self,
        state: &dyn State,
        relocator: &mut Relocator,
    ) -> Result<LeafValue> {
        let options = ReadOptions { relocator: Some(relocator), ..ReadOptions::default() };
        self.read_with(state, options, |node| {
            LeafValue::from_node(node).ok_or_else(create_shape_error)
        })
    }

    /// The leaf that this path leads to in `whole`, a value of its variable.
    pub(crate) fn read_part(&mut self, whole: &Value) -> Result<LeafValue> {
        let variable = self.variable().ok_or_else(create_shape_error)?;
        let part = read_part(variable.ty(), whole, &mut self.steps)
            .map_err(|error| error.about(&*self))?;
        Ok(LeafValue { flags: variable.flags(), ..part })
    }

    pub(crate) fn get_kind(&mut self, state: &dyn State) -> Result<NodeKind> {
        self.read(state, |node| Ok(NodeKind::from_node(node)))
    }

    pub(crate) fn get_flags(&mut self, state: &dyn State) -> Result<Flags> {
        if let Some(variable) = self.whole_variable() {
            return Ok(variable.flags());
        }
        self.read(state, |node| Ok(node.constraints.flags))
    }

    /// The console type, if the node is a leaf.
    pub(crate) fn get_leaf_type(&mut self, state: &dyn State) -> Result<Option<Type>> {
        if let Some(variable) = self.whole_variable() {
            return Ok(Some(variable.ty()));
        }
        self.read(state, |node| {
            Ok(if let Shape::Leaf(leaf) = node.shape { Some(leaf.ty) } else { None })
        })
    }

    /// The steps to the first `max_count` children, or to a leaf's parts.
    pub(crate) fn list_children(
        &mut self,
        state: &dyn State,
        max_count: usize,
    ) -> Result<ChildSteps> {
        let options = ReadOptions { opens_leaf: true, ..ReadOptions::default() };
        self.read_with(state, options, |node| Ok(list_children(node, max_count)))
    }

    /// Whether the path starts at a variable, or at a member that the state has.
    pub(crate) fn has_known_root(&self, state: &dyn State) -> bool {
        let (None, Some(first)) = (self.root, self.steps.first()) else { return true };
        let options = ReadOptions { is_quiet: true, ..ReadOptions::default() };
        let result =
            traverse(&mut [first.clone()], options, &|walk| state.read(walk), &mut |_| Ok(()));
        result.err().is_none_or(|failure| failure.remaining_step_count == 0)
    }
}
