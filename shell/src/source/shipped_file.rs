//! Bakes values into a base file or a preset, or into a file that one of those runs.

use std::cell::RefCell;

use convar_config::{
    Config, Dialect, Effect, Form, Format, Language, PresetName, SavedValue, Section, Setting,
    Statement, Syntax, split, strip_description,
};
use convar_core::internal::presets::find_preset_name;
use convar_core::internal::words::{first_word, starts_quote, trim_start};
use convar_core::internal::{ErasedAccess, Value, registry};
use convar_core::{Data, Error, ErrorKind, Layer, Origin, Result, Variable, Words, quote};
use convar_source::Baked;

use super::bake::Request;
use crate::call::Call;
use crate::command::arguments::Rest;
use crate::path::data::convert_leaf;
use crate::persistence::language::CfgLanguage;
use crate::persistence::presets::parse_selection;
use crate::query::difference::{find_shipped_layer, get_shipped_value};
use crate::stores::presets::PresetKey;
use crate::support::cfg_text::format_words;

/// Replaces the file `name` once. The result at an index is an error if that value is unchanged.
pub fn bake_into_file(call: &Call, name: &str, requests: &[Request]) -> Vec<Result<Baked>> {
    let (config, results) = (&call.runtime.files.config, RefCell::new(Vec::new()));
    let language = &CfgLanguage::new(call.dispatcher, &call.runtime.effects.records);
    let result = config.edit_shipped_file(name, &|format, text| {
        let mut editor = Editor { config, language, name, format, text: text.into() };
        results.replace(requests.iter().map(|request| editor.bake_value(request)).collect());
        editor.text
    });
    match result {
        Ok(()) => results.take(),
        Err(error) => requests.iter().map(|_| Err(error.clone())).collect(),
    }
}

/// The line that was edited, and the whole new text.
type Edit = (u32, String);

struct Editor<'e> {
    config: &'e Config,
    language: &'e dyn Language,
    name: &'e str,
    format: Format,
    text: String,
}

impl Editor<'_> {
    fn bake_value(&mut self, request @ (variable, value): &Request) -> Result<Baked> {
        let layer = find_shipped_layer(variable);
        let preset = find_preset_name(variable).filter(|_| layer == Layer::Preset);
        let (line, text) = match (self.format, variable.get_entry(layer).origin) {
            (Format::Cfg, Origin::File(_, line)) => {
                match self.edit_preset_statement(preset, request)? {
                    Some(edit) => edit,
                    // A file that a preset runs has ordinary statements.
                    None => self.edit_script(self.config, &self.text, Some(line), request)?,
                }
            }
            _ => self.edit_setting(preset, request)?,
        };
        self.text = text;
        let (ty, file, line) = (variable.ty(), self.name.into(), line as usize);
        Ok(Baked { file, line, old: ty.text(&get_shipped_value(variable)), new: ty.text(value) })
    }

    fn create_error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::File, format_args!("{} {message}", self.name))
    }

    /// Fails unless `stated`, the file's value, is the shipped one.
    fn check_stated(&self, variable: &Variable, stated: Option<Value>) -> Result<()> {
        let (ty, shipped) = (variable.ty(), variable.ty().text(&get_shipped_value(variable)));
        match stated.map(|stated| ty.text(&stated)) {
            Some(stated) if stated == shipped => Ok(()),
            Some(stated) => Err(self.create_error(format_args!(
                "has {stated} and not the loaded value {shipped}: it was edited, or also sets a part"
            ))),
            None => Err(self.create_error("computes the value, sets it by an old name, or no longer sets it")),
        }
    }

    /// Rewrites the last statement of `script` that sets the variable, in the dialect of `config`.
    /// `loaded_line` is where the value was loaded from, which an edit may have moved since.
    fn edit_script(
        &self,
        config: &Config,
        script: &str,
        loaded_line: Option<u32>,
        (variable, value): &Request,
    ) -> Result<Edit> {
        let statements: Vec<_> = split(script, Syntax::File(config.cfg_dialect())).collect();
        let is_variable = |name: &str| name.eq_ignore_ascii_case(variable.name());
        let mut found = None;
        for (index, statement) in statements.iter().enumerate() {
            match self.language.get_effect(&statement.text) {
                Effect::Sets { section: Section::Variable, name, value, .. }
                    if is_variable(&name) =>
                {
                    found = Some((index, value))
                }
                Effect::Modifies(name) if is_variable(&name) => found = None,
                // An alias or a game's command wrote it last.
                Effect::Unknown { .. } if Some(statement.line) == loaded_line => {
                    found.take_if(|(index, _)| statements[*index].line < statement.line);
                }
                _ => {}
            }
        }
        let (ty, (index, old_words)) = (variable.ty(), found.unwrap_or_default());
        let assignment = format!("name {old_words}");
        let is_darkplaces = config.cfg_dialect() == Dialect::DarkPlaces;
        let assignment = if is_darkplaces { strip_description(&assignment) } else { &assignment };
        let stated = found.and_then(|_| ty.parse(Words::typed(&assignment["name ".len()..])).ok());
        self.check_stated(variable, stated)?;
        let literal =
            if old_words.starts_with('"') { ty.literal(value) } else { format_words(ty, value) };
        let language = InPlaceLanguage {
            inner: self.language,
            is_expression: literal.parse().is_ok_and(f64::is_finite)
                || literal.parse::<bool>().is_ok(),
            script: None,
        };
        replace_statement(config, (script, &statements, index), (variable, literal), &language)
    }

    /// Rewrites the script of the last statement that defines `preset`, if the file has one.
    fn edit_preset_statement(
        &self,
        preset: Option<PresetKey>,
        request: &Request,
    ) -> Result<Option<Edit>> {
        let statements: Vec<_> =
            split(&self.text, Syntax::File(self.config.cfg_dialect())).collect();
        let found = statements.iter().enumerate().rev().find_map(|(index, statement)| {
            let (command, rest) = first_word(&statement.text)?;
            let (selector, rest) = first_word(rest)?;
            let (value, script) = first_word(rest)?;
            (command.text.eq_ignore_ascii_case("preset")
                && is_preset(&preset, &selector.text, &value.text))
            .then(|| (index, trim_start(script)))
        });
        let Some((index, words)) = found else { return Ok(None) };
        // Writing the script back would escape its `$name`.
        if self.config.cfg_dialect() == Dialect::DarkPlaces && words.contains('$') {
            return Err(self.create_error("has a `$` in the preset's script"));
        }
        let (_, script) =
            self.edit_script(&Config::default(), &Rest(words).script(), None, request)?;
        let literal = if starts_quote(words.as_bytes()) || script.contains(['"', '$']) {
            quote(&script)
        } else {
            script
        };
        let language = InPlaceLanguage {
            inner: self.language,
            is_expression: false,
            script: Some((request.0.name(), words.len())),
        };
        replace_statement(
            self.config,
            (&self.text, &statements, index),
            (request.0, literal),
            &language,
        )
        .map(Some)
    }

    /// [`Editor::edit_script`] for the other formats.
    fn edit_setting(&self, preset: Option<PresetKey>, (variable, value): &Request) -> Result<Edit> {
        let (ty, found) = (variable.ty(), self.find_setting(&self.text, &preset, variable));
        self.check_stated(variable, found.clone().and_then(|(.., stated)| stated))?;
        let (line, key, _) = found.unwrap_or_default();
        let data = match self.format {
            Format::Ini | Format::Torque => Data::Text(ty.text(value)),
            _ => convert_leaf(ty, value),
        };
        let saved = SavedValue { literal: ty.literal(value), data };
        let text =
            self.config.replace_value((self.format, &self.text), &key, saved, self.language)?;
        match self.find_setting(&text, &preset, variable) {
            Some((.., Some(stated))) if ty.text(&stated) == ty.text(value) => Ok((line, text)),
            _ => Err(self.create_error("would not state the new value after the edit")),
        }
    }

    /// The line, the dotted key and the value of the setting of `variable` in `text`. That in the
    /// table of `preset` takes precedence.
    fn find_setting(
        &self,
        text: &str,
        preset: &Option<PresetKey>,
        variable: &Variable,
    ) -> Option<(u32, String, Option<Value>)> {
        let is_declared = |name: &str| registry::find(name).is_ok_and(Variable::is_declared);
        let settings = self.format.settings(text, &is_declared).into_iter().filter_map(|item| {
            let (table, setting) = match item.setting.ok()? {
                Setting::Preset(PresetName { selector, value }, member)
                    if is_preset(preset, &selector, &value) =>
                {
                    (format!("preset.{selector}.{value}."), member?.ok()?)
                }
                setting => (String::new(), setting),
            };
            let Setting::Variable(name, data) = setting else { return None };
            name.eq_ignore_ascii_case(variable.name()).then_some((item.line, table, data))
        });
        let (line, table, data) = settings.max_by_key(|(_, table, _)| !table.is_empty())?;
        let ty = variable.ty();
        Some((
            line,
            table + variable.name(),
            data.as_words(ty.kind(), |words| ty.parse(words)).ok(),
        ))
    }
}

