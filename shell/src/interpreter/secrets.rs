//! Finds the secrets that are not directly behind their name, and keeps them out of the log.

use convar_core::internal::limits;
use convar_core::internal::words::first_word;
use convar_core::{Error, ErrorKind};

use crate::call::Call;
use crate::support::context::Mode;
use crate::support::log::Level;
use crate::support::redaction::{
    MASK, list_attached_secrets, may_continue_secret, mentions_secret, redact,
};

/// The `error` of `statement`, without any text that may be a secret. `preceding_text` is the script
/// before `statement`.
pub fn redact_error(call: &mut Call, error: Error, preceding_text: &str, statement: &str) -> Error {
    let is_misplaced = error.kind() != ErrorKind::Value && has_attached_secret(call, statement)
        || matches!(error.kind(), ErrorKind::UnknownName | ErrorKind::Syntax)
            && has_secret_behind_alias(call, statement);
    let has_secret_input = &mut call.runtime.output.has_secret_input;
    *has_secret_input |= is_misplaced && call.context.mode == Mode::Typed;
    if is_misplaced {
        // Its place may contain the secret too.
        let error = Error::new(error.kind(), error.message());
        error.redacted().with_hint("write the secret's own name, a space and the value")
    } else if *has_secret_input || may_continue_secret(preceding_text) {
        error.redacted()
    } else {
        redact(error, statement)
    }
}

fn has_attached_secret(call: &Call, statement: &str) -> bool {
    list_attached_secrets(statement).any(|(word, _)| {
        call.dispatcher.find_command(word).is_none()
            && call.runtime.aliases.by_name.get(word).is_none()
    })
}

/// Whether `statement` passes arguments to an alias that leads to a secret's name.
fn has_secret_behind_alias(call: &Call, statement: &str) -> bool {
    let find_body = |text: &str| {
        let name = text.split([' ', '\t', '=', '"']).next()?;
        Some(&*call.runtime.aliases.by_name.get(name)?.script.text)
    };
    let has_arguments = first_word(statement)
        .is_some_and(|(word, rest)| !rest.is_empty() || word.text.contains('='));
    let bodies = std::iter::successors(find_body(statement), |body| find_body(body));
    has_arguments && bodies.take(limits::MAX_DEPTH).any(mentions_secret)
}

/// Masks the replies after line `log_count` of the log, if their statement may be the rest of a secret,
/// as `7731` is in `password pass;7731`.
#[cold]
pub fn mask_replies(call: &mut Call, preceding_text: &str, log_count: u64) {
    if !may_continue_secret(preceding_text) {
        return;
    }
    let lines = call.runtime.output.log.lines.iter_mut().rev();
    let replies =
        lines.take_while(|line| line.number > log_count).filter(|line| line.level == Level::Info);
    replies.for_each(|line| line.text = MASK.into());
    call.runtime.answers[usize::from(call.context.is_remote)] = None;
}
