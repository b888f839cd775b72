//! Searches the game's state, by name or by condition.

use std::ops::ControlFlow;

use convar_core::{Error, ErrorKind, Result, Words};

use crate::call::Call;
use crate::expr::eval::Evaluator;
use crate::expr::expression::Expression;
use crate::expr::parser::parse_expression;
use crate::expr::plan::evaluate_elements;
use crate::expr::value::Value;
use crate::path::descendants::{NodeBudget, create_budget_error};
use crate::path::place::Place;
use crate::path::tokens::measure_name;

const MAX_RESULTS: usize = 1_000;
const MAX_NODES_BY_NAME: usize = 500_000;

/// The paths that `where QUERY` finds, and whether the search was complete.
pub fn search_state(call: &mut Call, query: &str) -> Result<(Vec<Place<'static>>, bool)> {
    let (words, mut results) = (Words::typed(query), Vec::new());
    let is_text = measure_name(query).length == query.len() || words.iter().all(|word| word.quoted);
    let is_complete = match is_text {
        true => search_by_name(call, &words.text(), &mut results).is_ok(),
        false => search_by_condition(call, query, &mut results)?,
    };
    results.truncate(MAX_RESULTS);
    Ok((results, is_complete))
}

/// Whether `text` contains `pattern`, which is in lower case.
pub fn contains_ignoring_case(text: &str, pattern: &str) -> bool {
    text.to_lowercase().contains(pattern)
}

/// Fails if it stops early.
fn search_by_name(call: &Call, text: &str, results: &mut Vec<Place<'static>>) -> Result<()> {
    let pattern = text.to_lowercase();
    let segment_count = pattern.matches('.').count() + 1;
    Place::for_state().visit_descendants(
        call.state,
        &mut NodeBudget(MAX_NODES_BY_NAME),
        &mut |place, _| {
            let is_match = match &place.steps[place.steps.len().saturating_sub(segment_count)..] {
                [] => false,
                [last] => last.is_name() && contains_ignoring_case(&last.text(), &pattern),
                steps => contains_ignoring_case(
                    &steps.iter().map(|step| step.text()).collect::<Vec<_>>().join("."),
                    &pattern,
                ),
            };
            results.extend(is_match.then(|| place.clone()));
            if results.len() > MAX_RESULTS {
                Err(create_budget_error())
            } else {
                Ok(ControlFlow::Continue(()))
            }
        },
    )
}

/// Returns whether the search was complete.
fn search_by_condition(
    call: &mut Call,
    text: &str,
    results: &mut Vec<Place<'static>>,
) -> Result<bool> {
    let mut condition = Expression::default();
    parse_expression(call, text, None, &mut condition)?;
    let Some(target) = condition.find_wildcard_path() else {
        let error = Error::new(ErrorKind::Command, "the condition has no `*`");
        return Err(error.with_hint("write it as in `where bots[*].hp < 10`"));
    };
    let progress = evaluate_elements(call, &condition, target, &mut |value, create_place| {
        match value {
            Value::Bool(false) => {}
            Value::Bool(true) if results.len() <= MAX_RESULTS => {
                results.push(create_place().to_static())
            }
            _ => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    });
    let mut matches = target.get_remaining_matches(progress);
    while results.len() <= MAX_RESULTS {
        match matches.next(call.state) {
            Ok(Some(_)) => {}
            Ok(None) => return Ok(true),
            Err(error) if error.kind() == ErrorKind::Limit => break,
            Err(error) => return Err(error),
        }
        let (place, bindings) = matches.get_current();
        match (Evaluator { host: call, bindings, is_quiet: false })
            .evaluate(&mut condition)
            .and_then(|value| value.to_bool())
        {
            Ok(is_match) => results.extend(is_match.then(|| place.to_static())),
            Err(error) if error.kind() == ErrorKind::Missing => {}
            Err(error) => return Err(error),
        }
    }
    Ok(false)
}
