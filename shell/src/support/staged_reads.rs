//! While a reload runs the files, a path that starts at a variable reads the staged value. Paths are
//! read without the runtime, so the source of those values is thread-local.

use std::cell::RefCell;
use std::rc::Rc;

use convar_core::internal::{ErasedAccess, TextSource, Value};
use convar_core::{Layer, Variable};

#[derive(Clone)]
pub struct StagedReader {
    pub read_value: Rc<dyn Fn(&Variable) -> Value>,
    /// The highest layer whose real value `read_value` may return.
    pub base_layer: Layer,
}

thread_local! {
    static READER: RefCell<Option<StagedReader>> = const { RefCell::new(None) };
}

/// Redirects this thread's reads until it is dropped. It holds the outer reader.
pub struct StagedReadScope(Option<StagedReader>);

impl StagedReadScope {
    pub fn enter(reader: StagedReader) -> Self {
        Self(READER.replace(Some(reader)))
    }
}

impl Drop for StagedReadScope {
    fn drop(&mut self) {
        READER.set(self.0.take());
    }
}

/// The staged value of `variable`, or `None` outside a reload.
#[inline]
pub fn find_staged_value(variable: &Variable) -> Option<Value> {
    find_reader().map(|reader| (reader.read_value)(variable))
}

#[inline]
fn find_reader() -> Option<StagedReader> {
    READER.try_with(|reader| reader.borrow().clone()).ok()?
}

/// The source of the real text beneath the staged values of `variable`, or `None` outside a reload.
pub fn find_base_text_source(variable: &Variable) -> Option<TextSource> {
    find_reader().map(|reader| variable.get_text_source_at(reader.base_layer))
}

/// Who may have supplied the text of [`get_visible_value`].
pub fn get_visible_text_source(variable: &Variable) -> TextSource {
    variable.get_text_source().max(find_base_text_source(variable).unwrap_or(TextSource::Local))
}

/// The value of `variable` as the running statement sees it.
#[inline]
pub fn get_visible_value(variable: &Variable) -> Value {
    find_staged_value(variable).unwrap_or_else(|| variable.get_value())
}
