//! The bytes on the wire, and logging in.

mod common;

use std::io::ErrorKind;
use std::net::Shutdown;
use std::time::Duration;

use common::{DEADLINE, Game, PASSWORD, Raw, connect, numbered_lines, packet};
use convar_rcon::{Client, Options, Packet, PacketError, Server};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const REFUSAL: (i32, i32, String) = (-1, Packet::AUTH_RESPONSE, String::new());

fn reply(id: i32, text: &str) -> (i32, i32, String) {
    (id, Packet::RESPONSE, text.into())
}

#[test]
fn it_needs_a_password_and_listens_on_loopback() {
    let error = Server::start("", Options { port: 0, ..Options::default() }).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(Game::new().server.address().ip().is_loopback());
}

#[test]
fn a_packet_may_arrive_byte_by_byte() {
    let mut game = Game::new();
    let mut client = game.serve(Raw::logged_in);
    for byte in packet(2, Packet::COMMAND, "echo split") {
        client.send(&[byte]);
        game.tick();
    }
    assert_eq!(game.serve(|_| client.receive()), reply(2, "split"));
}

#[test]
fn merged_packets_are_answered_in_order_after_the_client_stops_sending() {
    Game::new().serve(|address| {
        let mut client = Raw::connect(address);
        let requests = [
            packet(1, Packet::AUTH, PASSWORD),
            packet(2, Packet::COMMAND, "gravity 5"),
            packet(3, Packet::COMMAND, ""),
            packet(4, Packet::COMMAND, "get gravity"),
            packet(5, Packet::RESPONSE, ""),
        ];
        client.send(&requests.concat());
        client.0.shutdown(Shutdown::Write).unwrap();
        assert_eq!(client.receive(), (1, Packet::AUTH_RESPONSE, String::new()));
        for (id, text) in [(2, ""), (3, ""), (4, "5"), (5, ""), (5, "\0\x01\0\0")] {
            assert_eq!(client.receive(), reply(id, text));
        }
        assert!(client.is_closed());
    });
}

#[test]
fn a_long_reply_is_split_at_line_ends_or_between_characters() {
    let bodies_of = |command: &str| {
        Game::new().serve(|address| {
            let mut client = Raw::logged_in(address);
            client.send(&[packet(2, Packet::COMMAND, command), packet(3, 0, "")].concat());
            let packets = std::iter::repeat_with(|| client.receive());
            packets.take_while(|(id, ..)| *id == 2).map(|(.., body)| body).collect::<Vec<_>>()
        })
    };
    let lines = bodies_of("lines 2000");
    assert_eq!(lines.concat(), numbered_lines(2000));
    assert!(lines.iter().rev().skip(1).all(|body| body.ends_with('\n')));
    let one_line = bodies_of("echo short; repeat 3000 €");
    assert_eq!(one_line.concat(), format!("short\n{}", "€".repeat(3000)));
    assert!(one_line[0].len() > 2048);
    assert_eq!(bodies_of("repeat 4086 x").len(), 1);
}

#[test]
fn a_malformed_packet_ends_the_connection_and_nothing_after_it_runs() {
    let mut unterminated = packet(3, Packet::COMMAND, "gravity 1");
    *unterminated.last_mut().unwrap() = b'0';
    let oversized = packet(3, Packet::COMMAND, format!("{:4087}", "gravity 1"));
    let sizes = [i32::MIN, -1, 0, 9, i32::MAX].map(|size| size.to_le_bytes().to_vec());
    let mut game = Game::new();
    for malformed in sizes.into_iter().chain([unterminated, oversized]) {
        game.serve(|address| {
            let mut client = Raw::logged_in(address);
            client.send(&packet(2, Packet::COMMAND, format!("{:4086}", "echo largest")));
            assert_eq!(client.receive(), reply(2, "largest"));
            client.send(&[malformed, packet(4, Packet::COMMAND, "gravity 2")].concat());
            assert!(client.is_closed());
        });
    }
    assert_eq!((game.world.gravity, game.server.connections()), (0, 0));
}

#[test]
fn a_request_that_makes_no_sense_gets_a_reply() {
    let mut game = Game::new();
    game.serve(|address| {
        let mut client = Raw::logged_in(address);
        client.send(&packet(2, Packet::COMMAND, b"gravity 1; echo \xff"));
        assert_eq!(client.receive(), reply(2, "the command is not UTF-8"));
        client.send(&packet(3, 200, "gravity 1"));
        assert_eq!(client.receive(), reply(3, "unknown request of type 200"));
    });
    assert_eq!(game.world.gravity, 0);
}

