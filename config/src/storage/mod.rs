//! Where files are kept: on disk, in memory, or wherever a game says.

mod disk;
mod memory;
mod retry;

use std::any::Any;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::path::{Path, PathBuf};

pub use disk::DiskStorage;
pub use memory::MemoryStorage;

/// A place to keep files, such as a browser's local storage. A path is the config folder joined
/// with a file's name.
pub trait Storage: Any + Send + Sync + 'static {
    /// The bytes of a file, or `None` if it is absent.
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>>;

    /// Shows a file to `edit` and stores the result, with no other update in between. On any
    /// error the file stays as it was.
    fn update(&self, path: &Path, edit: &Edit) -> io::Result<()>;

    /// Adds `text` to the end of an existing file. `record` calls it for each statement.
    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        self.update(path, &|bytes| {
            let bytes = bytes.ok_or(io::ErrorKind::NotFound)?;
            Ok(Some(Replacement::new([bytes, text.as_bytes()].concat())))
        })
    }

    /// A number that changes when the file does, or `None` if it is absent.
    fn stamp(&self, path: &Path) -> Option<u64> {
        self.read(path).ok()?.map(stamp_of)
    }

    /// The one spelling of `path`, with links followed. The file need not exist.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(plain(path))
    }

    /// Where the next backup of `path` belongs: the first of `NAME.bak`, `NAME.2.bak` and so on that is
    /// absent.
    fn find_backup_path(&self, path: &Path) -> PathBuf {
        let path = self.resolve(path).unwrap_or_else(|_| path.into());
        find_backup_path(&path, |path| self.stamp(path).is_none())
    }

    /// The names in a folder, for completion. A folder's ends in `/`.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
}

/// Turns a file's bytes (`None` if it is absent) into its replacement (`None` to leave it alone).
pub type Edit<'a> = dyn Fn(Option<&[u8]>) -> io::Result<Option<Replacement>> + 'a;

/// The new contents of a file. A storage writes either `bytes` or, if it can only hold text, `text`.
#[non_exhaustive]
pub struct Replacement {
    /// The exact new contents, in the file's own encoding.
    pub bytes: Vec<u8>,
    /// For a storage that writes `bytes`: whether it must first back up the old contents, without
    /// overwriting an older backup.
    pub is_damaged: bool,
    /// `bytes` as text, with U+FFFD for those that do not decode.
    pub text: String,
    /// For a storage that writes `text`: whether it must first back up the old contents, because
    /// they are damaged or `text` does not preserve them.
    pub back_up: bool,
    /// Whether only its owner may read the file. This also applies if the contents are unchanged.
    pub private: bool,
}

impl Replacement {
    /// A replacement that needs no backup and is not private.
    pub fn new(bytes: Vec<u8>) -> Self {
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.into_owned();
        Self { bytes, is_damaged: false, text, back_up: is_lossy, private: false }
    }
}

/// The first of `NAME.bak`, `NAME.2.bak`, `NAME.3.bak` and so on for which `is_free` holds.
fn find_backup_path(path: &Path, is_free: impl Fn(&Path) -> bool) -> PathBuf {
    let mut backup_path = path.with_added_extension("bak");
    let mut number = 1;
    while !is_free(&backup_path) {
        number += 1;
        backup_path = path.with_added_extension(format!("{number}.bak"));
    }
    backup_path
}

/// Whether two storages hold the same files. Two of a game's own type are assumed to.
pub(crate) fn is_same_storage(first: &dyn Storage, second: &dyn Storage) -> bool {
    let (first, second): (&dyn Any, &dyn Any) = (first, second);
    match (first.downcast_ref::<MemoryStorage>(), second.downcast_ref()) {
        (Some(first), Some(second)) => first.shares_files_with(second),
        _ => first.type_id() == second.type_id(),
    }
}

fn stamp_of(state: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(state)
}

/// `path` without its `.` parts.
fn plain(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != std::path::Component::CurDir).collect()
}
