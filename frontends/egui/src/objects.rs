//! The Objects tab.

use convar::State;
use egui::{Key, Ui};

use crate::row::search_box;
use crate::session::Session;
use crate::tree::Tree;

#[derive(Default)]
pub(crate) struct ObjectsTab {
    query: String,
    /// The paths that the last search found, and whether those are all.
    found: Option<(Vec<String>, bool)>,
    tree: Tree,
}

impl ObjectsTab {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<impl State>) {
        let hint = "where: a name, or a condition such as bots[*].hp < 10, then Enter";
        let search = search_box(ui, &mut self.query, "search objects", hint);
        if self.query.trim().is_empty() {
            self.found = None;
        } else if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            // On Enter only: a search may visit half a million places.
            let found = session.console.search(session.state, &self.query);
            session.edits.refusal = found.as_ref().err().cloned();
            self.found = found.ok();
        }
        let Some((paths, is_complete)) = &self.found else {
            return self.tree.contents(ui, session, "");
        };
        let caveat = if *is_complete { "" } else { "; the search stopped early" };
        ui.weak(format!("{} found{caveat}", paths.len()));
        self.tree.places(ui, session, paths);
    }
}
