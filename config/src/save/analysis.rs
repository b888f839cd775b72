//! Finds the statements of a cfg file that affect what is to be saved.
//!
//! A *barrier* is a statement that may change any setting. A saved value must come after the last one.

use convar_core::internal::limits;

use super::language::{Effect, Form, Language};
use super::plan::Plan;
use crate::section::Section;
use crate::split::fault::Fault;
use crate::split::split;
use crate::split::statement::Statement;
use crate::split::syntax::{Dialect, Syntax};

/// The statements about one pending entry.
#[derive(Default)]
pub(super) struct Occurrences<'a> {
    pub statements: Vec<Statement<'a>>,
    /// The offset of the last `set name.x`, which may set a part of it or a mod's own variable.
    pub last_part_write: Option<usize>,
}

#[derive(Default)]
pub(super) struct FileAnalysis<'a> {
    /// One for each entry of the plan.
    pub occurrences: Vec<Occurrences<'a>>,
    /// The offset of the last barrier.
    pub barrier: Option<usize>,
    /// The offset of the last statement that removes all binds.
    pub bind_barrier: Option<usize>,
    /// Whether a barrier may set a value, by a statement that a save cannot remove.
    pub has_hidden_writes: bool,
    /// Whether a transaction may be open at the end, where loading rolls it back.
    pub ends_in_transaction: bool,
}

impl<'a> FileAnalysis<'a> {
    pub fn new(text: &'a str, plan: &Plan, language: &dyn Language, dialect: Dialect) -> Self {
        let occurrences = plan.entries.iter().map(|_| Occurrences::default()).collect();
        let mut analysis = Self { occurrences, ..Self::default() };
        for statement in list_runnable(text, dialect) {
            let offset = Some(statement.start);
            match language.get_effect(&statement.text) {
                Effect::Sets { section, name, form, .. } => {
                    analysis.add(plan, (section, &name), form, &statement)
                }
                Effect::Removes(section, name) => {
                    analysis.add(plan, (section, &name), Form::Bare, &statement)
                }
                Effect::Modifies(name) => {
                    analysis.add(plan, (Section::Variable, &name), Form::Bare, &statement)
                }
                Effect::RemovesAllBinds => analysis.bind_barrier = offset,
                Effect::ResetsMany => analysis.barrier = offset,
                Effect::BeginsTransaction => analysis.ends_in_transaction = true,
                Effect::EndsTransaction => {
                    (analysis.barrier, analysis.ends_in_transaction) = (offset, false)
                }
                Effect::Unknown { is_in_transaction } => {
                    (analysis.barrier, analysis.has_hidden_writes) = (offset, true);
                    analysis.ends_in_transaction =
                        is_in_transaction.unwrap_or(analysis.ends_in_transaction);
                }
                Effect::Waits | Effect::None => {}
            }
        }
        analysis
    }

    fn add(
        &mut self,
        plan: &Plan,
        (section, name): (Section, &str),
        form: Form,
        statement: &Statement<'a>,
    ) {
        let find_parent = || find_owner(plan, name).filter(|_| section == Section::Variable);
        match (plan.find(section, name), form) {
            (Some(index), _) => self.occurrences[index].statements.push(statement.clone()),
            (None, Form::Command) if let Some(index) = find_parent() => {
                self.occurrences[index].last_part_write = Some(statement.start)
            }
            (None, _) if let Some(index) = find_parent() => {
                self.occurrences[index].statements.push(statement.clone())
            }
            (None, _) => {}
        }
    }
}

/// The index of the pending variable that `path` is a part of. The longest declared name wins.
fn find_owner(plan: &Plan, path: &str) -> Option<usize> {
    let path = &path[..path.floor_char_boundary(limits::MAX_NAME_BYTES + 1)];
    let prefixes = path.rmatch_indices(['.', '[']).map(|(index, _)| &path[..index]);
    let owner = prefixes.clone().find_map(|prefix| plan.find(Section::Variable, prefix))?;
    let longest = std::iter::once(path).chain(prefixes).find(|name| plan.is_variable(name))?;
    (longest.len() == plan.entries[owner].name.len()).then_some(owner)
}

/// The statements of a file that a load does not skip.
pub(super) fn list_runnable(text: &str, dialect: Dialect) -> impl Iterator<Item = Statement<'_>> {
    split(text, Syntax::File(dialect))
        .filter(|statement| !statement.fault.is_some_and(Fault::is_fatal))
}
