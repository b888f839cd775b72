//! What goes over the wire, and how a process knows its own messages.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

use convar_core::internal::lock;
use serde::{Deserialize, Serialize};

/// `None` until this process publishes.
static PROCESS_ID: Mutex<Option<u64>> = Mutex::new(None);

/// Values from a [`Publisher`](super::Publisher), for a [`Replica`](super::Replica). Any serde
/// format can carry it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// The id of the process that sent it.
    pub(super) source: u64,
    /// The version that the values are changes to, or `None` in a snapshot.
    pub(super) base: Option<u64>,
    /// The version that a replica has once it is applied.
    pub(super) version: u64,
    /// Each variable's text, by name.
    pub(super) values: BTreeMap<String, String>,
}

impl Message {
    /// The name and text of each variable in it.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    pub(super) fn is_from_this_process(&self) -> bool {
        *lock(&PROCESS_ID) == Some(self.source)
    }
}

/// Sets the number by which this process tells its own messages from another server's.
///
/// It is random by default. A browser gives the standard library no randomness, so a game that
/// hosts in one calls this with a random number before it makes a [`Publisher`](super::Publisher).
pub fn set_process_id(id: u64) {
    *lock(&PROCESS_ID) = Some(id);
}

pub(super) fn process_id() -> u64 {
    // 53 bits survive a relay that reads JSON numbers as doubles.
    *lock(&PROCESS_ID).get_or_insert_with(|| RandomState::new().hash_one(0) >> 11)
}
