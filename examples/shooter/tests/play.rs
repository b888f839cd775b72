//! Plays the real binary in a pseudo-terminal.

#![cfg(unix)]

#[path = "../../../frontends/terminal/tests/pty/mod.rs"]
mod pty;
mod svg;

use pty::Pty;
use tempfile::{TempDir, tempdir};

const CONSOLE: &str = "Tab completes";

fn start(home: &TempDir, arguments: &[&str]) -> Pty {
    let mut pty = Pty::start(env!("CARGO_BIN_EXE_shooter"), arguments, home.path());
    pty.wait_for("lives 3");
    pty
}

fn run(pty: &mut Pty, line: &str) {
    pty.send("`");
    pty.wait_for(CONSOLE);
    pty.send(&format!("{line}\r`"));
    pty.wait_until(|pty| !pty.shows(CONSOLE));
}

/// The ship's cell on the screen, as column and row.
fn ship(pty: &Pty) -> Option<(u16, u16)> {
    let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (column, row)));
    cells.find(|&(column, row)| {
        pty.screen().cell(row, column).is_some_and(|cell| cell.contents() == "A")
    })
}

#[test]
fn a_round_is_played_tuned_and_saved() {
    let home = tempdir().unwrap();
    let mut pty = start(&home, &["+bot.strategy", "idle"]);
    pty.wait_until(|pty| ship(pty) == Some((28, 21)));
    pty.send("\x1b[D");
    pty.wait_until(|pty| ship(pty).is_some_and(|(column, _)| column < 28));

    run(&mut pty, "freeze player.hp 77; watch player.hp");
    pty.wait_for("player.hp = 77");

    pty.resize(10, 2);
    pty.wait_until(|pty| pty.screen().contents().ends_with(" arrows fl"));
    pty.resize(80, 24);
    pty.wait_for("player.hp = 77");

    run(&mut pty, "bind mouse1 \"setmouse player.pos\"; destroy bots; spawn 1; bots[0].pos.x 2");
    pty.send("\x1b[<0;4;13M\x1b[<0;4;13m");
    pty.wait_until(|pty| ship(pty) == Some((3, 12)));
    pty.send("f");
    pty.wait_for("The map is clear!");

    run(&mut pty, "bot.count 3; bind x quit");
    pty.send("x");
    assert!(pty.finish());

    let mut pty = start(&home, &["+bot.strategy", "idle", "+ship.autofire", "0"]);
    pty.wait_for("bots 3");
    pty.send("x");
    assert!(pty.finish());
}

#[test]
fn options_are_cancelled_applied_confirmed_and_saved() {
    const UP: &str = "\x1b[A";
    const DOWN: &str = "\x1b[B";
    const RIGHT: &str = "\x1b[C";
    let send = |pty: &mut Pty, keys: &[&str], expected: &str| {
        pty.send(&keys.concat());
        pty.wait_for(expected);
    };
    let close = |pty: &mut Pty| {
        pty.send("\x1b");
        pty.wait_until(|pty| !pty.shows("Options"));
    };
    let home = tempdir().unwrap();
    let mut pty = start(&home, &["+bot.strategy", "idle"]);
    send(&mut pty, &["o", RIGHT], "<     80     >");
    close(&mut pty);
    send(&mut pty, &["o"], "<   medium   >");
    send(&mut pty, &[RIGHT, DOWN, RIGHT], "<   custom   >");
    send(&mut pty, &["\r"], "Applied.");

    send(&mut pty, &[UP, UP, UP, RIGHT, "\r"], "Keep this display mode?");
    send(&mut pty, &["\x1b"], "<   color    >");
    send(&mut pty, &[RIGHT, RIGHT, "\r"], "Keep this display mode?");
    send(&mut pty, &["\r"], "Applied.");
    send(&mut pty, &[DOWN, RIGHT, "\r"], "needs a restart");
    // The game ends during a trial, which must not be saved.
    send(&mut pty, &[UP, RIGHT, "\r"], "Keep this display mode?");
    pty.send("\x03");
    assert!(pty.finish());

    let mut pty = start(&home, &["+bot.strategy", "idle"]);
    pty.wait_for("▲");
    send(&mut pty, &["o"], "<  inverted  >");
    assert!(pty.shows("<   custom   >") && pty.shows("<     90     >") && !pty.shows("restart"));
    close(&mut pty);
    pty.send("q");
    assert!(pty.finish());
}

#[test]
#[ignore = "rewrites docs/images/shooter.svg"]
fn picture() {
    let home = tempdir().unwrap();
    let mut pty = start(&home, &["+ship.autofire", "1", "+bot.health", "999", "+cheats", "1"]);
    pty.resize(88, 37);
    run(&mut pty, "clear; console_pauses 0; watch score; watch bots[1].pos.x; bots[0].pos.x 27");
    pty.wait_for("score = 1");
    pty.wait_until(|pty| (20..30).any(|tens| pty.shows(&format!("score = {tens}0"))));
    pty.send("`clear\rbot.shoot_every\rlaser.speed *= 1.5\rship.speed 900\r");
    pty.send("freeze player.hp 77; watch player.hp\rbot.strategy both\r");
    pty.wait_until(|pty| (30..90).any(|tens| pty.shows(&format!("score = {tens}0"))));
    pty.send("laser.");
    pty.wait_for("How fast lasers fly");
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images/shooter.svg");
    std::fs::write(file, svg::of(pty.screen())).unwrap();
}
