//! Finds the site of a variable. It goes by names, since an edit moves the lines that were compiled.

use std::collections::HashMap;
use std::panic::Location;
use std::rc::Rc;
use std::sync::LazyLock;

use convar_core::internal::link::registered;
use convar_core::internal::{ErasedAccess, Value};
use convar_core::{Error, ErrorKind, Layer, Origin, Result, Variable};
use convar_types::provenance::{DeclarationCfg, MemberPath, Segment, find_member_path};

use crate::declarations::{Declaration, Subject, remove_whitespace};
use crate::literal::{Position, read_literal};
use crate::syntax::{Node, NodeKind, TypeNode};
use crate::workspace::{SourceFile, Workspace, create_file_error};

pub struct Site {
    pub file: Rc<SourceFile>,
    /// The index in the file's declarations.
    index: usize,
    /// The fields and indices that lead from the declaration's expression to the default.
    keys: Vec<String>,
}

/// What a path through an expression leads to.
enum Descent<'n> {
    Found(&'n Node, Option<&'n TypeNode>),
    /// A call of `default()`, before the key at this index.
    Delegated(usize),
    /// An expression that has no syntactic part for the next key.
    Computed(&'n Node),
}

impl Site {
    /// The expression, and what its position requires.
    pub fn get_node(&self) -> (&Node, Position<'_>) {
        let declaration = &self.file.declarations[self.index];
        let is_owned = !matches!(declaration.subject, Subject::Variable(_));
        let (node, declared_type) = match descend(declaration, &self.keys) {
            Descent::Found(node, ty) => (node, ty),
            _ => unreachable!("a site is only created for a path that leads to a node"),
        };
        (node, Position { declared_type, is_owned, is_suggestion: false })
    }

    pub fn get_text(&self) -> &str {
        &self.file.text[self.get_node().0.range.clone()]
    }

    pub fn get_line(&self) -> usize {
        self.file.get_line(self.get_node().0.range.start)
    }

    /// Fails if the expression is not a literal of the type of `variable`.
    pub fn read_value(&self, variable: &Variable) -> Result<Value> {
        let node = self.get_node().0;
        read_literal(variable.ty(), node).ok_or_else(|| create_computed_error(&self.file, node))
    }

    /// The same site in an edited version of its file that has the same declarations.
    pub fn to_edited(&self, file: &Rc<SourceFile>) -> Option<Self> {
        let descent = descend(file.declarations.get(self.index)?, &self.keys);
        matches!(descent, Descent::Found(..)).then(|| Self {
            file: Rc::clone(file),
            index: self.index,
            keys: self.keys.clone(),
        })
    }
}

fn create_computed_error(file: &SourceFile, node: &Node) -> Error {
    let (name, line) = (file.name, file.get_line(node.range.start));
    let text = convar_core::internal::excerpt(&file.text[node.range.clone()]);
    Error::new(
        ErrorKind::Value,
        format_args!("the default `{text}` at {name}:{line} is not a literal"),
    )
}

/// The files in which the site of `variable` may be.
pub fn list_site_files(variable: &Variable) -> Vec<&'static str> {
    let Some(path) = find_member_path(variable) else { return vec![variable.location().file()] };
    let owners = path.segments.iter().filter_map(|segment| Some(segment.owner?.1));
    owners.chain([path.call]).map(Location::file).collect()
}

/// Fails if `set_default` has replaced the default, if a file cannot be loaded, or if it has no
/// site for `variable` or several.
pub fn find_site(workspace: &mut Workspace, variable: &Variable) -> Result<Site> {
    let (location, origin) = (variable.location(), variable.get_entry(Layer::Default).origin);
    if origin != Origin::Code(location) {
        return Err(Error::new(
            ErrorKind::Value,
            format_args!("the default is computed by `set_default` at {origin}"),
        ));
    }
    let site = match find_member_path(variable) {
        Some(path) => find_member_site(workspace, &path)?,
        None => {
            let (file, subject) =
                (workspace.load_file(location.file())?, Subject::Variable(variable.name().into()));
            find_declaration(&file, &subject)?.map(|index| Site { file, index, keys: Vec::new() })
        }
    };
    site.ok_or_else(|| {
        create_file_error(
            location.file(),
            format_args!("states no default for it; it was declared in line {}", location.line()),
        )
    })
}

