//! Saves into a cfg file. A value is rewritten at the statement that takes effect; where a later
//! statement could undo that, it is appended, and the appended one is rewritten from then on.

use convar_core::Words;
use convar_core::internal::words::{first_word, quote_if_needed};

use super::analysis::{FileAnalysis, Occurrences, list_runnable};
use super::language::{Effect, Form, Language};
use super::plan::{PendingEntry, Plan, find_new_name};
use super::splice::{BLANKS, Splices};
use crate::section::Section;
use crate::split::darkplaces::strip_description;
use crate::split::fault::Fault;
use crate::split::split;
use crate::split::statement::Statement;
use crate::split::syntax::{Dialect, Syntax};
use crate::text::line_end;

/// What follows a `wait` runs when start-up is over, so changes go before it, and nothing after it
/// may revert them.
pub(super) fn edit(text: &str, plan: &Plan, language: &dyn Language, dialect: Dialect) -> String {
    let Some(end) = find_end_of_start_up(text, language, dialect) else {
        return edit_start_up(text, plan, language, dialect);
    };
    let (start_up, later) = text.split_at(end);
    let mut editor = Editor::new(later, language, dialect);
    for occurrences in FileAnalysis::new(later, plan, language, dialect).occurrences {
        occurrences.statements.iter().for_each(|statement| editor.remove(statement));
    }
    edit_start_up(start_up, plan, language, dialect) + &editor.finish()
}

/// The offset of the first `wait`, or of the `begin` of a transaction around that.
fn find_end_of_start_up(text: &str, language: &dyn Language, dialect: Dialect) -> Option<usize> {
    let mut begin = None;
    for statement in list_runnable(text, dialect) {
        match language.get_effect(&statement.text) {
            Effect::Waits => return begin.or(Some(statement.start)),
            Effect::BeginsTransaction => begin = begin.or(Some(statement.start)),
            Effect::EndsTransaction => begin = None,
            _ => {}
        }
    }
    None
}

fn edit_start_up(text: &str, plan: &Plan, language: &dyn Language, dialect: Dialect) -> String {
    let mut analysis = FileAnalysis::new(text, plan, language, dialect);
    let mut editor = Editor::new(text, language, dialect);
    if analysis.ends_in_transaction {
        editor.appended.push(language.get_rollback_command().into());
        analysis.barrier = Some(text.len());
    }
    let bind_barrier = analysis.barrier.max(analysis.bind_barrier);
    for (entry, occurrences) in plan.entries.iter().zip(&analysis.occurrences) {
        let is_bind = entry.section == Section::Bind;
        let barrier =
            if is_bind { bind_barrier } else { analysis.barrier.max(occurrences.last_part_write) };
        if entry.section == Section::Variable && entry.value.is_none() {
            let may_stay_set = analysis.has_hidden_writes || occurrences.last_part_write.is_some();
            editor.reset(entry, occurrences, barrier.filter(|_| may_stay_set));
        } else {
            editor.apply(entry, occurrences, barrier);
        }
    }
    editor.finish()
}

struct Editor<'a> {
    text: &'a str,
    language: &'a dyn Language,
    dialect: Dialect,
    splices: Splices<'a>,
    appended: Vec<String>,
}

impl<'a> Editor<'a> {
    fn new(text: &'a str, language: &'a dyn Language, dialect: Dialect) -> Self {
        Self { text, language, dialect, splices: Splices::new(text), appended: Vec::new() }
    }

    /// Removes a variable's statements. With a `barrier`, one `reset` stands after that.
    fn reset(&mut self, entry: &PendingEntry, occurrences: &Occurrences, barrier: Option<usize>) {
        let mut statements = occurrences.statements.as_slice();
        if let Some(barrier) = barrier {
            let reset = self.format_statement(entry);
            match statements {
                [earlier @ .., last] if last.start > barrier && last.text == reset => {
                    statements = earlier
                }
                _ => self.appended.push(reset),
            }
        }
        statements.iter().for_each(|statement| self.remove(statement));
    }

