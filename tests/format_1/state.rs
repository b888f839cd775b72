//! The game state that `save world world.json` wrote.

use std::collections::BTreeMap;
use std::time::Duration;

use convar::{Color8, Inspect};

#[derive(Debug, Default, PartialEq, Inspect)]
pub struct Game {
    pub world: World,
}

#[derive(Debug, Default, PartialEq, Inspect)]
pub struct World {
    title: String,
    seed: u64,
    gravity: f32,
    is_paused: bool,
    time_limit: Duration,
    tint: Color8,
    spawn_point: (i32, f64),
    bots: Vec<Bot>,
    leader: Option<Bot>,
    notes: Vec<Option<String>>,
    scores: BTreeMap<String, i32>,
}

#[derive(Debug, PartialEq, Inspect)]
struct Bot {
    #[console(id)]
    id: u32,
    position: [f32; 2],
    order: Order,
}

#[derive(Debug, PartialEq, Inspect)]
enum Order {
    Idle,
    MoveTo([f32; 2]),
    Attack { target: u32 },
}

pub fn create_saved_world() -> World {
    let create_bot = |id, order| Bot { id, position: [id as f32, -0.1], order };
    World {
        title: "\"old\" town\\\n日本".into(),
        seed: u64::MAX,
        gravity: 9.81,
        is_paused: true,
        time_limit: Duration::from_millis(90_500),
        tint: Color8::new(255, 128, 0, 64),
        spawn_point: (-3, 0.1 + 0.2),
        bots: vec![
            create_bot(1, Order::Idle),
            create_bot(2, Order::MoveTo([3.0, 4.5])),
            create_bot(7, Order::Attack { target: 2 }),
        ],
        leader: Some(create_bot(9, Order::Idle)),
        notes: vec![Some("none".into()), None],
        scores: [("blue team".into(), -5), ("010".into(), 3)].into(),
    }
}
