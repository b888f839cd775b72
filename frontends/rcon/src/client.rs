//! A blocking client.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use convar::Printable;

use crate::extension::{COMPLETE, FAILED, MASK, STATUS};
use crate::{Completion, Packet};

/// The most that a console says in answer to one line, with room for the statement that passes it.
const MAX_REPLY: usize = 32 << 20;

/// A connection to a game. After an error other than a line that is too long, make a new one.
pub struct Client {
    stream: TcpStream,
    timeout: Duration,
    input: Vec<u8>,
    last_id: i32,
}

/// What a command said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// Its output and errors. Control characters other than line ends are escaped.
    pub text: String,
    /// Whether a statement in it failed.
    pub failed: bool,
}

impl Client {
    /// Connects and logs in. `timeout` limits each attempt to connect, and each request.
    pub fn connect(
        address: impl ToSocketAddrs,
        password: &str,
        timeout: Duration,
    ) -> io::Result<Self> {
        let mut stream = Err(io::Error::new(ErrorKind::NotFound, "the host has no address"));
        for address in address.to_socket_addrs()? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, timeout));
        }
        let mut client = Self { stream: stream?, timeout, input: Vec::new(), last_id: 0 };
        client.stream.set_write_timeout(Some(timeout))?;
        client.log_in(password)?;
        Ok(client)
    }

    /// Runs a line in the game.
    pub fn run(&mut self, line: &str) -> io::Result<Reply> {
        let (text, failed) = self.request(Packet::COMMAND, line)?;
        let lines: Vec<_> = text.split('\n').map(|line| Printable(line).to_string()).collect();
        Ok(Reply { text: lines.join("\n"), failed })
    }

    /// The words that could complete the end of `line`.
    pub fn complete(&mut self, line: &str) -> io::Result<Vec<Completion>> {
        let (rows, _) = self.request(Packet::RESPONSE, &format!("{COMPLETE}{line}"))?;
        Ok(rows.lines().filter_map(|row| Completion::from_row(row, line)).collect())
    }

    /// How many leading characters of `line` may be displayed; the rest follows the name of one of
    /// the game's secrets. Returns `None` if the server does not support this query.
    ///
    /// # Errors
    ///
    /// Fails as [`Client::run`] does: on an I/O error, a timeout, or a `line` that exceeds a packet.
    pub fn count_visible_chars(&mut self, line: &str) -> io::Result<Option<usize>> {
        let (count, _) = self.request(Packet::RESPONSE, &format!("{MASK}{line}"))?;
        Ok(count.parse().ok())
    }

    fn log_in(&mut self, password: &str) -> io::Result<()> {
        let [id] = self.send([(Packet::AUTH, password)])?;
        let answer =
            |packet: Packet| Ok((packet.kind == Packet::AUTH_RESPONSE).then_some(packet.id));
        if self.receive_until(answer)? == id {
            return Ok(());
        }
        let message = "the password is wrong, or this address is locked out after too many tries";
        Err(io::Error::new(ErrorKind::PermissionDenied, message))
    }

    /// The reply, and whether the request failed. The answer about that also marks the reply's end.
    fn request(&mut self, kind: i32, body: &str) -> io::Result<(String, bool)> {
        let [request, status] = self.send([(kind, body), (Packet::RESPONSE, STATUS)])?;
        let mut reply = Vec::new();
        let failed = self.receive_until(|packet| {
            if packet.id == request {
                reply.extend(packet.body);
            }
            if reply.len() > MAX_REPLY {
                return Err(io::Error::new(ErrorKind::InvalidData, "the reply is over 32 MiB"));
            }
            Ok((packet.id == status).then(|| packet.body == FAILED.as_bytes()))
        })?;
        Ok((String::from_utf8_lossy(&reply).into(), failed))
    }

    /// Sends packets of these kinds and bodies, and returns their ids.
    fn send<const N: usize>(&mut self, packets: [(i32, &str); N]) -> io::Result<[i32; N]> {
        let ids = packets.map(|_| {
            self.last_id = self.last_id % i32::MAX + 1;
            self.last_id
        });
        let mut bytes = Vec::new();
        for (id, (kind, body)) in ids.into_iter().zip(packets) {
            let encoded = Packet { id, kind, body: body.as_bytes() }.encode(&mut bytes);
            encoded.map_err(|error| io::Error::new(ErrorKind::InvalidInput, error))?;
        }
        self.stream.write_all(&bytes).map(|()| ids)
    }

    fn receive_until<T>(
        &mut self,
        mut each: impl FnMut(Packet) -> io::Result<Option<T>>,
    ) -> io::Result<T> {
        let start = Instant::now();
        loop {
            let Some((packet, rest)) = Packet::decode(&self.input)? else {
                self.fill(self.timeout.saturating_sub(start.elapsed()))?;
                continue;
            };
            let found = each(packet)?;
            self.input.drain(..self.input.len() - rest.len());
            if let Some(found) = found {
                return Ok(found);
            }
        }
    }

    fn fill(&mut self, time_left: Duration) -> io::Result<()> {
        let timed_out = || io::Error::new(ErrorKind::TimedOut, "the server did not answer in time");
        if time_left.is_zero() {
            return Err(timed_out());
        }
        self.stream.set_read_timeout(Some(time_left))?;
        let mut chunk = [0; 8 << 10];
        match self.stream.read(&mut chunk) {
            Ok(0) => Err(io::Error::new(ErrorKind::UnexpectedEof, "the server has disconnected")),
            Ok(len) => {
                self.input.extend(&chunk[..len]);
                Ok(())
            }
            Err(error) => match error.kind() {
                ErrorKind::Interrupted => Ok(()),
                ErrorKind::WouldBlock | ErrorKind::TimedOut => Err(timed_out()),
                _ => Err(error),
            },
        }
    }
}
