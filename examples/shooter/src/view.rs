//! Draws the game. It reads the state and changes nothing.

use convar::Color8;
use convar_terminal::ratatui::buffer::Buffer;
use convar_terminal::ratatui::layout::{Position, Rect};
use convar_terminal::ratatui::style::{Color, Modifier, Style, Stylize};
use convar_terminal::ratatui::text::Line;
use convar_terminal::ratatui::widgets::{Block, Widget};

use crate::game::{Game, HEIGHT, Phase, Pos, WIDTH};
use crate::settings::{
    BOT_COLOR, DEBUG_DRAW, DISPLAY_MODE, DebugDraw, DisplayMode, EXPLOSIONS, GLYPHS, Glyphs,
    LASER_COLOR, SHIP_COLOR, STARS, STRATEGY, WALL_COLOR,
};

const CONTROLS: &str = " arrows fly · space fires · f autofire · o options · ` console · q quits";
const MIN_CONSOLE_HEIGHT: u16 = 12;
const BLINK_MILLIS: u128 = 125;

/// Where things go on a screen of some size. The map is at the bottom, so that the ship stays in
/// view under the open console.
#[derive(Clone, Copy)]
pub struct Layout {
    screen: Rect,
    frame: Rect,
    map: Rect,
    controls: Rect,
}

impl Layout {
    pub fn of(screen: Rect) -> Self {
        let controls = screen.rows().next_back().unwrap_or_default();
        let height = screen.height.saturating_sub(1).min(HEIGHT as u16 + 2);
        let width = screen.width.min(WIDTH as u16 + 2);
        let frame = Rect { x: screen.x, y: controls.y.saturating_sub(height), width, height };
        Self { screen, frame, map: Block::bordered().inner(frame), controls }
    }

    /// The console takes the rows above the map, and some of the map's if those are too few.
    pub fn console_height(self) -> u16 {
        self.frame.y.max(MIN_CONSOLE_HEIGHT)
    }

    /// Where the watches go: beside the map if there is room, and under the console if it is open.
    pub fn watches(self, console_is_open: bool) -> Rect {
        let y = if console_is_open { self.console_height() } else { self.frame.y };
        Rect { y, height: self.controls.y.saturating_sub(y), ..self.screen }
    }

    /// The map's coordinates of a cell of the screen, kept within the map.
    pub fn on_map(self, column: u16, row: u16) -> [f32; 2] {
        let x = (i32::from(column) - i32::from(self.map.x)).clamp(0, WIDTH - 1);
        let y = (i32::from(row) - self.top_row()).clamp(0, HEIGHT - 1);
        [x as f32, y as f32]
    }

    /// The screen's row for the top of the map. A short screen cuts off the top.
    fn top_row(self) -> i32 {
        i32::from(self.map.bottom()) - HEIGHT
    }

    fn put(self, buffer: &mut Buffer, pos: Pos, text: &str, style: Style) {
        let (x, y) = (i32::from(self.map.x) + pos.x, self.top_row() + pos.y);
        if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into())
            && self.map.contains(Position { x, y })
        {
            buffer.set_stringn(x, y, text, (self.map.right() - x).into(), style);
        }
    }
}

pub fn draw(game: &Game, layout: Layout, buffer: &mut Buffer) {
    let player = &game.player;
    let status = Line::from_iter([
        format!(" score {} ", game.score).white().bold(),
        format!(" lives {} ", player.lives).white(),
        format!(" hp {} ", player.hp).fg(if player.hp > 25 { Color::White } else { Color::Red }),
        format!(" bots {} ", game.bots.len()).white(),
    ]);
    let frame = Block::bordered().border_style(Color::DarkGray);
    frame.title_bottom(status.centered()).render(layout.frame, buffer);
    CONTROLS.dark_gray().render(layout.controls, buffer);

    let mut put = |pos: Pos, text: &str, style: Style| layout.put(buffer, pos, text, style);
    let [ship_glyph, bot_glyph, laser_glyph, wall_glyph] = match GLYPHS.get() {
        Glyphs::Ascii => ["A", "Y", "X", "#"],
        Glyphs::Unicode => ["▲", "▼", "│", "▒"],
    };
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..STARS.get() {
        put(
            Pos { x: random.i32(0..WIDTH), y: random.i32(0..HEIGHT) },
            ".",
            Style::new().dark_gray(),
        );
    }
    draw_debug(game, &mut put);
    game.walls.iter().for_each(|wall| put(*wall, wall_glyph, paint(WALL_COLOR.get())));
    game.lasers.iter().for_each(|laser| put(laser.pos, laser_glyph, paint(LASER_COLOR.get())));
    let blasts = if EXPLOSIONS.get() { &game.blasts[..] } else { &[] };
    blasts.iter().for_each(|(pos, _)| put(*pos, "*", Style::new().white()));

    let ship = |pos: Pos, color: Color8| {
        let is_hit = blasts.iter().any(|(blast, _)| *blast == pos);
        if is_hit { paint(color).reversed() } else { paint(color).bold() }
    };
    game.bots.iter().for_each(|bot| put(bot.pos, bot_glyph, ship(bot.pos, BOT_COLOR.get())));
    let blinks = player.shield.as_millis() / BLINK_MILLIS % 2 == 1;
    let style = ship(player.pos, SHIP_COLOR.get());
    put(player.pos, ship_glyph, if blinks { style.reversed() } else { style });

    let ending = match game.phase {
        Phase::Playing => return,
        Phase::Won => " The map is clear! Press r to play again. ",
        Phase::Lost => " Game over. Press r to play again. ",
    };
    let middle = Pos { x: (WIDTH - ending.len() as i32) / 2, y: HEIGHT / 2 + 2 };
    put(middle, ending, Style::new().reversed());
}

/// Restyles a finished frame for the display mode.
pub fn apply_display_mode(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        match DISPLAY_MODE.get() {
            DisplayMode::Color => return,
            DisplayMode::Monochrome => (cell.fg, cell.bg) = (Color::Reset, Color::Reset),
            DisplayMode::Inverted => cell.modifier.toggle(Modifier::REVERSED),
        }
    }
}

fn draw_debug(game: &Game, put: &mut impl FnMut(Pos, &str, Style)) {
    let (flags, faint) = (DEBUG_DRAW.get(), Style::new().dark_gray());
    if flags.contains(DebugDraw::GRID) {
        for y in (0..HEIGHT).step_by(2) {
            (0..WIDTH).step_by(5).for_each(|x| put(Pos { x, y }, "·", faint));
        }
    }
    if flags.contains(DebugDraw::AIM) {
        for Pos { x, y } in game.bots.iter().map(|bot| bot.pos) {
            (y..HEIGHT).for_each(|y| put(Pos { x, y }, "¦", faint));
        }
    }
    for bot in &game.bots {
        let mut label = String::new();
        if flags.contains(DebugDraw::HEALTH) {
            label += &format!(" {}", bot.hp);
        }
        if flags.contains(DebugDraw::STRATEGY) {
            label += &format!(" {:?}", STRATEGY.get().unwrap_or(bot.strategy)).to_lowercase();
        }
        put(Pos { x: bot.pos.x + 1, ..bot.pos }, &label, faint);
    }
}

fn paint(color: Color8) -> Style {
    Style::new().fg(Color::Rgb(color.r, color.g, color.b))
}
