//! Commands that freeze.

use std::sync::Arc;

use convar_core::internal::words::trim_start;
use convar_core::internal::{Privilege, Type, WriteContext, limits};
use convar_core::{Error, ErrorKind, Result};
use convar_macros::console_command;

use super::create_error;
use crate::call::Call;
use crate::command::arguments::Rest;
use crate::expr::expression::Expression;
use crate::expr::operator::parse_assignment;
use crate::expr::parser::parse_expression;
use crate::frame::freezes::evaluate_rule;
use crate::interpreter::set::set_or_copy;
use crate::path::parse::parse_place;
use crate::path::place::Place;
use crate::stores::freezes::{Freeze, MAX_FREEZES, Rule};
use crate::support::context::{Context, Owner};
use crate::write::hold::FREEZE_CONTEXT;

/// A freeze with a rule has a compiled expression, and so takes more memory than a plain one.
const MAX_RULES: usize = 100_000;

/// Holds a place at its present value, or at the given one, by writing it back each frame.
///
/// `set` changes the held value. A freeze follows an element that has an id, is dormant while its target is absent, and ends when that is removed.
#[console_command(item = FREEZE, alias = "cpin", example = "freeze player.hp 100")]
fn freeze(call: &mut Call, mut place: Place, value: Option<Rest>) -> Result<()> {
    run_transient(call, |call| {
        // Too many leaves are refused before any is written.
        let mut leaves = list_some_leaves(call, &place, MAX_FREEZES + 1);
        if let (Ok(leaves), Some(_)) = (&mut leaves, place.find_group(call.state)) {
            leaves.retain(|leaf| {
                leaf.variable()
                    .is_some_and(|variable| Privilege::Player.check(variable.flags()).is_ok())
            });
        }
        if let Some(value) = value {
            call.check_known(&place)?;
            call.runtime.freezes.check_capacity(leaves.as_deref().unwrap_or_default())?;
            drop(leaves);
            set_or_copy(call, &mut place, value.0)?;
            leaves = list_some_leaves(call, &place, MAX_FREEZES + 1);
        }
        start_freezes(call, leaves?, Vec::new())
    })
}

/// Sets a place to the value of an expression each frame.
#[console_command(item = RPIN, example = "rpin player.pos.y player.pos.x * 2")]
fn rpin(call: &mut Call, place: Place, expression: Rest) -> Result<()> {
    call.check_known(&place)?;
    let text =
        if let Some((None, text)) = parse_assignment(expression.0) { text } else { expression.0 };
    let (shared_text, context) = (Arc::<str>::from(text), call.context.to_detached(Owner::Frame));
    let (mut matches, mut places, mut rules) = (place.get_matches(), Vec::new(), Vec::new());
    let mut compiled: Option<(Option<Type>, Expression)> = None;
    while let Some(target) = matches.next(call.state)? {
        let ty = target.get_leaf_type(call.state)?;
        let get_address = |ty: Option<Type>| {
            ty.map(|ty| (std::ptr::from_ref(ty.info), std::ptr::from_ref(ty.field)))
        };
        let (_, expression) = match &mut compiled {
            Some(compiled) if get_address(compiled.0) == get_address(ty) => compiled,
            _ => {
                let mut expression = Expression::default();
                parse_expression(call, text, ty, &mut expression)?;
                compiled.insert((ty, expression))
            }
        };
        let (target, bindings) = matches.get_current();
        let leaves = list_some_leaves(call, target, MAX_FREEZES + 1)?;
        if rules.len() + leaves.len() > MAX_RULES {
            return Err(limits::exceeded("the number of places in one rpin", "100,000"));
        }
        rules.extend((0..leaves.len()).map(|index| Rule::Expression {
            expression: Box::new(expression.to_static(bindings)),
            scalar: ty.is_none().then_some((index, leaves.len())),
            text: shared_text.clone(),
            context,
        }));
        places.extend(leaves);
    }
    run_transient(call, |call| start_freezes(call, places, rules))
}

