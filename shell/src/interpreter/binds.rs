//! Runs the binds of keys.

use convar_config::canonical_key;

use super::script::{run_definition, run_outermost};
use super::statement::fail_statement;
use crate::call::Call;
use crate::expr::host::Host;
use crate::stores::definitions::Definition;
use crate::stores::script::Script;

/// The key of a chord, without its modifiers.
fn get_main_key(chord: &str) -> &str {
    let before_last = &chord[..chord.floor_char_boundary(chord.len().saturating_sub(1))];
    before_last.rfind('+').map_or(chord, |index| &chord[index + 1..])
}

/// Returns whether `chord`, or its key alone, has a bind.
pub fn press_key(call: &mut Call, chord: &str) -> bool {
    let Ok(chord) = canonical_key(chord) else { return false };
    let (key, binds) = (get_main_key(&chord), &call.runtime.binds.by_name);
    if call.runtime.held_keys.iter().any(|(held_key, _)| held_key == key) {
        return true;
    }
    let Some(bind) = binds.get(&chord).or(binds.get(key)).cloned() else { return false };
    // The release is determined now, so that `-x` follows `+x` whatever happens in between.
    let releases = bind.script.get_statements().iter().filter_map(|statement| {
        let release = format!("-{}", statement.text.strip_prefix('+')?);
        let name = release.split_whitespace().next()?;
        (call.runtime.aliases.by_name.get(name).is_some() || call.has_command(name))
            .then(|| release + "\n")
    });
    let release: String = releases.collect();
    if !release.is_empty() {
        call.runtime
            .held_keys
            .push((key.into(), Definition { script: Script::new(&release), ..bind.clone() }));
    }
    run_bind(call, &bind);
    true
}

pub fn release_key(call: &mut Call, key: &str) {
    let held_keys = &mut call.runtime.held_keys;
    let Some(chord) = (!held_keys.is_empty()).then(|| canonical_key(key).ok()).flatten() else {
        return;
    };
    if let Some(index) = held_keys.iter().position(|(held_key, _)| held_key == get_main_key(&chord))
    {
        let (_, release) = held_keys.remove(index);
        run_bind(call, &release);
    }
}

pub fn release_all_keys(call: &mut Call) {
    for (_, release) in std::mem::take(&mut call.runtime.held_keys) {
        run_bind(call, &release);
    }
}

fn run_bind(call: &mut Call, bind: &Definition) {
    run_outermost(call, |call| {
        run_definition(call, bind).unwrap_or_else(|error| fail_statement(call, error))
    });
}
