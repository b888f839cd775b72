//! Many clients, and clients that misbehave. Work is counted, not timed.

mod common;

use std::io::{ErrorKind, Write};
use std::thread;
use std::time::Duration;

use common::{Game, Raw, connect, packet};
use convar_rcon::{Options, Packet};

const BRIEF: Duration = Duration::from_millis(200);

#[test]
fn each_of_100_clients_gets_its_own_replies_in_order() {
    let mut game = Game::new();
    let clients = game.serve(|address| [(); 100].map(|()| Raw::logged_in(address)));
    assert_eq!(game.server.connections(), 100);
    let converse = |number: usize, mut client: Raw| {
        let requests = (0..30).map(|id| packet(id, Packet::COMMAND, format!("echo {number}/{id}")));
        client.send(&requests.collect::<Vec<_>>().concat());
        for id in 0..30 {
            assert_eq!(client.receive(), (id, Packet::RESPONSE, format!("{number}/{id}")));
        }
    };
    game.serve(|_| {
        thread::scope(|scope| {
            for (number, client) in clients.into_iter().enumerate() {
                scope.spawn(move || converse(number, client));
            }
        });
    });
    game.tick_until(|game| game.server.connections() == 0);
}

#[test]
fn a_spent_budget_ends_the_frame_and_a_flood_starves_nobody() {
    let mut game = Game::with(Options { frame_budget: Duration::ZERO, ..Options::default() });
    let [mut flooder, mut other] = game.serve(|address| [(); 2].map(|()| Raw::logged_in(address)));
    flooder.send(&packet(2, Packet::COMMAND, "lines 1").repeat(1_000));
    game.tick_until(|game| game.world.calls > 0);
    other.send(&packet(2, Packet::COMMAND, "gravity 1"));
    let mut before = game.world.calls;
    game.tick_until(|game| {
        assert!(game.world.calls - std::mem::replace(&mut before, game.world.calls) <= 1);
        game.world.gravity == 1
    });
    assert!(game.world.calls < 1_000);
}

#[test]
fn a_client_that_never_reads_is_no_longer_served_and_then_dropped() {
    let mut game = Game::with(Options { stall_timeout: BRIEF, ..Options::default() });
    let mut deaf = game.serve(Raw::logged_in);
    deaf.0.set_nonblocking(true).unwrap();
    let flood = packet(2, Packet::COMMAND, "repeat 100000 x").repeat(1 << 20);
    let mut sent = 0;
    game.tick_until(|game| {
        sent += deaf.0.write(&flood[sent..]).unwrap_or(0);
        game.server.connections() == 0
    });
    // The system's socket buffers hold what was served and sent, and they are full.
    assert!((1..300).contains(&game.world.calls), "{}", game.world.calls);
    assert!(sent < flood.len());
}

#[test]
fn a_client_that_reads_late_holds_up_nobody_and_misses_nothing() {
    Game::new().serve(|address| {
        let mut late = Raw::logged_in(address);
        let requests = (0..100).map(|id| packet(id, Packet::COMMAND, "repeat 81720 x"));
        late.send(&requests.collect::<Vec<_>>().concat());
        let mut other = connect(address).unwrap();
        for _ in 0..200 {
            assert_eq!(other.run("echo here").unwrap().text, "here");
        }
        for at in 0..100 * 20 {
            assert_eq!(late.receive(), (at / 20, Packet::RESPONSE, "x".repeat(Packet::MAX_BODY)));
        }
    });
}

#[test]
fn a_client_that_never_finishes_a_packet_is_dropped_but_a_quiet_one_stays() {
    let mut game = Game::with(Options { stall_timeout: BRIEF, ..Options::default() });
    game.serve(|address| {
        let (mut quiet, mut slow) = (connect(address).unwrap(), Raw::logged_in(address));
        let request = packet(2, Packet::COMMAND, format!("{:4000}", "gravity 1"));
        let refused = request.iter().any(|byte| {
            thread::sleep(BRIEF / 20);
            slow.0.write_all(&[*byte]).is_err()
        });
        assert!(refused);
        assert_eq!(quiet.run("get gravity").unwrap().text, "0");
    });
}

#[test]
fn silence_is_limited_before_and_after_the_login() {
    let mut game = Game::with(Options { auth_timeout: BRIEF, ..Options::default() });
    assert!(game.serve(|address| Raw::connect(address).is_closed()));
    let mut game = Game::with(Options { idle_timeout: BRIEF, ..Options::default() });
    assert!(game.serve(|address| Raw::logged_in(address).is_closed()));
}

#[test]
fn a_full_server_drops_strangers_first_and_then_refuses() {
    let mut game = Game::with(Options { max_connections: 2, ..Options::default() });
    let _admins = game.serve(|address| {
        let mut strangers = [(); 5].map(|()| Raw::connect(address));
        let mut admins = [(); 2].map(|()| connect(address).unwrap());
        assert!(strangers.iter_mut().all(Raw::is_closed));
        assert!(Raw::connect(address).is_closed());
        assert!(admins.iter_mut().all(|admin| admin.run("echo").is_ok()));
        admins
    });
    assert_eq!(game.server.connections(), 2);
}

#[test]
fn lines_and_replies_past_their_limits_fail_and_the_connection_goes_on() {
    Game::with(Options { max_reply: 10, ..Options::default() }).serve(|address| {
        let mut client = connect(address).unwrap();
        assert_eq!(client.run(&"x".repeat(5_000)).unwrap_err().kind(), ErrorKind::InvalidInput);
        let reply = client.run("repeat 100 €").unwrap();
        assert_eq!(reply.text, "€€€\nthe reply is cut at the limit of 10 bytes");
        assert!(reply.failed && !client.run("echo fine").unwrap().failed);
    });
}
