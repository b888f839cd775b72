//! Entities, by `Name` or by id.

use bevy::ecs::archetype::{Archetype, ArchetypeEntity};
use bevy::ecs::entity::EntityIndex;
use bevy::ecs::resource::IsResource;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use convar::inspect::{Children, Shape, Step, Walk, gone};
use convar::{Error, ErrorKind};

use super::{ENTITIES, arrive, follow, types};

/// Keeps the console's own nodes from lists and from `*`.
#[derive(Component, Default)]
pub(crate) struct Unlisted;

/// Takes the step to an entity, or ends the walk at the list of them.
pub(super) fn choose<'w>(
    world: &'w World,
    walk: &mut Walk,
) -> convar::Result<Option<EntityRef<'w>>> {
    if walk.has_arrived() {
        return arrive(walk, ENTITIES, Shape::Map, |each| list(world, each)).map(|()| None);
    }
    let entity = follow(walk, |text| {
        let entity = by_id(world, text).map_or_else(|| by_name(world, text), Ok);
        entity
            .map(|entity| (entity, step_to(text, entity)))
            .map_err(|error| error.pointing_at(text))
    })?;
    world.get_entity(entity).map(Some).map_err(|_| gone())
}

fn step_to(text: &str, entity: Entity) -> Step<'static> {
    Step::identified_key(text, entity.to_bits(), entity)
}

/// The entities of those archetypes that are `wanted` and hold something for the console to show.
fn listed(world: &World, wanted: impl Fn(&Archetype) -> bool) -> impl Iterator<Item = Entity> {
    let hidden = [world.component_id::<IsResource>(), world.component_id::<Unlisted>()];
    let is_listed = move |archetype: &&Archetype| {
        !archetype.is_empty()
            && wanted(archetype)
            && !hidden.iter().flatten().any(|id| archetype.contains(*id))
            && !types::named(world, archetype.iter_components()).is_empty()
    };
    world
        .archetypes()
        .iter()
        .filter(is_listed)
        .flat_map(Archetype::entities)
        .map(ArchetypeEntity::id)
}

fn names(world: &World) -> impl Iterator<Item = (Entity, &str)> {
    let id = world.component_id::<Name>();
    listed(world, move |archetype| id.is_some_and(|id| archetype.contains(id)))
        .filter_map(|entity| Some((entity, world.get::<Name>(entity)?.as_str())))
}

/// Each entity goes under its name if that leads back to it, and else under its id.
fn list(world: &World, each: &mut Children) {
    let mut bearers = HashMap::<_, usize>::new();
    names(world).for_each(|(_, name)| *bearers.entry(name).or_default() += 1);
    let is_own = |name: &&str| bearers.get(name) == Some(&1) && parse_id(name).is_none();
    let _ = listed(world, |_| true).all(|entity| {
        each(match world.get::<Name>(entity).map(Name::as_str).filter(is_own) {
            Some(name) => step_to(name, entity),
            None => step_to(&entity.to_string(), entity),
        })
    });
}

/// The index and generation of `12v0`, as Bevy prints an entity, or the index of `12`.
fn parse_id(text: &str) -> Option<(EntityIndex, Option<u32>)> {
    let (index, generation) = match text.split_once('v') {
        Some((index, generation)) => (index, Some(generation.parse().ok()?)),
        None => (text, None),
    };
    Some((EntityIndex::from_raw_u32(index.parse().ok()?)?, generation))
}

fn by_id(world: &World, text: &str) -> Option<Entity> {
    let (index, generation) = parse_id(text)?;
    let entity = world.entities().resolve_from_index(index);
    let is_current = generation.is_none_or(|wanted| wanted == entity.generation().to_bits());
    (is_current && world.entities().contains_spawned(entity)).then_some(entity)
}

fn by_name(world: &World, text: &str) -> convar::Result<Entity> {
    let mut bearers: Vec<_> =
        names(world).filter(|(_, name)| name.eq_ignore_ascii_case(text)).collect();
    if bearers.iter().any(|(_, name)| *name == text) {
        bearers.retain(|(_, name)| *name == text);
    }
    match bearers[..] {
        [(entity, _)] => Ok(entity),
        [] => Err(Error::new(ErrorKind::Missing, "there is no such entity")
            .suggesting(text, names(world).map(|(_, name)| name).take(1_000))),
        [(first, _), ..] => {
            let message = format!("{} entities have that name", bearers.len());
            Err(Error::new(ErrorKind::Duplicate, message)
                .with_hint(format_args!("use an id, as in {ENTITIES}.{first}")))
        }
    }
}
