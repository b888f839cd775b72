//! Commands that list what exists, and print what it holds.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use convar_core::internal::link::{Registration, registrations};
use convar_core::internal::{ErasedAccess, excerpt, registry};
use convar_core::{Layer, Printable, Result};
use convar_macros::console_command;

use super::{GROUPS, create_matcher};
use crate::call::Call;
use crate::call::signature::Signature;
use crate::command::arguments::{Name, Rest};
use crate::expr::host::Host;
use crate::interpreter::print::{
    describe_origin, format_masked, print_expression, print_group, print_place, show_place,
};
use crate::path::parse::{find_existing_place, parse_literal_place};
use crate::path::place::Place;
use crate::persistence::environment::{get_environment_value, read_environment};
use crate::query::search::{contains_ignoring_case, search_state};
use crate::query::view::View;
use crate::support::name_map::NameMap;
use crate::support::pattern::list_group;
use crate::support::redaction::mask;

/// Lists the commands, or explains a command, an alias or a place.
#[console_command(item = HELP, example = "help freeze")]
fn help(call: &mut Call, name: Option<Name>) -> Result<()> {
    let Some(name) = name else {
        print_overview(call);
        return Ok(());
    };
    let (command, alias) =
        (call.dispatcher.find_command(&name), call.runtime.aliases.by_name.get(&name).cloned());
    if let Some(command) = command {
        call.reply(describe_command(command));
    }
    if let Some(alias) = &alias {
        call.write_line(mask(&format!("{} is an alias for: {}", &*name, alias.script.text)));
    }
    match find_existing_place(call, &name) {
        Some(mut place) => show_place(call, &mut place),
        None if command.is_some() || alias.is_some() => Ok(()),
        None => Err(call.create_unknown_name_error(&name)),
    }
}

fn print_overview(call: &mut Call) {
    call.reply(
        "Type a name to see it, `name value` to set it, or an expression such as `name *= 2`.",
    );
    let mut names: Vec<&str> =
        list_commands(call).into_iter().map(|command| &*command.name).collect();
    for (group, definitions) in GROUPS
        .into_iter()
        .map(|(group, definitions)| (group, Some(definitions)))
        .chain([("game", None)])
    {
        let is_in_group = |name: &mut &str| {
            definitions.is_none_or(|all| all.iter().any(|definition| definition.name == *name))
        };
        let members: Vec<_> = names.extract_if(.., is_in_group).collect();
        if !members.is_empty() {
            call.reply(format_args!("{group:>10}: {}", members.join(" ")));
        }
    }
    call.reply("`help NAME` explains one; `list` shows the variables and `find TEXT` searches.");
}

fn describe_command(command: &Signature) -> String {
    let mut lines = vec![command.format_usage()];
    lines.extend(command.help.lines().map(|line| format!("  {line}")));
    lines.extend(
        command.params.iter().filter_map(|param| Some(format!("  {param}: {}", param.describe()?))),
    );
    lines.extend(
        (!command.aliases.is_empty()).then(|| format!("  also: {}", command.aliases.join(", "))),
    );
    lines.extend((!command.flags.is_empty()).then(|| format!("  flags: {}", command.flags)));
    lines.extend((!command.example.is_empty()).then(|| format!("  example: {}", command.example)));
    lines.join("\n")
}

/// The commands that are neither hidden nor unavailable, once each, sorted by name.
pub(super) fn list_commands<'c>(call: &Call<'c>) -> Vec<&'c Signature> {
    let mut commands = NameMap::default();
    for (name, command) in call.dispatcher.list_commands() {
        if name == command.name && command.is_listed(call.state) {
            commands.insert(name, command);
        }
    }
    commands.iter_sorted().map(|(_, command)| *command).collect()
}

/// Prints the bare value of a place, or each variable of a group.
#[console_command(item = GET, example = "get player.pos.x")]
fn get(call: &mut Call, mut place: Place) -> Result<()> {
    print_place(call, &mut place).or_else(|error| {
        let error = call.check_known(&place).err().unwrap_or(error);
        print_group(call, place.find_group(call.state).unwrap_or_default(), error)
    })
}

/// Prints the value of an expression, which becomes `ans`. A last word such as `{:.2}` is a format.
#[console_command(item = PRINT, example = "print gravity / 2 {:.1}")]
fn print(call: &mut Call, expression: Rest) -> Result<()> {
    print_expression(call, expression.0)
        .or_else(|error| print_group(call, list_group(expression.0), error))
}

/// Lists the variables and fields: all, those that start with the text, or those that fit a pattern.
#[console_command(item = LIST, alias = "cvarlist", example = "list r.*")]
fn list(call: &mut Call, pattern: Option<Name>) {
    let matches = create_prefix_matcher(pattern.as_deref());
    print_names(call, &|name, _| matches(name));
}

/// Lists the commands with their usage.
#[console_command(item = COMMANDS, alias = "cmdlist", example = "commands un*")]
fn commands(call: &mut Call, pattern: Option<Name>) {
    let matches = create_prefix_matcher(pattern.as_deref());
    print_commands(call, &|name, _| matches(name));
}

/// Text without a wildcard matches the names that start with it.
fn create_prefix_matcher(text: Option<&str>) -> impl Fn(&str) -> bool + use<> {
    let text = text.unwrap_or_default();
    create_matcher(&if text.contains(['*', '?']) { text.into() } else { format!("{text}*") })
}

