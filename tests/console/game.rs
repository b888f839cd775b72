//! The variables, state and commands that the tests work on.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use convar::types::{Degrees, Percent};
use convar::{Color, ConsoleValue, Inspect, console_command, console_field};
use slotmap::{DefaultKey, SlotMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ConsoleValue)]
pub enum Difficulty {
    Easy,
    Normal,
    #[console(alias = "nightmare")]
    VeryHard,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
    #[console(flags)]
    pub struct Draw: u32 {
        const WIREFRAME = 1;
        const BOUNDS = 2;
        const PATHS = 4;
    }
}

console_field! {
    /// Downward pull, in metres per second squared.
    #[console(range = 0.0..=100.0, archive)]
    pub static GRAVITY: f32 = 9.81;
    /// Wait for the display.
    #[console(archive)]
    pub static VSYNC: bool = true;
    #[console(archive)]
    pub static NAME: String = "player";
    pub static SCORE: i32 = 0;
    pub static SEED: u64 = 1;
    pub static SPEED: f32 = 1.0;
    pub static DIFFICULTY: Difficulty = Difficulty::Normal;
    pub static DRAW: Draw = Draw::empty();
    #[console(name = "r.fog", archive)]
    pub static FOG: Color = Color::new(0.5, 0.5, 0.5, 1.0);
    #[console(name = "r.fog.density")]
    pub static FOG_DENSITY: f32 = 0.25;
    #[console(name = "3dsky")]
    pub static SKY: bool = false;
    #[console(range = -10.0..=10.0, archive)]
    pub static WIND: [f32; 3] = [0.0; 3];
    #[console(archive)]
    pub static MAPS: Vec<String> = &["dock"];
    #[console(archive)]
    pub static MOTD: Option<String> = None;
    pub static LODS: Vec<u32> = &[10, 20];
    pub static TIMEOUT: Duration = Duration::from_secs(30);
    #[console(with = Percent, range = 0..=100)]
    pub static VOLUME: f32 = 0.5;
    #[console(latch, archive)]
    pub static MSAA: u8 = 1;
    #[console(cheat)]
    pub static NOCLIP: bool = false;
    #[console(secret, archive)]
    pub static PASSWORD: String = "";
    #[console(init)]
    pub static PORT: u16 = 27015;

    /// The player's hit points.
    field hp: i32 = Game.player.hp;
}

#[derive(Inspect)]
pub struct Game {
    pub player: Player,
    pub bots: Vec<Bot>,
    pub boss: Option<Box<Bot>>,
    pub scores: BTreeMap<String, u32>,
    pub wins: HashMap<Difficulty, u32>,
    pub trail: VecDeque<Pos>,
    pub order: Order,
    pub pet: Box<dyn Creature>,
    pub shared: Rc<RefCell<Pos>>,
    pub locked: Arc<Mutex<Pos>>,
    pub guarded: Arc<RwLock<Slot<i32>>>,
    pub pair: (Pos, bool),
    pub arena: SlotMap<DefaultKey, Pos>,
    pub window: Window,
    #[console(skip)]
    pub paused: bool,
}

#[derive(Inspect)]
#[console(property(speed: f32, get = Self::speed, set = Self::set_speed, range = 0..=50))]
pub struct Player {
    /// Health.
    #[console(range = -999..=999)]
    pub hp: i32,
    pub pos: Pos,
    #[console(with = Degrees)]
    pub aim: Pos,
    #[console(flatten)]
    pub purse: Purse,
    #[console(bit(visible = 1), bit(solid = 2))]
    pub state: u8,
    #[console(validate = has_no_blanks)]
    pub tag: String,
    #[console(secret)]
    pub token: String,
    #[console(skip)]
    pub half_speed: f32,
}

impl Player {
    fn speed(&self) -> f32 {
        self.half_speed * 2.0
    }

    fn set_speed(&mut self, speed: f32) {
        self.half_speed = speed / 2.0;
    }
}

fn has_no_blanks(tag: &str) -> Result<(), &'static str> {
    if tag.contains(' ') { Err("a tag is one word") } else { Ok(()) }
}

#[derive(Inspect, Default)]
pub struct Purse {
    pub gold: u32,
}

#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq)]
pub struct Pos {
    pub x: f32,
    pub y: f32,
}

#[derive(Inspect, Default)]
pub struct Slot<T> {
    pub item: T,
}

#[derive(Inspect)]
pub struct Bot {
    #[console(id)]
    pub id: u32,
    #[console(range = 0..=100)]
    pub hp: i32,
    pub mood: Mood,
    pub sprite: Window,
}

#[derive(Inspect, Debug, PartialEq)]
pub enum Mood {
    Calm,
    Angry,
}

#[derive(Inspect, Debug, PartialEq)]
pub enum Order {
    Idle,
    MoveTo(Pos),
    Attack { target: u32 },
}

pub trait Creature: Inspect {}

impl Creature for Purse {}

/// A type that knows nothing of convar.
#[derive(Default)]
pub struct Window(pub u32);

impl Bot {
    pub fn new(id: u32) -> Self {
        Self { id, hp: id as i32 * 10 % 100, mood: Mood::Calm, sprite: Window(id) }
    }
}

impl Game {
    pub fn new() -> Self {
        let (pos, aim) = (Pos { x: 0.0, y: 2.0 }, Pos::default());
        let (purse, tag, token) = (Purse { gold: 5 }, "ace".into(), "swordfish".into());
        Self {
            player: Player {
                hp: 100,
                pos,
                aim,
                purse,
                state: 0b1000_0001,
                tag,
                token,
                half_speed: 2.0,
            },
            bots: (1..=3).map(Bot::new).collect(),
            boss: None,
            scores: BTreeMap::from([("red".into(), 3), ("blue team".into(), 5)]),
            wins: HashMap::from([(Difficulty::VeryHard, 1)]),
            trail: VecDeque::from([pos]),
            order: Order::Attack { target: 2 },
            pet: Box::new(Purse { gold: 7 }),
            shared: Rc::default(),
            locked: Arc::default(),
            guarded: Arc::default(),
            pair: (pos, true),
            arena: SlotMap::new(),
            window: Window(0),
            paused: false,
        }
    }

    pub fn bot_hps(&self) -> Vec<i32> {
        self.bots.iter().map(|bot| bot.hp).collect()
    }
}

fn is_running(game: &Game) -> Result<(), &'static str> {
    if game.paused { Err("the game is paused") } else { Ok(()) }
}

/// Adds bots to the level, and says how many there are.
#[console_command(when = is_running, example = "spawn 3")]
fn spawn(game: &mut Game, count: Option<u32>) -> usize {
    let next = game.bots.iter().map(|bot| bot.id + 1).max().unwrap_or(1);
    game.bots.extend((next..next + count.unwrap_or(1)).map(Bot::new));
    game.bots.len()
}

/// Moves the player.
#[console_command(cheat, alias = "tp")]
fn teleport(game: &mut Game, to: [f32; 2], difficulty: Option<Difficulty>) -> String {
    game.player.pos = Pos { x: to[0], y: to[1] };
    format!("{difficulty:?}")
}

#[console_command]
fn sum(numbers: Vec<i32>) -> Result<i32, String> {
    numbers.into_iter().try_fold(0, i32::checked_add).ok_or("too large".into())
}

#[console_command(hidden)]
fn crash(call: &mut convar::Call, mut place: convar::Place) -> convar::Result<()> {
    call.set(&mut place, "1")?;
    panic!("on purpose");
}
