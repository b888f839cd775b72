//! The console: what a game holds, and the calls that it makes on it.

use std::io::Write;
mod presets;

use std::time::Duration;

use convar_config::Config;
use convar_core::internal::registry;
use convar_core::{Error, ErrorKind, Printable, Result};
use convar_types::inspect::identity_of;

use crate::call::Call;
use crate::command::definition::Command;
use crate::command::table::CommandTable;
use crate::interpreter::binds::{press_key, release_all_keys, release_key};
use crate::interpreter::script::run_line;
use crate::path::parse::parse_literal_place;
use crate::path::place::Place;
use crate::persistence::autosave::{finish_autosave, save_now};
use crate::persistence::load::{Report, load_config};
use crate::query::complete::{Candidate, complete_line};
use crate::query::search::search_state;
use crate::query::view::View;
use crate::runtime::Runtime;
use crate::state::fields::link_fields;
use crate::state::roots::State;
use crate::stores::freezes::Freeze;
use crate::stores::watches::Watch;
use crate::support::context::{Context, Owner};
use crate::support::log::{Level, LogLine, Logger};
use crate::support::output::{CaptureLevels, Response};
use crate::support::redaction::{mask, mask_secret_input, redact};
use crate::{builtin, frame};

/// Runs lines against the variables and the game's state, and keeps what lasts between them: the
/// log, aliases, binds, watches, freezes, waiting scripts and the undo list.
///
/// It prints nothing by itself. A front end draws [`Console::log`] and [`Console::watches`].
///
/// With autosave, dropping it saves any change that is still unsaved, unless the thread is panicking.
/// If that save fails, its error goes to stderr.
pub struct Console {
    runtime: Runtime,
    commands: CommandTable,
}

impl Default for Console {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // The end of `main` must not cut off a save that has begun.
        finish_autosave(&mut self.runtime);
        if self.runtime.files.autosave.delay.is_some()
            && !std::thread::panicking()
            && let Err(error) = self.save()
        {
            // The log is dropped with the console. `eprintln!` would panic if stderr is closed.
            let _ = writeln!(std::io::stderr(), "convar: the settings were not saved: {error}");
        }
    }
}

/// Running lines.
impl Console {
    /// A console with the built-in commands and every `#[console_command]` in the program.
    pub fn new() -> Self {
        registry::ensure_registered(&convar_types::CHEATS);
        let runtime = Runtime { fields: link_fields(), ..Runtime::default() };
        let mut console = Self { runtime, commands: CommandTable::new(builtin::create_commands()) };
        console.edit_commands(|_| {});
        console
    }

    fn edit_commands<T>(&mut self, edit: impl FnOnce(&mut CommandTable) -> T) -> T {
        let result = edit(&mut self.commands);
        let is_builtin = |name| {
            self.commands.get(name).is_some_and(|command| {
                command.signature.is_builtin
                    && command.name() == name
                    && command.signature.flags.is_empty()
            })
        };
        self.runtime.is_set_customized = !(is_builtin("set") && is_builtin("seta"));
        result
    }

