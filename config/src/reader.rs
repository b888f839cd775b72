//! Reads structured data without holding all of it in memory.

use convar_core::{Data, Result};

/// A cursor in a document. It is at a value, until that has been read or entered. The document was
/// validated when the cursor was created, so a method only fails if it is called out of order.
pub trait DataReader {
    /// Enters the value if it is an object, or with `false` an array. Returns whether it did.
    fn enter(&mut self, is_object: bool) -> Result<bool>;

    /// Moves to the next item of the innermost array. At its end, leaves it and returns false.
    fn next_item(&mut self, is_first: bool) -> Result<bool>;

    /// Moves to the next member's value in the innermost object. At its end, leaves it and returns `None`.
    fn next_key(&mut self, is_first: bool) -> Result<Option<String>>;

    /// Reads all of the value.
    fn read_data(&mut self) -> Result<Data>;
}
