//! Files on disk. A write goes beside the file, is synced, and is renamed over it.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use convar_core::internal::limits;
use tempfile::TempPath;

use super::retry::retry_while_in_use;
use super::{Edit, Storage, find_backup_path, stamp_of};

const DRAFT_SUFFIX: &str = ".convar-draft";
const MOST_LINKS: u8 = 40;
const MOST_ENTRIES: usize = 10_000;

/// The file system, which is where files are kept unless the game says otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct DiskStorage;

impl Storage for DiskStorage {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        // Opening a FIFO would wait for its other end, so the kind is checked first.
        let Some(metadata) = if_present(fs::metadata(path))? else { return Ok(None) };
        if !metadata.is_file() {
            let kind = if metadata.is_dir() { "a folder" } else { "a pipe, socket or device" };
            return Err(io::Error::other(format!("it is {kind}, not a file")));
        }
        // One byte more than the limit is enough for the caller to reject the file.
        let max_length = limits::MAX_FILE_BYTES as u64 + 1;
        let mut bytes = Vec::with_capacity(metadata.len().min(max_length) as usize);
        retry_while_in_use(|| File::open(path))?.take(max_length).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn update(&self, path: &Path, edit: &Edit) -> io::Result<()> {
        let target = self.resolve(path)?;
        let folder = folder_of(&target);
        if !folder.exists() {
            if edit(None)?.is_none() {
                return Ok(());
            }
            fs::create_dir_all(folder)?;
        }
        // Some network file systems have no locks. A save is still atomic there.
        let lock = platform::lock_file(folder).and_then(|file| file.lock().map(|()| file));
        let old = self.read(&target)?;
        let Some(new) = edit(old.as_deref())? else { return Ok(()) };
        let metadata = if_present(fs::metadata(&target))?;
        if old.as_deref() == Some(&new.bytes) {
            return if new.private { platform::make_private(&target) } else { Ok(()) };
        }
        if lock.is_ok() {
            remove_abandoned_drafts(&target);
        }
        if old.is_some() {
            // A rename would succeed even if the owner has made the file read-only.
            platform::check_writable(&target)?;
        }
        let draft = write_draft(&target, &mut &new.bytes[..], metadata.as_ref(), new.private)?;
        if old.is_some() && new.is_damaged {
            back_up_file(&target, metadata.as_ref())?;
        }
        commit_draft(draft, &target)
    }

    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        retry_while_in_use(|| File::options().append(true).open(path))?.write_all(text.as_bytes())
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        let metadata = fs::metadata(path).ok()?;
        Some(stamp_of((metadata.len(), metadata.modified().ok(), platform::identity(&metadata))))
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        follow(path, MOST_LINKS)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let name = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            Some(if entry.path().is_dir() { name + "/" } else { name })
        };
        entries(folder).filter_map(name).collect()
    }
}

/// A platform with no file system has no files.
fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::Unsupported) => Ok(None),
        _ => result.map(Some),
    }
}

