//! What must not allocate once it is warm, and what must not grow.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use convar::{Color, Console, Inspect, console_field};

thread_local! {
    /// This thread's allocations, and the bytes that it holds.
    static COUNTS: Cell<(usize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: every call is passed on to the system allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNTS.set((COUNTS.get().0 + 1, COUNTS.get().1 + layout.size() as isize));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        COUNTS.set((COUNTS.get().0, COUNTS.get().1 - layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// What `rounds` of `work` add to the counts, after enough rounds to fill every ring.
fn warm_cost(rounds: usize, mut work: impl FnMut(usize)) -> (usize, isize) {
    (0..3_000).for_each(&mut work);
    let before = COUNTS.get();
    (0..rounds).for_each(work);
    (COUNTS.get().0 - before.0, COUNTS.get().1 - before.1)
}

console_field! {
    #[console(range = 0..=100, archive)]
    static NUMBER: f32 = 1.0;
    static SWITCH: bool = false;
    static TINT: Color = Color::new(0.0, 0.0, 0.0, 1.0);
    static WIND: [f32; 3] = [0.0; 3];
    static LABEL: String = "text";
    static COUNTER: u32 = 0;
}

#[derive(Inspect, Default)]
struct Game {
    bots: Vec<Bot>,
    names: std::collections::HashMap<String, String>,
    boss: Option<Bot>,
    slots: Vec<u8>,
    order: Order,
}

#[derive(Inspect, Default)]
enum Order {
    #[default]
    Idle,
    Attack {
        target: u32,
    },
}

#[derive(Inspect, Default)]
struct Bot {
    #[console(id)]
    id: u32,
    #[console(range = 0..=100)]
    hp: i32,
}

fn game() -> Game {
    Game {
        bots: (0..50).map(|id| Bot { id, hp: 1 }).collect(),
        names: [("a".into(), "b".into())].into(),
        boss: Some(Bot::default()),
        slots: vec![1],
        order: Order::Attack { target: 1 },
    }
}

#[test]
fn reads_sets_and_gets_allocate_nothing() {
    let (_guard, mut console, mut game, mut text) =
        (convar::test_guard(), Console::new(), game(), String::new());
    let cost = warm_cost(100, |round| {
        std::hint::black_box((NUMBER.get(), TINT.get(), LABEL.read().len()));
        NUMBER.set(round as f32 % 100.0).unwrap();
        for (name, values) in [
            ("number", ["1.5", "2"]),
            ("switch", ["on", "0"]),
            ("label", ["maps/arena", "a text of thirty-one bytes, too"]),
            ("tint", ["1 0 0", "#00ff00"]),
            ("wind", ["1 2 3", "(4, 5, 6)"]),
        ] {
            convar::set(name, values[round % 2]).and(convar::get_into(name, &mut text)).unwrap();
        }
        console
            .run(
                &mut game,
                ["set number 3; bots[1].hp 4", "number \"5\"; set bots[-1].hp 6"][round % 2],
            )
            .unwrap();
    });
    assert_eq!(cost, (0, 0));
}

#[test]
fn a_tick_with_freezes_and_unchanged_watches_allocates_nothing() {
    let (_guard, mut console, mut game) = (convar::test_guard(), Console::new(), game());
    let script = "freeze bots[*].hp; freeze names.a; freeze number; freeze tint.r; rpin switch number > 0; \
                  watch number; watch bots[3]; watch label; watch bots[0].hp * 2 {:.1}";
    console.run(&mut game, script).unwrap();
    let cost = warm_cost(100, |_| {
        game.bots.rotate_left(1);
        NUMBER.set(7.0).unwrap();
        console.tick(&mut game);
    });
    assert_eq!(cost, (0, 0));
}

#[test]
fn dormant_freezes_and_missing_watches_allocate_nothing_and_come_back() {
    let (_guard, mut console, mut game) = (convar::test_guard(), Console::new(), game());
    for place in ["names.a", "boss.hp", "slots[0]", "order.target"] {
        console.run(&mut game, &format!("freeze {place} 7; watch {place}")).unwrap();
    }
    console.run(&mut game, "watch bots[0].hp + 1; rpin counter boss.hp").unwrap();
    let mut empty = Game::default();
    assert_eq!(warm_cost(100, |_| console.tick(&mut empty)), (0, 0));
    assert_eq!(console.freezes().filter(|line| line.ends_with("(dormant)")).count(), 5);
    assert_eq!(console.watches()[1].to_string(), "boss.hp = (missing)");

    let mut game = self::game();
    console.tick(&mut game);
    let values: Vec<_> = console.watches().iter().map(|watch| watch.value()).collect();
    assert_eq!((values, COUNTER.get()), (vec!["7", "7", "7", "7", "2"], 7));
    let error = console.run(&mut empty, "get names.a").unwrap_err();
    assert_eq!(error.to_string(), "names.a: there is no key \"a\"");
}

#[test]
#[ignore = "slow without optimisation; .ci/slow runs it"]
fn a_million_busy_frames_hold_no_more_memory() {
    let (_guard, mut console, mut game) = (convar::test_guard(), Console::new(), game());
    let script = "freeze bots[0].hp; freeze names.a; destroy names.a; watch counter; watch names.a; hook counter; \
                  every 2 \"toggle switch\"; when switch \"echo on\"; alias a \"counter += 1; nothing; wait; a\"; a";
    console.run(&mut game, script).unwrap_err();
    let mut frame = |_| {
        console.submit(&mut game, "bots[1].hp ^= 1").unwrap();
        console.tick(&mut game);
    };
    warm_cost(100_000, &mut frame);
    assert!(warm_cost(1_000_000, frame).1 < 16 << 10);
    assert!(COUNTER.get() > 1_000_000);
}
