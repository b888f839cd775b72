//! The watches, in a box over the game.

use convar::Watch;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use crate::look;

/// Wide enough that a number which changes does not make the box jump.
const MIN_COLUMNS: usize = 20;

/// A widget that shows watches in the top right corner of its area, each number with a sparkline
/// under it if there is room for them all. It draws nothing while there are no watches.
pub struct WatchPanel<'a>(&'a [Watch]);

impl<'a> WatchPanel<'a> {
    /// A panel for [`Console::watches`](convar::Console::watches).
    pub fn new(watches: &'a [Watch]) -> Self {
        Self(watches)
    }

    fn lines(&self, columns: usize, rows: usize) -> Vec<Line<'a>> {
        let has_plot = |watch: &Watch| watch.history().len() > 0;
        let plots_fit =
            self.0.len() + self.0.iter().filter(|watch| has_plot(watch)).count() <= rows;
        let lines = self.0.iter().flat_map(|watch| {
            let value =
                if watch.is_missing() { watch.value().dark_gray() } else { watch.value().green() };
            let plot = (plots_fit && has_plot(watch))
                .then(|| Line::from(look::sparkline(watch, columns)).cyan());
            [Line::from_iter([watch.label().into(), " = ".into(), value])].into_iter().chain(plot)
        });
        lines.take(rows).collect()
    }
}

impl Widget for WatchPanel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        let room = Block::bordered().inner(area);
        let widths = self.0.iter().take(room.height.into()).map(|watch| watch.to_string().width());
        let Some(widest) = widths.max().filter(|_| !room.is_empty()) else { return };
        let columns = widest.max(MIN_COLUMNS).min(room.width.into());
        let lines = self.lines(columns, room.height.into());

        // Both fit in `room`, so they fit in a `u16`.
        let (width, height) = (columns as u16 + 2, lines.len() as u16 + 2);
        let panel = Rect { x: area.right() - width, y: area.y, width, height };
        let mut frame =
            Block::bordered().title(" watch ").border_style(ratatui::style::Color::DarkGray);
        if self.0.len() > lines.len() {
            frame = frame.title_bottom(format!(" {} more ", self.0.len() - lines.len()));
        }
        Clear.render(panel, buffer);
        lines
            .into_iter()
            .zip(frame.inner(panel).rows())
            .for_each(|(line, row)| line.render(row, buffer));
        frame.render(panel, buffer);
    }
}
