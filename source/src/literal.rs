//! Converts between the literals and the values of any console type.

use std::ops::Range;

use convar_core::Words;
use convar_core::internal::composition::{Composition, Container, ContainerKind};
use convar_core::internal::walk::shorten_type_name;
use convar_core::internal::{Type, Value};

use crate::forms::{Form, list_forms};
use crate::primitive::{Primitive, find_text_node, read_integer, read_primitive};
use crate::syntax::{Node, NodeKind, TypeNode};
use crate::template::{Match, Template};

/// A range of a file, and its replacement.
pub type Splice = (Range<usize>, String);

/// The value of `node`, or `None` if it is not a literal of `ty`.
pub fn read_literal(ty: Type, node: &Node) -> Option<Value> {
    let rust_type = ty.describe_rust_type();
    let text = match &rust_type.composition {
        Composition::Container(container) => {
            let items = list_item_nodes(container, node)?.into_iter().enumerate();
            let items =
                items.map(|(index, item)| read_literal(get_item_type(container, index), item));
            return (container.join)(&items.collect::<Option<Vec<_>>>()?);
        }
        Composition::Enum(variants) => {
            let NodeKind::Path(path) = &node.kind else { return None };
            let index = variants.split(' ').position(|variant| variant == path.name)?;
            ty.choices().into_iter().nth(index)?
        }
        Composition::Flags(flags) => read_bits(flags, node)?.to_string(),
        Composition::Atomic if let Some(value) = read_primitive(ty, node) => return Some(value),
        Composition::Atomic => {
            let forms = list_forms(&rust_type);
            let (form, found) = find_form(&forms, node)?;
            (form.decode)(&found.holes.into_iter().map(|hole| hole.2).collect::<Vec<_>>())?
        }
    };
    ty.parse(Words::verbatim(text.trim())).ok()
}

fn find_form<'f, 'n>(forms: &'f [Form], node: &'n Node) -> Option<(&'f Form, Match<'n>)> {
    forms.iter().find_map(|form| Some((form, Template::parse(&form.template).find_match(node)?)))
}

fn get_item_type(container: &Container, index: usize) -> Type {
    container.item_types[index.min(container.item_types.len() - 1)]
}

fn list_item_nodes<'n>(container: &Container, node: &'n Node) -> Option<Vec<&'n Node>> {
    match (container.kind, &node.kind) {
        (ContainerKind::Option, NodeKind::Path(path)) => (path.name == "None").then(Vec::new),
        (ContainerKind::Option, _) => {
            node.is_call_of("Some").then(|| node.children.iter().collect())
        }
        _ => node.list_items(),
    }
}

fn read_bits(flags: &[(&str, u128)], node: &Node) -> Option<u128> {
    let read_union =
        || node.children.iter().try_fold(0, |bits, child| Some(bits | read_bits(flags, child)?));
    match &node.kind {
        NodeKind::Path(path) if !path.qualifier.is_empty() => {
            flags.iter().find(|flag| flag.0 == path.name).map(|flag| flag.1)
        }
        NodeKind::BitOr => read_union(),
        NodeKind::Method(name) if name == "union" => read_union(),
        _ if node.is_call_of("empty") => Some(0),
        _ if node.is_call_of("all") => Some(flags.iter().fold(0, |bits, flag| bits | flag.1)),
        _ if node.is_call_of("from_bits_retain") => {
            read_integer(node.children.first()?)?.parse().ok()
        }
        _ => None,
    }
}

/// What a literal's position in the source requires of it.
#[derive(Clone, Copy, Default)]
pub struct Position<'p> {
    /// The declared type, if the source states it.
    pub declared_type: Option<&'p TypeNode>,
    /// Whether it must be a `String` or a `Vec`, rather than the `&str` or slice of a constant.
    pub is_owned: bool,
    /// Whether the literal is only shown, so that a type whose path is unknown may have its bare name.
    pub is_suggestion: bool,
}

impl Position<'_> {
    fn to_item(self, index: usize) -> Self {
        Self { declared_type: self.declared_type.and_then(|ty| ty.get_item(index)), ..self }
    }

    /// A path that names `ty` at this position.
    fn find_type_path(self, ty: Type) -> Option<String> {
        if let Some(path) = self.declared_type.and_then(|ty| ty.path.as_ref()) {
            return Some(path.to_source());
        }
        let rust_type = ty.describe_rust_type();
        let name = match rust_type.composition {
            Composition::Atomic => shorten_type_name(rust_type.name.split('<').next()?),
            _ => ty.info.name(),
        };
        let module = match rust_type.name.split("::").collect::<Vec<_>>()[..] {
            _ if self.is_suggestion => return Some(name),
            ["core", module, ..] => format!("std::{module}"),
            ["convar_types", "colors", ..] => "convar".into(),
            ["convar_types", ..] => "convar::types".into(),
            ["jiff", "civil", ..] => "jiff::civil".into(),
            [library @ ("glam" | "jiff" | "mint" | "uuid"), ..] => library.into(),
            _ => return None,
        };
        Some(format!("{module}::{name}"))
    }
}

