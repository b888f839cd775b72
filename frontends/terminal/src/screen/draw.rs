//! Draws the open console: the log, the line, a rule, and under that the candidates.

use convar::editor::Editor;
use convar::{Candidate, Console, Level, LogLine, Printable};
use ratatui::Frame;
use ratatui::backend::FromCrossterm;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Clear};
use unicode_width::UnicodeWidthStr;

use crate::look;

const MAX_CANDIDATE_ROWS: usize = 8;
const MAX_VALUE_COLUMNS: usize = 24;
const HINT: &str = " Tab completes · PgUp scrolls · ` closes ";

pub(super) fn console(
    frame: &mut Frame,
    area: Rect,
    height: u16,
    editor: &mut Editor,
    console: &Console,
) {
    if area.is_empty() {
        return;
    }
    let height = height.clamp(1, area.height);
    let rows = |first: u16, count: u16| Rect { y: area.y + first, height: count, ..area };
    let rule_height = u16::from(height > 2);
    let log_height = height - rule_height - 1;

    frame.render_widget(Clear, rows(0, height));
    log(frame, rows(0, log_height), editor, console);
    input(frame, rows(log_height, 1), editor);
    rule(frame, rows(log_height + 1, rule_height), editor.lines_below(console));
    // In a small window the candidates cover the log.
    let below = rows(height, area.height - height);
    candidates(frame, if below.height < 2 { rows(0, log_height) } else { below }, editor);
}

fn log(frame: &mut Frame, area: Rect, editor: &mut Editor, console: &Console) {
    let (mut free_rows, mut whole_lines) = (area.rows().rev(), 0);
    for line in editor.visible_log(console) {
        for row in wrap(line, area.width.into()).into_iter().rev() {
            let Some(free_row) = free_rows.next() else { return editor.set_page(whole_lines) };
            frame.render_widget(row, free_row);
        }
        whole_lines += 1;
    }
    editor.set_page(whole_lines);
}

/// The rows that a log line takes. It breaks before a word that would fit whole on the next row.
fn wrap(line: &LogLine, width: usize) -> Vec<Line<'_>> {
    let (mut rows, mut row, mut used) = (Vec::new(), Line::default(), 0);
    for (text, style) in look::pieces(line) {
        for word in text.split_inclusive(' ') {
            let word_width = word.trim_end().width();
            let mut is_cut_short = used + word_width > width && word_width <= width;
            for grapheme in Span::raw(word).styled_graphemes(Style::new()) {
                let cells = grapheme.symbol.width();
                let overflows = used + cells > width && grapheme.symbol != " ";
                if (std::mem::take(&mut is_cut_short) || overflows) && used > 0 {
                    rows.push(std::mem::take(&mut row));
                    used = 0;
                }
                row.push_span(Span::styled(
                    grapheme.symbol.to_owned(),
                    Style::from_crossterm(style),
                ));
                used += cells;
            }
        }
    }
    rows.push(row);
    let marked = Style::from_crossterm(look::style_of(Level::Error));
    rows.extend(look::carets(line, width).map(|carets| Line::styled(carets, marked)));
    rows
}

fn input(frame: &mut Frame, area: Rect, editor: &Editor) {
    let search = editor.search().map(|search| look::search_prompt(search.query, search.failed));
    let prompt = search.as_deref().unwrap_or(look::PROMPT);
    let (text, column) =
        editor.scrolled_line(usize::from(area.width).saturating_sub(prompt.width()));
    let line = Line::from_iter([prompt.cyan(), text.into(), editor.suggestion().dark_gray()]);
    frame.render_widget(line, area);
    let column = u16::try_from(prompt.width() + column).unwrap_or(u16::MAX).min(area.width - 1);
    frame.set_cursor_position((area.x + column, area.y));
}

fn rule(frame: &mut Frame, area: Rect, lines_below: usize) {
    let note = match lines_below {
        0 => Line::from(HINT),
        lines => Line::from(format!(" {lines} more below ")).yellow(),
    };
    let mut rule = Block::new().borders(Borders::TOP).dark_gray();
    if note.width() <= area.width.into() {
        rule = rule.title(note.right_aligned());
    }
    frame.render_widget(rule, area);
}

fn candidates(frame: &mut Frame, area: Rect, editor: &Editor) {
    let (all, selected) = (editor.candidates(), editor.selected());
    let room = MAX_CANDIDATE_ROWS.min(area.height.into());
    let count = if all.len() > room && room > 1 { room - 1 } else { all.len().min(room) };
    let first = selected.map_or(0, |at| (at + 1).saturating_sub(count.max(1)));
    let shown = &all[first..first + count];

    let word_columns = shown.iter().map(|candidate| candidate.word.width()).max().unwrap_or(0);
    let value_columns = shown.iter().map(|candidate| value_of(candidate).width()).max();
    let value_columns = value_columns.unwrap_or(0).min(MAX_VALUE_COLUMNS);
    let rows = shown.iter().zip(first..).map(|(candidate, at)| {
        let word = padded(&candidate.word, word_columns);
        Line::from_iter([
            " ".repeat(look::PROMPT.len()).into(),
            if selected == Some(at) { word.reversed() } else { word.into() },
            format!("  {}", padded(value_of(candidate), value_columns)).green(),
            format!("  {}", Printable(&candidate.help)).dark_gray(),
        ])
    });
    let more = (all.len() > count).then(|| format!("  and {} more", all.len() - count));
    let lines: Vec<_> = rows.chain(more.map(|more| Line::from(more).dark_gray())).collect();
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    let width = u16::try_from(widest + 1).unwrap_or(u16::MAX).min(area.width);
    for (line, row) in lines.into_iter().zip(Rect { width, ..area }.rows()) {
        frame.render_widget(Clear, row);
        frame.render_widget(line, row);
    }
}

fn value_of(candidate: &Candidate) -> &str {
    candidate.value.as_deref().unwrap_or_default()
}

fn padded(text: &str, columns: usize) -> String {
    format!("{}{}", Printable(text), " ".repeat(columns.saturating_sub(text.width())))
}
