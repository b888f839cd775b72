//! The world as a console's state: `Score.points`, `entities.player.Health.current`.

mod constraints;
mod entities;
mod enums;
mod leaves;
mod types;
mod values;

use std::any::{Any, TypeId};

use bevy::ecs::component::ComponentInfo;
use bevy::ecs::relationship::RelationshipAccessor;
use bevy::prelude::*;
use convar::inspect::{Children, Shape, Step, Walk};
use convar::{Error, ErrorKind, State};

#[cfg(feature = "ui")]
pub(crate) use entities::Unlisted;

/// The first step of every path to an entity.
const ENTITIES: &str = "entities";

/// A world as the state of a [`Console`](convar::Console) call. A `#[console_command]` gets the
/// world by taking `&mut World`.
pub struct WorldState<'w>(&'w mut World);

impl<'w> WorldState<'w> {
    /// The state that `world` is.
    pub fn new(world: &'w mut World) -> Self {
        Self(world)
    }
}

/// A component of an entity. Bevy keeps each resource that way too.
#[derive(Clone, Copy)]
struct Target {
    entity: Entity,
    ty: TypeId,
}

impl Target {
    /// Follows the path as far as a resource or component. `None` if it ends before one.
    fn find(world: &World, walk: &mut Walk) -> convar::Result<Option<Self>> {
        if walk.peek().is_some_and(|step| step.is_named(ENTITIES)) {
            walk.advance_as(Step::Name(ENTITIES));
            let Some(entity) = entities::choose(world, walk)? else { return Ok(None) };
            let present = || entity.archetype().iter_components();
            let ty = types::choose(world, walk, "Entity", None, present)?;
            return Ok(ty.map(|ty| Self { entity: entity.id(), ty }));
        }
        let present = || {
            let held = |(id, entity): (_, Entity)| {
                world.get_entity(entity).ok()?.contains_id(id).then_some(id)
            };
            world.resource_entities().iter().filter_map(held)
        };
        let Some(ty) = types::choose(world, walk, "World", Some(ENTITIES), present)? else {
            return Ok(None);
        };
        let id = world.components().get_valid_id(ty);
        let entity = id.and_then(|id| world.resource_entities().get(id)).ok_or_else(absent)?;
        Ok(Some(Self { entity, ty }))
    }

    fn find_info(self, world: &World) -> Option<&ComponentInfo> {
        world.components().get_info(world.components().get_valid_id(self.ty)?)
    }

    /// Bevy keeps the target of a relationship, such as `Children`, in step with its sources.
    fn constrain(self, world: &World, walk: &mut Walk) {
        let accessor = self.find_info(world).and_then(ComponentInfo::relationship_accessor);
        if matches!(accessor, Some(RelationshipAccessor::RelationshipTarget { .. })) {
            walk.constrain(&constraints::READ_ONLY);
        }
    }

    fn read(self, world: &World, walk: &mut Walk) -> convar::Result<()> {
        self.constrain(world, walk);
        values::read(world.get_reflect(self.entity, self.ty).map_err(|_| absent())?, walk)
    }

    fn write(self, world: &mut World, walk: &mut Walk) -> convar::Result<()> {
        if !self.find_info(world).is_some_and(ComponentInfo::mutable) {
            return self.read(world, walk);
        }
        self.constrain(world, walk);
        let mut value = world.get_reflect_mut(self.entity, self.ty).map_err(|_| absent())?;
        // A refused write is no change, and neither is a freeze that finds its value in place.
        if values::write(value.bypass_change_detection(), walk)? {
            value.set_changed();
        }
        Ok(())
    }
}

impl State for WorldState<'_> {
    fn read(&self, walk: &mut Walk) -> convar::Result<()> {
        Target::find(self.0, walk)?.map_or(Ok(()), |target| target.read(self.0, walk))
    }

    fn write(&mut self, walk: &mut Walk) -> convar::Result<()> {
        Target::find(self.0, walk)?.map_or(Ok(()), |target| target.write(self.0, walk))
    }

    fn lend<'a>(&'a mut self, each: &mut dyn FnMut(&'a mut dyn Any)) {
        each(self.0);
    }

    fn find_root(&self, root: TypeId) -> Option<&dyn Any> {
        (root == TypeId::of::<World>()).then_some(&*self.0)
    }

    fn root_name(&self, root: TypeId) -> Option<&'static str> {
        (root == TypeId::of::<World>()).then_some("")
    }
}

fn absent() -> Error {
    Error::new(ErrorKind::Missing, "is not there at present")
}

/// Ends a walk that has arrived at something with these children.
fn arrive(
    walk: &mut Walk,
    type_name: &str,
    shape: Shape,
    children: impl Fn(&mut Children),
) -> convar::Result<()> {
    walk.keyed((type_name, shape), children, |_| Ok(())).map(drop)
}

/// Takes the next step, which names an object that `bind` finds with its identity and its own
/// spelling. Later walks stay with that object, whatever its name has become.
fn follow<K: Any + Copy + Send + Sync>(
    walk: &mut Walk,
    bind: impl FnOnce(&str) -> convar::Result<(K, Step<'static>)>,
) -> convar::Result<K> {
    if let Some(&key) = walk.peek().and_then(Step::as_key) {
        walk.advance();
        return Ok(key);
    }
    let (key, step) = bind(&walk.peek().map(Step::text).unwrap_or_default())?;
    walk.advance_as(step);
    Ok(key)
}
