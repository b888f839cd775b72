//! Path traversal.
//!
//! - A *step* is one segment of a path: a member, an index or a key.
//! - A *walk* follows steps into a value and performs one operation at the end. The value drives it:
//!   it tells the walk what it is, and the walk returns the child to continue in, or `None` once it
//!   has arrived. Each value calls the next, so a lock guard or a temporary stays alive on the way.
//! - A walk *binds* each step: it replaces a name with a member index, and an index with the
//!   element's identity. The next walk compares no text, and finds an element that has moved.
//! - A *leaf* is a single value, which has a console type. It may have *parts*, like a colour.

#[cfg(feature = "source")]
pub mod composition;
pub mod containers;
pub mod edit;
pub mod elements;
pub mod node;
pub mod relocate;
pub mod step;
pub mod traversal;
pub mod type_info;
pub mod walk;
