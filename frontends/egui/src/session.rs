//! How widgets change places: by running commands, so that there is one write path.

use convar::{Console, Error, ErrorKind, Kind, Result, State, View, quote};
use egui::{Id, Ui};

/// What editing keeps between frames.
#[derive(Default)]
pub(crate) struct Edits {
    /// Why the last edit failed.
    pub refusal: Option<Error>,
    /// The text box that is being typed in.
    pub draft: Option<Draft>,
    /// The path that was written since the pointer went down, and the undo revision after that.
    drag: Option<(String, u64)>,
}

pub(crate) struct Draft {
    pub id: Id,
    pub text: String,
}

impl Edits {
    pub fn end_frame(&mut self, ui: &Ui) {
        if !ui.input(|input| input.pointer.any_down()) {
            self.drag = None;
        }
        self.draft.take_if(|draft| !ui.memory(|memory| memory.has_focus(draft.id)));
    }
}

/// The console and the game, for one frame.
pub(crate) struct Session<'a, S> {
    pub console: &'a mut Console,
    pub state: &'a mut S,
    pub edits: &'a mut Edits,
}

impl<S: State> Session<'_, S> {
    pub fn view(&self, path: &str) -> Result<View> {
        self.console.view(self.state, path)
    }

    pub fn children(&self, path: &str, limit: usize) -> Vec<String> {
        self.console.children(self.state, path, limit).unwrap_or_default()
    }

    /// The views of a value's first parts.
    pub fn parts(&self, view: &View, limit: usize) -> Vec<View> {
        self.children(&view.path, limit).iter().filter_map(|path| self.view(path).ok()).collect()
    }

    pub fn run(&mut self, line: &str) {
        self.edits.refusal = self.console.run_quietly(self.state, line).err();
    }

    /// Writes a literal. Writes to one path while the pointer stays down are one undo step.
    pub fn set(&mut self, path: &str, literal: &str) {
        let before = self.console.undo_revision();
        self.run(&format!("set {path} {}", quote(literal)));
        if self.console.undo_revision() == before {
            return;
        }
        if self.edits.drag.take().is_some_and(|drag| drag.0 == path && drag.1 == before) {
            self.console.merge_undo();
        }
        self.edits.drag = Some((path.to_owned(), self.console.undo_revision()));
    }

    /// Writes what was typed: a literal, or failing that an expression.
    pub fn enter(&mut self, view: &View, text: &str) {
        match view.literal(text) {
            Ok(words) => self.run(&format!("set {} {words}", view.path)),
            Err(refusal) => self.edits.refusal = Some(refusal),
        }
        self.edits.drag = None;
        let is_unparsed =
            |error: &mut Error| matches!(error.kind(), ErrorKind::Value | ErrorKind::Shape);
        // A `;` would start a second statement.
        if view.kind == Some(Kind::Text) || is_secret(view) || text.contains([';', '\n', '\r']) {
            return;
        }
        let Some(as_literal) = self.edits.refusal.take_if(is_unparsed) else { return };
        self.run(&format!("mod {} = {text}", view.path));
        let is_no_expression =
            |error: &Error| matches!(error.kind(), ErrorKind::Syntax | ErrorKind::UnknownName);
        if self.edits.refusal.as_ref().is_some_and(is_no_expression) {
            self.edits.refusal = Some(as_literal);
        }
    }
}

pub(crate) fn is_secret(view: &View) -> bool {
    view.flags.contains(convar::Flags::SECRET)
}

/// The text that an editor starts from. Edits of a latched value build on the pending one.
pub(crate) fn edited_text(view: &View) -> &str {
    view.pending.as_ref().unwrap_or(&view.value)
}
