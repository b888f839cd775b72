//! The builder that says where a game's settings come from and where they are saved.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use convar_core::Layer;

use crate::app_directory::prepare_app_directory;
use crate::arguments;
use crate::file::{ConfigFile, Role};
use crate::split::syntax::Dialect;
use crate::storage::{DiskStorage, Storage};

/// Long enough that a value which crashes the game at once is not kept.
const AUTOSAVE_DELAY: Duration = Duration::from_secs(3);

/// Where settings come from, and where the player's are saved.
///
/// Relative file names are relative to the config folder. The default names no files, and its
/// folder is the working directory.
///
/// ```
/// # use convar_config::Config;
/// let config = Config::for_app("shooter")
///     .base_text("default.cfg", "gravity 9.81")
///     .args(std::env::args().skip(1))
///     .hot_reload();
/// ```
#[derive(Clone)]
pub struct Config {
    pub(crate) folder: PathBuf,
    pub(crate) base_folder: Option<PathBuf>,
    pub(crate) bases: Vec<ConfigFile>,
    pub(crate) storage: Arc<dyn Storage>,
    user: Option<ConfigFile>,
    autoexec: Option<ConfigFile>,
    env: Option<String>,
    args: Vec<String>,
    dialect: Dialect,
    pub(crate) hot_reload: bool,
    autosave: Option<Duration>,
    watch_source: bool,
    source_root: Option<PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            folder: PathBuf::new(),
            base_folder: None,
            bases: Vec::new(),
            storage: Arc::new(DiskStorage),
            user: None,
            autoexec: None,
            env: None,
            args: Vec::new(),
            dialect: Dialect::default(),
            hot_reload: false,
            autosave: None,
            watch_source: false,
            source_root: None,
        }
    }
}

impl Config {
    /// Uses the platform's config folder for `name`, the environment prefix `NAME_`, and autosave.
    /// Where there is no home folder, the config folder is `name` in the working directory.
    ///
    /// On macOS it moves the files that version 0.1.0 saved in `~/Library/Preferences` to
    /// `~/Library/Application Support`.
    pub fn for_app(name: &str) -> Self {
        let prefix = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_ascii_uppercase();
        Self::in_folder(prepare_app_directory(name))
            .env(prefix + "_")
            .autosave(Some(AUTOSAVE_DELAY))
    }

    /// Reads `config.cfg` (the player's file) and `autoexec.cfg` from this folder, if they exist.
    pub fn in_folder(path: impl AsRef<Path>) -> Self {
        let autoexec = Some(ConfigFile::new("autoexec.cfg".as_ref(), Role::Personal));
        Self { folder: path.as_ref().into(), autoexec, ..Self::default() }.user("config.cfg")
    }

    /// Adds a file that ships with the game. A later one wins over an earlier one.
    pub fn base(mut self, file: impl AsRef<Path>) -> Self {
        self.bases.push(ConfigFile::new(file.as_ref(), Role::Shipped));
        self
    }

    /// Adds a base file that is text in the binary. The extension of `name` picks the format.
    pub fn base_text(mut self, name: impl AsRef<Path>, text: impl Into<Cow<'static, str>>) -> Self {
        self.bases.push(ConfigFile::new(name.as_ref(), Role::Embedded(Arc::new(text.into()))));
        self
    }

    /// Sets a read-only folder that is searched for base files and `exec`, after the config folder.
    pub fn base_folder(mut self, path: impl AsRef<Path>) -> Self {
        self.base_folder = Some(path.as_ref().into());
        self
    }

    /// Names the player's file, which may be cfg, TOML or JSON.
    pub fn user(mut self, file: impl AsRef<Path>) -> Self {
        self.user = Some(ConfigFile::new(file.as_ref(), Role::Personal));
        self
    }

    /// Reads environment variables with this prefix: with `GAME_`, `GAME_R_FOG` sets `r.fog`.
    pub fn env(mut self, prefix: impl Into<String>) -> Self {
        self.env = Some(prefix.into());
        self
    }

    /// Adds command-line words: `+set name value`, `+name value`, `+exec file` and
    /// `--set name=value`. Other words are passed over.
    pub fn args(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.args.extend(words.into_iter().map(Into::into));
        self
    }

    /// Says which engine's habits the `.cfg` files follow.
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Applies a file again when it changes.
    pub fn hot_reload(mut self) -> Self {
        self.hot_reload = true;
        self
    }

    /// Applies a default when it is edited in the Rust source. Without the cargo feature `source`,
    /// and in a shipping build, it has no effect.
    pub fn watch_source(mut self) -> Self {
        self.watch_source = true;
        self
    }

    /// Sets the root of the Cargo workspace for `bake` and [`Config::watch_source`], if it is not
    /// where the game was compiled.
    pub fn source_root(mut self, path: impl AsRef<Path>) -> Self {
        self.source_root = Some(path.as_ref().into());
        self
    }

    /// Saves by itself this long after a change, or with `None` only when asked to.
    pub fn autosave(mut self, delay: Option<Duration>) -> Self {
        self.autosave = delay;
        self
    }

    /// Keeps the files somewhere other than on disk.
    pub fn storage(mut self, storage: impl Storage) -> Self {
        self.storage = Arc::new(storage);
        self
    }
}

#[doc(hidden)]
impl Config {
    /// The files in load order, each with the layer that it fills.
    pub fn files(&self) -> Vec<(Layer, ConfigFile)> {
        let bases = self.bases.iter().map(|file| (Layer::Base, file.clone()));
        let user = self.player_file().map(|file| (Layer::User, file));
        let autoexec = self.autoexec.clone().filter(|file| Some(file) != self.user.as_ref());
        bases.chain(user).chain(autoexec.map(|file| (Layer::Override, file))).collect()
    }

    /// The file that settings are saved to.
    pub fn player_file(&self) -> Option<ConfigFile> {
        self.user.clone()
    }

    /// What the names of the game's environment variables start with.
    pub fn env_prefix(&self) -> Option<&str> {
        self.env.as_deref()
    }

    /// The command line as statements.
    pub fn arguments(&self) -> Vec<String> {
        arguments::statements(&self.args)
    }

    /// The dialect of the `.cfg` files.
    pub fn cfg_dialect(&self) -> Dialect {
        self.dialect
    }

    /// Whether [`Config::watch_source`] was called.
    pub fn is_source_watched(&self) -> bool {
        self.watch_source
    }

    /// The argument of [`Config::source_root`].
    pub fn get_source_root(&self) -> Option<&Path> {
        self.source_root.as_deref()
    }

    /// How long after a change it is saved by itself.
    pub fn autosave_delay(&self) -> Option<Duration> {
        self.autosave
    }
}

// The command line is left out, since it may hold a secret.
impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut config = f.debug_struct("Config");
        config.field("folder", &self.folder).field("files", &self.files()).finish_non_exhaustive()
    }
}