    /// Applies `entry` after `barrier`.
    fn apply(&mut self, entry: &PendingEntry, occurrences: &Occurrences, barrier: Option<usize>) {
        // A load would ignore a line with an old name, so at most one stays, to be rewritten.
        let (mut old_named, mut statements): (Vec<_>, Vec<_>) =
            occurrences.statements.iter().partition(|statement| self.has_old_name(statement));
        if statements.is_empty() {
            statements.extend(old_named.pop_if(|last| Some(last.start) > barrier));
        }
        old_named.into_iter().for_each(|statement| self.remove(statement));
        let last = statements.last().filter(|last| Some(last.start) > barrier);
        let is_rewritten = last.is_some_and(|last| self.rewrite(last, entry));
        if !is_rewritten {
            self.appended.push(self.format_statement(entry));
        }
        if entry.value.is_none() {
            let overridden = &statements[..statements.len() - usize::from(is_rewritten)];
            // The file may run an alias before it goes.
            let is_used = |statement: &Statement| {
                entry.section == Section::Alias && Some(statement.start) < barrier
            };
            overridden
                .iter()
                .filter(|statement| !is_used(statement))
                .for_each(|statement| self.remove(statement));
        }
    }

    /// Whether `statement` sets a variable by an old name.
    fn has_old_name(&self, statement: &Statement) -> bool {
        matches!(self.language.get_effect(&statement.text), Effect::Sets { section, name, .. } if find_new_name(section, &name).is_some())
    }

    /// Rewrites `old` to apply `entry`. Returns false if it is not a statement that can be rewritten.
    fn rewrite(&mut self, old: &Statement, entry: &PendingEntry) -> bool {
        match (self.language.get_effect(&old.text), &entry.value) {
            (Effect::Removes(..), None) => {}
            (Effect::Sets { form, .. }, Some(_)) if self.has_old_name(old) => {
                let description = self.find_description(old, form).map(|text| format!(" {text}"));
                let statement = self.format_statement(entry) + &description.unwrap_or_default();
                self.replace_from(old.start, old, statement);
            }
            (Effect::Sets { name, value, form, section }, Some(new)) => {
                let is_part = section == Section::Variable && name.len() != entry.name.len();
                return !is_part && self.rewrite_value(old, value, form, entry, &new.literal);
            }
            (Effect::Sets { .. } | Effect::Removes(..), _) => {
                self.replace_from(old.start, old, self.format_statement(entry));
            }
            (Effect::Modifies(_), _)
                if old.text == self.format_statement(&PendingEntry { value: None, ..*entry }) =>
            {
                self.replace_from(old.start, old, self.format_statement(entry));
            }
            _ => return false,
        }
        true
    }

    fn rewrite_value(
        &mut self,
        old: &Statement,
        value: &str,
        form: Form,
        entry: &PendingEntry,
        literal: &str,
    ) -> bool {
        let words = |text| Words::typed(text).iter().map(|word| word.text);
        let is_constant = || {
            let text = value.trim_matches('"');
            value == literal || text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok()
        };
        if words(value).eq(words(literal)) && (form != Form::Expression || is_constant()) {
            return true;
        }
        let description = self.find_description(old, form);
        if description.is_some() && words(literal).count() != 1 {
            return false;
        }
        let (source, head) = (self.get_source(old), &old.text[..old.text.len() - value.len()]);
        // Blanked comments leave offsets as they are, but other rewrites of the splitter do not.
        let is_aligned = source.starts_with(head)
            || self.dialect == Dialect::Quake && source.len() == old.text.len();
        let (start, mut new) = if is_aligned && form != Form::Expression {
            let gap = if head.ends_with(BLANKS) { "" } else { " " };
            (old.start + head.len(), format!("{gap}{}", self.convert_to_dialect(literal)))
        } else {
            (old.start, self.format_statement(entry))
        };
        new.extend(description.iter().flat_map(|description| [" ", description]));
        self.replace_from(start, old, new);
        true
    }

