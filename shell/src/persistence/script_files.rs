//! Finds and reads the file that an `exec` names.

use convar_config::{ConfigFile, Format, Syntax};
use convar_core::{Error, ErrorKind, Result};

use crate::call::Call;
use crate::interpreter::renames::blank_superseded;

pub fn create_not_found_error(file: &ConfigFile) -> Error {
    Error::new(ErrorKind::File, "there is no such file").about(file.name())
}

/// The file is boxed, since each level of a recursive `exec` has it on the stack.
pub fn resolve_script_file(call: &Call, name: &str) -> Result<Box<ConfigFile>> {
    let file = call.runtime.files.config.command_file(name, "cfg")?;
    // The errors of running an arbitrary file as cfg would show its text.
    if call.is_remote() && !file.has_known_format() {
        let message = "a remote console runs only files with a config extension";
        return Err(Error::new(ErrorKind::Denied, message).about(file.name()));
    }
    Ok(Box::new(file))
}

pub fn read_text(call: &Call, file: &ConfigFile) -> Result<String> {
    let config = &call.runtime.files.config;
    let suggest = |error: Error| error.suggesting(file.name(), config.list(""));
    let text = config.read(file)?.ok_or_else(|| suggest(create_not_found_error(file)))?;
    Ok(prepare_text(call, file, text))
}

/// The `text` of `file`, without the statements that must not run.
pub fn prepare_text(call: &Call, file: &ConfigFile, mut text: String) -> String {
    if file.format() == Format::Cfg {
        let syntax = Syntax::File(call.runtime.files.config.cfg_dialect());
        blank_superseded(call.dispatcher, file.name(), &mut text, syntax);
    }
    text
}
