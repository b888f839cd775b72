//! Edits one value in a file that ships with the game, for `bake`.

use std::cell::Cell;
use std::path::PathBuf;

use convar_core::{Data, Error, ErrorKind, Layer, Result};

use super::encoding::EditableText;
use super::language::Language;
use super::plan::Plan;
use super::request::{Change, SavedValue};
use crate::config::Config;
use crate::file::{ConfigFile, Role};
use crate::format::Format;
use crate::format::setting::Setting;
use crate::storage::Replacement;

#[doc(hidden)]
impl Config {
    /// Replaces the text of the base file `name`, or of a file that one runs, by what `edit` returns
    /// for its format and text. The file keeps its encoding.
    ///
    /// # Errors
    ///
    /// Fails if the file is the player's or is only in the binary, if it is damaged, or if the storage
    /// fails. The file then keeps its contents.
    pub fn edit_shipped_file(
        &self,
        name: &str,
        edit: &dyn Fn(Format, &str) -> String,
    ) -> Result<()> {
        let (file, path) = self.find_shipped_file(name)?;
        let edit_error = Cell::new(None);
        let edit_bytes = |bytes: &[u8]| {
            super::check_loadable(file.format(), bytes)?;
            let old = EditableText::decode(bytes);
            if old.is_lossy {
                return Err(Error::new(ErrorKind::File, "it is malformed UTF-16"));
            }
            let bytes = old.encode(&edit(file.format(), &old.text));
            super::check_loadable(file.format(), &bytes).map(|()| Replacement::new(bytes))
        };
        let result = self.storage.update(&path, &|bytes| {
            let bytes = bytes.ok_or(std::io::ErrorKind::NotFound)?;
            Ok(edit_bytes(bytes).map_err(|error| edit_error.set(Some(error.about(name)))).ok())
        });
        result.map_err(|error| file.convert_io_error("write", error))?;
        edit_error.take().map_or(Ok(()), Err)
    }

    fn find_shipped_file(&self, name: &str) -> Result<(ConfigFile, PathBuf)> {
        let base = self.bases.iter().rfind(|base| base.name() == name).cloned();
        let file = base.map_or_else(|| self.command_file(name, "cfg"), Ok)?;
        let paths = match file.role {
            // The text in the binary was included from the game's assets, if from any file.
            Role::Embedded(_) => {
                vec![self.base_folder.as_ref().unwrap_or(&self.folder).join(&file.path)]
            }
            _ => self.get_search_paths(&file),
        };
        let create_error = |message| Error::new(ErrorKind::File, message).about(name);
        if self.find_layer(&file) > Some(Layer::Base) {
            return Err(create_error("is the player's own file"));
        }
        let path = paths.into_iter().find(|path| self.storage.stamp(path).is_some());
        Ok((
            file,
            path.ok_or_else(|| {
                create_error("is not in the config directory or the base directory")
            })?,
        ))
    }

    /// `text` with `value` for the variable `name`, as a save would write it.
    ///
    /// # Errors
    ///
    /// Fails if `text` has a syntax error, or if its `format` is INI or Torque and has no plain value
    /// for `name`.
    pub fn replace_value(
        &self,
        (format, text): (Format, &str),
        name: &str,
        value: SavedValue,
        language: &dyn Language,
    ) -> Result<String> {
        if matches!(format, Format::Ini | Format::Torque) {
            let error =
                || Error::new(ErrorKind::File, "the value cannot be written in this format");
            return replace_in_line(format, text, name, &value.data).ok_or_else(error);
        }
        let changes = [Change::Variable { name: name.into(), value: Some(value) }];
        self.edit_text(format, text, &Plan::new(&changes, self.cfg_dialect())?, language)
    }
}

/// These formats have no editor. The replacement counts if the reader then sees only that change.
fn replace_in_line(format: Format, text: &str, name: &str, new: &Data) -> Option<String> {
    let mut items = format.settings(text, &|_| false);
    let (line, old) = items.iter_mut().rev().find_map(|item| match &mut item.setting {
        Ok(Setting::Variable(item_name, Data::Text(old)))
            if item_name.eq_ignore_ascii_case(name) =>
        {
            Some((item.line, old))
        }
        _ => None,
    })?;
    let Data::Text(new) = new else { return None };
    let old = std::mem::replace(old, new.clone());
    let line_start: usize = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
    let value_start = line_start + text[line_start..].find('=')? + 1;
    let start = value_start + text[value_start..].find(&old)?;
    let edited = [&text[..start], new, &text[start + old.len()..]].concat();
    (format.settings(&edited, &|_| false) == items).then_some(edited)
}
