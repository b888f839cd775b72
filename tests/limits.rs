//! Reaches each stated limit on a 256 KiB stack, and checks that costs grow linearly.
//!
//! These tests are slow, and some fill the registry for good. `.ci/slow limits` runs each one in a
//! process of its own, with 512 MiB of address space.

use std::time::{Duration, Instant};

use convar::storage::MemoryStorage;
use convar::{Config, Console, ErrorKind, Inspect, console_field};

console_field! {
    static SCORE: i32 = 0;
}

#[derive(Inspect)]
struct World {
    hp: i32,
    bots: Vec<Bot>,
}

#[derive(Inspect)]
struct Bot {
    #[console(id)]
    id: u32,
    hp: i32,
}

struct Game {
    console: Console,
    world: World,
    storage: MemoryStorage,
}

impl Game {
    fn new(bot_count: u32) -> Self {
        let world = World { hp: 0, bots: (0..bot_count).map(|id| Bot { id, hp: 1 }).collect() };
        let mut game = Self { console: Console::new(), world, storage: MemoryStorage::new() };
        assert_eq!(game.load_files(), "");
        game
    }

    fn load_files(&mut self) -> String {
        let config = Config::in_folder("game").storage(self.storage.clone());
        self.console.load(&mut self.world, config).to_string()
    }

    #[track_caller]
    fn run(&mut self, line: &str) -> String {
        self.console
            .run(&mut self.world, line)
            .unwrap_or_else(|error| panic!("{line:.80}: {error}"))
    }

    /// Runs `template` for each index below `count`, with that index in place of `#`.
    #[track_caller]
    fn run_for_each(&mut self, count: u32, template: &str) {
        for index in 0..count {
            self.run(&template.replace('#', &index.to_string()));
        }
    }

    #[track_caller]
    fn assert_limit_error(&mut self, line: &str, expected: &str) {
        let error = self.console.run(&mut self.world, line).map(drop).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains(expected),
            "{error}"
        );
    }

    fn tick(&mut self) {
        self.console.tick(&mut self.world);
    }

    #[track_caller]
    fn assert_all_hp(&self, expected: i32) {
        assert!(self.world.bots.iter().all(|bot| bot.hp == expected));
    }
}

/// Defines ignored tests that run on a small stack, and print their time and peak heap size.
macro_rules! limit_tests {
    ($(fn $name:ident() $body:block)+) => {$(
        #[test]
        #[ignore = "needs a process of its own; see .ci/slow"]
        fn $name() {
            let measure_test = || {
                let (time, byte_count) = measure_cost(|| $body);
                println!("{time:.1?}, {} MiB", byte_count >> 20);
            };
            let builder = std::thread::Builder::new().stack_size(256 << 10);
            builder.spawn(measure_test).unwrap().join().unwrap();
        }
    )+};
}

/// The time that `operation` takes, and the peak size of its allocations.
fn measure_cost(operation: impl FnOnce()) -> (Duration, u64) {
    let start = Instant::now();
    let byte_count = allocation_counter::measure(operation).bytes_max;
    (start.elapsed(), byte_count)
}

/// Asserts that `scenario` costs at most 30 times as much with ten times as many bots. Quadratic
/// growth would be 100 times.
fn assert_linear_growth(scenario: fn(&mut Game, u32)) {
    let [small, large] = [3_000, 30_000].map(|bot_count| {
        let measure_once = |_| {
            let mut game = Game::new(bot_count);
            measure_cost(|| scenario(&mut game, bot_count))
        };
        (0..3).map(measure_once).min().unwrap()
    });
    let (time_ratio, memory_ratio) =
        (large.0.div_duration_f64(small.0), large.1 as f64 / small.1 as f64);
    print!("time x{time_ratio:.1}, memory x{memory_ratio:.1}; ");
    assert!(time_ratio < 30.0 && memory_ratio < 30.0, "{small:?} grew to {large:?}");
}

