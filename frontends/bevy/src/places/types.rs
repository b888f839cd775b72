//! Resources and components, by the names of their types.

use std::any::TypeId;
use std::borrow::Cow;

use bevy::ecs::component::ComponentId;
use bevy::prelude::*;
use bevy::reflect::{TypeRegistration, TypeRegistry};
use convar::inspect::{Shape, Step, Walk, identity_of};
use convar::{Error, ErrorKind};

use super::{arrive, follow};

/// Takes the step to one of the `present` types, or ends the walk at their `owner`, which may have
/// one `other` child.
pub(super) fn choose<I: Iterator<Item = ComponentId>>(
    world: &World,
    walk: &mut Walk,
    owner: &str,
    other: Option<&'static str>,
    present: impl Fn() -> I,
) -> convar::Result<Option<TypeId>> {
    if walk.has_arrived() {
        let mut types = named(world, present());
        types.sort();
        arrive(walk, owner, Shape::Record(None), |each| {
            let steps = types.iter().map(|(name, ty)| step_to(name, *ty));
            let _ = other.map(Step::Name).into_iter().chain(steps).all(each);
        })?;
        return Ok(None);
    }
    let bind = |text: &str| {
        let types = named(world, present());
        let exact = types.iter().find(|(name, _)| name == text);
        let found =
            exact.or_else(|| types.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)));
        found.map(|(name, ty)| (*ty, step_to(name, *ty))).ok_or_else(|| {
            Error::new(ErrorKind::Missing, "has no such component")
                .suggesting(text, types.iter().map(|(name, _)| name))
                .pointing_at(text)
        })
    };
    follow(walk, bind).map(Some)
}

fn step_to(name: &str, ty: TypeId) -> Step<'static> {
    Step::identified_key(name, identity_of(&ty), ty)
}

/// Those of the components that are registered for reflection, with their names in paths.
pub(super) fn named(
    world: &World,
    ids: impl Iterator<Item = ComponentId>,
) -> Vec<(Cow<'static, str>, TypeId)> {
    let Some(registry) = world.get_resource::<AppTypeRegistry>() else { return Vec::new() };
    let registry = registry.read();
    let types = ids.filter_map(|id| world.components().get_info(id)?.type_id());
    types.filter_map(|ty| Some((name(&registry, registry.get(ty)?), ty))).collect()
}

/// The type's name as one word: `Time<Virtual>` is `Time_Virtual`. Namesakes keep their modules.
fn name(registry: &TypeRegistry, registration: &TypeRegistration) -> Cow<'static, str> {
    let paths = registration.type_info().type_path_table();
    let is_shared = registry.is_ambiguous(paths.short_path());
    let path = if is_shared { paths.path() } else { paths.short_path() };
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    if !path.contains(is_separator) {
        return path.into();
    }
    path.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").into()
}
