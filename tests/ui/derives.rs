use convar::{ConsoleValue, Inspect};

#[derive(Clone, ConsoleValue)]
struct NoTextForm(u32);

#[derive(Clone, ConsoleValue)]
enum WithFields {
    Plain,
    Carrying(u32),
}

#[derive(Clone, ConsoleValue)]
enum Ambiguous {
    VeryHard,
    #[console(alias = "very-hard")]
    Nightmare,
}

#[derive(Inspect)]
struct TwoIds {
    #[console(id)]
    first: u32,
    #[console(id)]
    second: u32,
}

#[derive(Inspect)]
struct NoAdapter {
    #[console(with = String)]
    count: u32,
}

fn main() {
    convar::Console::new().tick(&mut TwoIds { first: 1, second: 2 });
}
