//! A *template* is a Rust expression with holes. It is matched against source and filled in.
//!
//! | in a template | stands for |
//! |---|---|
//! | `Self` | any path of the type |
//! | `int`, `hex`, `f32`, `f64`, `text` | a hole for a literal token |
//! | `EaseDirection`, `EaseCurve` | a hole for a variant, whose argument is its discriminant |
//! | `_` | any expression |

use crate::primitive::{Primitive, format_integer, read_float, read_integer};
use crate::syntax::{Node, NodeKind, Path};

const EASE_DIRECTIONS: &str = "InOut In Out";
const EASE_CURVES: &str =
    "Linear Quadratic Cubic Quartic Quintic Sinusoidal Exponential Circular Elastic Back Bounce";

pub struct Template<'t> {
    text: &'t str,
    root: Node,
}

#[derive(Clone, Copy)]
pub enum Hole {
    Integer,
    Hex,
    /// The name of the Rust type.
    Float(&'static str),
    Text,
    /// The name of the enum, and its variants.
    Variant(&'static str, &'static str),
}

/// The result of matching a template.
#[derive(Default)]
pub struct Match<'n> {
    /// The path that stands for `Self`.
    pub self_path: Option<String>,
    /// Each hole, the node in it, and that node's argument.
    pub holes: Vec<(Hole, &'n Node, String)>,
}

impl Hole {
    fn from_node(node: &Node) -> Option<Self> {
        let NodeKind::Path(path) = &node.kind else { return None };
        Some(match &*path.name {
            "int" => Self::Integer,
            "hex" => Self::Hex,
            "f32" => Self::Float("f32"),
            "f64" => Self::Float("f64"),
            "text" => Self::Text,
            "EaseDirection" => Self::Variant("EaseDirection", EASE_DIRECTIONS),
            "EaseCurve" => Self::Variant("EaseCurve", EASE_CURVES),
            _ => return None,
        })
    }

    fn read_argument(self, node: &Node) -> Option<String> {
        match (self, &node.kind) {
            (Self::Integer | Self::Hex, _) => read_integer(node).map(String::from),
            (Self::Float(_), _) => read_float(node).map(String::from),
            (Self::Text, NodeKind::Text(text)) => Some(text.clone()),
            (Self::Variant(_, variants), NodeKind::Path(path)) => {
                Some(variants.split(' ').position(|variant| variant == path.name)?.to_string())
            }
            _ => None,
        }
    }

    /// Whether two arguments have the same value.
    pub fn are_equal(self, first: &str, second: &str) -> bool {
        self.format_argument(first, None) == self.format_argument(second, None)
    }

    /// The source of `argument`, in the style of `old`: a node and the text of its file.
    pub fn format_argument(self, argument: &str, old: Option<(&Node, &str)>) -> Option<String> {
        let primitive = match self {
            Self::Hex if old.is_none() => return Some(format_integer(argument, "0x")),
            Self::Integer | Self::Hex => Primitive::Integer(argument.into()),
            Self::Float("f32") => {
                Primitive::Float(format!("{:?}", argument.parse::<f32>().ok()?), "f32")
            }
            Self::Float(ty) => Primitive::Float(format!("{:?}", argument.parse::<f64>().ok()?), ty),
            Self::Text => Primitive::Text(argument.into()),
            Self::Variant(ty, variants) => {
                let qualifier = match old.map(|(node, _)| &node.kind) {
                    Some(NodeKind::Path(path)) if !path.qualifier.is_empty() => {
                        path.qualifier.clone()
                    }
                    _ => format!("convar::types::{ty}"),
                };
                return Some(format!(
                    "{qualifier}::{}",
                    variants.split(' ').nth(argument.parse().ok()?)?
                ));
            }
        };
        Some(primitive.to_source(old))
    }
}

impl<'t> Template<'t> {
    pub fn parse(text: &'t str) -> Self {
        let expression = syn::parse_str(text).expect("each template is an expression");
        Self { text, root: Node::from_syn(&expression) }
    }

    /// Returns `None` if `node` has another structure.
    pub fn find_match<'n>(&self, node: &'n Node) -> Option<Match<'n>> {
        let mut found = Match::default();
        match_node(&self.root, node, &mut found).map(|()| found)
    }

    /// The source with `self_path` and `arguments` filled in, or `None` if their number is wrong.
    pub fn fill(&self, self_path: &str, arguments: &[String]) -> Option<String> {
        let (mut text, mut pending) = (self.text.to_owned(), vec![&self.root]);
        let mut arguments = arguments.iter().rev();
        // The last hole is replaced first, so the ranges of the others stay valid.
        while let Some(node) = pending.pop() {
            pending.extend(&node.children);
            if let Some(hole) = Hole::from_node(node) {
                text.replace_range(
                    node.range.clone(),
                    &hole.format_argument(arguments.next()?, None)?,
                );
            }
        }
        let text =
            text.strip_prefix("Self").map(|rest| format!("{self_path}{rest}")).unwrap_or(text);
        arguments.next().is_none().then_some(text)
    }
}

fn match_node<'n>(pattern: &Node, node: &'n Node, found: &mut Match<'n>) -> Option<()> {
    if let Some(hole) = Hole::from_node(pattern) {
        found.holes.push((hole, node, hole.read_argument(node)?));
        return Some(());
    }
    match (&pattern.kind, &node.kind) {
        (NodeKind::Other, _) => return Some(()),
        (NodeKind::Struct(expected, names), NodeKind::Struct(actual, _)) => {
            match_path(expected, actual, found)?;
            let mut fields = names.iter().zip(&pattern.children);
            return fields
                .try_for_each(|(name, field)| match_node(field, node.find_field(name)?, found));
        }
        (NodeKind::Call(expected), NodeKind::Call(actual))
        | (NodeKind::Macro(expected), NodeKind::Macro(actual)) => {
            match_path(expected, actual, found)?
        }
        (NodeKind::Array, NodeKind::Repeat(length)) if *length == pattern.children.len() => {
            return pattern
                .children
                .iter()
                .try_for_each(|item| match_node(item, &node.children[0], found));
        }
        (expected, actual) => (expected == actual).then_some(())?,
    }
    (pattern.children.len() == node.children.len()).then_some(())?;
    pattern
        .children
        .iter()
        .zip(&node.children)
        .try_for_each(|(pattern, node)| match_node(pattern, node, found))
}

/// Only the last segments are compared, since the source may import a type under any path.
fn match_path(expected: &Path, actual: &Path, found: &mut Match) -> Option<()> {
    if expected.name == "Self" {
        found.self_path = Some(actual.to_source());
        return Some(());
    }
    if expected.qualifier == "Self" && !actual.qualifier.is_empty() {
        found.self_path = Some(actual.qualifier.clone());
    }
    (expected.name == actual.name).then_some(())
}
