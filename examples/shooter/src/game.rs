//! The state and the rules. They know no terminal and no console: `Inspect` is all that it takes
//! for `player.hp` and `bots[*].pos` to be reachable.

use std::time::Duration;

use convar::{ConsoleValue, Inspect};

use crate::settings::{
    AUTOFIRE, COUNT, DAMAGE, GOD, HEALTH, HIT_POINTS, KILL_POINTS, LASER_SPEED, LIFE_POINTS,
    RELOAD, SHIELD_TIME, SHIP_SPEED, Strategy,
};

pub const WIDTH: i32 = 54;
pub const HEIGHT: i32 = 20;
/// Bots keep to the rows above this one.
pub const BOT_ROWS: i32 = 8;
/// Each bot has a thread.
pub const MAX_BOTS: usize = 64;
pub const FULL_HEALTH: i32 = 100;

const START: Pos = Pos { x: WIDTH / 2, y: HEIGHT - 1 };
const BLAST_TIME: Duration = Duration::from_millis(200);
const STRATEGIES: [Strategy; 4] = [Strategy::Idle, Strategy::Move, Strategy::Shoot, Strategy::Both];

/// A cell. The ranges keep the console from putting anything off the map.
#[derive(Clone, Copy, Debug, PartialEq, Inspect)]
pub struct Pos {
    /// The column, from the left.
    #[console(range = 0..=WIDTH - 1)]
    pub x: i32,
    /// The row, from the top.
    #[console(range = 0..=HEIGHT - 1)]
    pub y: i32,
}

#[derive(Inspect)]
pub struct Game {
    /// The ship.
    pub player: Player,
    /// The enemies that are left.
    pub bots: Vec<Bot>,
    /// The shots in flight.
    pub lasers: Vec<Laser>,
    /// Cover. A laser takes out the cell that it hits.
    pub walls: Vec<Pos>,
    /// The points of this round.
    pub score: u32,
    /// Whether the round is still on.
    #[console(readonly)]
    pub phase: Phase,
    #[console(skip)]
    pub controls: Controls,
    #[console(skip)]
    pub blasts: Vec<(Pos, Duration)>,
    /// How far the lasers have come towards their next cell.
    #[console(skip)]
    laser_progress: f32,
    #[console(skip)]
    next_id: u32,
}

#[derive(Inspect)]
pub struct Player {
    /// Health. At zero a life is lost.
    #[console(range = 0..=999)]
    pub hp: i32,
    /// Lives, this one included.
    #[console(range = 1..=99)]
    pub lives: u8,
    /// Where the ship is.
    pub pos: Pos,
    /// How much longer nothing hurts it.
    pub shield: Duration,
    #[console(skip)]
    reloading: Duration,
    /// The part of a cell that is left to fly before the next step.
    #[console(skip)]
    stride: f32,
}

#[derive(Inspect)]
pub struct Bot {
    /// Lets a watch or a freeze follow this bot when others are destroyed.
    #[console(id, readonly)]
    pub id: u32,
    /// Health.
    #[console(range = 0..=999)]
    pub hp: i32,
    /// Where it is.
    pub pos: Pos,
    /// What it does, unless `bot.strategy` says otherwise.
    pub strategy: Strategy,
}

#[derive(Inspect)]
pub struct Laser {
    /// Where it is.
    pub pos: Pos,
    /// Whether a bot fired it. Those fly down, and the player's fly up.
    pub hostile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum Phase {
    Playing,
    Won,
    Lost,
}

/// What the player asks for. The `+x` and `-x` commands set it.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub fire: bool,
    pub options: bool,
    pub quit: bool,
}

/// What a bot asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Step { dx: i32, dy: i32 },
    Shoot,
}

impl Pos {
    fn moved(self, dx: i32, dy: i32) -> Option<Self> {
        let (x, y) = (self.x + dx, self.y + dy);
        ((0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y)).then_some(Self { x, y })
    }
}

impl Game {
    /// A game with no bots yet.
    pub fn new() -> Self {
        let player = Player {
            hp: FULL_HEALTH,
            lives: 3,
            pos: START,
            shield: SHIELD_TIME.get(),
            reloading: Duration::ZERO,
            stride: 0.0,
        };
        let bunkers = [6, 18, 31, 43].into_iter().flat_map(|left| left..left + 5);
        Self {
            player,
            bots: Vec::new(),
            lasers: Vec::new(),
            walls: bunkers.flat_map(|x| [14, 15].map(|y| Pos { x, y })).collect(),
            score: 0,
            phase: Phase::Playing,
            controls: Controls::default(),
            blasts: Vec::new(),
            laser_progress: 0.0,
            next_id: 0,
        }
    }

    /// Starts a round, with the latched variables as the player has asked for them.
    pub fn restart(&mut self) {
        convar::apply_latched();
        *self = Self { controls: self.controls, next_id: self.next_id, ..Self::new() };
        self.spawn(COUNT.get().into(), None);
    }

    /// Adds bots on free cells. Without a strategy they take the four in turn.
    pub fn spawn(&mut self, count: usize, strategy: Option<Strategy>) {
        let cells = (0..WIDTH).flat_map(|x| (0..BOT_ROWS).map(move |y| Pos { x, y }));
        for pos in fastrand::choose_multiple(cells.filter(|pos| self.is_free(*pos)), count) {
            let strategy = strategy.unwrap_or(STRATEGIES[self.bots.len() % STRATEGIES.len()]);
            self.bots.push(Bot { id: self.next_id, hp: HEALTH.get(), pos, strategy });
            self.next_id += 1;
        }
    }

