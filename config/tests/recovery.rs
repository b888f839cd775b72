//! Saves into files that are not clean UTF-8: other encodings, stray bytes and damage.

mod common;

use std::path::Path;
use std::{fs, io};

use common::*;
use convar_config::{Config, Edit, MemoryStorage, Storage};
use convar_core::ErrorKind;

/// For each enabled format: a file name, and the text before and after the value of `a`.
fn get_samples() -> Vec<(&'static str, &'static str, &'static str)> {
    let mut samples = vec![("a.cfg", "// café\r\nname \"René\"\na ", " // é\r\n")];
    if cfg!(feature = "toml") {
        samples.push(("a.toml", "# café\r\nname = \"René\"\na = ", " # é\r\n"));
    }
    if cfg!(feature = "json") {
        samples.push(("a.json", "// café\r\n{\"name\": \"René\",\n\"a\": ", "} // é\r\n"));
    }
    samples
}

fn create_config(file_name: &str, bytes: &[u8]) -> (Config, MemoryStorage) {
    let storage = MemoryStorage::new();
    storage.insert(file_name, bytes);
    (Config::default().user(file_name).storage(storage.clone()), storage)
}

#[test]
fn a_save_keeps_the_encoding_and_the_bytes_of_other_lines() {
    let encoders: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.chars().map(|character| character as u8).collect(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('é', "\u{fffd}\u{1e9}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (file_name, before, after) in get_samples() {
        for encode in encoders {
            let (config, storage) =
                create_config(file_name, &encode(&format!("{before}\"1\"{after}")));
            save(&config, &[set("a", "2")]).unwrap();
            assert_eq!(storage.get(file_name).unwrap(), encode(&format!("{before}\"2\"{after}")));
            assert_eq!(storage.list("".as_ref()), [file_name]);
        }
    }
}

#[test]
fn a_statement_that_does_not_decode_is_kept_and_overridden() {
    let (config, storage) = create_config("a.cfg", b"name \"Ren\xe9\xf0\x9f\"\n");
    save(&config, &[set("name", "é")]).unwrap();
    assert_eq!(
        storage.get("a.cfg").unwrap(),
        b"name \"Ren\xe9\xf0\x9f\"\nseta name \"\xc3\xa9\"\n"
    );
}

#[test]
fn malformed_utf16_is_backed_up() {
    let bytes = b"\xff\xfe#\0\x00\xd8\n\0x";
    let (config, storage) = create_config("a.cfg", bytes);
    save(&config, &[set("a", "1")]).unwrap();
    assert_eq!(storage.get("a.cfg.bak").unwrap(), bytes);
    assert!(
        config.read(&config.player_file().unwrap()).unwrap().unwrap().ends_with("seta a \"1\"\n")
    );
}

#[test]
fn a_damaged_file_is_backed_up_and_never_over_an_older_backup() {
    for (file_name, ..) in get_samples() {
        let directory = folder_with(&[]);
        let config = Config::in_folder(directory.path()).user(file_name);
        let path = directory.path().join(file_name);
        let damaged = [vec![0; 300], b"a 1\n\0\0".into(), vec![b' '; 17 << 20]];
        for bytes in &damaged {
            fs::write(&path, bytes).unwrap();
            save(&config, &[set("a", "2")]).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), saved(file_name, "", &[set("a", "2")]));
        }
        for (extension, bytes) in ["bak", "2.bak", "3.bak"].iter().zip(&damaged) {
            assert!(fs::read(path.with_added_extension(extension)).unwrap() == *bytes);
        }
    }
}

#[test]
fn memory_storage_keeps_older_backups() {
    let (config, storage) = create_config("a.cfg", b"\0");
    storage.insert("a.cfg.bak", "older");
    save(&config, &[set("a", "1")]).unwrap();
    assert_eq!(storage.get("a.cfg.bak").unwrap(), b"older");
    assert_eq!(storage.get("a.cfg.2.bak").unwrap(), b"\0");
}

#[test]
#[cfg(all(feature = "json", feature = "toml"))]
fn a_syntax_error_fails_the_save_and_keeps_the_text() {
    let unclosed_array = format!("a = [1\n{}", "[table]\n".repeat(100));
    for (file_name, text) in [("a.toml", &*unclosed_array), ("a.json", "{\"a\": 1 \"b\": 2}")] {
        let (config, storage) = create_config(file_name, text.as_bytes());
        let error = save(&config, &[set("a", "2")]).unwrap_err();
        assert!(
            error.kind() == ErrorKind::File && error.to_string().contains("not valid"),
            "{error}"
        );
        assert_eq!(storage.get(file_name).unwrap(), text.as_bytes());
    }
}

#[test]
fn a_save_that_would_exceed_the_size_limit_fails() {
    let text = format!("#{}", " ".repeat((16 << 20) - 1));
    let (config, storage) = create_config("a.cfg", text.as_bytes());
    assert_eq!(save(&config, &[set("a", "2")]).unwrap_err().kind(), ErrorKind::Limit);
    assert!(storage.get("a.cfg").unwrap() == text.as_bytes());
}

/// A storage that only uses the API of version 0.1.0.
struct TextStorage(MemoryStorage);

impl Storage for TextStorage {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        self.0.read(path)
    }

    fn update(&self, path: &Path, edit: &Edit) -> io::Result<()> {
        let old_bytes = self.read(path)?;
        let Some(new) = edit(old_bytes.as_deref())? else { return Ok(()) };
        if let Some(old_bytes) = old_bytes.filter(|_| new.back_up) {
            self.0.insert(path.with_added_extension("bak"), old_bytes);
        }
        self.0.insert(path, new.text);
        Ok(())
    }
}

#[test]
fn a_storage_that_writes_text_backs_up_what_it_cannot_keep() {
    let rows: [(&[u8], _, _); 3] =
        [(b"# x\n", "# x\n", false), (b"# \xe9\n", "# \u{fffd}\n", true), (b"\0", "", true)];
    for (bytes, kept_text, has_backup) in rows {
        let (config, storage) = create_config("a.cfg", bytes);
        save(&config.storage(TextStorage(storage.clone())), &[set("a", "1")]).unwrap();
        assert_eq!(storage.get("a.cfg").unwrap(), format!("{kept_text}seta a \"1\"\n").as_bytes());
        assert_eq!(storage.get("a.cfg.bak").as_deref(), has_backup.then_some(bytes));
    }
}
