//! The flags of a declaration, and the global switch behind `cheat`.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::error::{Result, static_error};

bitflags::bitflags! {
    /// The flags of a variable, member or command.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u16 {
        /// Saved to the player's file.
        const ARCHIVE = 1;
        /// Written by game code only.
        const READONLY = 1 << 1;
        /// Written by game code and at start-up only.
        const INIT = 1 << 2;
        /// A write waits for `apply_latched`.
        const LATCH = 1 << 3;
        /// Needs the variable `cheats`.
        const CHEAT = 1 << 4;
        /// The value is never displayed.
        const SECRET = 1 << 5;
        /// Sent from server to clients.
        const REPLICATED = 1 << 6;
        /// Omitted from lists and completion.
        const HIDDEN = 1 << 7;
        /// A constant in a shipping build.
        const DEV = 1 << 8;
    }
}

impl Flags {
    /// The flags that can deny a write.
    pub(crate) const RESTRICTING: Self = Self::READONLY.union(Self::INIT).union(Self::CHEAT);

    /// Checks that a value with these flags may be displayed.
    ///
    /// # Errors
    /// Fails if they contain `SECRET`.
    #[inline]
    pub fn check_readable(self) -> Result<()> {
        if self.contains(Self::SECRET) {
            return Err(static_error!(Denied, "is a secret, so it cannot be read"));
        }
        Ok(())
    }
}

impl Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        f.write_str(&names.join(", "))
    }
}

static ARE_CHEATS_ENABLED: AtomicBool = AtomicBool::new(false);
static REVOCATION_COUNT: AtomicU64 = AtomicU64::new(0);

/// Whether cheats are enabled.
#[inline]
pub fn are_cheats_enabled() -> bool {
    ARE_CHEATS_ENABLED.load(Ordering::SeqCst)
}

/// How often cheats were disabled. A console polls it, and so notices even a brief change.
#[inline]
pub fn get_revocation_count() -> u64 {
    REVOCATION_COUNT.load(Ordering::Relaxed)
}

/// Returns whether that changed the switch.
pub fn set_cheats_enabled(is_enabled: bool) -> bool {
    let was_enabled = ARE_CHEATS_ENABLED.swap(is_enabled, Ordering::SeqCst);
    REVOCATION_COUNT.fetch_add(u64::from(was_enabled && !is_enabled), Ordering::Relaxed);
    was_enabled != is_enabled
}
