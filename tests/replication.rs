//! Replication, with one process playing the server first and the client afterwards.

use convar::replication::{Message, Publisher, Received, Replica};
use convar::{CHEATS, Config, Console, ErrorKind, Layer, Outcome, console_field, test_guard};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

console_field! {
    #![console(replicated)]
    #[console(range = 0..=100, archive)]
    static GRAVITY: i32 = 10;
    static FRICTION: f32 = 4.0;
    #[console(archive)]
    static MOTD: String = "hello";
    #[console(secret)]
    static JOIN_PASSWORD: String = "hunter2";
    #[console(readonly)]
    static ROUND: u32 = 0;
    #[console(latch)]
    static MAP: String = "dust";
    #[console(mask = 4)]
    static SOLID: u8 = 0;
    #[console(on_change = panic_at_13)]
    static TOUCHY: u8 = 0;
}

console_field! {
    static VOLUME: i32 = 5;
    #[console(cheat)]
    static NOCLIP: bool = false;
}

fn panic_at_13(value: &u8) {
    assert_ne!(*value, 13);
}

/// Runs `server` and puts the variables back. Its messages look like another process's.
fn from_server(server: impl FnOnce(&mut Publisher) -> Vec<Message>) -> Vec<Message> {
    let _guard = test_guard();
    let relabel = |message| {
        let mut wire = serde_json::to_value(message).unwrap();
        wire["source"] = json!(1);
        serde_json::from_value(wire).unwrap()
    };
    server(&mut Publisher::new()).into_iter().map(relabel).collect()
}

fn snapshot(version: u64, values: serde_json::Value) -> Message {
    let wire = json!({ "source": 1, "base": null, "version": version, "values": values });
    serde_json::from_value(wire).unwrap()
}

/// A snapshot, changes that set `gravity` to 1, 2 and so on, a heartbeat and a last snapshot.
fn history(changes: i32) -> Vec<Message> {
    from_server(|publisher| {
        let mut messages = vec![publisher.snapshot()];
        for gravity in 1..=changes {
            GRAVITY.set(gravity).unwrap();
            messages.extend(publisher.changes());
        }
        messages.extend([publisher.heartbeat(), publisher.snapshot()]);
        messages
    })
}

#[test]
fn a_snapshot_holds_the_replicated_variables_and_no_secret() {
    let _guard = test_guard();
    let mut publisher = Publisher::new();
    let snapshot = publisher.snapshot();
    let names: Vec<_> = snapshot.values().map(|(name, _)| name).collect();
    assert_eq!(names, ["cheats", "friction", "gravity", "map", "motd", "round", "solid", "touchy"]);
    JOIN_PASSWORD.set("swordfish".into()).unwrap();
    VOLUME.set(1).unwrap();
    assert_eq!(publisher.changes(), None);
}

#[test]
fn a_change_is_sent_once() {
    let _guard = test_guard();
    let mut publisher = Publisher::new();
    GRAVITY.set(20).unwrap();
    assert_eq!(publisher.changes().unwrap().values().collect::<Vec<_>>(), [("gravity", "20")]);
    assert_eq!(publisher.changes(), None);
}

#[test]
fn a_value_that_only_a_snapshot_saw_is_corrected() {
    let messages = from_server(|publisher| {
        GRAVITY.set(50).unwrap();
        let snapshot = publisher.snapshot();
        GRAVITY.set(10).unwrap();
        vec![snapshot, publisher.changes().unwrap()]
    });
    let (_guard, mut replica) = (test_guard(), Replica::new());
    for (message, gravity) in messages.iter().zip([50, 10]) {
        assert_eq!((replica.apply(message), GRAVITY.get()), (Ok(Received::Applied), gravity));
    }
}

#[test]
fn values_arrive_exactly_and_are_never_run() {
    let text = " \"; volume 0\n// $'x' ";
    let messages = from_server(|publisher| {
        MOTD.set(text.into()).unwrap();
        FRICTION.set(0.1 + 0.2).unwrap();
        ROUND.set(3).unwrap();
        SOLID.set(7).unwrap();
        vec![publisher.snapshot()]
    });
    let (_guard, mut replica) = (test_guard(), Replica::new());
    assert_eq!(replica.apply(&messages[0]), Ok(Received::Applied));
    assert_eq!((MOTD.get().as_str(), FRICTION.get()), (text, 0.1 + 0.2));
    assert_eq!((ROUND.get(), SOLID.get()), (3, 7));
    assert_eq!(Console::new().run(&mut (), "vstr motd").unwrap_err().kind(), ErrorKind::Denied);
    assert_eq!(VOLUME.get(), 5);
}

