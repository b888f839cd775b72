//! Planets with a drop-down console: `cargo run --example orbit --features window`.
//!
//! Press the backtick, and try `watch entities.earth.Orbit.angle` or `entities[*].Orbit.radius *= 1.2`.

use bevy::prelude::*;
use convar::{Color8, Config, console_field};
use convar_bevy::{ConsoleAppExt, ConsoleUiPlugin, ConvarPlugin, variable_changed};

console_field! {
    /// How fast time passes.
    #[console(range = 0.0..=10.0, archive)]
    static SPEED: f32 = 1.0;
    /// Whether time passes five times as fast.
    static HURRIED: bool = false;
    /// The colour of space.
    #[console(archive)]
    static SKY: Color8 = Color8::new(20, 28, 52, 255);
}

const BINDS: &str = r#"
    alias +hurry "hurried 1"
    alias -hurry "hurried 0"
    bind space +hurry
"#;

#[derive(Component, Reflect)]
struct Orbit {
    radius: f32,
    angle: f32,
}

#[derive(Resource, Reflect, Default)]
struct Calendar {
    days: f32,
}

fn main() -> AppExit {
    let config = Config::for_app("convar-orbit").base_text("binds.cfg", BINDS);
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins(ConvarPlugin::new(config.args(std::env::args().skip(1))))
        .add_plugins(ConsoleUiPlugin::default())
        .register_type::<Orbit>()
        .register_type::<Calendar>()
        .init_resource::<Calendar>()
        .add_console_command("planet name radius", "Adds a planet.", add_planet)
        .add_console_command("remove name", "Removes a planet.", remove_planet)
        .add_console_command("quit", "Saves and exits.", quit)
        .add_systems(Startup, set_up)
        .add_systems(Update, (advance, paint_sky.run_if(variable_changed(&SKY))))
        .add_systems(PostUpdate, place.before(bevy::ui::UiSystems::Layout))
        .run()
}

fn planet(name: &str, radius: f32) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left: percent(50),
        top: percent(70),
        width: px(24),
        height: px(24),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let color = BackgroundColor(Color::hsl((50.0 + radius).rem_euclid(360.0), 0.8, 0.6));
    (Name::new(name.to_owned()), Orbit { radius, angle: radius }, node, color)
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    for (name, radius) in [("sun", 0.0), ("venus", 90.0), ("earth", 170.0), ("mars", 290.0)] {
        commands.spawn(planet(name, radius));
    }
}

fn add_planet((In(name), In(radius)): (In<String>, In<f32>), mut commands: Commands) -> String {
    format!("{name} is {}", commands.spawn(planet(&name, radius)).id())
}

fn remove_planet(
    In(name): In<String>,
    planets: Query<(Entity, &Name), With<Orbit>>,
    mut commands: Commands,
) -> Result<(), &'static str> {
    let planet = planets.iter().find(|(_, own)| own.as_str() == name);
    commands.entity(planet.ok_or("there is no such planet")?.0).despawn();
    Ok(())
}

fn quit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

fn advance(time: Res<Time>, mut calendar: ResMut<Calendar>, mut orbits: Query<&mut Orbit>) {
    let seconds = time.delta_secs() * SPEED.get() * if HURRIED.get() { 5.0 } else { 1.0 };
    calendar.days += seconds * 30.0;
    for mut orbit in &mut orbits {
        orbit.angle += seconds * 90.0 / orbit.radius.max(10.0);
    }
}

fn place(mut planets: Query<(&Orbit, &mut UiTransform), Changed<Orbit>>) {
    for (orbit, mut transform) in &mut planets {
        let offset = Vec2::from_angle(orbit.angle) * orbit.radius;
        transform.translation = Val2::px(offset.x, offset.y * 0.35);
    }
}

fn paint_sky(mut clear: ResMut<ClearColor>) {
    let sky = SKY.get();
    clear.0 = Color::srgb_u8(sky.r, sky.g, sky.b);
}
