//! A file that grows line by line.

use std::path::PathBuf;
use std::sync::Arc;

use convar_core::Result;

use crate::config::Config;
use crate::file::ConfigFile;
use crate::storage::Storage;
use crate::text::check_size;

/// Appends to one file.
pub struct Appender {
    storage: Arc<dyn Storage>,
    file: ConfigFile,
    path: PathBuf,
    byte_count: usize,
}

#[doc(hidden)]
impl Config {
    /// Replaces `file` by `text`, and returns the means to append to it.
    ///
    /// # Errors
    ///
    /// Fails like [`Config::write`].
    pub fn start_appending(&self, file: &ConfigFile, text: &str) -> Result<Appender> {
        self.write(file, text, false)?;
        let path = self.storage.resolve(&self.folder.join(&file.path));
        let path = path.map_err(|error| file.convert_io_error("find", error))?;
        Ok(Appender {
            storage: Arc::clone(&self.storage),
            file: file.clone(),
            path,
            byte_count: text.len(),
        })
    }
}

impl Appender {
    /// Appends `text`. It is not buffered, so it outlasts a crash of the process.
    ///
    /// # Errors
    ///
    /// Fails if the file would be too large to load, or if the storage fails.
    pub fn append_text(&mut self, text: &str) -> Result<()> {
        self.byte_count += text.len();
        check_size(self.byte_count).map_err(|error| error.about(self.file.name()))?;
        self.storage
            .append(&self.path, text)
            .map_err(|error| self.file.convert_io_error("write", error))
    }
}
