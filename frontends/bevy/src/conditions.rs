//! Run conditions.

use bevy::prelude::*;
use convar::Variable;

/// Whether the console is open. While it is, keys run no binds. Write it to open or close the
/// drop-down console, or to report a console of your own.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConsoleOpen(pub bool);

/// A run condition: the console is open, so the keyboard is not the game's.
pub fn console_is_open(open: Res<ConsoleOpen>) -> bool {
    open.0
}

/// A run condition: the variable has changed since the last check. It also holds the first time,
/// so that one system can apply a setting at start-up and after each change.
pub fn variable_changed(variable: &'static Variable) -> impl FnMut() -> bool + Clone {
    let mut seen = None;
    move || {
        let changes = Some(variable.changes());
        std::mem::replace(&mut seen, changes) != changes
    }
}
