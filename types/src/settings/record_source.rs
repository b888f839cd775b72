//! Where the members of a derived struct are declared.

use std::collections::HashMap;
use std::panic::Location;

use convar_core::internal::link::registered;
use convar_core::internal::walk::{Record, Step};

/// What `#[derive(Inspect)]` registers for a struct.
pub struct RecordSource {
    /// The struct.
    pub record: &'static Record,
    /// The location of each member of `record`.
    pub locations: &'static [&'static Location<'static>],
    /// The index and the Rust identifier of each member that has another `name`.
    pub renamed_fields: &'static [(usize, &'static str)],
}

/// The registered structs, by the address of their records.
pub struct RecordSources(HashMap<*const Record, &'static RecordSource>);

impl RecordSources {
    pub fn new() -> Self {
        Self(
            registered::<RecordSource>()
                .map(|source| (&raw const *source.record, source))
                .collect(),
        )
    }

    fn find_member(&self, step: &Step) -> Option<(&'static RecordSource, usize)> {
        let Step::Member(record, index) = *step else { return None };
        Some((self.0.get(&std::ptr::from_ref(record))?, index))
    }

    /// The location of the innermost member on the path `steps`.
    pub fn find_location(&self, steps: &[Step]) -> Option<&'static Location<'static>> {
        steps
            .iter()
            .rev()
            .find_map(|step| self.find_member(step))
            .map(|(source, index)| source.locations[index])
    }

    /// `step` in terms of the Rust source.
    #[cfg(feature = "source")]
    pub fn describe_step(&self, step: &Step) -> crate::provenance::Segment {
        let member = self.find_member(step);
        let field = member.and_then(|(source, index)| {
            source.renamed_fields.iter().find(|field| field.0 == index)
        });
        crate::provenance::Segment {
            key: field.map_or_else(|| step.text().into(), |field| field.1.into()),
            owner: member.map(|(source, index)| (source.record.name, source.locations[index])),
        }
    }
}
