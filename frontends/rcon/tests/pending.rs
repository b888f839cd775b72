//! Replies to commands that yield and finish in later ticks.

mod common;

use std::net::Shutdown;
use std::thread;
use std::time::Duration;

use common::{Game, Raw, World, connect, packet};
use convar::console_command;
use convar_rcon::{Options, Packet};

/// Blocks for longer than any remote time budget, so that its script yields after it.
#[console_command]
fn block(world: &mut World) {
    world.calls += 1;
    thread::sleep(Duration::from_millis(55));
}

fn assert_replies(client: &mut Raw, expected: &[(i32, &str)]) {
    for &(id, text) in expected {
        assert_eq!(client.receive(), (id, Packet::RESPONSE, text.into()));
    }
}

/// Sends `line`, and returns after the tick in which its first `block` ran.
fn start_command(game: &mut Game, client: &mut Raw, line: &str) {
    client.send(&packet(9, Packet::COMMAND, line));
    game.tick_until(|game| game.world.calls > 0);
}

#[test]
fn later_packets_are_answered_in_order_after_the_whole_reply() {
    Game::new().serve(|address| {
        let mut client = Raw::logged_in(address);
        let requests = [
            packet(2, Packet::COMMAND, "echo first; block; echo second; block; gravity 7"),
            packet(3, Packet::RESPONSE, "convar.status"),
            packet(4, Packet::RESPONSE, ""),
            packet(5, Packet::COMMAND, "block; get gravity"),
            packet(6, Packet::RESPONSE, ""),
        ];
        client.send(&requests.concat());
        client.0.shutdown(Shutdown::Write).unwrap();
        assert_replies(&mut client, &[(2, "first\nsecond"), (3, "ok"), (4, ""), (4, "\0\x01\0\0")]);
        assert_replies(&mut client, &[(5, "7"), (6, ""), (6, "\0\x01\0\0")]);
        assert!(client.is_closed());
    });
}

#[test]
fn an_error_before_or_after_the_yield_fails_the_request() {
    Game::new().serve(|address| {
        let mut client = connect(address).unwrap();
        for line in ["gravity 500; block; echo end", "block; gravity 500; echo end"] {
            let reply = client.run(line).unwrap();
            assert!(reply.failed, "{line}");
            assert!(reply.text.ends_with("0..=100\nend"), "{}", reply.text);
        }
    });
}

#[test]
fn max_reply_applies_to_the_joined_output() {
    let reply = Game::with(Options { max_reply: 8, ..Options::default() })
        .serve(|address| connect(address).unwrap().run("echo aaaaa; block; echo bbbbb").unwrap());
    assert!(reply.failed);
    assert_eq!(reply.text, "aaaaa\nbb\nthe reply is cut at the limit of 8 bytes");
}

#[test]
fn other_clients_are_served_while_a_reply_is_pending() {
    let mut game = Game::new();
    let (mut first, mut second) = (game.serve(Raw::logged_in), game.serve(Raw::logged_in));
    start_command(&mut game, &mut first, &format!("{}get gravity", "block; ".repeat(10)));
    second.send(&packet(2, Packet::COMMAND, "gravity 3"));
    game.serve(|_| assert_replies(&mut first, &[(9, "3")]));
}

#[test]
fn a_pending_command_does_not_time_out() {
    let mut game =
        Game::with(Options { stall_timeout: Duration::from_millis(100), ..Options::default() });
    let line = format!("{}echo end", "block; ".repeat(8));
    let reply = game.serve(|address| connect(address).unwrap().run(&line).unwrap());
    assert_eq!(reply.text, "end");
}

#[test]
fn a_command_finishes_after_its_client_closes_the_connection() {
    let mut game = Game::new();
    let mut client = game.serve(Raw::logged_in);
    start_command(&mut game, &mut client, "block; block; block; gravity 5; begin; gravity 6");
    drop(client);
    game.tick_until(|game| game.server.connections() == 0);
    assert_eq!((game.world.calls, game.world.gravity), (3, 5));
}

#[test]
fn a_connection_reset_cancels_the_command_and_rolls_back_its_transaction() {
    let mut game = Game::new();
    let mut client = game.serve(Raw::logged_in);
    // Closing a socket that has unread data sends a reset.
    client.send(&packet(2, Packet::COMMAND, "echo unread"));
    start_command(
        &mut game,
        &mut client,
        &format!("begin; gravity 5; {}commit", "block; ".repeat(50)),
    );
    assert_eq!(game.world.gravity, 5);
    drop(client);
    game.tick_until(|game| game.server.connections() == 0);
    let call_count = game.world.calls;
    game.tick();
    assert!(call_count < 50);
    assert_eq!((game.world.calls, game.world.gravity), (call_count, 0));
}

#[test]
fn a_cancelled_command_is_reported_as_failed() {
    let mut game = Game::new();
    let mut client = game.serve(Raw::logged_in);
    start_command(&mut game, &mut client, "echo start; block; block; block; gravity 5");
    client.send(&packet(10, Packet::RESPONSE, "convar.status"));
    game.console.run(&mut game.world, "cancel all").unwrap();
    let expected = "start\nthe script was cancelled before its last statement";
    game.serve(|_| assert_replies(&mut client, &[(9, expected), (10, "failed")]));
    assert_eq!(game.world.gravity, 0);
}