/// Ends the freezes at or beneath these places, or with `all`, every one. Values stay where they are.
#[console_command(item = UNFREEZE, alias = "unpin", example = "unfreeze player.hp")]
fn unfreeze(call: &mut Call, places: Rest) -> Result<()> {
    let (mut rest, mut indices) = (places.0, Vec::new());
    if rest.eq_ignore_ascii_case("all") {
        (rest, indices) = ("", call.runtime.freezes.find_matching(|_| true));
    }
    while !rest.is_empty() {
        let mut place = Place::for_state();
        rest = trim_start(parse_place(call, rest, &mut place)?);
        let found = find_freezes(call, &place);
        if found.is_empty() {
            call.check_known(&place)?;
            return Err(create_error("is not frozen").about(&place).pointing_at(place.text));
        }
        indices.extend(found);
    }
    for index in indices {
        // A script that resumes runs before this frame's write-back, and a typed line after it.
        if call.runtime.budget.is_running_jobs {
            let mut place = call.runtime.freezes.as_mut_slice()[index].place.clone();
            call.writer().restore_frozen(&mut place);
        }
        call.runtime.freezes.end(index);
    }
    Ok(())
}

/// The indices of the freezes at or below `place`. If that leads nowhere, they are found by its text.
fn find_freezes(call: &Call, place: &Place) -> Vec<usize> {
    if let Some(group) = place.find_group(call.state) {
        let keys = group.into_iter().map(|variable| Place::for_variable(variable).get_key());
        return keys.flat_map(|key| call.runtime.freezes.find_below(&key)).collect();
    }
    let (mut matches, mut indices, mut has_match) = (place.get_matches(), Vec::new(), false);
    while let Ok(Some(place)) = matches.next(call.state) {
        has_match = true;
        indices.extend(call.runtime.freezes.find_below(&place.get_key()));
    }
    if has_match { indices } else { call.runtime.freezes.find_by_text(place.text) }
}

/// Lists the freezes.
#[console_command(item = FROZEN, example = "frozen")]
fn frozen(call: &mut Call) {
    call.runtime.end_revoked_freezes();
    call.runtime
        .freezes
        .iter()
        .for_each(|freeze| call.runtime.output.write_line(freeze.describe()));
}

/// The first `max_count` leaves at or below `place`, of which there must be one.
pub(super) fn list_some_leaves<'a>(
    call: &Call,
    place: &Place<'a>,
    max_count: usize,
) -> Result<Vec<Place<'a>>> {
    let leaves = match place.find_group(call.state) {
        Some(group) => {
            let readable =
                group.into_iter().filter(|variable| variable.flags().check_readable().is_ok());
            readable.take(max_count).map(Place::for_variable).collect()
        }
        None => call.check_known(place).and_then(|()| place.list_leaves(call.state, max_count))?,
    };
    if leaves.is_empty() {
        Err(Error::new(ErrorKind::Shape, "holds no single value").about(place))
    } else {
        Ok(leaves)
    }
}

/// Runs a command that starts freezes. Its writes are never saved or undone.
pub(super) fn run_transient(
    call: &mut Call,
    start: impl FnOnce(&mut Call) -> Result<()>,
) -> Result<()> {
    if call.writer().is_in_transaction() {
        return Err(create_error(
            "a freeze cannot be rolled back, so it cannot start in a transaction",
        ));
    }
    let WriteContext { privilege, text_source, .. } = call.context.write;
    let write = WriteContext { privilege, text_source, ..FREEZE_CONTEXT };
    let call = &mut call.with_context(Context { write, is_undoable: false, ..call.context });
    start(call).map(|()| call.writer().commit_statement())
}

/// Holds each of `leaves` at its current value. With `rules`, each follows its own instead.
pub(super) fn start_freezes(
    call: &mut Call,
    mut leaves: Vec<Place>,
    rules: Vec<Rule>,
) -> Result<()> {
    call.runtime.freezes.check_capacity(&leaves)?;
    let (mut freezes, mut values, mut rules) =
        (Vec::with_capacity(leaves.len()), Vec::new(), rules.into_iter());
    for place in &mut leaves {
        call.writer().restore_frozen(place);
        let ((held, mut text_source), mut rule) =
            (call.writer().read_holdable(place)?, rules.next().map(Box::new));
        Privilege::Player.check(held.flags).map_err(|error| error.about(&*place))?;
        if let Some(rule) = &mut rule {
            let value;
            (value, text_source) = evaluate_rule(call, rule, held.ty, false)?;
            values.push(value);
        }
        call.context.add_text_source(text_source);
        freezes.push(Freeze::new(place.to_static(), held, text_source, rule));
    }
    // Writing them now reports an error to the caller, and not in a later frame.
    match values.is_empty() {
        true => call.writer().write_leaves(&mut leaves, false, &mut |index, leaf| {
            leaf.store(&freezes[index].held.value)
        })?,
        false => call.writer().store_values(&mut leaves, None, &values)?,
    }
    call.runtime.end_revoked_freezes();
    freezes.into_iter().for_each(|freeze| call.runtime.freezes.add(freeze));
    Ok(())
}
