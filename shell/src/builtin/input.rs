//! Commands for keys, the pointer and the console's own window.

use convar_config::{Section, canonical_key, normalize_key};
use convar_core::internal::words::quote_if_needed;
use convar_core::{Result, quote};
use convar_macros::console_command;

use super::create_error;
use super::freeze::{run_transient, start_freezes};
use crate::call::Call;
use crate::command::arguments::{Name, Rest};
use crate::frame::freezes::get_pointer_coordinate;
use crate::path::place::Place;
use crate::stores::freezes::Rule;
use crate::support::context::Mode;
use crate::support::redaction::mask;

/// A file may come from an engine with other keys, so only a typed key has to exist or be bound.
fn parse_key(call: &Call, key: &str) -> Result<String> {
    let normalized = normalize_key(key).map_err(|error| error.pointing_at(key))?;
    if call.context.mode == Mode::Typed && call.runtime.binds.by_name.get(&normalized).is_none() {
        return canonical_key(key).map_err(|error| error.pointing_at(key));
    }
    Ok(normalized)
}

/// Has a key or chord run a script, or prints its bind as a statement. `+x` runs `-x` when the key is released.
#[console_command(item = BIND, example = "bind ctrl+shift+h \"player.hp = 100\"")]
fn bind(call: &mut Call, key: Name, command: Option<Rest>) -> Result<()> {
    let key = parse_key(call, &key)?;
    if let Some(body) = command.map(Rest::script) {
        return call.writer().define(
            Section::Bind,
            &key,
            Some(&*body).filter(|body| !body.is_empty()),
        );
    }
    let bind = call
        .runtime
        .binds
        .by_name
        .get(&key)
        .ok_or_else(|| create_error("is not bound").about(&key))?;
    let statement = format!("bind {} {}", quote_if_needed(&key), quote(&bind.script.text));
    call.write_line(mask(&statement));
    Ok(())
}

/// Removes a key's bind.
#[console_command(item = UNBIND, example = "unbind ctrl+shift+h")]
fn unbind(call: &mut Call, key: Name) -> Result<()> {
    let key = parse_key(call, &key)?;
    match call.runtime.binds.by_name.get(&key) {
        Some(_) => call.writer().define(Section::Bind, &key, None),
        None if call.context.mode == Mode::Typed => Err(create_error("is not bound").about(key)),
        None => Ok(()),
    }
}

/// Removes every bind.
#[console_command(item = UNBINDALL, example = "unbindall")]
fn unbindall(call: &mut Call) -> Result<()> {
    let keys: Vec<_> = call.runtime.binds.by_name.keys().map(String::from).collect();
    keys.iter().try_for_each(|key| call.writer().define(Section::Bind, key, None))
}

/// Lists the binds.
#[console_command(item = BINDLIST, example = "bindlist")]
fn bindlist(call: &mut Call) {
    for (key, bind) in call.runtime.binds.by_name.iter_sorted() {
        call.runtime.output.write_line(format_args!("{key} = {}", mask(&bind.script.text)));
    }
}

/// Writes the pointer's position to the first two numbers of a place.
#[console_command(item = SETMOUSE, example = "setmouse player.pos")]
fn setmouse(call: &mut Call, place: Place) -> Result<()> {
    let (mut axes, mut values) = (list_axes(call, place)?, Vec::new());
    for (axis, place) in axes.iter_mut().enumerate() {
        let ty = place.copy_leaf(call.state, &mut call.runtime.relocator)?.ty;
        values.push(get_pointer_coordinate(call.runtime, axis, ty)?);
    }
    call.writer().store_values(&mut axes, None, &values)
}

/// Does what `setmouse` does each frame. Alone, it stops.
#[console_command(item = FOLLOWMOUSE, example = "followmouse player.pos")]
fn followmouse(call: &mut Call, place: Option<Place>) -> Result<()> {
    let old_indices = call
        .runtime
        .freezes
        .find_matching(|freeze| matches!(freeze.rule.as_deref(), Some(Rule::Pointer { .. })));
    if let Some(place) = place {
        let axes = list_axes(call, place)?;
        run_transient(call, |call| {
            start_freezes(call, axes, (0..2).map(|axis| Rule::Pointer { axis }).collect())
        })?;
    }
    old_indices.into_iter().for_each(|index| call.runtime.freezes.end(index));
    Ok(())
}

/// The first two members or parts of `place`.
fn list_axes<'a>(call: &Call, mut place: Place<'a>) -> Result<Vec<Place<'a>>> {
    call.check_known(&place)?;
    match place.list_children(call.state, 2)? {
        steps if steps.len() == 2 => {
            Ok(steps.into_iter().map(|step| place.to_child(step)).collect())
        }
        _ => Err(create_error("does not have two parts for x and y").about(&place)),
    }
}

/// Empties the log.
#[console_command(item = CLEAR, example = "clear")]
fn clear(call: &mut Call) -> Result<()> {
    // A remote caller must not be able to erase the record of what it did.
    call.require_local().map_err(|error| error.about("clear"))?;
    call.runtime.output.log.lines.clear();
    Ok(())
}

/// Lists the lines that were entered.
#[console_command(item = HISTORY, example = "history")]
fn history(call: &mut Call) -> Result<()> {
    call.require_local().map_err(|error| error.about("history"))?;
    for (number, line) in (1..).zip(call.runtime.history.iter()) {
        call.runtime.output.write_line(format_args!("{number:>3}  {line}"));
    }
    Ok(())
}
