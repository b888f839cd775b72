//! The console: the log, the candidates and the line, as coloured spans of one text.

use bevy::prelude::*;
use convar::editor::Editor;
use convar::{Console, Level, LogLine};

use super::{BACKGROUND, ConsoleUiPlugin, PLAIN, replace_ellipses, show};
use crate::ConsoleOpen;
use crate::access::{Shell, ShellSlot};
use crate::places::Unlisted;

const BRIGHT: Color = Color::WHITE;
const FAINT: Color = Color::srgb(0.5, 0.53, 0.58);
const ACCENT: Color = Color::srgb(0.45, 0.8, 1.0);
const WARNING: Color = Color::srgb(1.0, 0.8, 0.3);
const ERROR: Color = Color::srgb(1.0, 0.45, 0.4);

const PADDING: f32 = 8.0;
/// The size of a character of Bevy's default font, in font sizes.
const CELL: Vec2 = Vec2::new(0.6, 1.2);
/// Columns and rows, until the panel has been laid out.
const USUAL_SIZE: (usize, usize) = (80, 24);
const MAX_CANDIDATES: usize = 6;

type Span = (String, Color);

#[derive(Component)]
pub(super) struct Panel;

/// The text, and its spans in order.
#[derive(Component, Default)]
pub(super) struct Screen(Vec<Entity>);

pub(super) fn spawn(
    mut commands: Commands,
    look: Res<ConsoleUiPlugin>,
    old_panels: Query<Entity, With<Panel>>,
) {
    old_panels.iter().for_each(|panel| commands.entity(panel).despawn());
    let node = Node {
        display: Display::None,
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100.0 * look.height),
        overflow: Overflow::clip(),
        ..default()
    };
    // The text hangs from the bottom, so what does not fit leaves at the top.
    let bottom = Node {
        position_type: PositionType::Absolute,
        left: px(PADDING),
        right: px(PADDING),
        bottom: px(PADDING),
        ..default()
    };
    let wrapping = TextLayout::linebreak(LineBreak::WordOrCharacter);
    let screen = (Screen::default(), bottom, Text::default(), wrapping, look.style(PLAIN));
    let layer = (BackgroundColor(BACKGROUND), GlobalZIndex(i32::MAX));
    commands.spawn((Panel, Unlisted, node, layer, children![screen]));
}

pub(super) fn draw(
    mut commands: Commands,
    mut slot: ResMut<ShellSlot>,
    (open, look): (Res<ConsoleOpen>, Res<ConsoleUiPlugin>),
    panel: Single<(&mut Node, &ComputedNode), With<Panel>>,
    screen: Single<(Entity, &mut Screen)>,
    mut spans: Query<(&mut TextSpan, &mut TextColor)>,
) {
    let (mut node, computed) = panel.into_inner();
    show(&mut node, open.0);
    let Some(Shell { console, editor: Some(editor) }) = slot.get().filter(|_| open.0) else {
        return;
    };
    let room = computed.size() * computed.inverse_scale_factor() - 2.0 * PADDING;
    let cells = room / (CELL * look.font_size.max(1.0));
    let (columns, rows) =
        if computed.is_empty() { USUAL_SIZE } else { (cells.x as usize, cells.y as usize) };
    editor.set_page(rows.saturating_sub(2));

    let mut wanted = log(editor, console, rows);
    wanted.extend(candidates(editor, columns));
    wanted.extend(prompt(editor, columns));
    let (parent, mut screen) = screen.into_inner();
    let mut wanted = wanted.into_iter().map(|(text, color)| (replace_ellipses(&text), color));
    for entity in &screen.0 {
        let (text, color) = wanted.next().unwrap_or((String::new(), PLAIN));
        if let Ok((span, mut span_color)) = spans.get_mut(*entity) {
            span.map_unchanged(|span| &mut span.0).set_if_neq(text);
            span_color.set_if_neq(TextColor(color));
        }
    }
    for (text, color) in wanted {
        screen.0.push(commands.spawn((TextSpan(text), look.style(color), ChildOf(parent))).id());
    }
}

fn log(editor: &Editor, console: &Console, rows: usize) -> Vec<Span> {
    let span = |line: &LogLine| match line.level {
        Level::Input => (format!("> {line}\n"), BRIGHT),
        Level::Info => (format!("{line}\n"), PLAIN),
        Level::Warning => (format!("{line}\n"), WARNING),
        Level::Error => (format!("{line}\n"), ERROR),
    };
    let mut spans: Vec<_> = editor.visible_log(console).take(rows).map(span).collect();
    spans.reverse();
    let below = editor.lines_below(console);
    spans.extend((below > 0).then(|| (format!("-- {below} more below --\n"), FAINT)));
    spans
}

/// The page of candidates that has the selected one.
fn candidates(editor: &Editor, columns: usize) -> impl Iterator<Item = Span> {
    let first = editor.selected().unwrap_or(0) / MAX_CANDIDATES * MAX_CANDIDATES;
    let page = editor.candidates().iter().enumerate().skip(first).take(MAX_CANDIDATES);
    page.map(move |(index, candidate)| {
        let value = candidate.value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        let line = format!("  {candidate}{value}  {}", candidate.help);
        let color = if editor.selected() == Some(index) { ACCENT } else { FAINT };
        (line.chars().take(columns).chain(['\n']).collect(), color)
    })
}

fn prompt(editor: &Editor, columns: usize) -> [Span; 5] {
    let lead = match editor.search() {
        Some(search) if search.failed => format!("(not found: {}) ", search.query),
        Some(search) => format!("(search: {}) ", search.query),
        None => "> ".to_owned(),
    };
    let width = columns.saturating_sub(lead.chars().count() + 2).max(1);
    let line = editor.line();
    let cursor = line[..editor.cursor()].chars().count();
    let first = cursor.saturating_sub(width);
    let part = |from, to: usize| line.chars().take(to).skip(from).collect();
    [
        (lead, ACCENT),
        (part(first, cursor), BRIGHT),
        ("|".into(), ACCENT),
        (part(cursor, first + width), BRIGHT),
        (editor.suggestion().chars().take(first + width - cursor).collect(), FAINT),
    ]
}
