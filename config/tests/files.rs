//! Where files are found, and which ones a command may touch.

mod common;

use common::*;
use convar_config::{Config, Format, MemoryStorage};
use convar_core::{ErrorKind, Layer, Result};

fn exec(config: &Config, name: &str) -> Result<Option<String>> {
    config.read(&config.command_file(name, "cfg")?)
}

#[test]
fn files_come_in_the_order_of_their_layers() {
    let files = Config::in_folder("x").user("me.toml").base("a.ini").base_text("b.cfg", "").files();
    let found: Vec<_> =
        files.iter().map(|(layer, f)| (*layer, f.name(), f.is_optional())).collect();
    let bases = [(Layer::Base, "a.ini", false), (Layer::Base, "b.cfg", false)];
    let personal = [(Layer::User, "me.toml", true), (Layer::Override, "autoexec.cfg", true)];
    assert_eq!(found, [bases, personal].concat());
    assert!(Config::default().files().is_empty());
}

#[test]
fn exec_searches_the_config_folder_then_the_base_folder_then_the_binary() {
    let root = folder_with(&[("me/a.cfg", "1"), ("game/a.cfg", "2"), ("game/maps/b.v2.cfg", "3")]);
    let config = Config::in_folder(root.path().join("me"))
        .base_folder(root.path().join("game"))
        .base_text("c.cfg", "4");
    for (name, text) in
        [("a", Some("1")), ("maps/b.v2", Some("3")), ("./c", Some("4")), ("d", None)]
    {
        assert_eq!(exec(&config, name).unwrap().as_deref(), text);
    }
    assert_eq!(config.list(""), ["a.cfg", "c.cfg", "maps/"]);
    assert_eq!(config.list("maps/B"), ["maps/b.v2.cfg"]);
    assert!(config.list("../").is_empty() && config.list("/").is_empty());
}

#[test]
fn no_name_leads_out_of_the_directory_or_to_a_device() {
    let root = folder_with(&[("a.cfg", "1"), ("me/sub/b.cfg", "2")]);
    let config = Config::in_folder(root.path().join("me"));
    let absolute = root.path().join("a.cfg").display().to_string();
    let names = r"../a sub/../../a ..\a sub\..\..\a \a C:a C:/a \\host\a sub/b.cfg:stream
        con NUL.cfg sub\aux.tar.gz prn/a COM1 lpt9.txt com² CONIN$";
    for name in names.split_whitespace().chain([&absolute, "nul .cfg"]) {
        assert_eq!(exec(&config, name).unwrap_err().kind(), ErrorKind::Denied, "{name}");
    }
    for name in ["", ".", "sub/b.cfg.", "sub\\"] {
        assert_eq!(exec(&config, name).unwrap_err().kind(), ErrorKind::File, "{name}");
    }
    for name in ["console", "com10", "null.cfg"] {
        assert_eq!(exec(&config, name), Ok(None));
    }
}

#[test]
fn a_backslash_separates_directories() {
    let root = folder_with(&[("binds/extra.cfg", "1")]);
    let config = Config::in_folder(root.path());
    assert_eq!(exec(&config, r"binds\extra").unwrap().unwrap(), "1");
    assert_eq!(config.list(r"binds\e"), [r"binds\extra.cfg"]);
}

#[test]
fn an_unknown_extension_is_read_as_cfg_and_never_written() {
    let root = folder_with(&[("rotation.txt", "1")]);
    let config = Config::in_folder(root.path());
    let file = config.command_file("rotation.txt", "cfg").unwrap();
    assert_eq!(config.write(&file, "2", false).unwrap_err().kind(), ErrorKind::File);
    assert_eq!((file.format(), config.read(&file)), (Format::Cfg, Ok(Some("1".into()))));
}