/// The `#[cfg]` attributes that the declaration of the variable `name` was compiled with.
fn get_compiled_cfg(name: &str) -> &'static str {
    static CFGS: LazyLock<HashMap<&str, String>> = LazyLock::new(|| {
        registered::<DeclarationCfg>()
            .map(|cfg| (cfg.name, remove_whitespace(cfg.attributes)))
            .collect()
    });
    CFGS.get(name).map_or("", String::as_str)
}

/// The index of the declaration of `subject`. Fails if several may be the compiled one. A line number
/// does not decide that, since an edit can move a disabled declaration to the compiled line.
fn find_declaration(file: &SourceFile, subject: &Subject) -> Result<Option<usize>> {
    let cfg = if let Subject::Variable(name) = subject { get_compiled_cfg(name) } else { "" };
    let matches: Vec<_> = (file.declarations.iter().enumerate())
        .filter(|(_, declaration)| declaration.subject == *subject && declaration.cfg == cfg)
        .collect();
    // Such calls state no value, so each leads to the same site.
    let are_equivalent = matches!(subject, Subject::Settings(_))
        && matches.iter().all(|(_, declaration)| declaration.value.is_call_of("default"));
    if matches.len() > 1 && !are_equivalent {
        return Err(create_file_error(
            file.name,
            "has several declarations for it, and the compiled one cannot be identified",
        ));
    }
    Ok(matches.first().map(|(index, _)| *index))
}

/// Follows the evaluation of the struct: from the argument of `Settings::new`, through each call of
/// `default()`, to the expression that supplies the leaf.
fn find_member_site(workspace: &mut Workspace, path: &MemberPath) -> Result<Option<Site>> {
    // The candidates are in order of precedence. Each has the index of the first segment below it.
    let mut candidates = vec![
        (path.call, Subject::Settings(Some(path.prefix.clone())), 0),
        (path.call, Subject::Settings(None), 0),
    ];
    for (index, Segment { key, owner }) in path.segments.iter().enumerate() {
        if let Some((name, location)) = *owner {
            candidates.push((location, Subject::Struct(name.into()), index));
            candidates.push((location, Subject::Field(name.into(), key.clone()), index + 1));
        }
    }
    let mut min_depth = 0;
    for (location, subject, depth) in candidates {
        let owner_depth = depth - usize::from(matches!(subject, Subject::Field(..)));
        if owner_depth < min_depth {
            continue;
        }
        let file = workspace.load_file(location.file())?;
        // A call whose prefix is not a literal may be that of any `Settings`, so only its line tells.
        let is_call = |other: &Declaration| {
            other.subject == subject && other.line == location.line() as usize
        };
        if subject == Subject::Settings(None) && !file.declarations.iter().any(is_call) {
            continue;
        }
        let Some(index) = find_declaration(&file, &subject)? else { continue };
        let declaration = &file.declarations[index];
        let keys: Vec<_> =
            path.segments[depth..].iter().map(|segment| segment.key.clone()).collect();
        match descend(declaration, &keys) {
            Descent::Found(..) => return Ok(Some(Site { file, index, keys })),
            Descent::Delegated(key_count) => min_depth = depth + key_count,
            Descent::Computed(node) => return Err(create_computed_error(&file, node)),
        }
    }
    Ok(None)
}

fn descend<'n>(declaration: &'n Declaration, keys: &[String]) -> Descent<'n> {
    let (mut node, mut ty) = (&declaration.value, declaration.ty.as_ref());
    for (key_count, key) in keys.iter().enumerate() {
        let index = key.parse::<usize>().ok();
        while let NodeKind::Struct(_, names) = &node.kind
            && !names.contains(key)
            && let Some(base) = node.children.get(names.len())
        {
            node = base;
        }
        if node.is_call_of("Some")
            && let [inner] = &node.children[..]
        {
            (node, ty) = (inner, ty.and_then(|ty| ty.get_item(0)));
        }
        let item = || node.list_items()?.get(index?).copied();
        match node.find_field(key).or_else(item) {
            Some(child) => {
                (node, ty) = (child, ty.zip(index).and_then(|(ty, index)| ty.get_item(index)))
            }
            None if node.is_call_of("default") => return Descent::Delegated(key_count),
            None => return Descent::Computed(node),
        }
    }
    Descent::Found(node, ty)
}
