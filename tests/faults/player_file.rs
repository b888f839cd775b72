//! Writes and parses a player's file of plain values, without the library's own parsers.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Cfg,
    Toml,
    Json,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Cfg, Self::Toml, Self::Json];

    pub fn get_file_name(self) -> &'static str {
        match self {
            Self::Cfg => "config.cfg",
            Self::Toml => "config.toml",
            Self::Json => "config.json",
        }
    }

    /// A file that sets each name to its value, in order. A value is a JSON literal.
    pub fn format_settings(self, settings: &[(&str, &str)]) -> String {
        let lines = settings.iter().map(|(name, value)| match self {
            Self::Cfg => format!("seta {name} {value}\n"),
            Self::Toml => format!("{name} = {value}\n"),
            Self::Json => format!("\"{name}\": {value}"),
        });
        match self {
            Self::Json => format!("{{{}}}\n", lines.collect::<Vec<_>>().join(",\n")),
            _ => lines.collect(),
        }
    }

    /// The unquoted value of each name that `text` sets.
    pub fn parse_settings(self, text: &str) -> BTreeMap<String, String> {
        let create_entry =
            |(name, value): (&str, &str)| (name.trim().into(), value.trim_matches('"').into());
        let lines = text.lines();
        match self {
            Self::Cfg => lines
                .filter_map(|line| line.strip_prefix("seta ")?.split_once(' '))
                .map(create_entry)
                .collect(),
            Self::Toml => {
                lines.filter_map(|line| line.split_once(" = ")).map(create_entry).collect()
            }
            Self::Json if text.is_empty() => BTreeMap::new(),
            Self::Json => serde_json::from_str::<BTreeMap<String, serde_json::Value>>(text)
                .unwrap()
                .iter()
                .map(|(name, value)| create_entry((name, &value.to_string())))
                .collect(),
        }
    }
}
