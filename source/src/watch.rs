//! Polls the source files, and reads the defaults of those that change. All parsing is done on the
//! watcher's thread, so an edit does not stall a frame.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use convar_config::{DiskStorage, Storage};
use convar_core::internal::{Value, lock};
use convar_core::{Result, Variable};

use crate::site::{find_site, list_site_files};
use crate::workspace::{Workspace, create_parser_thread};

/// A file is read once it has been unchanged for one interval, so that it is not read half-written.
const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// A variable, and the value that its site states now. It is an error if that is not a literal.
pub type SourceChange = (&'static Variable, Result<Value>);

/// Reports the defaults that the source states. Its thread ends when it is dropped.
pub struct SourceWatcher(Arc<Mailbox>);

#[derive(Default)]
struct Mailbox {
    is_pending: AtomicBool,
    changes: Mutex<Vec<SourceChange>>,
}

impl SourceWatcher {
    /// Watches the source below `root`, or with `None` the workspace that built the program. It first
    /// reports every literal default, since the source may be newer than the program. It returns
    /// `None` where there are no threads.
    pub fn start(root: Option<PathBuf>) -> Option<Self> {
        let mailbox = Arc::<Mailbox>::default();
        let weak_mailbox = Arc::downgrade(&mailbox);
        let thread = create_parser_thread().spawn(move || {
            let mut poller = Poller::new(Workspace::new(root.as_deref()));
            while weak_mailbox.strong_count() > 0 {
                let changes = poller.poll_changes();
                if let Some(mailbox) = weak_mailbox.upgrade().filter(|_| !changes.is_empty()) {
                    lock(&mailbox.changes).extend(changes);
                    mailbox.is_pending.store(true, Ordering::Relaxed);
                }
                thread::sleep(POLL_INTERVAL);
            }
        });
        thread.ok().map(|_| Self(mailbox))
    }

    /// Whether [`SourceWatcher::take_changes`] may return any.
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.0.is_pending.load(Ordering::Relaxed)
    }

    /// The changes since the last call, oldest first.
    pub fn take_changes(&self) -> Vec<SourceChange> {
        self.0.is_pending.store(false, Ordering::Relaxed);
        std::mem::take(&mut lock(&self.0.changes))
    }
}

struct Poller {
    workspace: Workspace,
    files: HashMap<&'static str, WatchedFile>,
    variable_count: usize,
    /// The text of each variable's site when it was last read.
    site_texts: HashMap<&'static str, String>,
}

struct WatchedFile {
    /// `None` for a file outside the workspace.
    path: Option<PathBuf>,
    variables: Vec<&'static Variable>,
    /// The stamp at the previous poll.
    stamp: Option<u64>,
    /// Whether the file or its list of variables has changed since it was last read.
    is_stale: bool,
}

impl Poller {
    fn new(workspace: Workspace) -> Self {
        Self { workspace, files: HashMap::new(), variable_count: 0, site_texts: HashMap::new() }
    }

    fn poll_changes(&mut self) -> Vec<SourceChange> {
        let mut variables: Vec<&'static Variable> = Vec::new();
        for (name, file) in &mut self.files {
            let stamp = file.path.as_ref().and_then(|path| DiskStorage.stamp(path));
            if std::mem::replace(&mut file.stamp, stamp) != stamp {
                file.is_stale = true;
            } else if std::mem::take(&mut file.is_stale) {
                self.workspace.invalidate_file(name);
                variables.extend(&file.variables);
            }
        }
        self.add_new_variables();
        let changes =
            variables.into_iter().filter_map(|variable| self.read_change(variable)).collect();
        // No `syn` value outlives a parse, so the texts that the spans refer to can be freed.
        proc_macro2::extra::invalidate_current_thread_spans();
        changes
    }

    fn add_new_variables(&mut self) {
        let variables = convar_types::provenance::list_declared_since(self.variable_count);
        self.variable_count += variables.len();
        for variable in variables {
            for name in list_site_files(variable) {
                let file = self.files.entry(name).or_insert_with(|| {
                    let path = self.workspace.resolve_path(name).ok();
                    let stamp = path.as_ref().and_then(|path| DiskStorage.stamp(path));
                    WatchedFile { path, variables: Vec::new(), stamp, is_stale: true }
                });
                file.variables.push(variable);
                file.is_stale = true;
            }
        }
    }

    /// Returns `None` if the site is unchanged or cannot be found, as in a half-typed file.
    fn read_change(&mut self, variable: &'static Variable) -> Option<SourceChange> {
        let site = find_site(&mut self.workspace, variable).ok()?;
        let old_text = self.site_texts.insert(variable.name(), site.get_text().into());
        if old_text.as_deref() == Some(site.get_text()) {
            return None;
        }
        // A default that was never a literal is not an error.
        let value = site.read_value(variable);
        (value.is_ok() || old_text.is_some()).then_some((variable, value))
    }
}
