//! The typed handle, layers and `Settings`.

use convar::{ConsoleValue, Inspect, Layer, Settings};

use crate::game::{DIFFICULTY, GRAVITY, LODS, NAME};
use crate::session::Session;

#[test]
fn the_highest_layer_gives_the_value_and_why_shows_them_all() {
    let mut session = Session::new();
    session.write("config.cfg", "\ngravity 2");
    assert_eq!(
        session.load(|config| config.base_text("base.cfg", "gravity 1").args(["+gravity", "3"])),
        ""
    );
    let why = session.run("why gravity");
    let expected = "gravity = 3\n  override 3  (command line)  <- in effect\n  user     2  (config.cfg:2)\n  base     1  (base.cfg:1)\n  default  9.81  (tests/console/game.rs:";
    assert!(why.starts_with(expected), "{why}");
    session.mentions("gravity", "overridden by command line; otherwise 2");
    session
        .says("gravity 4; get gravity; undo; get gravity; reset gravity; get gravity", "4\n3\n1");
}

#[test]
fn the_handle_tells_a_menu_all_it_needs() {
    let _session = Session::new();
    let before = GRAVITY.changes();
    GRAVITY
        .set_default(5.0)
        .and(GRAVITY.set(6.0))
        .and(GRAVITY.set(6.0))
        .and(GRAVITY.set_transient(7.0))
        .unwrap();
    assert_eq!(
        (GRAVITY.get(), GRAVITY.default(), GRAVITY.layer(), GRAVITY.changes() - before),
        (7.0, 5.0, Layer::Override, 3)
    );
    assert_eq!(
        (GRAVITY.clear_transient().map(|_| GRAVITY.get()), GRAVITY.reset().map(|_| GRAVITY.get())),
        (Ok(6.0), Ok(5.0))
    );
    assert!(
        GRAVITY.set(101.0).is_err()
            && GRAVITY.set(f32::NAN).is_err()
            && GRAVITY.set_default(-1.0).is_err()
    );
    assert_eq!(
        (GRAVITY.range().unwrap().to_string(), DIFFICULTY.choices().len()),
        ("0..=100".into(), 3)
    );
}

#[test]
fn a_borrow_keeps_its_value_while_the_variable_moves_on() {
    let _session = Session::new();
    let borrowed = NAME.read();
    convar::set("name", " \"as is\" ").unwrap();
    assert_eq!(
        (borrowed.as_str(), convar::get("NAME").unwrap().as_str()),
        ("player", " \"as is\" ")
    );
}

#[test]
fn a_taken_name_cannot_be_declared_again() {
    let _session = Session::new();
    let error = convar::declare("Gravity", 1).err().unwrap().to_string();
    assert!(error.contains("game.rs") && error.contains("layers.rs"), "{error}");
    assert!(convar::declare("two words", 1).is_err() && convar::get("gravity").is_ok());
    let [first, second] = [(); 2].map(|()| convar::declare("a_reloaded_mod", 1).unwrap());
    assert!(std::ptr::eq(first, second));
}

#[derive(Inspect, Clone)]
#[console(archive)]
struct Tuning {
    /// How fast.
    #[console(range = 0..=10)]
    pace: f32,
    rocket: Rocket,
}

#[derive(Inspect, Clone)]
struct Rocket {
    #[console(validate = |damage: &u32| if damage.is_multiple_of(2) { Ok(()) } else { Err("must be even") })]
    damage: u32,
}

#[test]
fn settings_declare_each_leaf_and_change_only_on_refresh() {
    let mut session = Session::with_files(&[("config.cfg", "set g.rocket.damage 8\n")]);
    let mut tuning = Settings::new("g", Tuning { pace: 1.0, rocket: Rocket { damage: 2 } });
    session.mentions("g.pace 3; writeconfig; g.pace", "How fast.");
    assert_eq!((tuning.pace, tuning.rocket.damage), (1.0, 8));
    assert_eq!((tuning.refresh(), tuning.refresh(), tuning.pace), (true, false, 3.0));
    session.refuses("g.pace 11", "0..=10");
    session.refuses("g.rocket.damage 3", "must be even");
    assert_eq!(session.read("config.cfg"), "set g.rocket.damage 8\nseta g.pace \"3\"\n");
    assert!(Settings::try_new("g", Tuning::clone(&tuning)).is_err());
    let mut again = Settings::new("g", Tuning::clone(&tuning));
    session.run("g.pace 6");
    assert!(again.refresh() && again.pace == 6.0);
}

#[test]
fn callbacks_hear_of_real_changes_only_and_all_see_the_final_value() {
    let (_session, seen) = (Session::new(), std::sync::Arc::new(std::sync::Mutex::new(Vec::new())));
    let record = seen.clone();
    let _first = LODS.on_change(move |lods| record.lock().unwrap().push(lods.len()));
    let _second =
        LODS.on_change(|lods| _ = LODS.set(lods.iter().copied().take(3).collect()).unwrap());
    LODS.set(vec![10, 20]).and(LODS.set(vec![1; 5])).unwrap();
    assert_eq!(*seen.lock().unwrap(), [5, 3]);
}

#[derive(Clone, ConsoleValue)]
#[console(from_str)]
struct Noisy;

impl std::str::FromStr for Noisy {
    type Err = String;

    fn from_str(_: &str) -> Result<Self, String> {
        Ok(Self)
    }
}

impl std::fmt::Display for Noisy {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        static PRINTS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        write!(f, "{}", PRINTS.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
    }
}

impl Drop for Noisy {
    fn drop(&mut self) {
        convar::variable("a_noisy").iter().for_each(|variable| _ = variable.layer());
    }
}

#[test]
fn a_values_destructor_may_use_its_variable() {
    let _session = Session::new();
    let noisy = convar::declare("a_noisy", Noisy).unwrap();
    noisy.set_transient(Noisy).and(noisy.set(Noisy)).and(noisy.reset()).unwrap();
    assert_eq!(noisy.layer(), Layer::Default);
}
