//! What the plugin adds to a frame of a headless app: `cargo bench`.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use convar_bevy::{ConsoleWorldExt, ConvarPlugin};

const FRAMES: usize = 5_000;

#[derive(Component, Reflect)]
struct Health {
    current: i32,
}

/// A thousand entities that lose health in each frame.
fn game() -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins).register_type::<Health>();
    app.add_systems(Update, |mut healths: Query<&mut Health>| {
        healths.iter_mut().for_each(|mut health| health.current -= 1);
    });
    app.world_mut().spawn_batch((0..1_000).map(|_| Health { current: 100 }));
    app
}

fn measure(name: &str, app: &mut App) {
    let frame = |_| {
        let start = Instant::now();
        app.update();
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..FRAMES).map(frame).collect();
    times.sort();
    println!("{name:<14} median {:.2?}  p99 {:.2?}", times[FRAMES / 2], times[FRAMES * 99 / 100]);
}

fn main() -> convar::Result<()> {
    measure("no plugin", &mut game());
    let mut app = game();
    app.add_plugins(ConvarPlugin::default());
    measure("idle plugin", &mut app);
    app.world_mut().run_console("freeze entities[*].Health.current 100")?;
    measure("1,000 freezes", &mut app);
    Ok(())
}
