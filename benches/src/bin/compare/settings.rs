//! The row on `Settings`: one write by name, and bringing the game's copy up to date.

use std::hint::black_box;
use std::sync::RwLock;

use convar::{Inspect, Settings};

use crate::table::{Row, Table, measure};

const MEMBER_NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

#[derive(Inspect, Clone, Default)]
struct Group<T> {
    a: T,
    b: T,
    c: T,
    d: T,
    e: T,
    f: T,
    g: T,
    h: T,
}

/// It has 512 leaves.
type Tuning = Group<Group<Group<f32>>>;

pub fn compare_refresh(table: &mut Table) {
    let row = Row(
        "one set and `Settings::refresh`, 512 leaves",
        "a write and a clone under `RwLock`",
        1.0,
    );
    // Each input changes this many different leaves in turn.
    table.compare_each(row, [1, 16, 512], |leaf_count| {
        let prefix = format!("tuning{leaf_count}");
        let mut settings = Settings::new(&prefix, Tuning::default());
        let get_write = |index: usize| {
            let leaf_index = index % leaf_count * (512 / leaf_count);
            let path = [64, 8, 1].map(|size| MEMBER_NAMES[leaf_index / size % 8]).join(".");
            (format!("{prefix}.{path}"), format!("{index}.5"))
        };
        let writes: Vec<_> = (0..1_024).map(get_write).collect();
        let (shared, mut copy) = (RwLock::new(Tuning::default()), Tuning::default());
        let refresh = || {
            for (name, text) in &writes {
                convar::set(name, text).unwrap();
                assert!(settings.refresh());
            }
        };
        measure(writes.len(), refresh, || {
            for (_, text) in &writes {
                shared.write().unwrap().a.b.c = text.parse().unwrap();
                black_box(&mut copy).clone_from(&shared.read().unwrap());
            }
        })
    });
}
