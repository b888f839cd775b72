//! Ties the game and its console to the page. `docs/platforms.md` says how to build and serve it.

mod game;
mod storage;

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;
use std::time::Duration;

use convar::{Config, Console, Level};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlInputElement, KeyboardEvent, Window};

const FRAME: Duration = Duration::from_millis(16);

struct App {
    console: Console,
    ball: game::Ball,
}

impl App {
    fn new() -> Self {
        let (mut console, mut ball) = (Console::new(), game::Ball::default());
        // The standard library has no clock here, and timers and autosave need one.
        console.set_clock(|| {
            let milliseconds = window().performance().unwrap_throw().now();
            Duration::from_secs_f64(milliseconds / 1e3)
        });
        let config = Config::in_folder("ball")
            .storage(storage::LocalStorage)
            .autosave(Some(Duration::from_millis(500)));
        // The log shows what the report holds.
        let _ = console.load(&mut ball, config);
        let names: Vec<_> = convar::variables().map(|variable| variable.name()).collect();
        console.print(Level::Info, format_args!("linked: {}", names.join(", ")));
        Self { console, ball }
    }

    fn frame(&mut self) {
        self.ball.update(FRAME.as_secs_f32());
        self.console.tick(&mut self.ball);
        element("ball").set_attribute("style", &self.ball.style()).unwrap_throw();
        show("watches", self.console.watches().iter());
        show("log", self.console.log());
    }

    fn key_down(&mut self, event: &KeyboardEvent) {
        if event.key() == "Enter" {
            let input: HtmlInputElement = element("line").unchecked_into();
            let _ = self.console.submit(&mut self.ball, &input.value());
            input.set_value("");
        }
    }
}

fn window() -> Window {
    web_sys::window().unwrap_throw()
}

fn element(id: &str) -> Element {
    window().document().and_then(|page| page.get_element_by_id(id)).unwrap_throw()
}

/// Leaves unchanged text alone, so that it can be selected.
fn show(id: &str, lines: impl Iterator<Item = impl Display>) {
    let (element, text) = (element(id), lines.map(|line| format!("{line}\n")).collect::<String>());
    if element.text_content().as_ref() != Some(&text) {
        element.set_text_content(Some(&text));
    }
}

fn main() -> Result<(), JsValue> {
    let app = Rc::new(RefCell::new(App::new()));
    let typed_into = Rc::clone(&app);
    let key_down = Closure::<dyn Fn(KeyboardEvent)>::new(move |event| {
        typed_into.borrow_mut().key_down(&event);
    });
    let frame = Closure::<dyn Fn()>::new(move || app.borrow_mut().frame());
    element("line")
        .add_event_listener_with_callback("keydown", key_down.into_js_value().unchecked_ref())?;
    window().set_interval_with_callback_and_timeout_and_arguments_0(
        frame.into_js_value().unchecked_ref(),
        FRAME.as_millis() as i32,
    )?;
    Ok(())
}
