//! Registration at link time. CI runs this with both back ends.
#![forbid(unsafe_code)]

use convar::{Config, Console, console_command, console_field};
use convar_linked_test as _;

mod audio {
    convar::console_field! {
        pub static LOUDNESS: f32 = 1.0;
        pub static CLASH: i32 = 1;
        #[cfg(any())]
        pub static COMPILED_OUT: i32 = 1;
    }

    #[convar::console_command]
    fn twice() {}
}

const TOO_MANY: u8 = 99;

console_field! {
    #[console(name = "Clash")]
    static OTHER_CLASH: bool = true;
    #[console(range = 1..=8)]
    static PLAYERS: u8 = TOO_MANY;
}

#[console_command]
fn twice() {}

#[test]
fn variables_and_types_come_from_every_module_and_crate() {
    let names: Vec<_> =
        convar::variables().map(|variable| variable.name().to_lowercase()).collect();
    assert_eq!(
        names,
        [
            "cheats",
            "clash",
            "loudness",
            "physics.slow_motion",
            "physics.solver",
            "physics.steps",
            "players"
        ]
    );
    assert_eq!(convar::get("physics.solver").unwrap(), "verlet");
    assert!(Console::new().run(&mut (), "types").unwrap().contains("Solver (1 byte)"));
}

#[test]
fn a_name_declared_twice_is_refused_with_both_places() {
    let mut console = Console::new();
    for error in [
        convar::set("clash", "0").map(drop),
        console.run(&mut (), "clash").map(drop),
        console.run(&mut (), "twice").map(drop),
    ] {
        assert_eq!(error.unwrap_err().to_string().matches("tests/linking.rs:").count(), 2);
    }
    assert_eq!((audio::CLASH.get(), OTHER_CLASH.get()), (1, true));
}

#[test]
fn start_up_reports_what_is_wrong_with_the_declarations() {
    let report = Console::new().load(&mut (), Config::default()).to_string();
    assert!(
        report.contains("players: its default is refused: expected a value in the range 1..=8"),
        "{report}"
    );
    assert_eq!(report.matches("more than once").count(), 2);
}

#[test]
fn the_test_guard_puts_everything_back() {
    let guard = convar::test_guard();
    audio::LOUDNESS.set(0.5).and(audio::LOUDNESS.set_default(0.25)).unwrap();
    Console::new().run(&mut (), "seta stray 1").unwrap();
    drop(guard);
    assert_eq!((audio::LOUDNESS.get(), audio::LOUDNESS.default()), (1.0, 1.0));
    assert_eq!(convar::get("stray").unwrap_err().kind(), convar::ErrorKind::UnknownName);
}
