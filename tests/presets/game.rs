//! The variables, state and commands under test.

use std::num::ParseFloatError;

use convar::{ConsoleValue, Inspect, console_command, console_field};

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum Level {
    Low,
    Medium,
    High,
}

console_field! {
    #![console(archive)]
    #[console(replicated)]
    pub static QUALITY: Level = Level::High;
    pub static EFFECTS: Level = Level::High;
    #[console(range = 0..=4, label = "Shadow detail")]
    pub static SHADOWS: u8 = 2;
    #[console(range = 10..=100_000, step = 10, logarithmic)]
    pub static DRAW_DISTANCE: u32 = 1000;
    pub static PARTICLES: u32 = 100;
    #[console(replicated)]
    pub static GRAVITY: f32 = 9.0;
    pub static OFFSET: [i32; 2] = [1, 2];
    #[console(complete = list_maps)]
    pub static NEXT_MAP: String = "";
    #[console(on_change = apply_resolution)]
    pub static RESOLUTION: u32 = 1;
    /// The callback of `resolution` sets it to ten times that.
    pub static FONT_SIZE: u32 = 10;
    #[console(cheat)]
    pub static NOCLIP: bool = false;
    #[console(init)]
    pub static THREADS: u8 = 1;
    #[console(secret, renamed_from = "login_key")]
    pub static PASSWORD: String = "";
    #[console(latch)]
    pub static MSAA: u8 = 1;
    #[console(latch = "video")]
    pub static VIDEO_MODE: u8 = 0;
    #[console(renamed_from = "sensitivity", renamed_from = "input.sens")]
    pub static MOUSE_SPEED: f32 = 1.0;
    #[console(range = 0.0..=1.0, renamed_from("volume_percent", convert = convert_percent))]
    pub static VOLUME: f32 = 1.0;
}

console_field! {
    /// A base file sets it, so that a test can tell when a reload has been applied.
    pub static REVISION: u32 = 0;
    #[console(mask = 4)]
    pub static SOLID: u8 = 1;
}

/// The value of `resolution` for which its callback panics.
pub const REJECTED_RESOLUTION: u32 = 13;

fn apply_resolution(resolution: &u32) {
    assert_ne!(*resolution, REJECTED_RESOLUTION);
    FONT_SIZE.set(resolution * 10).unwrap();
}

pub fn convert_percent(text: &str) -> Result<f32, ParseFloatError> {
    Ok(text.parse::<f32>()? / 100.0)
}

fn list_maps(world: &World) -> Vec<String> {
    world.maps.clone()
}

#[derive(Inspect, Default)]
pub struct World {
    pub hp: i32,
    pub maps: Vec<String>,
    #[console(label = "Camera", step = 0.5)]
    pub camera: Camera,
}

#[derive(Inspect, Default)]
pub struct Camera {
    #[console(label = "Zoom", logarithmic)]
    pub zoom: f32,
    pub height: f32,
}

#[console_command(renamed_from = "medkit")]
fn heal(world: &mut World) {
    world.hp += 10;
}

#[console_command]
fn change_level(
    #[console(complete = || ["duel", "race"])] mode: &str,
    #[console(complete = list_maps)] map: &str,
) -> String {
    format!("{mode} on {map}")
}
