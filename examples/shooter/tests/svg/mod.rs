//! A terminal's screen as a picture.

use vt100::{Color, Screen};

const CELL_WIDTH: u16 = 9;
const CELL_HEIGHT: u16 = 17;
const MARGIN: u16 = 10;
const BACKGROUND: &str = "#14161c";
const FOREGROUND: &str = "#d5d8e0";
/// The eight basic colours. Bright black is grey, and the other bright ones look the same.
const PALETTE: [&str; 8] =
    ["#7b8294", "#ff6b6b", "#7ee08a", "#f0cc66", "#7aa2f7", "#d08cf0", "#66d4e8", "#ffffff"];

pub fn of(screen: &Screen) -> String {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-size='15' \
         font-family='DejaVu Sans Mono, Menlo, Consolas, monospace'>\n\
         <rect width='{width}' height='{height}' rx='8' fill='{BACKGROUND}'/>\n"
    );
    // Each cell is placed by itself, so that the grid holds in any font.
    for row in 0..rows {
        for column in 0..columns {
            let Some(cell) = screen.cell(row, column) else { continue };
            let text = cell.contents().trim().replace('&', "&amp;").replace('<', "&lt;");
            if !text.is_empty() {
                let (x, y) = (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT + 13);
                svg +=
                    &format!("<text x='{x}' y='{y}' fill='{}'>{text}</text>", fill(cell.fgcolor()));
            }
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}

fn fill(color: Color) -> String {
    match color {
        Color::Default => FOREGROUND.into(),
        Color::Idx(index) => PALETTE[usize::from(index % 8)].into(),
        Color::Rgb(r, g, b) => format!("#{r:02x}{g:02x}{b:02x}"),
    }
}
