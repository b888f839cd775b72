//! Which part of the log is in view.

use crate::{Console, LogLine};

pub(super) struct Scroll {
    /// The number of the newest line in view, so that the view stays put while lines arrive.
    /// `None` follows the end.
    anchor: Option<u64>,
    pub page: usize,
}

impl Scroll {
    pub fn new() -> Self {
        Self { anchor: None, page: 10 }
    }

    pub fn follow_end(&mut self) {
        self.anchor = None;
    }

    /// How many lines lie below the view.
    pub fn lines_below(&self, console: &Console) -> usize {
        let Some(anchor) = self.anchor else { return 0 };
        let newer = console.log().rev().take_while(|line| line.number > anchor).count();
        newer.min(console.log().len().saturating_sub(1))
    }

    /// Scrolls towards older lines, or towards newer ones if `lines` is negative.
    pub fn by(&mut self, console: &Console, lines: isize) {
        let below = self.lines_below(console);
        let most = console.log().len().saturating_sub(self.page).max(below);
        let below = below.saturating_add_signed(lines).min(most);
        self.anchor = console.log().nth_back(below).filter(|_| below > 0).map(|line| line.number);
    }

    pub fn visible<'c>(&self, console: &'c Console) -> impl Iterator<Item = &'c LogLine> + use<'c> {
        console.log().rev().skip(self.lines_below(console))
    }
}
