//! Presets, scopes, trials, drafts, latch groups, renames and editor hints.

mod drafts;
#[allow(dead_code, reason = "this target uses a part of it")]
#[path = "../faults/fixture.rs"]
mod fixture;
mod game;
mod hints;
#[path = "../faults/player_file.rs"]
mod player_file;
mod presets;
mod renames;
mod scopes;
mod trials;

use fixture::Fixture;
use player_file::Format;

const PRESETS: &str = r#"
shadows 4
preset quality low "shadows 0; draw_distance 200; effects low"
preset effects low "particles 10"
preset effects high "particles 500"
"#;

impl Fixture {
    /// A fixture with `PRESETS` in a base file that it reloads.
    fn with_presets(format: Format) -> Self {
        let mut fixture = Self::new(format);
        fixture.restart_with_hot_reload(PRESETS);
        fixture
    }

    /// Asserts the values of the variables in `names`. Both are separated by spaces.
    #[track_caller]
    fn assert_values(&self, names: &str, expected: &str) {
        let values = names.split(' ').map(|name| convar::get(name).unwrap());
        assert_eq!(values.collect::<Vec<_>>().join(" "), expected, "{names}");
    }

    /// Asserts that `line` fails with an error that contains `expected`.
    #[track_caller]
    fn assert_error(&mut self, line: &str, expected: &str) {
        let error = self.try_run(line).expect_err(line).to_string();
        assert!(error.contains(expected), "{line}: {error}");
    }
}
