//! The cost of one frame of the Variables tab, from input to triangles: `cargo bench`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use convar::{Color8, Console};
use convar_egui::{ConsoleUi, Tab};
use egui::{Context, Event, Pos2, RawInput, Rect, vec2};

const FRAMES: usize = 1_000;

fn declare(number: usize) -> convar::Result<()> {
    let name = format!("group{}.value{number}", number / 50);
    match number % 5 {
        0 => convar::declare(&name, number as f32).map(drop),
        1 => convar::declare(&name, true).map(drop),
        2 => convar::declare(&name, format!("text {number}")).map(drop),
        3 => convar::declare(&name, [1.0f32, 2.0, number as f32]).map(drop),
        _ => convar::declare(&name, Color8::new(10, 20, number as u8, 255)).map(drop),
    }
}

/// The times of frames in an 800 × 600 panel, in order, while it scrolls by `scroll` points in each.
fn frames(scroll: f32) -> Vec<Duration> {
    let (ctx, mut console, mut tabs) = (Context::default(), Console::new(), ConsoleUi::default());
    tabs.tab = Tab::Variables;
    let screen = Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0));
    let frame = |_| {
        let wheel = Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -scroll),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: egui::Modifiers::NONE,
        };
        let events = vec![Event::PointerMoved(screen.center()), wheel];
        let input = RawInput { screen_rect: Some(screen), events, ..Default::default() };
        let start = Instant::now();
        let mut output = ctx.run_ui(input, |ui| tabs.ui(ui, &mut console, &mut ()));
        output.textures_delta.clear();
        black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed()
    };
    (0..FRAMES).map(frame).collect()
}

fn main() -> convar::Result<()> {
    let mut declared = 0;
    for count in [10, 1_000, 10_000, 100_000] {
        (std::mem::replace(&mut declared, count)..count).try_for_each(declare)?;
        for (name, scroll) in [("still", 0.0), ("scrolling", 20.0)] {
            let mut times = frames(scroll);
            let first = times[0];
            times.sort();
            let (median, slow) = (times[FRAMES / 2], times[FRAMES * 99 / 100]);
            println!(
                "{count:>7} variables, {name:<9}  median {median:.1?}  p99 {slow:.1?}  first {first:.1?}"
            );
        }
    }
    Ok(())
}
