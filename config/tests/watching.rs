//! The watcher behind hot reload.

mod common;

use std::time::Duration;
use std::{fs, thread};

use common::*;
use convar_config::{Config, MemoryStorage, Watcher};

fn expect_one_change(watcher: &Watcher) {
    let mut polls = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(polls.any(|_| watcher.changed()), "no change was reported");
    assert!(!watcher.changed());
}

#[test]
fn there_is_no_watcher_without_hot_reload() {
    assert!(Config::default().watch().is_none());
}

#[test]
fn every_save_by_rename_is_noticed() {
    let folder = folder_with(&[("config.cfg", "a 1")]);
    let watcher = Config::in_folder(folder.path()).hot_reload().watch().unwrap();
    for text in ["a 2", "a 3"] {
        fs::write(folder.path().join("draft"), text).unwrap();
        fs::rename(folder.path().join("draft"), folder.path().join("config.cfg")).unwrap();
        expect_one_change(&watcher);
    }
}

#[test]
#[cfg(unix)]
fn a_config_map_symlink_swap_is_noticed() {
    let folder = folder_with(&[("..v1/server.cfg", "a 1"), ("..v2/server.cfg", "a 2")]);
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    link("..v1", "..data");
    link("..data/server.cfg", "server.cfg");
    let config = Config::in_folder(folder.path()).base("server.cfg").hot_reload();
    let watcher = config.watch().unwrap();
    link("..v2", "..next");
    fs::rename(folder.path().join("..next"), folder.path().join("..data")).unwrap();
    expect_one_change(&watcher);
    assert_eq!(config.read(&config.files()[0].1).unwrap().unwrap(), "a 2");
}

#[test]
fn an_added_file_is_watched_in_any_storage() {
    let storage = MemoryStorage::new();
    let config = Config::default().storage(storage.clone()).hot_reload();
    let watcher = config.watch().unwrap();
    watcher.add(config.command_file("extra", "cfg").unwrap());
    storage.insert("extra.cfg", "a 1");
    expect_one_change(&watcher);
}
