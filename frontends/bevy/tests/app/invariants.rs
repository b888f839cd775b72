//! No console write breaks an invariant of the engine, or a field's declared range.

use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;

use crate::game::Game;

#[derive(States, Reflect, Default, Clone, Debug, PartialEq, Eq, Hash)]
enum Phase {
    #[default]
    Playing,
    Paused,
}

#[derive(Resource, Reflect)]
struct Tuning {
    #[reflect(@0.0..=1.0)]
    volume: f32,
    #[reflect(@1..4_u8)]
    lives: u8,
    scale: Scale,
    shape: Shape,
}

#[derive(Reflect)]
struct Scale(#[reflect(@0.1_f32..)] f32);

#[derive(Reflect)]
enum Shape {
    Circle {
        #[reflect(@..=5)]
        radius: i32,
    },
}

fn create_game_with_clock() -> Game {
    let mut game = Game::new();
    game.register_type::<Time>().register_type::<Time<Virtual>>().register_type::<Time<Fixed>>();
    game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10))).update();
    game
}

#[test]
fn clock_rejects_values_that_would_crash_the_game() {
    let mut game = create_game_with_clock();
    for (line, expected) in [
        ("Time_Virtual.context.relative_speed -1", "0..=1000"),
        ("Time_Virtual.context.relative_speed 1e300", "0..=1000"),
        ("Time_Virtual.context.max_delta 0", "range"),
        ("Time_Fixed.context.timestep 0", "range"),
        ("Time_Virtual.wrap_period 0", "read-only"),
        ("Time.elapsed 5s", "read-only"),
    ] {
        let error = game.refusal(line);
        assert!(error.contains(expected), "{line}: {error}");
        game.update();
    }
    game.line("Time_Virtual.context.relative_speed 2; Time_Fixed.context.timestep 5ms");
    game.update();
    assert_eq!(game.world().resource::<Time<Virtual>>().delta(), Duration::from_millis(20));
    assert_eq!(game.world().resource::<Time<Fixed>>().timestep(), Duration::from_millis(5));
}

#[test]
fn restore_does_not_rewind_a_clock() {
    let mut game = create_game_with_clock();
    game.line("snapshot before; Score.points 3");
    game.update();
    game.line("restore before");
    assert_eq!(game.points(), 0);
    assert_eq!(game.world().resource::<Time<Virtual>>().elapsed(), Duration::from_millis(10));
}

#[test]
fn state_is_read_only() {
    let mut game = Game::new();
    game.add_plugins(StatesPlugin).init_state::<Phase>().register_type::<State<Phase>>().update();
    assert!(game.refusal("State_Phase.0 Paused").contains("read-only"));
    assert_eq!(game.line("get State_Phase.0"), "Playing");
}

#[test]
fn children_are_read_only() {
    let mut game = Game::new();
    let (parent, child) = (game.spawn("parent", 1), game.spawn("child", 1));
    game.register_type::<Children>().world_mut().entity_mut(parent).add_child(child);
    for line in ["destroy entities.parent.Children.0[0]", "destroy entities.parent.Children.0[*]"] {
        assert!(game.refusal(line).contains("read-only"), "{line}");
    }
    assert_eq!(game.world().get::<Children>(parent).unwrap().to_vec(), [child]);
}

#[test]
fn reflected_range_is_enforced() {
    let mut game = Game::new();
    let shape = Shape::Circle { radius: 1 };
    game.register_type::<Tuning>();
    game.insert_resource(Tuning { volume: 0.5, lives: 1, scale: Scale(1.0), shape });
    for (path, accepted, rejected) in [
        ("volume", "1", "1.5"),
        ("lives", "3", "4"),
        ("scale.0", "0.1", "0"),
        ("shape.radius", "5", "6"),
    ] {
        game.line(&format!("Tuning.{path} {accepted}"));
        assert!(game.refusal(&format!("Tuning.{path} {rejected}")).contains("range"), "{path}");
        assert_eq!(game.line(&format!("get Tuning.{path}")), accepted);
    }
}
