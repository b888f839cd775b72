//! An editor for each kind of value, chosen from what its type says about itself.

use convar::{Kind, Number, Printable, State, View};
use egui::color_picker::{Alpha, color_edit_button_hsva};
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::ecolor::Hsva;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{
    Checkbox, ComboBox, DragValue, Id, Key, Label, PopupCloseBehavior, RichText, Slider,
    SliderClamping, TextEdit, Ui,
};

use crate::path::strip_parent;
use crate::session::{Draft, Session, edited_text, is_secret};

/// More parts than this do not fit in a row.
const INLINE_PARTS: usize = 4;
const MAX_FLAGS: usize = 128;
/// Laying out a 64 KiB value each frame would show no more of it.
const SHOWN_BYTES: usize = 200;
/// Past this, an `f64` skips whole numbers.
const EXACT_INTEGERS: f64 = (1u64 << 53) as f64;

pub(crate) fn editor(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    match view.kind {
        _ if is_secret(view) => text_box(ui, session, view),
        Some(Kind::Bool) => checkbox(ui, session, view, ""),
        Some(Kind::Integer | Kind::Float) => {
            slider(ui, session, view);
            drag(ui, session, view);
        }
        Some(Kind::Choice) => choice_list(ui, session, view),
        Some(Kind::Flags) => flag_boxes(ui, session, view),
        Some(Kind::Color) => {
            color_picker(ui, session, view);
            text_box(ui, session, view);
        }
        Some(Kind::Vector) => vector(ui, session, view),
        None if view.has_children || view.is_opaque => {
            let summary = RichText::new(excerpt(&view.value)).weak();
            ui.add(Label::new(summary).truncate().show_tooltip_when_elided(false));
        }
        _ => text_box(ui, session, view),
    }
}

fn excerpt(text: &str) -> String {
    let (shown, rest) = text.split_at(text.floor_char_boundary(SHOWN_BYTES));
    format!("{}{}", Printable(shown), if rest.is_empty() { "" } else { "…" })
}

fn checkbox(ui: &mut Ui, session: &mut Session<impl State>, view: &View, label: &str) {
    let mut on = edited_text(view) == "true";
    if ui.add(Checkbox::new(&mut on, label)).accessible_name(&view.path).changed() {
        session.set(&view.path, &on.to_string());
    }
}

/// The number, unless a drag would lose digits of it.
fn draggable_number(view: &View) -> Option<f64> {
    let number = view.number.filter(|_| matches!(view.kind, Some(Kind::Integer | Kind::Float)));
    number.map(Number::to_f64).filter(|number| number.abs() < EXACT_INTEGERS)
}

/// The ends of the range, which are infinite where it has none.
fn ends(view: &View) -> (f64, f64) {
    let min = view.range.and_then(|range| range.min()).map_or(f64::NEG_INFINITY, Number::to_f64);
    let max = view.range.and_then(|range| range.max()).map_or(f64::INFINITY, Number::to_f64);
    match (view.range.is_some_and(|range| !range.inclusive), view.kind) {
        (true, Some(Kind::Integer)) => (min, max - 1.0),
        (true, _) if max.is_finite() => (min, (max as f32).next_down().into()),
        _ => (min, max),
    }
}

fn set_number(session: &mut Session<impl State>, view: &View, number: f64) {
    session.set(&view.path, &format!("{number}{}", view.unit));
}

fn slider(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    let (min, max) = ends(view);
    let is_bounded = min < max && max - min < EXACT_INTEGERS;
    let Some(mut number) = draggable_number(view).filter(|_| is_bounded) else { return };
    let slider = Slider::new(&mut number, min..=max).show_value(false);
    let slider = if view.kind == Some(Kind::Integer) { slider.integer() } else { slider };
    let slider = slider.logarithmic(view.is_logarithmic);
    let slider = if let Some(step) = view.step { slider.step_by(step.to_f64()) } else { slider };
    let response = ui.add(slider.clamping(SliderClamping::Edits));
    if response.accessible_name(&view.path).changed() {
        set_number(session, view, number);
    }
}

/// A number to drag. A click turns it into a text box, since egui's own would clamp what is typed,
/// and drop it when the game changes the value meanwhile.
fn drag(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    let id = text_box_id(ui, view);
    let is_typing = session.edits.draft.as_ref().is_some_and(|draft| draft.id == id);
    let Some(mut number) = draggable_number(view).filter(|_| !is_typing) else {
        return sized_text_box(ui, session, view, 110.0);
    };
    let (min, max) = ends(view);
    let widget = DragValue::new(&mut number)
        .range(min..=max)
        .clamp_existing_to_range(false)
        .custom_formatter(|_, _| edited_text(view).to_owned())
        .custom_parser(|_| None);
    let step = view.step.map(Number::to_f64);
    let widget = match view.kind {
        _ if let Some(step) = step => widget.speed(step / 4.0),
        Some(Kind::Integer) => widget.speed(0.25).max_decimals(0),
        _ if (max - min).is_normal() => widget.speed((max - min) / 500.0),
        _ => widget.speed(0.1),
    };
    let response = ui.add(widget).accessible_name(&view.path);
    if response.has_focus() {
        let text = edited_text(view).to_owned();
        select_all(ui, id, &text);
        session.edits.draft = Some(Draft { id, text });
        ui.memory_mut(|memory| memory.request_focus(id));
        ui.request_repaint();
    } else if response.changed() {
        let origin = if min.is_finite() { min } else { 0.0 };
        let round = |step: f64| (origin + ((number - origin) / step).round() * step).min(max);
        set_number(session, view, step.map_or(number, round));
    }
}

fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEditState::default();
    let all = CCursorRange::two(CCursor::default(), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ui.ctx(), id);
}

fn choice_list(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    let list = ComboBox::from_id_salt(&view.path).selected_text(edited_text(view));
    let shown = list.show_ui(ui, |ui| {
        for choice in &view.choices {
            if ui.selectable_label(choice == edited_text(view), choice).clicked() {
                session.set(&view.path, choice);
            }
        }
    });
    shown.response.accessible_name(&view.path);
}

fn flag_boxes(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    let mut boxes = |ui: &mut Ui| {
        for flag in session.parts(view, MAX_FLAGS) {
            checkbox(ui, session, &flag, strip_parent(&flag.path, &view.path));
        }
    };
    let letters: usize = view.choices.iter().map(|name| name.len() + 4).sum();
    if letters as f32 * ui.text_style_height(&egui::TextStyle::Body) / 2.2 < ui.available_width() {
        return boxes(ui);
    }
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) = MenuButton::new(excerpt(edited_text(view))).config(config).ui(ui, boxes);
    button.accessible_name(&view.path);
}

fn color_picker(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    let Ok(parts) = <[View; 4]>::try_from(session.parts(view, 5)) else { return };
    let full = if parts[0].kind == Some(Kind::Integer) { 255.0 } else { 1.0 };
    let to_byte = |part: &View| (part.number.map_or(0.0, Number::to_f64) / full * 255.0).round();
    let before = parts.each_ref().map(|part| to_byte(part) as u8);
    // A grey has no hue, so the picker's own state is kept for as long as it gives this colour.
    let id = ui.make_persistent_id("hsva");
    let kept = ui.data(|data| data.get_temp(id)).filter(|kept| to_bytes(kept) == before);
    let [r, g, b, a] = before;
    let mut hsva = kept.unwrap_or(Hsva { a: f32::from(a) / 255.0, ..Hsva::from_srgb([r, g, b]) });
    let response = color_edit_button_hsva(ui, &mut hsva, Alpha::OnlyBlend);
    if response.accessible_name(&view.path).changed() {
        ui.data_mut(|data| data.insert_temp(id, hsva));
        let bytes = to_bytes(&hsva);
        // The picker works in bytes, so what it left alone keeps its own digits.
        let text = |at: usize| match bytes[at] == before[at] {
            true => edited_text(&parts[at]).to_owned(),
            false => ((f64::from(bytes[at]) * full / 255.0) as f32).to_string(),
        };
        session.set(&view.path, &[0, 1, 2, 3].map(text).join(" "));
    }
}

fn to_bytes(color: &Hsva) -> [u8; 4] {
    let [r, g, b] = color.to_srgb();
    [r, g, b, (color.a * 255.0).round() as u8]
}

fn vector(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    let parts = session.parts(view, INLINE_PARTS + 1);
    let is_numeric = |part: &View| matches!(part.kind, Some(Kind::Integer | Kind::Float));
    if !(1..=INLINE_PARTS).contains(&parts.len()) || !parts.iter().all(is_numeric) {
        return text_box(ui, session, view);
    }
    // Wide enough for most numbers, so that the boxes hold still while the game moves them.
    let share = ui.available_width() / parts.len() as f32 - ui.spacing().item_spacing.x;
    ui.spacing_mut().interact_size.x = share.min(80.0);
    for part in &parts {
        ui.push_id(&part.path, |ui| drag(ui, session, part));
    }
}

fn text_box_id(ui: &Ui, view: &View) -> Id {
    ui.make_persistent_id(("text", &view.path))
}

fn text_box(ui: &mut Ui, session: &mut Session<impl State>, view: &View) {
    sized_text_box(ui, session, view, ui.available_width());
}

/// Enter writes what was typed. Leaving the box in any other way drops it.
fn sized_text_box(ui: &mut Ui, session: &mut Session<impl State>, view: &View, width: f32) {
    let (id, secret) = (text_box_id(ui, view), is_secret(view));
    let whole = if secret { "" } else { edited_text(view) };
    let draft = session.edits.draft.take_if(|draft| draft.id == id);
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let is_whole = draft.is_some() || has_focus;
    let mut text = match draft {
        Some(draft) => draft.text,
        None if has_focus => whole.to_owned(),
        None => excerpt(whole),
    };
    let hint = if secret { view.value.clone() } else { String::new() };
    let widget = TextEdit::singleline(&mut text).id(id).password(secret).hint_text(hint);
    let response = ui.add(widget.desired_width(width)).accessible_name(&view.path);
    if response.has_focus() && is_whole {
        session.edits.draft = Some(Draft { id, text });
    } else if response.lost_focus() {
        // The box's own undo list would bring a secret back.
        TextEditState::default().store(ui.ctx(), id);
        let is_edited = is_whole && text != whole;
        if is_edited && ui.input(|input| input.key_pressed(Key::Enter)) {
            session.enter(view, &text);
        }
    }
}