    /// Does what a bot has asked for, if the rules allow it.
    pub fn act(&mut self, id: u32, action: Action) {
        let Some(at) = self.bots.iter().position(|bot| bot.id == id) else { return };
        let pos = self.bots[at].pos;
        match action {
            Action::Shoot => self.lasers.push(Laser { pos, hostile: true }),
            Action::Step { dx, dy } => {
                let is_allowed = |to: &Pos| (to.y < BOT_ROWS || dy <= 0) && self.is_free(*to);
                self.bots[at].pos = pos.moved(dx, dy).filter(is_allowed).unwrap_or(pos);
            }
        }
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.blasts.retain_mut(|(_, left)| count_down(left, elapsed));
        if self.phase == Phase::Playing {
            self.fly(elapsed);
            self.move_lasers(elapsed);
            self.count_losses();
        } else if self.phase == Phase::Won && !self.bots.is_empty() {
            self.phase = Phase::Playing;
        }
    }

    fn is_free(&self, pos: Pos) -> bool {
        pos != self.player.pos
            && !self.walls.contains(&pos)
            && self.bots.iter().all(|bot| bot.pos != pos)
    }

    fn fly(&mut self, elapsed: Duration) {
        let Controls { left, right, up, down, fire, .. } = self.controls;
        let (dx, dy) = (i32::from(right) - i32::from(left), i32::from(down) - i32::from(up));
        self.player.stride -= SHIP_SPEED.get() * elapsed.as_secs_f32();
        while self.player.stride < 0.0 && (dx, dy) != (0, 0) {
            let to = self.player.pos.moved(dx, dy).filter(|to| self.is_free(*to));
            self.player.pos = to.unwrap_or(self.player.pos);
            // A cell is twice as tall as it is wide.
            self.player.stride += if dy == 0 { 1.0 } else { 2.0 };
        }
        let player = &mut self.player;
        player.stride = player.stride.max(0.0);

        count_down(&mut player.shield, elapsed);
        if !count_down(&mut player.reloading, elapsed) && (fire || AUTOFIRE.get()) {
            player.reloading = RELOAD.get();
            self.lasers.push(Laser { pos: player.pos, hostile: false });
        }
    }

    fn move_lasers(&mut self, elapsed: Duration) {
        let mut lasers = std::mem::take(&mut self.lasers);
        // Something may have moved into a laser since the last frame.
        lasers.retain(|laser| !self.strike(laser));
        self.laser_progress += LASER_SPEED.get() * elapsed.as_secs_f32();
        while self.laser_progress >= 1.0 {
            self.laser_progress -= 1.0;
            lasers.retain_mut(|laser| {
                let next = laser.pos.moved(0, if laser.hostile { 1 } else { -1 });
                laser.pos = next.unwrap_or(laser.pos);
                next.is_some() && !self.strike(laser)
            });
        }
        self.lasers = lasers;
    }

    /// Hurts what is in the laser's cell, and says whether there was anything.
    fn strike(&mut self, laser: &Laser) -> bool {
        let hurt = |hp: &mut i32| *hp = (*hp - DAMAGE.get()).max(0);
        if let Some(wall) = self.walls.iter().position(|wall| *wall == laser.pos) {
            self.walls.remove(wall);
        } else if laser.hostile && laser.pos == self.player.pos {
            if self.player.shield.is_zero() && !GOD.get() {
                hurt(&mut self.player.hp);
            }
        } else if !laser.hostile
            && let Some(bot) = self.bots.iter_mut().find(|bot| bot.pos == laser.pos)
        {
            hurt(&mut bot.hp);
            self.score = self.score.saturating_add(HIT_POINTS.get());
        } else {
            return false;
        }
        self.blasts.push((laser.pos, BLAST_TIME));
        true
    }

    fn count_losses(&mut self) {
        for bot in self.bots.extract_if(.., |bot| bot.hp == 0) {
            self.score = self.score.saturating_add(KILL_POINTS.get());
            let around = [(-2, 0), (-1, 0), (1, 0), (2, 0), (0, -1), (0, 1)].into_iter();
            let around = around.filter_map(|(dx, dy)| bot.pos.moved(dx, dy));
            self.blasts.extend(around.map(|pos| (pos, BLAST_TIME)));
        }
        let player = &mut self.player;
        if player.hp == 0 {
            player.lives = player.lives.saturating_sub(1);
            if player.lives == 0 {
                self.phase = Phase::Lost;
                return;
            }
            (player.hp, player.pos, player.shield) = (FULL_HEALTH, START, SHIELD_TIME.get());
        }
        if self.bots.is_empty() {
            let bonus = LIFE_POINTS.get().saturating_mul(player.lives.into());
            (self.phase, self.score) = (Phase::Won, self.score.saturating_add(bonus));
            self.lasers.clear();
        }
    }
}

/// Says whether any time is left.
fn count_down(left: &mut Duration, elapsed: Duration) -> bool {
    *left = left.saturating_sub(elapsed);
    !left.is_zero()
}
