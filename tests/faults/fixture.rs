//! A console with a config directory, and a runner for tables of cases.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use convar::{Config, Console, Response, TestGuard};
use tempfile::TempDir;

use crate::game::{REVISION, World};
use crate::player_file::Format;

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(30);
pub const REMOTE_CALLER: &str = "admin";

pub struct Fixture {
    pub console: Console,
    pub world: World,
    pub format: Format,
    directory: TempDir,
    guard: Option<TestGuard>,
}

impl Fixture {
    /// A fixture that has loaded nothing.
    pub fn new(format: Format) -> Self {
        let (guard, directory) = (Some(convar::test_guard()), tempfile::tempdir().unwrap());
        Self { console: Console::new(), world: World::default(), format, directory, guard }
    }

    /// A fixture that has loaded a player's file with `settings`.
    #[track_caller]
    pub fn with_settings(format: Format, settings: &[(&str, &str)]) -> Self {
        let mut fixture = Self::new(format);
        fixture.write_settings(settings);
        fixture.restart();
        fixture
    }

    pub fn create_config(&self) -> Config {
        Config::in_folder(&self.directory).user(self.format.get_file_name())
    }

    #[track_caller]
    pub fn load_config(&mut self, config: Config) {
        assert_eq!(self.console.load(&mut self.world, config).to_string(), "");
    }

    /// Discards all but the files, as the end of the process would.
    pub fn shut_down(&mut self) {
        (self.console, self.world) = (Console::new(), World::default());
        self.guard = None;
        self.guard = Some(convar::test_guard());
    }

    #[track_caller]
    pub fn restart(&mut self) {
        self.restart_with(self.create_config());
    }

    #[track_caller]
    pub fn restart_with(&mut self, config: Config) {
        self.shut_down();
        self.load_config(config);
    }

    #[track_caller]
    pub fn save_and_restart(&mut self) {
        self.console.save().unwrap();
        self.restart();
    }

    /// Restarts with hot reload, and with `script` in a base file.
    #[track_caller]
    pub fn restart_with_hot_reload(&mut self, script: &str) {
        self.write_file("base.cfg", script);
        self.write_file("revision.cfg", "");
        self.restart_with(self.create_config().base("base.cfg").base("revision.cfg").hot_reload());
    }

    /// Changes a file, and ticks until all files have been applied again.
    #[track_caller]
    pub fn reload_files(&mut self) {
        let expected = REVISION.get() + 1;
        self.write_file("revision.cfg", format!("revision {expected}\n"));
        self.tick_until(|_| REVISION.get() == expected);
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.get_path(name).parent().unwrap()).unwrap();
        std::fs::write(self.get_path(name), contents).unwrap();
    }

    /// The text of a file, which is empty if there is no such file.
    pub fn read_file(&self, name: &str) -> String {
        std::fs::read_to_string(self.get_path(name)).unwrap_or_default()
    }

    pub fn write_settings(&self, settings: &[(&str, &str)]) {
        self.write_file(self.format.get_file_name(), self.format.format_settings(settings));
    }

    /// Asserts that the player's file has exactly the `expected` settings.
    #[track_caller]
    pub fn assert_file(&self, expected: &[(&str, &str)]) {
        let expected = expected.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let text = self.read_file(self.format.get_file_name());
        assert_eq!(self.format.parse_settings(&text), expected);
    }

    /// Saves, and then does what [`Fixture::assert_file`] does.
    #[track_caller]
    pub fn assert_saved(&mut self, expected: &[(&str, &str)]) {
        self.console.save().unwrap();
        self.assert_file(expected);
    }

    pub fn try_run(&mut self, line: &str) -> convar::Result<String> {
        self.console.run(&mut self.world, line)
    }

    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        self.try_run(line).unwrap_or_else(|error| panic!("{line}: {error}"))
    }

    /// Runs `line` for the remote caller, to its end.
    pub fn try_run_remote(&mut self, line: &str) -> Response {
        let mut response = self.console.run_as(REMOTE_CALLER, &mut self.world, line);
        while response.is_pending {
            self.tick();
            if let Some(rest) = self.console.poll_response(REMOTE_CALLER) {
                response.text += &rest.text;
                (response.error, response.is_pending) = (response.error.or(rest.error), false);
            }
        }
        response
    }

    #[track_caller]
    pub fn run_remote(&mut self, line: &str) -> String {
        let response = self.try_run_remote(line);
        assert!(response.error.is_none(), "{line}: {}", response.text);
        response.text
    }

    pub fn tick(&mut self) {
        self.console.tick(&mut self.world);
    }

    #[track_caller]
    pub fn tick_until(&mut self, mut condition: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !condition(self) {
            assert!(Instant::now() < deadline, "timed out; the log is:\n{}", self.format_log());
            std::thread::sleep(Duration::from_millis(1));
            self.tick();
        }
    }

    pub fn format_log(&self) -> String {
        self.console.log().map(|line| format!("{line}\n")).collect()
    }
}

/// Runs `test` on every case, and then fails with a list of those for which it panicked.
#[track_caller]
pub fn check_cases<T: Debug>(cases: impl IntoIterator<Item = T>, test: impl Fn(T)) {
    let (mut case_count, mut failures) = (0, String::new());
    for case in cases {
        let label = format!("{case:?}");
        case_count += 1;
        if let Err(payload) = catch_unwind(AssertUnwindSafe(|| test(case))) {
            let message = payload.downcast_ref::<String>().map_or("panicked", String::as_str);
            failures += &format!("FAILED {label}: {}\n", message.replace('\n', " "));
        }
    }
    assert!(case_count > 0 && failures.is_empty(), "of {case_count} cases:\n{failures}");
}

/// The Cartesian product of `left` and `right`.
pub fn combine_cases<A: Clone, B: Clone>(
    left: impl IntoIterator<Item = A>,
    right: impl IntoIterator<Item = B> + Clone,
) -> Vec<(A, B)> {
    let create_pairs = |a: A| right.clone().into_iter().map(move |b| (a.clone(), b));
    left.into_iter().flat_map(create_pairs).collect()
}
