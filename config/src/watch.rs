//! Notices when config files change, by polling their stamps from a thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::Duration;

use crate::config::Config;
use crate::file::ConfigFile;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Tells when a config file has changed. Its thread ends when it is dropped.
pub struct Watcher {
    config: Config,
    changed: Arc<AtomicBool>,
    additions: Sender<Watched>,
}

/// A stamp for each place in which a file is looked for.
type Stamps = Vec<Option<u64>>;

struct Watched {
    file: ConfigFile,
    reported: Stamps,
    latest: Stamps,
}

#[doc(hidden)]
impl Config {
    /// Watches the files, with hot reload and where there are threads. Call it before reading
    /// them, so that no change falls in between.
    pub fn watch(&self) -> Option<Watcher> {
        self.hot_reload.then(|| Watcher::start(self.clone()))?
    }
}

impl Watcher {
    fn start(config: Config) -> Option<Self> {
        let (additions, added) = channel();
        let watcher = Self { config: config.clone(), changed: Arc::default(), additions };
        config.files().into_iter().for_each(|(_, file)| watcher.add(file));
        let changed = Arc::clone(&watcher.changed);
        let thread = thread::Builder::new().name("convar-watch".into());
        thread.spawn(move || poll(&config, &added, &changed)).ok().map(|_| watcher)
    }

    /// Whether [`Watcher::changed`] would say so.
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.changed.load(Ordering::Relaxed)
    }

    /// Whether a file has changed since this last said so.
    #[inline]
    pub fn changed(&self) -> bool {
        self.is_pending() && self.changed.swap(false, Ordering::Acquire)
    }

    /// Watches one more file, from how it is now.
    pub fn add(&self, file: ConfigFile) {
        let latest = stamps(&self.config, &file);
        let _ = self.additions.send(Watched { file, reported: latest.clone(), latest });
    }
}

fn stamps(config: &Config, file: &ConfigFile) -> Stamps {
    config.get_search_paths(file).iter().map(|path| config.storage.stamp(path)).collect()
}

fn poll(config: &Config, added: &Receiver<Watched>, changed: &AtomicBool) {
    let mut files: Vec<Watched> = Vec::new();
    loop {
        match added.try_recv() {
            Ok(new) if files.iter().any(|known| known.file == new.file) => {}
            Ok(new) => files.push(new),
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => {
                if has_settled_change(config, &mut files) {
                    changed.store(true, Ordering::Release);
                }
                thread::sleep(POLL_INTERVAL);
            }
        }
    }
}

/// A change counts once no file has moved since the last poll, so that none is read half-written.
fn has_settled_change(config: &Config, files: &mut [Watched]) -> bool {
    let mut settled = true;
    for watched in files.iter_mut() {
        let now = stamps(config, &watched.file);
        settled &= now == watched.latest;
        watched.latest = now;
    }
    let changed = settled && files.iter().any(|watched| watched.reported != watched.latest);
    if changed {
        files.iter_mut().for_each(|watched| watched.reported.clone_from(&watched.latest));
    }
    changed
}
