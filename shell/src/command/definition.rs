//! A command: its signature and its code.

use std::panic::Location;
use std::sync::Arc;

use convar_core::internal::catch_panic;
use convar_core::internal::write::CauseScope;
use convar_core::{Flags, Result};

use super::arguments::Arguments;
use super::closure::Handler;
use crate::call::Call;
use crate::call::signature::{Param, Signature};
use crate::state::roots::RootType;
use crate::stores::recorder::RecordingMode;

/// What `#[console_command]` expands to.
#[allow(missing_docs)]
pub struct Definition {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub old_names: &'static [&'static str],
    pub help: &'static str,
    pub example: &'static str,
    pub flags: Flags,
    pub params: &'static [Param],
    pub roots: &'static [RootType],
    pub location: &'static Location<'static>,
    pub run: fn(&mut Call, &mut Arguments) -> Result<()>,
}

type Function = dyn Fn(&mut Call, &mut Arguments) -> Result<()> + Send + Sync;

/// A command. Most come from `#[console_command]`; [`Command::new`] makes one from a closure.
#[derive(Clone)]
pub struct Command {
    pub(crate) signature: Signature,
    function: Arc<Function>,
}

impl Command {
    /// A command that runs `handler`, a closure that takes `&mut Call` and up to six typed arguments.
    /// `usage` is the command's name and then those of the arguments: `"teleport x y"`.
    pub fn new<A>(usage: &str, handler: impl Handler<A>) -> Self {
        let (mut words, mut params) = (usage.split_whitespace(), handler.params());
        let name = words.next().unwrap_or_default().to_owned().into();
        params.iter_mut().zip(words).for_each(|(param, name)| param.name = name.to_owned().into());
        let signature = Signature { name, params: params.into(), ..Signature::default() };
        Self {
            signature,
            function: Arc::new(move |call, arguments| handler.handle(call, arguments)),
        }
    }

    pub(crate) fn from_definition(definition: &Definition) -> Self {
        let &Definition { name, aliases, help, example, flags, params, roots, run, .. } =
            definition;
        let (name, help, example, params) =
            (name.into(), help.into(), example.into(), params.into());
        let signature = Signature {
            name,
            aliases,
            old_names: definition.old_names,
            help,
            example,
            flags,
            params,
            roots,
            recording_mode: match !roots.is_empty() && roots.iter().all(RootType::is_shared) {
                true => RecordingMode::IfWritten,
                false => RecordingMode::Always,
            },
            ..Signature::default()
        };
        Self { signature, function: Arc::new(run) }
    }

    /// Sets what `help` says.
    pub fn with_help(mut self, help: &str) -> Self {
        self.signature.help = help.to_owned().into();
        self
    }

    /// Sets the example that `help` shows.
    pub fn with_example(mut self, example: &str) -> Self {
        self.signature.example = example.to_owned().into();
        self
    }

    /// Adds flags. `CHEAT` and `HIDDEN` apply to commands.
    pub fn with_flags(mut self, flags: Flags) -> Self {
        self.signature.flags |= flags;
        self
    }

    pub(crate) fn wrap(
        self,
        wrapper: impl Fn(&mut Call, &str, &Command) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let signature = Signature { is_builtin: false, ..self.signature.clone() };
        let function = Arc::new(move |call: &mut Call, arguments: &mut Arguments| {
            // The inner command checks its own flags, but not those that are added later.
            let added_flags = arguments.signature.flags - self.signature.flags;
            call.context
                .write
                .privilege
                .check(added_flags)
                .map_err(|error| error.about(self.name()))?;
            wrapper(call, arguments.take_rest(), &self)
        });
        Self { signature, function }
    }

    /// Parses `arguments`, checks the command's flags and preconditions, and runs it. What it writes
    /// through a variable's handle takes the layer of the statement, and is part of that.
    ///
    /// # Errors
    /// Fails if an argument or a check does, or if the command fails or panics.
    #[inline]
    pub fn run(&self, call: &mut Call, arguments: &str) -> Result<()> {
        let arguments = &mut Arguments::new(&self.signature, arguments);
        if self.signature.is_builtin {
            (self.function)(call, arguments)
        } else {
            self.run_game_code(call, arguments)
        }
    }

    fn run_game_code(&self, call: &mut Call, arguments: &mut Arguments) -> Result<()> {
        let scope = CauseScope::enter(&call.context.write);
        call.runtime.budget.game_command_depth += 1;
        let result = catch_panic(|| (self.function)(call, arguments));
        call.runtime.budget.game_command_depth -= 1;
        call.runtime.relocator.clear();
        scope.exit(&mut call.runtime.journal.open.variable_events);
        result
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.signature.name
    }

    /// Its help.
    pub fn help(&self) -> &str {
        &self.signature.help
    }

    /// Its name and parameters: `spawn [COUNT]`.
    pub fn usage(&self) -> String {
        self.signature.format_usage()
    }
}