/// A literal for `value`, or `None` if `ty` has none or its path is unknown. `old_path` is the path
/// that the previous literal had for the type.
pub fn format_value(
    ty: Type,
    value: &Value,
    position: Position,
    old_path: Option<String>,
) -> Option<String> {
    let rust_type = ty.describe_rust_type();
    let get_path = || old_path.clone().or_else(|| position.find_type_path(ty));
    match &rust_type.composition {
        Composition::Container(container) => {
            let format_item = |(index, item)| {
                format_value(get_item_type(container, index), item, position.to_item(index), None)
            };
            let items = (container.split)(value);
            let items =
                items.iter().enumerate().map(format_item).collect::<Option<Vec<_>>>()?.join(", ");
            Some(match container.kind {
                ContainerKind::Array => format!("[{items}]"),
                ContainerKind::List if position.is_owned => format!("vec![{items}]"),
                ContainerKind::List => format!("&[{items}]"),
                ContainerKind::Option if items.is_empty() => "None".into(),
                ContainerKind::Option => format!("Some({items})"),
                ContainerKind::Tuple => format!("({items})"),
            })
        }
        Composition::Enum(variants) => {
            let text = ty.text(value);
            let index = ty.choices().iter().position(|choice| *choice == text)?;
            Some(format!("{}::{}", get_path()?, escape_keyword(variants.split(' ').nth(index)?)))
        }
        Composition::Flags(flags) => Some(format_flags(flags, &ty.text(value), &get_path()?)),
        Composition::Atomic => match Primitive::from_value(ty, value) {
            Some(text @ Primitive::Text(_)) if position.is_owned => {
                Some(text.to_source(None) + ".into()")
            }
            Some(primitive) => Some(primitive.to_source(None)),
            None => {
                let (text, path) = (ty.text(value), get_path()?);
                let fill = |form: &Form| {
                    Template::parse(&form.template).fill(&path, &(form.encode)(&text)?)
                };
                list_forms(&rust_type).iter().find_map(fill)
            }
        },
    }
}

fn escape_keyword(identifier: &str) -> String {
    let is_keyword = identifier == "gen" || syn::parse_str::<syn::Ident>(identifier).is_err();
    format!("{}{identifier}", if is_keyword { "r#" } else { "" })
}

/// `text` is the console text of a flag set. The operator `|` is not `const`, so this calls `union`.
fn format_flags(flags: &[(&str, u128)], text: &str, path: &str) -> String {
    let format_word = |word: &str| match flags.iter().find(|flag| flag.0.eq_ignore_ascii_case(word))
    {
        Some((name, _)) => format!("{path}::{}", escape_keyword(name)),
        None if word == "none" => format!("{path}::empty()"),
        None => format!("{path}::from_bits_retain({word})"),
    };
    let operands = text.split('|').map(format_word);
    operands.reduce(|union, operand| format!("{union}.union({operand})")).unwrap_or_default()
}

/// The smallest splices that make the literal `node` of the file `text` state `value`. It returns
/// `None` where [`format_value`] does.
pub fn rewrite_literal(
    ty: Type,
    value: &Value,
    (node, text): (&Node, &str),
    position: Position,
) -> Option<Vec<Splice>> {
    if read_literal(ty, node).is_some_and(|old| ty.are_equal(&old, value)) {
        return Some(Vec::new());
    }
    let (rust_type, mut old_path) = (ty.describe_rust_type(), None);
    match &rust_type.composition {
        Composition::Container(container) => {
            let (old_items, items) = (list_item_nodes(container, node)?, (container.split)(value));
            let rewrite_item = |(index, (item, old_item))| {
                rewrite_literal(
                    get_item_type(container, index),
                    item,
                    (old_item, text),
                    position.to_item(index),
                )
            };
            if old_items.len() == items.len() {
                let splices =
                    items.iter().zip(old_items.iter().copied()).enumerate().map(rewrite_item);
                let splices = splices.collect::<Option<Vec<_>>>()?;
                // The items of `[item; length]` are one node, so they must all change alike.
                let is_repeated =
                    matches!(old_items[..], [first, second, ..] if std::ptr::eq(first, second));
                match is_repeated {
                    false => return Some(splices.concat()),
                    true if splices.iter().all(|other| *other == splices[0]) => {
                        return splices.into_iter().next();
                    }
                    true => {}
                }
            }
        }
        Composition::Enum(_) | Composition::Flags(_) => old_path = find_qualifier(node),
        Composition::Atomic if let Some(primitive) = Primitive::from_value(ty, value) => {
            let token = find_text_node(node);
            if !token.is_call_of("new") {
                return Some(vec![(token.range.clone(), primitive.to_source(Some((token, text))))]);
            }
            // A constant `String::new()` has the cell `Heap`, which takes no `&str`.
            position.is_owned.then_some(())?;
        }
        Composition::Atomic => {
            let forms = list_forms(&rust_type);
            let (form, found) = find_form(&forms, node)?;
            let splices = (form.encode)(&ty.text(value))
                .and_then(|arguments| rewrite_arguments(&found, &arguments, text));
            if splices.is_some() {
                return splices;
            }
            old_path = found.self_path;
        }
    }
    Some(vec![(node.range.clone(), format_value(ty, value, position, old_path)?)])
}

/// Returns `None` if `arguments` do not fit the holes.
fn rewrite_arguments(found: &Match, arguments: &[String], text: &str) -> Option<Vec<Splice>> {
    (arguments.len() == found.holes.len()).then_some(())?;
    let mut splices = Vec::new();
    for (&(hole, node, ref old), new) in found.holes.iter().zip(arguments) {
        if !hole.are_equal(old, new) {
            // The holes of `[item; length]` are one node.
            (found.holes.iter().filter(|other| std::ptr::eq(other.1, node)).count() == 1)
                .then_some(())?;
            splices.push((node.range.clone(), hole.format_argument(new, Some((node, text)))?));
        }
    }
    Some(splices)
}

/// The type's path in a literal of an enum or a flag set.
fn find_qualifier(node: &Node) -> Option<String> {
    match &node.kind {
        NodeKind::Path(path) | NodeKind::Call(path) => {
            Some(path.qualifier.clone()).filter(|qualifier| !qualifier.is_empty())
        }
        _ => find_qualifier(node.children.first()?),
    }
}
