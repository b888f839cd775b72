//! A game with a server on loopback, and a client that sends whatever bytes a test likes.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use convar::{Console, Inspect, console_command, console_field};
use convar_rcon::{Client, Options, Packet, Server};

pub const PASSWORD: &str = "correct horse";
pub const DEADLINE: Duration = Duration::from_secs(60);

console_field! {
    #[console(secret)]
    pub static JOIN_PASSWORD: String = "hunter2";
}

#[derive(Default, Inspect)]
pub struct World {
    #[console(range = 0..=100)]
    pub gravity: i32,
    pub calls: u32,
}

/// Replies with so many numbered lines.
#[console_command]
fn lines(world: &mut World, count: usize) -> String {
    world.calls += 1;
    numbered_lines(count)
}

/// Replies with a text, so many times over.
#[console_command]
fn repeat(world: &mut World, count: usize, text: String) -> String {
    world.calls += 1;
    text.repeat(count)
}

pub fn numbered_lines(count: usize) -> String {
    (0..count).map(|number| format!("line {number} é")).collect::<Vec<_>>().join("\n")
}

pub struct Game {
    pub server: Server,
    pub console: Console,
    pub world: World,
}

impl Game {
    pub fn new() -> Self {
        Self::with(Options::default())
    }

    pub fn with(options: Options) -> Self {
        let server = Server::start(PASSWORD, Options { port: 0, ..options }).unwrap();
        Self { server, console: Console::new(), world: World::default() }
    }

    pub fn tick(&mut self) {
        self.server.tick(&mut self.console, &mut self.world);
        self.console.tick(&mut self.world);
    }

    pub fn tick_until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < DEADLINE, "it never happened");
            self.tick();
            thread::sleep(Duration::from_micros(100));
        }
    }

    /// Runs frames while `client` runs on another thread.
    pub fn serve<T: Send>(&mut self, client: impl FnOnce(SocketAddr) -> T + Send) -> T {
        let address = self.server.address();
        thread::scope(|scope| {
            let client = scope.spawn(move || client(address));
            self.tick_until(|_| client.is_finished());
            client.join().unwrap()
        })
    }

    pub fn log(&self) -> String {
        self.console.log().map(|line| format!("{line}\n")).collect()
    }
}

pub fn connect(address: SocketAddr) -> io::Result<Client> {
    Client::connect(address, PASSWORD, DEADLINE)
}

/// A packet's bytes, made without the encoder under test.
pub fn packet(id: i32, kind: i32, body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    let header = [body.len() as i32 + 10, id, kind].map(i32::to_le_bytes);
    [header.as_flattened(), body, &[0, 0]].concat()
}

pub struct Raw(pub TcpStream);

impl Raw {
    pub fn connect(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).unwrap())
    }

    pub fn over(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
        stream.set_write_timeout(Some(DEADLINE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(stream)
    }

    pub fn logged_in(address: SocketAddr) -> Self {
        let mut client = Self::connect(address);
        client.send(&packet(1, Packet::AUTH, PASSWORD));
        assert_eq!(client.receive(), (1, Packet::AUTH_RESPONSE, String::new()));
        client
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).unwrap();
    }

    /// The next packet's id, kind and body.
    pub fn receive(&mut self) -> (i32, i32, String) {
        let [size, id, kind] = [(); 3].map(|()| {
            let mut number = [0; 4];
            self.0.read_exact(&mut number).unwrap();
            i32::from_le_bytes(number)
        });
        assert!((10..=4096).contains(&size), "{size}");
        let mut body = vec![0; size as usize - 8];
        self.0.read_exact(&mut body).unwrap();
        assert_eq!(body.split_off(body.len() - 2), [0, 0]);
        (id, kind, String::from_utf8(body).unwrap())
    }

    /// Waits for the next byte, and says whether the connection ended instead.
    pub fn is_closed(&mut self) -> bool {
        self.0
            .read(&mut [0])
            .map_or_else(|e| e.kind() == ErrorKind::ConnectionReset, |len| len == 0)
    }
}
