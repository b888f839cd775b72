//! What the benchmarks share: the variables, a game's state, and inputs for them.

pub mod declarations;

#[cfg(feature = "bevy")]
use bevy::ecs::reflect::ReflectResource;
use bevy_reflect::Reflect;
use convar::Inspect;
use serde::{Deserialize, Serialize};

include!(concat!(env!("OUT_DIR"), "/variables.rs"));

#[derive(Inspect, Reflect, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::ecs::resource::Resource), reflect(Resource))]
pub struct Game {
    pub time: f32,
    pub players: Vec<Player>,
}

#[derive(Inspect, Reflect, Default, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub health: i32,
    pub armor: i32,
    pub weapon: Weapon,
}

#[derive(Inspect, Reflect, Default, Serialize, Deserialize)]
pub struct Weapon {
    pub ammo: u32,
    pub range: f32,
    pub damage: f32,
}

impl Game {
    pub fn with_players(count: usize) -> Self {
        Self { time: 0.0, players: std::iter::repeat_with(Player::default).take(count).collect() }
    }

    /// `count` players whose members have varied values.
    pub fn with_random_players(count: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let create_player = |_| Player {
            name: format!("player {}", random.u32(..100_000)),
            health: random.i32(1..200),
            armor: random.i32(0..100),
            weapon: Weapon {
                ammo: random.u32(..500),
                range: 100.0 * random.f32(),
                damage: random.f32(),
            },
        };
        Self { time: 0.0, players: (0..count).map(create_player).collect() }
    }
}

/// `rounds` writes to each variable, in shuffled order. Each changes its variable's value, also
/// when an even number of rounds is repeated.
pub fn writes(variables: &[(&'static str, &str)], rounds: usize) -> Vec<(&'static str, String)> {
    let mut random = fastrand::Rng::with_seed(2);
    let mut all = Vec::new();
    for round in 0..rounds {
        let start = all.len();
        all.extend(variables.iter().map(|&(name, ty)| {
            let number = 2 * random.u32(..500) + round as u32 % 2;
            let text = match ty {
                "bool" => (round % 2 == 0).to_string(),
                "f32" => format!("{number}.{}", random.u32(1..100)),
                "String" => format!("maps/arena_{number}"),
                _ => number.to_string(),
            };
            (name, text)
        }));
        random.shuffle(&mut all[start..]);
    }
    all
}

/// A time with about three significant digits, and its unit.
pub fn format_seconds(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    let amount = seconds / size;
    format!("{amount:.*} {unit}", if amount < 1.0 { 2 } else { usize::from(amount < 100.0) })
}
