//! How values are stored, and what can be done with one whose type is erased.
//!
//! A *packed* value is plain data of at most 32 bytes, which is stored in four 64-bit words. Strings
//! of up to 31 bytes are stored that way too. Any other value is *shared*: it is on the heap.

pub mod cell;
pub mod erased;
pub mod vtable;
