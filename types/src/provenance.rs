//! Records where in the Rust source the defaults are. Only the feature `source` compiles it.

use std::collections::BTreeMap;
use std::panic::Location;
use std::sync::{Arc, Mutex};

use convar_core::Variable;
use convar_core::internal::{lock, registry};

/// A source file that declares variables. The workspace root is computed from these.
pub struct SourceAnchor {
    /// The value of `file!()`. Cargo makes it relative to the workspace root, if it is below that.
    pub file: &'static str,
    /// The directory of the package's `Cargo.toml`, if Cargo compiled it.
    pub manifest_directory: Option<&'static str>,
}

/// The `#[cfg]` attributes of a variable's compiled declaration, which tell it from a disabled one.
pub struct DeclarationCfg {
    /// The variable's name.
    pub name: &'static str,
    /// The tokens of the attributes.
    pub attributes: &'static str,
}

/// The path from the struct that `Settings::new` received to one of its leaves.
pub struct MemberPath {
    /// Where `Settings::new` is called.
    pub call: &'static Location<'static>,
    /// The `prefix` argument of that call.
    pub prefix: String,
    /// The steps, outermost first.
    pub segments: Vec<Segment>,
}

/// One step of a [`MemberPath`].
#[derive(Clone)]
pub struct Segment {
    /// The identifier of a Rust field, or an index.
    pub key: String,
    /// For a field, the identifier of its struct and the location of the field.
    pub owner: Option<(&'static str, &'static Location<'static>)>,
}

static MEMBER_PATHS: Mutex<BTreeMap<&str, Arc<MemberPath>>> = Mutex::new(BTreeMap::new());

/// Records that `variable` is the leaf at `path`.
pub fn add_member_path(variable: &Variable, path: MemberPath) {
    lock(&MEMBER_PATHS).insert(variable.name(), Arc::new(path));
}

/// The path of `variable`, if `Settings` declared it.
pub fn find_member_path(variable: &Variable) -> Option<Arc<MemberPath>> {
    lock(&MEMBER_PATHS).get(variable.name()).cloned()
}

/// The number of `Settings` that are declaring variables, whose paths they add afterward.
static DECLARING_COUNT: Mutex<usize> = Mutex::new(0);

/// Counts in [`DECLARING_COUNT`] while it exists.
pub(crate) struct DeclarationGuard;

impl DeclarationGuard {
    pub fn new() -> Self {
        *lock(&DECLARING_COUNT) += 1;
        Self
    }
}

impl Drop for DeclarationGuard {
    fn drop(&mut self) {
        *lock(&DECLARING_COUNT) -= 1;
    }
}

/// The variables that were declared after the first `count`, or none while any may still lack its path.
pub fn list_declared_since(count: usize) -> Vec<&'static Variable> {
    let variables = registry::list_declared_since(count);
    if *lock(&DECLARING_COUNT) == 0 { variables } else { Vec::new() }
}
