//! The interfaces through which a game runs a line.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use convar::{Config, Console, State};
use convar_benches::Game;
use convar_rcon::{Client, Options, Server};

/// Runs a line, and returns its output or its error.
pub type RunLine = Box<dyn FnMut(&str) -> Result<String, String>>;

pub struct Interface {
    pub name: &'static str,
    /// What a path into the game's state starts with.
    pub path_prefix: &'static str,
    /// Starts a game with this config directory.
    pub start: fn(Game, &Path) -> RunLine,
}

pub const INTERFACES: &[Interface] = &[
    Interface { name: "`run`", path_prefix: "", start: start_local },
    Interface { name: "RCON", path_prefix: "", start: start_remote },
    #[cfg(feature = "bevy")]
    Interface { name: "Bevy", path_prefix: "Game.", start: start_bevy },
];

fn prepare_console(console: &mut Console, state: &mut impl State, directory: &Path) {
    assert!(console.load(state, Config::in_folder(directory)).is_empty());
    console.set_pointer([1.0, 2.0]);
}

fn start_local(mut game: Game, directory: &Path) -> RunLine {
    let mut console = Console::new();
    prepare_console(&mut console, &mut game, directory);
    Box::new(move |line| console.run(&mut game, line).map_err(|error| error.to_string()))
}

/// Stops the game's thread when it is dropped.
struct StopFlag(Arc<AtomicBool>);

impl Drop for StopFlag {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The game runs unpaced on a thread of its own, so a line's time is its round trip over loopback.
fn start_remote(mut game: Game, directory: &Path) -> RunLine {
    const PASSWORD: &str = "benchmark";
    let mut server = Server::start(PASSWORD, Options { port: 0, ..Options::default() }).unwrap();
    let (address, mut console) = (server.address(), Console::new());
    prepare_console(&mut console, &mut game, directory);
    let stop_flag = StopFlag(Arc::default());
    let should_stop = Arc::clone(&stop_flag.0);
    std::thread::spawn(move || {
        while !should_stop.load(Ordering::Relaxed) {
            server.tick(&mut console, &mut game);
            std::thread::yield_now();
        }
    });
    let mut client = Client::connect(address, PASSWORD, Duration::from_secs(60)).unwrap();
    Box::new(move |line| {
        let _keep_running = &stop_flag;
        let reply = client.run(line).unwrap();
        if reply.failed { Err(reply.text) } else { Ok(reply.text) }
    })
}

#[cfg(feature = "bevy")]
fn start_bevy(game: Game, directory: &Path) -> RunLine {
    use convar_bevy::{ConsoleWorldExt, ConvarPlugin};

    let mut app = bevy::app::App::new();
    app.add_plugins((bevy::MinimalPlugins, ConvarPlugin::default()));
    app.register_type::<Game>().insert_resource(game).update();
    app.world_mut()
        .with_console(|console, state| prepare_console(console, state, directory))
        .unwrap();
    Box::new(move |line| app.world_mut().run_console(line).map_err(|error| error.to_string()))
}
