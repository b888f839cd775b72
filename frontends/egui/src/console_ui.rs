//! The window and its tabs.

use convar::{Console, State};
use egui::{Context, Event, Key, Label, Panel, RichText, Ui, Window};

use crate::inspector::InspectorTab;
use crate::log::LogView;
use crate::objects::ObjectsTab;
use crate::picking::{Pickable, Picker};
use crate::prompt::Prompt;
use crate::session::{Edits, Session};
use crate::variables::VariablesTab;
use crate::watches::watches_tab;

/// A page of the console window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tab {
    /// The log and the prompt.
    #[default]
    Console,
    /// Every variable, with an editor.
    Variables,
    /// The game's state as a tree.
    Objects,
    /// The object that was picked with the pointer.
    Inspector,
    /// The watches, with plots.
    Watches,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Console, "Console"),
    (Tab::Variables, "Variables"),
    (Tab::Objects, "Objects"),
    (Tab::Inspector, "Inspector"),
    (Tab::Watches, "Watches"),
];

/// The tabs of one [`Console`]. It keeps only what is on screen; the game keeps the console.
pub struct ConsoleUi {
    /// Whether [`ConsoleUi::show`] shows the window. It starts closed.
    pub open: bool,
    /// The tab in front.
    pub tab: Tab,
    /// The key that opens and closes the window. It starts as the backtick.
    pub toggle_key: Option<Key>,
    edits: Edits,
    log: LogView,
    prompt: Prompt,
    variables: VariablesTab,
    objects: ObjectsTab,
    inspector: InspectorTab,
    picker: Picker,
}

impl Default for ConsoleUi {
    fn default() -> Self {
        Self {
            open: false,
            tab: Tab::default(),
            toggle_key: Some(Key::Backtick),
            edits: Edits::default(),
            log: LogView::default(),
            prompt: Prompt::default(),
            variables: VariablesTab::default(),
            objects: ObjectsTab::default(),
            inspector: InspectorTab::default(),
            picker: Picker::default(),
        }
    }
}

impl ConsoleUi {
    /// Handles the toggle key, and shows the tabs in a window while it is open.
    pub fn show(&mut self, ctx: &Context, console: &mut Console, state: &mut impl State) {
        if self.take_toggle(ctx) {
            self.open = !self.open;
            if self.open {
                console.release_keys(state);
                self.prompt.wants_focus = self.tab == Tab::Console;
            }
        }
        let mut open = self.open;
        Window::new("convar")
            .open(&mut open)
            .default_size([620.0, 420.0])
            .min_size([480.0, 200.0])
            .show(ctx, |ui| self.ui(ui, console, state));
        self.open = open;
        if !open {
            self.picker.clear();
        }
    }

    /// Shows the tabs in a panel or window of the game's own. They fill it.
    pub fn ui(&mut self, ui: &mut Ui, console: &mut Console, state: &mut impl State) {
        self.tab_bar(ui);
        ui.separator();
        self.footer(ui);
        let session = &mut Session { console, state, edits: &mut self.edits };
        ui.push_id(self.tab as u8, |ui| match self.tab {
            Tab::Console => {
                Panel::bottom("prompt").show(ui, |ui| self.prompt.ui(ui, session));
                self.log.ui(ui, session.console);
            }
            Tab::Variables => self.variables.ui(ui, session),
            Tab::Objects => self.objects.ui(ui, session),
            Tab::Inspector => self.inspector.ui(ui, session, &mut self.picker),
            Tab::Watches => watches_tab(ui, session),
        });
        self.edits.end_frame(ui);
    }

    /// Offers the game's objects for picking, in drawing order, and outlines the selected one.
    /// Call it each frame. `objects` is consumed only in pick mode or while there is a selection.
    pub fn pick(&mut self, ctx: &Context, objects: impl IntoIterator<Item = Pickable>) {
        if self.picker.update(ctx, objects) {
            self.tab = Tab::Inspector;
        }
    }

    /// Whether the next click picks an object. A game that reads the mouse from its engine and not
    /// from egui ignores it meanwhile.
    pub fn is_picking(&self) -> bool {
        self.picker.is_active
    }

    /// The path of the picked object.
    pub fn selection(&self) -> Option<&str> {
        self.picker.selected.as_ref().map(Pickable::path)
    }

    fn tab_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (tab, title) in TABS {
                if ui.selectable_value(&mut self.tab, tab, title).clicked() {
                    self.prompt.wants_focus = tab == Tab::Console;
                    self.edits.refusal = None;
                }
            }
        });
    }

    /// Why the last edit was refused.
    fn footer(&mut self, ui: &mut Ui) {
        // Also when empty: a panel that came and went would shift the ids of the rows, mid-drag.
        let height = if self.edits.refusal.is_some() { 24.0 } else { 0.0 };
        let panel = Panel::bottom("refusal").frame(egui::Frame::NONE).show_separator_line(false);
        panel.exact_size(height).show(ui, |ui| {
            if let Some(refusal) = &self.edits.refusal {
                let text = RichText::new(refusal.to_string()).color(ui.visuals().error_fg_color);
                ui.horizontal_centered(|ui| ui.add(Label::new(text).truncate()));
            }
        });
    }

    /// Takes a press of the toggle key, and the character that it types, out of the input. In any
    /// text box but an empty prompt the key types as usual.
    fn take_toggle(&self, ctx: &Context) -> bool {
        let is_typing = ctx.text_edit_focused() && !self.prompt.is_idle(ctx);
        let Some(toggle) = self.toggle_key.filter(|_| !is_typing) else { return false };
        ctx.input_mut(|input| {
            let is_toggle = |event: &Event| {
                matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == toggle)
            };
            let Some(at) = input.events.iter().position(is_toggle) else { return false };
            let has_text = matches!(input.events.get(at + 1), Some(Event::Text(_)));
            input.events.drain(at..=at + usize::from(has_text));
            true
        })
    }
}
