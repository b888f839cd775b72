//! Finds, reads and parses the source files of the Cargo workspace that built the program.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread;

use convar_config::{DiskStorage, Storage};
use convar_core::internal::limits;
use convar_core::internal::link::registered;
use convar_core::{Error, ErrorKind, Result};
use convar_types::provenance::SourceAnchor;

use crate::declarations::{Declaration, parse_declarations};

/// `syn` recurses for each level of nesting, with large frames in an unoptimized build.
const PARSER_STACK_BYTES: usize = 64 << 20;

pub struct SourceFile {
    /// The path that the compiler was given.
    pub name: &'static str,
    pub text: String,
    pub declarations: Vec<Declaration>,
}

/// The workspace, with a cache of its files.
pub struct Workspace {
    root: Option<PathBuf>,
    files: HashMap<&'static str, Result<Rc<SourceFile>>>,
}

pub fn create_file_error(name: &str, message: impl Display) -> Error {
    Error::new(ErrorKind::File, format_args!("{name} {message}"))
}

/// A thread that may parse. `proc_macro2` keeps each parsed text until its thread ends.
pub fn create_parser_thread() -> thread::Builder {
    thread::Builder::new().name("convar-source".into()).stack_size(PARSER_STACK_BYTES)
}

impl SourceFile {
    /// Fails if `text` has a syntax error.
    pub fn parse(name: &'static str, text: String) -> Result<Self> {
        let declarations = parse_declarations(&text).map_err(|error| {
            let line = error.span().start().line;
            create_file_error(name, format_args!("has a syntax error in line {line}: {error}"))
        })?;
        Ok(Self { name, text, declarations })
    }

    /// The line of `offset`, counted from one.
    pub fn get_line(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }
}

impl Workspace {
    /// With `None`, the root is the directory in which Cargo ran the compiler.
    pub fn new(root: Option<&Path>) -> Self {
        let root = root.map(Path::to_owned).or_else(|| registered().find_map(find_root));
        Self { root: root.and_then(|root| root.canonicalize().ok()), files: HashMap::new() }
    }

    /// The path of the file that the compiler calls `name`. Fails if it is not in the workspace.
    pub fn resolve_path(&self, name: &str) -> Result<PathBuf> {
        let create_outside_error = || create_file_error(name, "is outside the workspace");
        // Cargo gives an absolute path to each file of a dependency, also of a vendored one.
        if Path::new(name).is_absolute() {
            return Err(create_outside_error());
        }
        let root = self.root.as_ref().ok_or_else(|| {
            create_file_error(
                name,
                "was not found, since the workspace is not where it was compiled",
            )
            .with_hint("set its directory with `Config::source_root`")
        })?;
        let path = DiskStorage
            .resolve(&root.join(name))
            .map_err(|error| create_file_error(name, format_args!("cannot be read: {error}")))?;
        if path.starts_with(root) { Ok(path) } else { Err(create_outside_error()) }
    }

    /// Fails if the file is outside the workspace, cannot be read, or is not valid Rust.
    pub fn load_file(&mut self, name: &'static str) -> Result<Rc<SourceFile>> {
        if let Some(file) = self.files.get(name) {
            return file.clone();
        }
        let file = self.read_text(name).and_then(|text| SourceFile::parse(name, text)).map(Rc::new);
        self.files.entry(name).or_insert(file).clone()
    }

    fn read_text(&self, name: &str) -> Result<String> {
        let bytes = DiskStorage.read(&self.resolve_path(name)?);
        let bytes = bytes
            .map_err(|error| create_file_error(name, format_args!("cannot be read: {error}")))?;
        let bytes = bytes.ok_or_else(|| create_file_error(name, "does not exist"))?;
        if bytes.len() > limits::MAX_FILE_BYTES {
            return Err(limits::exceeded(name, "16 MiB"));
        }
        String::from_utf8(bytes).map_err(|_| create_file_error(name, "is not UTF-8"))
    }

    /// Makes the next [`Workspace::load_file`] of `name` read it again.
    pub fn invalidate_file(&mut self, name: &str) {
        self.files.remove(name);
    }
}

/// The directory that `anchor.file` is relative to: the highest one from which it leads into its package.
fn find_root(anchor: &SourceAnchor) -> Option<PathBuf> {
    let (package, file) = (Path::new(anchor.manifest_directory?), Path::new(anchor.file));
    let is_root = |root: &&Path| {
        file.is_relative() && root.join(file).starts_with(package) && root.join(file).is_file()
    };
    package.ancestors().filter(is_root).last().map(Path::to_owned)
}
