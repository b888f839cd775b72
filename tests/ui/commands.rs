use convar::{Call, console_command};

struct Game;

#[console_command]
fn by_value(_game: Game) {}

#[console_command]
fn odd_reply() -> Game {
    Game
}

#[console_command]
async fn later() {}

#[console_command]
fn both(_call: &mut Call, _game: &mut Game) {}

fn main() {}
