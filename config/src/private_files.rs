//! The private files that a console keeps for itself, and that no command may access: the history,
//! and the list of secret names. A *secret name* is that of a variable which was secret when it was
//! saved. It stays secret in a later run that does not declare the variable.

use std::collections::BTreeSet;

use convar_core::Result;
use convar_core::internal::names;

use crate::config::Config;
use crate::storage::Replacement;
use crate::text;

#[doc(hidden)]
impl Config {
    /// The text of `history.txt`. It is empty if that file is absent or unreadable, or if there is
    /// no player's file.
    pub fn read_history(&self) -> String {
        let file = self.player_file().map(|_| Self::get_history_file());
        file.and_then(|file| self.read(&file).ok()?).unwrap_or_default()
    }

    /// Replaces `history.txt` by the result of `edit` on its current text, with no other process's update
    /// in between. It does nothing if there is no player's file.
    ///
    /// # Errors
    ///
    /// Fails if the storage does.
    pub fn update_history(&self, edit: &dyn Fn(&str) -> String) -> Result<()> {
        if self.player_file().is_none() {
            return Ok(());
        }
        self.update(&Self::get_history_file(), |old_bytes| {
            let old_text = text::decode(old_bytes.unwrap_or_default()).unwrap_or_default();
            Some(create_private_file(edit(&old_text)))
        })
    }

    /// The secret names that saves have recorded, in lower case and sorted.
    pub fn read_secret_names(&self) -> Vec<String> {
        let path = self.get_secret_names_file().map(|file| self.folder.join(file.path));
        let bytes = path.and_then(|path| self.storage.read(&path).ok()?);
        parse_names(&bytes.unwrap_or_default()).into_iter().collect()
    }

    /// Merges `secret_names` into the list. The file is written only if one of them is new.
    pub(crate) fn add_secret_names(&self, secret_names: &[&str]) -> Result<()> {
        let Some(file) = self.get_secret_names_file().filter(|_| !secret_names.is_empty()) else {
            return Ok(());
        };
        secret_names.iter().try_for_each(|name| names::check(name))?;
        self.update(&file, |old_bytes| {
            let mut merged = parse_names(old_bytes.unwrap_or_default());
            let old_count = merged.len();
            merged.extend(secret_names.iter().map(|name| name.to_ascii_lowercase()));
            let lines = merged.iter().flat_map(|name| [name, "\n"]);
            (merged.len() > old_count).then(|| create_private_file(lines.collect()))
        })
    }
}

fn create_private_file(text: String) -> Replacement {
    Replacement { private: true, ..Replacement::new(text.into()) }
}

/// Skips invalid lines, so that damage to one part of the file does not expose the other names.
fn parse_names(bytes: &[u8]) -> BTreeSet<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let lines = text.split(|character: char| character <= ' ');
    lines.filter(|name| names::check(name).is_ok()).map(str::to_ascii_lowercase).collect()
}
