//! Validates the file names that commands give. The rules are the same on every platform, so that
//! a script behaves the same everywhere.

use std::path::{Component, Path};

use convar_core::internal::excerpt;
use convar_core::{Error, ErrorKind, Result};

/// Returns `name` with `/` as its only separator.
///
/// Fails if it is not a relative path that stays inside its directory on every platform.
pub(crate) fn normalize_path(name: &str) -> Result<String> {
    let path = name.replace('\\', "/");
    let is_relative = |component| matches!(component, Component::Normal(_) | Component::CurDir);
    if path.contains(':') || !Path::new(&path).components().all(is_relative) {
        return Err(create_confinement_error(name));
    }
    if path.split('/').any(is_device_name) {
        let error = Error::new(ErrorKind::Denied, "the name is reserved for a device on Windows");
        return Err(error.about(excerpt(name)).with_hint("choose another name"));
    }
    // Windows drops a trailing dot or space, which would give a file a second name.
    let has_ignored_suffix = |component: &str| component != "." && component.ends_with(['.', ' ']);
    let is_incomplete = path.is_empty() || path.ends_with(['/', '.']);
    if is_incomplete || path.contains(char::is_control) || path.split('/').any(has_ignored_suffix) {
        let message = format_args!("\"{}\" is no file name", excerpt(name));
        return Err(Error::new(ErrorKind::File, message));
    }
    Ok(path)
}

/// Whether Windows opens a device for `component`, which it does whatever the extension.
fn is_device_name(component: &str) -> bool {
    let stem = component.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || port.is_some_and(|port| matches!(port.parse(), Ok('0'..='9' | '¹' | '²' | '³')))
}

pub(crate) fn create_confinement_error(name: &str) -> Error {
    Error::new(ErrorKind::Denied, "a command cannot reach outside the config folder")
        .about(excerpt(name))
        .with_hint("use a relative name with no `..`")
}
