//! Commands that read and write files. They stay inside the config directory.

use convar_config::{ConfigFile, DataReader, Format, create_json_reader};
use convar_core::internal::words::quote_if_needed;
use convar_core::internal::{ErasedAccess, JsonWriter, registry, saving};
use convar_core::{Data, Error, ErrorKind, Flags, Layer, Result, quote};
use convar_macros::console_command;

use crate::call::Call;
use crate::command::arguments::Name;
use crate::interpreter::statement::halt;
use crate::path::place::Place;
use crate::persistence::autosave::save_now;
use crate::persistence::exec::exec_file;
use crate::persistence::export::get_formatter;
use crate::persistence::script_files::{create_not_found_error, resolve_script_file};
use crate::runtime::Runtime;
use crate::support::redaction::mask;

/// Runs a config file of any format. `.cfg` is added if the name has no extension.
#[console_command(item = EXEC, example = "exec practice")]
fn exec(call: &mut Call, file: Name) -> Result<()> {
    exec_file(call, &*resolve_script_file(call, &file)?)
}

/// Saves the player's file now, or writes the player's settings, binds and aliases to another cfg
/// file, without secrets.
#[console_command(item = WRITECONFIG, example = "writeconfig backup")]
fn writeconfig(call: &mut Call, file: Option<Name>) -> Result<()> {
    let file = file.map(|name| resolve_local_file(call, &name, "cfg")).transpose()?;
    let config = &call.runtime.files.config;
    match file.filter(|file| {
        config.player_file().is_none_or(|player_file| player_file.name() != file.name())
    }) {
        Some(file) => config.write(
            &require_format(file, Format::Cfg, "cfg")?,
            &format_settings(call.runtime),
            false,
        ),
        None => save_now(call.runtime, call.dispatcher),
    }
}

fn format_settings(runtime: &Runtime) -> String {
    let mut text = String::new();
    for (command, definitions) in [("bind", &runtime.binds), ("alias", &runtime.aliases)] {
        // A remote caller's script would run with local privilege when the file is read.
        for (name, definition) in
            definitions.by_name.iter_sorted().filter(|(_, definition)| !definition.is_remote)
        {
            let body = &*definition.script.text;
            if mask(body) == body {
                text += &format!("{command} {} {}\n", quote_if_needed(name), quote(body));
            }
        }
    }
    let mut variables = registry::list_all();
    variables
        .retain(|variable| saving::is_saved(variable) && !variable.flags().contains(Flags::SECRET));
    registry::sort_by_name(&mut variables);
    for variable in variables {
        let Some(value) = variable.get_entry(Layer::User).value else { continue };
        let literal = get_formatter(runtime).escape_words(&variable.ty().literal(&value));
        text += &format!("seta {} {literal}\n", variable.name());
    }
    text
}

/// Writes a place to a JSON file. Secret and opaque members are left out.
#[console_command(item = SAVE, example = "save bots bots.json")]
fn save(call: &mut Call, mut place: Place, file: Name) -> Result<()> {
    call.check_known(&place)?;
    let file = resolve_json_file(call, &file)?;
    let mut writer = JsonWriter::new(true);
    if place.has_wildcard() {
        let mut matches = place.get_matches();
        writer.begin_container(None, false);
        while let Some(place) = matches.next(call.state)? {
            place.export_json(call.state, &mut writer)?;
        }
        writer.end_container();
    } else {
        place.export_json(call.state, &mut writer)?;
    }
    writer.text.push('\n');
    call.runtime.files.config.write(&file, &writer.text, false)
}

/// Sets a place from a JSON file, all or nothing. Needs the `json` feature.
#[console_command(item = LOAD, example = "load bots bots.json")]
fn load(call: &mut Call, mut place: Place, file: Name) -> Result<()> {
    call.check_known(&place)?;
    read_json(call, &file, &mut |call, reader| {
        if !place.has_wildcard() {
            return call.writer().import_stream(&mut place, reader);
        }
        match (place.collect_matches(call.state)?, reader.read_data()?) {
            (places, Data::List(items)) if places.len() == items.len() => {
                let mut pairs = places.into_iter().zip(&items);
                pairs.try_for_each(|(mut place, item)| call.writer().import(&mut place, item))
            }
            (places, _) => {
                Err(Error::expected(format_args!("a list of {} values", places.len()))
                    .about(&place))
            }
        }
    })
}

/// Appends the contents of a JSON file to a list or map, all or nothing. Needs the `json` feature.
#[console_command(item = CONCATLOAD, example = "concatload bots bots.json")]
fn concatload(call: &mut Call, mut place: Place, file: Name) -> Result<()> {
    call.check_known(&place)?;
    read_json(call, &file, &mut |call, reader| {
        call.writer().append(&mut place, reader.read_data()?)
    })
}

/// Start-up may `exec` any file in the directory, so one may hold secrets, and runs with local privilege.
pub(super) fn resolve_local_file(
    call: &Call,
    name: &str,
    default_extension: &str,
) -> Result<ConfigFile> {
    call.require_local().map_err(|error| error.about(name))?;
    call.runtime.files.config.command_file(name, default_extension)
}

fn resolve_json_file(call: &Call, name: &str) -> Result<ConfigFile> {
    require_format(resolve_local_file(call, name, "json")?, Format::Json, "json")
}

pub(super) fn require_format(
    file: ConfigFile,
    format: Format,
    extension: &str,
) -> Result<ConfigFile> {
    if file.format() != format {
        return Err(Error::new(
            ErrorKind::File,
            format_args!("this command takes only a .{extension} file"),
        )
        .about(file.name()));
    }
    Ok(file)
}

/// Calls `import` with a cursor at the value in the file `name`.
fn read_json(
    call: &mut Call,
    name: &str,
    import: &mut dyn FnMut(&mut Call, &mut dyn DataReader) -> Result<()>,
) -> Result<()> {
    let (config, file) = (&call.runtime.files.config, resolve_json_file(call, name)?);
    if config.is_named(&file) {
        // Loading it into a map would show the secrets in it.
        return Err(Error::new(ErrorKind::Denied, "is a config file, which only `exec` reads")
            .about(file.name()));
    }
    let text = config.read(&file)?.ok_or_else(|| create_not_found_error(&file))?;
    call.runtime.budget.add_script_bytes(text.len()).map_err(|error| halt(call, error))?;
    let mut reader = create_json_reader(&text).map_err(|error| error.about(file.name()))?;
    import(call, &mut *reader).map_err(|error| error.in_source(name))
}
