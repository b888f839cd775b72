//! Saves into a TOML file, by splicing the text at the parser's spans.
//!
//! A *pair* is one `key = value` of the text. A *container* is a table that has pairs of its own in
//! the text: the root, a table with a header, or an inline table. A dotted table's pairs lie in the
//! nearest container above it.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use convar_core::{Data, Result};
use toml_edit::{Document, Item, Key, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::plan::Plan;
use super::splice::Splices;
use super::tree::{Entries, KeyAction, Scope, Tracker};
use crate::document::toml::{convert_item, parse_document};
use crate::text::line_end;

/// The keys that lead from the root to a table.
type KeyPath = Vec<String>;

pub(super) fn edit(text: &str, plan: &Plan) -> Result<String> {
    let (splices, tracker) = (Splices::new(text), Tracker::new(plan));
    let mut editor = Editor { text, splices, tracker, removed_offsets: HashSet::new() };
    editor.edit_table(parse(text)?.as_item(), &Scope::ROOT, &[], false);
    let mut additions = editor.tracker.finish();
    additions.retain(|(_, entries)| !entries.is_empty());
    let mut new_text = editor.splices.finish();
    if !additions.is_empty() {
        // Removals may have deleted tables, so the positions come from a second parse.
        new_text = insert_entries(&new_text, additions)?;
    }
    // This fails if a new key is already defined as a value of another kind.
    parse(&new_text)?;
    Ok(new_text)
}

fn parse(text: &str) -> Result<Document<&str>> {
    parse_document(text).map_err(|error| error.to_located_error(text))
}

/// Replaces and removes existing pairs.
struct Editor<'a> {
    text: &'a str,
    splices: Splices<'a>,
    tracker: Tracker<'a, KeyPath>,
    /// The offsets of the values that are to be removed from inline tables.
    removed_offsets: HashSet<usize>,
}

