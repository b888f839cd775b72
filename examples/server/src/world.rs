//! A world of bouncing balls.

use convar::{Inspect, console_command, console_field};

console_field! {
    #![console(replicated, archive)]

    /// Downward pull, in metres per second squared.
    #[console(range = 0.0..=100.0)]
    static GRAVITY: f32 = 9.81;

    /// The share of its speed that a ball keeps when it hits the ground.
    #[console(range = 0.0..=1.0)]
    static BOUNCE: f32 = 0.9;
}

#[derive(Inspect)]
pub struct World {
    #[console(skip)]
    pub running: bool,
    /// Frames since the start.
    #[console(readonly)]
    frame: u64,
    balls: Vec<Ball>,
}

#[derive(Inspect)]
struct Ball {
    /// Metres above the ground.
    height: f32,
    /// Metres per second, upward.
    speed: f32,
}

impl World {
    pub fn new() -> Self {
        Self { running: true, frame: 0, balls: vec![Ball { height: 10.0, speed: 0.0 }] }
    }

    pub fn step(&mut self, seconds: f32) {
        self.frame += 1;
        for ball in &mut self.balls {
            ball.speed -= GRAVITY.get() * seconds;
            ball.height += ball.speed * seconds;
            if ball.height < 0.0 {
                (ball.height, ball.speed) = (0.0, -ball.speed * BOUNCE.get());
            }
        }
    }
}

/// Drops a new ball from a height.
#[console_command]
fn spawn(world: &mut World, height: f32) {
    world.balls.push(Ball { height, speed: 0.0 });
}

/// Shows how the world is doing.
#[console_command]
fn status(world: &World) -> String {
    format!("frame {}, balls {}, gravity {}", world.frame, world.balls.len(), GRAVITY.get())
}

/// Ends the program.
#[console_command]
fn quit(world: &mut World) {
    world.running = false;
}
