//! Pick mode: choosing one of the game's objects with the pointer.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{
    Area, Color32, Context, CursorIcon, FontId, Id, Key, Modifiers, Order, Pos2, Rect, Response,
    Sense, StrokeKind, vec2,
};

const SELECTED: Color32 = Color32::from_rgb(255, 200, 40);
const HOVERED: Color32 = Color32::from_rgb(110, 200, 255);

/// One of the game's objects, as it is on screen in this frame.
#[derive(Clone, Debug)]
pub struct Pickable {
    path: String,
    bounds: Rect,
    id: Id,
    label: Option<String>,
}

impl Pickable {
    /// The object at `path` in the game's state, which covers `bounds`, in egui's points.
    pub fn new(path: impl Into<String>, bounds: Rect) -> Self {
        let path = path.into();
        Self { id: Id::unique(&path), path, bounds, label: None }
    }

    /// Gives it an identity other than its path, so that it stays selected when its index changes.
    pub fn id(self, id: impl Hash + Debug) -> Self {
        Self { id: Id::unique(id), ..self }
    }

    /// Gives it a name, which is shown before its path.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn caption(&self) -> String {
        let labelled = |label| format!("{label} ({})", self.path);
        self.label.as_ref().map_or_else(|| self.path.clone(), labelled)
    }
}

#[derive(Default)]
pub(crate) struct Picker {
    pub is_active: bool,
    pub selected: Option<Pickable>,
}

impl Picker {
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Follows the selection and handles pick mode. Says whether an object was picked just now.
    pub fn update(&mut self, ctx: &Context, objects: impl IntoIterator<Item = Pickable>) -> bool {
        if !self.is_active && self.selected.is_none() {
            return false;
        }
        let shield = self.is_active.then(|| shield(ctx));
        let pointer = shield.as_ref().and_then(Response::hover_pos);
        let selected_id = self.selected.take().map(|object| object.id);
        let mut hovered = None;
        for object in objects {
            if Some(object.id) == selected_id {
                self.selected = Some(object.clone());
            }
            if pointer.is_some_and(|pointer| wins(&object, hovered.as_ref(), pointer)) {
                hovered = Some(object);
            }
        }
        hovered.iter().for_each(|object| outline(ctx, object, HOVERED));
        self.selected.iter().for_each(|object| outline(ctx, object, SELECTED));

        let Some(shield) = shield else { return false };
        let escaped = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        let is_picked = shield.clicked() && hovered.is_some();
        if is_picked {
            self.selected = hovered;
        }
        self.is_active = !(is_picked || escaped || shield.secondary_clicked());
        is_picked
    }
}

/// The smallest object wins, and of equals the later, which is drawn on top.
fn wins(object: &Pickable, best: Option<&Pickable>, pointer: Pos2) -> bool {
    // An area changes in its last bits as an object moves.
    let is_no_larger = |best: &Pickable| object.bounds.area() <= best.bounds.area() * 1.001;
    object.bounds.contains(pointer) && best.is_none_or(is_no_larger)
}

/// Covers the game, but not the windows, and takes its pointer input.
fn shield(ctx: &Context) -> Response {
    let screen = ctx.content_rect();
    let area = Area::new(Id::unique("convar pick shield")).order(Order::Background);
    ctx.move_to_top(area.layer());
    let shown = area.fixed_pos(screen.min).show(ctx, |ui| {
        ui.allocate_rect(screen, Sense::click_and_drag()).on_hover_cursor(CursorIcon::Crosshair)
    });
    shown.inner.accessible_name("pick an object")
}

fn outline(ctx: &Context, object: &Pickable, color: Color32) {
    let layer = egui::LayerId::new(Order::Background, Id::unique("convar outlines"));
    let (painter, bounds) = (ctx.layer_painter(layer), object.bounds.expand(2.0));
    painter.rect_stroke(bounds, 2.0, (2.0, color), StrokeKind::Outside);
    let text = painter.layout_no_wrap(object.caption(), FontId::proportional(12.0), Color32::BLACK);
    let corner = (bounds.min - vec2(0.0, text.size().y + 4.0)).max(ctx.content_rect().min);
    painter.rect_filled(Rect::from_min_size(corner, text.size()).expand(2.0), 2.0, color);
    painter.galley(corner, text, Color32::BLACK);
}
