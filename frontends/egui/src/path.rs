//! The text of paths.

/// Returns the segments of `path` that follow `parent`.
pub(crate) fn strip_parent<'p>(path: &'p str, parent: &str) -> &'p str {
    path.strip_prefix(parent).unwrap_or(path).trim_start_matches('.')
}
