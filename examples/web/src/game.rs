//! A ball that bounces for ever.

use convar::{Color8, Inspect, console_field};

console_field! {
    /// Downward pull, in metres per second squared.
    #[console(range = 0.0..=100.0, archive)]
    static GRAVITY: f32 = 9.81;
    /// The ball's colour.
    #[console(archive)]
    static TINT: Color8 = Color8::new(255, 165, 0, 255);
    /// Holds the ball where it is.
    #[console(cheat)]
    static HOVER: bool = false;
}

const BOUNCE_SPEED: f32 = 7.0;
const REM_PER_METRE: f32 = 4.0;

#[derive(Default, Inspect)]
pub struct Ball {
    /// Metres above the floor.
    height: f32,
    /// Metres per second, upwards.
    speed: f32,
    /// How many steps the last frame took.
    #[console(readonly)]
    steps: u8,
}

impl Ball {
    pub fn update(&mut self, seconds: f32) {
        self.steps = if HOVER.get() { 0 } else { physics::STEPS.get() };
        for _ in 0..self.steps {
            let step = seconds / f32::from(self.steps);
            self.speed -= GRAVITY.get() * step;
            self.height += self.speed * step;
            if self.height <= 0.0 {
                (self.height, self.speed) = (0.0, BOUNCE_SPEED);
            }
        }
    }

    pub fn style(&self) -> String {
        let Color8 { r, g, b, .. } = TINT.get();
        format!("bottom: {}rem; background: rgb({r} {g} {b})", self.height * REM_PER_METRE)
    }
}
