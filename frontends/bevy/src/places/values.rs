//! Walks through reflected values.

use std::borrow::Cow;

use bevy::prelude::*;
use bevy::reflect::list::List;
use bevy::reflect::map::Map;
use bevy::reflect::{ReflectMut, ReflectRef};
use convar::inspect::{Bound, Children, Edit, Held, Shape, Step, Walk};
use convar::{Error, ErrorKind, Inspect, Result};

use super::constraints::constrain_field;
use super::leaves::Leaf;
use super::{absent, arrive, enums};

/// Where a walk goes on from a value.
pub(super) enum Next {
    /// It has ended.
    Nowhere,
    /// The field or element at this position.
    At(usize),
    Key(Bound<Box<dyn Reflect>>),
}

pub(super) fn read(value: &dyn PartialReflect, walk: &mut Walk) -> Result<()> {
    if let Some(leaf) = Leaf::of(value) {
        return (leaf.read)(value, walk);
    }
    if walk.is_visiting_elements()
        && let ReflectRef::List(list) = value.reflect_ref()
    {
        return walk.lend_elements(list.len(), &mut |index, walk, _| {
            read(list.get(index).ok_or_else(absent)?, walk)
        });
    }
    let child = match (step(value, walk)?, value.reflect_ref()) {
        (Next::Nowhere, _) => return Ok(()),
        (Next::At(at), ReflectRef::Struct(value)) => value.field_at(at),
        (Next::At(at), ReflectRef::TupleStruct(value)) => value.field(at),
        (Next::At(at), ReflectRef::Tuple(value)) => value.field(at),
        (Next::At(at), ReflectRef::Enum(value)) => value.field_at(at),
        (Next::At(at), ReflectRef::List(value)) => value.get(at),
        (Next::At(at), ReflectRef::Array(value)) => value.get(at),
        (Next::At(at), ReflectRef::Set(value)) => value.iter().nth(at),
        (Next::Key(key), ReflectRef::Map(map)) => map.get(key.as_partial_reflect()),
        _ => None,
    };
    read(child.ok_or_else(absent)?, walk)
}

/// Says whether the value changed.
pub(super) fn write(value: &mut dyn PartialReflect, walk: &mut Walk) -> Result<bool> {
    if let Some(leaf) = Leaf::of(value) {
        return (leaf.write)(value, walk);
    }
    let own = match value.reflect_mut() {
        ReflectMut::Enum(value) => enums::write(value, walk)?,
        ReflectMut::List(list) if walk.pending_edit().is_some() => {
            return edit_list(list, walk).map(|()| true);
        }
        ReflectMut::List(list) if walk.is_visiting_elements() => return write_elements(list, walk),
        // A set's elements cannot change in place, and a reading walk says so.
        ReflectMut::Set(set) => return read(set.as_partial_reflect(), walk).map(|()| false),
        _ => None,
    };
    if let Some(is_changed) = own {
        return Ok(is_changed);
    }
    let child = match (step(value, walk)?, value.reflect_mut()) {
        (Next::Nowhere, _) => return Ok(false),
        (Next::At(at), ReflectMut::Struct(value)) => value.field_at_mut(at),
        (Next::At(at), ReflectMut::TupleStruct(value)) => value.field_mut(at),
        (Next::At(at), ReflectMut::Tuple(value)) => value.field_mut(at),
        (Next::At(at), ReflectMut::Enum(value)) => value.field_at_mut(at),
        (Next::At(at), ReflectMut::List(value)) => value.get_mut(at),
        (Next::At(at), ReflectMut::Array(value)) => value.get_mut(at),
        (Next::Key(key), ReflectMut::Map(map)) => map.get_mut(key.as_partial_reflect()),
        _ => None,
    };
    write(child.ok_or_else(absent)?, walk)
}

/// Returns whether any element changed.
fn write_elements(list: &mut dyn List, walk: &mut Walk) -> Result<bool> {
    let mut has_changed = false;
    walk.lend_elements(list.len(), &mut |index, walk, _| {
        has_changed |= write(list.get_mut(index).ok_or_else(absent)?, walk)?;
        Ok(())
    })?;
    Ok(has_changed)
}

/// Tells the walk what `value` is, and takes its next step.
fn step(value: &dyn PartialReflect, walk: &mut Walk) -> Result<Next> {
    let next = find_next(value, walk)?;
    if let Next::At(index) = next {
        constrain_field(value, index, walk);
    }
    Ok(next)
}

