//! Short names for paths, from the `field` form of `console_field!`.

use std::any::Any;
use std::panic::Location;

use convar_core::internal::link::registered;
use convar_core::internal::registry;

use super::roots::RootType;
use crate::support::name_map::NameMap;
use crate::support::redaction::add_secret_name;

/// A global name for a path.
pub struct Field {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) root: RootType,
    pub(crate) path: &'static str,
    pub(crate) location: &'static Location<'static>,
}

impl Field {
    /// A name for `path` in the root of type `T`.
    #[track_caller]
    pub const fn of<T: Any>(name: &'static str, help: &'static str, path: &'static str) -> Self {
        Self { name, help, root: RootType::of::<T>(), path, location: Location::caller() }
    }
}

/// The fields with each name. More than one is an error when the name is used.
pub type FieldTable = NameMap<Vec<&'static Field>>;

/// Collects the linked fields. One whose path leads through a secret member is a secret's name too.
pub fn link_fields() -> FieldTable {
    let (mut table, secret_names) = (FieldTable::default(), registry::list_secret_names());
    for field in registered::<Field>() {
        let mut namesakes = table.remove(field.name).unwrap_or_default();
        namesakes.push(field);
        table.insert(field.name, namesakes);
        let is_secret =
            |member: &str| secret_names.iter().any(|name| name.eq_ignore_ascii_case(member));
        if field.path.split(['.', '[']).any(is_secret) {
            add_secret_name(field.name);
        }
    }
    table
}
