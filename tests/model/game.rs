//! The variables under test, and their indices in the model.

use convar::console_field;

console_field! {
    #![console(archive)]
    #[console(renamed_from = "field_of_view")]
    pub static FOV: i32 = 1;
    #[console(replicated)]
    pub static GRAVITY: i32 = 1;
    #[console(on_change = apply_quality)]
    pub static QUALITY: i32 = 1;
    pub static SHADOWS: i32 = 1;
    /// The selector of the presets.
    pub static DETAIL: i32 = 1;
}

console_field! {
    pub static REVISION: i32 = 0;
}

fn apply_quality(quality: &i32) {
    SHADOWS.set(quality * 10).unwrap();
}

pub const DEFAULT_VALUE: i32 = 1;
pub const VARIABLE_COUNT: usize = 6;
pub const FOV_INDEX: usize = 0;
pub const GRAVITY_INDEX: usize = 1;
pub const QUALITY_INDEX: usize = 2;
pub const SHADOWS_INDEX: usize = 3;
pub const DETAIL_INDEX: usize = 4;
/// The variable that is declared during the run.
pub const LATE_INDEX: usize = 5;
