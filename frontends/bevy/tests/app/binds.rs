use bevy::input::ButtonState;
use bevy::input::keyboard::KeyboardFocusLost;
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use convar_bevy::{ConsoleOpen, console_is_open};

use crate::game::{Game, Score};

#[test]
fn keys_and_chords_run_their_binds() {
    let mut game = Game::new();
    let chords: [(&str, &[KeyCode]); 7] = [
        ("h", &[KeyCode::KeyH]),
        ("ctrl+shift+h", &[KeyCode::ShiftRight, KeyCode::ControlLeft, KeyCode::KeyH]),
        ("f5", &[KeyCode::F5]),
        ("semicolon", &[KeyCode::Semicolon]),
        ("kp_enter", &[KeyCode::NumpadEnter]),
        ("uparrow", &[KeyCode::ArrowUp]),
        ("`", &[KeyCode::Backquote]),
    ];
    for (points, (name, _)) in (1..).zip(chords) {
        game.line(&format!("bind {name} \"Score.points {points}\""));
    }
    for (points, (name, keys)) in (1..).zip(chords) {
        game.tap(keys);
        assert_eq!(game.points(), points, "{name}");
    }
}

#[test]
fn a_held_key_runs_its_bind_once() {
    let mut game = Game::new();
    game.line("bind h \"Score.points += 1\"");
    game.hold(KeyCode::KeyH);
    game.key(KeyCode::KeyH, ButtonState::Pressed, None, true);
    game.update();
    assert_eq!(game.points(), 1);
}

#[test]
fn buttons_and_the_wheel_run_their_binds() {
    let mut game = Game::new();
    game.line("bind mouse2 \"Score.points += 100\"; bind mwheelup \"Score.points += 1\"");
    let (window, state) = (Entity::PLACEHOLDER, ButtonState::Pressed);
    game.world_mut().write_message(MouseButtonInput { button: MouseButton::Right, state, window });
    let (line, pixel) = (MouseScrollUnit::Line, MouseScrollUnit::Pixel);
    for (unit, y) in [(line, f32::NAN), (line, 2.0), (pixel, 60.0), (pixel, 60.0)] {
        game.world_mut().write_message(MouseWheel {
            unit,
            x: 0.0,
            y,
            window,
            phase: TouchPhase::Moved,
        });
    }
    game.update();
    assert_eq!(game.points(), 103);
}

#[test]
fn an_action_ends_on_release_on_lost_focus_and_when_the_console_opens() {
    let endings: [fn(&mut Game); 3] = [
        |game| game.key(KeyCode::KeyW, ButtonState::Released, None, false),
        |game| _ = game.world_mut().write_message(KeyboardFocusLost),
        |game| _ = game.insert_resource(ConsoleOpen(true)),
    ];
    for end in endings {
        let mut game = Game::new();
        game.line("alias +run \"Score.points 1\"; alias -run \"Score.points 2\"; bind w +run");
        game.hold(KeyCode::KeyW);
        assert_eq!(game.points(), 1);
        end(&mut game);
        game.update();
        assert_eq!(game.points(), 2);
    }
}

#[test]
fn an_open_console_stops_binds_and_is_a_run_condition() {
    let mut game = Game::new();
    game.add_systems(
        Update,
        (|mut score: ResMut<Score>| score.points += 1).run_if(console_is_open),
    );
    game.line("bind h \"Score.points 100\"");
    game.update();
    game.insert_resource(ConsoleOpen(true));
    game.tap(&[KeyCode::KeyH]);
    assert_eq!(game.points(), 1);
}
