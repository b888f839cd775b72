//! A terminal spaceship game, to be tuned while it runs: `cargo run -p shooter`, then press `` ` ``.
//!
//! `settings` declares the variables, `game` the state, `commands` the commands and `options` the
//! options screen. This file is all the wiring that they need.

mod bots;
mod commands;
mod game;
mod options;
mod settings;
#[cfg(test)]
mod tests;
mod view;

use std::error::Error;
use std::io;
use std::time::{Duration, Instant};

use convar::{Config, Console, Level};
use convar_terminal::crossterm::event::{self, Event, KeyModifiers};
use convar_terminal::{DropDown, Screen, WatchPanel};

use crate::bots::Minds;
use crate::game::{Game, Phase};
use crate::options::OptionsScreen;
use crate::settings::{CONSOLE_PAUSES, COUNT, FRAME_RATE};
use crate::view::Layout;

/// After a stall the game goes on from where it was, and does not leap ahead.
const LONGEST_STEP: Duration = Duration::from_millis(100);

const WELCOME: &str = "\
Try these. `list` shows every variable, and `help` the commands.
  freeze player.hp 77; watch player.hp      color.laser cyan
  bot.move_every 50ms                       debug_draw aim|strategy
  maze; why ship.speed                      followmouse player.pos
  spawn 4 both                              destroy bots
  ship.speed 30; diff; bake                 record run";

fn main() -> Result<(), Box<dyn Error>> {
    let (mut game, mut console) = (Game::new(), Console::new());
    console.print(Level::Info, WELCOME);
    // Until the mouse moves, `followmouse` leaves the ship where it is.
    console.set_pointer([game.player.pos.x as f32, game.player.pos.y as f32]);
    let config = Config::for_app("convar-shooter")
        .base_text("default.cfg", include_str!("../assets/default.cfg"))
        .base_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"))
        .args(std::env::args().skip(1))
        .hot_reload()
        .watch_source();
    let report = console.load(&mut game, config);
    game.spawn(COUNT.get().into(), None);

    let mut drop_down = DropDown::new();
    // The problems are in the log, and the player should see them.
    drop_down.editor().set_open(&mut console, &mut game, !report.is_empty());
    let played = play(&mut game, &mut console, &mut drop_down);
    console.save()?;
    Ok(played?)
}

fn play(game: &mut Game, console: &mut Console, drop_down: &mut DropDown) -> io::Result<()> {
    let (mut screen, mut minds) = (Screen::new()?, Minds::new());
    let (mut layout, mut last_frame) = (Layout::of(Default::default()), Instant::now());
    let mut options = None::<OptionsScreen>;
    while !game.controls.quit {
        let frame_time = Duration::from_secs(1) / FRAME_RATE.get();
        // Input is read even when drawing has taken the whole frame, but a flood of it ends too.
        let reading = Instant::now();
        while reading.elapsed() < frame_time
            && event::poll(frame_time.saturating_sub(last_frame.elapsed()))?
        {
            let event = event::read()?;
            if let Event::Mouse(mouse) = event {
                console.set_pointer(layout.on_map(mouse.column, mouse.row));
            }
            // A chord such as Ctrl+C still reaches its bind.
            let key =
                event.as_key_event().filter(|key| !key.modifiers.contains(KeyModifiers::CONTROL));
            match (&mut options, key) {
                (Some(_), Some(key)) if key.is_release() => {}
                (Some(_), Some(key)) => {
                    drop(options.take_if(|screen| !screen.handle_key(console, key.code)))
                }
                _ => _ = drop_down.handle(console, game, &event),
            }
            if std::mem::take(&mut game.controls.options) {
                drop_down.editor().set_open(console, game, false);
                console.release_keys(game);
                options = Some(OptionsScreen::default());
            }
        }

        let elapsed =
            std::mem::replace(&mut last_frame, Instant::now()).elapsed().min(LONGEST_STEP);
        if options.is_none() && !(drop_down.is_open() && CONSOLE_PAUSES.get()) {
            if game.phase == Phase::Playing {
                minds.update(game, elapsed)?;
            }
            game.update(elapsed);
        }
        drop_down.tick(console, game, elapsed);
        console.tick(game);

        if let Some(text) = drop_down.editor().take_copied() {
            screen.copy(&text)?;
        }
        screen.draw(|frame| {
            layout = Layout::of(frame.area());
            view::draw(game, layout, frame.buffer_mut());
            let watches = layout.watches(drop_down.is_open());
            frame.render_widget(WatchPanel::new(console.watches()), watches);
            drop_down.set_height(layout.console_height());
            drop_down.draw(frame, frame.area(), console);
            if let Some(options) = &options {
                options.draw(console.get_trial_remaining(), frame.area(), frame.buffer_mut());
            }
            view::apply_display_mode(frame.buffer_mut());
        })?;
    }
    Ok(())
}
