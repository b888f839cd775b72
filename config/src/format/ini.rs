//! Unreal's ini files, of which only the sections that hold console variables are read.

use convar_core::{Data, Result};

use super::setting::{Entry, MAX_ENTRY_COUNT, Setting, create_syntax_error};
use crate::text::check_decoded;

/// The sections whose keys the engine applies as console variables, without `/Script/Engine.`.
const SECTIONS: [&str; 8] = [
    "ConsoleVariables",
    "SystemSettings",
    "Startup",
    "RendererSettings",
    "RendererOverrideSettings",
    "StreamingSettings",
    "GarbageCollectionSettings",
    "NetworkSettings",
];

/// `"1"` or `"0"` for a `word` that Unreal converts to that number: `True`, `Yes` and `On`, or
/// `False`, `No` and `Off`, in any case. Apply it to an ini value whose variable is a number.
pub fn convert_unreal_boolean(word: &str) -> Option<&'static str> {
    match &*word.to_ascii_lowercase() {
        "true" | "yes" | "on" => Some("1"),
        "false" | "no" | "off" => Some("0"),
        _ => None,
    }
}

pub(super) fn read_entries(text: &str) -> Vec<Entry> {
    let (mut entries, mut offset, mut is_in_section) = (Vec::new(), 0, true);
    for source in text.split_inclusive(['\n', '\r']) {
        let line = source.trim_matches(is_whitespace);
        if let Some(header) = line.strip_prefix('[') {
            let section = header.split_once(']').map(|(name, _)| name.trim_matches(is_whitespace));
            is_in_section = section.is_some_and(is_variable_section);
            if section.is_none() {
                entries.push((
                    offset,
                    Err(create_syntax_error("the section's name has no closing `]`")),
                ));
            }
        } else if is_in_section
            && !line.is_empty()
            && !line.starts_with([';', '#'])
            && !is_array_edit(line)
        {
            entries.push((offset, parse_setting(line)));
        }
        if entries.len() > MAX_ENTRY_COUNT {
            break;
        }
        offset += source.len();
    }
    if entries.is_empty() {
        let hint = format!("only these sections are read: {}", SECTIONS.join(", "));
        entries.push((0, Err(create_syntax_error("the file sets no variable").with_hint(hint))));
    }
    entries
}

fn is_whitespace(character: char) -> bool {
    character <= ' ' || character.is_whitespace() || character == '\u{feff}'
}

fn is_variable_section(section: &str) -> bool {
    let section = section.to_ascii_lowercase();
    let name = section.strip_prefix("/script/engine.").unwrap_or(&section);
    SECTIONS.iter().any(|known| known.eq_ignore_ascii_case(name))
        || name.ends_with("renderersettings")
}

/// Whether `line` edits an array of structs, as `+NetworkEmulationProfiles=(…)` does. Those are
/// properties of the section's class, not console variables.
fn is_array_edit(line: &str) -> bool {
    line.starts_with(['+', '-', '.']) && line.contains("=(") || line.starts_with('!')
}

fn parse_setting(line: &str) -> Result<Setting> {
    let (name, rest) =
        line.split_once('=').ok_or_else(|| create_syntax_error("expected `name=value`"))?;
    let value = extract_value(rest.trim_matches(is_whitespace));
    check_decoded(value)?;
    Setting::for_variable(name.trim_matches(is_whitespace), Data::Text(value.into()))
}

/// The value without its comment, and without quotes that hold all of it.
fn extract_value(text: &str) -> &str {
    if let Some((inside, after)) = text.strip_prefix('"').and_then(|rest| rest.split_once('"'))
        && (after.is_empty() || after.trim_start_matches(is_whitespace).starts_with([';', '#']))
    {
        return inside;
    }
    let mut marks = text.match_indices([';', '#']).map(|(at, _)| &text[..at]);
    marks
        .find(|before| before.ends_with(is_whitespace))
        .unwrap_or(text)
        .trim_end_matches(is_whitespace)
}
