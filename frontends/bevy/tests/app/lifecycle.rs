use bevy::prelude::*;
use convar::Config;
use convar_bevy::{ConsoleCommandsExt, ConsoleWorldExt, ConvarPlugin, variable_changed};

use crate::game::{GRAVITY, Game, Score};

#[test]
fn config_is_loaded_before_startup_and_saved_on_exit() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("player.cfg");
    std::fs::write(&file, "gravity 3\ngravity heavy\n").unwrap();
    let config = Config::in_folder(folder.path()).user("player.cfg");
    let mut game = Game::with(ConvarPlugin::new(config));
    game.add_systems(Startup, |mut score: ResMut<Score>| score.points = GRAVITY.get() as u32);
    game.update();
    assert!(game.points() == 3 && game.log().contains("heavy"));

    game.line("gravity 42");
    game.update();
    assert!(!std::fs::read_to_string(&file).unwrap().contains("42"));
    game.add_systems(Update, |mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success));
    game.update();
    assert!(std::fs::read_to_string(&file).unwrap().contains("42"));
}

#[test]
fn start_up_config_reaches_resources_and_after_a_wait_entities() {
    let folder = tempfile::tempdir().unwrap();
    let script = "Score.points 4\nwait\nentities.ada.Health.current 9";
    let config = Config::in_folder(folder.path()).base_text("game.cfg", script);
    let mut game = Game::with(ConvarPlugin::new(config));
    game.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Name::new("ada"), crate::game::Health { current: 1 }));
    });
    game.update();
    assert_eq!(game.line("get Score.points; get entities.ada.Health.current"), "4\n9");
}

#[test]
fn the_tick_comes_between_update_and_post_update() {
    let mut game = Game::new();
    game.add_systems(Update, |mut score: ResMut<Score>| score.points = 1);
    game.add_systems(PostUpdate, |mut score: ResMut<Score>| score.points += 10);
    game.line("freeze Score.points 5");
    game.update();
    assert_eq!(game.points(), 15);
}

#[test]
fn a_system_runs_at_first_and_after_each_change_of_its_variable() {
    let mut game = Game::new();
    let count = |mut score: ResMut<Score>| score.points += 1;
    game.add_systems(Update, count.run_if(variable_changed(&GRAVITY)));
    let runs = ["echo", "echo", "gravity 1", "echo", "undo"].map(|line| {
        game.line(line);
        game.update();
        game.points()
    });
    assert_eq!(runs, [1, 1, 2, 2, 3]);
}

#[test]
fn any_system_can_queue_a_line() {
    let mut game = Game::new();
    game.add_systems(Update, |mut commands: Commands| commands.queue_console("Score.points += 2"));
    game.update();
    assert_eq!(game.points(), 2);
}

#[test]
fn a_server_needs_no_other_plugin() {
    let (_guard, mut app) = (convar::test_guard(), App::new());
    app.add_plugins(ConvarPlugin::default());
    app.world_mut().run_console("wait; gravity 2").unwrap();
    app.update();
    assert_eq!(GRAVITY.get(), 2.0);
}

#[test]
fn config_is_loaded_before_the_first_state_is_entered() {
    #[derive(States, Default, Clone, Debug, PartialEq, Eq, Hash)]
    struct Menu;

    let config = Config::default().base_text("game.cfg", "gravity 3");
    let mut game = Game::with(ConvarPlugin::new(config));
    game.add_plugins(bevy::state::app::StatesPlugin).init_state::<Menu>();
    game.add_systems(OnEnter(Menu), |mut score: ResMut<Score>| score.points = GRAVITY.get() as u32);
    game.update();
    assert_eq!(game.points(), 3);
}
