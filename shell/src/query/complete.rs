//! Completion: commands, names, members, keys, choices and files.

use std::fmt;
use std::ops::Range;

use convar_config::{Syntax, split};
use convar_core::internal::walk::Step;
use convar_core::internal::words::{bare_len, quote_if_needed, trim_start};
use convar_core::internal::{Completer as GameCompleter, catch_panic, excerpt, names, registry};
use convar_core::{Flags, Kind, Printable, Words};

use super::view::{View, read_metadata};
use crate::call::Dispatcher;
use crate::call::signature::{Completion, Signature};
use crate::expr::operator::{parse_assignment, starts_with_operator_word};
use crate::path::parse::parse_literal_place;
use crate::path::place::Place;
use crate::runtime::Runtime;
use crate::state::roots::State;
use crate::support::name_map::sort_names;
use crate::support::redaction::mask;

/// Each candidate costs the formatting of a value.
pub const MAX_CANDIDATES: usize = 200;
/// How many of a collection's children are looked at.
const MAX_CHILDREN: usize = 10_000;

const MAX_DEPTH: usize = 8;

/// A word that could stand at the cursor. It displays as that word.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The word.
    pub word: String,
    /// The bytes of the line that it replaces.
    pub span: Range<usize>,
    /// The current value of what it names, unless that is a secret.
    pub value: Option<String>,
    /// Its label, and the first line of its help.
    pub help: String,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.word)
    }
}

struct Completer<'a> {
    runtime: &'a Runtime,
    commands: &'a dyn Dispatcher,
    state: &'a dyn State,
    prefix: &'a str,
    line: &'a str,
    cursor: usize,
    candidates: Vec<Candidate>,
    /// How many commands the statement at hand is an argument of.
    depth: usize,
}

/// The candidates for the word at the end of `line`.
pub fn complete_line(
    runtime: &Runtime,
    commands: &dyn Dispatcher,
    state: &dyn State,
    line: &str,
) -> Vec<Candidate> {
    let last = split(line, Syntax::Typed).last();
    let statement = match last.map(|last| (&line[last.start..], trim_start(&line[last.end..]))) {
        Some((statement, "")) => statement,
        Some((_, after)) if after.trim_end().ends_with([';', '\n']) => "",
        None if trim_start(line).is_empty() => "",
        // The cursor is in a comment.
        _ => return Vec::new(),
    };
    let mut completer = Completer {
        runtime,
        commands,
        state,
        prefix: "",
        line,
        cursor: line.len(),
        candidates: Vec::new(),
        depth: 0,
    };
    completer.complete_statement(statement);
    completer.candidates.truncate(MAX_CANDIDATES);
    completer.candidates
}

/// The path that `text` ends with. An open `[` belongs to it unless an expression has begun there.
fn get_trailing_path(text: &str) -> &str {
    let (mut starts, mut is_quoted) = (vec![0], false);
    for (index, c) in text.char_indices() {
        match c {
            '"' if starts.len() > 1 => is_quoted = !is_quoted,
            _ if is_quoted
                || c.is_alphanumeric()
                || "_.:".contains(c)
                || (c == '-' && text[..index].ends_with(['.', '['])) => {}
            '[' => starts.push(starts[starts.len() - 1]),
            ']' if starts.len() > 1 => drop(starts.pop()),
            '*' if text[..index].ends_with(['.', '[']) => {}
            _ => starts.last_mut().into_iter().for_each(|start| *start = index + c.len_utf8()),
        }
    }
    &text[starts[starts.len() - 1]..]
}

fn format_help(label: Option<&str>, help: &str) -> String {
    match (label, help) {
        (Some(label), "") => label.into(),
        (Some(label), help) => format!("{label}: {help}"),
        (None, help) => help.into(),
    }
}

impl<'a> Completer<'a> {
    fn add_candidate(&mut self, word: &str, help: &str, value: impl FnOnce() -> Option<String>) {
        if names::starts_with(word, self.prefix) && self.candidates.len() < 4 * MAX_CANDIDATES {
            self.candidates.push(Candidate {
                word: word.into(),
                span: self.cursor - self.prefix.len()..self.cursor,
                value: value().map(|value| Printable(&excerpt(&value)).to_string()),
                help: help.lines().next().unwrap_or_default().into(),
            });
        }
    }

    fn add_words(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) {
        words.into_iter().for_each(|word| {
            self.add_candidate(&Printable(word.as_ref()).to_string(), "", || None)
        });
    }

