//! The settings of a TOML or JSON document, whose tables nest into dotted names.

use convar_core::internal::limits;
use convar_core::{Data, Error, ErrorKind, Result};

use super::setting::{Entry, PresetName, Setting, create_syntax_error};
use crate::document::parse_error::ParseError;
use crate::document::tree::{Member, Node};
use crate::invisible::check_name;
use crate::keys::canonical_key;
use crate::section::Section;
use crate::text::check_decoded;

pub(super) fn read_entries(
    root: Result<Vec<Member>, ParseError>,
    is_variable: &dyn Fn(&str) -> bool,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    match root {
        Ok(members) => flatten_table(members, "", is_variable, &mut entries),
        Err(error) => entries.push((error.offset, Err(Error::new(ErrorKind::File, error.reason)))),
    }
    entries
}

fn flatten_table(
    members: Vec<Member>,
    prefix: &str,
    is_variable: &dyn Fn(&str) -> bool,
    entries: &mut Vec<Entry>,
) {
    for Member { key, offset, value } in members {
        let name = format!("{prefix}{key}");
        match (value, Section::from_table_name(&name)) {
            (Node::Table(inner), section @ (Section::Bind | Section::Alias)) => {
                let to_entry = |member: Member| (member.offset, read_script(section, member));
                entries.extend(inner.into_iter().map(to_entry));
            }
            (value, _) if let Some(preset) = parse_preset_name(&name, &value, is_variable) => {
                read_preset(preset, (offset, value), is_variable, entries);
            }
            (Node::Table(inner), _)
                if name.len() <= limits::MAX_NAME_BYTES && !is_variable(&name) =>
            {
                flatten_table(inner, &(name + "."), is_variable, entries);
            }
            (value, _) => {
                let setting = value.into_data().and_then(|data| Setting::for_variable(&name, data));
                entries.push((offset, setting));
            }
        }
    }
}

/// The preset whose table is called `name`: `preset.SELECTOR.VALUE`, where both may contain dots. A
/// variable of the game that has such a name keeps it.
fn parse_preset_name(
    name: &str,
    node: &Node,
    is_variable: &dyn Fn(&str) -> bool,
) -> Option<PresetName> {
    let (table, path) = name.split_once('.')?;
    if !table.eq_ignore_ascii_case("preset")
        || name.len() > limits::MAX_NAME_BYTES
        || is_variable(name)
    {
        return None;
    }
    let mut splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    // A table of values that belong to no variable is a preset whose selector is unknown.
    let is_value = |member: &Member| {
        matches!(member.value, Node::Value(_)) && !is_variable(&format!("{name}.{}", member.key))
    };
    let has_values = || matches!(node, Node::Table(members) if members.iter().any(is_value));
    let known = splits.clone().find(|(selector, _)| is_variable(selector));
    let (selector, value) =
        known.or_else(|| splits.next().filter(|_| !is_variable(path) && has_values()))?;
    Some(PresetName { selector: selector.into(), value: value.into() })
}

fn read_preset(
    name: PresetName,
    (offset, node): (usize, Node),
    is_variable: &dyn Fn(&str) -> bool,
    entries: &mut Vec<Entry>,
) {
    entries.push((offset, Ok(Setting::Preset(name.clone(), None))));
    let mut members = Vec::new();
    match node {
        Node::Table(inner) => flatten_table(inner, "", is_variable, &mut members),
        Node::Value(_) => members
            .push((offset, Err(create_syntax_error("expected a table of the preset's values")))),
    }
    let wrap =
        |(offset, member)| (offset, Ok(Setting::Preset(name.clone(), Some(Box::new(member)))));
    entries.extend(members.into_iter().map(wrap));
}

/// Reads a member of the `bind` or `alias` table.
fn read_script(section: Section, Member { key, value, .. }: Member) -> Result<Setting> {
    check_decoded(&key)?;
    // A keyboard may have a key that types an invisible character.
    if section == Section::Alias || canonical_key(&key).is_err() {
        check_name(&key)?;
    }
    let body = match value.into_data()? {
        Data::Text(body) => Some(body),
        Data::Bool(false) | Data::Null => None,
        _ => return Err(create_syntax_error("expected a command in quotes, or false for none")),
    };
    Ok(if section == Section::Bind { Setting::Bind(key, body) } else { Setting::Alias(key, body) })
}
