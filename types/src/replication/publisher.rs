//! The server's side: everything, and then what changed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use convar_core::Variable;
use convar_core::internal::{ErasedAccess, catch_panic, registry};

use super::message::process_id;
use super::{Message, travels, wire_type};

/// Makes the messages that keep clients' `replicated` variables equal to this process's.
///
/// One publisher serves every client: each gets a [snapshot](Self::snapshot) when it joins, and all
/// get the [changes](Self::changes).
pub struct Publisher {
    source: u64,
    version: u64,
    /// Each variable, with its change counter when it was last sent.
    sent: Vec<(&'static Variable, Option<u64>)>,
    /// How many of the registry's variables have been looked at.
    declared: usize,
}

impl Default for Publisher {
    fn default() -> Self {
        Self::new()
    }
}

impl Publisher {
    /// A publisher whose changes count from now.
    pub fn new() -> Self {
        registry::ensure_registered(&crate::CHEATS);
        let mut publisher =
            Self { source: process_id(), version: next_version(), sent: Vec::new(), declared: 0 };
        publisher.take_changed();
        publisher
    }

    /// Every value, for a client that joins or has found a [gap](super::Received::Gap).
    pub fn snapshot(&self) -> Message {
        self.message(
            None,
            registry::list_declared().into_iter().filter(|variable| travels(variable)),
        )
    }

    /// The values that have changed since the last call, if any has. Call it each frame.
    pub fn changes(&mut self) -> Option<Message> {
        let changed = self.take_changed();
        (!changed.is_empty()).then(|| {
            let base = std::mem::replace(&mut self.version, next_version());
            self.message(Some(base), changed)
        })
    }

    /// A message without values. Where messages can be lost, send one now and then, so that a
    /// client notices the loss of the latest change.
    pub fn heartbeat(&self) -> Message {
        self.message(Some(self.version), [])
    }

    fn take_changed(&mut self) -> Vec<&'static Variable> {
        let added = registry::list_declared_since(self.declared);
        self.declared += added.len();
        let added = added.into_iter().filter(|variable| travels(variable));
        self.sent.extend(added.map(|variable| (variable, None)));
        // Counters are read before values, so another thread's write is at worst sent twice.
        let changed = self.sent.iter_mut().filter_map(|(variable, sent)| {
            let count = variable.changes();
            (sent.replace(count) != Some(count)).then_some(*variable)
        });
        changed.collect()
    }

    fn message(
        &self,
        base: Option<u64>,
        variables: impl IntoIterator<Item = &'static Variable>,
    ) -> Message {
        let mut values = BTreeMap::new();
        for variable in variables {
            match catch_panic(|| Ok(wire_type(variable).text(&variable.get_value()))) {
                Ok(text) => drop(values.insert(variable.name().into(), text)),
                Err(error) => registry::report_problem(variable.add_error_context(error, None)),
            }
        }
        Message { source: self.source, base, version: self.version, values }
    }
}

/// Publishers share the count, so that a new one's snapshot is newer than all that came before.
fn next_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(1);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}
