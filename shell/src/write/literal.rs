//! Sets a place from a literal.

use convar_core::internal::ErasedAccess;
use convar_core::internal::walk::LeafMut;
use convar_core::{ConsoleType, Data, Error, ErrorKind, FieldData, Result, Variable, Words};
use convar_types::{List, Text};

use super::Writer;
use super::commit::{StateUpdate, VariableUpdate};
use crate::path::place::Place;
use crate::path::read::NodeKind;

impl Writer<'_> {
    /// Writes the literal `words` to `place`, or to each of its matches.
    #[inline]
    pub fn set_words(&mut self, place: &mut Place, words: Words) -> Result<()> {
        let result = match place.variable() {
            Some(variable) if place.steps.is_empty() => return self.set_variable(variable, words),
            None if !place.has_wildcard() => {
                self.commit_state(place, StateUpdate::Leaf(&mut |leaf| leaf.store_words(words)))
            }
            _ => return self.set_matches(place, words),
        };
        result.or_else(|error| self.set_container(place, words, error))
    }

    #[inline(always)]
    pub fn set_variable(&mut self, variable: &'static Variable, words: Words) -> Result<()> {
        let result = self.commit_variable(variable, VariableUpdate::Parse(words));
        result.map_err(|error| variable.add_error_context(error, Some(words)))
    }

    fn set_matches(&mut self, place: &mut Place, words: Words) -> Result<()> {
        let store = &mut |_, leaf: &mut LeafMut| leaf.store_words(words);
        let written = self.write_matches(place, store, &mut |writer, places, _, store| match (
            writer.write_leaves(places, false, store),
            places,
        ) {
            (Err(error), [place]) => writer.set_container(place, words, error),
            (result, _) => result,
        });
        written.map(drop)
    }

    /// Sets a struct, a collection, an enum or an `Option`, if the `error` of a write may only mean that
    /// the place is not a leaf.
    #[cold]
    fn set_container(&mut self, place: &mut Place, words: Words, error: Error) -> Result<()> {
        if !matches!(error.kind(), ErrorKind::Shape | ErrorKind::Value) {
            return Err(error);
        }
        let (kind, is_optional) = place.read(self.state, |node| {
            Ok((NodeKind::from_node(node), node.constraints.is_optional))
        })?;
        let parse_items = || List::<Text>::set(Words::typed(&words.text()), &FieldData::None);
        let data = match kind {
            _ if (is_optional || kind == NodeKind::Absent)
                && words.source().eq_ignore_ascii_case("none") =>
            {
                Data::Null
            }
            NodeKind::Leaf(_) | NodeKind::Opaque | NodeKind::Map => return Err(error),
            NodeKind::Record(Some(_)) | NodeKind::Absent => {
                let result = self.import(place, &Data::Text(words.text().into()));
                let items: Vec<_> = parse_items()?.into_iter().map(Data::Text).collect();
                match &items[..] {
                    _ if result.is_ok() || items.len() < 2 => return result,
                    [Data::Text(variant), members @ ..] if kind != NodeKind::Absent => {
                        Data::Map(vec![(variant.clone(), Data::List(members.to_vec()))])
                    }
                    _ => Data::List(items),
                }
            }
            NodeKind::Record(None) | NodeKind::List => {
                let items = parse_items()?;
                let mut leaves = place.list_leaves(self.state, items.len() + 1)?;
                if kind != NodeKind::List && leaves.len() == items.len() {
                    return self.write_leaves(&mut leaves, false, &mut |index, leaf| {
                        leaf.store_words(Words::verbatim(&items[index]))
                    });
                }
                Data::List(items.into_iter().map(Data::Text).collect())
            }
        };
        self.import(place, &data)
    }
}
