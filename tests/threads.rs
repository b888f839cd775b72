//! Many threads read, write, declare and save at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use convar::{Config, Console, console_field};

const ROUNDS: u32 = 2_000;

console_field! {
    #[console(archive)]
    static TOTAL: u32 = 0;
    #[console(archive)]
    static SAME: [u64; 4] = [0; 4];
    static PARTS: [u32; 2] = [0; 2];
    static TEXT: String = "00";
}

#[test]
fn no_value_is_torn_and_no_write_is_lost() {
    let (folder, done) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let mut saver = Console::new();
    assert!(saver.load(&mut (), Config::in_folder(folder.path())).is_empty());
    thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                let (same, text) = (SAME.get(), TEXT.read());
                assert!(same == [same[0]; 4] && text[..text.len() / 2] == text[text.len() / 2..]);
            }
        });
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                saver.save().unwrap();
            }
        });
        let writers = [0, 1, 2, 3].map(|writer| {
            scope.spawn(move || {
                let mut console = Console::new();
                for round in 0..ROUNDS {
                    TOTAL
                        .update(|total| total + 1)
                        .and(SAME.set([u64::from(round) << writer; 4]))
                        .unwrap();
                    console
                        .run(
                            &mut (),
                            &format!("total += 1; parts[{}] += 1; text {round}{round}", writer % 2),
                        )
                        .unwrap();
                    let name = format!("made_{writer}_{round}");
                    console.run(&mut (), &format!("seta {name} {round}")).unwrap();
                    assert_eq!(convar::declare(&name, 0u32).unwrap().get(), round);
                    convar::set(&name, "1")
                        .and(console.run(&mut (), &format!("reset {name}")))
                        .unwrap();
                }
            })
        });
        let outcomes = writers.map(thread::ScopedJoinHandle::join);
        done.store(true, Ordering::Relaxed);
        outcomes.into_iter().for_each(Result::unwrap);
    });
    assert_eq!((TOTAL.get(), PARTS.get()), (8 * ROUNDS, [2 * ROUNDS; 2]));
    saver.save().unwrap();
    let saved = std::fs::read_to_string(folder.path().join("config.cfg")).unwrap();
    assert!(saved.contains(&format!("seta total \"{}\"", 8 * ROUNDS)), "{saved}");
}
