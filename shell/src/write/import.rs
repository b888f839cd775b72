//! Sets a place from a tree of data: for JSON, for copies, and for TOML and JSON config files.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use convar_config::DataReader;
use convar_core::internal::Value;
use convar_core::internal::names::matches_choice;
use convar_core::internal::walk::{Edit, Shape, Step};
use convar_core::{Data, Error, ErrorKind, Kind, Result};

use super::Writer;
use super::commit::StateUpdate;
use crate::path::place::Place;
use crate::path::read::{NodeKind, count_children};

impl Writer<'_> {
    /// Makes `place` equal to `data`. What exists is written in place, so members that the data does
    /// not name, such as opaque ones, stay unchanged.
    pub fn import(&mut self, place: &mut Place, data: &Data) -> Result<()> {
        // The caller's path stays unbound, since the data may change an id on it.
        self.import_node(&mut place.reborrow(), data)
    }

    /// [`Writer::import`] for the value that `reader` is at. It holds the data of one element at a time.
    pub fn import_stream(&mut self, place: &mut Place, reader: &mut dyn DataReader) -> Result<()> {
        let (kind, mut is_first) = (place.reborrow().get_kind(self.state)?, true);
        match kind {
            NodeKind::Record(None) if reader.enter(true)? => {
                while let Some(name) = reader.next_key(std::mem::take(&mut is_first))? {
                    self.import_stream(&mut place.reborrow().to_child(Step::Name(&name)), reader)?;
                }
                Ok(())
            }
            NodeKind::List if reader.enter(false)? => {
                self.import_list(&mut place.reborrow(), &mut || {
                    let has_item = reader.next_item(std::mem::take(&mut is_first))?;
                    has_item.then(|| reader.read_data().map(Cow::Owned)).transpose()
                })
            }
            _ => self.import(place, &reader.read_data()?),
        }
    }

    /// One path serves for all nodes. It has the same length afterward, unless this fails.
    fn import_node<'a>(&mut self, place: &mut Place<'a>, data: &'a Data) -> Result<()> {
        let (is_in_state, mut new_value) = (place.variable().is_none(), None);
        if !matches!(data, Data::Map(_)) {
            self.restore_frozen(place);
        }
        let (kind, is_optional, is_equal) = place.read(self.state, |node| {
            let mut is_equal = false;
            if let Shape::Leaf(leaf) = node.shape
                && is_in_state
            {
                new_value = data.as_words(leaf.ty.kind(), |words| leaf.ty.parse(words)).ok();
                is_equal = node.constraints.flags.check_readable().is_ok()
                    && new_value.as_ref().is_some_and(|new| leaf.ty.are_equal(new, &leaf.value()));
            }
            Ok((NodeKind::from_node(node), node.constraints.is_optional, is_equal))
        })?;
        match (kind, data) {
            (NodeKind::Absent, Data::Null) => Ok(()),
            (_, Data::Null) if is_optional => self.apply_edit(place, Edit::Clear),
            // Data that repeats the value of a protected member is not an attempt to write it.
            _ if is_equal => Ok(()),
            (NodeKind::Leaf(kind), _) => self.import_leaf(place, (kind, data), new_value),
            (NodeKind::Record(Some(variant)), Data::Map(entries))
                if let [(name, members)] = &entries[..]
                    && matches_choice(variant, name) =>
            {
                self.import_members(place, members)
            }
            (NodeKind::Absent | NodeKind::Record(Some(_)), _) => {
                self.apply_edit(place, Edit::Add(None, data.clone()))
            }
            (NodeKind::Record(None), _) => self.import_members(place, data),
            (NodeKind::List, Data::List(items)) => {
                let mut items = items.iter();
                self.import_list(place, &mut || Ok(items.next().map(Cow::Borrowed)))
            }
            (NodeKind::Map, Data::Map(entries)) => self.import_map(place, entries),
            (NodeKind::List, _) => Err(Error::expected("a list").about(&*place)),
            (NodeKind::Map, _) => Err(Error::expected("a table").about(&*place)),
            (NodeKind::Opaque, _) => Err(Error::new(ErrorKind::Shape, "is opaque").about(&*place)),
        }
    }

    /// `new_value` is the parsed `data`. If it is rejected, the text is too, with an error that quotes it.
    fn import_leaf(
        &mut self,
        place: &mut Place,
        (kind, data): (Kind, &Data),
        new_value: Option<Value>,
    ) -> Result<()> {
        if let Some(value) = &new_value
            && self.commit_state(place, StateUpdate::Leaf(&mut |leaf| leaf.store(value))).is_ok()
        {
            return Ok(());
        }
        data.as_words(kind, |words| self.set_words(place, words))
            .map_err(|error| error.about(&*place))
    }

    fn import_child<'a>(
        &mut self,
        place: &mut Place<'a>,
        step: Step<'a>,
        data: &'a Data,
    ) -> Result<()> {
        let text = std::mem::take(&mut place.text);
        place.steps.push(step);
        self.import_node(place, data)?;
        place.steps.pop();
        // A write to an element's id leaves its position valid.
        place.unbind_identities(place.steps.len().saturating_sub(1));
        place.text = text;
        Ok(())
    }

    fn import_members<'a>(&mut self, place: &mut Place<'a>, data: &'a Data) -> Result<()> {
        if let Data::Map(entries) = data {
            return entries
                .iter()
                .try_for_each(|(name, data)| self.import_child(place, Step::Name(name), data));
        }
        let members = place.list_children(self.state, usize::MAX)?;
        match data {
            Data::List(items) if items.len() == members.len() => {
                let mut pairs = members.into_iter().zip(items);
                pairs.try_for_each(|(step, data)| self.import_child(place, step, data))
            }
            _ => {
                let names: Vec<_> = members.iter().map(Step::text).collect();
                Err(Error::expected(format_args!("values for {}", names.join(", "))).about(&*place))
            }
        }
    }

    /// Elements with an id are matched by it, so that none gets the hidden members of another.
    fn import_list<'d>(
        &mut self,
        place: &mut Place,
        read_item: &mut dyn FnMut() -> Result<Option<Cow<'d, Data>>>,
    ) -> Result<()> {
        let mut length = place.read(self.state, |node| Ok(count_children(node)))?;
        let list = place.to_static();
        let get_element = |index: usize| list.to_child(Step::Index(index as i64));
        let members = get_element(0).list_children(self.state, usize::MAX).unwrap_or_default();
        let id_step =
            members.into_iter().find(|step| step.member().is_some_and(|member| member.is_id));
        let read_id = |index| {
            let mut id = get_element(index).to_child(id_step.clone()?);
            id.read_leaf(self.state, |leaf| leaf.ty.text(&leaf.value())).ok()
        };
        let mut ids: Vec<_> = (0..length).map(read_id).collect();
        let mut indices: HashMap<_, _> = ids
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(index, id)| Some((id.clone()?, index)))
            .collect();
        let mut index = 0;
        while let Some(data) = read_item()? {
            let existing_index = match id_step.as_ref().and_then(|step| find_id(&data, step)) {
                Some(id) => indices.remove(id).filter(|existing_index| *existing_index >= index),
                None => Some(index).filter(|index| *index < length),
            };
            match existing_index {
                Some(index) => {
                    self.import_child(&mut place.reborrow(), Step::Index(index as i64), &data)?
                }
                None => {
                    self.apply_edit(place, Edit::Add(None, data.into_owned()))?;
                    ids.push(None);
                    length += 1;
                }
            }
            let source_index = existing_index.unwrap_or(length - 1);
            if source_index != index {
                self.apply_edit(place, Edit::Exchange(source_index, index))?;
                ids.swap(source_index, index);
                indices.extend(
                    ids[source_index].clone().map(|displaced_id| (displaced_id, source_index)),
                );
            }
            index += 1;
        }
        if index == length {
            return Ok(());
        }
        // The steps carry the identities, by which the freezes on those elements are found.
        let surplus = place.list_children(self.state, usize::MAX)?.into_iter().skip(index);
        surplus.rev().try_for_each(|step| self.apply_edit(place, Edit::Remove(step)))
    }

    fn import_map<'a>(
        &mut self,
        place: &mut Place<'a>,
        entries: &'a [(String, Data)],
    ) -> Result<()> {
        let new_keys: HashSet<&str> = entries.iter().map(|(key, _)| key.as_str()).collect();
        let mut existing_keys = HashSet::new();
        for step in place.list_children(self.state, usize::MAX)? {
            match new_keys.get(&*step.text()) {
                Some(key) => drop(existing_keys.insert(*key)),
                None => self.apply_edit(place, Edit::Remove(step))?,
            }
        }
        entries.iter().try_for_each(|(key, data)| match existing_keys.insert(key) {
            true => self.apply_edit(place, Edit::Add(Some(key.clone()), data.clone())),
            false => self.import_child(place, Step::key(key), data),
        })
    }

    /// Adds the items or entries of `data` to the collection at `place`.
    pub fn append(&mut self, place: &mut Place, data: Data) -> Result<()> {
        let error = match (place.get_kind(self.state)?, data) {
            (NodeKind::List, Data::List(items)) => {
                return items
                    .into_iter()
                    .try_for_each(|item| self.apply_edit(place, Edit::Add(None, item)));
            }
            (NodeKind::Map, Data::Map(entries)) => {
                return entries.into_iter().try_for_each(|(key, item)| {
                    self.apply_edit(place, Edit::Add(Some(key), item))
                });
            }
            (NodeKind::Leaf(Kind::List), Data::List(items)) => match place.export(self.state)? {
                Data::List(existing) => {
                    return self.import(place, &Data::List([existing, items].concat()));
                }
                _ => Error::new(ErrorKind::Shape, "has no elements"),
            },
            (NodeKind::List | NodeKind::Leaf(Kind::List), _) => Error::expected("a list"),
            (NodeKind::Map, _) => Error::expected("a table"),
            _ => Error::new(
                ErrorKind::Shape,
                "is not a collection, so nothing can be appended to it",
            ),
        };
        Err(error.about(&*place))
    }
}

/// The text of the member that `id_step` names, in the data of an element.
fn find_id<'d>(data: &'d Data, id_step: &Step) -> Option<&'d str> {
    let Data::Map(entries) = data else { return None };
    match &entries.iter().find(|(name, _)| id_step.is_named(name))?.1 {
        Data::Text(text) | Data::Number(text) => Some(text),
        _ => None,
    }
}
