//! Finds, reads and writes config files, and confines commands to the config directories.
//!
//! A file is *named* if the `Config` loads it at start-up. Its *identity* is its path with symlinks
//! resolved and case folded, so that all spellings of one file are equal on every file system.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use convar_core::internal::names;
use convar_core::{Error, ErrorKind, Layer, Result};

use crate::command_path::{create_confinement_error, normalize_path};
use crate::config::Config;
use crate::file::{ConfigFile, Role};
use crate::format::Format;
use crate::storage::{Replacement, is_same_storage};
use crate::text;

const MAX_LISTED_COUNT: usize = 1000;

#[doc(hidden)]
impl Config {
    /// The text of `file`, or `None` if it is absent.
    ///
    /// # Errors
    ///
    /// Fails if the file is unreadable, too large or contains NUL, or if a command named it and may
    /// not access it.
    pub fn read(&self, file: &ConfigFile) -> Result<Option<String>> {
        // A symlink may have changed since the command named the file.
        self.check_access(file)?;
        for path in self.get_search_paths(file) {
            let bytes = self.storage.read(&path);
            if let Some(bytes) = bytes.map_err(|error| file.convert_io_error("read", error))? {
                let text = text::decode(&bytes).map_err(|error| error.about(file.name()))?;
                return Ok(Some(Cow::into_owned(text)));
            }
        }
        Ok(self.find_embedded_text(file).map(|text| text.trim_start_matches('\u{feff}').to_owned()))
    }

    /// The file that a console command calls `name`. Both `/` and `\` separate directories.
    ///
    /// # Errors
    ///
    /// Fails if `name` is invalid, leads out of the config directory, is a Windows device, or
    /// refers to the history or the list of secret names.
    pub fn command_file(&self, name: &str, default_extension: &str) -> Result<ConfigFile> {
        let create_file = |name: &str| {
            let file = ConfigFile::new(normalize_path(name)?.as_ref(), Role::Commanded);
            self.check_access(&file).map(|()| file)
        };
        let file = create_file(name)?;
        if Format::from_extension(&file.path).is_some() {
            return Ok(file);
        }
        let extended =
            create_file(&format!("{name}.{}", default_extension.trim_start_matches('.')))?;
        // The dot in `dust.v2` starts no extension if `dust.v2.cfg` exists.
        let lacks_extension = file.path.extension().is_none() || self.exists(&extended);
        Ok(if lacks_extension { extended } else { file })
    }

    /// The layer that `file` fills, if it is a named file by any spelling, case or symlink.
    pub fn find_layer(&self, file: &ConfigFile) -> Option<Layer> {
        let named_files = self.files();
        let exact_match = named_files.iter().find(|(_, named)| named == file);
        let same_file = || {
            let identities = self.get_identities(file);
            let is_same =
                |named| self.get_identities(named).iter().any(|id| identities.contains(id));
            // If a base file is also the player's, the later layer applies.
            named_files.iter().rfind(|(_, named)| is_same(named))
        };
        exact_match.or_else(same_file).map(|(layer, _)| *layer)
    }

    /// Whether `file` is a named file, by any spelling, case or symlink.
    pub fn is_named(&self, file: &ConfigFile) -> bool {
        self.find_layer(file).is_some()
    }

    /// Whether both configs save to the same file of the same storage. False if either has no
    /// player's file.
    pub fn has_same_player_file(&self, other: &Self) -> bool {
        let resolve_path = |config: &Self| {
            let path = config.folder.join(config.player_file()?.path);
            Some(config.storage.resolve(&path).unwrap_or(path))
        };
        is_same_storage(&*self.storage, &*other.storage)
            && resolve_path(self).is_some_and(|path| Some(path) == resolve_path(other))
    }

    /// Replaces `file` in the config directory by `text`.
    ///
    /// # Errors
    ///
    /// Fails if `file` is a named file, has no known extension or may not be accessed by a command,
    /// if `text` exceeds the size limit, or if the storage fails.
    pub fn write(&self, file: &ConfigFile, text: &str, private: bool) -> Result<()> {
        self.check_access(file)?;
        if self.is_named(file) {
            let error = Error::new(ErrorKind::Denied, "the game loads its settings from this file");
            return Err(error.about(file.name()).with_hint("choose another name"));
        }
        // Any file can be read as cfg, but a command must not overwrite a backup or an executable.
        if Format::from_extension(&file.path).is_none() {
            let error = Error::new(ErrorKind::File, "the extension names no known format");
            return Err(error.about(file.name()).with_hint("use .cfg or .json"));
        }
        text::check_size(text.len()).map_err(|error| error.about(file.name()))?;
        self.update(file, |_| Some(Replacement { private, ..Replacement::new(text.into()) }))
    }

