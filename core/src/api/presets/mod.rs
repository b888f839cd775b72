//! Presets.
//!
//! - A *preset* is a set of assignments that fills the Preset layer while another variable, its
//!   *selector*, has a certain value. It *covers* the variables that it assigns, and those of the
//!   presets that it selects in turn.
//! - A *deviation* is a covered variable's own value, in the User or Override layer.
//! - The player *chooses* a preset by writing its selector while the game runs, other than from a file.
//!
//! The Preset layer is a function of the selectors' current values, which a listener on each selector
//! maintains. Its writes are in no event log: reverting a selector recomputes them.

pub mod define;
mod follow;
pub mod status;
pub mod table;