#[test]
fn nothing_is_served_without_the_password() {
    let mut game = Game::with(Options { max_failures: 100, ..Options::default() });
    let openings = [
        (Packet::COMMAND, "gravity 1"),
        (Packet::COMMAND, PASSWORD),
        (Packet::RESPONSE, "convar.complete g"),
        (Packet::AUTH, ""),
        (Packet::AUTH, "correct hors"),
        (Packet::AUTH, "correct horse\0"),
        (Packet::AUTH, "Correct horse"),
    ];
    for (kind, body) in openings {
        game.serve(|address| {
            let mut client = Raw::connect(address);
            let second_try = [packet(2, Packet::AUTH, PASSWORD), packet(3, 2, "gravity 2")];
            client.send(&[packet(1, kind, body), second_try.concat()].concat());
            assert_eq!(client.receive(), REFUSAL);
            assert!(client.is_closed());
        });
    }
    assert_eq!(game.world.gravity, 0);
    assert!(game.log().contains("wrong password") && !game.log().contains("hors"));
}

#[test]
fn wrong_passwords_lock_out_new_logins_only() {
    let mut game = Game::with(Options { lockout: 10 * DEADLINE, ..Options::default() });
    game.serve(|address| {
        let (mut admin, mut waiting) = (connect(address).unwrap(), Raw::connect(address));
        for _ in 0..20 {
            let refusal = Client::connect(address, "guess", DEADLINE).err().unwrap();
            assert_eq!(refusal.kind(), ErrorKind::PermissionDenied);
        }
        waiting.send(&packet(1, Packet::AUTH, PASSWORD));
        assert_eq!(waiting.receive(), REFUSAL);
        assert_eq!(admin.run("echo here").unwrap().text, "here");
    });
    assert_eq!(game.log().matches("wrong password").count(), 5);
}

#[test]
fn a_lockout_ends() {
    let lockout = Duration::from_millis(20);
    Game::with(Options { lockout, max_failures: 1, ..Options::default() }).serve(|address| {
        assert!(Client::connect(address, "guess", DEADLINE).is_err());
        std::thread::sleep(2 * lockout);
        assert!(connect(address).is_ok());
    });
}

#[test]
fn leaving_or_stopping_rolls_an_open_transaction_back() {
    let mut game = Game::new();
    let begin = |address| {
        let mut client = connect(address).unwrap();
        assert_eq!(client.run("begin; gravity 7; get gravity").unwrap().text, "7");
        client
    };
    drop(game.serve(begin));
    game.tick_until(|game| game.world.gravity == 0);
    let mut client = game.serve(begin);
    game.server.stop(&mut game.console, &mut game.world);
    assert_eq!(game.world.gravity, 0);
    assert!(client.run("commit").is_err());
}

#[test]
fn a_client_has_remote_rights_and_completion_shows_no_secret() {
    let mut game = Game::new();
    game.serve(|address| {
        let mut client = connect(address).unwrap();
        for line in ["env", "get join_password"] {
            assert!(client.run(line).unwrap().failed, "{line}");
        }
        let mut complete = |line| {
            let found = client.complete(line).unwrap().remove(0);
            (found.start, found.word, found.value)
        };
        assert_eq!(complete("echo é; get grav"), (13, "gravity".into(), "0".into()));
        assert_eq!(complete("join_p"), (0, "join_password".into(), String::new()));
        assert!(!client.run("join_password swordfish").unwrap().failed);
    });
    assert!(!game.log().contains("swordfish") && !game.log().contains("hunter2"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_decodes_encodes_to_the_same_bytes(
        size in -2..40_i32,
        content in prop::collection::vec(prop_oneof![Just(0), any::<u8>()], 0..50),
    ) {
        let bytes = [&size.to_le_bytes()[..], &content].concat();
        match Packet::decode(&bytes) {
            Ok(Some((packet, rest))) => {
                let mut again = Vec::new();
                packet.encode(&mut again).unwrap();
                prop_assert_eq!([&again, rest].concat(), &bytes[..]);
            }
            Ok(None) => prop_assert!(content.len() < size as usize),
            Err(error) => prop_assert!(size < 10 || error == PacketError::Unterminated),
        }
    }
}
