//! The variables that the tests tune. `bake` edits a copy of this file.

use std::time::Duration;

use convar::types::{Degrees, Percent};
use convar::{Color8, ConsoleValue, console_field};

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum Shadows {
    Off,
    #[console(name = "crisp")]
    Hard,
    VerySoft,
}

pub const WALK_SPEED: f32 = 4.0;

console_field! {
    #![console(prefix = "rocket.")]
    /// Größe: 600.0 — 速度 600.0
    #[console(name = "speed", range = 0.0..=1600.0, archive)]
    pub static ROCKET_SPEED: f32 = /* was 600.0 */ 600.0; // 600.0 feels right
    /* é */ pub static DAMAGE: u32 = 25; /* ü */ pub static SPLASH: u32 = 25;
    #[console(secret)]
    pub static CODE: String = "";
    #[console(readonly)]
    pub static FIRED: u32 = 0;
}

console_field! {
    pub static GRAVITY: f32 = 9.81;
    pub static NAME: String = "player";
    #[console(with = Percent)]
    pub static VOLUME: f32 = 0.5;
    #[console(with = Degrees)]
    pub static FOV: f64 = 1.0_f64;
    #[console(latch)]
    pub static SHADOWS: Shadows = self::Shadows::Hard;
    pub static FORCED_SHADOWS: Option<Shadows> = None;
    pub static RELOAD: Duration = Duration::from_secs(2);
    pub static TINT: Color8 = Color8 { a: 255, b: 0x0A, g: 20, r: 10 };
    pub static BUDGET: u32 = 1_000;
    pub static WAVES: [u8; 3] = [
        1, // easy
        2, // 2 is fair
        3,
    ];
    pub static WALK: f32 = WALK_SPEED;
    pub static RUN: f32 = 2.0 * 4.0;
    #[console(cheat)]
    pub static GOD: bool = false;
    #[console(replicated)]
    pub static FRICTION: f32 = 4.0;
    #[console(init)]
    pub static THREADS: u8 = 2;
    pub static QUALITY: u8 = 1;
    #[console(renamed_from = "sensitivity")]
    pub static MOUSE_SPEED: u32 = 1;

    #[cfg(any())]
    pub static LIVES: u8 = 3;
    #[cfg(not(any()))]
    pub static LIVES: u8 = 3; // the compiled one
}
