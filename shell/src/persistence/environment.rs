//! Environment variables. With the prefix `GAME_`, `GAME_R_FOG` sets `r.fog`.

use std::collections::{BTreeMap, HashMap, HashSet};

use convar_core::internal::{ErasedAccess, SourceName, names, registry};
use convar_core::{Error, ErrorKind, Flags, Origin, Result, Variable, Words};

use crate::call::Call;
use crate::interpreter::set::store_undeclared;
use crate::interpreter::statement::run_as_statement;
use crate::support::budget::HAS_OPERATING_SYSTEM;
use crate::support::redaction::{is_near_secret, list_secret_names};

/// `name` as the environment can spell it.
fn flatten_name(name: &str) -> String {
    name.replace("::", "_").replace(['.', ':', '-'], "_").replace("__", "_").to_ascii_lowercase()
}

/// The environment, without the entries that are not Unicode.
pub fn read_environment() -> BTreeMap<String, String> {
    let entries = HAS_OPERATING_SYSTEM.then(std::env::vars_os).into_iter().flatten();
    entries
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect()
}

pub fn load_environment(call: &mut Call) {
    let Some(prefix) = call.runtime.files.config.env_prefix().map(str::to_owned) else { return };
    let mut entries = read_environment();
    entries.retain(|name, _| name.len() > prefix.len() && names::starts_with(name, &prefix));
    let variables = if entries.is_empty() { Vec::new() } else { registry::list_declared() };
    let names_by_key = index_names(&variables);
    let get_key = |name: &str| flatten_name(&name[prefix.len()..]);
    let keys: HashSet<_> = entries.keys().map(|name| get_key(name)).collect();
    for (name, value) in &entries {
        let (key, words, mut context) = (get_key(name), Words::verbatim(value), call.context);
        context.write.origin = Origin::Env(SourceName::intern(name));
        run_as_statement(&mut call.with_context(context), |call| {
            match names_by_key.get(&key).map_or(&[][..], Vec::as_slice) {
                [] if let Some(variable) =
                    registry::lookup(&key)?.filter(|variable| variable.is_declared()) =>
                {
                    call.writer().set_variable(variable, words)
                }
                // Secrets are passed in the environment, and this may be one that is declared later.
                [] => store_undeclared(call, &key, words, true).map(drop),
                // The variable's current name takes precedence over an old one.
                [name]
                    if registry::find_renamed(name).is_some_and(|(variable, _)| {
                        keys.contains(&flatten_name(variable.name()))
                    }) =>
                {
                    Ok(())
                }
                [name] => {
                    let (variable, text) = registry::find_with_text(name, value)?;
                    call.writer().set_variable(variable, Words::verbatim(&text))
                }
                names => Err(Error::new(
                    ErrorKind::Duplicate,
                    format_args!("could mean {}", names.join(" or ")),
                )),
            }
        });
    }
}

/// The names of `variables` by their flattened form. An old name only takes a form that is unused.
fn index_names(variables: &[&Variable]) -> HashMap<String, Vec<&'static str>> {
    let mut names = HashMap::<_, Vec<_>>::new();
    for variable in variables {
        names.entry(flatten_name(variable.name())).or_default().push(variable.name());
    }
    let metadata = variables.iter().filter_map(|variable| variable.get_constraints().metadata);
    for rename in metadata.flat_map(|metadata| metadata.renames) {
        names.entry(flatten_name(rename.name)).or_insert_with(|| vec![rename.name]);
    }
    names
}

/// The value of the environment variable `name`, unless it stands for a secret.
pub fn get_environment_value(call: &Call, name: &str) -> Result<String> {
    let prefix =
        call.runtime.files.config.env_prefix().filter(|prefix| names::starts_with(name, prefix));
    let key = flatten_name(&name[prefix.map_or(0, str::len)..]);
    let secret_names: Vec<_> = list_secret_names().into_iter().map(flatten_name).collect();
    let secret_names: Vec<_> = secret_names.iter().map(String::as_str).collect();
    if secret_names.iter().any(|secret| key.ends_with(secret))
        || is_near_secret(&key, &secret_names)
    {
        Flags::SECRET.check_readable().map_err(|error| error.about(name))?;
    }
    let mut entries = read_environment();
    entries.remove(name).ok_or_else(|| {
        Error::new(ErrorKind::Missing, "is not in the environment")
            .about(name)
            .suggesting(name, entries.keys())
    })
}
