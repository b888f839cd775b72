//! Writes values into their sites.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::thread;

use convar_config::{DiskStorage, Replacement, Storage};
use convar_core::internal::{ErasedAccess, Value, registry};
use convar_core::{Error, ErrorKind, Layer, Result, Variable};
use convar_types::provenance::find_member_path;

use crate::literal::{Position, Splice, format_value, rewrite_literal};
use crate::site::{Site, find_site};
use crate::workspace::{SourceFile, Workspace, create_file_error, create_parser_thread};

/// A value that was written into a file.
pub struct Baked {
    /// The file's name.
    pub file: String,
    /// The line at which the value starts, counted from one.
    pub line: usize,
    /// The previous text of the value.
    pub old: String,
    /// Its text now.
    pub new: String,
}

type Request = (&'static Variable, Value);

/// A rewrite that has been checked and not yet written.
struct Edit {
    /// The index in the requests.
    index: usize,
    site: Site,
    splices: Vec<Splice>,
}

/// Makes each value the default of its variable in the source below `root`, or with `None` in the
/// workspace that built the program. Each file is replaced once, atomically. No variable changes.
///
/// The result at an index is an error, and that site is unchanged, if the default is not a literal,
/// differs from the running program's, or is shared with a variable that has another value; or if
/// its file is outside the workspace, is not valid Rust, or cannot be written.
pub fn bake_defaults(root: Option<&Path>, requests: &[Request]) -> Vec<Result<Baked>> {
    run_parser(|| bake_all(&mut Workspace::new(root), requests))
        .unwrap_or_else(|error| requests.iter().map(|_| Err(error.clone())).collect())
}

/// The Rust source of each value, for a person to paste. It is `None` for a type that has no literal.
pub fn format_literal(variable: &Variable, value: &Value) -> Option<String> {
    let is_owned = find_member_path(variable).is_some();
    let position = Position { declared_type: None, is_owned, is_suggestion: true };
    run_parser(|| format_value(variable.ty(), value, position, None)).ok()?
}

fn run_parser<T: Send>(parse: impl FnOnce() -> T + Send) -> Result<T> {
    thread::scope(|scope| {
        let thread = create_parser_thread().spawn_scoped(scope, parse);
        let thread = thread.map_err(|error| {
            Error::new(ErrorKind::File, format_args!("the parser's thread did not start: {error}"))
        })?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn bake_all(workspace: &mut Workspace, requests: &[Request]) -> Vec<Result<Baked>> {
    let (mut results, mut edits_by_file) = (BTreeMap::new(), BTreeMap::<_, Vec<Edit>>::new());
    let users = list_site_users(workspace);
    for (index, request) in requests.iter().enumerate() {
        match plan_edit(workspace, request).and_then(|(site, splices)| {
            check_other_users(&users, &site, request, requests).map(|()| Edit {
                index,
                site,
                splices,
            })
        }) {
            Ok(edit) => edits_by_file.entry(edit.site.file.name).or_default().push(edit),
            Err(error) => drop(results.insert(index, Err(error))),
        }
    }
    for edits in edits_by_file.into_values() {
        let indices = edits.iter().map(|edit| edit.index);
        match write_edits(workspace, &edits, requests) {
            Ok(baked) => results.extend(indices.zip(baked.into_iter().map(Ok))),
            Err(error) => results.extend(indices.map(|index| (index, Err(error.clone())))),
        }
    }
    results.into_values().collect()
}

fn plan_edit(
    workspace: &mut Workspace,
    (variable, value): &Request,
) -> Result<(Site, Vec<Splice>)> {
    let (site, ty) = (find_site(workspace, variable)?, variable.ty());
    let (stated, location) =
        (site.read_value(variable)?, format!("{}:{}", site.file.name, site.get_line()));
    let default = variable.get_value_at(Layer::Default);
    if !ty.are_equal(&stated, &default) && !ty.are_equal(&stated, value) {
        let (stated, default) = (ty.text(&stated), ty.text(&default));
        return Err(create_file_error(
            &location,
            format_args!("has {stated}, and no longer the compiled default {default}"),
        ));
    }
    let (node, position) = site.get_node();
    let splices = rewrite_literal(ty, value, (node, &site.file.text), position);
    let splices =
        splices.ok_or_else(|| create_file_error(&location, "names no type for the new literal"))?;
    Ok((site, splices))
}

/// The variables of `Settings` by the file and offset of their sites. A struct may be used twice.
type SiteUsers = HashMap<(&'static str, usize), Vec<&'static Variable>>;

fn get_site_key(site: &Site) -> (&'static str, usize) {
    (site.file.name, site.get_node().0.range.start)
}

fn list_site_users(workspace: &mut Workspace) -> SiteUsers {
    let mut users = SiteUsers::new();
    for variable in registry::list_declared() {
        if find_member_path(variable).is_some()
            && let Ok(site) = find_site(workspace, variable)
        {
            users.entry(get_site_key(&site)).or_default().push(variable);
        }
    }
    users
}

/// Fails if `site` is also the default of a variable that is not given the same value.
fn check_other_users(
    users: &SiteUsers,
    site: &Site,
    (variable, value): &Request,
    requests: &[Request],
) -> Result<()> {
    let has_same_request = |user: &Variable| {
        requests.iter().any(|(other, other_value)| {
            std::ptr::eq(*other, user)
                && user.ty().info.is_same_type(variable.ty().info)
                && user.ty().are_equal(value, other_value)
        })
    };
    match users
        .get(&get_site_key(site))
        .and_then(|users| users.iter().find(|user| !has_same_request(user)))
    {
        Some(user) => {
            let message = format_args!("is also the default of {}", user.name());
            Err(create_file_error(&format!("{}:{}", site.file.name, site.get_line()), message))
        }
        None => Ok(()),
    }
}

/// Applies `edits`, which are all in one file, if the result parses and states the requested values.
fn write_edits(workspace: &Workspace, edits: &[Edit], requests: &[Request]) -> Result<Vec<Baked>> {
    let old = &edits[0].site.file;
    let mut splices: Vec<_> = edits.iter().flat_map(|edit| &edit.splices).collect();
    splices.sort_by_key(|(range, _)| range.start);
    splices.dedup();
    let mut text = old.text.clone();
    splices.into_iter().rev().for_each(|(range, new)| text.replace_range(range.clone(), new));

    let new = Rc::new(SourceFile::parse(old.name, text)?);
    let read_back = |edit: &Edit| {
        let ((variable, value), site) = (&requests[edit.index], edit.site.to_edited(&new)?);
        variable.ty().are_equal(&site.read_value(variable).ok()?, value).then(|| Baked {
            file: new.name.into(),
            line: site.get_line(),
            old: edit.site.get_text().into(),
            new: site.get_text().into(),
        })
    };
    let baked = edits.iter().map(read_back).collect::<Option<Vec<_>>>();
    let baked = baked.ok_or_else(|| {
        create_file_error(old.name, "would not state the new values after the edit")
    })?;

    let replace = |bytes: Option<&[u8]>| match bytes == Some(old.text.as_bytes()) {
        true => Ok(Some(Replacement::new(new.text.clone().into()))),
        false => Err(io::Error::other("another program has just changed it")),
    };
    let result = DiskStorage.update(&workspace.resolve_path(old.name)?, &replace);
    result
        .map(|()| baked)
        .map_err(|error| create_file_error(old.name, format_args!("cannot be written: {error}")))
}