impl Editor<'_> {
    /// `is_inline` says whether `table` is, or lies in, an inline table.
    fn edit_table(&mut self, table: &Item, scope: &Scope, path: &[String], is_inline: bool) {
        self.tracker.enter(scope, path.to_vec());
        let Some(members) = table.as_table_like() else { return };
        let has_key = |name: &str| members.iter().any(|(key, _)| key.eq_ignore_ascii_case(name));
        for (key, item) in members.iter() {
            let is_table = item.is_table_like();
            match self.tracker.choose_action(scope, (key, is_table), &has_key) {
                KeyAction::Rename(new_key, data) => {
                    let key_span = members.key(key).and_then(Key::span);
                    if let Some((key_span, span)) = key_span.zip(get_value_span(item)) {
                        self.splices.replace(key_span, Key::new(new_key).to_string());
                        self.splices.replace(span, to_value(data).to_string());
                    } else {
                        self.remove_item(item, is_inline);
                        self.tracker.add_entry(path.to_vec(), new_key, data);
                    }
                }
                KeyAction::Keep => {}
                KeyAction::Enter(scope) => {
                    self.edit_table(item, &scope, &[path, &[key.into()]].concat(), item.is_value());
                }
                KeyAction::Remove => self.remove_item(item, is_inline),
                KeyAction::Set(data) if self.has_value(item, data) => {}
                KeyAction::Set(data) => match get_value_span(item) {
                    Some(span) => self.splices.replace(span, to_value(data).to_string()),
                    None => {
                        self.remove_item(item, is_inline);
                        self.tracker.add_entry(path.to_vec(), key, data);
                    }
                },
            }
        }
        if let Some(span) = get_value_span(table) {
            self.remove_inline_pairs(table, span);
        }
    }

    fn has_value(&self, item: &Item, data: &Data) -> bool {
        let old_data = convert_item(item, self.text).into_data();
        old_data.is_ok_and(|old_data| to_value(&old_data).to_string() == to_value(data).to_string())
    }

    fn remove_item(&mut self, item: &Item, is_inline: bool) {
        match (get_value_span(item), item) {
            (Some(span), _) if is_inline => _ = self.removed_offsets.insert(span.start),
            (Some(span), _) => {
                let line_start = self.text[..span.start].rfind('\n').map_or(0, |index| index + 1);
                self.splices.remove(line_start..span.end);
            }
            (None, Item::ArrayOfTables(tables)) => {
                tables.iter().for_each(|table| self.remove_table(table));
            }
            (None, Item::Table(table)) => self.remove_table(table),
            (None, _) => {
                for (_, child) in item.as_table_like().into_iter().flat_map(TableLike::iter) {
                    self.remove_item(child, is_inline);
                }
            }
        }
    }

    fn remove_table(&mut self, table: &toml_edit::Table) {
        if let Some(span) = table.span().filter(|_| !table.is_implicit() && !table.is_dotted()) {
            self.splices.remove(span.start..find_header_end(self.text, span.start));
        }
        table.iter().for_each(|(_, child)| self.remove_item(child, false));
    }

    /// Removes the pairs in `removed_offsets` from the inline `table`, with their commas.
    fn remove_inline_pairs(&mut self, table: &Item, table_span: Range<usize>) {
        let (mut previous_end, mut has_kept_pair) = (table_span.start + 1, false);
        for span in get_value_spans(table) {
            let is_removed = self.removed_offsets.contains(&span.start);
            let (comma, key_start) = self.find_comma_and_key(previous_end..span.start);
            if let Some(comma) = comma.filter(|_| is_removed || !has_kept_pair) {
                self.splices.replace(comma..comma + 1, "");
            }
            if is_removed {
                self.splices.remove(key_start..span.end);
            }
            (previous_end, has_kept_pair) = (span.end, has_kept_pair || !is_removed);
        }
        if let (Some(comma), _) = self.find_comma_and_key(previous_end..table_span.end)
            && !has_kept_pair
        {
            self.splices.replace(comma..comma + 1, "");
        }
    }

    /// The offsets of the comma and of the key in the `gap` between two values of an inline table.
    fn find_comma_and_key(&self, gap: Range<usize>) -> (Option<usize>, usize) {
        let mut comma = None;
        for token in Source::new(&self.text[gap.clone()]).lex() {
            let offset = gap.start + token.span().start();
            match token.kind() {
                TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment => {}
                TokenKind::Comma => comma = Some(offset),
                _ => return (comma, offset),
            }
        }
        (comma, gap.end)
    }
}

/// The end of the `[header]` that starts at `start`.
fn find_header_end(text: &str, start: usize) -> usize {
    let tokens = Source::new(&text[start..]).lex();
    let line = tokens.take_while(|token| token.kind() != TokenKind::Newline);
    let brackets = line.filter(|token| token.kind() == TokenKind::RightSquareBracket);
    start + brackets.last().map_or(0, |bracket| bracket.span().end())
}

/// The span of `item`, if it is the value of one pair.
fn get_value_span(item: &Item) -> Option<Range<usize>> {
    item.as_value().filter(|_| !is_dotted(item))?.span()
}

fn is_dotted(item: &Item) -> bool {
    item.as_table_like().is_some_and(TableLike::is_dotted)
}

/// The spans of the values of the pairs in `container`, in the order of the text.
fn get_value_spans(container: &Item) -> Vec<Range<usize>> {
    let (mut spans, mut tables) = (Vec::new(), vec![container]);
    while let Some(table) = tables.pop() {
        for (_, item) in table.as_table_like().into_iter().flat_map(TableLike::iter) {
            spans.extend(get_value_span(item));
            tables.extend(is_dotted(item).then_some(item));
        }
    }
    spans.sort_by_key(|span| span.start);
    spans
}

