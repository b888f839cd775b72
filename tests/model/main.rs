//! Applies seeded random steps to a console and to a model. After each step, the values and the
//! player's file must be the model's. `CONVAR_MODEL_SEEDS=1000` runs more seeds.

mod game;
mod model;
#[path = "../faults/player_file.rs"]
mod player_file;
mod preset_steps;
mod simulation;
mod steps;

use std::collections::BTreeSet;

use simulation::Simulation;

const SEED_COUNT: u64 = 30;
const STEP_COUNT: usize = 120;

#[test]
fn values_and_saved_file_match_the_model() {
    let seed_count =
        std::env::var("CONVAR_MODEL_SEEDS").map_or(SEED_COUNT, |text| text.parse().unwrap());
    let mut step_kinds = BTreeSet::new();
    for seed in 0..seed_count {
        let mut simulation = Simulation::new(seed);
        for _ in 0..STEP_COUNT {
            let kind = std::iter::repeat_with(|| simulation.apply_step()).flatten().next().unwrap();
            simulation.trace.push(format!("({kind})"));
            step_kinds.insert(kind);
            simulation.console.tick(&mut ());
            simulation.model.refresh_layers();
            simulation.model.hold_freezes();
            simulation.assert_model_matches();
        }
    }
    assert_eq!(step_kinds.len(), 23, "some kind of step never ran: {step_kinds:?}");
}