    #[inline]
    fn begin_call<'c>(
        &'c mut self,
        state: &'c mut dyn State,
        context: Context,
        levels: CaptureLevels,
    ) -> Call<'c> {
        self.runtime.begin_call(levels);
        Call { runtime: &mut self.runtime, state, context, dispatcher: &self.commands }
    }

    /// Starts a call whose output only goes to the log.
    fn begin_background_call<'c>(
        &'c mut self,
        state: &'c mut dyn State,
        context: Context,
    ) -> Call<'c> {
        self.begin_call(state, context, CaptureLevels::default())
    }

    /// Runs a line, and returns its output. Every statement in it runs, even after one fails. The log
    /// gets the output and the errors.
    ///
    /// # Errors
    /// Returns the error of the first statement that failed.
    pub fn run(&mut self, state: &mut impl State, line: &str) -> Result<String> {
        self.run_local(state, line, None)
    }

    /// [`Console::run`] without logging, for a widget that shows the result itself.
    ///
    /// # Errors
    /// Fails like [`Console::run`].
    pub fn run_quietly(&mut self, state: &mut impl State, line: &str) -> Result<String> {
        self.run_local(state, line, Some(Level::Error))
    }

    fn run_local(
        &mut self,
        state: &mut dyn State,
        line: &str,
        max_unlogged_level: Option<Level>,
    ) -> Result<String> {
        let levels =
            CaptureLevels { max_unlogged_level, ..CaptureLevels::with_max_level(Level::Info) };
        run_line(&mut self.begin_call(state, Context::TYPED, levels), line);
        self.runtime.output.take_result()
    }

    /// [`Console::run`] for a line that a person entered. It also goes into the log and the history,
    /// with its secrets masked.
    ///
    /// # Errors
    /// Fails like [`Console::run`].
    pub fn submit(&mut self, state: &mut impl State, line: &str) -> Result<String> {
        let mut masked = mask(line);
        let echo_number = self.log_input("", &masked);
        // It is added first, so that `history` lists its own line.
        self.runtime.history.begin_line(line, &masked);
        let result = self.run(state, line);
        let has_secret_input = self.runtime.output.has_secret_input;
        if has_secret_input {
            masked = mask_secret_input(line).into();
        }
        self.runtime.history.end_line(line, has_secret_input.then_some(&masked));
        self.update_echo(
            echo_number,
            "",
            &masked,
            result.as_ref().err().filter(|_| masked == line),
        );
        result
    }

    /// Logs an entered line, and returns its number in the log.
    fn log_input(&mut self, prefix: &str, masked_line: &str) -> u64 {
        let log = &mut self.runtime.output.log;
        log.poll_logger();
        log.push_line(Level::Input, &format!("{prefix}{masked_line}"));
        log.count
    }

    /// Completes the echo of a line that has run. It may have turned out to hold a secret.
    fn update_echo(&mut self, number: u64, prefix: &str, masked_line: &str, error: Option<&Error>) {
        let has_secret_input = self.runtime.output.has_secret_input;
        let Some(echo) = self.runtime.output.log.find_line_mut(number) else { return };
        if has_secret_input {
            echo.text = Printable(&format!("{prefix}{masked_line}")).to_string();
        }
        echo.fault = error.and_then(Error::span).filter(|_| echo.text == masked_line);
    }

    /// Runs a line for the remote caller named `caller`. It cannot use `env` or `history`, and the
    /// aliases, binds and jobs that it makes keep its privilege. Each caller has its own transaction.
    ///
    /// A line that takes long yields between statements, and continues in later ticks. Its response
    /// is then [pending](Response::is_pending).
    pub fn run_as(&mut self, caller: &str, state: &mut impl State, line: &str) -> Response {
        let (prefix, masked, context) =
            (format!("[{caller}] "), mask(line), create_remote_context(caller));
        let echo_number = self.log_input(&prefix, &masked);
        self.runtime.has_had_remote_caller = true;
        let call =
            &mut self.begin_call(state, context, CaptureLevels::with_max_level(Level::Error));
        call.runtime.budget.is_remote_time_exhausted(true);
        run_line(call, line);
        if self.runtime.output.has_secret_input {
            self.update_echo(echo_number, &prefix, &mask_secret_input(line), None);
        }

        let runtime = &mut self.runtime;
        let is_pending = runtime.jobs.has_yielded(context.owner);
        if is_pending && runtime.pending_responses.iter().all(|pending| pending.0 != context.owner)
        {
            let response = Response { is_pending, ..Response::default() };
            runtime.pending_responses.push((context.owner, response));
        }
        Response {
            text: std::mem::take(&mut runtime.output.capture.text),
            error: runtime.output.first_error.take(),
            is_pending,
        }
    }

    /// The rest of a [pending](Response::is_pending) response to `caller`, once its line has finished.
    /// It has an error if `cancel` ended the line.
    pub fn poll_response(&mut self, caller: &str) -> Option<Response> {
        let (runtime, owner) = (&mut self.runtime, create_remote_context(caller).owner);
        let index = runtime.pending_responses.iter().position(|pending| pending.0 == owner)?;
        if runtime.jobs.has_yielded(owner) {
            return None;
        }
        let mut response = runtime.pending_responses.swap_remove(index).1;
        // The flag is still set if the job was removed before its last statement.
        if std::mem::take(&mut response.is_pending) {
            let message = "the script was cancelled before its last statement";
            response.text.extend([if response.text.is_empty() { "" } else { "\n" }, message]);
            response.error.get_or_insert_with(|| Error::new(ErrorKind::Command, message));
        }
        Some(response)
    }

    /// Tells the console that a remote caller has left. Its open transaction is rolled back, and a
    /// line that is still pending is cancelled.
    pub fn disconnect(&mut self, caller: &str, state: &mut impl State) {
        let context = create_remote_context(caller);
        self.runtime.jobs.remove_yielded(context.owner);
        self.runtime.pending_responses.retain(|pending| pending.0 != context.owner);
        self.begin_background_call(state, context).writer().abandon_transaction();
    }

    /// Call it each frame, after the game's own update. It reloads changed files, runs the scripts
    /// that are due, writes frozen values back and samples the watches.
    #[inline]
    pub fn tick(&mut self, state: &mut impl State) {
        self.runtime.jobs.frame_count += 1;
        if frame::has_work(&self.runtime) {
            self.run_frame(state);
        }
        self.runtime.poll_reports();
    }

    fn run_frame(&mut self, state: &mut dyn State) {
        frame::run_frame(&mut self.begin_background_call(state, Context::TYPED));
    }
}

