//! Converts the value at a path to a tree of data, for JSON and for copies.

use convar_core::internal::walk::{Leaf, Shape};
use convar_core::internal::words::starts_quote;
use convar_core::internal::{JsonWriter, Type, Value, limits};
use convar_core::{Data, Error, ErrorKind, Flags, Kind, Number, Result, Words};

use super::descendants::{NodeBudget, PendingSteps, push_children};
use super::place::Place;
use super::read::{LeafValue, NodeKind, list_parts};
use crate::state::roots::State;

/// A leaf's `value` as data that parses back to it.
pub fn convert_leaf(ty: Type, value: &Value) -> Data {
    let text = ty.text(value);
    let is_plain = |number: Number| {
        !matches!(number, Number::Nanos(_))
            && number.to_f64().is_finite()
            && number.to_string() == text
    };
    match ty.kind() {
        Kind::Bool => Data::Bool(text == "true"),
        Kind::Optional if text == "none" => Data::Null,
        Kind::Integer | Kind::Float | Kind::Optional if ty.number(value).is_some_and(is_plain) => {
            Data::Number(text)
        }
        Kind::Vector | Kind::List | Kind::Color if let Some(parts) = list_parts(ty, value) => {
            Data::List(parts.iter().map(convert_part).collect())
        }
        _ => Data::Text(text),
    }
}

fn convert_part(part: &LeafValue) -> Data {
    match convert_leaf(part.ty, &part.value) {
        // A list quotes its items, so an option needs no quotes of its own.
        Data::Text(text) if part.ty.kind() == Kind::Optional && starts_quote(text.as_bytes()) => {
            Data::Text(Words::typed(&text).text().into())
        }
        data => data,
    }
}

/// The data of a node that is not a leaf, given that of its children. An opaque one has none.
pub fn convert_container(kind: NodeKind, children: Vec<(String, Data)>) -> Option<Data> {
    Some(match kind {
        NodeKind::Opaque | NodeKind::Leaf(_) => return None,
        NodeKind::Absent => Data::Null,
        NodeKind::List => Data::List(children.into_iter().map(|(_, data)| data).collect()),
        NodeKind::Record(Some(variant)) if children.is_empty() => Data::Text(variant.into()),
        NodeKind::Record(Some(variant)) => Data::Map(vec![(variant.into(), Data::Map(children))]),
        NodeKind::Record(None) | NodeKind::Map => Data::Map(children),
    })
}

/// Writes a leaf as [`convert_leaf`] converts it.
fn write_leaf(leaf: Leaf, key: Option<&str>, writer: &mut JsonWriter) {
    // A number that converts without text is printed as a plain, finite numeral.
    match leaf.number().filter(|number| leaf.ty.convert_number(*number).is_some()) {
        Some(number) => number.push_to(writer.begin_scalar(key)),
        None => writer.write_data(key, &convert_leaf(leaf.ty, &leaf.value())),
    }
}

impl Place<'_> {
    /// Writes what [`Place::export`] returns, without building the data of a struct or a collection.
    pub(crate) fn export_json(&mut self, state: &dyn State, writer: &mut JsonWriter) -> Result<()> {
        if !matches!(self.get_kind(state)?, NodeKind::Record(None) | NodeKind::List | NodeKind::Map)
        {
            return self.export(state).map(|data| writer.write_data(None, &data));
        }
        self.get_flags(state)?.check_readable().map_err(|error| error.about(&*self))?;
        let mut place = self.to_prefix(self.steps.len());
        place.write_json(state, None, writer, (&mut { NodeBudget::FULL }, &mut PendingSteps::new()))
    }

    fn write_json(
        &mut self,
        state: &dyn State,
        key: Option<&str>,
        writer: &mut JsonWriter,
        (budget, pending): (&mut NodeBudget, &mut PendingSteps),
    ) -> Result<()> {
        limits::check_depth("the path", self.steps.len())?;
        let start = pending.len();
        let container = self.read(state, |node| {
            match node.shape {
                _ if node.constraints.flags.contains(Flags::SECRET) => {}
                Shape::Leaf(leaf) => write_leaf(leaf, key, writer),
                Shape::Record(None) | Shape::List | Shape::Map => {
                    push_children(node, budget.0 + 1, pending);
                    return Ok(Some(NodeKind::from_node(node)));
                }
                _ => return Ok(Some(NodeKind::from_node(node))),
            }
            Ok(None)
        })?;
        let is_object = match container {
            None => return Ok(()),
            Some(NodeKind::List) => false,
            Some(NodeKind::Record(None) | NodeKind::Map) => true,
            Some(_) => {
                self.export_nested(state, budget)?.inspect(|data| writer.write_data(key, data));
                return Ok(());
            }
        };
        budget.spend(pending.len() - start)?;
        writer.begin_container(key, is_object);
        while pending.len() > start
            && let Some(step) = pending.pop()
        {
            self.steps.push(step.clone());
            let key = is_object.then(|| step.text());
            self.write_json(state, key.as_deref(), writer, (budget, pending))?;
            self.steps.pop();
        }
        writer.end_container();
        Ok(())
    }

    /// The value as data. Secret and opaque members are omitted.
    pub(crate) fn export(&mut self, state: &dyn State) -> Result<Data> {
        self.get_flags(state)?.check_readable().map_err(|error| error.about(&*self))?;
        let data = self.export_nested(state, &mut { NodeBudget::FULL })?;
        data.ok_or_else(|| Error::new(ErrorKind::Shape, "is opaque").about(&*self))
    }

    fn export_nested(
        &mut self,
        state: &dyn State,
        budget: &mut NodeBudget,
    ) -> Result<Option<Data>> {
        let (kind, flags, steps) = self.expand_node(state, budget)?;
        if flags.contains(Flags::SECRET) {
            return Ok(None);
        }
        if let NodeKind::Leaf(_) = kind {
            return self.read_leaf(state, |leaf| Some(convert_leaf(leaf.ty, &leaf.value())));
        }
        budget.spend(steps.len())?;
        let mut children = Vec::with_capacity(steps.len());
        for step in steps.into_vec() {
            let name =
                if kind == NodeKind::List { String::new() } else { step.text().into_owned() };
            self.steps.push(step);
            let (text, data) = (std::mem::take(&mut self.text), self.export_nested(state, budget));
            self.steps.pop();
            self.text = text;
            children.extend(data?.map(|data| (name, data)));
        }
        Ok(convert_container(kind, children))
    }
}