    fn replace_from(&mut self, start: usize, old: &Statement, mut new: String) {
        // `#text` is a comment only after a closing quote, and `# text` is one anywhere.
        let after = self.text[old.end..].trim_start_matches(BLANKS).as_bytes();
        if matches!(after, [b'#', b'!'..=0xff, ..]) && !new.ends_with(['"', '\'']) {
            new.push_str(" #");
        }
        // A comment that was attached to a quote must not become part of a bare word.
        if self.text[old.end..].starts_with(|c| c > ' ' && c != ';') {
            new.push(' ');
        }
        self.splices.replace(start..old.end, new);
    }

    fn remove(&mut self, statement: &Statement) {
        let after = self.text[statement.end..].trim_start_matches(BLANKS);
        let after = after.strip_prefix(';').unwrap_or(after);
        self.splices.remove(statement.start..self.text.len() - after.len());
    }

    fn get_source(&self, statement: &Statement) -> &str {
        &self.text[statement.start..statement.end]
    }

    /// A whole statement that applies `entry`.
    fn format_statement(&self, entry: &PendingEntry) -> String {
        let name = quote_if_needed(entry.name);
        let command = self.language.get_command(entry.section, entry.value.is_none());
        self.convert_to_dialect(&match &entry.value {
            None => format!("{command} {name}"),
            Some(value) => format!("{command} {name} {}", value.literal),
        })
    }

    /// Words of the default dialect, as the file's dialect spells them.
    fn convert_to_dialect(&self, mut words: &str) -> String {
        let mut out = String::new();
        while let Some((word, after)) = first_word(words) {
            let piece = &words[..words.len() - after.len()];
            let escapes = self.dialect == Dialect::DarkPlaces && word.source.starts_with('"');
            out += &if escapes { piece.replace('\\', r"\\") } else { piece.into() };
            words = after;
        }
        out
    }

    /// The DarkPlaces description that the splitter dropped from `statement`, as it is written.
    fn find_description(&self, statement: &Statement, form: Form) -> Option<String> {
        // Behind another command, the same words keep their description.
        let source = self.get_source(statement);
        let probe = (self.dialect == Dialect::DarkPlaces).then(|| format!("echo {source}"))?;
        let whole = split(&probe, Syntax::File(self.dialect)).next()?;
        let assignment =
            if form == Form::Bare { strip_description(&statement.text) } else { &statement.text };
        let last =
            Words::typed(&whole.text).iter().nth(Words::typed(assignment).iter().count() + 1)?;
        let is_unescaped =
            |at: &usize| source[..*at].bytes().rev().take_while(|b| *b == b'\\').count() % 2 == 0;
        let opening = source.rmatch_indices('"').map(|(at, _)| at).filter(is_unescaped).nth(1);
        Some(match opening {
            Some(at) if source.ends_with('"') && statement.fault != Some(Fault::OpenQuote) => {
                source[at..].into()
            }
            _ => self.convert_to_dialect(last.source),
        })
    }

    fn finish(self) -> String {
        let (mut text, line_end) = (self.splices.finish(), line_end(self.text));
        if self.appended.is_empty() {
            return text;
        }
        if !text.is_empty() && !text.ends_with(['\n', '\r']) {
            text += line_end;
        }
        if ends_in_comment(&text, self.dialect) {
            text.extend(["*/", line_end]);
        }
        text.extend(self.appended.iter().flat_map(|statement| [statement, line_end]));
        text
    }
}

/// Whether an open `/*` would hide a statement that is added to `text`.
fn ends_in_comment(text: &str, dialect: Dialect) -> bool {
    text.contains("/*") && {
        let probe = format!("{text}probe");
        split(&probe, Syntax::File(dialect)).last().is_none_or(|last| last.start != text.len())
    }
}