/// Config files.
impl Console {
    /// Applies the base files, the player's file, `autoexec.cfg`, the environment and the command
    /// line. A bad line changes nothing and stops nothing: it goes into the report and the log.
    ///
    /// Changes that are unsaved from an earlier `load` still go to that config's file.
    pub fn load(&mut self, state: &mut impl State, config: Config) -> Report {
        let problems = self.commands.problems.clone();
        load_config(&mut self.begin_background_call(state, Context::TYPED), config, problems)
    }

    /// Writes what the player has changed in this run to the player's file: `archive` variables, binds
    /// and aliases. All else in the file stays as it is.
    ///
    /// # Errors
    /// Fails if there are changes but no player's file, or if that cannot be edited or written. The
    /// old file is then intact, and the changes remain unsaved.
    pub fn save(&mut self) -> Result<()> {
        save_now(&mut self.runtime, &self.commands)
    }
}

/// Input.
impl Console {
    /// Reports that a key went down, as `"w"`, `"mouse1"` or `"ctrl+shift+h"`, and runs its bind.
    /// A chord that is not bound falls back to its key alone. Returns whether there was a bind.
    ///
    /// A key whose bind starts a `+` action does nothing more until it is released.
    pub fn key_down(&mut self, state: &mut impl State, chord: &str) -> bool {
        press_key(&mut self.begin_bind_call(state), chord)
    }

    /// Reports that a key went up. If pressing it ran `+x`, this runs `-x`.
    pub fn key_up(&mut self, state: &mut impl State, key: &str) {
        release_key(&mut self.begin_bind_call(state), key);
    }

    /// Releases every key that is down. Call it when the console opens or the window loses focus.
    pub fn release_keys(&mut self, state: &mut impl State) {
        release_all_keys(&mut self.begin_bind_call(state));
    }

    /// Whether the release of some key would run a `-` action.
    pub fn has_held_keys(&self) -> bool {
        !self.runtime.held_keys.is_empty()
    }

    /// A bind's writes belong to no caller's transaction, and are not steps of undo.
    fn begin_bind_call<'c>(&'c mut self, state: &'c mut dyn State) -> Call<'c> {
        self.begin_background_call(state, Context::TYPED.to_detached(Owner::Frame))
    }

    /// Reports where the pointer is in the game's world, for `setmouse` and `followmouse`.
    pub fn set_pointer(&mut self, position: [f32; 2]) {
        self.runtime.pointer = Some(position);
    }

    /// Replaces the clock that `after`, `every` and autosave use. It returns the time since any fixed
    /// moment. On wasm there is no default; elsewhere a game's own clock can pause with the game.
    pub fn set_clock(&mut self, clock: impl FnMut() -> Duration + Send + 'static) {
        self.runtime.jobs.clock = Some(Box::new(clock));
    }
}

/// Commands.
impl Console {
    /// Adds a command, and returns the one that it replaces.
    pub fn add_command(&mut self, command: Command) -> Option<Command> {
        self.edit_commands(|commands| commands.add(command))
    }

    /// Removes a command, built-in or not, under all of its names.
    pub fn remove_command(&mut self, name: &str) -> Option<Command> {
        self.edit_commands(|commands| commands.remove(name))
    }

