//! The Variables tab.

use std::collections::{BTreeMap, HashSet};

use convar::{State, Variable};
use egui::Ui;

use crate::row::{expander, place_row, search_box, visible_rows};
use crate::session::Session;

#[derive(Default)]
pub(crate) struct VariablesTab {
    search: String,
    closed: HashSet<String>,
    lines: Vec<Line>,
    /// How many variables there were when `lines` was made. `None` when it is out of date.
    listed: Option<usize>,
}

enum Line {
    Group { prefix: String, len: usize },
    Member(&'static Variable),
    Ungrouped(&'static Variable),
}

impl VariablesTab {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<impl State>) {
        let search = search_box(ui, &mut self.search, "search variables", "Search names and help");
        if search.changed() {
            self.closed.clear();
            self.listed = None;
        }
        let count = Some(convar::variable_count());
        if std::mem::replace(&mut self.listed, count) != count {
            self.lines = self.list();
        }
        visible_rows(ui, self.lines.len(), |ui, number| match &self.lines[number] {
            Line::Group { prefix, len } => {
                if expander(ui, prefix, !self.closed.contains(prefix)) {
                    if !self.closed.remove(prefix) {
                        self.closed.insert(prefix.clone());
                    }
                    self.listed = None;
                }
                ui.strong(prefix);
                ui.weak(len.to_string());
            }
            Line::Member(variable) => {
                ui.add_space(ui.spacing().indent);
                variable_row(ui, session, variable);
            }
            Line::Ungrouped(variable) => variable_row(ui, session, variable),
        });
    }

    /// The variables that have every word of the search. Those that share no prefix come first.
    fn list(&self) -> Vec<Line> {
        let search = self.search.to_lowercase();
        let mut groups = BTreeMap::<String, Vec<_>>::new();
        for variable in convar::variables().filter(|variable| mentions(variable, &search)) {
            groups.entry(prefix(variable.name()).to_lowercase()).or_default().push(variable);
        }
        let (mut ungrouped, mut grouped) = (Vec::new(), Vec::new());
        for (prefix, variables) in groups {
            if let [variable] = variables[..] {
                ungrouped.push(Line::Ungrouped(variable));
                continue;
            }
            let is_open = !self.closed.contains(&prefix);
            grouped.push(Line::Group { prefix, len: variables.len() });
            grouped.extend(variables.into_iter().filter(|_| is_open).map(Line::Member));
        }
        ungrouped.append(&mut grouped);
        ungrouped
    }
}

fn prefix(name: &str) -> &str {
    name.split(['.', '_', ':']).find(|piece| !piece.is_empty()).unwrap_or(name)
}

fn mentions(variable: &Variable, search: &str) -> bool {
    search.split_whitespace().all(|word| {
        [variable.name(), variable.label().unwrap_or_default(), variable.help()]
            .iter()
            .any(|text| text.to_lowercase().contains(word))
    })
}

fn variable_row(ui: &mut Ui, session: &mut Session<impl State>, variable: &Variable) {
    match session.view(variable.name()) {
        Ok(view) => place_row(ui, session, &view, variable.name()),
        Err(error) => drop(ui.weak(error.to_string())),
    }
}
