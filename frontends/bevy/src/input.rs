//! Bevy's input, for binds and for the line editor.

use bevy::input::InputSystems;
use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollPixelsPerLine, MouseScrollUnit, MouseWheel};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use convar::editor::{Editor, Event, Key, Modifiers};
use convar::{Console, State};

use crate::access::with_shell;
use crate::capture::capture_input;
use crate::{ConsoleOpen, keys};

const MAX_CLICKS: usize = 32;

pub(crate) fn plugin(app: &mut App) {
    // A server has no `InputPlugin` to add them.
    app.add_message::<KeyboardInput>()
        .add_message::<KeyboardFocusLost>()
        .add_message::<MouseButtonInput>()
        .add_message::<MouseWheel>()
        .init_resource::<MouseScrollPixelsPerLine>()
        .init_resource::<Translator>()
        .add_systems(PreUpdate, (translate, deliver).chain().after(InputSystems));
}

#[derive(Resource, Default)]
struct Translator {
    events: Vec<Event<'static>>,
    /// `ButtonInput` knows only how a frame ends, and a chord may begin and end within one.
    down: HashSet<KeyCode>,
    /// Scrolling that is short of a whole click.
    scrolled: f32,
    was_open: bool,
}

impl Translator {
    fn modifiers(&self) -> Modifiers {
        self.down.iter().copied().map(keys::modifier).collect()
    }

    fn button(&mut self, key: Key, is_pressed: bool) {
        let chord = key.with(self.modifiers());
        self.events.push(if is_pressed { Event::Press(chord) } else { Event::Release(key) });
    }

    fn keyboard(&mut self, input: &KeyboardInput) {
        let (is_pressed, modifiers) = (input.state.is_pressed(), self.modifiers());
        match keys::key(input.key_code) {
            Some(key) if input.repeat => self.events.push(Event::Repeat(key.with(modifiers))),
            Some(key) => self.button(key, is_pressed),
            None => {}
        }
        if !is_pressed {
            self.down.remove(&input.key_code);
            return;
        }
        self.down.insert(input.key_code);
        // Ctrl with Alt is AltGr, which types.
        let is_shortcut = modifiers.intersects(Modifiers::CTRL | Modifiers::SUPER)
            && !modifiers.contains(Modifiers::ALT);
        let text = input.text.as_deref().filter(|_| !is_shortcut).unwrap_or_default();
        self.events.extend(text.chars().map(Event::Text));
    }

    fn wheel(&mut self, wheel: &MouseWheel, pixels_per_line: MouseScrollPixelsPerLine) {
        let is_in_lines = wheel.unit == MouseScrollUnit::Line;
        let clicks = self.scrolled + if is_in_lines { wheel.y } else { wheel.y / pixels_per_line };
        self.scrolled = if clicks.is_finite() { clicks.fract() } else { 0.0 };
        let key = if clicks > 0.0 { Key::WheelUp } else { Key::WheelDown };
        for _ in 0..(clicks.abs() as usize).min(MAX_CLICKS) {
            self.button(key, true);
            self.button(key, false);
        }
    }
}

fn translate(
    mut translator: ResMut<Translator>,
    mut keyboard: MessageReader<KeyboardInput>,
    mut buttons: MessageReader<MouseButtonInput>,
    mut wheel: MessageReader<MouseWheel>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    pixels_per_line: Res<MouseScrollPixelsPerLine>,
) {
    keyboard.read().for_each(|input| translator.keyboard(input));
    for input in buttons.read() {
        if let Some(key) = keys::mouse_button(input.button) {
            translator.button(key, input.state.is_pressed());
        }
    }
    wheel.read().for_each(|input| translator.wheel(input, *pixels_per_line));
    if focus_lost.read().count() > 0 {
        translator.down.clear();
        translator.events.push(Event::FocusLost);
    }
}

fn deliver(world: &mut World) {
    let is_open = world.get_resource_or_init::<ConsoleOpen>().0;
    let mut translator = world.get_resource_or_init::<Translator>();
    let is_toggled = std::mem::replace(&mut translator.was_open, is_open) != is_open;
    let events = std::mem::take(&mut translator.events);
    if events.is_empty() && !is_toggled {
        return;
    }
    let mut is_captured = false;
    let ends_open = with_shell(world, |shell, state| match &mut shell.editor {
        Some(editor) => {
            let ends_open = edit(editor, &mut shell.console, state, is_open, events);
            is_captured = is_open || ends_open;
            ends_open
        }
        None => run_binds(&mut shell.console, state, is_open, events),
    });
    if is_captured {
        capture_input(world);
    }
    // Unless a key toggled it, what a command has just written there stands.
    if ends_open.is_ok_and(|ends_open| ends_open != is_open) {
        world.get_resource_or_init::<ConsoleOpen>().0 = !is_open;
    }
}

/// Returns whether the console is open afterwards.
fn edit(
    editor: &mut Editor,
    console: &mut Console,
    state: &mut impl State,
    is_open: bool,
    events: Vec<Event>,
) -> bool {
    editor.set_open(console, state, is_open);
    for mut event in events {
        if let Event::Press(chord) = &mut event
            && chord.key == Key::Other("kp_enter")
            && editor.is_open()
        {
            chord.key = Key::Enter;
        }
        editor.handle(console, state, event);
    }
    editor.is_open()
}

/// [`edit`] for an app with no drop-down console, where no key opens one.
fn run_binds(
    console: &mut Console,
    state: &mut impl State,
    is_open: bool,
    events: Vec<Event>,
) -> bool {
    if is_open {
        console.release_keys(state);
        return true;
    }
    for event in events {
        match event {
            Event::Press(chord) => drop(console.key_down(state, &chord.to_string())),
            Event::Release(key) => console.key_up(state, &key.to_string()),
            Event::FocusLost => console.release_keys(state),
            _ => {}
        }
    }
    false
}