#[test]
fn a_lost_message_is_a_gap_that_a_snapshot_closes() {
    let [first, one, _lost, three, heartbeat, last] = &history(3)[..] else { panic!() };
    let (_guard, mut replica) = (test_guard(), Replica::new());
    let steps = [
        (one, Received::Gap, 10),
        (first, Received::Applied, 10),
        (one, Received::Applied, 1),
        (one, Received::Ignored, 1),
        (first, Received::Ignored, 1),
        (three, Received::Gap, 1),
        (heartbeat, Received::Gap, 1),
        (last, Received::Applied, 3),
        (heartbeat, Received::Ignored, 3),
    ];
    for (message, received, gravity) in steps {
        assert_eq!((replica.apply(message), GRAVITY.get()), (Ok(received), gravity));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_order_of_delivery_goes_back_in_time(order in prop::collection::vec(0..8_usize, 0..40)) {
        let messages = history(6);
        let (_guard, mut replica) = (test_guard(), Replica::new());
        let mut newest = 0;
        for at in order {
            if replica.apply(&messages[at]).unwrap() == Received::Applied {
                prop_assert!(at >= newest);
                newest = at;
            }
            prop_assert_eq!(GRAVITY.get(), if newest == 0 { 10 } else { newest as i32 });
        }
        prop_assert_ne!(replica.apply(&messages[8]).unwrap(), Received::Gap);
        prop_assert_eq!(GRAVITY.get(), 6);
    }
}

#[test]
fn one_bad_value_refuses_the_whole_message() {
    let (_guard, mut replica) = (test_guard(), Replica::new());
    let faults = [
        ("gravity", "101", ErrorKind::Value),
        ("gravity", "1; volume 0", ErrorKind::Value),
        ("volume", "0", ErrorKind::Denied),
        ("join_password", "x", ErrorKind::Denied),
        ("quit", "", ErrorKind::UnknownName),
        ("motd", &"x".repeat(1 << 20), ErrorKind::Limit),
        ("touchy", "13", ErrorKind::Panic),
    ];
    for (name, text, kind) in faults {
        let message = snapshot(1, json!({ "friction": "9", name: text }));
        assert_eq!(replica.apply(&message).unwrap_err().kind(), kind, "{name}");
        assert_eq!((FRICTION.get(), FRICTION.layer(), TOUCHY.get()), (4.0, Layer::Default, 0));
    }
}

#[test]
fn a_snapshot_releases_what_it_leaves_out() {
    let (_guard, mut replica) = (test_guard(), Replica::new());
    for (version, values) in [(1, json!({ "gravity": "1" })), (2, json!({ "friction": "2" }))] {
        assert_eq!(replica.apply(&snapshot(version, values)), Ok(Received::Applied));
    }
    assert_eq!((GRAVITY.get(), FRICTION.get()), (10, 2.0));
    drop(replica);
    assert_eq!(FRICTION.get(), 4.0);
}

#[test]
fn another_server_is_followed_only_after_a_disconnect() {
    let (_guard, mut replica) = (test_guard(), Replica::new());
    let other = json!({ "source": 2, "base": null, "version": 1, "values": { "gravity": "2" } });
    let other = serde_json::from_value(other).unwrap();
    assert_eq!(replica.apply(&snapshot(1, json!({ "gravity": "1" }))), Ok(Received::Applied));
    assert_eq!(replica.apply(&other).unwrap_err().kind(), ErrorKind::Denied);
    replica.disconnect();
    assert_eq!((replica.apply(&other), GRAVITY.get()), (Ok(Received::Applied), 2));
}

#[test]
fn the_players_values_return_and_the_file_never_holds_the_servers() {
    let (_guard, mut replica) = (test_guard(), Replica::new());
    let (folder, mut console) = (tempfile::tempdir().unwrap(), Console::new());
    assert!(console.load(&mut (), Config::in_folder(folder.path())).is_empty());
    let saved = |console: &mut Console| {
        console.save().unwrap();
        std::fs::read_to_string(folder.path().join("config.cfg")).unwrap()
    };
    console.run(&mut (), "gravity 20").unwrap();
    let message = snapshot(1, json!({ "gravity": "77", "motd": "theirs" }));
    assert_eq!(replica.apply(&message), Ok(Received::Applied));

    assert_eq!(GRAVITY.set(30), Ok(Outcome::Overridden(Layer::Server)));
    console.run(&mut (), "gravity += 1; snapshot s; restore s").unwrap();
    let connected = saved(&mut console);
    assert_eq!(GRAVITY.get(), 77);
    assert!(connected.contains("31") && !connected.contains("theirs"), "{connected}");

    replica.disconnect();
    assert_eq!((GRAVITY.get(), MOTD.get().as_str()), (31, "hello"));
    assert_eq!(saved(&mut console), connected);
}

#[test]
fn the_server_decides_about_cheats() {
    let (_guard, mut replica) = (test_guard(), Replica::new());
    CHEATS.set(true).unwrap();
    convar::set("noclip", "1").unwrap();
    assert_eq!(replica.apply(&snapshot(1, json!({ "cheats": "0" }))), Ok(Received::Applied));
    convar::set("cheats", "1").unwrap();
    assert_eq!(convar::set("noclip", "1").unwrap_err().kind(), ErrorKind::Denied);
    assert!(!NOCLIP.get());
}

#[test]
fn a_latch_holds_both_the_servers_value_and_its_release() {
    let (_guard, mut replica) = (test_guard(), Replica::new());
    assert_eq!(replica.apply(&snapshot(1, json!({ "map": "nuke" }))), Ok(Received::Applied));
    assert_eq!(MAP.pending().as_deref(), Some("nuke"));
    convar::apply_latched();
    replica.disconnect();
    assert_eq!((MAP.get().as_str(), MAP.pending().as_deref()), ("nuke", Some("dust")));
    assert_eq!(Console::new().run(&mut (), "vstr map").unwrap_err().kind(), ErrorKind::Denied);
}

#[test]
fn a_process_ignores_its_own_messages() {
    let (_guard, mut replica) = (test_guard(), Replica::new());
    let mut publisher = Publisher::new();
    let snapshot = publisher.snapshot();
    GRAVITY.set(20).unwrap();
    for message in [snapshot, publisher.changes().unwrap()] {
        assert_eq!(replica.apply(&message), Ok(Received::Ignored));
    }
    assert_eq!(GRAVITY.set(30), Ok(Outcome::Applied));
}
