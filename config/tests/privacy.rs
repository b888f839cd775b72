//! File permissions, the history and the list of secret names.
#![cfg(unix)]

mod common;

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;

use common::*;
use convar_config::{Change, Config, SaveRequest};
use convar_core::{ErrorKind, Result};

fn save_secrets(config: &Config, changes: &[Change], secret_names: &[&str]) -> Result<()> {
    let contains_secret = &|text: &str| text.contains("password");
    config
        .save(&SaveRequest {
            changes,
            list_unchanged: &Vec::new,
            language: &TestLanguage,
            contains_secret,
            secret_names,
        })
        .map(drop)
}

fn get_mode(path: impl AsRef<Path>) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o777
}

#[test]
fn every_save_makes_a_file_with_a_secret_private() {
    let rows = [
        ("a.cfg", "password x\n", vec![], true, 0o600),
        ("a.cfg", "password x\n", vec![reset("absent")], true, 0o600),
        ("a.cfg", "password x\n", vec![set("a", "1")], true, 0o600),
        ("a.cfg", "", vec![set("password", "x")], true, 0o600),
        ("a.cfg", "\u{feff}password x\n\0", vec![], true, 0o600),
        ("a.toml", "password = ", vec![set("a", "1")], false, 0o600),
        ("a.ini", "password=x", vec![], true, 0o600),
        ("a.cfg", "a 2\n", vec![set("a", "1")], true, 0o644),
    ];
    for (file_name, text, changes, is_saved, expected_mode) in rows {
        let directory = folder_with(&[(file_name, text)]);
        let path = directory.path().join(file_name);
        fs::set_permissions(&path, Permissions::from_mode(0o644)).unwrap();
        let result =
            save_secrets(&Config::in_folder(directory.path()).user(file_name), &changes, &[]);
        assert_eq!((result.is_ok(), get_mode(&path)), (is_saved, expected_mode), "{text:?}");
        assert_eq!(names_in(directory.path()), [file_name]);
    }
}

#[test]
fn a_backup_is_private() {
    let directory = folder_with(&[("config.cfg", "password x\0")]);
    save(&Config::in_folder(directory.path()), &[set("a", "1")]).unwrap();
    assert_eq!(get_mode(directory.path().join("config.cfg.bak")), 0o600);
}

#[test]
fn a_save_with_no_change_needs_and_creates_no_file() {
    let directory = folder_with(&[]);
    save_secrets(&Config::in_folder(directory.path()), &[], &["token"]).unwrap();
    assert!(names_in(directory.path()).is_empty());
    save_secrets(&Config::default(), &[], &["token"]).unwrap();
    assert_eq!(save(&Config::default(), &[set("a", "1")]).unwrap_err().kind(), ErrorKind::File);
}

#[test]
fn secret_names_are_merged_into_a_private_file() {
    let directory = folder_with(&[]);
    let (config, path) =
        (Config::in_folder(directory.path()), directory.path().join("config.cfg.secrets"));
    save_secrets(&config, &[set("a", "1")], &[]).unwrap();
    assert!(!path.exists() && config.read_secret_names().is_empty());
    save_secrets(&config, &[set("token", "x")], &["Token"]).unwrap();
    save_secrets(&config, &[], &["key"]).unwrap();
    assert_eq!((&*fs::read_to_string(&path).unwrap(), get_mode(&path)), ("key\ntoken\n", 0o600));

    let inode = fs::metadata(&path).unwrap().ino();
    save_secrets(&config, &[set("a", "2")], &["TOKEN"]).unwrap();
    assert_eq!(fs::metadata(&path).unwrap().ino(), inode);

    fs::write(&path, b"\xef\xbb\xbfkey\r\n\xff\n\0\0token").unwrap();
    assert_eq!(config.read_secret_names(), ["key", "token"]);
}

#[test]
fn a_secret_is_not_saved_unless_its_name_is() {
    let directory = folder_with(&[("config.cfg.secrets/obstacle", "")]);
    let result =
        save_secrets(&Config::in_folder(directory.path()), &[set("token", "x")], &["token"]);
    assert_eq!(result.unwrap_err().kind(), ErrorKind::File);
    assert!(!directory.path().join("config.cfg").exists());
}

#[test]
fn the_history_is_private_and_needs_a_players_file() {
    let directory = folder_with(&[]);
    let config = Config::in_folder(directory.path());
    assert_eq!(config.read_history(), "");
    config.update_history(&|_| "a 1\n".into()).unwrap();
    assert_eq!(config.read_history(), "a 1\n");
    assert_eq!(get_mode(directory.path().join("history.txt")), 0o600);

    let storage = convar_config::MemoryStorage::new();
    Config::default().storage(storage.clone()).update_history(&|_| "a 1\n".into()).unwrap();
    assert_eq!(storage.get("history.txt"), None);
}

#[test]
fn no_command_reaches_a_private_file() {
    let directory = folder_with(&[("history.txt", "a 1"), ("names", "token")]);
    let config = Config::in_folder(directory.path());
    let later = config.command_file("later.cfg", "cfg").unwrap();
    let links = [
        ("history.txt", "later.cfg"),
        (".", "here"),
        ("names", "config.cfg.secrets"),
        ("names", "n.json"),
    ];
    for (target, name) in links {
        symlink(target, directory.path().join(name)).unwrap();
    }
    let names = r"history.txt HISTORY.TXT ./history.txt .\history.txt here/History.txt later
        config.cfg.secrets CONFIG.cfg.Secrets n.json";
    for name in names.split_whitespace() {
        assert_eq!(
            config.command_file(name, "cfg").unwrap_err().kind(),
            ErrorKind::Denied,
            "{name}"
        );
    }
    assert_eq!(config.read(&later).unwrap_err().kind(), ErrorKind::Denied);
    assert_eq!(config.write(&later, "", false).unwrap_err().kind(), ErrorKind::Denied);
    assert_eq!(config.list("h"), ["here/"]);
}