    /// The file names that start with `prefix`, for completion. A directory's ends in `/`.
    pub fn list(&self, prefix: &str) -> Vec<String> {
        let parent = &prefix[..prefix.rfind(['/', '\\']).map_or(0, |index| index + 1)];
        let Ok(path) = normalize_path(&format!("{parent}_")) else { return Vec::new() };
        let directory = ConfigFile::new(path[..parent.len()].as_ref(), Role::Commanded);
        if self.check_access(&directory).is_err() {
            return Vec::new();
        }
        let paths = self.get_search_paths(&directory);
        let stored = paths.iter().flat_map(|path| self.storage.list(path));
        let visible = stored.filter(|name| !name.starts_with('.'));
        let mut file_names: Vec<_> = visible.map(|name| format!("{parent}{name}")).collect();
        let embedded = self.bases.iter().filter(|file| matches!(file.role, Role::Embedded(_)));
        file_names.extend(embedded.map(|file| file.name().to_owned()));
        let private_files = self.get_private_files();
        let is_private =
            |name: &str| private_files.iter().any(|file| file.name().eq_ignore_ascii_case(name));
        file_names.retain(|name| names::starts_with(name, prefix) && !is_private(name));
        file_names.sort();
        file_names.dedup();
        file_names.truncate(MAX_LISTED_COUNT);
        file_names
    }
}

impl Config {
    /// The paths at which `file` is looked for, in order.
    pub(crate) fn get_search_paths(&self, file: &ConfigFile) -> Vec<PathBuf> {
        self.get_search_directories(file).map(|directory| directory.join(&file.path)).collect()
    }

    /// Replaces `file` in the config directory by the result of `edit` on its current bytes.
    pub(crate) fn update(
        &self,
        file: &ConfigFile,
        edit: impl Fn(Option<&[u8]>) -> Option<Replacement>,
    ) -> Result<()> {
        let result = self.storage.update(&self.folder.join(&file.path), &|bytes| Ok(edit(bytes)));
        result.map_err(|error| file.convert_io_error("write", error))
    }

    pub(crate) fn exists(&self, file: &ConfigFile) -> bool {
        self.get_search_paths(file).iter().any(|path| self.storage.stamp(path).is_some())
            || self.find_embedded_text(file).is_some()
    }

    pub(crate) fn get_history_file() -> ConfigFile {
        ConfigFile::new("history.txt".as_ref(), Role::Personal)
    }

    pub(crate) fn get_secret_names_file(&self) -> Option<ConfigFile> {
        let path = self.player_file()?.path.with_added_extension("secrets");
        Some(ConfigFile::new(&path, Role::Personal))
    }

    fn get_private_files(&self) -> Vec<ConfigFile> {
        self.get_secret_names_file().into_iter().chain([Self::get_history_file()]).collect()
    }

    fn get_search_directories(&self, file: &ConfigFile) -> impl Iterator<Item = &PathBuf> {
        let directory_count = match file.role {
            Role::Embedded(_) => 0,
            Role::Personal => 1,
            Role::Shipped | Role::Commanded => 2,
        };
        std::iter::once(&self.folder).chain(&self.base_folder).take(directory_count)
    }

    /// The identities of the paths at which `file` may be. Each path is included unresolved too,
    /// because on a case-sensitive file system only one spelling follows a symlink.
    fn get_identities(&self, file: &ConfigFile) -> Vec<String> {
        let fold_case = |path: &Path| {
            let components = path.components().filter(|part| *part != std::path::Component::CurDir);
            components.collect::<PathBuf>().to_string_lossy().to_uppercase()
        };
        let mut paths = self.get_search_paths(file);
        if paths.is_empty() {
            paths.push(self.folder.join(&file.path));
        }
        let resolved = paths.iter().filter_map(|path| self.storage.resolve(path).ok());
        resolved.chain(paths.clone()).map(|path| fold_case(&path)).collect()
    }

    fn find_embedded_text<'a>(&'a self, file: &'a ConfigFile) -> Option<&'a str> {
        match &file.role {
            Role::Embedded(text) => Some(text),
            Role::Commanded => {
                let name = file.name().trim_start_matches("./");
                let bases =
                    self.bases.iter().rev().filter(|base| base.name().eq_ignore_ascii_case(name));
                bases.filter_map(|base| self.find_embedded_text(base)).next()
            }
            Role::Shipped | Role::Personal => None,
        }
    }

    /// Fails if a command named `file`, and it resolves to a private file or outside its directory.
    fn check_access(&self, file: &ConfigFile) -> Result<()> {
        if file.role != Role::Commanded {
            return Ok(());
        }
        let resolve = |path: &Path| {
            self.storage.resolve(path).map_err(|error| file.convert_io_error("find", error))
        };
        for directory in self.get_search_directories(file) {
            if !resolve(&directory.join(&file.path))?.starts_with(resolve(directory)?) {
                return Err(create_confinement_error(file.name()));
            }
        }
        let identities = self.get_identities(file);
        let private_files = self.get_private_files();
        let mut private_identities =
            private_files.iter().flat_map(|file| self.get_identities(file));
        if private_identities.any(|identity| identities.contains(&identity)) {
            let error = Error::new(ErrorKind::Denied, "the file is private to the console");
            return Err(error.about(file.name()));
        }
        Ok(())
    }
}
