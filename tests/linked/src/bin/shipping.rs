//! Tries to set the variable that its arguments name, and prints what the `dev` variable then reads.
//! `.ci/slow shipping` searches this binary for that variable's name, so it is not spelt here.

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let mut tuning = cvar::Settings::new("tuning", convar_linked_test::Tuning::default());
    let _ = cvar::set(&arguments[1], &arguments[2]);
    let _ = cvar::set(&arguments[1].replace("physics", "tuning"), &arguments[2]);
    tuning.refresh();
    assert!(tuning.slow_motion == convar_linked_test::SLOW_MOTION.get(), "the member differs");
    println!("{}", convar_linked_test::SLOW_MOTION.get());
}
