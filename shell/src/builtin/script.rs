//! Commands for scripts: aliases, waiting and timers.

use convar_core::internal::words::quote_if_needed;
use convar_core::internal::{TextSource, limits};
use convar_core::{ConsoleType, Error, ErrorKind, FieldData, Result, Words};
use convar_macros::console_command;
use convar_types::Time;

use super::create_error;
use crate::call::Call;
use crate::call::signature::{Completion, Role, Signature};
use crate::command::arguments::{Name, Rest};
use crate::expr::eval::{Evaluator, evaluate};
use crate::expr::expression::Expression;
use crate::expr::host::Host;
use crate::expr::parser::parse_expression;
use crate::expr::value::Value;
use crate::interpreter::script::run_nested_text;
use crate::interpreter::statement::halt;
use crate::path::place::Place;
use crate::persistence::exec::define_alias;
use crate::stores::jobs::{Interval, Task, Trigger};
use crate::stores::script::{Interrupt, Script, Suspension};
use crate::support::context::{Mode, Owner};
use crate::support::redaction::mask;

/// Prints its words.
#[console_command(item = ECHO, example = "echo hello")]
fn echo(call: &mut Call, text: Option<Rest>) {
    call.write_line(mask(&text.map(|text| text.words().text()).unwrap_or_default()));
}

/// Gives a script a name, shows one, or alone, lists them. In a file, a name alone gets an empty script.
#[console_command(item = ALIAS, example = "alias moon \"gravity 1.6; echo whee\"")]
fn alias(call: &mut Call, alias: Option<Name>, command: Option<Rest>) -> Result<()> {
    let aliases = &call.runtime.aliases.by_name;
    let listed = match (&alias, command) {
        (Some(name), Some(body)) => return define_alias(call, name, Some(&body.script())),
        (Some(name), None) if call.context.mode != Mode::Typed => {
            return define_alias(call, name, Some(""));
        }
        (Some(name), None) => {
            vec![(&**name, aliases.get(name).ok_or_else(|| create_alias_error(call, name))?)]
        }
        (None, _) => aliases.iter_sorted().collect(),
    };
    for (name, alias) in listed {
        call.runtime.output.write_line(format_args!("{name} = {}", mask(&alias.script.text)));
    }
    Ok(())
}

/// Removes an alias.
#[console_command(item = UNALIAS, example = "unalias moon")]
fn unalias(call: &mut Call, alias: Name) -> Result<()> {
    match call.runtime.aliases.by_name.get(&alias) {
        Some(_) => define_alias(call, &alias, None),
        None if call.context.mode == Mode::Typed => Err(create_alias_error(call, &alias)),
        None => Ok(()),
    }
}

fn create_alias_error(call: &Call, name: &str) -> Error {
    create_error("is not an alias")
        .about(name)
        .suggesting(name, call.runtime.aliases.by_name.keys())
}

/// Runs the text of a place as a script.
#[console_command(item = VSTR, example = "vstr nextmap")]
fn vstr(call: &mut Call, mut place: Place) -> Result<()> {
    let script = read_script(call, &mut place)?;
    let context =
        call.context.to_script(call.runtime.may_be_remote(call.context.write.text_source));
    run_nested_text(&mut call.with_context(context), &script)
}

fn read_script(call: &mut Call, place: &mut Place) -> Result<String> {
    call.check_known(place)?;
    let script = call.get(place)?;
    call.record_text_read(place.variable());
    if call.context.write.text_source == TextSource::Server {
        return Err(Error::new(ErrorKind::Denied, "may hold a server's text, which is never run")
            .about(&*place));
    }
    Ok(script)
}

/// Suspends its own script until the next frame, or for the given number of frames.
#[console_command(item = WAIT, example = "gravity 0; wait 60; reset gravity")]
fn wait(call: &mut Call, frames: Option<u32>) -> Result<()> {
    if call.runtime.budget.expression_depth > 0 {
        return Err(create_error("an expression cannot wait"));
    }
    let frame_count = frames.unwrap_or(1);
    call.runtime.interrupt = (frame_count > 0)
        .then(|| Interrupt::Suspend(Suspension::Wait(frame_count.into()), Vec::new()));
    Ok(())
}

/// Runs a script once, after a number of frames or a time with a unit.
#[console_command(item = AFTER, example = "after 2s \"reset gravity\"")]
fn after(call: &mut Call, time: Name, command: Rest) -> Result<()> {
    let deadline = call.runtime.jobs.compute_deadline(parse_interval(&time)?)?;
    add_job(
        call,
        format!("after {} {}", &*time, command.0),
        Trigger::Deadline { deadline, period: None },
        &command.script(),
    )
}

/// Runs a script again and again, with a number of frames or a time with a unit in between.
#[console_command(item = EVERY, example = "every 500ms \"toggle vsync\"")]
fn every(call: &mut Call, time: Name, command: Rest) -> Result<()> {
    let period = parse_interval(&time)?;
    let trigger = Trigger::Deadline {
        deadline: call.runtime.jobs.compute_deadline(period)?,
        period: Some(period),
    };
    add_job(call, format!("every {} {}", &*time, command.0), trigger, &command.script())
}

