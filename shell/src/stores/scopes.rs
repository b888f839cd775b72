//! A *scope* is a named set of assignments that fills the Scope layer. A *trial* is the scope that ends
//! at a deadline unless it is confirmed.

use std::collections::HashSet;
use std::sync::Arc;

use convar_config::ConfigFile;
use convar_core::Variable;
use convar_core::internal::presets::{Assignment, Assignments};

use super::jobs::Interval;
use crate::support::context::Context;

/// The name of the trial's scope.
pub const TRIAL_NAME: &str = "trial";

/// The script of a scope or a preset that reads files, so that a reload can evaluate it again.
#[derive(Clone)]
pub struct FileScript {
    pub text: Box<str>,
    pub context: Context,
    pub files: Vec<ConfigFile>,
}

#[derive(Clone)]
pub struct Trial {
    pub deadline: Interval,
    /// What `confirm` writes. The scope also has the values of the presets that these choose.
    pub assignments: Assignments,
}

#[derive(Clone)]
pub struct Scope {
    pub name: Box<str>,
    /// A scope with a higher id is newer, and takes precedence.
    pub id: u64,
    pub assignments: Assignments,
    pub script: Option<FileScript>,
    pub trial: Option<Trial>,
}

/// One addition, replacement or removal of a scope.
pub struct ScopeChange {
    pub name: Box<str>,
    pub old: Option<Arc<Scope>>,
    /// The id of the scope that has the name afterward.
    pub new_id: Option<u64>,
}

#[derive(Default)]
pub struct Scopes {
    /// Sorted by id.
    list: Vec<Arc<Scope>>,
    last_id: u64,
    trial_deadline: Option<Interval>,
    /// The names of the variables whose callbacks have written to the Scope layer.
    pub callback_sources: HashSet<&'static str>,
}

impl Scopes {
    /// The scopes, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<Scope>> + ExactSizeIterator {
        self.list.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Scope>> {
        self.iter().find(|scope| scope.name.eq_ignore_ascii_case(name))
    }

    #[inline]
    pub fn get_trial_deadline(&self) -> Option<Interval> {
        self.trial_deadline
    }

    pub fn allocate_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// The newest scope that sets `variable`, and its assignment.
    pub fn find_source(&self, variable: &Variable) -> Option<(&Scope, &Assignment)> {
        self.iter().rev().find_map(|scope| Some((&**scope, scope.assignments.get(variable)?)))
    }

    /// Gives `name` to `scope`, or with `None` to no scope. Returns the scope that had it.
    pub fn replace(&mut self, name: &str, scope: Option<Arc<Scope>>) -> Option<Arc<Scope>> {
        let old = self.list.extract_if(.., |old| old.name.eq_ignore_ascii_case(name)).next();
        if let Some(scope) = scope {
            self.list.insert(self.list.partition_point(|other| other.id < scope.id), scope);
        }
        let trial = self.get(TRIAL_NAME).and_then(|scope| scope.trial.as_ref());
        self.trial_deadline = trial.map(|trial| trial.deadline);
        old
    }
}
