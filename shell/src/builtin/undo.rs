//! Commands for undo and transactions.

use convar_core::Result;
use convar_macros::console_command;

use crate::call::Call;
use crate::support::context::Mode;

/// Reverts the last statement or transaction that changed something.
#[console_command(item = UNDO, example = "undo")]
fn undo(call: &mut Call) -> Result<()> {
    call.writer().undo()
}

/// Makes the last change that was undone again.
#[console_command(item = REDO, example = "redo")]
fn redo(call: &mut Call) -> Result<()> {
    call.writer().redo()
}

/// Starts a transaction. If a statement in it fails, all of its writes are reverted.
#[console_command(item = BEGIN, example = "begin; gravity 5; vsync off; commit")]
fn begin(call: &mut Call) -> Result<()> {
    call.runtime.journal.begin_transaction(call.context.owner)?;
    call.runtime.has_begun_transaction = true;
    Ok(())
}

/// Ends the transaction, and keeps its writes as one step of undo.
#[console_command(item = COMMIT, example = "begin; gravity 5; commit")]
fn commit(call: &mut Call) -> Result<()> {
    call.writer().commit_transaction()
}

/// Ends the transaction, and reverts those of its writes that nothing has overwritten.
#[console_command(item = ROLLBACK, example = "begin; gravity 5; rollback")]
fn rollback(call: &mut Call) -> Result<()> {
    // A save writes this line where a script may have left a transaction open.
    if call.context.mode == Mode::File && !call.writer().is_in_transaction() {
        return Ok(());
    }
    call.writer().rollback_transaction()
}