fn find_next(value: &dyn PartialReflect, walk: &mut Walk) -> Result<Next> {
    let name = value.reflect_short_type_path();
    match value.reflect_ref() {
        ReflectRef::Struct(value) => {
            field(walk, (name, None), value.field_len(), |at| value.name_at(at))
        }
        ReflectRef::TupleStruct(value) => field(walk, (name, None), value.field_len(), |_| None),
        ReflectRef::Tuple(value) => field(walk, (name, None), value.field_len(), |_| None),
        ReflectRef::Enum(value) => enums::step(value, walk),
        ReflectRef::List(list) => element(walk, name, list.len()),
        ReflectRef::Array(array) => element(walk, name, array.len()),
        ReflectRef::Set(set) => element(walk, name, set.len()),
        ReflectRef::Map(map) => entry(walk, name, map),
        _ => match value.try_downcast_ref::<Entity>() {
            Some(entity) => entity.to_string().walk(walk).map(|()| Next::Nowhere),
            None => walk.opaque(name).map(|()| Next::Nowhere),
        },
    }
}

/// The step into a struct, a tuple or a variant. A field without a name goes by its position.
pub(super) fn field<'v>(
    walk: &mut Walk,
    (type_name, variant): (&str, Option<&'static str>),
    len: usize,
    name_at: impl Fn(usize) -> Option<&'v str>,
) -> Result<Next> {
    let name = |at: usize| name_at(at).map_or_else(|| at.to_string().into(), Cow::Borrowed);
    let Some(text) = walk.peek().map(Step::text) else {
        let children = |each: &mut Children| {
            let _ = (0..len).all(|at| each(Step::key(&name(at))));
        };
        return arrive(walk, type_name, Shape::Record(variant), children).map(|()| Next::Nowhere);
    };
    let is_spelt = walk.peek().is_some_and(Step::is_name);
    if let Some(at) = (0..len).find(|at| is_spelt && name(*at) == text) {
        walk.advance();
        return Ok(Next::At(at));
    }
    let Some(at) = (0..len).find(|at| name(*at).eq_ignore_ascii_case(&text)) else {
        // Another variant may have the field later, so a freeze on it only sleeps.
        let kind = if variant.is_some() { ErrorKind::Missing } else { ErrorKind::UnknownName };
        let message = format!("{} has no such member", variant.unwrap_or(type_name));
        return Err(Error::new(kind, message)
            .suggesting(&text, (0..len).map(name))
            .pointing_at(&text));
    };
    // Freezes are matched by their steps, so each field gets one spelling.
    walk.advance_as(Step::key(&name(at)));
    Ok(Next::At(at))
}

fn element(walk: &mut Walk, type_name: &str, len: usize) -> Result<Next> {
    if !walk.has_arrived() {
        return Ok(walk.list(&(), len, |_| None)?.map_or(Next::Nowhere, Next::At));
    }
    let children = |each: &mut Children| {
        let _ = (0..len).map(Step::Element).all(each);
    };
    arrive(walk, type_name, Shape::List, children).map(|()| Next::Nowhere)
}

fn entry(walk: &mut Walk, type_name: &str, map: &dyn Map) -> Result<Next> {
    let keys = || map.iter().map(|(key, _)| key);
    let children = |each: &mut Children| {
        let step = |key: &dyn PartialReflect| {
            Some(Step::bound_key(&key_text(key), key.reflect_clone().ok()?))
        };
        let _ = keys().filter_map(step).all(each);
    };
    let bind = |text: &str| {
        let key =
            keys().find(|key| key_text(*key) == text).and_then(|key| key.reflect_clone().ok());
        key.ok_or_else(|| Error::new(ErrorKind::Missing, "has no such key"))
    };
    Ok(walk.keyed((type_name, Shape::Map), children, bind)?.map_or(Next::Nowhere, Next::Key))
}

fn key_text(key: &dyn PartialReflect) -> String {
    key.try_downcast_ref::<String>().cloned().unwrap_or_else(|| format!("{key:?}"))
}

/// Removes, restores or appends elements. Only single values can be built from text.
fn edit_list(list: &mut dyn List, walk: &mut Walk) -> Result<()> {
    type Item = Box<dyn PartialReflect>;
    let info = list.get_represented_list_info();
    let leaf = info.and_then(|info| Leaf::of_type(info.item_ty().id()));
    walk.edit(|edit, builder| match (edit, leaf) {
        (Edit::Remove(step), _) => {
            let at = step.position(list.len(), |_| None)?;
            Ok(Edit::Insert(Step::Element(at), Held::new(list.remove(at))))
        }
        (Edit::Insert(step, held), _) => {
            let at = step.position(list.len() + 1, |_| None)?;
            list.insert(at, held.take::<Item>()?);
            Ok(Edit::Remove(Step::Element(at)))
        }
        (Edit::Clear, _) => Ok(Edit::Swap(Held::new(list.drain()))),
        (Edit::Swap(held), _) => {
            let (items, old) = (held.take::<Vec<Item>>()?, list.drain());
            items.into_iter().for_each(|item| list.push(item));
            Ok(Edit::Swap(Held::new(old)))
        }
        (Edit::Add(None, data), Some(leaf)) => {
            list.push((leaf.build)(&data, builder)?);
            Ok(Edit::Remove(Step::Element(list.len() - 1)))
        }
        (other, _) => Err(other.unsupported(list.reflect_short_type_path())),
    })
}
