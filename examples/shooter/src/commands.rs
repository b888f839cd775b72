//! The game's own commands. `destroy`, `concatload`, `freeze` and the rest come with the console.

use convar::{Call, Error, Result, console_command};

use crate::game::{FULL_HEALTH, Game, MAX_BOTS};
use crate::settings::Strategy;

/// Adds bots.
#[console_command(example = "spawn 3 both")]
fn spawn(game: &mut Game, count: Option<usize>, strategy: Option<Strategy>) -> Result<String> {
    let (count, room) = (count.unwrap_or(1), MAX_BOTS.saturating_sub(game.bots.len()));
    if count > room {
        return Err(Error::invalid(format_args!("there is room for {room} more bots")));
    }
    game.spawn(count, strategy);
    Ok(format!("{} bots", game.bots.len()))
}

/// Starts a new round.
#[console_command]
fn restart(call: &mut Call) -> Result<()> {
    call.run("unscope maze")?;
    call.root::<Game>().map(Game::restart)
}

/// Starts a round in the maze, whose values in maze.cfg last until the next round.
#[console_command]
fn maze(call: &mut Call) -> Result<()> {
    call.run("restart; concatload walls maze.json; scope maze \"exec maze\"")
}

/// Opens the options screen.
#[console_command]
fn options(game: &mut Game) {
    game.controls.options = true;
}

/// Saves the settings and leaves.
#[console_command(alias = "exit")]
fn quit(game: &mut Game) {
    game.controls.quit = true;
}

/// Repairs the ship.
#[console_command(cheat)]
fn heal(game: &mut Game) {
    game.player.hp = FULL_HEALTH;
}

/// Declares `+name` and `-name`, which a bind runs when its key goes down and up.
macro_rules! control {
    ($control:ident, $press:literal, $release:literal, $help:literal) => {
        mod $control {
            use super::*;

            #[doc = $help]
            #[console_command(name = $press)]
            fn press(game: &mut Game) {
                game.controls.$control = true;
            }

            /// Ends what the command with `+` began.
            #[console_command(name = $release, hidden)]
            fn release(game: &mut Game) {
                game.controls.$control = false;
            }
        }
    };
}

control!(left, "+left", "-left", "Flies left while the key is held.");
control!(right, "+right", "-right", "Flies right while the key is held.");
control!(up, "+up", "-up", "Flies up while the key is held.");
control!(down, "+down", "-down", "Flies down while the key is held.");
control!(fire, "+fire", "-fire", "Fires while the key is held.");
