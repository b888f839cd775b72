//! How log lines and watches look, at the prompt and on the screen alike.

use convar::{Level, LogLine, Printable, Watch};
use crossterm::style::{ContentStyle, Stylize};
use unicode_width::UnicodeWidthStr;

/// What stands before a line that is being typed, or was.
pub(crate) const PROMPT: &str = "> ";

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// What stands before the line during a search of the history.
pub(crate) fn search_prompt(query: &str, failed: bool) -> String {
    format!("({}: {}) ", if failed { "no match" } else { "search" }, Printable(query))
}

pub(crate) fn style_of(level: Level) -> ContentStyle {
    let plain = ContentStyle::new();
    match level {
        Level::Input => plain.cyan(),
        Level::Info => plain,
        Level::Warning => plain.yellow(),
        Level::Error => plain.red(),
    }
}

/// The text before the fault, the fault, and the text after it.
fn around_fault(line: &LogLine) -> Option<[&str; 3]> {
    let (text, fault) = (&line.text, line.fault.clone()?);
    Some([text.get(..fault.start)?, text.get(fault.clone())?, text.get(fault.end..)?])
}

/// A log line in pieces of one style each.
pub(crate) fn pieces(line: &LogLine) -> [(&str, ContentStyle); 4] {
    let [before, fault, after] = around_fault(line).unwrap_or([&line.text, "", ""]);
    let prompt = if line.level == Level::Input { PROMPT } else { "" };
    let (style, marked) = (style_of(line.level), style_of(Level::Error).underlined());
    [(prompt, style), (before, style), (fault, marked), (after, style)]
}

/// The row that points at a line's fault, unless the line wraps at this width.
pub(crate) fn carets(line: &LogLine, width: usize) -> Option<String> {
    let [before, fault, _] = around_fault(line)?;
    let row = " ".repeat(PROMPT.len() + before.width()) + &"^".repeat(fault.width().max(1));
    (PROMPT.len() + line.text.width() < width).then_some(row)
}

/// A watch's history in at most `width` bars, each of which stands for the last of its samples.
pub(crate) fn sparkline(watch: &Watch, width: usize) -> String {
    let stride = watch.history().len().div_ceil(width.max(1)).max(1);
    let samples: Vec<f64> = watch.history().rev().step_by(stride).take(width).collect();
    let finite = || samples.iter().copied().filter(|sample| sample.is_finite());
    let (low, high) = (finite().fold(f64::MAX, f64::min), finite().fold(f64::MIN, f64::max));
    // A flat line divides zero by zero, and the cast makes that the lowest bar.
    let bar = |sample: &f64| BARS[(((sample - low) / (high - low) * 7.0).round() as usize).min(7)];
    samples.iter().rev().map(bar).collect()
}
