//! Carries values between the running game and what it is built from. Only the feature `source`
//! compiles it, and a shipping build leaves it out.
//!
//! To *bake* a value is to write it to where the variable's shipped value comes from.

pub mod bake;
mod shipped_file;
pub mod watch;
