use bevy::prelude::*;
use convar::{Flags, console_command};
use convar_bevy::{ConsoleAppExt, ConsoleWorldExt, system_command};

use crate::game::{Game, Health, Score};

fn recruit((In(name), In(current)): (In<String>, In<i32>), mut commands: Commands) {
    commands.spawn((Name::new(name), Health { current }));
}

fn spend(In(cost): In<u32>, mut score: ResMut<Score>) -> Result<u32, &'static str> {
    score.points = score.points.checked_sub(cost).ok_or("too dear")?;
    Ok(score.points)
}

/// Doubles the score.
#[console_command]
fn double(world: &mut World) {
    world.resource_mut::<Score>().points *= 2;
}

#[test]
fn a_system_takes_arguments_and_its_commands_apply_at_once() {
    let mut game = Game::new();
    game.add_console_command("recruit name health", "Adds a soldier.", recruit);
    assert_eq!(game.line("recruit ada 7; get entities.ada.Health.current"), "7");
    assert!(game.line("help recruit").contains("Adds a soldier."));
    assert!(game.refusal("recruit bob many").contains("many"));
    game.refusal("get entities.bob");
}

#[test]
fn a_system_replies_or_fails() {
    let mut game = Game::new();
    game.add_console_command("spend cost", "", spend);
    assert_eq!(game.line("Score.points 5; double; spend 3"), "7");
    assert!(game.refusal("spend 8").contains("too dear"));
    game.world_mut().remove_resource::<Score>();
    assert!(game.refusal("spend 1").ends_with("Resource does not exist"));
}

#[test]
fn a_system_keeps_its_locals_and_can_be_a_cheat() {
    let mut game = Game::new();
    let count = |mut calls: Local<u32>| {
        *calls += 1;
        *calls
    };
    let command = system_command(game.world_mut(), "count", count).with_flags(Flags::CHEAT);
    game.world_mut().with_console(|console, _| console.add_command(command)).unwrap();
    assert!(game.refusal("count").contains("cheat"));
    assert_eq!(game.line("cheats 1; count; count"), "1\n2");
}

#[test]
fn the_console_outlasts_a_command_that_calls_it_or_panics() {
    let mut game = Game::new();
    game.add_console_command("nest", "", |world: &mut World| world.run_console("echo inner"));
    game.add_console_command("crash", "", || -> u32 { panic!("on purpose") });
    assert!(game.refusal("nest").contains("already running"));
    assert!(game.refusal("crash").contains("on purpose"));
    game.update();
    assert_eq!(game.line("echo alive"), "alive");
}