limit_tests! {
    fn line_of_1_mib() {
        let mut game = Game::new(0);
        assert_eq!(game.run(&format!("{}11", "1+".repeat((1 << 19) - 1))), "524298");
        game.assert_limit_error(&"1".repeat((1 << 20) + 1), "1 MiB");
    }

    fn file_of_16_mib() {
        let mut game = Game::new(0);
        let text = format!("{:31}\n", "score += 1").repeat(1 << 19);
        game.storage.insert("game/config.cfg", &*text);
        assert_eq!((game.load_files(), SCORE.get()), (String::new(), 1 << 19));
        game.storage.insert("game/large.cfg", text + "\n");
        game.assert_limit_error("exec large", "16 MiB");
    }

    fn file_of_tiny_statements_that_waits() {
        let mut game = Game::new(0);
        game.storage.insert("game/large.cfg", format!("wait;{}", "hp 1\n".repeat(3_000_000)));
        game.run("exec large");
        game.tick();
        assert!(game.console.log().any(|line| line.text.contains("million")));
    }

    fn script_text_of_256_mib() {
        let mut game = Game::new(0);
        game.storage.insert("game/large.cfg", format!("//{:1021}\n", "").repeat(16 << 10));
        game.run(&"exec large;".repeat(16));
        game.assert_limit_error(&"exec large;".repeat(17), "256 MiB");
    }

    fn wildcard_over_a_million_places() {
        let mut game = Game::new(1_000_000);
        game.run("bots[*].hp += 1");
        game.assert_all_hp(2);
        game.run("undo");
        game.assert_all_hp(1);
        assert_eq!(game.run("max(bots[*].hp)"), "1");
    }

    fn transaction_of_a_million_writes() {
        let mut game = Game::new(100_000);
        game.run("begin");
        game.run_for_each(10, "bots[*].hp = #");
        game.assert_limit_error("bots[*].hp = 20", "million");
        game.assert_all_hp(1);
    }

    fn snapshot_of_a_million_places() {
        // Each bot is three places.
        let mut game = Game::new(333_000);
        game.run("snapshot all; bots[*].hp = 2; restore all");
        game.assert_all_hp(1);
        Game::new(334_000).assert_limit_error("snapshot all", "million");
    }

    fn snapshots_32() {
        let mut game = Game::new(10_000);
        game.run_for_each(32, "snapshot s#");
        game.assert_limit_error("snapshot extra", "32");
    }

    fn save_of_a_million_places() {
        let mut game = Game::new(240_000);
        game.run("save bots bots; bots[*].hp = 2; load bots bots");
        game.assert_all_hp(1);
        Game::new(1_000_000).assert_limit_error("save bots bots", "million");
    }

    fn search_of_too_many_places() {
        assert!(Game::new(1_000_000).run("where missing").contains("stopped early"));
    }

    fn transaction_of_two_large_statements() {
        let mut game = Game::new(1_000_000);
        game.run("begin; bots[*].hp = 2");
        game.assert_limit_error("bots[*].hp = 3", "million");
        game.assert_all_hp(1);
    }

    fn freezes_250_000() {
        let mut game = Game::new(250_000);
        game.run("freeze bots[*].hp 5");
        game.assert_limit_error("freeze hp", "250,000");
        game.run("freeze bots[0].hp 5");
        game.world.bots.iter_mut().for_each(|bot| bot.hp = 0);
        game.tick();
        game.assert_all_hp(5);
        Game::new(1_000_000).assert_limit_error("freeze bots[*].hp", "250,000");
    }

    fn freezes_with_rules_250_000() {
        let mut game = Game::new(100_000);
        game.run("rpin bots[*].hp hp + 5; hp 1");
        game.tick();
        game.assert_all_hp(6);
        Game::new(100_001).assert_limit_error("rpin bots[*].hp hp", "100,000");
        let mut game = Game::new(250_000);
        game.run_for_each(250_000, "rpin bots[#].hp hp + 5");
        game.assert_limit_error("rpin hp 1", "250,000");
    }

    fn undeclared_names_250_000() {
        let mut game = Game::new(0);
        game.run_for_each(250_000, "seta undeclared_# 1");
        game.assert_limit_error("seta one_more 1", "250,000");
        game.console.save().unwrap();
        assert_eq!(game.load_files(), "");
    }

    fn aliases_and_binds_100_000() {
        let mut game = Game::new(0);
        game.run_for_each(100_000, "alias a# \"score #\"");
        game.assert_limit_error("alias one_more echo", "100,000");
        game.console.save().unwrap();
        let binds: String = (0..100_000).map(|index| format!("bind vendor{index} echo\n")).collect();
        game.storage.insert("game/binds.cfg", binds);
        game.run("exec binds");
        game.assert_limit_error("bind f1 echo", "100,000");
    }

    fn jobs_watches_and_transactions() {
        let mut game = Game::new(1_000);
        game.run_for_each(1_024, "every 1 \"hp += 1\"");
        game.assert_limit_error("after 1 echo", "1,024");
        game.run_for_each(1_000, "watch bots[#].hp");
        game.assert_limit_error("watch hp", "1,000");
        game.tick();
        assert_eq!((game.world.hp, game.console.watches().len()), (1_024, 1_000));
        for index in 0..=256 {
            let error = game.console.run_as(&index.to_string(), &mut (), "begin").error;
            assert_eq!(error.map(|error| error.kind()), (index == 256).then_some(ErrorKind::Limit));
        }
    }

    fn nested_computed_indices() {
        let mut game = Game::new(2);
        let nest_indices = |depth| format!("{}0{}", "bots[".repeat(depth), "].id".repeat(depth));
        assert_eq!(game.run(&format!("print {}", nest_indices(8))), "0");
        game.assert_limit_error(&format!("print {}", nest_indices(9)), "64");
    }

    fn variables_500_000() {
        let mut game = Game::new(0);
 for index in 0..500_000 - convar::variable_count() as u32 {
            convar::declare(&format!("declared_{index}"), index).unwrap();
        }
        assert_eq!(game.run("declared_499997 += 1"), "declared_499997 = 499998");
        assert_eq!(convar::declare("one_more", 0).err().unwrap().kind(), ErrorKind::Limit);
    }

    fn undo_after_a_reorder_is_linear() {
        assert_linear_growth(|game, _| {
            game.run("bots[*].hp += 1");
            game.world.bots.reverse();
            game.run("undo");
            game.assert_all_hp(1);
        });
    }

    fn rollback_and_restore_after_a_reorder_are_linear() {
        assert_linear_growth(|game, _| {
            game.run("snapshot old; bots[*].hp = 2; begin; bots[*].hp = 3");
            game.world.bots.reverse();
            game.run("rollback");
            game.assert_all_hp(2);
            game.run("restore old");
            game.assert_all_hp(1);
        });
    }

    fn adding_and_removing_freezes_one_by_one_is_linear() {
        assert_linear_growth(|game, bot_count| {
            game.run_for_each(bot_count, "freeze bots[#].hp");
            assert_eq!(game.console.freezes().count(), bot_count as usize);
            game.run_for_each(bot_count, "unfreeze bots[#].hp");
        });
    }

    fn writing_with_many_freezes_is_linear() {
        assert_linear_growth(|game, bot_count| {
            game.run("freeze bots[*].hp");
            game.run_for_each(bot_count, "bots[#].hp += 1; hp += 1; score += 1");
            game.run("bots[*].hp += 1");
            game.world.bots.reverse();
            game.tick();
            game.assert_all_hp(3);
        });
    }

    fn removing_frozen_elements_is_linear() {
        assert_linear_growth(|game, bot_count| {
            game.run("freeze bots[*].hp; destroy bots[*]; undo");
            assert_eq!(game.console.freezes().count(), bot_count as usize);
            game.world.bots.retain(|bot| bot.id % 2 == 0);
            game.tick();
            assert_eq!(game.console.freezes().count(), bot_count as usize / 2);
        });
    }

    fn saving_and_loading_is_linear() {
        assert_linear_growth(|game, count| {
            game.run_for_each(count, "alias a# \"score #\"");
            game.console.save().unwrap();
            game.run_for_each(count, "alias a# \"hp #\"");
            game.console.save().unwrap();
            assert_eq!(game.load_files() + &game.run("a7; get hp"), "7");
        });
    }
}
