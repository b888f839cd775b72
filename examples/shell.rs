//! A small simulated game that keeps running behind a prompt.
//!
//! ```text
//! cargo run --example shell
//! echo 'gravity *= 2; get player.hp' | cargo run --example shell
//! ```

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use convar::{Config, Console, ConsoleValue, Inspect, Level, console_command, console_field};
use convar_terminal::{Prompt, Status};

const FRAME: Duration = Duration::from_millis(33);

const WELCOME: &str = "\
A tiny game runs behind this prompt: a player hops about while bots bite. Try:

  gravity               what it is, with its range and help
  watch player.pos.y    a live value under the prompt
  gravity = 3           now the hops are higher
  watch player.hp
  freeze player.hp 100  the bots bite in vain
  bots[*].speed *= 2    every bot at once
  diff                  what you have tuned; `bake` writes it into this example's source
  list                  all variables; `help` explains the rest

Tab completes, Up recalls, `quit` or Ctrl+D leaves.
";

#[derive(Clone, Copy, PartialEq, ConsoleValue)]
enum Difficulty {
    Easy,
    Normal,
    Hard,
}

console_field! {
    /// Downward pull, in metres per second squared.
    #[console(range = 0.0..=100.0, archive)]
    static GRAVITY: f32 = 9.81;

    /// How fast the player leaves the ground, in metres per second.
    #[console(range = 0.0..=50.0, archive)]
    static JUMP_SPEED: f32 = 6.0;

    /// How hard the bots bite.
    #[console(archive)]
    static DIFFICULTY: Difficulty = Difficulty::Normal;

    /// What it takes to join. It shows nowhere, not even in the history.
    #[console(secret)]
    static PASSWORD: String = "";
}

#[derive(Inspect)]
struct Game {
    player: Player,
    bots: Vec<Bot>,
    #[console(skip)]
    is_over: bool,
}

#[derive(Inspect)]
struct Player {
    /// Health. At zero the player starts again.
    #[console(range = 0..=1000)]
    hp: i32,
    /// Where the player is, in metres.
    pos: Position,
    /// Upward speed, in metres per second.
    climb: f32,
}

#[derive(Inspect)]
struct Bot {
    /// Where the bot is, in metres.
    pos: Position,
    /// How fast it runs at the player, in metres per second.
    #[console(range = 0.0..=100.0)]
    speed: f32,
}

#[derive(Inspect)]
struct Position {
    x: f32,
    y: f32,
}

impl Game {
    fn new() -> Self {
        let player = Player { hp: 100, pos: Position { x: 0.0, y: 0.0 }, climb: 0.0 };
        Self { player, bots: (0..3).map(Bot::new).collect(), is_over: false }
    }

    fn update(&mut self, seconds: f32) {
        let player = &mut self.player;
        player.climb -= GRAVITY.get() * seconds;
        player.pos.y += player.climb * seconds;
        if player.pos.y <= 0.0 {
            (player.pos.y, player.climb) = (0.0, JUMP_SPEED.get());
        }
        for bot in &mut self.bots {
            let (distance, stride) = (player.pos.x - bot.pos.x, bot.speed * seconds);
            bot.pos.x += stride.copysign(distance);
            if distance.abs() < stride {
                bot.pos.x += 10.0;
                player.hp -= bite();
            }
        }
        if player.hp <= 0 {
            player.hp = 100;
        }
    }
}

impl Bot {
    fn new(number: usize) -> Self {
        Self { pos: Position { x: 10.0 + 3.0 * number as f32, y: 0.0 }, speed: 3.0 }
    }
}

fn bite() -> i32 {
    match DIFFICULTY.get() {
        Difficulty::Easy => 1,
        Difficulty::Normal => 3,
        Difficulty::Hard => 10,
    }
}

/// Adds bots.
#[console_command(example = "spawn 2")]
fn spawn(game: &mut Game, count: Option<u8>) -> String {
    let first = game.bots.len();
    game.bots.extend((first..).take(count.unwrap_or(1).into()).map(Bot::new));
    format!("{} bots", game.bots.len())
}

/// Puts the player and the bots back where they began.
#[console_command]
fn restart(game: &mut Game) {
    *game = Game::new();
}

/// Leaves.
#[console_command(alias = "exit")]
fn quit(game: &mut Game) {
    game.is_over = true;
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (mut game, mut console, mut prompt) = (Game::new(), Console::new(), Prompt::new()?);

    // A script gets the same game every time, and leaves no settings behind.
    let mut config = Config::default();
    if prompt.is_interactive() {
        config = Config::for_app("convar-shell").watch_source();
        console.print(Level::Info, WELCOME);
    }
    let report = console.load(&mut game, config.args(std::env::args().skip(1)));

    let mut last_frame = Instant::now();
    while !game.is_over && prompt.poll(&mut console, &mut game, FRAME)? == Status::Open {
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        game.update(elapsed.as_secs_f32());
        console.tick(&mut game);
    }

    if prompt.is_interactive() {
        console.save()?;
    } else if prompt.failures() > 0 || !report.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}
