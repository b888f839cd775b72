//! The console lives in the world that it works on, so it is taken out for each call.

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use convar::editor::Editor;
use convar::{Console, Error, ErrorKind};

use crate::WorldState;

#[derive(Default)]
pub(crate) struct Shell {
    pub console: Console,
    /// There is one if something draws it.
    pub editor: Option<Editor>,
}

/// It is empty while the console runs.
#[derive(Resource)]
pub(crate) struct ShellSlot(SyncCell<Option<Box<Shell>>>);

impl Default for ShellSlot {
    fn default() -> Self {
        Self(SyncCell::new(Some(Box::default())))
    }
}

impl ShellSlot {
    #[cfg(feature = "ui")]
    pub fn get(&mut self) -> Option<&mut Shell> {
        self.0.get().as_deref_mut()
    }
}

pub(crate) fn with_shell<R>(
    world: &mut World,
    work: impl FnOnce(&mut Shell, &mut WorldState) -> R,
) -> convar::Result<R> {
    let busy = || Error::new(ErrorKind::Busy, "the console is already running a line");
    let mut shell = world.get_resource_or_init::<ShellSlot>().0.get().take().ok_or_else(busy)?;
    let outcome = work(&mut shell, &mut WorldState::new(world));
    *world.get_resource_or_init::<ShellSlot>().0.get() = Some(shell);
    Ok(outcome)
}

/// The console, from an exclusive system or a test. Both methods fail inside a console command,
/// where the console is busy.
pub trait ConsoleWorldExt {
    /// Lends the console, and this world as its state.
    fn with_console<R>(
        &mut self,
        work: impl FnOnce(&mut Console, &mut WorldState) -> R,
    ) -> convar::Result<R>;

    /// Runs a line, as [`Console::run`] does.
    fn run_console(&mut self, line: &str) -> convar::Result<String> {
        self.with_console(|console, state| console.run(state, line))?
    }
}

impl ConsoleWorldExt for World {
    fn with_console<R>(
        &mut self,
        work: impl FnOnce(&mut Console, &mut WorldState) -> R,
    ) -> convar::Result<R> {
        with_shell(self, |shell, state| work(&mut shell.console, state))
    }
}

/// Lines that wait for the next tick.
#[derive(Resource, Default)]
pub(crate) struct QueuedLines(pub Vec<String>);

/// The console, from any system.
pub trait ConsoleCommandsExt {
    /// Runs a line at the next [`ConsoleTick`](crate::ConsoleTick). The console's log gets the outcome.
    fn queue_console(&mut self, line: impl Into<String>);
}

impl ConsoleCommandsExt for Commands<'_, '_> {
    fn queue_console(&mut self, line: impl Into<String>) {
        let line = line.into();
        self.queue(|world: &mut World| world.get_resource_or_init::<QueuedLines>().0.push(line));
    }
}
