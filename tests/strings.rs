//! A short string lies in its variable and a long one on the heap. Nothing else tells them apart.

use std::sync::atomic::{AtomicBool, Ordering};

use convar::{Console, console_field};

const LONG: &str = "a default that is too long to lie in its variable";

console_field! {
    static SHORT_DEFAULT: String = "short";
    static LONG_DEFAULT: String = LONG;
    static COUNTED: String = "0";
}

#[test]
fn any_length_can_follow_any_other() {
    let texts = ["", "\0", "short", LONG].map(String::from).into_iter();
    let texts: Vec<_> =
        texts.chain((29..=33).map(|len| format!("é{}", "x".repeat(len - 2)))).collect();
    let declared = [("made_short", "short"), ("made_long", LONG)]
        .map(|(name, default)| convar::declare(name, default.to_owned()).unwrap());
    for variable in [&SHORT_DEFAULT, &LONG_DEFAULT].into_iter().chain(declared) {
        let default = variable.default();
        for (first, second) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
            let (before, held) = (variable.changes(), variable.read());
            convar::set(variable.name(), first).unwrap();
            assert_eq!(&*variable.read(), first);
            variable.set(second.clone()).unwrap();
            assert_eq!(&convar::get(variable.name()).unwrap(), second);
            variable.reset().unwrap();
            let changes = [&default, first, second, &default]
                .windows(2)
                .filter(|pair| pair[0] != pair[1])
                .count();
            assert_eq!(variable.changes() - before, changes as u64, "{first:?}, {second:?}");
            assert_eq!((&variable.get(), &*held), (&default, &default));
        }
    }
}

#[test]
fn undo_brings_back_either_kind() {
    let (variable, mut console) =
        (convar::declare("undone", String::new()).unwrap(), Console::new());
    console.run(&mut (), &format!("undone {LONG}; undone brief; undone \"{LONG}!\"")).unwrap();
    for text in ["brief", LONG, ""] {
        console.run(&mut (), "undo").unwrap();
        assert_eq!(variable.get(), text);
    }
}

#[test]
fn a_reader_never_goes_back_in_time() {
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut latest = 0;
            while !done.load(Ordering::Relaxed) {
                let seen: u32 = COUNTED.read().parse().unwrap();
                assert!(seen >= latest, "{seen} after {latest}");
                latest = seen;
            }
        });
        for count in 0..50_000 {
            COUNTED.set(format!("{count:00$}", [8, 40, 40][count % 3])).unwrap();
        }
        done.store(true, Ordering::Relaxed);
    });
}
