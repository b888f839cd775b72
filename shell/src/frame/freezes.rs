//! Writes each frozen value back.

use convar_core::internal::walk::{LeafMut, Relocator};
use convar_core::internal::{TextSource, Type, catch_panic};
use convar_core::{Error, ErrorKind, Flags, Kind, Number, Result};

use crate::call::Call;
use crate::expr::eval::Evaluator;
use crate::expr::value::Value;
use crate::runtime::Runtime;
use crate::state::roots::State;
use crate::stores::freezes::{Freeze, FreezeState, Rule};
use crate::support::log::Level;
use crate::write::assign::store_value;
use crate::write::hold::{hold_computed, hold_value};

pub fn hold_freezes(call: &mut Call) {
    if call.runtime.freezes.is_empty() {
        return;
    }
    call.runtime.invalidate_caches();
    call.runtime.end_revoked_freezes();
    // A command in a rule may add freezes, which wait for the next frame.
    let (count, mut index) = (call.runtime.freezes.as_mut_slice().len(), 0);
    while index < count {
        let Runtime { freezes, relocator, .. } = &mut *call.runtime;
        let freezes = &mut freezes.as_mut_slice()[index..count];
        let (held_count, result) = hold_until_rule(freezes, call.state, relocator);
        index += held_count;
        match result {
            Err(error) => handle_write_error(call.runtime, index, &error, "its target is gone"),
            Ok(()) if index < count => follow_rule(call, index),
            Ok(()) => {}
        }
        index += 1;
    }
    call.runtime.journal.open.clear();
}

/// Writes back the first of `freezes`, up to one that has a rule or fails. Returns how many it passed.
fn hold_until_rule(
    mut freezes: &mut [Freeze],
    state: &mut dyn State,
    relocator: &mut Relocator,
) -> (usize, Result<()>) {
    let (count, mut result) = (freezes.len(), Ok(()));
    while let Some(freeze) = freezes.first() {
        if freeze.state != FreezeState::Ended {
            if freeze.rule.is_some() {
                break;
            }
            if let Err(error) = hold_value(freezes, state, relocator) {
                result = Err(error);
                break;
            }
            freezes[0].state = FreezeState::Active;
        }
        freezes = &mut freezes[1..];
    }
    (count - freezes.len(), result)
}

#[inline(never)]
fn follow_rule(call: &mut Call, index: usize) {
    let freeze = &mut call.runtime.freezes.as_mut_slice()[index];
    let (ty, Some(mut rule)) = (freeze.held.ty, freeze.rule.take()) else { return };
    let result = catch_panic(|| evaluate_rule(call, &mut rule, ty, true));
    let Runtime { freezes, relocator, output, .. } = &mut *call.runtime;
    let freeze = &mut freezes.as_mut_slice()[index];
    freeze.rule = Some(rule);
    let (value, text_source) = match result {
        _ if freeze.state == FreezeState::Ended => return,
        Ok(result) => result,
        Err(error) => {
            return handle_write_error(call.runtime, index, &error, "what it follows is gone");
        }
    };
    let store = &mut |leaf: &mut LeafMut| store_value(leaf, None, &value, &mut output.buffer);
    match hold_computed(&mut freeze.place, text_source, (call.state, relocator), store) {
        Ok(()) => freeze.state = FreezeState::Active,
        Err(error) => handle_write_error(call.runtime, index, &error, "its target is gone"),
    }
}

/// The value that `rule` gives a leaf of the type `ty`, and the source of its text.
pub fn evaluate_rule(
    call: &mut Call,
    rule: &mut Rule,
    ty: Type,
    is_quiet: bool,
) -> Result<(Value, TextSource)> {
    match rule {
        Rule::Expression { expression, scalar, context, .. } => {
            let host = &mut call.with_context(*context);
            let value = Evaluator { host, bindings: &[], is_quiet }.evaluate(expression)?;
            let value = if let Some((index, count)) = *scalar {
                value.get_scalar(index, count)?
            } else {
                value
            };
            Ok((value, host.context.write.text_source))
        }
        Rule::Pointer { axis } => {
            Ok((get_pointer_coordinate(call.runtime, *axis, ty)?, TextSource::Local))
        }
    }
}

/// One coordinate of the pointer. For an integer type, it is that of the cell that the pointer is in.
pub fn get_pointer_coordinate(runtime: &Runtime, axis: usize, ty: Type) -> Result<Value> {
    let position = runtime.pointer.ok_or_else(|| {
        Error::new(ErrorKind::Command, "the game has not reported a pointer position")
    })?;
    Ok(Value::Number(Number::F32(if ty.kind() == Kind::Integer {
        position[axis].floor()
    } else {
        position[axis]
    })))
}

/// Ends the freeze at `index`, or makes it dormant. `removal_reason` is logged if the error is `Gone`.
#[cold]
fn handle_write_error(runtime: &mut Runtime, index: usize, error: &Error, removal_reason: &str) {
    let freeze = &mut runtime.freezes.as_mut_slice()[index];
    let reason = match error.kind() {
        ErrorKind::Gone => removal_reason,
        ErrorKind::Denied | ErrorKind::Panic | ErrorKind::Limit
            if freeze.held.flags.contains(Flags::SECRET) =>
        {
            "the write was refused"
        }
        ErrorKind::Denied | ErrorKind::Panic | ErrorKind::Limit => error.message(),
        kind => {
            let is_absent = matches!(
                kind,
                ErrorKind::Missing | ErrorKind::Busy | ErrorKind::Shape | ErrorKind::UnknownName
            );
            if std::mem::replace(&mut freeze.state, FreezeState::Dormant) == FreezeState::Active
                && !is_absent
            {
                let error = error.clone().about(&freeze.place);
                runtime.output.log.push_line(
                    Level::Warning,
                    &format!("a freeze is skipped while this lasts: {error}"),
                );
            }
            return;
        }
    };
    runtime.end_freeze(index, Level::Warning, reason);
}
