//! The command that writes tuned values into the shipped files and the source.

use convar_core::Result;
use convar_macros::console_command;

use super::create_error;
use crate::call::Call;
use crate::command::arguments::Name;
use crate::source::bake::bake_variables;
use crate::support::pattern::select_variables;

/// Writes each value that `diff` lists to where its shipped value comes from: a base file, a preset or
/// the Rust source. Needs the `source` feature.
#[console_command(item = BAKE, example = "bake")]
fn bake(call: &mut Call, pattern: Option<Name>) -> Result<()> {
    call.require_local().map_err(|error| error.about("bake"))?;
    // A start-up file that is reloaded must not bake what has been tuned since.
    if call.context.is_reload() {
        return Ok(());
    }
    if call.runtime.journal.has_transactions() {
        return Err(create_error("a transaction is open, and a bake cannot be rolled back"));
    }
    bake_variables(call, select_variables(pattern.as_deref())?);
    Ok(())
}