/// Searches the names and help of variables, fields and commands.
#[console_command(item = FIND, example = "find shadow")]
fn find(call: &mut Call, text: &str) {
    let pattern = text.to_lowercase();
    let filter = |name: &str, help: &str| {
        contains_ignoring_case(name, &pattern) || contains_ignoring_case(help, &pattern)
    };
    print_names(call, &filter);
    print_commands(call, &filter);
}

/// Prints the variables and fields whose name and help satisfy `filter`.
fn print_names(call: &mut Call, filter: &dyn Fn(&str, &str) -> bool) {
    let mut rows = NameMap::default();
    for variable in
        registry::list_visible().filter(|variable| filter(variable.name(), variable.help()))
    {
        rows.insert(
            variable.name(),
            (format_masked(variable, &variable.get_value()), variable.help()),
        );
    }
    for (name, fields) in
        call.runtime.fields.iter().filter(|(name, fields)| filter(name, fields[0].help))
    {
        if let Ok(value) = parse_literal_place(&call.runtime.fields, call.state, name)
            .and_then(|mut place| place.format_masked(call.state))
        {
            rows.insert(name, (value, fields[0].help));
        }
    }
    for (name, (value, help)) in rows.iter_sorted() {
        print_row(call, &format!("{name} = {}", Printable(&excerpt(value))), help);
    }
}

fn print_commands(call: &mut Call, filter: &dyn Fn(&str, &str) -> bool) {
    for command in
        list_commands(call).into_iter().filter(|command| filter(&command.name, &command.help))
    {
        print_row(call, &command.format_usage(), &command.help);
    }
}

fn print_row(call: &mut Call, label: &str, help: &str) {
    match help.lines().next() {
        Some(summary) => call.write_line(format_args!("{label:<30}  {summary}")),
        None => call.write_line(label),
    }
}

/// Lists the console types, with the size of each one's value.
#[console_command(item = TYPES, example = "types")]
fn types(call: &mut Call) {
    let registered = registrations().filter_map(|registration| match registration {
        Registration::Type(get_name, size) => Some((get_name(), *size)),
        _ => None,
    });
    let used = registry::list_visible()
        .map(|variable| (variable.ty().info.name(), variable.ty().info.size()));
    let types: BTreeMap<_, _> = registered
        .chain(used)
        .map(|(name, size)| ((name.to_ascii_lowercase(), size), name))
        .collect();
    for ((_, size), name) in types {
        call.write_line(format_args!("{name} ({size} byte{})", if size == 1 { "" } else { "s" }));
    }
}

/// Finds paths in the game's state: those whose last name has the text in it, or those for which a
/// condition with a `*` holds.
#[console_command(item = WHERE, name = "where", example = "where bots[*].hp < 10")]
fn search(call: &mut Call, query: Rest) -> Result<()> {
    let (places, is_complete) = search_state(call, query.0)?;
    for mut place in places {
        let value = place.format_masked(call.state)?;
        call.write_line(format_args!("{place} = {}", excerpt(&value)));
    }
    if !is_complete {
        call.reply("the search stopped early, so there may be more");
    }
    Ok(())
}

/// Shows what each layer of a variable holds and who put it there, and where it is declared.
#[console_command(item = WHY, example = "why gravity")]
fn why(call: &mut Call, mut place: Place) -> Result<()> {
    call.check_known(&place)?;
    let view = View::new(call.runtime, call.state, &mut place)?;
    call.write_line(format_args!(
        "{place} = {}{}",
        view.value,
        if view.is_frozen { " (frozen)" } else { "" }
    ));
    let Some(variable) = place.variable() else {
        call.write_line(format_args!(
            "  {} is live state, which the game owns; it has no layers",
            view.path
        ));
        if let Some(location) = call.runtime.fields.get(place.text).map(|fields| fields[0].location)
        {
            call.write_line(format_args!("  named at {}:{}", location.file(), location.line()));
        }
        return Ok(());
    };
    for layer in Layer::DESCENDING
        .into_iter()
        .filter(|layer| variable.is_declared() || *layer != Layer::Default)
    {
        let entry = variable.get_entry(layer);
        let marker = match layer.cmp(&variable.layer()) {
            Ordering::Less => "",
            Ordering::Equal if variable.get_pending_value().is_some() => "  <- pending",
            Ordering::Equal => "  <- in effect",
            Ordering::Greater => "  <- needs cheats",
        };
        if let Some(value) = &entry.value {
            call.write_line(format_args!(
                "  {layer:<8} {}  ({}){marker}",
                format_masked(variable, value),
                describe_origin(call, variable, layer)
            ));
        }
    }
    match variable.is_declared().then(|| variable.location()) {
        Some(location) => {
            call.write_line(format_args!("  declared at {}:{}", location.file(), location.line()))
        }
        None => call.write_line("  not declared; it is kept as text"),
    }
    Ok(())
}

/// Lists the names in the environment, or prints one's value.
#[console_command(item = ENV, example = "env HOME")]
fn env(call: &mut Call, entry: Option<Name>) -> Result<()> {
    call.require_local().map_err(|error| error.about("env"))?;
    match entry {
        Some(name) => call.write_line(get_environment_value(call, &name)?),
        None => read_environment().keys().for_each(|name| call.write_line(name)),
    }
    Ok(())
}
