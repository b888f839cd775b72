//! The game's own code in a console type: where it runs, and what its panic leaves behind.

use std::cell::Cell;
use std::sync::{Mutex, RwLock};

use convar::{
    Console, ConsoleType, FieldData, Heap, Inspect, Result, Words, console_field, console_value,
};

thread_local! {
    static NEXT_PRINT_PANICS: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone)]
struct Label(u32);

struct Labels;

impl ConsoleType for Labels {
    type Value = Label;
    type Cell = Heap<Label>;
    const NAME: &'static str = "Label";

    fn get(label: &Label, _: &FieldData, out: &mut String) {
        assert!(!NEXT_PRINT_PANICS.take(), "cannot print");
        *out += &label.0.to_string();
    }

    fn set(words: Words, _: &FieldData) -> Result<Label> {
        Ok(Label(words.text().parse().expect("a careless parser")))
    }
}

console_value!(Label => Labels);

/// Its destructor takes the lock of its own variable.
#[derive(Clone)]
struct Curious(u32);

impl Drop for Curious {
    fn drop(&mut self) {
        CURIOUS.layer();
    }
}

struct Curiosity;

impl ConsoleType for Curiosity {
    type Value = Curious;
    type Cell = Heap<Curious>;
    const NAME: &'static str = "Curious";

    fn get(value: &Curious, _: &FieldData, out: &mut String) {
        *out += &value.0.to_string();
    }

    fn set(words: Words, _: &FieldData) -> Result<Curious> {
        Ok(Curious(words.text().parse().unwrap()))
    }
}

console_field! {
    #[console(latch)]
    static LATCHED: Label = Label(0);
    #[console(with = Curiosity)]
    static CURIOUS: Curious = Curious(0);
}

#[test]
fn a_parser_that_panics_poisons_none_of_the_games_locks() {
    #[derive(Inspect)]
    struct Game {
        mutex: Mutex<Label>,
        shared: RwLock<Label>,
    }

    let mut game = Game { mutex: Mutex::new(Label(1)), shared: RwLock::new(Label(2)) };
    for line in ["mutex oops", "shared oops"] {
        let error = Console::new().run(&mut game, line).unwrap_err().to_string();
        assert!(error.contains("a careless parser"), "{error}");
    }
    assert!(!game.mutex.is_poisoned() && !game.shared.is_poisoned());
}

#[test]
fn a_write_is_taken_back_if_a_panic_follows_its_store() {
    let mut console = Console::new();
    console.run(&mut (), "latched 5").unwrap();
    convar::apply_latched();
    NEXT_PRINT_PANICS.set(true);
    let error = console.run(&mut (), "reset latched").unwrap_err().to_string();
    assert!(error.contains("cannot print"), "{error}");
    convar::apply_latched();
    assert_eq!(LATCHED.get().0, 5);
}

#[test]
fn the_first_write_drops_the_default_with_no_lock_held() {
    convar::set("curious", "1").unwrap();
    assert_eq!(CURIOUS.get().0, 1);
}

#[test]
fn a_getter_that_panics_while_files_load_is_one_problem() {
    #[derive(convar::Inspect)]
    #[console(property(rate: u32, get = Self::rate))]
    struct Meter {
        level: u32,
    }
    impl Meter {
        fn rate(&self) -> u32 {
            panic!("no signal")
        }
    }
    let mut meter = Meter { level: 0 };
    let config = convar::Config::default().base_text("a.cfg", "rate 5\nlevel 7").hot_reload();
    let report = convar::Console::new().load(&mut meter, config).to_string();
    assert!(report.contains("a.cfg:1: rate: panicked") && meter.level == 7, "{report}");
}
