//! Times every built-in command, on a small and a large state, through each interface.
//!
//! An argument selects the cases whose line contains it. The feature `bevy` adds that interface.

mod cases;
mod interfaces;

use std::time::{Duration, Instant};

use cases::{CASES, Case};
use convar::{Console, console_field};
use convar_benches::{Game, format_seconds};
use interfaces::{INTERFACES, Interface, RunLine};

const PLAYER_COUNTS: [usize; 2] = [16, 20_000];
const TIME_PER_CASE: Duration = Duration::from_millis(50);
const MIN_TURN_COUNT: usize = 2;

console_field! {
    #[console(archive)]
    static SPEED: f32 = 1.0;
    static QUALITY: u8 = 0;
    static SCRIPT: String = "speed 4";
    static TARGET: [f32; 2] = [0.0; 2];
}

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let cases: Vec<_> = CASES.iter().filter(|case| case.line.contains(&filter)).collect();
    let (mut header, mut columns) = (String::from("| line |"), Vec::new());
    for interface in INTERFACES {
        for player_count in PLAYER_COUNTS {
            header += &format!(" {}, {player_count} |", interface.name);
            columns.push(measure_cases(interface, player_count, &cases));
        }
    }
    println!("{header}\n|---|{}", "--:|".repeat(columns.len()));
    for (index, case) in cases.iter().enumerate() {
        let cells: Vec<_> = columns.iter().map(|column| column[index].as_str()).collect();
        println!("| `{}` | {} |", case.line.replace('@', ""), cells.join(" | "));
    }
    let usages = Console::new().run(&mut (), "commands").unwrap();
    let is_timed =
        |name: &&str| CASES.iter().any(|case| case.line.split([' ', ';']).next() == Some(name));
    let untimed: Vec<_> = usages
        .lines()
        .filter_map(|usage| usage.split(' ').next())
        .filter(|name| !is_timed(name))
        .collect();
    assert!(untimed.is_empty(), "these commands have no case: {untimed:?}");
}

fn measure_cases(interface: &Interface, player_count: usize, cases: &[&Case]) -> Vec<String> {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("practice.cfg"), "speed 2\nbind g \"speed 3\"\n").unwrap();
    let mut run_line =
        (interface.start)(Game::with_random_players(player_count, 1), directory.path());
    // Other cases need these. The second fails for a remote caller, like those cases.
    for line in ["snapshot before", "save @players players"] {
        let _ = run_line(&line.replace('@', interface.path_prefix));
    }
    let measure = |case: &&Case| match measure_case(&mut run_line, interface.path_prefix, case) {
        Ok(time) => format_seconds(time.as_secs_f64()),
        Err(error) => {
            eprintln!("{}, {player_count}: {}: {error}", interface.name, case.line);
            "refused".into()
        }
    };
    cases.iter().map(measure).collect()
}

/// The time of the fastest turn.
fn measure_case(
    run_line: &mut RunLine,
    path_prefix: &str,
    case: &Case,
) -> Result<Duration, String> {
    let [setup, line, cleanup] =
        [case.setup, case.line, case.cleanup].map(|line| line.replace('@', path_prefix));
    let (start, mut times) = (Instant::now(), Vec::new());
    while start.elapsed() < TIME_PER_CASE || times.len() < MIN_TURN_COUNT {
        run_line(&setup)?;
        let turn_start = Instant::now();
        run_line(&line)?;
        times.push(turn_start.elapsed());
        run_line(&cleanup)?;
    }
    Ok(times.into_iter().min().unwrap_or_default())
}
