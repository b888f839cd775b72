//! The variables, state and commands under test.

use std::sync::atomic::{AtomicU32, Ordering};

use convar::{Call, Inspect, Rest, console_command, console_field};

console_field! {
    #![console(archive)]
    pub static FOV: i32 = 90;
    pub static NICKNAME: String = "player";
    pub static LODS: Vec<u32> = &[];
    #[console(secret)]
    pub static PASSWORD: String = "";
    #[console(readonly)]
    pub static HIGH_SCORE: i32 = 0;
    #[console(init)]
    pub static THREADS: i32 = 0;
    #[console(cheat)]
    pub static FLY_SPEED: i32 = 1;
    #[console(latch)]
    pub static MSAA: i32 = 1;
    #[console(on_change = apply_quality)]
    pub static QUALITY: i32 = 2;
    #[console(latch, on_change = apply_quality)]
    pub static MODE: i32 = 2;
    /// The callback of `quality` sets it to ten times that.
    pub static SHADOWS: i32 = 20;
    #[console(on_change = apply_divisor)]
    pub static DIVISOR: i32 = 1;
}

console_field! {
    /// A base file sets it, so that a test can tell when a reload has been applied.
    pub static REVISION: u32 = 0;
    pub static VOLUME: f32 = 0.0;
    pub static BRIGHTNESS: f64 = 0.0;
    pub static VSYNC: bool = true;
    pub static SOURCE_TEXT: String = "";
    pub static COPIED_TEXT: String = "";
    pub static TEXT_LIST: Vec<String> = &[""];
    field health: i32 = World.hp;
    field login: String = World.account.token;
}

/// The value of `divisor` for which its callback panics.
pub const REJECTED_DIVISOR: i32 = 7;

fn apply_quality(quality: &i32) {
    SHADOWS.set(quality * 10).unwrap();
}

fn apply_divisor(divisor: &i32) {
    FOV.set(90 / divisor).unwrap();
    assert_ne!(*divisor, REJECTED_DIVISOR);
}

#[derive(Inspect, Default)]
pub struct World {
    pub hp: i32,
    pub opacity: f32,
    pub title: String,
    pub account: Account,
    pub bots: Vec<Bot>,
    pub order: Order,
    pub boss: Option<Bot>,
}

#[derive(Inspect, Default)]
pub struct Account {
    #[console(secret)]
    pub token: String,
}

#[derive(Inspect)]
pub struct Bot {
    #[console(id)]
    pub id: u32,
    pub hp: i32,
}

#[derive(Inspect, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Idle,
    Flee,
    Attack {
        target: u32,
    },
}

pub fn create_bots(bot_count: u32) -> Vec<Bot> {
    (0..bot_count).map(|id| Bot { id, hp: id as i32 }).collect()
}

/// A name that no test has declared, since a declaration lasts until the process ends.
pub fn create_unique_name() -> String {
    static NAME_COUNT: AtomicU32 = AtomicU32::new(0);
    // The repetition keeps two names too far apart for one to be reported as a misspelling.
    format!("mod{}", format!("_{}", NAME_COUNT.fetch_add(1, Ordering::Relaxed)).repeat(8))
}

/// Runs its arguments as a statement.
#[console_command]
fn forward(call: &mut Call, statement: Rest) -> convar::Result<()> {
    call.run(statement.0)
}

/// Sets a variable from game code.
#[console_command]
fn assign(name: String, value: String) -> convar::Result<()> {
    convar::set(&name, &value).map(drop)
}
