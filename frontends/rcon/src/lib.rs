//! A remote console for [convar](https://docs.rs/convar) that speaks Valve's Source RCON protocol,
//! so that existing clients and hosting panels work.
//!
//! ```no_run
//! use convar_rcon::{Options, Server};
//!
//! let (mut console, mut game) = (convar::Console::new(), ());
//! let mut rcon = Server::start("correct horse", Options::default())?;
//! loop {
//!     rcon.tick(&mut console, &mut game);
//!     console.tick(&mut game);
//! }
//! # std::io::Result::Ok(())
//! ```
//!
//! The protocol has no encryption. [`Server`] listens on loopback unless its [`Options`] say
//! otherwise; reach it through an SSH tunnel. [`Client`] is the other end, and [`Packet`] is what
//! they exchange.

mod client;
mod connection;
mod eviction;
mod extension;
mod gate;
mod options;
mod packet;
mod scheduler;
mod server;
mod session;

pub use client::{Client, Reply};
pub use extension::Completion;
pub use options::Options;
pub use packet::{Packet, PacketError};
pub use server::Server;
