//! Config files in the browser's local storage, each under its path.

use std::io;
use std::path::Path;

use convar::storage::{Edit, Storage};
use wasm_bindgen::JsValue;

pub struct LocalStorage;

impl Storage for LocalStorage {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        let text = items()?.get_item(&path.to_string_lossy()).map_err(refusal)?;
        Ok(text.map(String::into_bytes))
    }

    fn update(&self, path: &Path, edit: &Edit) -> io::Result<()> {
        let (key, old) = (path.to_string_lossy(), self.read(path)?);
        let Some(new) = edit(old.as_deref())? else { return Ok(()) };
        if let Some(old) = old.filter(|_| new.back_up) {
            put(&self.find_backup_path(path).to_string_lossy(), &String::from_utf8_lossy(&old))?;
        }
        put(&key, &new.text)
    }
}

fn put(key: &str, text: &str) -> io::Result<()> {
    items()?.set_item(key, text).map_err(refusal)
}

fn items() -> io::Result<web_sys::Storage> {
    let items = crate::window().local_storage().map_err(refusal)?;
    items.ok_or_else(|| io::Error::other("this browser has no local storage"))
}

fn refusal(exception: JsValue) -> io::Error {
    io::Error::other(format!("{exception:?}"))
}
