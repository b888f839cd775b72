//! The watches, in the bottom right corner.

use bevy::prelude::*;

use super::{BACKGROUND, ConsoleUiPlugin, PLAIN, replace_ellipses, show};
use crate::access::ShellSlot;

const MAX_LINES: usize = 32;
const MAX_COLUMNS: usize = 100;

#[derive(Component)]
pub(super) struct Overlay;

pub(super) fn spawn(mut commands: Commands, look: Res<ConsoleUiPlugin>) {
    let node = Node {
        display: Display::None,
        position_type: PositionType::Absolute,
        right: px(8),
        bottom: px(8),
        ..default()
    };
    let text = (Text::default(), TextLayout::no_wrap(), look.style(PLAIN));
    commands.spawn((Overlay, node, text, BackgroundColor(BACKGROUND), GlobalZIndex(i32::MAX - 1)));
}

pub(super) fn draw(
    mut slot: ResMut<ShellSlot>,
    overlay: Single<(&mut Node, &mut Text), With<Overlay>>,
) {
    let Some(shell) = slot.get() else { return };
    let (watches, (mut node, mut text)) = (shell.console.watches(), overlay.into_inner());
    let line = |watch: &convar::Watch| watch.to_string().chars().take(MAX_COLUMNS).collect();
    let mut lines: Vec<String> = watches.iter().take(MAX_LINES).map(line).collect();
    if watches.len() > MAX_LINES {
        lines.push(format!("and {} more", watches.len() - MAX_LINES));
    }
    show(&mut node, !lines.is_empty());
    text.set_if_neq(Text(replace_ellipses(&lines.join("\n"))));
}