#[test]
fn a_named_file_has_its_layer_by_any_spelling() {
    let root = folder_with(&[("game/maps/base.cfg", "")]);
    let config = Config::in_folder(root.path().join("me"))
        .base_folder(root.path().join("game"))
        .base(root.path().join("game/maps/base.cfg"))
        .base_text("default.cfg", "");
    let rows = [
        ("autoexec", Some(Layer::Override)),
        (r".\AutoExec.CFG", Some(Layer::Override)),
        ("config", Some(Layer::User)),
        (r"maps\base", Some(Layer::Base)),
        ("./default", Some(Layer::Base)),
        ("maps/autoexec", None),
    ];
    for (name, layer) in rows {
        assert_eq!(config.find_layer(&config.command_file(name, "cfg").unwrap()), layer, "{name}");
    }
    for (layer, file) in config.files() {
        assert_eq!(config.find_layer(&file), Some(layer));
    }
}

#[test]
fn the_same_players_file_is_recognized() {
    let root = folder_with(&[("sub/a", "")]);
    let config = Config::in_folder(root.path());
    let in_memory = config.clone().storage(MemoryStorage::new());
    assert!(config.has_same_player_file(&Config::in_folder(root.path().join("sub/.."))));
    assert!(in_memory.has_same_player_file(&in_memory.clone()));
    assert!(!config.has_same_player_file(&config.clone().user("other.cfg")));
    assert!(!config.has_same_player_file(&in_memory));
    assert!(!in_memory.has_same_player_file(&config.storage(MemoryStorage::new())));
    assert!(!Config::default().has_same_player_file(&Config::default()));
}

#[test]
fn a_command_writes_no_file_that_the_game_named() {
    let root = folder_with(&[]);
    let config = Config::in_folder(root.path()).base("base.cfg");
    let write = |name| config.write(&config.command_file(name, "cfg").unwrap(), "x", false);
    for name in ["config", "./CONFIG.cfg", "autoexec", "base"] {
        assert_eq!(write(name).unwrap_err().kind(), ErrorKind::Denied);
    }
    write("sets/mine").unwrap();
    assert_eq!(exec(&config, "sets/mine").unwrap().unwrap(), "x");
}

#[test]
fn a_huge_file_or_a_folder_is_an_error() {
    let root = folder_with(&[("folder.cfg/a", "")]);
    std::fs::File::create(root.path().join("huge.cfg")).unwrap().set_len(17 << 20).unwrap();
    let config = Config::in_folder(root.path());
    assert_eq!(exec(&config, "huge").unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(exec(&config, "folder").unwrap_err().kind(), ErrorKind::File);
}

#[test]
#[cfg(unix)]
fn a_fifo_is_an_error_and_does_not_block() {
    let root = folder_with(&[]);
    let made = std::process::Command::new("mkfifo").arg(root.path().join("config.cfg")).status();
    assert!(made.unwrap().success());
    let config = Config::in_folder(root.path());
    assert!(exec(&config, "config").is_err() && save(&config, &[set("a", "1")]).is_err());
}

#[test]
#[cfg(unix)]
fn only_symlinks_that_stay_inside_are_followed() {
    let root = folder_with(&[("outside.cfg", "1"), ("me/..v1/a.cfg", "2")]);
    let links = [
        ("../outside.cfg", "out.cfg"),
        ("../absent.cfg", "dangling.cfg"),
        ("..", "up"),
        ("absent/../../x.cfg", "winding.cfg"),
        ("loop.cfg", "loop.cfg"),
        ("..v1", "..data"),
        ("..data/a.cfg", "a.cfg"),
        ("config.cfg", "same.cfg"),
    ];
    for (target, name) in links {
        std::os::unix::fs::symlink(target, root.path().join("me").join(name)).unwrap();
    }
    let config = Config::in_folder(root.path().join("me"));
    for name in ["out", "dangling", "up/outside", "up/new/file", "winding", "loop"] {
        assert!(config.command_file(name, "cfg").is_err(), "{name}");
    }
    assert_eq!(exec(&config, "a").unwrap().unwrap(), "2");
    assert!(config.is_named(&config.command_file("same", "cfg").unwrap()));
}
