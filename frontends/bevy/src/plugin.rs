//! Start-up, the tick and the exit.

use std::sync::Mutex;

use bevy::app::{MainScheduleOrder, OnAppExitSystems};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use convar::Config;

use crate::access::{QueuedLines, ShellSlot};
use crate::{ConsoleOpen, ConsoleWorldExt, input};

/// Gives the app a console whose state is the world. The default reads and writes no file.
#[derive(Default)]
pub struct ConvarPlugin {
    /// A plugin is built through `&self`, and loading consumes the config.
    config: Mutex<Option<Config>>,
}

/// The schedule right after `Update`, in which freezes are written back and watches sampled.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConsoleTick;

/// The first start-up schedule, before the initial state's `OnEnter`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct ConsoleLoad;

impl ConvarPlugin {
    /// Loads `config` before the first `OnEnter` and `PreStartup`, and saves the player's changes when the app exits.
    pub fn new(config: Config) -> Self {
        Self { config: Mutex::new(Some(config)) }
    }

    /// [`ConvarPlugin::new`] with the usual config folder of the game `name`, and the command line.
    pub fn for_app(name: &str) -> Self {
        let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        Self::new(Config::for_app(name).args(words))
    }
}

#[derive(Resource)]
struct Unloaded(Mutex<Config>);

impl Plugin for ConvarPlugin {
    fn build(&self, app: &mut App) {
        app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(Update, ConsoleTick);
        app.init_resource::<ShellSlot>()
            .init_resource::<QueuedLines>()
            .init_resource::<ConsoleOpen>()
            .add_systems(ConsoleTick, tick)
            .add_plugins(input::plugin);
        if let Some(config) = self.config.lock().ok().and_then(|mut config| config.take()) {
            let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
            order.startup_labels.insert(0, ConsoleLoad.intern());
            app.insert_resource(Unloaded(Mutex::new(config)))
                .add_systems(ConsoleLoad, load)
                .add_systems(Last, save.in_set(OnAppExitSystems).run_if(on_message::<AppExit>));
        }
    }
}

fn load(world: &mut World) {
    let unloaded = world.remove_resource::<Unloaded>();
    let Some(config) = unloaded.and_then(|unloaded| unloaded.0.into_inner().ok()) else { return };
    if let Ok(report) = world.with_console(|console, state| console.load(state, config)) {
        report.problems().iter().for_each(|problem| log::warn!("{problem}"));
    }
}

pub(crate) fn tick(world: &mut World) {
    let lines = std::mem::take(&mut world.get_resource_or_init::<QueuedLines>().0);
    // The console is busy only if a command runs this schedule, and its log has each line's outcome.
    let _ = world.with_console(|console, state| {
        lines.iter().for_each(|line| drop(console.run(state, line)));
        console.tick(state);
    });
}

fn save(world: &mut World) {
    if let Err(error) = world.with_console(|console, _| console.save()).flatten() {
        log::error!("the settings were not saved: {error}");
    }
}
