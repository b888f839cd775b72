//! Plain data that describes values and writes.

pub mod constraints;
pub mod context;
pub mod data;
pub mod flags;
pub mod json;
pub mod kind;
pub mod layer;
pub mod metadata;
pub mod number;
pub mod outcome;
pub mod range;