    /// Puts `wrapper` around a command. It gets the arguments as they were typed, and the command
    /// itself to [run](Command::run) or not. Usage, help and completion stay as they are.
    ///
    /// # Errors
    /// Fails if there is no command called `name`.
    pub fn wrap_command(
        &mut self,
        name: &str,
        wrapper: impl Fn(&mut Call, &str, &Command) -> Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let command = self.remove_command(name).ok_or_else(|| Error::unknown("name", name))?;
        self.add_command(command.wrap(wrapper));
        Ok(())
    }

    /// A Markdown table of the built-in commands.
    pub fn command_reference(&self) -> String {
        builtin::format_reference(&self.commands)
    }
}

/// What a front end displays.
impl Console {
    /// The latest 2,048 lines of the log, oldest first.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &LogLine> + ExactSizeIterator + Clone {
        self.runtime.output.log.lines.iter()
    }

    /// Adds a line of the game's own to the log.
    pub fn print(&mut self, level: Level, text: impl std::fmt::Display) {
        self.runtime.output.log.push_text(level, &text.to_string());
    }

    /// Empties the log.
    pub fn clear_log(&mut self) {
        self.runtime.output.log.lines.clear();
    }

    /// A handle with which other threads write to the log.
    pub fn logger(&self) -> Logger {
        self.runtime.output.log.logger.clone()
    }

    /// The latest 500 lines given to [`Console::submit`], oldest first, without their secrets.
    /// `load` reads them from `history.txt` in the config directory, and `save` writes them there.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.runtime.history.iter()
    }

    /// The watches, as the last `tick` sampled them.
    pub fn watches(&self) -> &[Watch] {
        &self.runtime.watches
    }

    /// One line for each freeze, as `frozen` prints it.
    pub fn freezes(&self) -> impl Iterator<Item = String> {
        self.runtime.freezes.iter().map(Freeze::describe)
    }

    /// The first 200 words that could complete the text before `cursor`, a byte offset in `line`.
    pub fn complete(&self, state: &impl State, line: &str, cursor: usize) -> Vec<Candidate> {
        self.complete_prefix(state, &line[..line.floor_char_boundary(cursor)])
    }

    /// Lists the candidates for the last word of `prefix`, the text before the cursor.
    pub(crate) fn complete_prefix(&self, state: &dyn State, prefix: &str) -> Vec<Candidate> {
        complete_line(&self.runtime, &self.commands, state, prefix)
    }

    /// Describes the place at `path`.
    ///
    /// # Errors
    /// Fails if `path` is malformed, has an index that is not a literal, or leads nowhere.
    pub fn view(&self, state: &impl State, path: &str) -> Result<View> {
        View::new(
            &self.runtime,
            state,
            &mut parse_literal_place(&self.runtime.fields, state, path)?,
        )
    }

    /// The paths of the first `limit` members, elements or parts of the place at `path`. The empty
    /// path is the state itself.
    ///
    /// # Errors
    /// Fails like [`Console::view`], or if the place is a secret.
    pub fn children(&self, state: &impl State, path: &str, limit: usize) -> Result<Vec<String>> {
        let mut place = parse_literal_place(&self.runtime.fields, state, path)?;
        place.get_flags(state)?.check_readable()?;
        let steps = place.list_children(state, limit)?;
        Ok(steps.into_iter().map(|step| place.to_child(step).to_string()).collect())
    }

    /// The paths that `where QUERY` finds, and whether the search was complete.
    ///
    /// # Errors
    /// Fails if `query` is a condition that cannot be evaluated.
    pub fn search(&mut self, state: &mut impl State, query: &str) -> Result<(Vec<String>, bool)> {
        let call = &mut self.begin_background_call(state, Context::TYPED);
        let result = search_state(call, query.trim());
        // A command in the condition may have written.
        call.writer().commit_statement();
        let (places, is_complete) = result.map_err(|error| redact(error, query))?;
        Ok((places.iter().map(Place::to_string).collect(), is_complete))
    }

    /// Changes whenever the undo list does. With it a drag can tell that the last two steps are
    /// both its own, before it calls [`Console::merge_undo`].
    pub fn undo_revision(&self) -> u64 {
        self.runtime.journal.get_revision()
    }

    /// Joins the last two undo steps, so that a drag, which writes each frame, is undone as one.
    pub fn merge_undo(&mut self) {
        self.runtime.journal.merge_undo_steps();
    }
}

fn create_remote_context(caller: &str) -> Context {
    Context { owner: Owner::Remote(identity_of(&caller)), ..Context::TYPED.to_remote() }
}
