//! An app with a few reflected types, and ways to play it.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use convar::{TestGuard, console_field};
use convar_bevy::{ConsoleWorldExt, ConvarPlugin};

console_field! {
    /// Downward pull.
    #[console(range = 0.0..=100.0, archive)]
    pub static GRAVITY: f32 = 10.0;
    #[console(secret)]
    pub static PASSWORD: String = "";
}

#[derive(Resource, Reflect, Default)]
pub struct Score {
    pub points: u32,
}

#[derive(Component, Reflect)]
pub struct Health {
    pub current: i32,
}

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    app: App,
    _guard: TestGuard,
}

impl Game {
    pub fn new() -> Self {
        Self::with(ConvarPlugin::default())
    }

    pub fn with(plugin: ConvarPlugin) -> Self {
        let (_guard, mut app) = (convar::test_guard(), App::new());
        app.add_plugins((MinimalPlugins, InputPlugin, plugin)).init_resource::<Score>();
        app.register_type::<Score>().register_type::<Health>().register_type::<Name>();
        Self { app, _guard }
    }

    pub fn spawn(&mut self, name: &'static str, current: i32) -> Entity {
        self.world_mut().spawn((Name::new(name), Health { current })).id()
    }

    #[track_caller]
    pub fn line(&mut self, line: &str) -> String {
        self.world_mut().run_console(line).unwrap()
    }

    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        self.world_mut().run_console(line).unwrap_err().to_string()
    }

    pub fn log(&mut self) -> String {
        let lines =
            |console: &convar::Console| console.log().map(|line| format!("{line}\n")).collect();
        self.world_mut().with_console(|console, _| lines(console)).unwrap()
    }

    pub fn health(&self, entity: Entity) -> i32 {
        self.world().get::<Health>(entity).unwrap().current
    }

    pub fn points(&self) -> u32 {
        self.world().resource::<Score>().points
    }

    pub fn key(&mut self, key_code: KeyCode, state: ButtonState, text: Option<&str>, repeat: bool) {
        let (logical_key, window, text) =
            (Key::Dead(None), Entity::PLACEHOLDER, text.map(Into::into));
        self.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat,
            window,
        });
    }

    pub fn hold(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed, None, false);
        self.update();
    }

    /// Presses the keys and lets go of them, all in one frame.
    pub fn tap(&mut self, keys: &[KeyCode]) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            keys.iter().for_each(|key| self.key(*key, state, None, false));
        }
        self.update();
    }
}
