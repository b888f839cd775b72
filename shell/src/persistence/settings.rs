//! Reads and writes the settings of the formats that are not the command language.

use convar_config::{ConfigFile, Format, Setting, convert_unreal_boolean};
use convar_core::internal::{SourceName, registry};
use convar_core::{Data, ErrorKind, Kind, Origin, Result, Variable, Words};

use crate::call::Call;
use crate::interpreter::renames::FileNames;
use crate::interpreter::set::store_undeclared;
use crate::path::parse::find_existing_place;

/// Settings or their errors, each with its file and line.
pub type LocatedSettings = Vec<(Origin, Result<Setting>)>;

pub fn read_settings(file: &ConfigFile, text: &str) -> LocatedSettings {
    let is_variable = |name: &str| registry::lookup_any(name).is_some_and(Variable::is_declared);
    let (source, items) =
        (SourceName::intern(file.name()), file.format().settings(text, &is_variable));
    items.into_iter().map(|item| (Origin::File(source, item.line), item.setting)).collect()
}

/// `settings` without those for an old name whose variable another one sets by its current name.
pub fn remove_superseded(mut settings: LocatedSettings) -> LocatedSettings {
    fn get_name((_, setting): &(Origin, Result<Setting>)) -> Option<&str> {
        if let Ok(Setting::Variable(name, _)) = setting { Some(name) } else { None }
    }
    let names = FileNames::new(settings.iter().filter_map(get_name));
    settings.retain(|setting| {
        !get_name(setting).is_some_and(|name| names.is_superseded(name, setting.0))
    });
    settings
}

pub fn set_from_data(call: &mut Call, name: &str, mut data: Data, format: Format) -> Result<()> {
    if registry::find_renamed(name).is_some_and(|(_, rename)| rename.convert.is_some()) {
        return data.as_words(Kind::Other, |words| {
            let old_text = words.text();
            let (variable, text) = registry::find_with_text(name, &old_text)?;
            call.writer().set_variable(variable, Words::verbatim(&text))
        });
    }
    if let Some(mut place) = find_existing_place(call, name)
        .filter(|place| place.variable().is_none_or(Variable::is_declared))
    {
        if let (Format::Ini, Data::Text(text)) = (format, &mut data)
            && let Some(digit) = convert_unreal_boolean(text)
            && place.get_leaf_type(call.state).is_ok_and(|ty| {
                ty.is_some_and(|ty| matches!(ty.kind(), Kind::Integer | Kind::Float))
            })
        {
            *text = digit.into();
        }
        let result = match place.whole_variable() {
            Some(variable) => data
                .as_words(variable.ty().kind(), |words| call.writer().set_variable(variable, words))
                .map_err(|error| error.about(name)),
            None => call.writer().import(&mut place, &data),
        };
        // `r.fog.density` may be a mod's variable, although `r.fog` is declared.
        if !result.as_ref().is_err_and(|error| {
            error.kind() == ErrorKind::UnknownName && error.suggestions().is_empty()
        }) {
            return result;
        }
    }
    let placeholder = store_undeclared(call, name, Words::typed(&data.literal()), false)?;
    if format == Format::Ini {
        registry::set_number_converter(placeholder, convert_unreal_boolean);
    }
    Ok(())
}
