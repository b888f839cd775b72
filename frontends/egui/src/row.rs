//! One place in a list: its name, its editor, its marks, and buttons to reset, watch and freeze it.

use convar::{Flags, Layer, Printable, State, View};
use egui::{Align, Button, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use crate::editors::editor;
use crate::session::{Session, is_secret};

/// Shows only the rows that are in view. `row` gets a `Ui` of the row's size, and the row's number.
pub(crate) fn visible_rows(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let height = ui.spacing().interact_size.y + 2.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, count, |ui, numbers| {
        let width = ui.available_width() - ui.spacing().scroll.bar_width;
        for number in numbers {
            let (_, rect) = ui.allocate_space(vec2(width, height));
            if number % 2 == 1 {
                ui.painter().rect_filled(rect, 2.0, ui.visuals().faint_bg_color);
            }
            row(&mut cell(ui, rect, Layout::left_to_right(Align::Center), number), number);
        }
    });
}

/// A part of a row. What does not fit in it is cut off, and takes no room from the others.
fn cell(ui: &mut Ui, rect: Rect, layout: Layout, salt: impl egui::AsIdSalt) -> Ui {
    // The id is free of the rows in view, so a drag or a text box outlasts scrolling.
    let builder = UiBuilder::new().scope_id(ui.scope_id().with(salt));
    let mut cell = ui.new_child(builder.max_rect(rect).layout(layout));
    cell.shrink_clip_rect(rect.expand(1.0));
    cell
}

/// The triangle that opens a group or a struct. Says whether it was clicked.
pub(crate) fn expander(ui: &mut Ui, name: &str, is_open: bool) -> bool {
    let size = vec2(ui.spacing().icon_width, ui.spacing().icon_width);
    let response = ui.allocate_response(size, Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("expand {name}"))
    });
    egui::collapsing_header::paint_default_icon(ui, f32::from(is_open), &response);
    response.clicked()
}

/// Fills what is left of a row. The columns line up whatever came before.
pub(crate) fn place_row(ui: &mut Ui, session: &mut Session<impl State>, view: &View, name: &str) {
    let (row, gap) = (ui.max_rect(), ui.spacing().item_spacing.x);
    let divide = row.left() + (row.width() * 0.27).min(260.0);
    let (name_rect, rest) = ui.available_rect_before_wrap().split_left_right_at_x(divide);
    let forward = Layout::left_to_right(Align::Center);

    let label = RichText::new(Printable(view.label.unwrap_or(name)).to_string());
    let label = if is_changed(view) { label.strong() } else { label };
    cell(ui, name_rect, forward, ("name", &view.path))
        .add(Label::new(label).truncate().show_tooltip_when_elided(false))
        .on_hover_ui(|ui| tooltip(ui, view));

    let mut end = cell(ui, rest, Layout::right_to_left(Align::Center), ("buttons", &view.path));
    end.spacing_mut().item_spacing.x = gap / 2.0;
    buttons(&mut end, session, view);
    marks(&mut end, view);

    let room = rest.with_min_x(divide + gap).with_max_x(end.min_rect().left() - gap);
    let mut middle = cell(ui, room, forward, ("editor", &view.path));
    if is_read_only(view) {
        middle.disable();
    }
    editor(&mut middle, session, view);
}

fn is_read_only(view: &View) -> bool {
    view.flags.intersects(Flags::READONLY | Flags::INIT)
}

fn is_changed(view: &View) -> bool {
    view.default.as_ref().is_some_and(|default| *default != view.value)
}

fn buttons(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    let path = &view.path;
    let is_watched = session.console.watches().iter().any(|watch| watch.label() == path);
    let is_writable = !is_read_only(view) && !view.is_opaque;
    let mut button = |command: &str, is_on: bool, is_enabled: bool| {
        let widget = Button::new(command).small().selected(is_on);
        let line = format!("{}{command} {path}", if is_on { "un" } else { "" });
        if ui.add_enabled(is_enabled, widget).accessible_name(&line).clicked() {
            session.run(&line);
        }
    };
    button("freeze", view.is_frozen, is_writable);
    button("watch", is_watched, !is_secret(view));
    if let Some(layer) = view.layer {
        button("reset", false, is_writable && layer != Layer::Default);
    }
}

fn marks(ui: &mut Ui, view: &View) {
    let (plain, loud) = (ui.visuals().weak_text_color(), ui.visuals().warn_fg_color);
    let marks = [
        (is_changed(view), "changed", ui.visuals().hyperlink_color),
        (view.pending.is_some(), "pending", loud),
        (view.layer == Some(Layer::Preset), "preset", plain),
        (view.layer == Some(Layer::Scope), "scope", loud),
        (view.layer == Some(Layer::Server), "server", loud),
        (is_read_only(view), "read-only", plain),
        (is_secret(view), "secret", plain),
        (view.flags.contains(Flags::CHEAT), "cheat", plain),
    ];
    for (_, mark, color) in marks.into_iter().filter(|(applies, ..)| *applies) {
        ui.label(RichText::new(mark).small().color(color));
    }
}

fn tooltip(ui: &mut Ui, view: &View) {
    ui.monospace(format!("{}: {}", Printable(&view.path), view.type_name));
    if !view.help.is_empty() {
        ui.label(view.help);
    }
    let facts = [
        view.pending.as_ref().map(|_| format!("now {}", Printable(&view.value))),
        view.default.as_ref().map(|default| format!("default {}", Printable(default))),
        view.range.map(|range| format!("range {range}")),
        (!view.flags.is_empty()).then(|| view.flags.to_string()),
    ];
    for fact in facts.into_iter().flatten() {
        ui.weak(fact);
    }
}

/// A text box for narrowing a list down.
pub(crate) fn search_box(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> egui::Response {
    let widget = egui::TextEdit::singleline(text).hint_text(hint.to_owned());
    ui.add(widget.desired_width(f32::INFINITY)).accessible_name(name)
}
