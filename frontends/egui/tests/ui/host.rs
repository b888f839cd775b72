//! A small game with the console window on top.

use convar::{Color, Console, ConsoleValue, Inspect, TestGuard, console_field};
use convar_egui::{ConsoleUi, Pickable, Tab};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, Sense, Ui, Vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum Difficulty {
    Easy,
    Hard,
}

console_field! {
    /// Downward pull.
    #[console(range = 0.0..=100.0)]
    pub static GRAVITY: f32 = 10.0;
    #[console(with = convar::types::Percent, range = 0..=1)]
    pub static DROPS: f32 = 0.0;
    pub static DIFFICULTY: Difficulty = Difficulty::Easy;
    pub static NICKNAME: String = "player";
    pub static WIND: [f32; 2] = [0.0, 0.0];
    #[console(range = 10..=10_000, label = "Camera range", step = 10, logarithmic)]
    pub static CAMERA: u32 = 10;
    pub static R_SHADOWS: bool = false;
    pub static R_FOG: Color = Color::new(0.1, 0.2, 0.3, 0.123);
    #[console(bits = [("wire", 1), ("grid", 2)])]
    pub static R_DRAW: u8 = 0;
    #[console(latch)]
    pub static SV_SLOTS: u32 = 8;
    #[console(readonly)]
    pub static SV_PROTOCOL: u32 = 3;
    #[console(secret)]
    pub static SV_PASSWORD: String = "swordfish";
}

#[derive(Inspect)]
pub struct Game {
    pub bots: Vec<Bot>,
    pub samples: Vec<u16>,
    pub frame: u32,
}

#[derive(Inspect)]
pub struct Bot {
    #[console(id)]
    pub id: u32,
    pub hp: i32,
    pub size: f32,
    #[console(secret)]
    pub token: String,
}

/// Where every bot stands, clear of the window.
pub const BOTS_AT: Pos2 = Pos2::new(900.0, 300.0);

pub struct Host {
    pub game: Game,
    pub console: Console,
    pub window: ConsoleUi,
    pub chat: String,
    pub clicks: u32,
    _guard: TestGuard,
}

impl Host {
    fn frame(&mut self, ui: &mut Ui) {
        self.game.frame += 1;
        self.console.tick(&mut self.game);
        let chat = egui::TextEdit::singleline(&mut self.chat);
        ui.put(Rect::from_min_size([800.0, 550.0].into(), [150.0, 20.0].into()), chat)
            .accessible_name("chat");
        let field = Rect::from_center_size(BOTS_AT, Vec2::splat(300.0));
        let field = ui.allocate_rect(field, Sense::click()).accessible_name("field");
        self.clicks += u32::from(field.clicked() || field.secondary_clicked());

        let bots = self.game.bots.iter().enumerate().map(|(index, bot)| {
            let bounds = Rect::from_center_size(BOTS_AT, Vec2::splat(bot.size));
            Pickable::new(format!("bots[{index}]"), bounds).id(bot.id).label("bot")
        });
        self.window.pick(ui, bots);
        self.window.show(ui, &mut self.console, &mut self.game);
        convar_egui::show_watches(ui, &self.console);
    }
}

pub type Screen = Harness<'static, Host>;

pub fn open(tab: Tab) -> Screen {
    let bot = |(id, hp, size)| Bot { id, hp, size, token: "swordfish".into() };
    let bots = [(1, 5, 100.0), (2, 50, 20.0), (3, 7, 20.0), (4, 90, 60.0)].map(bot).into();
    let mut host = Host {
        _guard: convar::test_guard(),
        game: Game { bots, samples: (0..250).collect(), frame: 0 },
        console: Console::new(),
        window: ConsoleUi::default(),
        chat: String::new(),
        clicks: 0,
    };
    (host.window.open, host.window.tab) = (true, tab);
    let builder = Harness::builder().with_size([1100.0, 600.0]).allow_missing_glyphs();
    let mut screen = builder.build_ui_state(|ui, host: &mut Host| host.frame(ui), host);
    screen.settle();
    screen
}

pub trait Player {
    fn settle(&mut self);
    fn line(&mut self, line: &str) -> String;
    fn widget<'a>(&'a self, role: Role, name: &'a str) -> Node<'a>;
    fn press(&mut self, name: &str);
    fn key(&mut self, key: Key);
    fn type_text(&mut self, text: &str);
    /// Replaces what a box holds, and presses Enter.
    fn enter(&mut self, role: Role, name: &str, text: &str);
    fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool);
    fn click_at(&mut self, button: PointerButton, pos: Pos2);
    fn drag(&mut self, from: Pos2, by: f32);
    /// All text that is drawn, or told to a screen reader.
    fn text(&self) -> String;
}

impl Player for Screen {
    fn settle(&mut self) {
        self.run_steps(4);
    }

    fn line(&mut self, line: &str) -> String {
        let Host { console, game, .. } = self.state_mut();
        let output = console.run(game, line).unwrap();
        self.settle();
        output
    }

    fn widget<'a>(&'a self, role: Role, name: &'a str) -> Node<'a> {
        self.get_by_role_and_label(role, name)
    }

    fn press(&mut self, name: &str) {
        self.widget(Role::Button, name).click();
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.key_press(key);
        self.settle();
    }

    fn type_text(&mut self, text: &str) {
        self.event(Event::Text(text.into()));
        self.settle();
    }

    fn enter(&mut self, role: Role, name: &str, text: &str) {
        self.widget(role, name).click();
        self.settle();
        self.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_text(text);
        self.key(Key::Enter);
    }

    fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    fn click_at(&mut self, button: PointerButton, pos: Pos2) {
        self.hover_at(pos);
        self.button(button, pos, true);
        self.button(button, pos, false);
        self.settle();
    }

    fn drag(&mut self, from: Pos2, by: f32) {
        self.hover_at(from);
        self.button(PointerButton::Primary, from, true);
        for step in 1..=5 {
            self.hover_at(from + Vec2::X * by * step as f32 / 5.0);
        }
        self.button(PointerButton::Primary, from + Vec2::X * by, false);
        self.settle();
    }

    fn text(&self) -> String {
        let drawn = self.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some(text.galley.text().to_owned()),
            _ => None,
        });
        let told = self.root().children_recursive().flat_map(|node| {
            let node = node.accesskit_node();
            node.label().into_iter().chain(node.value())
        });
        drawn.chain(told).collect::<Vec<_>>().join("\n")
    }
}
