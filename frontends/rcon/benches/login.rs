//! How long an admin waits beside flooding clients: `cargo bench -p convar-rcon --bench login`.

use std::io::{self, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use convar::{Console, console_command};
use convar_rcon::{Client, Options, Packet, Server};

const PASSWORD: &str = "bench";
const FLOODER_COUNT: usize = 100;
const REQUESTS_PER_FLOODER: usize = 200;
const FRAME_PERIOD: Duration = Duration::from_micros(16_667);
const TIMEOUT: Duration = Duration::from_secs(60);

/// Blocks the frame for `duration`.
#[console_command]
fn block(duration: Duration) {
    thread::sleep(duration);
}

fn main() -> io::Result<()> {
    println!("{:32}{:>12}{:>16}", "flooders' command", "login", "first command");
    for command in ["echo", "block 100us", "block 1ms"] {
        let [login, first_command] = measure_waits(command)?;
        println!("{command:32}{login:>12.0?}{first_command:>16.0?}");
    }
    Ok(())
}

/// The admin connects last, behind all flooders in the listener's backlog.
fn measure_waits(command: &str) -> io::Result<[Duration; 2]> {
    let mut server = Server::start(PASSWORD, Options { port: 0, ..Options::default() })?;
    let (mut console, address) = (Console::new(), server.address());
    let flooders = (0..FLOODER_COUNT).map(|_| connect_flooder(address, command));
    let _flooders = flooders.collect::<io::Result<Vec<_>>>()?;
    let admin = thread::spawn(move || {
        let start = Instant::now();
        let mut client = Client::connect(address, PASSWORD, TIMEOUT)?;
        let login = start.elapsed();
        client.run("echo").map(|_| [login, start.elapsed() - login])
    });
    while !admin.is_finished() {
        let frame_start = Instant::now();
        server.tick(&mut console, &mut ());
        console.tick(&mut ());
        thread::sleep(FRAME_PERIOD.saturating_sub(frame_start.elapsed()));
    }
    admin.join().expect("the admin's thread panicked")
}

fn connect_flooder(address: SocketAddr, command: &str) -> io::Result<TcpStream> {
    let (mut stream, mut bytes) = (TcpStream::connect(address)?, Vec::new());
    Packet { id: 1, kind: Packet::AUTH, body: PASSWORD.as_bytes() }.encode(&mut bytes)?;
    for _ in 0..REQUESTS_PER_FLOODER {
        Packet { id: 2, kind: Packet::COMMAND, body: command.as_bytes() }.encode(&mut bytes)?;
    }
    stream.write_all(&bytes).map(|()| stream)
}
