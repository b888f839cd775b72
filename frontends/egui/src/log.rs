//! The log, with its filter.

use convar::{Console, Level, LogLine};
use egui::text::LayoutJob;
use egui::{Label, ScrollArea, Stroke, TextFormat, TextStyle, Ui};

use crate::row::search_box;

#[derive(Default)]
pub(crate) struct LogView {
    filter: String,
    problems_only: bool,
}

impl LogView {
    pub fn ui(&mut self, ui: &mut Ui, console: &Console) {
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.problems_only, "Problems only");
            search_box(ui, &mut self.filter, "filter log", "Filter");
        });
        let filter = self.filter.to_lowercase();
        let passes = |line: &&LogLine| {
            (!self.problems_only || line.level >= Level::Warning)
                && (filter.is_empty() || line.text.to_lowercase().contains(&filter))
        };
        let lines: Vec<_> = console.log().filter(passes).collect();
        let height = ui.text_style_height(&TextStyle::Monospace);
        ui.spacing_mut().item_spacing.y = 1.0;
        let area = ScrollArea::both().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, height, lines.len(), |ui, numbers| {
            for line in lines.iter().take(numbers.end).skip(numbers.start) {
                ui.add(Label::new(styled(ui, line)).extend());
            }
        });
    }
}

/// The line in its level's colour, with the words at fault underlined.
fn styled(ui: &Ui, line: &LogLine) -> LayoutJob {
    let visuals = ui.visuals();
    let (prefix, color) = match line.level {
        Level::Input => ("> ", visuals.strong_text_color()),
        Level::Info => ("", visuals.text_color()),
        Level::Warning => ("", visuals.warn_fg_color),
        Level::Error => ("", visuals.error_fg_color),
    };
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), color);
    let marked =
        TextFormat { underline: Stroke::new(1.5, visuals.error_fg_color), ..plain.clone() };
    let fault = line.fault.clone().filter(|fault| line.text.get(fault.clone()).is_some());
    let fault = fault.unwrap_or_default();
    let mut job = LayoutJob::default();
    job.append(&format!("{prefix}{}", &line.text[..fault.start]), 0.0, plain.clone());
    job.append(&line.text[fault.clone()], 0.0, marked);
    job.append(&line.text[fault.end..], 0.0, plain);
    job
}
