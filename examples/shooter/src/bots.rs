//! The bots' minds. Each has a thread, reads variables as it goes, and sends its actions to the game.

use std::collections::hash_map::{Entry, HashMap};
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use crate::game::{Action, Game, MAX_BOTS, Pos};
use crate::settings::{AGGRESSION, MOVE_EVERY, SHOOT_EVERY, STRATEGY, Strategy};

/// What a bot sees of one frame. No frames come while the game is paused, so its time stops too.
struct Sight {
    elapsed: Duration,
    pos: Pos,
    player: Pos,
    strategy: Strategy,
}

/// Keeps one thread for each bot, however it came to be: by `spawn`, or loaded from a file.
pub struct Minds {
    eyes: HashMap<u32, Sender<Sight>>,
    actions: Receiver<(u32, Action)>,
    outbox: Sender<(u32, Action)>,
}

impl Minds {
    pub fn new() -> Self {
        let (outbox, actions) = channel();
        Self { eyes: HashMap::new(), actions, outbox }
    }

    /// Applies the actions that have arrived, and shows each bot the new frame.
    pub fn update(&mut self, game: &mut Game, elapsed: Duration) -> io::Result<()> {
        self.actions.try_iter().for_each(|(id, action)| game.act(id, action));
        // A thread ends when its sender is dropped.
        self.eyes.retain(|id, _| game.bots.iter().any(|bot| bot.id == *id));
        for bot in game.bots.iter().take(MAX_BOTS) {
            let eyes = match self.eyes.entry(bot.id) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(start(bot.id, self.outbox.clone())?),
            };
            let (pos, player, strategy) = (bot.pos, game.player.pos, bot.strategy);
            let _ = eyes.send(Sight { elapsed, pos, player, strategy });
        }
        Ok(())
    }
}

fn start(id: u32, outbox: Sender<(u32, Action)>) -> io::Result<Sender<Sight>> {
    let (eyes, sights) = channel();
    thread::Builder::new().name(format!("bot-{id}")).spawn(move || {
        let mut mind = Mind::new();
        for action in sights.iter().flat_map(|sight| mind.think(&sight)).flatten() {
            let _ = outbox.send((id, action));
        }
    })?;
    Ok(eyes)
}

struct Mind {
    since_move: Duration,
    since_shot: Duration,
    heading: i32,
}

impl Mind {
    /// Its timers start anywhere, so that the bots do not fire in one volley.
    fn new() -> Self {
        let anywhere = |interval: Duration| interval / fastrand::u32(1..8);
        Self {
            since_move: anywhere(MOVE_EVERY.get()),
            since_shot: anywhere(SHOOT_EVERY.get()),
            heading: if fastrand::bool() { 1 } else { -1 },
        }
    }

    fn think(&mut self, sight: &Sight) -> [Option<Action>; 2] {
        let strategy = STRATEGY.get().unwrap_or(sight.strategy);
        let moves = is_due(&mut self.since_move, sight.elapsed, MOVE_EVERY.get())
            && matches!(strategy, Strategy::Move | Strategy::Both);
        let shoots = is_due(&mut self.since_shot, sight.elapsed, SHOOT_EVERY.get())
            && matches!(strategy, Strategy::Shoot | Strategy::Both);
        [moves.then(|| self.step(sight)), shoots.then_some(Action::Shoot)]
    }

    fn step(&mut self, sight: &Sight) -> Action {
        if fastrand::f32() < AGGRESSION.get() && sight.player.x != sight.pos.x {
            self.heading = (sight.player.x - sight.pos.x).signum();
        } else if fastrand::u8(..8) == 0 {
            self.heading = -self.heading;
        }
        let dy = if fastrand::u8(..4) == 0 { fastrand::i32(-1..=1) } else { 0 };
        Action::Step { dx: self.heading, dy }
    }
}

fn is_due(since: &mut Duration, elapsed: Duration, interval: Duration) -> bool {
    *since = since.saturating_add(elapsed);
    let overdue = since.checked_sub(interval);
    *since = overdue.map_or(*since, |overdue| overdue.min(elapsed));
    overdue.is_some()
}