/// Adds each table's entries after the last pair of its container.
fn insert_entries(text: &str, additions: Vec<(KeyPath, Entries)>) -> Result<String> {
    let (document, line_end) = (parse(text)?, line_end(text));
    let mut containers = BTreeMap::<KeyPath, (&Item, Vec<String>)>::new();
    let mut new_tables = BTreeMap::<KeyPath, Vec<String>>::new();
    for (path, entries) in additions {
        let (container, depth) = find_container(document.as_item(), &path);
        let (container_path, key_prefix) = path.split_at(depth);
        let has_no_header =
            depth > 0 && container.as_table().is_some_and(|table| table.is_implicit());
        for (key, data) in entries {
            if let (Data::Map(members), []) = (&data, &*path) {
                let pairs = members.iter().map(|(key, data)| format_pair(&[], key, data));
                new_tables.entry(vec![key]).or_default().extend(pairs);
                continue;
            }
            let pairs = if has_no_header {
                new_tables.entry(container_path.into()).or_default()
            } else {
                &mut containers.entry(container_path.into()).or_insert((container, Vec::new())).1
            };
            pairs.push(format_pair(key_prefix, &key, &data));
        }
    }
    let mut splices = Splices::new(text);
    for (path, (container, pairs)) in containers {
        let last_value_end = get_value_spans(container).last().map(|span| span.end);
        let container_start = container.span().map_or(0, |span| span.start);
        let (offset, inserted) = match last_value_end {
            Some(end) if container.is_value() => (end, format!(", {}", pairs.join(", "))),
            None if container.is_value() => (container_start + 1, pairs.join(", ")),
            None if path.is_empty() && !document.is_empty() => (0, pairs.join(line_end) + line_end),
            _ => {
                let anchor = if path.is_empty() { text.trim_end().len() } else { container_start };
                let anchor = last_value_end.unwrap_or(anchor);
                let offset =
                    text[anchor..].find('\n').map_or(text.len(), |index| anchor + index + 1);
                let separator = get_line_separator(&text[..offset], line_end);
                (offset, [separator, &pairs.join(line_end), line_end].concat())
            }
        };
        splices.replace(offset..offset, inserted);
    }
    let mut new_text = splices.finish();
    for (path, pairs) in new_tables {
        new_text += get_line_separator(&new_text, line_end);
        new_text += if new_text.is_empty() { "" } else { line_end };
        new_text += &format!("[{}]{line_end}", format_key_path(&path));
        new_text.extend(pairs.iter().flat_map(|pair| [pair, line_end]));
    }
    Ok(new_text)
}

/// The last table on `path` that exists and is not dotted, and the number of keys that lead to it.
fn find_container<'a>(root: &'a Item, path: &[String]) -> (&'a Item, usize) {
    let (mut table, mut container) = (root, (root, 0));
    for (index, key) in path.iter().enumerate() {
        let Some(child) = table.as_table_like().and_then(|table| table.get(key)) else { break };
        table = child;
        if !is_dotted(child) {
            container = (child, index + 1);
        }
    }
    container
}

/// `line_end` if the last line of `text` is unterminated, and otherwise nothing.
fn get_line_separator(text: &str, line_end: &'static str) -> &'static str {
    if text.is_empty() || text.ends_with('\n') { "" } else { line_end }
}

fn format_key_path(keys: &[String]) -> String {
    keys.iter().map(|key| Key::new(key).to_string()).collect::<Vec<_>>().join(".")
}

fn format_pair(key_prefix: &[String], key: &str, data: &Data) -> String {
    format!("{} = {}", format_key_path(&[key_prefix, &[key.into()]].concat()), to_value(data))
}

/// TOML has no null and no integer above `i64::MAX`, so those become strings that load as them.
fn to_value(data: &Data) -> Value {
    match data {
        Data::Null => "none".into(),
        Data::Bool(boolean) => (*boolean).into(),
        // JSON's quoting is valid TOML, and keeps a string on one line with U+FFFD escaped.
        Data::Number(text) | Data::Text(text) => {
            data.to_string().parse().unwrap_or_else(|_| text.into())
        }
        Data::List(items) => items.iter().map(to_value).collect(),
        Data::Map(entries) => entries.iter().map(|(key, item)| (key, to_value(item))).collect(),
    }
}
