//! Every tunable of the game. Each is read where it is used, so a change shows at once.
//! `bake` writes tuned values into this file, and an edit of a default applies while the game runs.

use std::time::Duration;

use convar::{Color8, ConsoleValue, console_field};

/// What a bot does.
#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum Strategy {
    Idle,
    Move,
    Shoot,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum Quality {
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum DisplayMode {
    Color,
    Monochrome,
    Inverted,
}

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum Glyphs {
    Ascii,
    Unicode,
}

bitflags::bitflags! {
    /// What is drawn to help with debugging.
    #[derive(Clone, Copy, PartialEq, ConsoleValue)]
    #[console(flags)]
    pub struct DebugDraw: u8 {
        const GRID = 1;
        const AIM = 2;
        const HEALTH = 4;
        const STRATEGY = 8;
    }
}

console_field! {
    /// Nothing hurts the player.
    #[console(cheat)]
    pub static GOD: bool = false;

    /// The game stands still while the console is open.
    #[console(archive)]
    pub static CONSOLE_PAUSES: bool = true;

    /// Overlays: a grid, lines of fire, and each bot's health and strategy.
    pub static DEBUG_DRAW: DebugDraw = DebugDraw::empty();
}

console_field! {
    /// Sets the stars, explosions and frame rate.
    #[console(archive, label = "Quality")]
    pub static QUALITY: Quality = Quality::Medium;
}

console_field! {
    #![console(prefix = "video.", archive)]

    /// The number of stars in the background.
    #[console(label = "Stars", range = 0..=200, step = 10)]
    pub static STARS: u8 = 20;

    /// Whether hits and destroyed bots flash.
    #[console(label = "Explosions")]
    pub static EXPLOSIONS: bool = true;

    /// Frames per second.
    #[console(label = "Frame rate", range = 10..=120, step = 10)]
    pub static FRAME_RATE: u32 = 40;

    /// Not every terminal shows every mode well.
    #[console(name = "mode", label = "Display mode")]
    pub static DISPLAY_MODE: DisplayMode = DisplayMode::Color;

    /// The characters for ships, lasers and walls.
    #[console(label = "Glyphs", latch = "startup")]
    pub static GLYPHS: Glyphs = Glyphs::Ascii;
}

console_field! {
    #![console(prefix = "ship.", archive)]

    /// How fast the ship flies, in cells per second.
    #[console(name = "speed", range = 1.0..=200.0)]
    pub static SHIP_SPEED: f32 = 18.0;

    /// The time between two shots.
    pub static RELOAD: Duration = Duration::from_millis(300);

    /// How long nothing hurts the ship after it has lost a life.
    pub static SHIELD_TIME: Duration = Duration::from_secs(2);

    /// Fires without a key, since most terminals report only one held key at a time.
    pub static AUTOFIRE: bool = false;
}

console_field! {
    #![console(prefix = "bot.")]

    /// How many bots a round starts with. It takes effect at the next `restart`.
    #[console(range = 1..=64, latch, archive)]
    pub static COUNT: u8 = 8;

    /// The health of a new bot.
    #[console(range = 1..=999, archive)]
    pub static HEALTH: i32 = 100;

    /// The time between two moves.
    #[console(archive)]
    pub static MOVE_EVERY: Duration = Duration::from_millis(200);

    /// The time between two shots.
    #[console(archive)]
    pub static SHOOT_EVERY: Duration = Duration::from_millis(900);

    /// How often a moving bot heads for the player and not just anywhere.
    #[console(range = 0.0..=1.0, archive)]
    pub static AGGRESSION: f32 = 0.35;

    /// One strategy for all bots, in place of their own.
    pub static STRATEGY: Option<Strategy> = None;
}

console_field! {
    #![console(prefix = "laser.", archive)]

    /// How fast lasers fly, in cells per second.
    #[console(name = "speed", range = 0.0..=200.0)]
    pub static LASER_SPEED: f32 = 16.0;

    /// The health that a hit takes.
    #[console(range = 0..=999)]
    pub static DAMAGE: i32 = 25;
}

console_field! {
    #![console(prefix = "points.")]

    /// Points for hitting a bot.
    #[console(name = "hit")]
    pub static HIT_POINTS: u32 = 10;

    /// Points for destroying a bot.
    #[console(name = "kill")]
    pub static KILL_POINTS: u32 = 100;

    /// Points for each life that is left when the map is clear.
    #[console(name = "life")]
    pub static LIFE_POINTS: u32 = 500;
}

console_field! {
    #![console(prefix = "color.", archive)]

    /// The colour of the ship.
    #[console(name = "ship")]
    pub static SHIP_COLOR: Color8 = Color8::new(80, 250, 123, 255);

    /// The colour of the bots.
    #[console(name = "bot")]
    pub static BOT_COLOR: Color8 = Color8::new(255, 200, 60, 255);

    /// The colour of the lasers.
    #[console(name = "laser")]
    pub static LASER_COLOR: Color8 = Color8::new(255, 60, 60, 255);

    /// The colour of the walls.
    #[console(name = "wall")]
    pub static WALL_COLOR: Color8 = Color8::new(110, 130, 170, 255);
}
