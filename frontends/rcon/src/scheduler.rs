//! The order in which connections with pending I/O are served.
//!
//! A *turn* serves at most one request of one connection. Each connection belongs to one queue, and
//! within a queue the least recently served connection is first. A client that sends a command
//! occasionally therefore precedes clients that always have a request pending.

use std::collections::{BTreeMap, BTreeSet};

use mio::Token;

#[derive(Clone, Copy, PartialEq)]
enum Queue {
    Login,
    /// Logged in, with no request served yet.
    FirstRequest,
    Established,
}

#[derive(Clone, Copy)]
struct Position {
    queue: Queue,
    /// The sequence number of the connection's latest turn, or of its insertion.
    sequence: u64,
}

#[derive(Default)]
pub(crate) struct Scheduler {
    positions: BTreeMap<Token, Position>,
    /// The ready connections of each `Queue`. Readiness events are edge-triggered, so a connection
    /// stays ready until its socket would block.
    ready: [BTreeSet<(u64, Token)>; 3],
    last_sequence: u64,
    /// The two request queues alternate, so that reconnecting clients cannot starve established ones.
    prefers_established: bool,
}

impl Scheduler {
    /// Adds a connection that has not logged in and is not ready.
    pub fn insert(&mut self, token: Token) {
        self.move_to_back(token, Queue::Login);
    }

    pub fn remove(&mut self, token: Token) {
        self.set_ready(token, false);
        self.positions.remove(&token);
    }

    pub fn set_ready(&mut self, token: Token, is_ready: bool) {
        let Some(&Position { queue, sequence }) = self.positions.get(&token) else { return };
        if is_ready {
            self.ready[queue as usize].insert((sequence, token));
        } else {
            self.ready[queue as usize].remove(&(sequence, token));
        }
    }

    pub fn is_ready(&self, token: Token) -> bool {
        self.positions.get(&token).is_some_and(|&Position { queue, sequence }| {
            self.ready[queue as usize].contains(&(sequence, token))
        })
    }

    /// The next ready connection that has not logged in.
    pub fn peek_login(&self) -> Option<Token> {
        self.peek(Queue::Login)
    }

    /// The next ready connection that has logged in.
    pub fn peek_request(&self) -> Option<Token> {
        let (first, established) = (self.peek(Queue::FirstRequest), self.peek(Queue::Established));
        if self.prefers_established { established.or(first) } else { first.or(established) }
    }

    /// Moves a connection that has been served to the back of its next queue, as not ready.
    pub fn record_turn(&mut self, token: Token, is_logged_in: bool) {
        let Some(&Position { queue, .. }) = self.positions.get(&token) else { return };
        let next_queue = match queue {
            Queue::Login if is_logged_in => Queue::FirstRequest,
            Queue::Login => Queue::Login,
            Queue::FirstRequest | Queue::Established => {
                self.prefers_established = queue == Queue::FirstRequest;
                Queue::Established
            }
        };
        self.move_to_back(token, next_queue);
    }

    fn peek(&self, queue: Queue) -> Option<Token> {
        self.ready[queue as usize].first().map(|&(_, token)| token)
    }

    fn move_to_back(&mut self, token: Token, queue: Queue) {
        self.set_ready(token, false);
        self.last_sequence += 1;
        self.positions.insert(token, Position { queue, sequence: self.last_sequence });
    }
}
