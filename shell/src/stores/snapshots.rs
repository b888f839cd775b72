//! A *snapshot* is a copy of variables and of leaves in the game's state: all, or those that a pattern
//! selects.

use std::ops::ControlFlow;

use convar_core::internal::walk::{Node, Step};
use convar_core::internal::write::convert_value;
use convar_core::internal::{Entry, ErasedAccess, Value, registry};
use convar_core::{Data, Flags, Layer, Result, Variable};

use crate::path::data::{convert_container, convert_leaf};
use crate::path::descendants::NodeBudget;
use crate::path::place::Place;
use crate::path::read::{LeafValue, NodeKind};
use crate::state::roots::State;
use crate::support::name_map::NameMap;
use crate::support::pattern::NamePattern;

/// The layers that a console writes to.
pub const SNAPSHOT_LAYERS: [Layer; 2] = [Layer::User, Layer::Override];

pub struct Snapshot {
    pub variables: NameMap<VariableSnapshot>,
    /// Selects the variables that it holds, including those that are declared later.
    pub pattern: NamePattern,
    trees: Vec<Tree>,
}

/// The part of the state at and below one path.
struct Tree {
    root: Place<'static>,
    /// In pre-order. The root of the whole state has no node.
    nodes: Vec<NodeSnapshot>,
}

pub struct VariableSnapshot {
    /// It is a placeholder if the name was undeclared at the time.
    pub variable: &'static Variable,
    pub value: Value,
    pub pending_value: Option<Value>,
    /// The entry of each of [`SNAPSHOT_LAYERS`].
    pub entries: [Entry; 2],
}

impl VariableSnapshot {
    /// `value`, one of this snapshot's, in the type that the variable has now. It is `None` for a
    /// placeholder's text that the type rejects.
    pub fn convert_value(&self, value: &Value) -> Option<Value> {
        let is_unset = !self.variable.is_declared() && self.variable.ty().text(value).is_empty();
        convert_value(self.variable, value).ok().filter(|_| !is_unset)
    }
}

pub struct NodeSnapshot {
    depth: usize,
    step: Step<'static>,
    pub kind: NodeKind,
    pub flags: Flags,
    pub leaf: Option<LeafValue>,
}

/// Receives a node's path, and the node followed by its descendants. `Break` skips those.
type Visitor<'v, 's> = dyn FnMut(&mut Place<'static>, Subtree<'s>) -> Result<ControlFlow<()>> + 'v;

/// A node and all that follow it in pre-order.
#[derive(Clone, Copy)]
pub struct Subtree<'s>(&'s [NodeSnapshot]);

impl Snapshot {
    /// Copies the variables that `pattern` matches, and the state at and below each of `roots`.
    pub fn capture(state: &dyn State, pattern: NamePattern, roots: &[Place]) -> Result<Self> {
        let budget = &mut { NodeBudget::FULL };
        let trees = roots.iter().map(|root| Tree::capture(state, root, budget));
        let (trees, mut variables) = (trees.collect::<Result<_>>()?, NameMap::default());
        for variable in
            registry::list_all().into_iter().filter(|variable| pattern.matches(variable.name()))
        {
            let (value, pending_value) = (variable.get_value(), variable.get_pending_value());
            let entries = SNAPSHOT_LAYERS.map(|layer| variable.get_entry(layer));
            variables.insert(
                variable.name(),
                VariableSnapshot { variable, value, pending_value, entries },
            );
        }
        Ok(Self { variables, pattern, trees })
    }

    /// The paths at and below which it holds the state.
    pub fn iter_roots(&self) -> impl Iterator<Item = &Place<'static>> {
        self.trees.iter().map(|tree| &tree.root)
    }

    pub fn count_nodes(&self) -> usize {
        self.trees.iter().map(|tree| tree.nodes.len()).sum()
    }

    /// Visits the nodes in pre-order.
    pub fn visit_nodes<'s>(&'s self, visit: &mut Visitor<'_, 's>) -> Result<()> {
        for Tree { root, nodes } in &self.trees {
            let (mut place, mut max_depth) = (root.clone(), usize::MAX);
            for (index, node) in nodes.iter().enumerate() {
                if node.depth <= max_depth {
                    place.steps.truncate(node.depth - 1);
                    place.steps.push(node.step.clone());
                    let flow = visit(&mut place, Subtree(&nodes[index..]))?;
                    max_depth = if flow.is_break() { node.depth } else { usize::MAX };
                }
            }
        }
        Ok(())
    }
}

impl Tree {
    fn capture(state: &dyn State, root: &Place, budget: &mut NodeBudget) -> Result<Self> {
        let (mut root, mut nodes) = (root.to_static(), Vec::new());
        root.bind(state, None)?;
        let copy_node = |node: &Node| {
            (NodeKind::from_node(node), node.constraints.flags, LeafValue::from_node(node))
        };
        root.map_descendants(state, budget, copy_node, &mut |place, (kind, flags, leaf)| {
            if let Some(step) = place.steps.last().map(Step::to_static) {
                nodes.push(NodeSnapshot { depth: place.steps.len(), step, kind, flags, leaf });
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Self { root, nodes })
    }
}

impl<'s> Subtree<'s> {
    pub fn get_root(self) -> &'s NodeSnapshot {
        &self.0[0]
    }

    /// The data from which the root can be built again. Secret and opaque members are omitted.
    pub fn to_data(self) -> Option<Data> {
        let root = self.get_root();
        if let Some(leaf) = &root.leaf {
            return (!leaf.flags.contains(Flags::SECRET))
                .then(|| convert_leaf(leaf.ty, &leaf.value));
        }
        let descendants = (1..self.0.len()).take_while(|&index| self.0[index].depth > root.depth);
        let children = descendants.filter(|&index| self.0[index].depth == root.depth + 1);
        let to_entry = |index: usize| {
            Some((self.0[index].step.text().into_owned(), Self(&self.0[index..]).to_data()?))
        };
        convert_container(root.kind, children.filter_map(to_entry).collect())
    }
}
