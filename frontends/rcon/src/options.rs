//! Where the server listens, and what it puts up with.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

/// How a [`Server`](crate::Server) is set up: `Options { port: 27016, ..Options::default() }`.
#[derive(Clone, Debug)]
pub struct Options {
    /// The address to listen on. The default is 127.0.0.1.
    pub address: IpAddr,
    /// The TCP port, or 0 for any free one. The default is 27015.
    pub port: u16,
    /// Once a `tick` has taken this long, it starts no further request. It always serves at least
    /// one request and eight logins. The default is 1 ms.
    pub frame_budget: Duration,
    /// The most clients at once. The default is 128.
    pub max_connections: usize,
    /// A reply is cut after this many bytes, and counts as failed. The default is 1 MiB.
    pub max_reply: usize,
    /// So many wrong passwords lock an address out. The default is 5.
    pub max_failures: u32,
    /// How long wrong passwords count, from the latest one. The default is a minute.
    pub lockout: Duration,
    /// The time that a client has to log in. The default is 10 seconds.
    pub auth_timeout: Duration,
    /// How long a client may leave a packet unfinished or a reply unread. The default is 30 seconds.
    pub stall_timeout: Duration,
    /// How long a client may be silent, which frees the slot of one that vanished. The default is
    /// an hour.
    pub idle_timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            address: Ipv4Addr::LOCALHOST.into(),
            port: 27015,
            frame_budget: Duration::from_millis(1),
            max_connections: 128,
            max_reply: 1 << 20,
            max_failures: 5,
            lockout: Duration::from_secs(60),
            auth_timeout: Duration::from_secs(10),
            stall_timeout: Duration::from_secs(30),
            idle_timeout: Duration::from_secs(60 * 60),
        }
    }
}
