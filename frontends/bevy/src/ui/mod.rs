//! The drop-down console and the watch overlay, on bevy_ui.

mod drop_down;
mod overlay;

use bevy::prelude::*;
use convar::editor::Editor;

use crate::ConsoleTick;
use crate::access::with_shell;
use crate::places::Unlisted;
use crate::plugin::tick;

const BACKGROUND: Color = Color::srgba(0.03, 0.04, 0.06, 0.94);
const PLAIN: Color = Color::srgb(0.8, 0.82, 0.85);

/// Draws the console, which the key left of `1` opens, and the watches. Add it beside
/// [`ConvarPlugin`](crate::ConvarPlugin).
#[derive(Resource, Clone)]
pub struct ConsoleUiPlugin {
    /// The size of the text, in logical pixels.
    pub font_size: f32,
    /// How much of the window's height the console covers, from 0 to 1.
    pub height: f32,
}

impl Default for ConsoleUiPlugin {
    fn default() -> Self {
        Self { font_size: 15.0, height: 0.5 }
    }
}

impl Plugin for ConsoleUiPlugin {
    fn build(&self, app: &mut App) {
        // No command has an `App`, so the console is not busy.
        let _ = with_shell(app.world_mut(), |shell, _| shell.editor = Some(Editor::new()));
        // A game that despawns all of its UI despawns these nodes too.
        let spawn = (
            drop_down::spawn.run_if(not(any_with_component::<drop_down::Screen>)),
            overlay::spawn.run_if(not(any_with_component::<overlay::Overlay>)),
        );
        app.insert_resource(self.clone())
            .add_systems(ConsoleTick, (spawn, drop_down::draw, overlay::draw).chain().after(tick));
    }
}

impl ConsoleUiPlugin {
    fn style(&self, color: Color) -> impl Bundle + use<> {
        (TextFont::from_font_size(self.font_size), TextColor(color), Unlisted)
    }
}

/// Bevy's default font has no glyph for `…`, which ends a truncated value.
fn replace_ellipses(text: &str) -> String {
    text.replace('…', "...")
}

/// Writes only what differs, since each write costs a new layout.
fn show(node: &mut Mut<Node>, is_shown: bool) {
    let display = if is_shown { Display::Flex } else { Display::None };
    node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
}