/// Whether the words `selector` and `value` name `preset`.
fn is_preset(preset: &Option<PresetKey>, selector: &str, value: &str) -> bool {
    preset.is_some()
        && parse_selection(selector, value).is_ok_and(|(selector, value)| {
            *preset == Some((selector.name(), selector.ty().text(&value)))
        })
}

/// Gives the statement at `index` of `script` the value `literal`. The saver gets only that statement
/// and the comments after it, so it edits in place and appends nothing.
fn replace_statement(
    config: &Config,
    (script, statements, index): (&str, &[Statement], usize),
    (variable, literal): (&Variable, String),
    language: &dyn Language,
) -> Result<Edit> {
    let (start, end) = (
        statements[index].start,
        statements.get(index + 1).map_or(script.len(), |next| next.start),
    );
    let saved = SavedValue { literal, data: Data::Null };
    let edited = config.replace_value(
        (Format::Cfg, &script[start..end]),
        variable.name(),
        saved,
        language,
    )?;
    Ok((statements[index].line, [&script[..start], &edited, &script[end..]].concat()))
}

/// Makes the saver keep `name = value` where it can, and never write `seta`, which would mark the
/// variable for saving.
struct InPlaceLanguage<'l> {
    inner: &'l dyn Language,
    /// Whether the new value's literal is also an expression.
    is_expression: bool,
    /// For a `preset` statement, the variable's name and the length of the script, which counts as its value.
    script: Option<(&'static str, usize)>,
}

impl Language for InPlaceLanguage<'_> {
    fn get_effect<'a>(&self, statement: &'a str) -> Effect<'a> {
        if let Some((name, length)) = self.script {
            let value = &statement[statement.len() - length..];
            return Effect::Sets {
                section: Section::Variable,
                name: name.into(),
                value,
                form: Form::Command,
            };
        }
        match self.inner.get_effect(statement) {
            Effect::Sets { section, name, value, form: Form::Expression } if self.is_expression => {
                Effect::Sets { section, name, value, form: Form::Bare }
            }
            effect => effect,
        }
    }

    fn get_command(&self, _: Section, _: bool) -> &str {
        "set"
    }

    fn get_rollback_command(&self) -> &str {
        self.inner.get_rollback_command()
    }
}
