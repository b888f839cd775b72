//! The built-in variable `cheats`.

use convar_core::internal::link::Registration;
use convar_core::internal::{Constraints, Options};
use convar_core::{Flags, Var};

use crate::Bool;
use crate::cells::BoolCell;

/// Allows what is flagged `cheat`. Turning it off resets those variables and ends their freezes.
pub static CHEATS: Var<Bool> = Var::new(
    "cheats",
    "Allows variables and commands that are flagged as cheats.",
    &BoolCell::create_default(false),
    &Options {
        constraints: Constraints { flags: Flags::REPLICATED, ..Constraints::NONE },
        validate: None,
        on_change: Some(|_| convar_core::internal::cheats::synchronize(CHEATS.get())),
    },
);

convar_core::register!(Registration::Variables(&[&CHEATS.erased]));
