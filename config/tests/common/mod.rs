#![allow(dead_code)]

mod language;

use std::fs;
use std::path::Path;

use convar_config::{Change, Config, Dialect, MemoryStorage, SaveRequest, SavedValue};
use convar_core::{Data, Result, quote};
pub use language::TestLanguage;
use tempfile::TempDir;

pub fn set_to(name: &str, literal: &str, data: Data) -> Change {
    let value = Some(SavedValue { literal: literal.into(), data });
    Change::Variable { name: name.into(), value }
}

pub fn set(name: &str, text: &str) -> Change {
    set_to(name, &quote(text), Data::Text(text.into()))
}

pub fn set_number(name: &str, digits: &str) -> Change {
    set_to(name, &quote(digits), Data::Number(digits.into()))
}

pub fn reset(name: &str) -> Change {
    Change::Variable { name: name.into(), value: None }
}

pub fn bind(key: &str, body: Option<&str>) -> Change {
    Change::Bind { key: key.into(), body: body.map(Into::into) }
}

pub fn alias(name: &str, body: Option<&str>) -> Change {
    Change::Alias { name: name.into(), body: body.map(Into::into) }
}

/// Saves `changes`, none of which is a secret.
pub fn save(config: &Config, changes: &[Change]) -> Result<()> {
    let language = &TestLanguage;
    config
        .save(&SaveRequest {
            changes,
            list_unchanged: &Vec::new,
            language,
            contains_secret: &|_| false,
            secret_names: &[],
        })
        .map(drop)
}

/// `text` after a save, which is checked to change nothing when it is repeated.
pub fn saved_as(file: &str, dialect: Dialect, text: &str, changes: &[Change]) -> Result<String> {
    let storage = MemoryStorage::new();
    storage.insert(file, text);
    let config = Config::default().user(file).dialect(dialect).storage(storage.clone());
    let now = || String::from_utf8(storage.get(file).unwrap()).unwrap();
    save(&config, changes).inspect_err(|_| assert_eq!(now(), text))?;
    let first = now();
    save(&config, changes).unwrap_or_else(|error| panic!("{error} in {first:?}"));
    assert_eq!(now(), first, "a second save changed the file");
    Ok(first)
}

pub fn saved(file: &str, text: &str, changes: &[Change]) -> String {
    saved_as(file, Dialect::Quake, text, changes).unwrap()
}

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

pub fn parse_json(text: &str) -> Result<Data> {
    convar_config::create_json_reader(text)?.read_data()
}
