//! A console, a game and a config folder, with short ways to say what a line should do.

use convar::{Config, Console, ErrorKind, TestGuard};
use tempfile::TempDir;

use crate::game::Game;

pub struct Session {
    pub console: Console,
    pub game: Game,
    pub folder: TempDir,
    guard: Option<TestGuard>,
}

impl Session {
    pub fn new() -> Self {
        let (guard, folder) = (Some(convar::test_guard()), tempfile::tempdir().unwrap());
        Self { console: Console::new(), game: Game::new(), folder, guard }
    }

    /// A session that has loaded these files without a problem.
    #[track_caller]
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let mut session = Self::new();
        files.iter().for_each(|(name, text)| session.write(name, text));
        assert_eq!(session.load(|config| config), "");
        session
    }

    pub fn load(&mut self, extend: impl FnOnce(Config) -> Config) -> String {
        // Without `source_root`, a `bake` would edit this repository.
        let config = Config::in_folder(self.folder.path()).source_root(self.folder.path());
        self.console.load(&mut self.game, extend(config)).to_string()
    }

    /// Starts over with only the folder, as a new process would.
    pub fn restart(&mut self, extend: impl FnOnce(Config) -> Config) -> String {
        self.guard = None;
        (self.guard, self.console, self.game) =
            (Some(convar::test_guard()), Console::new(), Game::new());
        self.load(extend)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        self.console.run(&mut self.game, line).unwrap_or_else(|error| panic!("{line}: {error}"))
    }

    #[track_caller]
    pub fn says(&mut self, line: &str, expected: &str) {
        assert_eq!(self.run(line), expected, "{line}");
    }

    #[track_caller]
    pub fn mentions(&mut self, line: &str, expected: &str) {
        assert!(!expected.is_empty(), "an empty `expected` matches any output");
        let output = self.run(line);
        assert!(output.contains(expected), "{line}: {output}");
    }

    #[track_caller]
    pub fn refuses(&mut self, line: &str, reason: &str) {
        assert!(!reason.is_empty(), "an empty `reason` matches any error; use `assert_error_kind`");
        let start = &line[..line.floor_char_boundary(80)];
        match self.console.run(&mut self.game, line) {
            Ok(output) => panic!("{start} succeeded: {output}"),
            Err(error) => assert!(error.to_string().contains(reason), "{start}: {error}"),
        }
    }

    #[track_caller]
    pub fn assert_error_kind(&mut self, line: &str, expected: ErrorKind) {
        let result = self.console.run(&mut self.game, line);
        assert_eq!(
            result.as_ref().map_err(convar::Error::kind),
            Err(expected),
            "{line}: {result:?}"
        );
    }

    pub fn tick(&mut self) {
        self.console.tick(&mut self.game);
    }

    pub fn log(&self) -> String {
        self.console.log().map(|line| format!("{line}\n")).collect()
    }

    pub fn watches(&self) -> Vec<String> {
        self.console.watches().iter().map(ToString::to_string).collect()
    }

    /// Each line after a prompt, and what it said.
    pub fn transcript(&mut self, lines: &[&str]) -> String {
        let mut said = |line| {
            self.console.run(&mut self.game, line).unwrap_or_else(|error| format!("error: {error}"))
        };
        lines
            .iter()
            .map(|line| format!("> {line}\n{}\n", said(line)).replace("\n\n", "\n"))
            .collect()
    }
}
