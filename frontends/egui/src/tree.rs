//! Places as a tree that opens on demand.

use std::collections::HashMap;

use convar::State;
use egui::Ui;

use crate::path::strip_parent;
use crate::row::{expander, place_row, visible_rows};
use crate::session::Session;

/// A collection shows this many more elements at a time.
const PAGE: usize = 200;

#[derive(Default)]
pub(crate) struct Tree {
    /// The open places, each with how many of its children are listed.
    open: HashMap<String, usize>,
}

struct Line {
    path: String,
    /// Where in the path the name starts.
    name_at: usize,
    depth: usize,
    /// It stands for the unlisted children of the place at `path`.
    is_rest: bool,
}

impl Tree {
    /// Shows what is inside the place at `path`.
    pub fn contents(&mut self, ui: &mut Ui, session: &mut Session<impl State>, path: &str) {
        let mut lines = Vec::new();
        self.list_children(session, path, 0, &mut lines);
        self.show(ui, session, &lines);
    }

    /// Shows the places at `paths`, under their whole paths.
    pub fn places(&mut self, ui: &mut Ui, session: &mut Session<impl State>, paths: &[String]) {
        let mut lines = Vec::new();
        for path in paths {
            self.list(session, path.clone(), "", 0, &mut lines);
        }
        self.show(ui, session, &lines);
    }

    fn list(
        &self,
        session: &Session<impl State>,
        path: String,
        parent: &str,
        depth: usize,
        lines: &mut Vec<Line>,
    ) {
        let opened = self.open.get_key_value(&path);
        let name_at = path.len() - strip_parent(&path, parent).len();
        lines.push(Line { path, name_at, depth, is_rest: false });
        if let Some((path, _)) = opened {
            self.list_children(session, path, depth + 1, lines);
        }
    }

    fn list_children(
        &self,
        session: &Session<impl State>,
        path: &str,
        depth: usize,
        lines: &mut Vec<Line>,
    ) {
        let limit = self.open.get(path).copied().unwrap_or(PAGE);
        let children = session.children(path, limit + 1);
        let has_more = children.len() > limit;
        for child in children.into_iter().take(limit) {
            self.list(session, child, path, depth, lines);
        }
        lines.extend(has_more.then(|| Line {
            path: path.into(),
            name_at: 0,
            depth,
            is_rest: true,
        }));
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session<impl State>, lines: &[Line]) {
        visible_rows(ui, lines.len(), |ui, number| {
            let Line { path, name_at, depth, is_rest } = &lines[number];
            ui.spacing_mut().indent = 10.0;
            ui.add_space(ui.spacing().indent * *depth as f32);
            if *is_rest {
                if ui.small_button("show more").clicked() {
                    *self.open.entry(path.clone()).or_insert(PAGE) += PAGE;
                }
                return;
            }
            let view = match session.view(path) {
                Ok(view) => view,
                Err(error) => return drop(ui.weak(error.to_string())),
            };
            if !view.has_children {
                ui.add_space(ui.spacing().icon_width + ui.spacing().item_spacing.x);
            } else if expander(ui, path, self.open.contains_key(path))
                && self.open.remove(path).is_none()
            {
                self.open.insert(path.clone(), PAGE);
            }
            place_row(ui, session, &view, &path[*name_at..]);
        });
    }
}