pub(super) fn parse_interval(text: &str) -> Result<Interval> {
    let parse_time = |_| Time::set(Words::verbatim(text), &FieldData::None).map(Interval::Time);
    let create_value_error = |_| {
        Error::expected("a number of frames, or a time such as 500ms")
            .quoting(text)
            .pointing_at(text)
    };
    text.parse().map(Interval::Frames).or_else(parse_time).map_err(create_value_error)
}

/// Runs a script each time a condition turns true. The script is the last word.
#[console_command(item = WHEN, example = "when player.hp < 20 \"player.hp = 100\"")]
fn when(call: &mut Call, condition_and_script: Rest) -> Result<()> {
    let (text, mut condition) = (condition_and_script.0, Expression::default());
    let script = Words::typed(text).iter().skip(1).last();
    let script = script.ok_or_else(|| {
        Error::new(ErrorKind::Syntax, "expected a condition and then a script").about("when")
    })?;
    // What the condition reads does not mark the script.
    let host = &mut call.with_context(call.context);
    parse_expression(host, &text[..text.len() - script.source.len()], None, &mut condition)?;
    let was_true = match evaluate(host, &mut condition).and_then(|value| value.to_bool()) {
        Err(error) if error.kind() == ErrorKind::Missing => false,
        result => result?,
    };
    add_job(
        call,
        format!("when {text}"),
        Trigger::Condition { condition: Box::new(condition.to_static(&[])), was_true },
        &script.text,
    )
}

fn add_job(call: &mut Call, label: String, trigger: Trigger, script: &str) -> Result<()> {
    let context = call.context.to_detached(Owner::Job(call.runtime.jobs.get_last_id() + 1));
    call.runtime
        .jobs
        .add(label, trigger, Task::Start(Script::new(script), context))
        .map_err(|error| halt(call, error))
}

/// Lists the scripts that are waiting, with their numbers.
#[console_command(item = JOBS, example = "jobs")]
fn jobs(call: &mut Call) {
    call.runtime.jobs.describe().for_each(|line| call.runtime.output.write_line(line));
}

/// Cancels the waiting script with this number. Alone or with `all`, it cancels all.
#[console_command(item = CANCEL, example = "cancel all")]
fn cancel(call: &mut Call, job: Option<Name>) -> Result<()> {
    let Some(job) = job.filter(|job| !job.eq_ignore_ascii_case("all")) else {
        call.runtime.jobs.remove_after(0);
        return Ok(());
    };
    let removed = job.parse().ok().and_then(|id| call.runtime.jobs.remove(id));
    removed.map(drop).ok_or_else(|| {
        create_error("there is no such job").about(&*job).with_hint("`jobs` lists them")
    })
}

/// Runs a command with arguments that are evaluated: each word is an expression if it can be one.
#[console_command(item = CALL, name = "call", example = "call echo gravity*2")]
fn call_command(call: &mut Call, command: Name, arguments: Option<Rest>) -> Result<()> {
    let signature = call
        .dispatcher
        .find_command(&command)
        .ok_or_else(|| call.create_unknown_name_error(&command))?;
    // The command may store its arguments, so a frozen place reads as its held value.
    let was_assignment = std::mem::replace(&mut call.context.is_assignment, true);
    let arguments =
        evaluate_arguments(call, signature, arguments.map_or("", |arguments| arguments.0));
    call.context.is_assignment = was_assignment;
    let arguments = arguments?;
    limits::check_depth("a call", call.runtime.budget.depth).map_err(|error| halt(call, error))?;
    call.runtime.budget.depth += 1;
    let result = call.run_evaluated_command(&command, &arguments);
    call.runtime.budget.depth -= 1;
    result
}

#[inline(never)]
fn evaluate_arguments(call: &mut Call, signature: &Signature, text: &str) -> Result<String> {
    if signature.role == Some(Role::Forward) {
        return Ok(text.into());
    }
    let mut words = Vec::new();
    for (index, word) in Words::typed(text).iter().enumerate() {
        let is_place = signature
            .params
            .get(index)
            .is_some_and(|param| matches!(param.completion, Completion::Place));
        let mut expression = Expression::default();
        let is_expression = !is_place
            && !word.quoted
            && parse_expression(call, word.source, None, &mut expression).is_ok();
        let mut evaluator = Evaluator { host: call, bindings: &[], is_quiet: false };
        words.push(match is_expression.then(|| evaluator.evaluate_to_word(&mut expression)) {
            None | Some(Ok(Value::Word(_))) => word.source.to_owned(),
            Some(Err(error)) if error.kind() == ErrorKind::UnknownName => word.source.to_owned(),
            Some(value) => quote_if_needed(&value?.to_text()).into(),
        });
    }
    Ok(words.join(" "))
}
