//! The watches: as a tab with plots, and as an overlay on the game.

use convar::{Console, State, Watch};
use egui::{
    Align, Align2, Area, Context, Frame, Id, Label, Layout, RichText, ScrollArea, Ui, vec2,
};
use egui_plot::{Line, Plot, PlotPoints};

use crate::session::Session;

const PLOT_HEIGHT: f32 = 64.0;
/// About as many lines as a screen holds.
const OVERLAY_LINES: usize = 40;

/// Shows the watches in the top right corner of the screen. It takes no input.
pub fn show_watches(ctx: &Context, console: &Console) {
    let watches = console.watches();
    if watches.is_empty() {
        return;
    }
    let area = Area::new(Id::unique("convar watches")).interactable(false);
    area.anchor(Align2::RIGHT_TOP, [-8.0, 8.0]).show(ctx, |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            for watch in watches.iter().take(OVERLAY_LINES) {
                ui.add(Label::new(caption(watch)).selectable(false).extend());
            }
            if watches.len() > OVERLAY_LINES {
                ui.weak(format!("and {} more", watches.len() - OVERLAY_LINES));
            }
        });
    });
}

pub(crate) fn watches_tab(ui: &mut Ui, session: &mut Session<impl State>) {
    let watches = session.console.watches();
    if watches.is_empty() {
        ui.weak(
            "Nothing is watched. Press a row's watch button, or enter watch and an expression.",
        );
    }
    let (heading, mut ended) = (ui.spacing().interact_size.y, None);
    let height = heading + ui.spacing().item_spacing.y + PLOT_HEIGHT;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        height,
        watches.len(),
        |ui, numbers| {
            for watch in watches.iter().take(numbers.end).skip(numbers.start) {
                let size = vec2(ui.available_width(), heading);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    let line = format!("unwatch {}", watch.label());
                    if ui.small_button("unwatch").accessible_name(&line).clicked() {
                        ended = Some(line);
                    }
                    ui.add(Label::new(caption(watch)).truncate());
                    if let Some(span) = span(watch) {
                        ui.add(Label::new(RichText::new(span).weak()).truncate());
                    }
                });
                plot(ui, watch);
            }
        },
    );
    if let Some(line) = ended {
        session.run(&line);
    }
}

fn caption(watch: &Watch) -> RichText {
    let text = RichText::new(watch.to_string().chars().take(120).collect::<String>()).monospace();
    if watch.is_missing() { text.weak() } else { text }
}

/// The lowest and highest samples, since a plot this low has no room for an axis.
fn span(watch: &Watch) -> Option<String> {
    let (low, high) = (watch.history().reduce(f64::min)?, watch.history().reduce(f64::max)?);
    Some(format!("from {} to {}", low as f32, high as f32))
}

fn plot(ui: &mut Ui, watch: &Watch) {
    if watch.history().len() == 0 {
        return drop(ui.add_sized([ui.available_width(), PLOT_HEIGHT], Label::new("no numbers")));
    }
    // The plot's axes cannot span what is near the largest `f64`.
    let samples = watch.history().enumerate().filter(|(_, sample)| (*sample as f32).is_finite());
    let points: PlotPoints = samples.map(|(frame, sample)| [frame as f64, sample]).collect();
    let color = ui.visuals().hyperlink_color;
    let plot = Plot::new(watch.label())
        .height(PLOT_HEIGHT)
        .show_axes(false)
        .show_grid([false, true])
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    let shown = plot.show(ui, |plot| plot.line(Line::new(watch.label(), points).color(color)));
    shown.response.accessible_name(format!("plot of {}", watch.label()));
}
