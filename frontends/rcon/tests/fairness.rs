//! Bounds on how long a client waits while others flood the server. Waits are counted in ticks.

mod common;

use std::io::{ErrorKind, Read};
use std::time::Duration;

use common::{Game, PASSWORD, Raw, packet};
use convar_rcon::{Options, Packet};

const FLOODER_COUNT: usize = 60;
/// The expected wait is one tick. The margin is for loopback delivery, which may be asynchronous.
const MAX_WAIT_TICKS: usize = 10;

/// With a zero budget a tick serves one request, as it does when each request exceeds the budget.
fn create_overloaded_game(max_connections: usize) -> Game {
    Game::with(Options { frame_budget: Duration::ZERO, max_connections, ..Options::default() })
}

fn encode_login() -> Vec<u8> {
    packet(1, Packet::AUTH, PASSWORD)
}

/// Connects without ticking the server, so the connection waits in the listener's backlog.
fn connect_and_send(game: &Game, bytes: &[u8]) -> Raw {
    let mut client = Raw::connect(game.server.address());
    client.send(bytes);
    client
}

fn connect_flooders(game: &Game) -> Vec<Raw> {
    let flood = [encode_login(), packet(2, Packet::COMMAND, "lines 1").repeat(500)].concat();
    (0..FLOODER_COUNT).map(|_| connect_and_send(game, &flood)).collect()
}

/// Connects flooders, and ticks until they have had three requests served on average.
fn start_flood(game: &mut Game) -> Vec<Raw> {
    let flooders = connect_flooders(game);
    game.tick_until(|game| game.world.calls as usize >= 3 * FLOODER_COUNT);
    flooders
}

/// Ticks until `client` has received as many bytes as `expected`, which they must equal.
#[track_caller]
fn count_ticks_until_reply(game: &mut Game, client: &mut Raw, expected: &[u8]) -> usize {
    client.0.set_nonblocking(true).unwrap();
    let (mut received, mut poll_count) = (Vec::new(), 0);
    game.tick_until(|_| {
        poll_count += 1;
        let error = client.0.read_to_end(&mut received).expect_err("the client was disconnected");
        assert_eq!(error.kind(), ErrorKind::WouldBlock);
        received.len() >= expected.len()
    });
    assert_eq!(received, expected);
    poll_count - 1
}

#[track_caller]
fn count_ticks_until_login(game: &mut Game, client: &mut Raw) -> usize {
    count_ticks_until_reply(game, client, &packet(1, Packet::AUTH_RESPONSE, ""))
}

/// Sends a command and a status query, as `Client::run` does.
#[track_caller]
fn count_ticks_for_command(game: &mut Game, client: &mut Raw) -> usize {
    let request =
        [packet(2, Packet::COMMAND, "echo hi"), packet(3, Packet::RESPONSE, "convar.status")];
    client.send(&request.concat());
    let reply = [packet(2, Packet::RESPONSE, "hi"), packet(3, Packet::RESPONSE, "ok")];
    count_ticks_until_reply(game, client, &reply.concat())
}

#[test]
fn login_does_not_wait_for_queued_requests() {
    let mut game = create_overloaded_game(128);
    let _flooders = start_flood(&mut game);
    let mut admin = connect_and_send(&game, &encode_login());
    let tick_count = count_ticks_until_login(&mut game, &mut admin);
    assert!(tick_count <= MAX_WAIT_TICKS, "{tick_count} ticks");
}

#[test]
fn login_behind_a_backlog_of_flooders_waits_one_tick_per_eight_connections() {
    let mut game = create_overloaded_game(128);
    let _flooders = connect_flooders(&game);
    let mut admin = connect_and_send(&game, &encode_login());
    let tick_count = count_ticks_until_login(&mut game, &mut admin);
    assert!(tick_count <= FLOODER_COUNT / 8 + MAX_WAIT_TICKS, "{tick_count} ticks");
}

#[test]
fn first_command_and_command_after_a_pause_run_before_a_flood() {
    let mut game = create_overloaded_game(128);
    let _flooders = start_flood(&mut game);
    let mut admin = connect_and_send(&game, &encode_login());
    count_ticks_until_login(&mut game, &mut admin);
    for _ in 0..3 {
        let tick_count = count_ticks_for_command(&mut game, &mut admin);
        assert!(tick_count <= MAX_WAIT_TICKS, "{tick_count} ticks");
        (0..FLOODER_COUNT + 5).for_each(|_| game.tick());
    }
}

#[test]
fn consecutive_commands_wait_for_one_request_per_flooder() {
    let mut game = create_overloaded_game(128);
    let mut admin = game.serve(Raw::logged_in);
    let _flooders = start_flood(&mut game);
    for _ in 0..3 {
        let tick_count = count_ticks_for_command(&mut game, &mut admin);
        assert!(tick_count <= FLOODER_COUNT + MAX_WAIT_TICKS, "{tick_count} ticks");
    }
}

#[test]
fn new_connections_do_not_starve_an_established_client() {
    let mut game = create_overloaded_game(128);
    let mut admin = game.serve(Raw::logged_in);
    count_ticks_for_command(&mut game, &mut admin);
    let _flooders = connect_flooders(&game);
    game.tick_until(|game| game.world.calls >= 3);
    let tick_count = count_ticks_for_command(&mut game, &mut admin);
    assert!(tick_count <= MAX_WAIT_TICKS, "{tick_count} ticks");
}

#[test]
fn client_whose_password_has_arrived_is_not_evicted() {
    // One slot is free. The admin takes it, and sends the password as other clients connect.
    let mut game = create_overloaded_game(FLOODER_COUNT + 1);
    let _flooders = start_flood(&mut game);
    let mut admin = Raw::connect(game.server.address());
    game.tick_until(|game| game.server.connections() > FLOODER_COUNT);
    admin.send(&encode_login());
    let _silent_clients = [(); 20].map(|()| Raw::connect(game.server.address()));
    let tick_count = count_ticks_until_login(&mut game, &mut admin);
    assert!(tick_count <= MAX_WAIT_TICKS, "{tick_count} ticks");
}
