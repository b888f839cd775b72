//! Saving: edits the player's file in its current state, and changes only what must change.
//!
//! A file is *damaged* if it cannot be loaded for a reason other than its syntax: it contains NUL,
//! or exceeds a size limit. A save backs it up and starts a new file. A TOML or JSON file with a
//! syntax error is not damaged: the save fails, and the player's text stays in place.

mod analysis;
mod cfg;
mod encoding;
#[cfg(feature = "json")]
mod json;
pub(crate) mod language;
mod plan;
pub(crate) mod request;
#[cfg(feature = "source")]
mod shipped;
mod splice;
#[cfg(feature = "toml")]
mod toml;
#[cfg(any(feature = "json", feature = "toml"))]
mod tree;

use std::cell::Cell;
use std::path::PathBuf;

use convar_core::{Error, ErrorKind, Result};

use crate::config::Config;
use crate::format::Format;
use crate::storage::Replacement;
use crate::text;
use encoding::EditableText;
use plan::Plan;
use request::SaveRequest;

#[doc(hidden)]
impl Config {
    /// Writes the changes of `request` into the player's file, and makes the file private if it
    /// contains a secret. With no changes, an absent file is not created. Returns the path of the backup,
    /// if the file was damaged.
    ///
    /// # Errors
    ///
    /// Fails if there are changes but no player's file, a changed variable's name is invalid, the
    /// file's format cannot be saved, a TOML or JSON file has a syntax error, the result would
    /// exceed a limit, or the storage fails. The file then keeps its contents.
    pub fn save(&self, request: &SaveRequest) -> Result<Option<PathBuf>> {
        let has_changes = !request.changes.is_empty();
        let Some(file) = self.player_file().filter(|file| has_changes || self.exists(file)) else {
            let error = Error::new(ErrorKind::File, "there is no player's file to save to");
            return if has_changes {
                Err(error.with_hint("load a Config first"))
            } else {
                Ok(None)
            };
        };
        let plan = Plan::new(request.changes, self.cfg_dialect())?;
        // The names are written first, so that no crash leaves a secret without its mark.
        self.add_secret_names(request.secret_names)?;
        // A file that cannot be edited must still become private, so its error is deferred.
        let (edit_error, is_damaged) = (Cell::new(None), Cell::new(false));
        let backup_path = self.storage.find_backup_path(&self.folder.join(&file.path));
        self.update(&file, |old_bytes| {
            let edit =
                || self.edit_bytes(file.format(), old_bytes.unwrap_or_default(), &plan, request);
            let edited = has_changes.then(edit).transpose().unwrap_or_else(|error| {
                edit_error.set(Some(error.about(file.name())));
                None
            });
            let is_changed = |new: &Replacement| new.bytes != old_bytes.unwrap_or_default();
            let edited = edited.filter(is_changed);
            let is_edited = edited.is_some();
            let mut replacement = edited.or_else(|| Some(Replacement::new(old_bytes?.into())))?;
            is_damaged.set(replacement.is_damaged);
            replacement.private = (request.contains_secret)(&replacement.text);
            (is_edited || replacement.private).then_some(replacement)
        })?;
        edit_error.take().map_or(Ok(is_damaged.get().then_some(backup_path)), Err)
    }

    fn edit_bytes(
        &self,
        format: Format,
        old_bytes: &[u8],
        plan: &Plan,
        request: &SaveRequest,
    ) -> Result<Replacement> {
        let is_damaged = check_loadable(format, old_bytes).is_err();
        let old = EditableText::decode(if is_damaged { &[] } else { old_bytes });
        let list_all = || [(request.list_unchanged)(), request.changes.to_vec()].concat();
        let all_changes = is_damaged.then(list_all);
        let full_plan = all_changes
            .as_ref()
            .map(|changes| Plan::new(changes, self.cfg_dialect()))
            .transpose()?;
        let plan = full_plan.as_ref().unwrap_or(plan);
        let new_text = self.edit_text(format, &old.text, plan, request.language)?;
        let mut replacement = Replacement::new(old.encode(&new_text));
        // Otherwise the next save would find the file damaged.
        check_loadable(format, &replacement.bytes)?;
        replacement.is_damaged = is_damaged || old.is_lossy;
        replacement.back_up |= replacement.is_damaged;
        Ok(replacement)
    }

    fn edit_text(
        &self,
        format: Format,
        text: &str,
        plan: &Plan,
        language: &dyn language::Language,
    ) -> Result<String> {
        match format {
            Format::Cfg => Ok(cfg::edit(text, plan, language, self.cfg_dialect())),
            #[cfg(feature = "toml")]
            Format::Toml => toml::edit(text, plan),
            #[cfg(feature = "json")]
            Format::Json => json::edit(text, plan),
            _ => Err(format.unsupported()),
        }
    }
}

/// Fails if a file with these `bytes` is damaged.
fn check_loadable(format: Format, bytes: &[u8]) -> Result<()> {
    format.check_limits(&text::decode(bytes)?)
}
