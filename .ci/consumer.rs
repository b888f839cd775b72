//! The main job, as a crate outside the checkout does it. `.ci/slow packages` runs it.

use convar::{Config, Console, Inspect, console_field};

console_field! {
    #[console(range = 0.0..=100.0, archive)]
    static GRAVITY: f32 = 9.81;
}

#[derive(Inspect)]
struct Game {
    hp: i32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut console, mut game) = (Console::new(), Game { hp: 100 });
    std::fs::write("config.cfg", "gravity 1.5\n")?;
    assert_eq!(console.load(&mut game, Config::in_folder(".")).to_string(), "");
    assert_eq!(convar::get("gravity")?, "1.5");

    console.run(&mut game, "gravity *= 2; watch hp; freeze hp 75")?;
    game.hp = 0;
    console.tick(&mut game);
    assert_eq!((GRAVITY.get(), game.hp, console.watches()[0].value()), (3.0, 75, "75"));

    console.save()?;
    assert_eq!(std::fs::read_to_string("config.cfg")?, "gravity \"3\"\n");
    Ok(())
}
