//! One client's socket. It never blocks, and it is not read while a reply is pending or unsent, so
//! that what a flooding client sends waits in its own machine.

use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::time::Instant;

use convar::State;
use mio::net::TcpStream;

use crate::session::{Host, Phase, Session};
use crate::{Options, Packet};

const READ_SIZE: usize = 4 << 10;
/// The buffer of a longer reply is given back once that is sent.
const KEPT_OUTPUT: usize = 16 << 10;

/// What a connection needs after its turn.
pub(crate) enum Next {
    Turn,
    /// Nothing, until its socket is ready.
    Event,
    /// A turn in the next tick, because its command has yielded.
    Tick,
    Close,
}

pub(crate) struct Connection {
    pub stream: TcpStream,
    pub session: Session,
    pub opened: Instant,
    /// When a request was last served, or a reply's bytes were last taken.
    progressed: Instant,
    /// Counts answered requests and socket writes. A turn that leaves it unchanged only read.
    pub operation_count: u64,
    input: Vec<u8>,
    output: Vec<u8>,
    /// How much of `output` is sent.
    sent: usize,
}

impl Connection {
    pub fn new(stream: TcpStream, peer: SocketAddr) -> Self {
        let (session, now) = (Session::new(peer), Instant::now());
        let (input, output) = (Vec::new(), Vec::new());
        Self {
            stream,
            session,
            opened: now,
            progressed: now,
            operation_count: 0,
            input,
            output,
            sent: 0,
        }
    }

    /// Reads and answers at most one request, together with a reply terminator that follows it.
    pub fn take_turn(&mut self, host: &mut Host<impl State>) -> Next {
        match self.advance(host) {
            Ok(next) => next,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Next::Event,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Next::Turn,
            Err(_) => Next::Close,
        }
    }

    pub fn is_overdue(&self, now: Instant, options: &Options) -> bool {
        let (since, limit) = match self.session.phase {
            // The client is waiting for the server, so no timeout applies.
            _ if self.session.has_pending_reply() => return false,
            Phase::Anonymous => (self.opened, options.auth_timeout),
            Phase::LoggedIn if self.input.is_empty() && self.output.is_empty() => {
                (self.progressed, options.idle_timeout)
            }
            Phase::LoggedIn | Phase::Leaving => (self.progressed, options.stall_timeout),
        };
        now.duration_since(since) > limit
    }

    fn advance(&mut self, host: &mut Host<impl State>) -> io::Result<Next> {
        self.flush()?;
        if !self.session.has_pending_reply() {
            while self.session.phase != Phase::Leaving && !self.answer_buffered_request(host)? {
                self.fill()?;
            }
        } else if self.session.poll_pending_reply(host, &mut self.output)? {
            self.record_operation();
        } else if let Some(error) = self.stream.take_error()? {
            // Only a reset cancels the command. After an EOF the client may still read the reply.
            return Err(error);
        }
        if self.session.has_pending_reply() {
            return Ok(Next::Tick);
        }
        if let Ok(Some((request, _))) = Packet::decode(&self.input)
            && self.session.is_reply_terminator(request)
        {
            self.answer_buffered_request(host)?;
        }
        self.flush()?;
        Ok(if self.session.phase == Phase::Leaving { Next::Close } else { Next::Turn })
    }

    /// Returns `false` if `input` holds no complete packet yet.
    fn answer_buffered_request(&mut self, host: &mut Host<impl State>) -> io::Result<bool> {
        let Some((request, rest)) = Packet::decode(&self.input)? else { return Ok(false) };
        self.session.answer(request, host, &mut self.output)?;
        self.input.drain(..self.input.len() - rest.len());
        self.record_operation();
        Ok(true)
    }

    fn record_operation(&mut self) {
        self.progressed = Instant::now();
        self.operation_count += 1;
    }

    fn fill(&mut self) -> io::Result<()> {
        let mut chunk = [0; READ_SIZE];
        let len = self.stream.read(&mut chunk)?;
        if len == 0 {
            self.session.phase = Phase::Leaving;
        }
        // The time for a packet counts from its first byte, however slowly the others follow.
        if self.input.is_empty() {
            self.progressed = Instant::now();
        }
        self.input.extend(&chunk[..len]);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        while self.sent < self.output.len() {
            match self.stream.write(&self.output[self.sent..])? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                len => self.sent += len,
            }
            self.record_operation();
        }
        self.sent = 0;
        self.output.clear();
        self.output.shrink_to(KEPT_OUTPUT);
        Ok(())
    }
}
