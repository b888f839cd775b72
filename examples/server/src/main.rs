//! A dedicated server with hot reload, RCON and replication. With `+connect` it is a client.
//!
//! ```text
//! cargo run -p server -- +set rcon_password X +set rcon_port 27015 +set port 27016
//! cargo run -p server -- +connect 127.0.0.1:27016
//! ```
//!
//! It reads `config.cfg` and `autoexec.cfg` from the working directory, the base file given by
//! `--base FILE`, and environment variables that start with `GAME_`.

mod net;
mod world;

use std::io;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use convar::{Config, Console, Level, console_field};
use convar_rcon::{Options, Server};
use convar_terminal::{Prompt, Status};
use net::{Follower, Host};
use world::World;

const FRAME: Duration = Duration::from_micros(16_667);

console_field! {
    #![console(init)]

    /// The password of the remote console, which is off without one.
    #[console(secret)]
    static RCON_PASSWORD: String = "";

    /// The TCP port of the remote console, on loopback. 0 picks a free one.
    static RCON_PORT: u16 = 27015;

    /// The UDP port that clients connect to, on loopback. 0 picks a free one.
    static PORT: u16 = 0;

    /// The address of a server. With one, this program is its client.
    static CONNECT: Option<SocketAddr> = None;
}

enum Role {
    Server(Host),
    Client(Follower),
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("server: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> io::Result<()> {
    let (mut console, mut world) = (Console::new(), World::new());
    // The problems are in the log too, which the prompt prints.
    let _ = console.load(&mut world, config());
    let mut role = match CONNECT.get() {
        Some(server) => Role::Client(Follower::connect(server)?),
        None => Role::Server(Host::listen(PORT.get(), &mut console)?),
    };
    let mut rcon = start_rcon(&mut console)?;
    let mut prompt = Prompt::new()?;

    while world.running {
        let next_frame = Instant::now() + FRAME;
        world.step(FRAME.as_secs_f32());
        if let Some(rcon) = &mut rcon {
            rcon.tick(&mut console, &mut world);
        }
        console.tick(&mut world);
        match &mut role {
            Role::Server(host) => host.tick()?,
            Role::Client(follower) => follower.tick(&mut console),
        }
        // The prompt waits out the frame. A closed input ends nothing: a service has none.
        loop {
            let time_left = next_frame.saturating_duration_since(Instant::now());
            if prompt.poll(&mut console, &mut world, time_left)? == Status::Interrupted {
                world.running = false;
            }
            if Instant::now() >= next_frame {
                break;
            }
        }
    }
    // A service's settings come from its base files, and its folder may be read-only.
    if prompt.is_interactive() {
        console.save().map_err(io::Error::other)?;
    }
    Ok(())
}

fn config() -> Config {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let words: Vec<_> = words.collect();
    let bases = words.windows(2).filter(|pair| pair[0] == "--base").map(|pair| &pair[1]);
    bases.fold(Config::in_folder("."), Config::base).env("GAME_").args(&words).hot_reload()
}

fn start_rcon(console: &mut Console) -> io::Result<Option<Server>> {
    if RCON_PASSWORD.read().is_empty() {
        console.print(Level::Info, "RCON is off, since rcon_password is not set");
        return Ok(None);
    }
    let options = Options { port: RCON_PORT.get(), ..Options::default() };
    let server = Server::start(&RCON_PASSWORD.read(), options)?;
    console.print(Level::Info, format_args!("RCON listens on {}", server.address()));
    Ok(Some(server))
}
