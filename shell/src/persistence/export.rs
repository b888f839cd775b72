//! The text of the cfg files that reproduce the present settings.

use std::collections::HashSet;

use convar_config::Syntax;
use convar_core::internal::presets::{Assignment, Assignments};
use convar_core::internal::{Entry, ErasedAccess, Privilege, TextSource, registry};
use convar_core::{Flags, Layer, Printable, Variable};
use convar_types::CHEATS;

use crate::query::difference::{differs_from_shipped, get_shipped_value};
use crate::runtime::Runtime;
use crate::stores::freezes::{Freeze, FreezeState, Rule};
use crate::stores::scopes::Scope;
use crate::support::cfg_text::{CfgFormatter, find_own_entry, format_comment, mentions_answer};
use crate::support::log::LogLine;
use crate::support::redaction::mask;

pub fn get_formatter(runtime: &Runtime) -> CfgFormatter {
    CfgFormatter(runtime.files.config.cfg_dialect())
}

/// `cheats` comes first, since the other lines may need it.
fn sort_cheats_first(mut variables: Vec<&'static Variable>) -> Vec<&'static Variable> {
    variables.sort_by_key(|variable| !std::ptr::eq(*variable, &CHEATS.erased));
    variables
}

/// A statement for each of `variables` that `diff` lists, with its local value.
pub fn format_export(formatter: CfgFormatter, variables: Vec<&'static Variable>) -> String {
    let format_variable = |variable: &Variable| {
        let value = variable.get_value_at(Layer::Override);
        if variable.layer() == Layer::Server
            && variable.ty().are_equal(&value, &get_shipped_value(variable))
        {
            return String::new();
        }
        formatter.format_set(variable, &value, variable.get_text_source_at(Layer::Override))
    };
    sort_cheats_first(variables)
        .into_iter()
        .filter(|variable| differs_from_shipped(variable))
        .map(format_variable)
        .collect()
}

/// The export, the scopes and the freezes. A value that a scope or a freeze supplies is stated only
/// there, so that it ends with that.
pub fn format_situation(
    runtime: &Runtime,
    variables: Vec<&'static Variable>,
    format_scope: fn(CfgFormatter, &Scope) -> String,
) -> String {
    let (formatter, mut text, mut overrides) =
        (get_formatter(runtime), String::new(), Assignments::default());
    let frozen_names: HashSet<_> = runtime
        .freezes
        .iter()
        .filter_map(|freeze| Some(freeze.place.whole_variable()?.name()))
        .collect();
    for variable in sort_cheats_first(variables) {
        let entry = find_own_entry(variable, frozen_names.contains(variable.name()));
        let Some(Entry { value: Some(value), origin, text_source, .. }) = entry else { continue };
        // `set` writes beneath the scopes, so an override of one becomes the newest scope.
        let has_override = variable.layer() > Layer::Scope
            && variable
                .get_entry(Layer::Override)
                .value
                .is_some_and(|top| top.is_identical(&value));
        if has_override && variable.get_entry(Layer::Scope).value.is_some() {
            overrides.insert(Assignment { variable, value, origin, text_source });
        } else {
            // A value that equals the shipped one matters too, since it masks a later preset.
            text += &formatter.format_set(variable, &value, text_source);
        }
    }
    text.extend(runtime.scopes.iter().map(|scope| format_scope(formatter, scope)));
    if !overrides.as_slice().is_empty() {
        text += &formatter.format_script(("scope", "overrides"), &overrides);
    }
    text.extend(runtime.freezes.iter().map(|freeze| format_freeze(runtime, freeze)));
    text
}

/// The statement that adds `scope`. A trial becomes a scope that has no timeout.
pub fn format_dumped_scope(formatter: CfgFormatter, scope: &Scope) -> String {
    let name = if scope.trial.is_some() { "unconfirmed_trial" } else { &scope.name };
    formatter.format_script(("scope", name), &scope.assignments)
}

fn format_freeze(runtime: &Runtime, freeze: &Freeze) -> String {
    let formatter = get_formatter(runtime);
    let flags = freeze.place.variable().map_or(freeze.held.flags, Variable::flags);
    if flags.contains(Flags::SECRET) {
        return String::new();
    }
    let path = freeze.place.to_string();
    match freeze.rule.as_deref() {
        _ if freeze.state == FreezeState::Dormant => {
            format_comment(format_args!("{path} is frozen, and currently absent"))
        }
        // The text of a rule for a wildcard or for a struct applies to more than this one place.
        Some(Rule::Expression { text, scalar: None, context, .. })
            if !context.is_remote
                && !text.contains("*]")
                && !text.contains(".*")
                && !mentions_answer(text)
                && mask(text) == **text
                && Privilege::Player.check(flags).is_ok() =>
        {
            formatter.format_statement(&format!("rpin {path} {text}"), Syntax::Typed, false)
        }
        rule => {
            let note = rule.map(|_| {
                format_comment(format_args!("{path} follows a rule; this is its current value"))
            });
            let held = (freeze.held.ty, flags);
            // The state has one mark for all of its text.
            let text_source = match freeze.place.variable() {
                None if runtime.has_remote_text_in_state => {
                    freeze.text_source.max(TextSource::Remote)
                }
                _ => freeze.text_source,
            };
            note.unwrap_or_default()
                + &formatter.format_write(("freeze", &path), held, &freeze.held.value, text_source)
        }
    }
}

/// The log as comments, without the replies that show a value of the connected server.
pub fn format_log(runtime: &Runtime) -> String {
    let format_server_value = |variable: &'static Variable| {
        Some((
            variable.name(),
            Printable(&variable.ty().text(&variable.get_entry(Layer::Server).value?)).to_string(),
        ))
    };
    let server_values: Vec<_> =
        registry::list_declared().into_iter().filter_map(format_server_value).collect();
    let format_line = |line: &LogLine| {
        let shows_value = |(name, value): &(&str, String)| {
            let is_labelled =
                line.text.contains(name) || line.text.trim_start().starts_with("server ");
            !value.is_empty() && (line.text == *value || is_labelled && line.text.contains(value))
        };
        format_comment(if server_values.iter().any(shows_value) {
            "(a line with a server's value)"
        } else {
            &line.text
        })
    };
    format_comment("log:") + &runtime.output.log.lines.iter().map(format_line).collect::<String>()
}