fn or_working_directory(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn folder_of(path: &Path) -> &Path {
    or_working_directory(path.parent().unwrap_or(path))
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(or_working_directory(folder)).into_iter().flatten().take(MOST_ENTRIES).flatten()
}

/// Like `canonicalize`, but also for a path or a link's target that does not exist yet.
fn follow(path: &Path, links_left: u8) -> io::Result<PathBuf> {
    let mut missing = Vec::new();
    for ancestor in path.ancestors() {
        let real = match if_present(fs::canonicalize(or_working_directory(ancestor)))? {
            Some(real) => real,
            None => match (fs::read_link(ancestor), ancestor.file_name()) {
                (Ok(_), _) if links_left == 0 => return Err(io::Error::other("too many symlinks")),
                (Ok(target), _) => follow(&folder_of(ancestor).join(target), links_left - 1)?,
                (Err(_), Some(name)) => {
                    missing.push(name);
                    continue;
                }
                (Err(_), None) if ancestor.ends_with("..") => {
                    return Err(ErrorKind::NotFound.into());
                }
                (Err(_), None) => ancestor.into(),
            },
        };
        return Ok(missing.iter().rev().fold(real, |path, name| path.join(name)));
    }
    Ok(path.into())
}

fn draft_prefix(target: &Path) -> OsString {
    [".".as_ref(), target.file_name().unwrap_or_default(), ".".as_ref()].into_iter().collect()
}

/// Under the lock, any draft is one that a killed process left behind.
fn remove_abandoned_drafts(target: &Path) {
    let prefix = draft_prefix(target);
    for entry in entries(folder_of(target)) {
        let name = entry.file_name().into_encoded_bytes();
        if name.starts_with(prefix.as_encoded_bytes()) && name.ends_with(DRAFT_SUFFIX.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Copies `target` to an unused backup path. The copy is private, since it may contain secrets.
fn back_up_file(target: &Path, metadata: Option<&Metadata>) -> io::Result<()> {
    let mut contents = retry_while_in_use(|| File::open(target))?;
    let draft = write_draft(target, &mut contents, metadata, true)?;
    commit_draft(draft, &find_backup_path(target, |path| path.symlink_metadata().is_err()))
}

/// Writes and syncs a temporary file beside `target`, which is deleted unless it is committed.
fn write_draft(
    target: &Path,
    contents: &mut dyn Read,
    old_metadata: Option<&Metadata>,
    private: bool,
) -> io::Result<TempPath> {
    let mut draft = tempfile::Builder::new()
        .prefix(&draft_prefix(target))
        .suffix(DRAFT_SUFFIX)
        .make_in(folder_of(target), |path| platform::create(path, old_metadata, private))?;
    io::copy(contents, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path())
}

fn commit_draft(mut draft: TempPath, target: &Path) -> io::Result<()> {
    // On Windows `fs::rename` can replace a file that is open, and `TempPath::persist` cannot.
    retry_while_in_use(|| fs::rename(&draft, target))?;
    draft.disable_cleanup(true);
    // This makes the rename durable. Not every platform can sync a directory.
    let _ = File::open(folder_of(target)).and_then(|directory| directory.sync_all());
    Ok(())
}

#[cfg(unix)]
mod platform {
    use std::fs::{self, File, Metadata, Permissions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    use std::path::Path;

    const PRIVATE: u32 = 0o600;

    pub fn lock_file(folder: &Path) -> io::Result<File> {
        File::open(folder)
    }

    pub fn create(path: &Path, old: Option<&Metadata>, private: bool) -> io::Result<File> {
        let mode = if private || old.is_some() { PRIVATE } else { 0o666 };
        let file = File::options().write(true).create_new(true).mode(mode).open(path)?;
        if let Some(old) = old {
            // Only root can keep another's ownership, and some file systems have no modes.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())));
            if !private {
                let _ = file.set_permissions(old.permissions());
            }
        }
        Ok(file)
    }

    pub fn check_writable(path: &Path) -> io::Result<()> {
        File::options().append(true).open(path).map(drop)
    }

    pub fn make_private(path: &Path) -> io::Result<()> {
        let shared = fs::metadata(path)?.mode() & 0o077 != 0;
        if shared { fs::set_permissions(path, Permissions::from_mode(PRIVATE)) } else { Ok(()) }
    }

    pub fn identity(metadata: &Metadata) -> (u64, u64, i64, i64) {
        (metadata.dev(), metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    }
}

/// Here a file takes its access rights from its folder, which in a user's profile is private.
#[cfg(not(unix))]
mod platform {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;
    use std::time::SystemTime;

    pub fn lock_file(folder: &Path) -> io::Result<File> {
        File::options().write(true).create(true).truncate(false).open(folder.join(".convar-lock"))
    }

    pub fn create(path: &Path, _old: Option<&Metadata>, _private: bool) -> io::Result<File> {
        File::create_new(path)
    }

    /// Reads the attribute, because opening for writing fails while another program reads the file.
    pub fn check_writable(path: &Path) -> io::Result<()> {
        let is_read_only = path.metadata()?.permissions().readonly();
        if is_read_only { Err(io::ErrorKind::PermissionDenied.into()) } else { Ok(()) }
    }

    pub fn make_private(_path: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn identity(metadata: &Metadata) -> Option<SystemTime> {
        metadata.created().ok()
    }
}
