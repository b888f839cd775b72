//! An adapter for a foreign container: a `hecs` world, in which `cat.alive` finds the entity named
//! "cat" and then the component that has a member `alive`.

use convar::inspect::{Adapter, Children, Edit, Shape, Step, Walk, gone};
use convar::{Console, Error, ErrorKind, Inspect, Result};
use hecs::{Entity, EntityRef, World};

#[derive(Inspect)]
struct Game {
    #[console(with = Entities, flatten)]
    world: World,
}

struct Name(&'static str);

#[derive(Inspect)]
struct Health {
    alive: bool,
    #[console(range = 0..=9)]
    lives: u8,
}

#[derive(Inspect)]
struct Position {
    x: f32,
    y: f32,
}

/// Leads a walk into one type of component, if the entity has it.
type Component = fn(EntityRef, &mut Walk) -> Option<Result<()>>;

/// hecs has no reflection, so the components that the console may see are listed.
const COMPONENTS: [Component; 2] = [component::<Health>, component::<Position>];

fn component<T: Inspect + hecs::Component>(
    entity: EntityRef,
    walk: &mut Walk,
) -> Option<Result<()>> {
    match walk.is_write() {
        true => entity.get::<&mut T>().map(|mut component| component.walk_mut(walk)),
        false => entity.get::<&T>().map(|component| component.walk(walk)),
    }
}

/// An entity is a struct that has the members of all of its components.
fn walk_entity(entity: EntityRef, walk: &mut Walk) -> Result<()> {
    let lead =
        |component: Component| move |walk: &mut Walk| component(entity, walk).unwrap_or(Ok(()));
    if let Some(owner) = COMPONENTS.into_iter().map(lead).find(|lead| walk.is_child_of(lead)) {
        return owner(walk);
    }
    let members = |each: &mut Children| {
        COMPONENTS.map(lead).iter().for_each(|lead| Walk::children_of(lead, each))
    };
    let missing = |name: &str| {
        Err::<(), _>(Error::new(ErrorKind::Missing, format!("no component has `{name}`")))
    };
    walk.keyed(("Entity", Shape::Record(None)), members, missing).map(drop)
}

struct Entities;

impl Adapter<World> for Entities {
    fn walk(world: &World, walk: &mut Walk) -> Result<()> {
        let named =
            || world.iter().filter_map(|entity| Some((entity.get::<&Name>()?.0, entity.entity())));
        let children = |each: &mut Children| {
            _ = named().all(|(name, entity)| each(Step::bound_key(name, entity)))
        };
        // The name is looked up once. From then on the path holds the entity, and a freeze follows it.
        let bind = |text: &str| {
            let found = named().find(|(name, _)| *name == text).map(|(_, entity)| entity);
            found.ok_or_else(|| Error::new(ErrorKind::UnknownName, "no entity has that name"))
        };
        match walk.keyed::<Entity>(("World", Shape::Map), children, bind)? {
            Some(entity) => walk_entity(world.entity(*entity).map_err(|_| gone())?, walk),
            None => Ok(()),
        }
    }

    fn walk_mut(world: &mut World, walk: &mut Walk) -> Result<()> {
        if walk.pending_edit().is_none() {
            return Self::walk(world, walk);
        }
        walk.edit(|edit, _| match &edit {
            Edit::Remove(step) => step
                .as_key()
                .and_then(|entity| world.despawn(*entity).ok())
                .map(|()| Edit::Irreversible)
                .ok_or_else(gone),
            _ => Err(edit.unsupported("World")),
        })
    }
}

fn main() -> Result<()> {
    let (mut console, mut game) = (Console::new(), Game { world: World::new() });
    let cat = game.world.spawn((
        Name("cat"),
        Health { alive: false, lives: 0 },
        Position { x: 1.0, y: 2.0 },
    ));
    game.world.spawn((Name("box"), Position { x: 0.0, y: 0.0 }));

    let said = console
        .run(&mut game, "cat.alive = true; freeze cat.lives 9; box.x = cat.y * 2; get cat")?;
    assert_eq!(said, "cat.alive = true\nbox.x = 4\n{alive: true, lives: 9, x: 1, y: 2}");

    game.world.get::<&mut Health>(cat).unwrap().lives = 1;
    console.tick(&mut game);
    assert_eq!(console.run(&mut game, "get cat.lives")?, "9");

    // Another cat is another entity, so the freeze ends.
    console.run(&mut game, "destroy cat")?;
    game.world.spawn((Name("cat"), Health { alive: true, lives: 3 }));
    console.tick(&mut game);
    assert_eq!(console.run(&mut game, "get cat.lives; frozen")?, "3");
    console.log().for_each(|line| println!("{line}"));
    assert!(console.log().any(|line| line.text.contains("its target is gone")));
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
