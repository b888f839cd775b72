//! A library that only declares variables.

convar::console_field! {
    /// Steps in a frame.
    #[console(name = "physics.steps", range = 1..=16, archive)]
    pub static STEPS: u8 = 4;
}

/// The game uses nothing in this module, so without LTO the linker leaves it out.
pub mod cloth {
    convar::console_field! {
        /// How much cloth resists stretching.
        #[console(name = "physics.stiffness", archive)]
        pub static STIFFNESS: f32 = 0.5;
    }
}
