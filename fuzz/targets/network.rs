//! What arrives from the network: the input as RCON packets, and as replication messages in JSON.
#![no_main]

use convar::replication::{Message, Received, Replica};
use convar_rcon::Packet;

convar::console_field! {
    #![console(prefix = "sv_", replicated)]

    #[console(range = 0.0..=10.0)]
    static FRICTION: f32 = 4.0;
    static MAPS: Vec<String> = &["dock"];
    #[console(latch)]
    static LIMIT: Option<u8> = None;
    #[console(cheat)]
    static WIND: [f32; 2] = [0.0; 2];
    #[console(secret)]
    static KEY: String = "";
}

fn packets_encode_to_the_bytes_they_came_from(input: &[u8]) {
    let (mut rest, mut encoded) = (input, Vec::new());
    while let Ok(Some((packet, after))) = Packet::decode(rest) {
        packet.encode(&mut encoded).unwrap();
        rest = after;
    }
    assert_eq!([&encoded, rest].concat(), input);
}

fn values() -> Vec<Option<String>> {
    convar::variables().map(|variable| convar::get(variable.name()).ok()).collect()
}

fn messages_apply_whole_and_leave_nothing_behind(input: &[u8]) {
    let _variables = convar::test_guard();
    let (mut replica, own) = (Replica::new(), values());
    for message in serde_json::Deserializer::from_slice(input).into_iter::<Message>().flatten() {
        let before = values();
        if replica.apply(&message) != Ok(Received::Applied) {
            assert_eq!(values(), before);
        }
    }
    replica.disconnect();
    assert_eq!(values(), own);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    packets_encode_to_the_bytes_they_came_from(input);
    messages_apply_whole_and_leave_nothing_behind(input);
});
