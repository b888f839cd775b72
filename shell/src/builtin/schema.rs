//! A description of every variable and command, for tools.

use convar_core::internal::{ErasedAccess, registry};
use convar_core::{Data, Flags, Layer, Number, Variable};
use convar_macros::console_command;

use super::discover::list_commands;
use crate::call::Call;
use crate::call::signature::Signature;
use crate::path::data::convert_leaf;

/// Prints every variable, field and command as JSON, with types, values, ranges, flags and help.
#[console_command(item = SCHEMA, example = "schema")]
fn schema(call: &mut Call) {
    let fields = call.runtime.fields.iter_sorted().map(|(name, fields)| {
        table([
            ("name", text(name)),
            ("path", text(fields[0].path.trim_start_matches('.'))),
            ("help", text(fields[0].help)),
        ])
    });
    let schema = table([
        ("variables", Data::List(registry::list_visible().map(variable).collect())),
        ("fields", Data::List(fields.collect())),
        ("commands", Data::List(list_commands(call).into_iter().map(command).collect())),
    ]);
    call.reply(format_args!("{schema:#}"));
}

fn text(text: impl Into<String>) -> Data {
    Data::Text(text.into())
}

fn texts<S: Into<String>>(items: impl IntoIterator<Item = S>) -> Data {
    Data::List(items.into_iter().map(text).collect())
}

fn table<const N: usize>(entries: [(&str, Data); N]) -> Data {
    Data::Map(entries.into_iter().map(|(name, data)| (name.into(), data)).collect())
}

fn flags(flags: Flags) -> Data {
    texts(flags.iter_names().map(|(name, _)| name.to_lowercase()))
}

fn bound(number: Option<Number>) -> Data {
    match number {
        Some(number @ Number::Nanos(_)) => text(number.to_string()),
        Some(number) if number.to_f64().is_finite() => Data::Number(number.to_string()),
        _ => Data::Null,
    }
}

fn variable(variable: &'static Variable) -> Data {
    let ty = variable.ty();
    let data = |value| {
        if variable.flags().contains(Flags::SECRET) { Data::Null } else { convert_leaf(ty, &value) }
    };
    let range = |range: &convar_core::Range| {
        table([
            ("min", bound(range.min())),
            ("max", bound(range.max())),
            ("inclusive", Data::Bool(range.inclusive)),
        ])
    };
    table([
        ("name", text(variable.name())),
        ("type", text(ty.info.name())),
        ("kind", text(format!("{:?}", ty.kind()).to_lowercase())),
        ("value", data(variable.get_value())),
        ("default", data(variable.get_value_at(Layer::Default))),
        ("range", variable.range().map_or(Data::Null, range)),
        ("label", variable.label().map_or(Data::Null, text)),
        ("step", bound(variable.step())),
        ("logarithmic", Data::Bool(variable.is_logarithmic())),
        (
            "latch_group",
            Some(variable.latch_group()).filter(|group| !group.is_empty()).map_or(Data::Null, text),
        ),
        ("choices", texts(ty.choices())),
        ("flags", flags(variable.flags())),
        ("help", text(variable.help())),
    ])
}

fn command(command: &Signature) -> Data {
    table([
        ("name", text(&*command.name)),
        ("aliases", texts(command.aliases.iter().copied())),
        ("usage", text(command.format_usage())),
        ("flags", flags(command.flags)),
        ("help", text(&*command.help)),
        ("example", text(&*command.example)),
    ])
}
