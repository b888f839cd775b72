//! The *context* of a statement: on whose behalf it runs, and where it came from. Aliases, binds and
//! jobs keep their author's.

use convar_core::internal::{Privilege, TextSource, Timing, WriteContext};
use convar_core::{Layer, Origin};

/// Where a statement came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// It was typed.
    Typed,
    /// An alias, a bind or `vstr`. Here `set` stores an undeclared name.
    Script,
    /// A file or the command line. Here an expression alone is also an error.
    File,
}

/// Whose transaction a statement belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Player,
    /// A remote caller, by the hash of its name.
    Remote(u64),
    /// Start-up and hot reload.
    Loader,
    /// Binds, watches and freezes. A key press may begin a transaction that its release commits.
    Frame,
    /// A waiting script, by its id.
    Job(u64),
}

#[derive(Clone, Copy)]
pub struct Context {
    pub write: WriteContext,
    pub mode: Mode,
    pub owner: Owner,
    pub is_remote: bool,
    /// The command line runs it, directly or through a file or an alias.
    pub is_command_line: bool,
    /// False for start-up, binds and timers, which would crowd out the player's own undo steps.
    pub is_undoable: bool,
    /// False where a replay would run the statement anyway: for start-up, and within a game's command.
    pub is_recorded: bool,
    /// The right side of an assignment is being evaluated, so a frozen place reads as its held value.
    pub is_assignment: bool,
}

impl Context {
    pub const TYPED: Self = Self {
        write: WriteContext::new(Privilege::Player, Layer::User, Origin::Console),
        mode: Mode::Typed,
        owner: Owner::Player,
        is_remote: false,
        is_command_line: false,
        is_undoable: true,
        is_recorded: true,
        is_assignment: false,
    };

    pub fn for_load(layer: Layer, origin: Origin, timing: Timing) -> Self {
        let write = WriteContext { timing, ..WriteContext::new(Privilege::Load, layer, origin) };
        Self {
            write,
            mode: Mode::File,
            owner: Owner::Loader,
            is_undoable: false,
            is_recorded: false,
            ..Self::TYPED
        }
    }

    /// This context, with no more privilege than a remote caller has.
    pub fn to_remote(mut self) -> Self {
        self.is_remote = true;
        (self.write.origin, self.write.privilege) = (Origin::Remote, Privilege::Player);
        self.write.text_source = TextSource::Remote;
        self
    }

    /// The context of a nested script, which never has more privilege than its author.
    pub fn to_script(mut self, is_author_remote: bool) -> Self {
        self.mode = Mode::Script;
        if is_author_remote || self.write.text_source >= TextSource::Remote {
            return self.to_remote();
        }
        self.write.text_source = TextSource::Local;
        self
    }

    /// The context of a script that continues in a later frame, after start-up.
    pub fn to_deferred(mut self) -> Self {
        if self.write.timing.is_load() && self.write.layer == Layer::User {
            // What the player's file does later is not a change by the player, so it is not saved.
            self.write.layer = Layer::Override;
        }
        (self.write.privilege, self.write.timing) = (Privilege::Player, Timing::Live);
        self
    }

    /// The context of a script that runs by itself, outside its author's transaction.
    pub fn to_detached(self, owner: Owner) -> Self {
        Self { owner, is_undoable: false, is_assignment: false, ..self.to_deferred() }
    }

    /// Whether a bind or alias that is defined here is the player's own change, to be saved.
    pub fn is_player_change(&self) -> bool {
        !self.is_remote && self.write.is_live_user_write()
    }

    #[inline]
    pub fn is_reload(&self) -> bool {
        self.write.timing == Timing::Reload
    }

    /// Whether the statement is an argument of the program, and not part of a script that one runs.
    #[inline]
    pub fn is_command_line(&self) -> bool {
        self.mode == Mode::File && matches!(self.write.origin, Origin::CommandLine)
    }

    /// Records that the statement has read text from `source`. Its writes carry that mark.
    pub fn add_text_source(&mut self, source: TextSource) {
        self.write.text_source = self.write.text_source.max(source);
    }
}
