use std::collections::{HashMap, HashSet};

use bevy::prelude::*;

use crate::game::Game;

#[derive(Reflect, Default, Debug, PartialEq, Clone)]
enum Weather {
    #[default]
    Clear,
    HeavyRain,
}

#[derive(Reflect, Debug, PartialEq, Clone)]
enum Order {
    Idle,
    Guard { radius: f32 },
}

#[derive(Resource, Reflect, Debug, PartialEq, Clone)]
struct Level {
    spawn: Vec3,
    weather: Weather,
    order: Order,
    next: Option<Order>,
    limit: Option<u32>,
    nested: Option<Option<u32>>,
    waves: Vec<u8>,
    scores: HashMap<String, i32>,
    doors: HashMap<u8, bool>,
    visited: HashSet<u8>,
    owner: Entity,
}

fn initial() -> Level {
    Level {
        spawn: Vec3::ZERO,
        weather: Weather::Clear,
        order: Order::Guard { radius: 2.0 },
        next: Some(Order::Guard { radius: 3.0 }),
        limit: None,
        nested: Some(None),
        waves: vec![1, 2, 3],
        scores: [("blue team".into(), 4)].into(),
        doors: [(7, false)].into(),
        visited: [5].into(),
        owner: Entity::PLACEHOLDER,
    }
}

fn game() -> Game {
    let mut game = Game::new();
    game.register_type::<Level>().insert_resource(initial());
    game
}

#[test]
fn each_shape_is_written_and_undone() {
    let (mut game, level) = (game(), initial);
    for (line, expected) in [
        ("Level.spawn 1 2 3", Level { spawn: vec3(1.0, 2.0, 3.0), ..level() }),
        ("Level.spawn.y += 2", Level { spawn: vec3(0.0, 2.0, 0.0), ..level() }),
        ("Level.weather heavy_rain", Level { weather: Weather::HeavyRain, ..level() }),
        ("toggle Level.weather", Level { weather: Weather::HeavyRain, ..level() }),
        ("Level.order.radius 9", Level { order: Order::Guard { radius: 9.0 }, ..level() }),
        ("Level.order idle", Level { order: Order::Idle, ..level() }),
        ("Level.next idle", Level { next: Some(Order::Idle), ..level() }),
        ("Level.next none", Level { next: None, ..level() }),
        ("Level.limit 8", Level { limit: Some(8), ..level() }),
        ("Level.waves[-1] 9", Level { waves: vec![1, 2, 9], ..level() }),
        ("Level.waves 4 5 6 7", Level { waves: vec![4, 5, 6, 7], ..level() }),
        ("destroy Level.waves[0]", Level { waves: vec![2, 3], ..level() }),
        ("destroy Level.waves", Level { waves: vec![], ..level() }),
        (
            r#"Level.scores["blue team"] 5"#,
            Level { scores: [("blue team".into(), 5)].into(), ..level() },
        ),
        ("Level.doors[7] on", Level { doors: [(7, true)].into(), ..level() }),
    ] {
        game.line(line);
        assert_eq!(game.world().resource::<Level>(), &expected, "{line}");
        game.line("undo");
        assert_eq!(game.world().resource::<Level>(), &level(), "undo {line}");
    }
}

#[test]
fn bad_input_changes_nothing() {
    let mut game = game();
    for line in [
        "Level.spawn 1 2 x",
        "Level.spawn.w 1",
        "Level.weather snow",
        "Level.weather 2",
        "Level.order guard",
        "Level.order.speed 1",
        "Level.limit -1",
        "Level.nested 1",
        "Level.waves 4 5 6 256",
        "Level.waves[3] 1",
        "Level.scores.red 1",
        "Level.visited[0] 1",
        "Level.owner 1v0",
        "destroy Level",
        "destroy entities",
        "entities 1",
    ] {
        game.refusal(line);
        assert_eq!(game.world().resource::<Level>(), &initial(), "{line}");
    }
}

#[test]
fn a_plain_enum_can_be_frozen_and_compared() {
    let mut game = game();
    game.line("freeze Level.weather HeavyRain");
    game.world_mut().resource_mut::<Level>().weather = Weather::Clear;
    game.update();
    assert_eq!(game.line("get Level.weather; print Level.weather == heavyrain"), "HeavyRain\ntrue");
}

#[test]
fn a_transform_and_a_name_are_places() {
    let mut game = Game::new();
    game.register_type::<Transform>();
    let ada = game.world_mut().spawn((Name::new("ada"), Transform::default())).id();
    game.line("entities.ada.Transform.scale *= 2; entities.ada.Name bob");
    assert_eq!(game.world().get::<Transform>(ada).unwrap().scale, Vec3::splat(2.0));
    assert_eq!(game.world().get::<Name>(ada).unwrap(), &Name::new("bob"));
}
