//! A library that only declares variables, under another name for convar and with no prelude.
#![forbid(unsafe_code)]
#![no_implicit_prelude]

#[derive(::core::clone::Clone, ::cvar::ConsoleValue)]
#[console(crate = ::cvar)]
pub enum Solver {
    Euler,
    Verlet,
}

#[derive(::cvar::Inspect)]
#[console(crate = ::cvar)]
pub enum Joint<T> {
    Free,
    Hinge(#[console(range = 0..=1, secret)] T),
}

#[derive(::core::clone::Clone, ::cvar::Inspect)]
#[console(crate = ::cvar, on_change = |_: &Tuning| ())]
pub struct Tuning {
    #[console(default = 4)]
    pub substeps: u8,
    /// Only for the developers of this library.
    #[console(default = 1.0, dev)]
    pub slow_motion: f32,
}

::cvar::console_field! {
    #![console(prefix = "physics.")]

    /// Steps in a frame.
    #[console(range = 1..=16, archive, validate = |_: &u8| ())]
    pub static STEPS: u8 = 4;
    pub static SOLVER: Solver = Solver::Verlet;
    /// Only for the developers of this library.
    #[console(dev)]
    pub static SLOW_MOTION: f32 = 1.0;
}
