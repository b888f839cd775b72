//! Commands that watch.

use convar_core::internal::limits;
use convar_core::{ErrorKind, Result, Words};
use convar_macros::console_command;

use super::create_error;
use super::freeze::list_some_leaves;
use crate::call::Call;
use crate::command::arguments::Rest;
use crate::expr::expression::Expression;
use crate::expr::format::{Format, split_format};
use crate::expr::parser::parse_expression;
use crate::frame::watches::sample_watch;
use crate::path::parse::parse_literal_place;
use crate::path::place::Place;
use crate::stores::watches::{MAX_WATCHES, Watch};
use crate::support::context::Owner;

/// Samples an expression each frame and shows it, in a format if one is given. Alone, it prints the watches.
#[console_command(item = WATCH, example = "watch player.pos.x {:.1}")]
fn watch(call: &mut Call, expression: Option<Rest>) -> Result<()> {
    let Some(Rest(text)) = expression else {
        // A local watch may show what only a local command returns.
        let visible = call
            .runtime
            .watches
            .iter()
            .filter(|watch| watch.context.is_remote || !call.context.is_remote);
        visible.for_each(|watch| call.runtime.output.write_line(watch));
        return Ok(());
    };
    let ((text, format), mut expression) = (split_format(text)?, Expression::default());
    if let Ok(place) = parse_literal_place(&call.runtime.fields, call.state, text)
        && place.find_group(call.state).is_some()
    {
        return watch_leaves(call, &place, format);
    }
    parse_expression(call, text, None, &mut expression)?;
    let variable = expression.as_place().and_then(|place| place.whole_variable());
    let label = variable.map_or(expression.text, |variable| variable.name());
    add_watches(
        call,
        vec![Watch::new(label, &expression, format, call.context.to_detached(Owner::Frame))],
    )
}

/// Watches each single value in a struct or collection, in a row of its own.
#[console_command(item = FLATWATCH, example = "flatwatch player")]
fn flatwatch(call: &mut Call, place: Place) -> Result<()> {
    watch_leaves(call, &place, None)
}

fn watch_leaves(call: &mut Call, place: &Place, format: Option<Format>) -> Result<()> {
    let (mut leaves, context) =
        (list_some_leaves(call, place, 2 * MAX_WATCHES)?, call.context.to_detached(Owner::Frame));
    if (2..2 * MAX_WATCHES).contains(&leaves.len()) {
        leaves.retain_mut(|leaf| leaf.read_leaf(call.state, |_| ()).is_ok());
    }
    let create_watch = |leaf: Place| {
        Watch::new(&leaf.to_string(), &Expression::from_place(leaf), format.clone(), context)
    };
    add_watches(call, leaves.into_iter().map(create_watch).collect())
}

/// A watch replaces one with the same label.
fn add_watches(call: &mut Call, mut watches: Vec<Watch>) -> Result<()> {
    if call.runtime.watches.len() + watches.len() > MAX_WATCHES {
        return Err(limits::exceeded("the number of watches", "1,000"));
    }
    for watch in &mut watches {
        // A target that is absent or busy may come back. Any other error is a mistake in the expression.
        match sample_watch(call, watch, false) {
            Err(error) if !matches!(error.kind(), ErrorKind::Missing | ErrorKind::Busy) => {
                return Err(error);
            }
            _ => {}
        }
    }
    for watch in watches {
        match call.runtime.watches.iter_mut().find(|old| old.label() == watch.label()) {
            Some(old) => *old = watch,
            None => call.runtime.watches.push(watch),
        }
    }
    Ok(())
}

/// Ends the watches on these expressions or beneath these places. Alone or with `all`, it ends all.
#[console_command(item = UNWATCH, example = "unwatch player")]
fn unwatch(call: &mut Call, expressions: Option<Rest>) -> Result<()> {
    let (watches, text) =
        (&mut call.runtime.watches, split_format(expressions.map_or("all", |rest| rest.0))?.0);
    let is_watched = |label: &str| watches.iter().any(|watch| watch.matches_label(label));
    let labels: Vec<String> = match is_watched(text) {
        true => vec![text.into()],
        false => Words::typed(text).iter().map(|word| word.text.into()).collect(),
    };
    let is_all = |label: &str| label.eq_ignore_ascii_case("all");
    if let Some(label) = labels.iter().find(|label| !is_all(label) && !is_watched(label)) {
        return Err(create_error("is not watched")
            .about(label)
            .suggesting(label, watches.iter().map(Watch::label)));
    }
    watches.retain(|watch| !labels.iter().any(|label| is_all(label) || watch.matches_label(label)));
    Ok(())
}
