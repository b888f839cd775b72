//! Tries the seqlock under every interleaving and reordering that loom knows.

use loom::sync::{Arc, atomic};

#[path = "../src/support/seqlock.rs"]
mod seqlock;

#[test]
fn a_reader_never_sees_half_a_write_nor_an_older_one() {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(3);
    model.check(|| {
        let lock = Arc::new(seqlock::SeqLock::<2> {
            version: Default::default(),
            slots: Default::default(),
        });
        let shared = Arc::clone(&lock);
        // The third write reuses the slot of the first.
        let writer =
            loom::thread::spawn(move || (1..=3).for_each(|value| shared.write(&[value; 2])));
        let [first, second] = [lock.read(2), lock.read(2)].map(Option::unwrap_or_default);
        assert!(first[0] == first[1] && second[0] == second[1] && first[0] <= second[0]);
        writer.join().unwrap();
        assert_eq!(lock.read(2), Some([3; 2]));
    });
}
