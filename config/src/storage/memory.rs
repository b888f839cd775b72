//! Files in memory.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use convar_core::internal::lock;

use super::{Edit, Storage, find_backup_path, plain};

/// Files in memory, for tests and for platforms with no disk. Clones share the same files.
#[derive(Clone, Default)]
pub struct MemoryStorage {
    files: Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>,
}

impl MemoryStorage {
    /// Storage with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file. Its path includes the config folder.
    pub fn insert(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        lock(&self.files).insert(plain(path.as_ref()), bytes.into());
    }

    /// The bytes of a file.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        lock(&self.files).get(&plain(path.as_ref())).cloned()
    }

    pub(super) fn shares_files_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.files, &other.files)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok(self.get(path))
    }

    fn update(&self, path: &Path, edit: &Edit) -> io::Result<()> {
        let (mut files, path) = (lock(&self.files), plain(path));
        let Some(new) = edit(files.get(&path).map(Vec::as_slice))? else { return Ok(()) };
        let old_bytes = files.insert(path.clone(), new.bytes);
        if let Some(old_bytes) = old_bytes.filter(|_| new.is_damaged) {
            let backup_path = find_backup_path(&path, |path| !files.contains_key(path));
            files.insert(backup_path, old_bytes);
        }
        Ok(())
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let folder = plain(folder);
        let name_within = |path: &PathBuf| {
            let mut parts = path.strip_prefix(&folder).ok()?.iter();
            let name = parts.next()?.to_str()?;
            Some(if parts.next().is_some() { format!("{name}/") } else { name.into() })
        };
        lock(&self.files).keys().filter_map(name_within).collect()
    }
}
