use std::collections::HashSet;
use std::time::Instant;

use convar::{Inspect, Settings};

#[derive(Clone)]
struct Resolution(u32, u32);

#[derive(Clone, Inspect)]
struct Video {
    #[console(archive)]
    resolution: Resolution,
    #[console(range = 0..=9)]
    monitors: HashSet<u8>,
}

// These compile: the struct's flag applies to its other members, and `secret` masks input.
#[derive(Clone, Inspect)]
#[console(archive)]
struct Account {
    #[console(latch)]
    name: String,
    login_time: Instant,
    #[console(secret)]
    key: HashSet<u8>,
}

fn main() {
    Settings::new("video", Video { resolution: Resolution(640, 480), monitors: HashSet::new() });
}
