//! The console of a full-screen terminal game, drawn with ratatui.

mod draw;
mod drop_down;
mod keys;
mod terminal;
mod watch_panel;

pub use drop_down::DropDown;
pub use terminal::Screen;
pub use watch_panel::WatchPanel;
