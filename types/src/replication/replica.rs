//! The client's side: applies each message whole, to the Server layer.

use convar_core::internal::write::{Update, commit, revert_events, validate};
use convar_core::internal::{
    ErasedAccess, EventLog, Privilege, Reason, TextSource, Value, WriteContext, registry,
};
use convar_core::{Error, ErrorKind, Layer, Origin, Result, Variable, Words};

use super::{Message, travels, wire_type};

const CONTEXT: WriteContext = WriteContext {
    text_source: TextSource::Server,
    ..WriteContext::new(Privilege::Game, Layer::Server, Origin::Server)
};

/// What became of a message that was not refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "after a gap, the server has to be asked for a snapshot"]
pub enum Received {
    /// All of its values are in the Server layer.
    Applied,
    /// It is old, repeated, or from this very process. Nothing changed.
    Ignored,
    /// An earlier message is missing. Nothing changed; ask the server for a snapshot.
    Gap,
}

/// Follows one server. Variables are global, so a process has one connected replica at a time.
///
/// Dropping it [disconnects](Self::disconnect) it.
#[derive(Debug, Default)]
pub struct Replica {
    /// The source and version of the last message that was applied.
    following: Option<(u64, u64)>,
}

impl Replica {
    /// A replica that waits for its first snapshot.
    pub fn new() -> Self {
        Self::default()
    }

    /// Applies all of a message or none of it.
    ///
    /// # Errors
    /// Fails if a name in it is no `replicated` variable here, if a type, range or
    /// validator refuses a value, or if it is from another server than the first snapshot was.
    pub fn apply(&mut self, message: &Message) -> Result<Received> {
        if message.is_from_this_process() {
            return Ok(Received::Ignored);
        }
        match self.following {
            Some((source, _)) if source != message.source => {
                return Err(Error::new(ErrorKind::Denied, "the message is from another server")
                    .with_hint("disconnect from this one first"));
            }
            Some((_, version)) if message.version <= version => return Ok(Received::Ignored),
            _ => {}
        }
        if message.base.is_some() && message.base != self.following.map(|(_, version)| version) {
            return Ok(Received::Gap);
        }
        registry::ensure_registered(&crate::CHEATS);
        let writes: Vec<_> = message.values().map(parse_write).collect::<Result<_>>()?;
        write_all(&writes)?;
        if message.base.is_none() {
            let is_written = |variable| writes.iter().any(|write| std::ptr::eq(write.0, variable));
            clear_server_layer(|variable| travels(variable) && !is_written(variable));
        }
        self.following = Some((message.source, message.version));
        Ok(Received::Applied)
    }

    /// Brings the player's own values back. The next snapshot may be from any server.
    pub fn disconnect(&mut self) {
        if self.following.take().is_some() {
            // The callbacks of replicated variables clear most of what they wrote themselves.
            clear_server_layer(travels);
            clear_server_layer(|_| true);
        }
    }
}

impl Drop for Replica {
    fn drop(&mut self) {
        self.disconnect();
    }
}

fn parse_write((name, text): (&str, &str)) -> Result<(&'static Variable, Value)> {
    let variable = registry::lookup(name)?.ok_or_else(|| Error::unknown("name", name))?;
    if !travels(variable) {
        return Err(Error::new(ErrorKind::Denied, "is not replicated").about(variable.name()));
    }
    let words = Words::verbatim(text);
    wire_type(variable)
        .parse(words)
        .and_then(|value| validate(variable, Some(&value), &CONTEXT).map(|()| (variable, value)))
        .map_err(|error| variable.add_error_context(error, Some(words)))
}

/// A validated write can still fail: a callback may panic, or a validator may read an earlier write.
fn write_all(writes: &[(&'static Variable, Value)]) -> Result<()> {
    let mut events = EventLog::new();
    for (variable, value) in writes {
        if let Err(error) =
            commit(variable, Update::Set(value.clone()), &CONTEXT, Some(&mut events))
        {
            let context = WriteContext { reason: Reason::Rollback, ..CONTEXT };
            revert_events(events.into_iter(), &context, None)?;
            return Err(variable.add_error_context(error, None));
        }
    }
    Ok(())
}

fn clear_server_layer(filter: impl Fn(&'static Variable) -> bool) {
    for variable in registry::list_declared() {
        if variable.layer() == Layer::Server
            && filter(variable)
            && let Err(error) = commit(variable, Update::Clear, &CONTEXT, None)
        {
            // A callback that panics must not keep the server's value in effect.
            let context = WriteContext { reason: Reason::Rollback, ..CONTEXT };
            let _ = commit(variable, Update::Clear, &context, None);
            registry::report_problem(variable.add_error_context(error, None));
        }
    }
}