    /// Adds the candidates that a `complete` function lists. A panic in it yields none.
    fn add_game_words(&mut self, completer: GameCompleter) {
        let state = self.state;
        let words = catch_panic(|| Ok(completer(&|root| state.find_root(root))));
        for word in words.unwrap_or_default() {
            let word = Printable(&word).to_string();
            let (literal, start) = (quote_if_needed(&word), self.cursor - self.prefix.len());
            // The candidate replaces an opening quote too, since it has its own.
            let start = start - usize::from(self.line[..start].ends_with('"'));
            if names::starts_with(&word, self.prefix) && self.candidates.len() < MAX_CANDIDATES {
                let (word, span) = (literal.into(), start..self.cursor);
                self.candidates.push(Candidate { word, span, value: None, help: String::new() });
            }
        }
    }

    fn complete_statement(&mut self, text: &'a str) {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return;
        }
        let (first, arguments) = text.split_at(bare_len(text.as_bytes()));
        let command = self.commands.find_command(first).filter(|_| !arguments.is_empty());
        self.prefix = text.rsplit([' ', '\t', '"']).next().unwrap_or(text);
        if let Some(command) = command {
            return self.complete_arguments(command, trim_start(arguments));
        }
        if arguments.is_empty()
            && (get_trailing_path(text).len() == text.len() || text.starts_with(['+', '-']))
        {
            return self.complete_first_word(text);
        }
        let (target, value) = text.split_at(text.find([' ', '=']).unwrap_or(text.len()));
        self.complete_value(
            target.trim_end_matches(|c: char| c.is_ascii_punctuation() && c != ']'),
            trim_start(value),
        );
    }

    fn complete_first_word(&mut self, text: &'a str) {
        self.prefix = text;
        self.complete_commands();
        self.complete_aliases();
        self.complete_places(text);
    }

    fn complete_arguments(&mut self, command: &Signature, text: &'a str) {
        let (mut rest, mut target) = (text, "");
        for param in command.params.iter() {
            let word_len = Words::typed(rest).iter().next().map_or(0, |word| word.source.len());
            let is_at_cursor =
                word_len == rest.len() || get_trailing_path(rest).len() == rest.len();
            let is_last = std::ptr::eq(param, &command.params[command.params.len() - 1]);
            match (param.completion, &*param.name) {
                _ if let Some(completer) = param.completer.filter(|_| is_at_cursor || is_last) => {
                    return self.add_game_words(completer);
                }
                (Completion::Rest, "command") if rest.starts_with('"') => {
                    return self.complete_script(&rest[1..]);
                }
                (Completion::Rest, "command") => return self.complete_statement(rest),
                (Completion::Rest, "file") if is_at_cursor => return self.complete_files(),
                (Completion::Rest, _) if !target.is_empty() => {
                    return self.complete_value(target, rest);
                }
                (Completion::Rest | Completion::Expression, _) => {
                    return self.complete_places(get_trailing_path(rest));
                }
                (Completion::Place, _) if is_at_cursor => {
                    return self.complete_places(get_trailing_path(rest));
                }
                (Completion::Choices(ty), "file") if is_at_cursor && ty.is_textual() => {
                    return self.complete_files();
                }
                (Completion::Choices(ty), _) if is_at_cursor || ty.kind() == Kind::List => {
                    return self.add_words(ty.choices());
                }
                (Completion::ByName, name) if is_at_cursor => return self.complete_by_name(name),
                (Completion::Place, _) => target = &rest[..word_len],
                _ => {}
            }
            rest = trim_start(&rest[word_len..]);
        }
    }

    fn complete_script(&mut self, script: &'a str) {
        self.complete_statement(trim_start(script.rsplit(';').next().unwrap_or(script)));
    }

    fn complete_by_name(&mut self, param: &str) {
        let runtime = self.runtime;
        match param {
            "file" => self.complete_files(),
            "key" => self.add_words(runtime.binds.by_name.iter_sorted().map(|(key, _)| key)),
            "scope" => {
                self.add_words(runtime.scopes.iter().map(|scope| quote_if_needed(&scope.name)))
            }
            "alias" => self.complete_aliases(),
            "snapshot" => self.add_words(runtime.snapshots.iter_sorted().map(|(name, _)| name)),
            "pattern" | "variable" | "selector" => self.complete_variables(),
            "command" => self.complete_commands(),
            "name" => self.complete_first_word(self.prefix),
            _ => {}
        }
    }

    /// What follows a place: one of its choices, or after an assignment, an expression too.
    fn complete_value(&mut self, target: &str, text: &'a str) {
        let view = parse_literal_place(&self.runtime.fields, self.state, target)
            .and_then(|mut place| View::new(self.runtime, self.state, &mut place));
        if view.as_ref().is_ok_and(|view| view.flags.contains(Flags::SECRET)) {
            return;
        }
        let is_expression = parse_assignment(text).is_some() || starts_with_operator_word(text);
        if let Some(completer) = view.as_ref().ok().and_then(|view| view.completer) {
            self.add_game_words(completer);
        }
        self.prefix = get_trailing_path(text);
        self.add_words(view.map(|view| view.choices).unwrap_or_default());
        if is_expression {
            self.complete_places(self.prefix);
        }
    }

    fn complete_commands(&mut self) {
        let commands = self.commands.list_commands().into_iter();
        let commands = commands.filter(|(name, command)| {
            names::starts_with(name, self.prefix)
                && command.is_listed(self.state)
                && command.find_old_name(name).is_none()
        });
        let mut names: Vec<_> = commands.map(|(name, _)| name).collect();
        sort_names(&mut names);
        for name in names {
            self.add_candidate(
                name,
                self.commands.find_command(name).map_or("", |command| &command.help),
                || None,
            );
        }
    }

    fn complete_aliases(&mut self) {
        for (name, alias) in self.runtime.aliases.by_name.iter_sorted() {
            self.add_candidate(name, "", || Some(mask(&alias.script.text).into()));
        }
    }

    fn complete_files(&mut self) {
        self.add_words(
            self.runtime.files.config.list(self.prefix).iter().map(|file| quote_if_needed(file)),
        );
    }

    fn complete_variables(&mut self) {
        let (sorted, prefix) = (registry::list_sorted(), self.prefix);
        let start =
            sorted.partition_point(|variable| names::compare(variable.name(), prefix).is_lt());
        let matching = sorted[start..]
            .iter()
            .take_while(|variable| names::starts_with(variable.name(), prefix));
        for variable in matching
            .filter(|variable| !variable.flags().contains(Flags::HIDDEN))
            .take(MAX_CANDIDATES)
        {
            let mut text = String::new();
            let help = format_help(variable.label(), variable.help());
            self.add_candidate(variable.name(), &help, || {
                variable.get_into(&mut text).ok().map(|()| text)
            });
        }
    }

    fn complete_places(&mut self, path: &'a str) {
        self.prefix = path;
        self.complete_variables();
        let (table, state) = (&self.runtime.fields, self.state);
        for (name, fields) in table.iter_sorted() {
            let value = || parse_literal_place(table, state, name).ok()?.format_masked(state).ok();
            self.add_candidate(name, fields[0].help, value);
        }
        let open_bracket = path.rfind('[').filter(|open| !path[*open..].contains(']'));
        let parent_text = &path[..open_bracket.or(path.rfind('.')).unwrap_or(0)];
        let Ok(mut parent) = parse_literal_place(table, state, parent_text) else { return };
        parent
            .steps
            .iter_mut()
            .filter(|step| matches!(step, Step::All))
            .for_each(|step| *step = Step::Index(0));
        if parent.get_flags(state).is_ok_and(|flags| !flags.contains(Flags::SECRET)) {
            self.complete_members(&mut parent, parent_text, open_bracket.is_some());
        }
        if let Some(open) = open_bracket.filter(|_| self.candidates.is_empty()) {
            self.complete_places(&path[open + 1..]);
        }
    }

    fn complete_members(&mut self, parent: &mut Place, parent_text: &str, is_in_brackets: bool) {
        for step in parent.list_children(self.state, MAX_CHILDREN).unwrap_or_default() {
            let word = match (&step, step.text()) {
                (Step::Key(_), key) if is_in_brackets => {
                    format!("{parent_text}[{}]", convar_core::quote(&key))
                }
                (Step::Element(_) | Step::Identified { .. }, index) if !is_in_brackets => {
                    format!("{parent_text}.{index}")
                }
                _ => format!("{parent_text}{step}"),
            };
            let help = step.member().map_or("", |member| member.help);
            let (mut child, state) = (parent.to_child(step), self.state);
            if names::starts_with(word.trim_start_matches('.'), self.prefix)
                && child.get_flags(state).is_ok_and(|flags| !flags.contains(Flags::HIDDEN))
            {
                let label =
                    read_metadata(state, &mut child).ok().and_then(|metadata| metadata.label);
                self.add_candidate(word.trim_start_matches('.'), &format_help(label, help), || {
                    child.read_leaf(state, |leaf| leaf.ty.text(&leaf.value())).ok()
                });
            }
        }
    }
}
