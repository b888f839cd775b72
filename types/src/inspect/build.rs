//! Reads the members of a struct or an enum from data.

use convar_core::internal::walk::{Record, shorten_type_name};
use convar_core::internal::{excerpt, names::matches_choice};
use convar_core::{ConsoleType, Data, Error, ErrorKind, FieldData, Result, Words};

use crate::{List, Text};

/// The error for a type that data cannot make.
#[cold]
pub fn cannot_build<T: ?Sized>() -> Error {
    let name = shorten_type_name(std::any::type_name::<T>());
    Error::new(ErrorKind::Shape, format_args!("a new {name} cannot be built from text"))
}

/// The data for one record: a table by name, or a list by position.
pub struct Fields<'a> {
    record: &'static Record,
    data: &'a Data,
}

impl<'a> Fields<'a> {
    /// Refuses data of another shape, and names that are no member unless the record is `open`.
    pub fn of(record: &'static Record, data: &'a Data, open: bool) -> Result<Self> {
        let members = || record.members.iter().map(|member| member.name);
        match data {
            Data::Map(entries) => {
                let stray = entries.iter().find(|(key, _)| {
                    !open && !members().any(|name| name.eq_ignore_ascii_case(key))
                });
                if let Some((key, _)) = stray {
                    let error = Error::invalid(format_args!(
                        "{} has no member \"{}\"",
                        record.name,
                        excerpt(key)
                    ));
                    return Err(error.suggesting(key, members()));
                }
            }
            Data::List(items) if items.len() == record.members.len() => {}
            Data::Null if record.members.is_empty() => {}
            _ => {
                return Err(Error::expected(format_args!(
                    "a {} with {}",
                    record.name,
                    members().collect::<Vec<_>>().join(", ")
                )));
            }
        }
        Ok(Self { record, data })
    }

    /// What is left for a member that lifts its own members up.
    pub fn others(&self) -> Data {
        let Data::Map(entries) = self.data else { return Data::Map(Vec::new()) };
        let own = |key: &str| {
            self.record.members.iter().any(|member| member.name.eq_ignore_ascii_case(key))
        };
        Data::Map(entries.iter().filter(|(key, _)| !own(key)).cloned().collect())
    }

    /// The data for a member, if there is any.
    pub fn get(&self, name: &str, position: usize) -> Option<&'a Data> {
        match self.data {
            Data::Map(entries) => entries
                .iter()
                .rfind(|(key, _)| key.eq_ignore_ascii_case(name))
                .map(|(_, data)| data),
            Data::List(items) => items.get(position),
            _ => None,
        }
    }

    /// Builds a member from its data, or takes `fallback` where there is none.
    pub fn build<T>(
        &self,
        name: &str,
        position: usize,
        build: impl Fn(&Data) -> Result<T>,
        fallback: impl FnOnce() -> Option<T>,
    ) -> Result<T> {
        match self.get(name, position) {
            // Words that were typed for a struct or a list come as one text.
            Some(data @ Data::Text(text)) if text.starts_with(['(', '[']) => build(data)
                .or_else(|error| {
                    let items = List::<Text>::set(Words::typed(text), &FieldData::None)
                        .map_err(|_| error)?;
                    build(&Data::List(items.into_iter().map(Data::Text).collect()))
                })
                .map_err(|error| error.inside(name)),
            Some(data) => build(data).map_err(|error| error.inside(name)),
            None => fallback().ok_or_else(|| {
                Error::invalid(format_args!(
                    "a new {} needs a value for `{name}`",
                    self.record.name
                ))
            }),
        }
    }
}

/// Which of an enum's variants the data names, as `"idle"` or `{"attack": {…}}`, and its members.
pub fn variant_of<'a>(variants: &[&'static Record], data: &'a Data) -> Result<(usize, &'a Data)> {
    let names = || variants.iter().filter_map(|record| record.variant);
    let refusal =
        || Error::expected(format_args!("one of {}", names().collect::<Vec<_>>().join(", ")));
    let (name, members) = match data {
        Data::Text(name) => (name, &Data::Null),
        Data::Map(entries) if entries.len() == 1 => (&entries[0].0, &entries[0].1),
        _ => return Err(refusal()),
    };
    let index = names().position(|variant| matches_choice(variant, name));
    index.map(|index| (index, members)).ok_or_else(|| refusal().suggesting(name, names()))
}
