//! The drop-down console and the watch panel: keys in, screens out.

#![cfg(feature = "screen")]

use std::time::Duration;

use convar::{Console, Inspect, Level, console_field};
use convar_terminal::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use convar_terminal::ratatui::Terminal;
use convar_terminal::ratatui::backend::TestBackend;
use convar_terminal::ratatui::style::{Color, Modifier};
use convar_terminal::{DropDown, WatchPanel};
use insta::assert_snapshot;

console_field! {
    /// Downward pull.
    #[console(range = 0.0..=100.0)]
    static GRAVITY: f32 = 9.81;

    /// How hard tyres hold.
    static GRIP: f32 = 1.0;

    #[console(secret)]
    static PASSWORD: String = "";
}

#[derive(Default, Inspect)]
struct Game {
    hp: i32,
    name: String,
    bots: Vec<i32>,
    walking: bool,
}

#[derive(Default)]
struct App {
    game: Game,
    console: Console,
    drop_down: DropDown,
}

impl App {
    fn after(keys: &str) -> Self {
        let mut app = Self::default();
        app.keys(keys);
        app
    }

    fn keys(&mut self, keys: &str) {
        keys.chars()
            .for_each(|c| self.send(if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) }));
    }

    fn send(&mut self, key: impl Into<KeyEvent>) {
        self.drop_down.handle(&mut self.console, &mut self.game, &Event::Key(key.into()));
    }

    fn wait(&mut self, millis: u64) {
        self.drop_down.tick(&mut self.console, &mut self.game, Duration::from_millis(millis));
    }

    fn screen(&mut self, width: u16, height: u16) -> TestBackend {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let drawn = terminal.draw(|frame| {
            frame.render_widget(WatchPanel::new(self.console.watches()), frame.area());
            self.drop_down.draw(frame, frame.area(), &self.console);
        });
        drawn.unwrap();
        terminal.backend().clone()
    }
}

#[test]
fn an_error_is_marked_and_candidates_show_values_and_help() {
    let screen = App::after("`get grip\ngravity 300\ngr").screen(50, 12);
    assert_snapshot!(screen);
    let cell = |x, y| &screen.buffer()[(x, y)];
    assert_eq!((cell(10, 2).symbol(), cell(10, 2).modifier), ("3", Modifier::UNDERLINED));
    assert_eq!((cell(4, 6).symbol(), cell(4, 6).fg), ("a", Color::DarkGray));
}

#[test]
fn each_level_has_its_colour() {
    let mut app = App::after("`");
    for level in [Level::Input, Level::Info, Level::Warning, Level::Error] {
        app.console.print(level, "text");
    }
    let screen = app.screen(20, 6);
    let colours = [0, 1, 2, 3].map(|y| screen.buffer()[(0, y)].fg);
    assert_eq!(colours, [Color::LightCyan, Color::Reset, Color::LightYellow, Color::LightRed]);
}

#[test]
fn page_up_shows_the_lines_before() {
    let mut app = App::after("`");
    (1..=30).for_each(|number| app.console.print(Level::Info, number));
    app.screen(30, 8);
    app.send(KeyCode::PageUp);
    assert_snapshot!(app.screen(30, 8));
}

#[test]
fn a_search_shows_its_query_and_its_match() {
    let mut app = App::after("`echo one\necho two\n");
    app.send(KeyEvent::new(KeyCode::Char('r'), KeyModifiers::CONTROL));
    app.keys("on");
    assert_snapshot!(app.screen(30, 6));
}

#[test]
fn wide_text_wraps_in_the_log_and_scrolls_in_the_line() {
    let mut screen = App::after("`echo 日本語のテキストです\necho 日本語のテキスト").screen(15, 8);
    assert_snapshot!(screen);
    screen.assert_cursor_position((14, 6));
}

#[test]
fn watches_stay_when_the_console_closes() {
    let mut app = App::after("`watch hp; watch name; watch bots[0]\n`");
    app.game.name = "\x1b[2J".into();
    for hp in 1..16 {
        app.game.hp = hp;
        app.console.tick(&mut app.game);
    }
    assert_snapshot!(app.screen(30, 7));
}

#[test]
fn the_cursor_is_on_the_screen_in_a_window_of_any_size() {
    let mut app = App::after("`watch hp; watch name\ngravity 300 日本\n");
    (0..20).for_each(|_| app.send(KeyCode::Tab));
    for (width, height) in (0..14).flat_map(|width| (0..14).map(move |height| (width, height))) {
        let screen = app.screen(width, height);
        let area = screen.buffer().area;
        assert!(area.is_empty() || area.contains(screen.cursor_position()), "{area}");
    }
}

fn walker() -> App {
    App::after("`alias +walk \"walking 1\"; alias -walk \"walking 0\"; bind w +walk\n`")
}

#[test]
fn without_releases_a_key_is_held_while_it_repeats() {
    let mut app = walker();
    for _ in 0..10 {
        app.keys("w");
        app.wait(40);
        assert!(app.game.walking);
    }
    app.wait(100);
    assert!(!app.game.walking);
}

#[test]
fn with_releases_a_key_is_held_until_it_goes_up() {
    let release = KeyEvent { kind: KeyEventKind::Release, ..KeyCode::Char('w').into() };
    let mut app = walker();
    app.send(release);
    app.keys("w");
    app.wait(5_000);
    assert!(app.game.walking);
    app.send(release);
    assert!(!app.game.walking);
}

#[test]
fn a_capital_letter_counts_as_shift_in_a_chord() {
    let mut app = App::after("`bind ctrl+shift+h \"hp 100\"\n`");
    app.send(KeyEvent::new(KeyCode::Char('H'), KeyModifiers::CONTROL));
    assert_eq!(app.game.hp, 100);
}

#[test]
fn secret_is_masked_in_the_line_the_candidates_and_the_search() {
    let mut app = App::after("`password 日Z;grav");
    let mut screen = app.screen(50, 12);
    let text = screen.to_string();
    assert!(text.contains("> password ******* ") && !text.contains("grav"), "{text}");
    screen.assert_cursor_position((18, 6));

    app.send(KeyEvent::new(KeyCode::Char('r'), KeyModifiers::CONTROL));
    app.keys("password ZZ");
    let text = app.screen(50, 12).to_string();
    assert!(text.contains("password **) password *******") && !text.contains('Z'), "{text}");
}
