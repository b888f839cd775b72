//! The Inspector tab.

use convar::State;
use egui::Ui;

use crate::picking::Picker;
use crate::session::Session;
use crate::tree::Tree;

#[derive(Default)]
pub(crate) struct InspectorTab {
    tree: Tree,
}

impl InspectorTab {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<impl State>, picker: &mut Picker) {
        ui.horizontal(|ui| {
            ui.toggle_value(&mut picker.is_active, "Pick");
            if picker.selected.is_some() && ui.button("Deselect").clicked() {
                picker.clear();
            }
            match &picker.selected {
                _ if picker.is_active => ui.weak("Click an object. A right click cancels."),
                Some(object) => ui.strong(object.caption()),
                None => ui.weak("Nothing is selected."),
            }
        });
        if let Some(object) = &picker.selected {
            self.tree.contents(ui, session, object.path());
        }
    }
}
