//! Bouncing balls with the console on top: `cargo run --example arena --features window`.

use convar::{Color8, Console, ConsoleValue, Inspect, console_command, console_field};
use convar_egui::{ConsoleUi, Pickable};
use egui::{Color32, Rect, Sense, Ui, Vec2};

#[derive(Clone, Copy, PartialEq, ConsoleValue)]
enum Shape {
    Circle,
    Square,
}

console_field! {
    /// Downward pull, in points per second squared.
    #[console(range = 0.0..=1000.0)]
    static GRAVITY: f32 = 200.0;
    /// Stops time.
    static PAUSED: bool = false;
    /// A steady push on every ball.
    static WIND: [f32; 2] = [0.0, 0.0];
    /// The colour behind the balls.
    static DRAW_SKY: Color8 = Color8::new(24, 36, 56, 255);
    /// What a ball looks like.
    static DRAW_SHAPE: Shape = Shape::Circle;
    /// What is written on each ball.
    #[console(bits = [("name", 1), ("hp", 2)])]
    static DRAW_TEXT: u8 = 1;
    /// How many balls `restart` makes.
    #[console(latch, range = 1..=50)]
    static SV_BALLS: u32 = 8;
    /// What other players would have to know.
    #[console(secret)]
    static SV_PASSWORD: String = "";
    /// The version of the rules.
    #[console(readonly)]
    static SV_PROTOCOL: u32 = 3;
}

#[derive(Default, Inspect)]
struct Arena {
    balls: Vec<Ball>,
    spawned: u32,
}

#[derive(Inspect)]
struct Ball {
    #[console(id, readonly)]
    id: u32,
    name: String,
    pos: [f32; 2],
    velocity: [f32; 2],
    #[console(range = 4.0..=80.0)]
    radius: f32,
    color: Color8,
    /// Each bounce costs one point.
    hp: i32,
}

/// Starts again, with `sv_balls` balls.
#[console_command]
fn restart(arena: &mut Arena) {
    convar::apply_latched();
    arena.balls.clear();
    (0..SV_BALLS.get()).for_each(|n| arena.spawn([700.0 + 35.0 * n as f32, 60.0 * (n % 7) as f32]));
}

impl Arena {
    fn spawn(&mut self, pos: [f32; 2]) {
        self.spawned = self.spawned.wrapping_add(1);
        let id = self.spawned;
        let scatter = |salt: u32| (id.wrapping_mul(salt) % 100) as u8;
        self.balls.push(Ball {
            id,
            name: format!("ball {id}"),
            pos,
            velocity: [f32::from(scatter(37)) - 50.0, 0.0],
            radius: 22.0 + f32::from(scatter(53)) / 4.0,
            color: Color8::new(130 + scatter(71), 120 + scatter(29), 150 + scatter(43), 255),
            hp: 100,
        });
    }

    fn step(&mut self, seconds: f32, room: Vec2) {
        let push = Vec2::from(WIND.get()) + Vec2::DOWN * GRAVITY.get();
        for ball in &mut self.balls {
            for axis in 0..2 {
                ball.velocity[axis] += push[axis] * seconds;
                let free = ball.pos[axis] + ball.velocity[axis] * seconds;
                ball.pos[axis] = free.min(room[axis] - ball.radius).max(ball.radius);
                if ball.pos[axis] != free {
                    ball.velocity[axis] *= -1.0;
                    ball.hp = ball.hp.saturating_sub(1);
                }
            }
        }
        self.balls.retain(|ball| ball.hp > 0);
    }

    /// Draws the balls. A click adds one.
    fn ui(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
        painter.rect_filled(response.rect, 0.0, color32(DRAW_SKY.get()));
        for ball in &self.balls {
            let rounding = if DRAW_SHAPE.get() == Shape::Circle { ball.radius } else { 0.0 };
            painter.rect_filled(ball.bounds(), rounding, color32(ball.color));
            let lines = [(1, ball.name.clone()), (2, ball.hp.to_string())];
            let shown = lines.into_iter().filter(|(bit, _)| DRAW_TEXT.get() & bit != 0);
            let text = shown.map(|(_, line)| line).collect::<Vec<_>>().join("\n");
            let (anchor, font) = (egui::Align2::CENTER_CENTER, egui::FontId::proportional(12.0));
            painter.text(ball.pos.into(), anchor, text, font, Color32::BLACK);
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.spawn(pointer.into());
        }
    }
}

impl Ball {
    fn bounds(&self) -> Rect {
        Rect::from_center_size(self.pos.into(), Vec2::splat(2.0 * self.radius))
    }
}

fn color32(color: Color8) -> Color32 {
    Color32::from_rgba_unmultiplied(color.r, color.g, color.b, color.a)
}

fn main() -> eframe::Result {
    let (mut arena, mut console, mut window) =
        (Arena::default(), Console::new(), ConsoleUi::default());
    restart(&mut arena);
    window.open = true;

    let viewport = egui::ViewportBuilder::default().with_inner_size([1000.0, 540.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_ui_native("arena", options, move |ui, _| {
        if !PAUSED.get() {
            arena.step(ui.input(|input| input.stable_dt).min(0.05), ui.available_size());
        }
        console.tick(&mut arena);
        arena.ui(ui);

        let balls = arena.balls.iter().enumerate().map(|(index, ball)| {
            Pickable::new(format!("balls[{index}]"), ball.bounds()).id(ball.id).label(&ball.name)
        });
        window.pick(ui, balls);
        window.show(ui, &mut console, &mut arena);
        convar_egui::show_watches(ui, &console);
        ui.request_repaint();
    })
}
