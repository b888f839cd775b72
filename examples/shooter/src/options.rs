//! The options screen. It stages changes in a `Draft`, and builds each row from the variable's hints.

use std::time::Duration;

use convar::{Console, Draft, Interval, Kind, Result, Variable};
use convar_terminal::crossterm::event::KeyCode;
use convar_terminal::ratatui::buffer::Buffer;
use convar_terminal::ratatui::layout::{Constraint, Rect};
use convar_terminal::ratatui::style::Stylize;
use convar_terminal::ratatui::text::Line;
use convar_terminal::ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use crate::settings::{DISPLAY_MODE, EXPLOSIONS, FRAME_RATE, GLYPHS, QUALITY, STARS};

const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(10);
const WIDTH: u16 = 52;

fn list_rows() -> [&'static Variable; 6] {
    [&QUALITY, &STARS, &EXPLOSIONS, &FRAME_RATE, &DISPLAY_MODE, &GLYPHS]
}

#[derive(Default)]
pub struct OptionsScreen {
    draft: Draft,
    selected_index: usize,
    /// The result of the last key.
    message: String,
}

impl OptionsScreen {
    /// Handles a key, and returns whether the screen stays open. Dropping it cancels its draft.
    pub fn handle_key(&mut self, console: &mut Console, key: KeyCode) -> bool {
        let is_confirming = console.get_trial_remaining().is_some();
        let result = match key {
            KeyCode::Enter if is_confirming => console.confirm_trial(&mut ()).map(|()| "Applied."),
            KeyCode::Esc if is_confirming => console.cancel_trial(&mut ()).map(|()| "Reverted."),
            _ if is_confirming => return true,
            KeyCode::Esc => return false,
            KeyCode::Enter => self.apply_draft(console),
            KeyCode::Left | KeyCode::Right => self.step_value(key == KeyCode::Right).map(|()| ""),
            KeyCode::Up | KeyCode::Down => {
                self.selected_index =
                    step_index(self.selected_index, list_rows().len(), key == KeyCode::Down);
                Ok("")
            }
            _ => return true,
        };
        self.message = result.map_or_else(|error| error.to_string(), String::from);
        true
    }

    /// A display mode may leave the screen unreadable, so it is only saved once it is confirmed.
    fn apply_draft(&mut self, console: &mut Console) -> Result<&'static str> {
        if self.draft.get_value(&DISPLAY_MODE) == DISPLAY_MODE.get() {
            return self.draft.apply().map(|_| "Applied.");
        }
        console.start_draft_trial(&mut (), CONFIRMATION_TIMEOUT, &self.draft)?;
        self.draft = Draft::new();
        // This shows once the prompt has gone, unless a key has answered it.
        Ok("Not confirmed, so the changes were reverted.")
    }

    /// Stages the next or the previous value of the selected variable.
    fn step_value(&mut self, is_forward: bool) -> Result<()> {
        let variable = list_rows()[self.selected_index];
        let (name, choices) = (variable.name(), variable.choices());
        let current = self.draft.get(name)?;
        let next = match (variable.step(), variable.range(), current.parse::<f64>()) {
            (Some(step), Some(range), Ok(number)) => {
                let number = number + if is_forward { step.to_f64() } else { -step.to_f64() };
                let number = range.min().map_or(number, |min| number.max(min.to_f64()));
                range.max().map_or(number, |max| number.min(max.to_f64())).to_string()
            }
            _ => {
                let index = choices.iter().position(|choice| *choice == current).unwrap_or(0);
                choices[step_index(index, choices.len(), is_forward)].clone()
            }
        };
        // For a variable without presets, this is the same as `set`.
        self.draft.choose_preset(name, &next)
    }

    fn format_row(&self, variable: &Variable) -> Result<String> {
        let (name, label) = (variable.name(), variable.label().unwrap_or(variable.name()));
        let value = match (self.draft.get(name)?, variable.ty().kind()) {
            _ if self.draft.get_preset_status(name)?.is_custom() => "custom".into(),
            (text, Kind::Bool) => if text == "true" { "on" } else { "off" }.into(),
            (text, _) => text,
        };
        // The game never applies the group `startup`, so its changes wait for the next start.
        let needs_restart = variable.latch_group() == "startup" && value != convar::get(name)?;
        let note = if needs_restart { "needs a restart" } else { "" };
        Ok(format!(" {label:<14} < {value:^10} > {note:<16}"))
    }

    /// Draws the screen in the middle of `area`. `trial_remaining` is the time left to confirm.
    pub fn draw(&self, trial_remaining: Option<Interval>, area: Rect, buffer: &mut Buffer) {
        let mut lines = Vec::new();
        for (index, variable) in list_rows().iter().enumerate() {
            let line =
                Line::from(self.format_row(variable).unwrap_or_else(|error| error.to_string()));
            lines.push(if index == self.selected_index { line.reversed() } else { line });
        }
        let (status, keys) = match trial_remaining {
            Some(time) => (
                format!("Keep this display mode? Reverting in {time}."),
                " Enter keeps · Esc reverts ",
            ),
            None if self.message.is_empty() && !self.draft.is_empty() => {
                ("Not applied yet.".into(), " arrows change · Enter applies · Esc cancels ")
            }
            None => (self.message.clone(), " arrows change · Enter applies · Esc closes "),
        };
        let help = list_rows()[self.selected_index].help().dark_gray();
        lines.extend([Line::default(), help.into(), status.yellow().into()]);
        let area =
            area.centered(Constraint::Length(WIDTH), Constraint::Length(lines.len() as u16 + 2));
        let block = Block::bordered().title(" Options ").title_bottom(Line::from(keys).centered());
        Clear.render(area, buffer);
        Paragraph::new(lines).block(block.padding(Padding::horizontal(1))).render(area, buffer);
    }
}

/// The index after or before `index`, wrapping around at `count`.
fn step_index(index: usize, count: usize, is_forward: bool) -> usize {
    (index + if is_forward { 1 } else { count - 1 }) % count
}
