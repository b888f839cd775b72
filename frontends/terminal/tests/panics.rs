//! The terminal after a panic. Each test runs an ignored one in a pseudo-terminal, as its program.

#![cfg(all(unix, feature = "prompt", feature = "screen"))]

mod pty;

use std::time::Duration;

use convar::{Console, console_command};
use convar_terminal::crossterm::{event, terminal};
use convar_terminal::{Prompt, Screen};
use pty::Pty;

fn start(program: &str) -> Pty {
    let arguments = ["--ignored", "--exact", "--nocapture", program];
    Pty::start(std::env::current_exe().unwrap(), &arguments, env!("CARGO_TARGET_TMPDIR").as_ref())
}

#[console_command]
fn explode() {
    panic!("the command broke");
}

#[test]
#[ignore = "a program for the next test"]
#[should_panic = "the game broke"]
fn screen_program() {
    let mut screen = Screen::new().unwrap();
    assert!(Console::new().run(&mut (), "explode").is_err());
    screen.draw(|frame| frame.render_widget("still playing", frame.area())).unwrap();
    event::read().unwrap();
    // No destructor will run, as with `panic = "abort"`.
    std::mem::forget(screen);
    panic!("the game broke");
}

#[test]
fn the_screen_outlives_a_commands_panic_and_is_restored_after_the_games() {
    let mut pty = start("screen_program");
    pty.wait_for("still playing");
    assert!(pty.screen().alternate_screen());
    pty.send("x");
    assert!(pty.finish() && pty.shows("\nthe game broke"));
}

#[test]
#[ignore = "a program for the next test"]
#[should_panic = "the game broke"]
fn prompt_program() {
    let (mut console, mut prompt) = (Console::new(), Prompt::new().unwrap());
    while !terminal::is_raw_mode_enabled().unwrap() {
        prompt.poll(&mut console, &mut (), Duration::from_millis(10)).unwrap();
    }
    panic!("the game broke");
}

#[test]
fn the_prompt_gives_the_terminal_back_when_the_game_panics() {
    let mut pty = start("prompt_program");
    assert!(pty.finish() && pty.shows("the game broke"));
}
