//! Scripts that are stored to run later, or more than once.

use std::sync::{Arc, OnceLock};

use convar_config::{Statement, Syntax, split};
use convar_core::internal::SourceName;

use crate::support::context::Context;

/// The text of a script. It is split into statements once, when it first runs.
pub struct Script {
    pub text: Box<str>,
    /// The file that it is the rest of.
    pub file: Option<SourceName>,
    pub syntax: Syntax,
    statements: OnceLock<Vec<Statement<'static>>>,
}

impl Script {
    pub fn new(text: &str) -> Arc<Self> {
        Arc::new(Self {
            text: text.into(),
            file: None,
            syntax: Syntax::Typed,
            statements: OnceLock::new(),
        })
    }

    /// The remaining `statements` of a running script.
    pub fn from_statements<'a>(
        text: &str,
        file: Option<SourceName>,
        syntax: Syntax,
        statements: impl Iterator<Item = Statement<'a>>,
    ) -> Arc<Self> {
        Arc::new(Self {
            text: text.into(),
            file,
            syntax,
            statements: collect_owned(statements).into(),
        })
    }

    pub fn get_statements(&self) -> &[Statement<'static>] {
        self.statements.get_or_init(|| collect_owned(split(&self.text, self.syntax)))
    }
}

fn collect_owned<'a>(statements: impl Iterator<Item = Statement<'a>>) -> Vec<Statement<'static>> {
    let to_owned = |Statement { text, start, end, line, fault }| Statement {
        text: text.into_owned().into(),
        start,
        end,
        line,
        fault,
    };
    statements.map(to_owned).collect()
}

/// A script, and the index of the statement at which it continues.
pub struct Continuation {
    pub script: Arc<Script>,
    pub index: usize,
    /// The number of scripts that enclose it.
    pub depth: usize,
    pub context: Context,
}

/// Why the running scripts are being left.
pub enum Interrupt {
    /// They continue later. Each adds its continuation as it is left, innermost first.
    Suspend(Suspension, Vec<Continuation>),
    /// A limit was exceeded.
    Halt,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Suspension {
    /// `wait`, for this many frames.
    Wait(u64),
    /// A remote script has used up its time in this frame.
    Yield,
}
