use bevy::input::ButtonState;
use bevy::prelude::*;
use convar_bevy::{ConsoleOpen, ConsoleUiPlugin};

use crate::game::{GRAVITY, Game, PASSWORD};

fn closed() -> Game {
    let mut game = Game::new();
    game.add_plugins(ConsoleUiPlugin::default()).update();
    game
}

fn opened() -> Game {
    let mut game = closed();
    backtick(&mut game);
    game
}

fn backtick(game: &mut Game) {
    game.key(KeyCode::Backquote, ButtonState::Pressed, Some("`"), false);
    game.key(KeyCode::Backquote, ButtonState::Released, None, false);
    game.update();
}

fn type_text(game: &mut Game, text: &str) {
    for c in text.chars() {
        game.key(KeyCode::KeyA, ButtonState::Pressed, Some(&c.to_string()), false);
        game.key(KeyCode::KeyA, ButtonState::Released, None, false);
    }
    game.update();
}

/// The text of every node that is displayed.
fn screen(game: &mut Game) -> String {
    fn collect(world: &World, entity: Entity, out: &mut String) {
        if world.get::<Node>(entity).is_some_and(|node| node.display == Display::None) {
            return;
        }
        out.extend(world.get::<Text>(entity).map(|text| text.as_str()));
        out.extend(world.get::<TextSpan>(entity).map(|span| span.as_str()));
        for child in world.get::<Children>(entity).into_iter().flatten() {
            collect(world, *child, out);
        }
    }
    let mut roots = game.world_mut().query_filtered::<Entity, (With<Node>, Without<ChildOf>)>();
    let mut out = String::new();
    roots.iter(game.world()).for_each(|root| collect(game.world(), root, &mut out));
    out
}

#[test]
fn the_backtick_opens_and_closes_and_types_nothing() {
    let mut game = opened();
    assert_eq!((screen(&mut game).as_str(), game.world().resource()), ("> |", &ConsoleOpen(true)));
    backtick(&mut game);
    assert_eq!((screen(&mut game).as_str(), game.world().resource()), ("", &ConsoleOpen(false)));
}

#[test]
fn the_game_can_open_it() {
    let mut game = closed();
    game.insert_resource(ConsoleOpen(true));
    type_text(&mut game, "é1");
    game.tap(&[KeyCode::ArrowLeft]);
    assert_eq!(screen(&mut game), "> é|1");
}

#[test]
fn a_line_is_completed_run_and_logged_and_its_keys_run_no_binds() {
    let mut game = opened();
    game.line("bind a \"Score.points 1\"");
    type_text(&mut game, "grav");
    assert_eq!(screen(&mut game), "  gravity = 10  Downward pull.\n> grav|ity");
    game.tap(&[KeyCode::Tab]);
    type_text(&mut game, "*=2");
    game.tap(&[KeyCode::NumpadEnter]);
    assert!(screen(&mut game).ends_with("*=2\ngravity = 20\n> |"));
    assert_eq!((GRAVITY.get(), game.points()), (20.0, 0));
}

#[test]
fn a_shortcut_types_nothing() {
    let mut game = opened();
    type_text(&mut game, "12");
    game.hold(KeyCode::ControlLeft);
    type_text(&mut game, "a");
    assert_eq!(screen(&mut game), "> |12");
}

#[test]
fn a_long_line_scrolls_with_the_cursor() {
    let mut game = opened();
    type_text(&mut game, &format!("0{}9", "1".repeat(200)));
    let shown = screen(&mut game);
    assert!(shown.ends_with("19|") && shown.chars().count() <= 80);
    game.tap(&[KeyCode::Home]);
    assert!(screen(&mut game).starts_with("> |01"));
}

#[test]
fn a_secret_is_masked_while_it_is_typed_and_afterwards() {
    let mut game = opened();
    type_text(&mut game, "password hunter2");
    assert_eq!(screen(&mut game), "> password *******|");
    game.tap(&[KeyCode::Enter]);
    game.tap(&[KeyCode::ArrowUp]);
    assert!(*PASSWORD.read() == "hunter2" && !screen(&mut game).contains("hunter2"));
}

#[test]
fn watches_show_while_the_console_is_closed() {
    let mut game = closed();
    game.line("watch Score.points; watch gravity; Score.points 3");
    game.update();
    assert_eq!(screen(&mut game), "Score.points = 3\ngravity = 10");
    game.line("unwatch");
    game.update();
    assert_eq!(screen(&mut game), "");
}

#[test]
fn its_own_nodes_are_not_among_the_entities() {
    let mut game = opened();
    game.register_type::<Node>().register_type::<TextSpan>();
    assert_eq!(game.line("get entities"), "{}");
}

#[test]
fn game_does_not_see_the_keys_of_the_open_console() {
    let get_keys = |game: &Game| game.world().resource::<ButtonInput<KeyCode>>().clone();
    let mut game = closed();
    game.hold(KeyCode::KeyW);
    backtick(&mut game);
    assert!(get_keys(&game).just_released(KeyCode::KeyW));
    assert!(!get_keys(&game).just_pressed(KeyCode::Backquote));
    for key in [KeyCode::KeyA, KeyCode::Escape] {
        game.hold(key);
        assert!(!get_keys(&game).pressed(key) && !get_keys(&game).just_pressed(key), "{key:?}");
    }
    assert_eq!(game.world().resource::<ConsoleOpen>(), &ConsoleOpen(false));
    game.hold(KeyCode::KeyD);
    assert!(get_keys(&game).just_pressed(KeyCode::KeyD));
}

#[test]
fn console_is_spawned_again_after_the_game_despawns_its_ui() {
    let mut game = opened();
    game.line("watch gravity; clear");
    game.update();
    let expected = screen(&mut game);
    let mut roots = game.world_mut().query_filtered::<Entity, (With<Node>, Without<ChildOf>)>();
    for root in roots.iter(game.world()).collect::<Vec<_>>() {
        game.world_mut().despawn(root);
    }
    game.update();
    let actual = screen(&mut game);
    assert!(actual.contains("> |") && actual.contains("gravity = 10"), "{actual}");
    assert_eq!(actual.len(), expected.len());
}

#[test]
fn ellipsis_is_drawn_in_ascii() {
    let mut game = opened();
    game.line("echo more…");
    game.update();
    assert!(screen(&mut game).contains("more...") && screen(&mut game).is_ascii());
}
