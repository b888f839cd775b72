//! Saves into a JSON file, by splicing the text at the parser's spans.

use std::ops::Range;

use convar_core::{Data, Result};
use jsonc_parser::Scanner;
use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;

use super::plan::Plan;
use super::splice::{BLANKS, Splices, indent_start};
use super::tree::{Entries, KeyAction, Scope, Tracker};
use crate::document::json::{convert_value, parse_root};
use crate::text::line_end;

/// An object, and the last of its properties that stays.
type Table<'a> = (&'a Object<'a>, Option<&'a ObjectProp<'a>>);

pub(super) fn edit(text: &str, plan: &Plan) -> Result<String> {
    let line_end = line_end(text);
    let Some(root) = parse_root(text).map_err(|error| error.to_located_error(text))? else {
        let gap = if text.is_empty() || text.ends_with(['\n', '\r']) { "" } else { line_end };
        let seeded = format!("{text}{gap}{{}}{line_end}");
        return edit(&seeded, plan).map(|new| if new == seeded { text.into() } else { new });
    };
    let mut editor = Editor { text, line_end, splices: Splices::new(text) };
    let mut tracker = Tracker::new(plan);
    editor.walk(&root, &Scope::ROOT, &mut tracker);
    for (table, entries) in tracker.finish() {
        editor.close(table, &entries);
    }
    Ok(editor.splices.finish())
}

struct Editor<'a> {
    text: &'a str,
    line_end: &'static str,
    splices: Splices<'a>,
}

impl<'a> Editor<'a> {
    fn walk(&mut self, object: &'a Object, scope: &Scope, tracker: &mut Tracker<Table<'a>>) {
        let has_key = |name: &str| {
            object.properties.iter().any(|p| p.name.as_str().eq_ignore_ascii_case(name))
        };
        let action = |p: &ObjectProp| {
            tracker.choose_action(scope, (p.name.as_str(), p.value.as_object().is_some()), &has_key)
        };
        let actions: Vec<_> = object.properties.iter().map(action).collect();
        let last_kept = actions.iter().rposition(|action| !matches!(action, KeyAction::Remove));
        tracker.enter(scope, (object, last_kept.map(|at| &object.properties[at])));
        for (property, action) in object.properties.iter().zip(actions) {
            match (action, &property.value) {
                (KeyAction::Enter(scope), Value::Object(inner)) => {
                    self.walk(inner, &scope, tracker)
                }
                (KeyAction::Set(data), old)
                    if convert_value(old, self.text).into_data().as_ref() != Ok(data) =>
                {
                    self.splices.replace(old.start()..old.end(), data.to_string());
                }
                (KeyAction::Rename(new_key, data), old) => {
                    let name = &property.name;
                    self.splices.replace(name.start()..name.end(), quoted(new_key).to_string());
                    self.splices.replace(old.start()..old.end(), data.to_string());
                }
                (KeyAction::Remove, _) => self.remove(property),
                _ => {}
            }
        }
    }

    fn remove(&mut self, property: &ObjectProp) {
        let (start, mut end) = (property.name.start(), property.value.end());
        match self.comma_after(property) {
            Some(comma) if self.text[end..comma.start].trim().is_empty() => end = comma.end,
            Some(comma) => self.splices.replace(comma, ""),
            None => {}
        }
        self.splices.remove(start..end);
    }

    fn comma_after(&self, property: &ObjectProp) -> Option<Range<usize>> {
        let end = property.value.end();
        let mut scanner = Scanner::new(&self.text[end..], &Default::default());
        loop {
            match scanner.scan().ok()?? {
                Token::CommentLine(_) | Token::CommentBlock(_) => {}
                Token::Comma => {
                    return Some(end + scanner.token_start()..end + scanner.token_end());
                }
                _ => return None,
            }
        }
    }

    /// Adds `entries` at the end of an object, and puts its last comma right.
    fn close(&mut self, (object, last_kept): Table, entries: &Entries) {
        let trailing_comma = object.properties.last().and_then(|p| self.comma_after(p)).is_some();
        if let Some(last) = last_kept {
            match (self.comma_after(last), trailing_comma || !entries.is_empty()) {
                (Some(comma), false) => self.splices.replace(comma, ""),
                (None, true) => self.splices.replace(last.value.end()..last.value.end(), ","),
                _ => {}
            }
        }
        if entries.is_empty() {
            return;
        }
        let (brace, line_end) = (object.end() - 1, self.line_end);
        let own_line = indent_start(self.text, brace);
        if own_line.is_none() && last_kept.is_some() {
            let at = self.text[..brace].trim_end_matches(BLANKS).len();
            let inline = entries.iter().map(|(key, data)| format!(" {}: {data}", quoted(key)));
            return self.splices.replace(at..at, inline.collect::<Vec<_>>().join(","));
        }
        let indent_of = |at| indent_start(self.text, at).map(|start| &self.text[start..at]);
        let sibling = object.properties.first().and_then(|first| indent_of(first.name.start()));
        let indent = sibling.map_or(format!("{}  ", indent_of(brace).unwrap_or("")), String::from);
        let lines: Vec<_> =
            entries.iter().map(|(key, data)| format!("{}: {data:#}", quoted(key))).collect();
        let lines = lines.join(",\n").replace('\n', &format!("{line_end}{indent}"));
        let (at, opening) = own_line.map_or((brace, line_end), |start| (start, ""));
        self.splices.replace(at..at, format!("{opening}{indent}{lines}{line_end}"));
    }
}

fn quoted(key: &str) -> Data {
    Data::Text(key.into())
}
