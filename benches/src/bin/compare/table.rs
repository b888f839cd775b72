//! Times two pieces of work in turns, and prints them as a row of Markdown.

use std::time::{Duration, Instant};

use convar_benches::format_seconds;

use crate::chart::Bar;

const TIME_PER_INPUT: Duration = Duration::from_millis(700);
const MIN_TURN_COUNT: usize = 5;

/// convar's time and the peer's, in seconds.
pub type Times = [f64; 2];

pub struct Table {
    filter: String,
    /// Takes the median turn, for rows where the fastest is one that missed the other thread.
    pub typical: bool,
    pub bars: Vec<Bar>,
}

/// What a row is called, whom it compares with, and how many times as fast it should be.
pub struct Row<'a>(pub &'a str, pub &'a str, pub f64);

impl Table {
    pub fn start(filter: &str) -> Self {
        println!(
            "| work | convar | peer | its time | ratio | by input | goal | |\n|---|--:|---|--:|--:|--:|--:|---|"
        );
        Self { filter: filter.into(), typical: false, bars: Vec::new() }
    }

    pub fn wants(&self, work: &str) -> bool {
        work.contains(&self.filter)
    }

    /// A row with one input. Each closure does `count` operations.
    pub fn compare(&mut self, row: Row, count: usize, ours: impl FnMut(), theirs: impl FnMut()) {
        if self.wants(row.0) {
            self.print(row, &[time_in_turns(count, self.typical, ours, theirs)]);
        }
    }

    /// A row with several inputs. `measure` returns both times for one of them.
    pub fn compare_each<T>(
        &mut self,
        row: Row,
        inputs: impl IntoIterator<Item = T>,
        measure: impl FnMut(T) -> Times,
    ) {
        if self.wants(row.0) {
            self.print(row, &inputs.into_iter().map(measure).collect::<Vec<_>>());
        }
    }

    /// Prints the geometric means of the `samples`, and the range of their ratios.
    pub fn print(&mut self, Row(work, peer, goal): Row, samples: &[Times]) {
        let [ours, theirs] = [0, 1].map(|side| {
            (samples.iter().map(|times| times[side].ln()).sum::<f64>() / samples.len() as f64).exp()
        });
        let ratio = (100.0 * theirs / ours).round() / 100.0;
        let ratios = || samples.iter().map(|[ours, theirs]| theirs / ours);
        let range = match samples {
            [_] => String::new(),
            _ => format!(
                "{:.2} to {:.2}",
                ratios().fold(f64::MAX, f64::min),
                ratios().fold(0.0, f64::max)
            ),
        };
        self.bars.push(Bar(format!("{work}, against {peer}"), ratio, goal));
        // A goal of one is a tie, which noise decides.
        let verdict = if ratio >= goal || goal == 1.0 && ratio >= 0.95 { "met" } else { "short" };
        let [ours, theirs] = [ours, theirs].map(format_seconds);
        println!(
            "| {work} | {ours} | {peer} | {theirs} | {ratio:.2}x | {range} | {goal}x | {verdict} |"
        );
    }
}

/// The time of one of `count` operations on each side. The fastest turn counts, since noise only adds.
pub fn measure(count: usize, ours: impl FnMut(), theirs: impl FnMut()) -> Times {
    time_in_turns(count, false, ours, theirs)
}

fn time_in_turns(
    count: usize,
    is_median: bool,
    mut ours: impl FnMut(),
    mut theirs: impl FnMut(),
) -> Times {
    let (start, mut turns) = (Instant::now(), [Vec::new(), Vec::new()]);
    while start.elapsed() < TIME_PER_INPUT || turns[0].len() < MIN_TURN_COUNT {
        for (turns, work) in turns.iter_mut().zip([&mut ours as &mut dyn FnMut(), &mut theirs]) {
            // The first run fills the caches that the other side emptied.
            work();
            let turn_start = Instant::now();
            work();
            turns.push(turn_start.elapsed().as_secs_f64() / count as f64);
        }
    }
    turns.map(|mut turns| {
        turns.sort_by(f64::total_cmp);
        turns[if is_median { turns.len() / 2 } else { 0 }]
    })
}
