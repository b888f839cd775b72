//! The game's netcode: replication messages as JSON, in UDP datagrams that may be lost.
//!
//! A client asks again and again, for a snapshot while it lacks one and else for a heartbeat. Each
//! side takes the other's silence for a disconnect.

use std::collections::HashMap;
use std::error::Error;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use convar::replication::{Publisher, Received, Replica};
use convar::{Console, Level};

const WANT_SNAPSHOT: &[u8] = b"snapshot";
const WANT_HEARTBEAT: &[u8] = b"heartbeat";
const ASKING_PERIOD: Duration = Duration::from_millis(250);
const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_CLIENTS: usize = 64;
const DATAGRAMS_PER_FRAME: usize = 256;

/// The server's end.
pub struct Host {
    socket: Socket,
    publisher: Publisher,
    /// When each client was last heard from.
    clients: HashMap<SocketAddr, Instant>,
}

impl Host {
    pub fn listen(port: u16, console: &mut Console) -> io::Result<Self> {
        let socket = Socket::bind(port)?;
        console.print(Level::Info, format_args!("clients connect to {}", socket.udp.local_addr()?));
        Ok(Self { socket, publisher: Publisher::new(), clients: HashMap::new() })
    }

    pub fn tick(&mut self) -> io::Result<()> {
        self.clients.retain(|_, heard| heard.elapsed() < TIMEOUT);
        if let Some(changes) = self.publisher.changes() {
            let datagram = serde_json::to_vec(&changes)?;
            self.clients.keys().for_each(|client| self.socket.send(&datagram, *client));
        }
        for (client, request) in self.socket.receive() {
            let has_room = self.clients.len() < MAX_CLIENTS || self.clients.contains_key(&client);
            let answer = match &request[..] {
                WANT_SNAPSHOT if has_room => self.publisher.snapshot(),
                WANT_HEARTBEAT if has_room => self.publisher.heartbeat(),
                _ => continue,
            };
            self.clients.insert(client, Instant::now());
            self.socket.send(&serde_json::to_vec(&answer)?, client);
        }
        Ok(())
    }
}

/// The client's end.
pub struct Follower {
    socket: Socket,
    server: SocketAddr,
    replica: Replica,
    request: &'static [u8],
    next_request: Instant,
    /// When the server was last heard from, while it is connected.
    heard: Option<Instant>,
}

impl Follower {
    pub fn connect(server: SocketAddr) -> io::Result<Self> {
        Ok(Self {
            socket: Socket::bind(0)?,
            server,
            replica: Replica::new(),
            request: WANT_SNAPSHOT,
            next_request: Instant::now(),
            heard: None,
        })
    }

    pub fn tick(&mut self, console: &mut Console) {
        for (sender, datagram) in self.socket.receive() {
            if sender == self.server
                && let Err(error) = self.apply(&datagram, console)
            {
                console.print(Level::Warning, format_args!("a message is refused: {error}"));
            }
        }
        if self.heard.take_if(|heard| heard.elapsed() > TIMEOUT).is_some() {
            self.replica.disconnect();
            self.request = WANT_SNAPSHOT;
            console.print(Level::Info, "disconnected; your own values are back");
        }
        if Instant::now() >= self.next_request {
            self.socket.send(self.request, self.server);
            self.next_request = Instant::now() + ASKING_PERIOD;
        }
    }

    fn apply(&mut self, datagram: &[u8], console: &mut Console) -> Result<(), Box<dyn Error>> {
        let message = serde_json::from_slice(datagram)?;
        match self.replica.apply(&message)? {
            Received::Applied => {
                self.request = WANT_HEARTBEAT;
                for (name, text) in message.values() {
                    console.print(Level::Info, format_args!("the server has {name} = {text}"));
                }
            }
            Received::Gap => self.request = WANT_SNAPSHOT,
            Received::Ignored => {}
        }
        self.heard = Some(Instant::now());
        Ok(())
    }
}

/// A socket on loopback that never waits. What it fails to carry counts as lost.
struct Socket {
    udp: UdpSocket,
    buffer: Vec<u8>,
}

impl Socket {
    fn bind(port: u16) -> io::Result<Self> {
        let udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, port))?;
        udp.set_nonblocking(true)?;
        Ok(Self { udp, buffer: vec![0; u16::MAX.into()] })
    }

    fn send(&self, datagram: &[u8], to: SocketAddr) {
        let _ = self.udp.send_to(datagram, to);
    }

    fn receive(&mut self) -> Vec<(SocketAddr, Vec<u8>)> {
        let next = || {
            let (len, sender) = self.udp.recv_from(&mut self.buffer).ok()?;
            Some((sender, self.buffer[..len].to_vec()))
        };
        std::iter::from_fn(next).take(DATAGRAMS_PER_FRAME).collect()
    }
}
