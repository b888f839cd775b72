//! The three namespaces of saved settings.

/// Variables, keys and aliases each have their own namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    /// Variables.
    Variable,
    /// Keys and chords.
    Bind,
    /// Aliases.
    Alias,
}

#[cfg(any(feature = "json", feature = "toml"))]
impl Section {
    /// The section of the keys in the TOML or JSON table with the dotted name `table_name`.
    pub(crate) fn from_table_name(table_name: &str) -> Self {
        let mut sections = [Self::Bind, Self::Alias].into_iter();
        sections
            .find(|section| section.get_table_name().eq_ignore_ascii_case(table_name))
            .unwrap_or(Self::Variable)
    }

    pub(crate) fn get_table_name(self) -> &'static str {
        match self {
            Self::Variable => "",
            Self::Bind => "bind",
            Self::Alias => "alias",
        }
    }
}
