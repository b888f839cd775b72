//! What one client's packets mean, apart from how they travel.

use std::net::SocketAddr;

use convar::{Console, Level, Response, State};

use crate::extension::{COMPLETE, FAILED, MASK, STATUS, SUCCEEDED, count_visible_chars};
use crate::gate::{Gate, Verdict};
use crate::packet::bodies;
use crate::{Completion, Options, Packet, PacketError};

const REFUSED: i32 = -1;
/// What Source sends after it has mirrored an empty packet.
const TRAILER: &str = "\0\x01\0\0";

/// What requests are served with.
pub(crate) struct Host<'a, S> {
    pub console: &'a mut Console,
    pub state: &'a mut S,
    pub gate: &'a mut Gate,
    pub options: &'a Options,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Anonymous,
    LoggedIn,
    /// It gets the replies that it is owed, and is then disconnected.
    Leaving,
}

pub(crate) struct Session {
    pub peer: SocketAddr,
    /// Its name in the console's log, which also owns its transaction.
    pub caller: String,
    pub phase: Phase,
    last_failed: bool,
    pending_reply: Option<PendingReply>,
}

/// The reply to a command that yielded and continues in later console ticks.
struct PendingReply {
    request_id: i32,
    /// The output from before the command first yielded.
    response: Response,
}

impl Session {
    pub fn new(peer: SocketAddr) -> Self {
        Self {
            peer,
            caller: format!("rcon {peer}"),
            phase: Phase::Anonymous,
            last_failed: false,
            pending_reply: None,
        }
    }

    /// Whether a command is still running. No later request may be answered until it has finished.
    pub fn has_pending_reply(&self) -> bool {
        self.pending_reply.is_some()
    }

    /// Appends the pending reply to `out` if its command has finished, and returns whether it did.
    pub fn poll_pending_reply(
        &mut self,
        host: &mut Host<impl State>,
        out: &mut Vec<u8>,
    ) -> Result<bool, PacketError> {
        let Some(remainder) = host.console.poll_response(&self.caller) else { return Ok(false) };
        let Some(PendingReply { request_id, mut response }) = self.pending_reply.take() else {
            return Ok(false);
        };
        if !response.text.is_empty() && !remainder.text.is_empty() {
            response.text.push('\n');
        }
        response.text.push_str(&remainder.text);
        response.error = response.error.or(remainder.error);
        self.finish_request(request_id, limit_reply(response, host.options.max_reply), out)?;
        Ok(true)
    }

    /// Whether `request` only asks for the end or the status of the previous reply.
    pub fn is_reply_terminator(&self, request: Packet) -> bool {
        self.phase == Phase::LoggedIn
            && request.kind == Packet::RESPONSE
            && (request.body.is_empty() || request.body == STATUS.as_bytes())
    }

    /// Appends the answer to `request` to `out`, unless it is a command that yields.
    pub fn answer(
        &mut self,
        request: Packet,
        host: &mut Host<impl State>,
        out: &mut Vec<u8>,
    ) -> Result<(), PacketError> {
        if request.kind == Packet::AUTH || self.phase != Phase::LoggedIn {
            let admitted = request.kind == Packet::AUTH && self.log_in(request.body, host);
            self.phase = if admitted { Phase::LoggedIn } else { Phase::Leaving };
            // Source sends an empty type 0 first, which some clients take for a successful login.
            let id = if admitted { request.id } else { REFUSED };
            return Packet { id, kind: Packet::AUTH_RESPONSE, body: b"" }.encode(out);
        }
        let mut reply = |text| encode_reply(request.id, text, out);
        let outcome = match (request.kind, str::from_utf8(request.body)) {
            (Packet::RESPONSE, Ok("")) => return reply("").and_then(|()| reply(TRAILER)),
            (Packet::RESPONSE, Ok(STATUS)) => {
                return reply(if self.last_failed { FAILED } else { SUCCEEDED });
            }
            (Packet::RESPONSE, Ok(body)) if let Some(line) = body.strip_prefix(COMPLETE) => {
                let candidates = host.console.complete(host.state, line, line.len());
                Ok(candidates.iter().map(Completion::row).collect())
            }
            (Packet::RESPONSE, Ok(body)) if let Some(line) = body.strip_prefix(MASK) => {
                Ok(count_visible_chars(line).to_string())
            }
            (Packet::COMMAND, Ok(line)) => {
                let response = host.console.run_as(&self.caller, host.state, line);
                if response.is_pending {
                    self.pending_reply = Some(PendingReply { request_id: request.id, response });
                    return Ok(());
                }
                limit_reply(response, host.options.max_reply)
            }
            (Packet::COMMAND, Err(_)) => Err("the command is not UTF-8".into()),
            (kind, _) => Err(format!("unknown request of type {kind}")),
        };
        self.finish_request(request.id, outcome, out)
    }

    /// Appends the text of `outcome` to `out`, and records its status for `convar.status`.
    fn finish_request(
        &mut self,
        request_id: i32,
        outcome: Result<String, String>,
        out: &mut Vec<u8>,
    ) -> Result<(), PacketError> {
        self.last_failed = outcome.is_err();
        let (Ok(text) | Err(text)) = outcome;
        encode_reply(request_id, &text, out)
    }

    fn log_in(&self, password: &[u8], host: &mut Host<impl State>) -> bool {
        let verdict = host.gate.check(self.peer.ip(), password, host.options);
        let mut log =
            |level, event| host.console.print(level, format_args!("[{}] {event}", self.caller));
        match verdict {
            Verdict::Admitted => log(Level::Info, "logged in"),
            Verdict::Wrong => log(Level::Warning, "wrong password"),
            // Logging these would let anybody flood the log.
            Verdict::LockedOut => {}
        }
        verdict == Verdict::Admitted
    }
}

fn encode_reply(id: i32, text: &str, out: &mut Vec<u8>) -> Result<(), PacketError> {
    bodies(text).try_for_each(|body| {
        Packet { id, kind: Packet::RESPONSE, body: body.as_bytes() }.encode(out)
    })
}

/// The text of `response`, truncated to `limit` bytes. It is `Err` if truncated or if the command failed.
fn limit_reply(response: Response, limit: usize) -> Result<String, String> {
    let text = response.text;
    if text.len() > limit {
        let prefix = &text[..text.floor_char_boundary(limit)];
        return Err(format!("{prefix}\nthe reply is cut at the limit of {limit} bytes"));
    }
    if response.error.is_some() { Err(text) } else { Ok(text) }
}
