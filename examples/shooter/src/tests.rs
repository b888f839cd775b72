//! The rules, driven through the console as a player would.

use std::time::{Duration, Instant};

use convar::{Config, Console, TestGuard};
use convar_terminal::ratatui::buffer::Buffer;
use convar_terminal::ratatui::layout::Rect;

use crate::bots::Minds;
use crate::game::{Action, Game, Phase, Pos};
use crate::view::{self, Layout};

const STEP: Duration = Duration::from_millis(25);

struct Round {
    game: Game,
    console: Console,
    _guard: TestGuard,
}

impl Round {
    fn after(line: &str) -> Self {
        let _guard = convar::test_guard();
        let (mut game, mut console) = (Game::new(), Console::new());
        let config = Config::default()
            .base_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"))
            .base("default.cfg");
        let report = console.load(&mut game, config);
        assert!(report.is_empty(), "{report}");
        game.restart();
        let mut round = Self { game, console, _guard };
        round.run(line);
        round
    }

    fn run(&mut self, line: &str) -> String {
        self.console.run(&mut self.game, line).unwrap()
    }

    fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.game.update(STEP);
            self.console.tick(&mut self.game);
        }
    }

    /// Has the first bot fire from right above the player.
    fn take_a_hit(&mut self) {
        self.run(
            "player.shield 0s; bots[0].pos.x = player.pos.x; bots[0].pos.y = player.pos.y - 2",
        );
        self.game.act(self.game.bots[0].id, Action::Shoot);
        self.play(10);
    }
}

#[test]
fn a_round_starts_with_two_bots_of_each_strategy() {
    let mut round = Round::after("");
    for strategy in ["idle", "move", "shoot", "both"] {
        assert_eq!(round.run("get bots[*].strategy").matches(strategy).count(), 2);
    }
}

#[test]
fn shooting_the_last_bot_wins() {
    let mut round = Round::after("destroy bots; spawn 1; bots[0].pos.x = player.pos.x");
    round.console.key_down(&mut round.game, "space");
    round.play(200);
    assert_eq!((round.game.phase, round.game.score), (Phase::Won, 4 * 10 + 100 + 3 * 500));
}

#[test]
fn twelve_hits_take_three_lives() {
    let mut round = Round::after("");
    (0..11).for_each(|_| round.take_a_hit());
    assert_eq!((round.game.phase, round.game.player.lives), (Phase::Playing, 1));
    round.take_a_hit();
    assert_eq!(round.game.phase, Phase::Lost);
}

#[test]
fn god_mode_needs_cheats_and_stops_damage() {
    let mut round = Round::after("");
    assert!(round.console.run(&mut round.game, "god 1").is_err());
    round.run("cheats 1; god 1");
    round.take_a_hit();
    assert_eq!(round.game.player.hp, 100);
}

#[test]
fn the_number_of_bots_waits_for_a_restart() {
    let mut round = Round::after("bot.count 3");
    assert_eq!(crate::settings::COUNT.get(), 8);
    round.run("restart");
    assert_eq!(round.game.bots.len(), 3);
}

#[test]
fn the_maze_adds_walls_and_a_scope_until_the_next_round() {
    let mut round = Round::after("ship.speed 30");
    let bunkers = round.game.walls.clone();
    round.run("maze");
    assert!(round.game.walls.starts_with(&bunkers));
    assert!(round.game.walls.contains(&Pos { x: 2, y: 9 }));
    assert_eq!(round.run("get ship.speed; restart; get ship.speed"), "12\n30");
}

#[test]
fn the_console_cannot_break_the_map() {
    let mut round = Round::after("");
    for line in ["player.pos.x 54", "bots[*].pos.y = -1", "spawn 57", "phase won"] {
        assert!(round.console.run(&mut round.game, line).is_err(), "{line}");
    }
}

#[test]
fn bots_on_their_threads_follow_the_strategy_variable() {
    let mut round = Round::after("bots[*].strategy = idle; bot.strategy shoot");
    let (mut minds, deadline) = (Minds::new(), Instant::now() + Duration::from_secs(60));
    let start: Vec<_> = round.game.bots.iter().map(|bot| bot.pos).collect();
    while !start.iter().all(|pos| round.game.lasers.iter().any(|laser| laser.pos == *pos)) {
        assert!(Instant::now() < deadline, "not every bot has fired");
        minds.update(&mut round.game, STEP).unwrap();
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(round.game.bots.iter().map(|bot| bot.pos).eq(start));
}

#[test]
fn the_ship_is_drawn_in_any_window_that_has_its_cell() {
    let round = Round::after("debug_draw grid|aim|health|strategy; player.pos.x 0");
    for (width, height) in [(0, 0), (1, 1), (2, 9), (3, 4), (20, 5), (80, 24), (300, 90)] {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        view::draw(&round.game, Layout::of(buffer.area), &mut buffer);
        let has_ship = buffer.content.iter().any(|cell| cell.symbol() == "A");
        assert_eq!(has_ship, width >= 3, "{width} by {height}");
    }
}

#[test]
fn a_recorded_game_replays_at_the_same_frames() {
    let directory = tempfile::tempdir().unwrap();
    let play_game = |line: &str, has_input: bool| {
        fastrand::seed(18);
        let mut round = Round::after("");
        let config = Config::in_folder(directory.path());
        assert!(round.console.load(&mut round.game, config).is_empty());
        round.run(line);
        // Creating a temporary file has advanced the thread's generator.
        fastrand::seed(18);
        let play_frame = |frame| {
            match frame {
                3 if has_input => _ = round.console.key_down(&mut round.game, "left"),
                9 if has_input => round.console.key_up(&mut round.game, "left"),
                12 if has_input => {
                    _ = round.run("laser.speed 40; spawn 2 idle; after 5 \"player.hp -= 7\"")
                }
                20 if has_input => _ = round.console.key_down(&mut round.game, "space"),
                _ => {}
            }
            let state = round.run("get player; get bots; get lasers");
            round.play(1);
            state
        };
        (0..60).map(play_frame).collect::<Vec<_>>()
    };
    let recorded = play_game("record run", true);
    assert_eq!(play_game("exec run", false), recorded);
    assert_ne!(play_game("", false), recorded);
}
