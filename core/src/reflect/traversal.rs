//! Starts a walk and reports how it ended.

use super::relocate::Relocator;
use super::step::Step;
use super::walk::{Operation, Walk};
use crate::error::{Error, ErrorKind, Result, catch_panic};
use crate::model::context::Privilege;
use crate::model::flags::Flags;

/// How a walk treats errors and constraints.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    /// Errors are detailed, and constraints apply.
    #[default]
    Normal,
    /// An absent target gets an error without details, which allocates nothing.
    Quiet,
    /// Ranges and validators are skipped, since the game may have stored a value outside them.
    Rollback,
    /// Like `Normal`, and each `on_change` function on the path is called.
    Notify,
}

/// The parameters of a walk.
pub struct Traversal<'w> {
    /// Which flags deny a write.
    pub privilege: Privilege,
    /// How errors and constraints are treated.
    pub mode: Mode,
    /// The flags that apply from the root on.
    pub flags: Flags,
    /// A cache of element positions, which many walks share.
    pub relocator: Option<&'w mut Relocator>,
}

/// Why a walk failed, and where.
pub struct Failure {
    /// The error, without the path.
    pub error: Error,
    /// How many steps were not consumed. The first of them is the one that failed.
    pub remaining_step_count: usize,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        failure.error
    }
}

impl<'w> Traversal<'w> {
    /// A normal walk with `privilege`.
    #[inline]
    pub fn new(privilege: Privilege) -> Self {
        Self { privilege, mode: Mode::Normal, flags: Flags::empty(), relocator: None }
    }

    /// Passes a walk along `steps` to `root`. Returns whether it entered an identifying member.
    ///
    /// # Errors
    /// Fails if a step leads nowhere, if `operation` fails, or if the game's code panics.
    #[inline(always)]
    pub fn run(
        self,
        steps: &'w mut [Step],
        operation: Operation<'w>,
        root: impl FnOnce(&mut Walk) -> Result<()>,
    ) -> Result<bool, Failure> {
        let mut walk = Walk::new(steps, operation);
        (walk.privilege, walk.relocator) = (self.privilege, self.relocator);
        (walk.is_quiet, walk.is_notifying) = (self.mode == Mode::Quiet, self.mode == Mode::Notify);
        (walk.constraints.flags, walk.constraints.is_constrained) =
            (self.flags, !self.flags.is_empty());
        walk.constraints.is_rollback = self.mode == Mode::Rollback;
        match catch_panic(|| root(&mut walk)) {
            Ok(()) => Ok(walk.has_entered_id),
            Err(error) => Err(create_failure(error, &walk)),
        }
    }
}

#[cold]
pub(super) fn create_failure(error: Error, walk: &Walk) -> Failure {
    // These messages can contain a secret's variant, length or value.
    let may_leak = walk.constraints.flags.contains(Flags::SECRET)
        && (error.kind() == ErrorKind::Panic
            || error.kind() == ErrorKind::Missing && !walk.is_quiet);
    let error = if may_leak { error.redacted() } else { error };
    Failure { error, remaining_step_count: walk.steps.len() }
}
