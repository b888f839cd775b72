//! The platform's config directory for an application.
//!
//! The *legacy directory* is `~/Library/Preferences/NAME`, which version 0.1.0 used on macOS. Apple
//! reserves `Preferences` for its own API, so the files move to `Application Support`.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

/// The config directory for `app_name`, which is relative if there is no home directory.
pub(crate) fn prepare_app_directory(app_name: &str) -> PathBuf {
    match choose_native_strategy() {
        Ok(directories) if cfg!(target_vendor = "apple") => {
            migrate_directory(&directories.config_dir(), &directories.data_dir(), app_name)
        }
        Ok(directories) => directories.config_dir().join(app_name),
        Err(_) => app_name.into(),
    }
}

/// Moves the files of `app_name` from `legacy_parent` to `parent`, and returns the directory that
/// has them. If a move fails, all are reverted and the legacy directory stays in use.
fn migrate_directory(legacy_parent: &Path, parent: &Path, app_name: &str) -> PathBuf {
    let (legacy_directory, directory) = (legacy_parent.join(app_name), parent.join(app_name));
    // An empty name or `..` would move the files of other applications.
    let is_subdirectory = !app_name.is_empty()
        && Path::new(app_name).components().all(|part| matches!(part, Component::Normal(_)));
    if !is_subdirectory || !legacy_directory.is_dir() {
        return directory;
    }
    let mut moves = Vec::new();
    let result = fs::create_dir_all(directory.parent().unwrap_or(parent))
        .and_then(|()| move_entry(&legacy_directory, &directory, &mut moves));
    // The source is missing if another process has moved it meanwhile.
    if result.is_err_and(|error| error.kind() != io::ErrorKind::NotFound) {
        for (source, destination) in moves.iter().rev() {
            let _ = source.parent().map(fs::create_dir_all);
            let _ = fs::rename(destination, source);
        }
        return legacy_directory;
    }
    directory
}

/// Renames `source`, or merges it into an existing directory, and records each rename in `moves`.
/// A file that exists at `destination` is never replaced.
fn move_entry(
    source: &Path,
    destination: &Path,
    moves: &mut Vec<(PathBuf, PathBuf)>,
) -> io::Result<()> {
    if destination.symlink_metadata().is_err() {
        fs::rename(source, destination)?;
        moves.push((source.into(), destination.into()));
    } else if source.is_dir() {
        // A symlink's target may be shared or under version control, so it is not emptied.
        if source.is_symlink() && source.canonicalize()? != destination.canonicalize()? {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        for entry in fs::read_dir(source)?.collect::<io::Result<Vec<_>>>()? {
            move_entry(&entry.path(), &destination.join(entry.file_name()), moves)?;
        }
        // This fails, as intended, if a conflicting file remains.
        let _ = fs::remove_dir(source);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// Creates files that each contain their own path, and migrates `app_name` from `old` to `new`.
    fn migrate_files(paths: &[&str], app_name: &str) -> (TempDir, PathBuf) {
        let root = tempfile::tempdir().unwrap();
        for path in paths {
            fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
            fs::write(root.path().join(path), path).unwrap();
        }
        let directory =
            migrate_directory(&root.path().join("old"), &root.path().join("new"), app_name);
        (root, directory)
    }

    fn read_text(directory: impl AsRef<Path>, path: &str) -> String {
        fs::read_to_string(directory.as_ref().join(path)).unwrap()
    }

    #[test]
    fn the_legacy_directory_is_moved() {
        let (root, directory) = migrate_files(&["old/game/config.cfg"], "game");
        assert_eq!(directory, root.path().join("new/game"));
        assert_eq!(read_text(&directory, "config.cfg"), "old/game/config.cfg");
        assert!(!root.path().join("old/game").exists());
    }

    #[test]
    fn directories_are_merged_without_replacing_a_file() {
        let paths = ["old/game/a", "old/game/maps/b", "old/game/maps/c", "new/game/maps/c"];
        let (root, directory) = migrate_files(&paths, "game");
        let texts = ["a", "maps/b", "maps/c"].map(|path| read_text(&directory, path));
        assert_eq!(texts, ["old/game/a", "old/game/maps/b", "new/game/maps/c"]);
        assert_eq!(read_text(&root, "old/game/maps/c"), "old/game/maps/c");
    }

    #[test]
    #[cfg(unix)]
    fn a_failed_move_is_reverted() {
        let paths = ["old/game/a", "old/game/maps/b", "old/game/z", "new/game/maps"];
        let (root, directory) = migrate_files(&paths, "game");
        assert_eq!(directory, root.path().join("old/game"));
        assert_eq!(paths.map(|path| read_text(&root, path)), paths);
    }

    #[test]
    fn nothing_is_moved_or_created_for_a_new_or_invalid_name() {
        for app_name in ["game", "", "."] {
            let (root, _) = migrate_files(&["old/other/a"], app_name);
            assert!(!root.path().join("new").exists(), "{app_name:?}");
        }
    }
}
