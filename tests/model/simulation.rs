//! A running game beside its model, and the comparison of the two.

use std::collections::BTreeMap;

use convar::replication::Replica;
use convar::storage::MemoryStorage;
use convar::{Config, Console, TestGuard, VarOf};
use fastrand::Rng;

use crate::game::*;
use crate::model::{Caller, Model, Values};
use crate::player_file::Format;

/// A reload waits for the file watcher, so only the first seeds have any.
const RELOADING_SEED_COUNT: u64 = 3;

pub struct Simulation {
    pub model: Model,
    pub random: Rng,
    format: Format,
    pub has_hot_reload: bool,
    pub names: [String; VARIABLE_COUNT],
    pub late_variable: Option<&'static VarOf<i32>>,
    storage: MemoryStorage,
    pub console: Console,
    pub replica: Replica,
    /// The steps so far, for a failure's message.
    pub trace: Vec<String>,
    guard: Option<TestGuard>,
}

impl Simulation {
    pub fn new(seed: u64) -> Self {
        let late_name = format!("mod{}", format!("_{seed}").repeat(8));
        let mut simulation = Self {
            model: Model {
                player_file: [(LATE_INDEX, 4)].into(),
                presets: [
                    (2, [(FOV_INDEX, 20), (GRAVITY_INDEX, 21)].into()),
                    (3, [(FOV_INDEX, 30)].into()),
                ]
                .into(),
                ..Model::default()
            },
            random: Rng::with_seed(seed),
            format: Format::ALL[seed as usize % Format::ALL.len()],
            has_hot_reload: seed < RELOADING_SEED_COUNT,
            names: ["fov", "gravity", "quality", "shadows", "detail", &late_name].map(String::from),
            late_variable: None,
            storage: MemoryStorage::new(),
            console: Console::new(),
            replica: Replica::new(),
            trace: vec![format!("seed {seed}")],
            guard: None,
        };
        simulation.write_files(0);
        simulation.restart_game();
        simulation
    }

    pub fn write_files(&self, revision: i32) {
        let format_file = |format: Format, values: &BTreeMap<usize, i32>| {
            let texts =
                Vec::from_iter(values.iter().map(|(&index, value)| (index, value.to_string())));
            let settings = texts.iter().map(|(index, text)| (&*self.names[*index], &**text));
            format.format_settings(&settings.collect::<Vec<_>>())
        };
        let mut base = format_file(Format::Cfg, &self.model.base_file);
        for (value, values) in &self.model.presets {
            base += &format!("preset detail {value} {}\n", self.format_script(values));
        }
        self.storage.insert("game/base.cfg", format!("{base}revision {revision}\n"));
        self.storage
            .insert(self.get_player_path(), format_file(self.format, &self.model.player_file));
    }

    /// A quoted script that assigns `values`.
    pub fn format_script(&self, values: &Values) -> String {
        let statements =
            values.iter().map(|(&index, value)| format!("{} {value}", self.names[index]));
        format!("\"{}\"", statements.collect::<Vec<_>>().join("; "))
    }

    fn get_player_path(&self) -> String {
        format!("game/{}", self.format.get_file_name())
    }

    pub fn restart_game(&mut self) {
        (self.console, self.replica, self.guard) = (Console::new(), Replica::new(), None);
        self.guard = Some(convar::test_guard());
        let config = Config::in_folder("game").storage(self.storage.clone()).base("base.cfg");
        let config = config.user(self.format.get_file_name());
        let config = if self.has_hot_reload { config.hot_reload() } else { config };
        assert_eq!(self.console.load(&mut (), config).to_string(), "");
        self.model.load_files();
    }

    pub fn find_handle(&self, index: usize) -> Option<&'static VarOf<i32>> {
        [&FOV, &GRAVITY, &QUALITY, &SHADOWS, &DETAIL].get(index).copied().or(self.late_variable)
    }

    /// Runs `line` and returns its error.
    pub fn try_run(&mut self, caller: Caller, line: &str) -> Option<convar::Error> {
        self.trace.push(format!("  {caller:?}: {line}"));
        match caller {
            Caller::Remote => self.console.run_as("admin", &mut (), line).error,
            _ => self.console.run(&mut (), line).err(),
        }
    }

    pub fn run_line(&mut self, caller: Caller, line: &str) {
        let error = self.try_run(caller, line);
        assert!(error.is_none(), "{error:?} after:\n{}", self.trace.join("\n"));
    }

    pub fn assert_model_matches(&mut self) {
        let get_text = |name: &String| self.console.run_quietly(&mut (), &format!("get {name}"));
        let values = self.names.each_ref().map(get_text).map(Result::unwrap);
        let expected = self.model.variables.each_ref().map(|model| model.get_value().to_string());
        assert_eq!(values, expected, "the values after:\n{}", self.trace.join("\n"));

        let text = String::from_utf8(self.storage.get(self.get_player_path()).unwrap()).unwrap();
        let expected = self.model.player_file.iter();
        let expected =
            expected.map(|(&index, value)| (self.names[index].clone(), value.to_string()));
        let settings = self.format.parse_settings(&text);
        assert_eq!(settings, expected.collect(), "the file after:\n{}", self.trace.join("\n"));
    }
}
