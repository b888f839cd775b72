//! The listener, and the division of a frame's budget between logins and requests.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use convar::{Console, State};
use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

use crate::Options;
use crate::connection::{Connection, Next};
use crate::eviction::select_victim;
use crate::gate::Gate;
use crate::scheduler::Scheduler;
use crate::session::{Host, Phase};

const LISTENER: Token = Token(0);
/// How often timeouts are looked at.
const SWEEP_PERIOD: Duration = Duration::from_millis(100);
/// How many connections a tick accepts, and how many pending logins it reads, whatever its budget.
const MIN_LOGIN_STEPS: usize = 8;

/// Serves a [`Console`] to RCON clients. It has no thread: all happens in [`Server::tick`].
pub struct Server {
    options: Options,
    gate: Gate,
    poll: Poll,
    events: Events,
    listener: TcpListener,
    address: SocketAddr,
    connections: BTreeMap<Token, Connection>,
    scheduler: Scheduler,
    /// The connections whose command has yielded. No socket event announces its completion.
    pending_tokens: BTreeSet<Token>,
    /// Whether the listener may have connections to accept.
    has_backlog: bool,
    last_token: Token,
    last_sweep: Instant,
}

impl Server {
    /// Starts to listen. An empty password is an error.
    pub fn start(password: &str, options: Options) -> io::Result<Self> {
        let (gate, poll) = (Gate::new(password)?, Poll::new()?);
        let mut listener = TcpListener::bind(SocketAddr::new(options.address, options.port))?;
        poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        Ok(Self {
            options,
            gate,
            poll,
            events: Events::with_capacity(256),
            address: listener.local_addr()?,
            listener,
            connections: BTreeMap::new(),
            scheduler: Scheduler::default(),
            pending_tokens: BTreeSet::new(),
            has_backlog: false,
            last_token: LISTENER,
            last_sweep: Instant::now(),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// How many clients are connected, logged in or not.
    pub fn connections(&self) -> usize {
        self.connections.len()
    }

    /// Call it each frame. It serves new connections and logins, and then requests, least recently
    /// served client first, until none is left or the [budget](Options::frame_budget) is exhausted.
    /// It never waits for the network.
    ///
    /// A command that yields continues in [`Console::tick`], so call that each frame too.
    pub fn tick(&mut self, console: &mut Console, state: &mut impl State) {
        let start = Instant::now();
        // A poll that is interrupted loses nothing: the next one reports the same sockets.
        if self.poll.poll(&mut self.events, Some(Duration::ZERO)).is_ok() {
            for event in &self.events {
                match event.token() {
                    LISTENER => self.has_backlog = true,
                    token => self.scheduler.set_ready(token, true),
                }
            }
        }
        while let Some(token) = self.pending_tokens.pop_first() {
            self.scheduler.set_ready(token, true);
        }
        self.serve_logins(start, console, state);
        self.serve_requests(start, console, state);
        if start.duration_since(self.last_sweep) >= SWEEP_PERIOD {
            self.sweep(start, console, state);
        }
    }

    /// Disconnects every client, cancels their pending commands, rolls back their open transactions
    /// and frees the port. To change the password, stop the server and start another.
    pub fn stop(mut self, console: &mut Console, state: &mut impl State) {
        while let Some(&token) = self.connections.keys().next() {
            self.close(token, console, state);
        }
    }

    /// Stops at half of the budget, so that a connection flood leaves time for requests.
    fn serve_logins(&mut self, start: Instant, console: &mut Console, state: &mut impl State) {
        let mut step_count = 0;
        while (self.has_backlog || self.scheduler.peek_login().is_some())
            && (step_count < MIN_LOGIN_STEPS || start.elapsed() < self.options.frame_budget / 2)
        {
            if let Some(token) = self.scheduler.peek_login() {
                self.serve_connection(token, console, state);
            }
            if self.has_backlog {
                self.accept_connection(console, state);
            }
            step_count += 1;
        }
    }

    /// Serves at least one connection that has work, even if the budget is already exhausted.
    fn serve_requests(&mut self, start: Instant, console: &mut Console, state: &mut impl State) {
        while let Some(token) = self.scheduler.peek_request() {
            if self.serve_connection(token, console, state)
                && start.elapsed() >= self.options.frame_budget
            {
                break;
            }
        }
    }

    /// Runs one turn. Returns `false` if it answered nothing and started no command; the
    /// connection then keeps its position in the scheduler.
    fn serve_connection(
        &mut self,
        token: Token,
        console: &mut Console,
        state: &mut impl State,
    ) -> bool {
        let Some(client) = self.connections.get_mut(&token) else {
            self.scheduler.remove(token);
            return false;
        };
        let mut host = Host { console, state, gate: &mut self.gate, options: &self.options };
        let previous_count = client.operation_count;
        let next = client.take_turn(&mut host);
        let has_progressed = client.operation_count != previous_count;
        if has_progressed {
            self.scheduler.record_turn(token, client.session.phase == Phase::LoggedIn);
        }
        match next {
            Next::Turn => self.scheduler.set_ready(token, true),
            Next::Event => self.scheduler.set_ready(token, false),
            Next::Tick => {
                self.scheduler.set_ready(token, false);
                self.pending_tokens.insert(token);
            }
            Next::Close => {
                self.close(token, console, state);
                return true;
            }
        }
        has_progressed
    }

    fn accept_connection(&mut self, console: &mut Console, state: &mut impl State) {
        let Ok((mut stream, peer)) = self.listener.accept() else {
            self.has_backlog = false;
            return;
        };
        if !self.ensure_free_slot(console, state) {
            return;
        }
        let (token, interest) = (self.free_token(), Interest::READABLE | Interest::WRITABLE);
        let registered = self.poll.registry().register(&mut stream, token, interest);
        if registered.and_then(|()| stream.set_nodelay(true)).is_ok() {
            self.connections.insert(token, Connection::new(stream, peer));
            self.scheduler.insert(token);
            // The password usually arrives while the connection is still in the backlog.
            self.serve_connection(token, console, state);
        }
    }

    /// At `max_connections`, evicts a client that has not logged in. Returns `false` if all have.
    fn ensure_free_slot(&mut self, console: &mut Console, state: &mut impl State) -> bool {
        let is_evictable = |client: &Connection| client.session.phase != Phase::LoggedIn;
        while self.connections.len() >= self.options.max_connections {
            let evictable = self.connections.iter().filter(|(_, client)| is_evictable(client));
            let candidates = evictable
                .map(|(token, client)| (client.session.peer.ip(), (client.opened, *token)));
            let Some((_, token)) = select_victim(candidates) else { return false };
            // Its password may have arrived since its last turn.
            self.serve_connection(token, console, state);
            if self.connections.get(&token).is_some_and(is_evictable) {
                self.close(token, console, state);
            }
        }
        true
    }

    fn free_token(&mut self) -> Token {
        while self.last_token == LISTENER || self.connections.contains_key(&self.last_token) {
            self.last_token.0 = self.last_token.0.wrapping_add(1);
        }
        self.last_token
    }

    fn sweep(&mut self, now: Instant, console: &mut Console, state: &mut impl State) {
        self.last_sweep = now;
        // A client that waits for its turn is not the one who stalls.
        let overdue = self.connections.iter().filter(|(token, client)| {
            !self.scheduler.is_ready(**token) && client.is_overdue(now, &self.options)
        });
        for token in overdue.map(|(token, _)| *token).collect::<Vec<_>>() {
            self.close(token, console, state);
        }
        // An `accept` that failed, as it does without file descriptors, gets no second event.
        self.has_backlog = true;
    }

    fn close(&mut self, token: Token, console: &mut Console, state: &mut impl State) {
        self.scheduler.remove(token);
        if let Some(mut client) = self.connections.remove(&token) {
            // The socket is closed either way.
            let _ = self.poll.registry().deregister(&mut client.stream);
            console.disconnect(&client.session.caller, state);
        }
    }
}
