//! The ratios as a picture for the manual.

use std::fmt::Write;

/// One row of the table: its label, its ratio and its goal.
pub struct Bar(pub String, pub f64, pub f64);

const ROW: usize = 22;

/// Where a ratio lies on a scale of doublings from a quarter to sixteen.
fn x(ratio: f64) -> f64 {
    520.0 + 56.0 * ratio.clamp(0.25, 16.0).log2()
}

/// Bars that grow to the right of 1x where convar is faster, each with a mark at its goal.
pub fn svg(bars: &[Bar]) -> String {
    let height = ROW * (bars.len() + 3);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 810 {height}' font-family='sans-serif' font-size='12'>\n\
         <rect width='810' height='{height}' fill='white'/>\n\
         <text x='400' y='16' text-anchor='end'>Times as fast as the peer. A black mark is the goal; orange is short of it.</text>\n"
    );
    for ratio in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0] {
        let (x, bottom) = (x(ratio), height - 10);
        let _ = writeln!(
            svg,
            "<path d='M{x} 40V{bottom}' stroke='#ddd'/><text x='{x}' y='34' text-anchor='middle'>{ratio}x</text>"
        );
    }
    for (row, Bar(label, ratio, goal)) in bars.iter().enumerate() {
        let label = label.replace('`', "").replace('<', "&lt;");
        let (y, colour) = (ROW * (row + 2) + 11, if ratio >= goal { "#2a7ab0" } else { "#e08a1e" });
        let _ = writeln!(
            svg,
            "<text x='400' y='{}' text-anchor='end'>{label}</text>\
             <path d='M{} {y}H{:.0}' stroke='{colour}' stroke-width='12'/>\
             <path d='M{} {}v18' stroke='black' stroke-width='2'/>\
             <text x='800' y='{0}' text-anchor='end'>{ratio}x</text>",
            y + 4,
            x(1.0),
            x(*ratio),
            x(*goal).round(),
            y - 9,
        );
    }
    svg + "</svg>\n"
}
