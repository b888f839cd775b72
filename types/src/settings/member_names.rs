//! The names and the metadata that a member of `Settings` gets from its path.
//!
//! A member's `renamed_from` replaces its own segment of the name, unless it contains a `.` or starts
//! with `::`, in which case it is a full name. The old name of a group applies to all of its members.

use convar_core::internal::{Metadata, Rename};

type Convert = Option<fn(&str) -> convar_core::Result<String>>;

/// The names of one node of the struct.
#[derive(Clone, Default)]
pub struct MemberNames {
    pub name: String,
    old_names: Vec<(String, Convert)>,
    /// The merged metadata, and the number of declarations on the path that have any.
    metadata: Option<(Metadata, usize)>,
}

impl MemberNames {
    /// The names of the struct itself.
    pub fn new(prefix: &str) -> Self {
        Self { name: prefix.into(), ..Self::default() }
    }

    /// The names of the child `segment`. `path` has the metadata from the struct down to that child.
    pub fn to_child(&self, segment: &str, path: &[&Metadata]) -> Self {
        let join = |parent: &str, segment: &str| match (parent, segment) {
            ("", name) | (name, "") => name.to_owned(),
            _ => format!("{parent}.{segment}"),
        };
        let metadata = Metadata::merge(path, self.metadata.map_or(0, |(_, count)| count));
        let old_parents = self.old_names.iter().map(|(name, _)| name);
        let inherited = self.old_names.iter().map(|(old, convert)| (join(old, segment), *convert));
        let mut old_names: Vec<_> = inherited.collect();
        for &Rename { name, convert } in metadata.renames {
            if name.contains('.') || name.starts_with("::") {
                old_names.push((name.trim_start_matches("::").into(), convert));
            } else {
                let parents = old_parents.clone().chain([&self.name]);
                old_names.extend(parents.map(|parent| (join(parent, name), convert)));
            }
        }
        let metadata = (!path.is_empty()).then_some((metadata, path.len()));
        Self { name: join(&self.name, segment), old_names, metadata }
    }

    /// The metadata for this member's variable, which lives until the process ends.
    pub fn leak_metadata(&self) -> Option<&'static Metadata> {
        let (metadata, _) = self.metadata?;
        let renames = self.old_names.iter().cloned();
        let renames = renames.map(|(name, convert)| Rename { name: name.leak(), convert });
        Some(Box::leak(Box::new(Metadata {
            renames: renames.collect::<Vec<_>>().leak(),
            ..metadata
        })))
    }
}
