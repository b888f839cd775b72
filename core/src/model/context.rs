//! The *write context*: who makes a write, to which layer, and when it takes effect.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::panic::Location;
use std::sync::Mutex;

use super::flags::{Flags, are_cheats_enabled};
use super::layer::Layer;
use crate::error::{Result, static_error};
use crate::support::lock::lock;

/// Everything about a write except its target and value.
#[derive(Clone, Copy, Debug)]
pub struct WriteContext {
    /// Which flags deny the write.
    pub privilege: Privilege,
    /// The layer to write.
    pub layer: Layer,
    /// What `why` shows.
    pub origin: Origin,
    /// When it takes effect.
    pub timing: Timing,
    /// The least trusted source of the text that the value was made from.
    pub text_source: TextSource,
    /// Whether another write led to this one.
    pub reason: Reason,
}

impl WriteContext {
    /// A direct write of local text while the program runs.
    pub const fn new(privilege: Privilege, layer: Layer, origin: Origin) -> Self {
        let (timing, text_source, reason) = (Timing::Live, TextSource::Local, Reason::Direct);
        Self { privilege, layer, origin, timing, text_source, reason }
    }

    /// A write from the calling line of code.
    #[track_caller]
    #[inline]
    pub fn from_caller(privilege: Privilege, layer: Layer) -> Self {
        let context = Self::new(privilege, layer, Origin::Code(Location::caller()));
        Self { text_source: TextSource::Unknown, ..context }
    }

    /// This context, with the layer and reason of a plain write as constants.
    #[inline]
    pub(crate) fn to_plain(self) -> Self {
        Self { layer: Layer::User, reason: Reason::Direct, ..self }
    }

    /// Whether this is a change by the player, which removes an override and is saved.
    #[inline]
    pub fn is_live_user_write(&self) -> bool {
        self.layer == Layer::User && self.timing == Timing::Live
    }

    /// Checks that this context may write a variable that has `flags`.
    ///
    /// # Errors
    /// Fails with `Denied` for `readonly`, `init` and `cheat`, depending on the privilege.
    #[inline]
    pub fn check_flags(&self, mut flags: Flags) -> Result<()> {
        if !flags.intersects(Flags::RESTRICTING) {
            return Ok(());
        }
        if self.privilege == Privilege::Load {
            // What a save wrote has to load. A cheat's value stays masked while cheats are off.
            if self.layer == Layer::User && flags.contains(Flags::ARCHIVE) {
                flags -= Flags::READONLY | Flags::CHEAT;
            }
            if self.timing == Timing::Reload {
                return Privilege::Player.check(flags);
            }
        }
        self.privilege.check(flags)
    }
}

/// On whose behalf a write is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privilege {
    /// Game code, here or on the server that replicates to this process. No flag denies it.
    Game,
    /// Config files, the environment and the command line.
    Load,
    /// A console, or access by name.
    Player,
}

impl Privilege {
    /// Checks that this privilege may write a place, or run a command, that has `flags`.
    ///
    /// # Errors
    /// Fails with `Denied` for `readonly`, `init` and `cheat`, depending on the privilege.
    #[inline]
    pub fn check(self, flags: Flags) -> Result<()> {
        if self == Self::Game || !flags.intersects(Flags::RESTRICTING) {
            return Ok(());
        }
        self.check_restricted(flags)
    }

    #[cold]
    fn check_restricted(self, flags: Flags) -> Result<()> {
        Err(if flags.contains(Flags::READONLY) {
            static_error!(Denied, "is read-only")
        } else if flags.contains(Flags::INIT) && self != Self::Load {
            static_error!(
                Denied,
                "can only be set at start-up, in a config file or on the command line"
            )
        } else if flags.contains(Flags::CHEAT) && !are_cheats_enabled() {
            static_error!(Denied, "is a cheat, and cheats are off")
                .with_hint("turn them on with `cheats 1`")
        } else {
            return Ok(());
        })
    }
}

/// When a write takes effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// While the program runs. A latch defers the value, and a write to User clears Override.
    Live,
    /// Like `Live`, but Override is kept. It is for a write to a part of an overridden value.
    Partial,
    /// At start-up. No latch defers the value.
    Startup,
    /// For a file that has changed. A latch defers the value, and Override is kept.
    Reload,
}

impl Timing {
    /// Whether the write reproduces stored settings, and so is not a change to be saved.
    #[inline]
    pub fn is_load(self) -> bool {
        matches!(self, Self::Startup | Self::Reload)
    }
}

/// Who may have supplied a text, from most to least trusted. It decides how `vstr` runs the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextSource {
    /// The local console, a file, the environment or the command line.
    Local,
    /// Game code or the game's state, which may pass on anybody's text.
    Unknown,
    /// A remote console.
    Remote,
    /// A replicating server.
    Server,
}

/// What led to a write.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// A statement, a command or game code requested it.
    Direct,
    /// The callback of another variable made it.
    Callback,
    /// Like `Callback`, where the other variable changed because a higher layer no longer applies.
    Fallback,
    /// A reload removed an explicit setting, and stores the value that a callback derived earlier.
    Inferred,
    /// It reverts a failed write, so it is not validated and cannot fail.
    Rollback,
}

/// The interned name of a file or an environment variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SourceName(&'static String);

impl SourceName {
    /// Interns `name` for the lifetime of the process.
    pub fn intern(name: &str) -> Self {
        static NAMES: Mutex<BTreeSet<&'static String>> = Mutex::new(BTreeSet::new());
        let (name, mut names) = (name.to_owned(), lock(&NAMES));
        let interned = names.get(&name).copied().unwrap_or_else(|| Box::leak(Box::new(name)));
        names.insert(interned);
        Self(interned)
    }

    /// The name.
    pub fn as_str(self) -> &'static str {
        self.0
    }
}

/// Who made a write.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Origin {
    /// Game code.
    Code(&'static Location<'static>),
    /// The local console.
    Console,
    /// A remote console.
    Remote,
    /// A file, and the line in it.
    File(SourceName, u32),
    /// An environment variable.
    Env(SourceName),
    /// The command line.
    CommandLine,
    /// A freeze.
    Freeze,
    /// Replication.
    Server,
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Code(location) => write!(f, "{}:{}", location.file(), location.line()),
            Self::Console => f.write_str("the console"),
            Self::Remote => f.write_str("a remote console"),
            Self::File(file, line) => write!(f, "{}:{line}", file.0),
            Self::Env(name) => write!(f, "environment variable {}", name.0),
            Self::CommandLine => f.write_str("command line"),
            Self::Freeze => f.write_str("a freeze"),
            Self::Server => f.write_str("the server"),
        }
    }
}
