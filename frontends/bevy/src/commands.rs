//! Systems as console commands.

use bevy::prelude::*;
use convar::{Call, Command, ConsoleValue, Error, ErrorKind, Reply};

use crate::ConsoleWorldExt;

/// The input of a system that is a command: nothing, `In<T>`, or a tuple of up to six `In`s.
/// Each `T` has a console type.
#[diagnostic::on_unimplemented(
    message = "a console command cannot take `{Self}`",
    note = "take one argument as `In<T>` and several as `(In<A>, In<B>)`, where each has a console type"
)]
pub trait CommandInput: SystemInput + 'static {
    /// A command that parses this input and passes it to `run`.
    fn command<R: Reply>(
        usage: &str,
        run: impl Fn(&mut Call, Self::Inner<'static>) -> R + Send + Sync + 'static,
    ) -> Command;
}

macro_rules! inputs {
    ($($input:ty: ($($ty:ident $value:ident),*) => $inner:expr;)+) => {$(
        impl<$($ty: ConsoleValue),*> CommandInput for $input {
            fn command<R: Reply>(
                usage: &str,
                run: impl Fn(&mut Call, Self::Inner<'static>) -> R + Send + Sync + 'static,
            ) -> Command {
                Command::new(usage, move |call: &mut Call, $($value: $ty),*| run(call, $inner))
            }
        }
    )+};
}

inputs! {
    (): () => ();
    In<A>: (A a) => a;
    (In<A>, In<B>): (A a, B b) => (a, b);
    (In<A>, In<B>, In<C>): (A a, B b, C c) => (a, b, c);
    (In<A>, In<B>, In<C>, In<D>): (A a, B b, C c, D d) => (a, b, c, d);
    (In<A>, In<B>, In<C>, In<D>, In<E>): (A a, B b, C c, D d, E e) => (a, b, c, d, e);
    (In<A>, In<B>, In<C>, In<D>, In<E>, In<F>): (A a, B b, C c, D d, E e, F f) => (a, b, c, d, e, f);
}

/// Registers `system` with the world, and makes a command that runs it and replies with its output.
/// Use it where the command needs flags or an example; else see [`ConsoleAppExt`].
pub fn system_command<I: CommandInput, O: Reply + 'static, M>(
    world: &mut World,
    usage: &str,
    system: impl IntoSystem<I, O, M> + 'static,
) -> Command {
    let id = world.register_system(system);
    I::command(usage, move |call, input| {
        let ran = call.root::<World>()?.run_system_with(id, input);
        // Bevy's later lines are advice to the programmer.
        let first_line = |text: String| text.lines().next().unwrap_or_default().to_owned();
        ran.map_err(|error| Error::new(ErrorKind::Command, first_line(error.to_string())))
    })
}

/// Adds systems to the console.
pub trait ConsoleAppExt {
    /// Makes `system` a command. `usage` is its name and then those of its arguments:
    /// `"teleport x y"`. What it queues in `Commands` is applied before the next statement.
    fn add_console_command<I: CommandInput, O: Reply + 'static, M>(
        &mut self,
        usage: &str,
        help: &str,
        system: impl IntoSystem<I, O, M> + 'static,
    ) -> &mut Self;
}

impl ConsoleAppExt for App {
    fn add_console_command<I: CommandInput, O: Reply + 'static, M>(
        &mut self,
        usage: &str,
        help: &str,
        system: impl IntoSystem<I, O, M> + 'static,
    ) -> &mut Self {
        let command = system_command(self.world_mut(), usage, system).with_help(help);
        // No command has an `App`, so the console is not busy.
        let _ = self.world_mut().with_console(|console, _| console.add_command(command));
        self
    }
}
