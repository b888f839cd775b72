//! The layers of a variable. A new layer is a variant here and an element of `DESCENDING`.

use std::fmt::{self, Display};

/// The layers of a variable, lowest first. The highest one that holds a value supplies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// The declaration, or `set_default`.
    Default,
    /// Files that ship with the game or are deployed with a server.
    Base,
    /// The presets that the selectors' values choose.
    Preset,
    /// The player's file, the console, menus and game code. Only this layer is saved.
    User,
    /// The newest scope or trial that sets the variable.
    Scope,
    /// `autoexec.cfg`, the environment, the command line, `set_transient` and freezes.
    Override,
    /// Replication.
    Server,
}

impl Layer {
    /// Every layer, highest first.
    pub const DESCENDING: [Self; 7] = [
        Self::Server,
        Self::Override,
        Self::Scope,
        Self::User,
        Self::Preset,
        Self::Base,
        Self::Default,
    ];
}

impl Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
