//! The observer that notes a statement's writes for `record`.

use convar_core::internal::walk::{Edit, Step};
use convar_core::internal::{ErasedAccess, Reason, TextSource};
use convar_core::{Flags, Layer};

use super::Writer;
use crate::journal::changes::StateEvent;
use crate::path::place::Place;
use crate::runtime::Runtime;
use crate::stores::recorder::{RecordingMode, format_recorded_scope};
use crate::stores::scopes::Scopes;
use crate::support::cfg_text::{CfgFormatter, format_comment};

impl Writer<'_> {
    /// Adds the open change set to the record of the running statement.
    #[cold]
    pub(super) fn note_recorded_writes(&mut self) {
        let Runtime {
            recorder: Some(recorder),
            journal,
            relocator,
            scopes,
            has_remote_text_in_state,
            ..
        } = &mut *self.runtime
        else {
            return;
        };
        let (events, record) = (&journal.open.variable_events, &mut recorder.statement);
        record.has_secret |=
            events.iter().any(|event| event.variable.flags().contains(Flags::SECRET));
        if !self.context.is_recorded || journal.open.is_empty() {
            return;
        }
        // The statements of a transaction are in the file already when it rolls back.
        let is_rollback = self.context.write.reason == Reason::Rollback;
        let is_revert = is_rollback || record.mode == RecordingMode::ValuesOnly;
        let needs_values = is_revert || record.mode == RecordingMode::Values;
        // Choosing a preset clears other variables, which the same statement in a file does not.
        let has_assignment =
            events.iter().any(|event| event.new.value.is_some() && !event.new.is_derived);
        let (mut lines, mut has_structural_edit) = (String::new(), false);
        for event in
            events.iter().filter(|event| matches!(event.layer, Layer::User | Layer::Override))
        {
            if needs_values || has_assignment && event.new.value.is_none() && !event.new.is_derived
            {
                lines += &recorder.formatter.format_own_value(event.variable.resolve(), false);
            }
        }
        let text_source =
            if *has_remote_text_in_state { TextSource::Remote } else { TextSource::Unknown };
        for (event, steps) in journal.open.iter_state_events().filter(|_| needs_values) {
            let mut place = Place::for_state();
            place.steps.extend(steps.iter().cloned());
            match (event, place.copy_leaf(self.state, relocator)) {
                (StateEvent::Leaf { .. }, Ok(leaf)) => {
                    let target = ("set", &*place.to_string());
                    lines += &recorder.formatter.format_write(
                        target,
                        (leaf.ty, leaf.flags),
                        &leaf.value,
                        text_source,
                    );
                }
                (StateEvent::Scope(change), _) => {
                    lines += &format_scope_change(recorder.formatter, scopes, &change.name)
                }
                // The inverse is an insertion, so the revert has removed this element.
                (StateEvent::Edit { inverse, .. }, _)
                    if is_revert && let Edit::Insert(step @ Step::Element(_), _) = &**inverse =>
                {
                    let path = place.to_child(step.clone()).to_string();
                    lines += &format!("destroy {}\n", recorder.formatter.escape_words(&path));
                }
                _ => has_structural_edit = true,
            }
        }
        if has_structural_edit && is_revert {
            lines +=
                &format_comment("a structural edit was reverted here, which the replay does not");
        }
        if is_rollback {
            return recorder.append_lines(&lines);
        }
        record.has_written = true;
        record.has_structural_edit |= has_structural_edit;
        record.assignments += &lines;
    }
}

/// The statements that give a replay the current scope `name`, or remove it.
fn format_scope_change(formatter: CfgFormatter, scopes: &Scopes, name: &str) -> String {
    let Some(changed) = scopes.get(name) else { return formatter.format_unscope(name) };
    // A restored scope keeps its precedence, whereas `scope` adds the newest one.
    let repeated = scopes.iter().filter(|scope| scope.id >= changed.id);
    repeated.map(|scope| format_recorded_scope(formatter, scope)).collect()
}
