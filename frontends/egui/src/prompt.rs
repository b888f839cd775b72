//! The input line, with its history and completion popup.

use std::sync::Arc;

use convar::{Candidate, State};
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{
    CompletionPopup, CompletionQuery, Context, EventFilter, Galley, Id, Key, Modifiers, Suggestion,
    TextBuffer, TextEdit, TextStyle, Ui,
};

use crate::session::Session;

#[derive(Default)]
pub(crate) struct Prompt {
    /// The player has just asked for the console. At no other time does it take the focus.
    pub wants_focus: bool,
    id: Option<Id>,
    line: String,
    /// How far back in the history the line is from, and the line that was being typed before.
    recalled: Option<(usize, String)>,
    /// The text before the cursor when completions were last worked out, and those.
    completions: (String, Vec<Suggestion>),
    has_popup: bool,
}

impl Prompt {
    /// Whether it has the focus, with nothing typed.
    pub fn is_idle(&self, ctx: &Context) -> bool {
        self.line.is_empty()
            && self.id.is_some()
            && ctx.memory(|memory| memory.focused()) == self.id
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<impl State>) {
        let id = *self.id.insert(ui.make_persistent_id("prompt"));
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if has_focus && !self.has_popup {
            let steps = isize::from(pressed(Key::ArrowUp)) - isize::from(pressed(Key::ArrowDown));
            if steps != 0 {
                self.recall(session.console, steps);
                self.restart_editing(ui, id);
            }
        }
        let is_submitted = has_focus && pressed(Key::Enter);

        ui.add_space(4.0);
        let mut layouter = masked_layout;
        let keys = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: false,
        };
        let input = TextEdit::singleline(&mut self.line)
            .font(TextStyle::Monospace)
            .hint_text("Type a command, or help")
            .desired_width(f32::INFINITY)
            .event_filter(keys)
            .layouter(&mut layouter);
        // A recalled line gets no popup, or the arrow keys would stop going through the history.
        let is_quiet = !has_focus || is_submitted || self.recalled.is_some();
        let popup = CompletionPopup::new(id).accept_keys([Key::Tab]).word_boundary(|_| false);
        let output = popup.show(ui, input, |query| match is_quiet {
            true => Vec::new(),
            false => suggest(&mut self.completions, session, query),
        });
        self.has_popup = output.is_open;
        let response = output.text_edit.response.response.accessible_name("command");
        ui.ctx()
            .accesskit_node_builder(id, |node| node.set_value(convar::mask_secrets(&self.line)));
        if response.changed() {
            self.recalled = None;
        }
        if std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
        if is_submitted {
            self.submit(session);
            self.restart_editing(ui, id);
            ui.request_repaint();
        }
    }

    fn submit(&mut self, session: &mut Session<impl State>) {
        let line = std::mem::take(&mut self.line);
        (self.recalled, self.completions) = Default::default();
        if !line.trim().is_empty() {
            // The log shows the outcome.
            let _ = session.console.submit(session.state, &line);
        }
    }

    fn recall(&mut self, console: &convar::Console, steps: isize) {
        let (back, typed) = self.recalled.take().unwrap_or_else(|| (0, self.line.clone()));
        let back = back.saturating_add_signed(steps).min(console.history().len());
        match back.checked_sub(1).and_then(|skipped| console.history().nth_back(skipped)) {
            Some(line) => (self.line, self.recalled) = (line.to_owned(), Some((back, typed))),
            None => self.line = typed,
        }
    }

    /// Puts the cursor at the end, and forgets the box's undo list, which may hold a secret.
    fn restart_editing(&self, ui: &Ui, id: Id) {
        let mut state = TextEditState::default();
        let end = CCursor::new(self.line.chars().count());
        state.cursor.set_char_range(Some(CCursorRange::one(end)));
        state.store(ui.ctx(), id);
    }
}

/// The popup's word is all that stands before the cursor, since the console knows where words start.
fn suggest(
    (completed, suggestions): &mut (String, Vec<Suggestion>),
    session: &Session<impl State>,
    query: &CompletionQuery,
) -> Vec<Suggestion> {
    let typed = query.word;
    if completed != typed {
        let mut candidates = match typed.trim().is_empty() {
            true => Vec::new(),
            false => session.console.complete(session.state, typed, typed.len()),
        };
        if matches!(&candidates[..], [only] if typed.ends_with(&only.word)) {
            candidates.clear();
        }
        *suggestions = candidates.iter().map(|candidate| suggestion(typed, candidate)).collect();
        typed.clone_into(completed);
    }
    suggestions.clone()
}

fn suggestion(typed: &str, candidate: &Candidate) -> Suggestion {
    let kept = typed.get(..candidate.span.start).unwrap_or_default();
    let shown = match &candidate.value {
        Some(value) => format!("{candidate} = {value}"),
        None => candidate.to_string(),
    };
    let help: String = candidate.help.chars().take(60).collect();
    Suggestion::new(format!("{kept}{candidate}")).content(shown).description(help)
}

fn masked_layout(ui: &Ui, line: &dyn TextBuffer, _wrap_width: f32) -> Arc<Galley> {
    let shown = convar::mask_secrets(line.as_str());
    let font = TextStyle::Monospace.resolve(ui.style());
    ui.painter().layout_no_wrap(shown, font, ui.visuals().strong_text_color())
}
