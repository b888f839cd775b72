use convar_egui::Tab;
use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::host::{GRAVITY, Player, SV_PASSWORD, Screen, open};

fn at_prompt() -> Screen {
    let mut screen = open(Tab::Console);
    screen.press("Console");
    screen
}

fn prompt(screen: &Screen) -> String {
    screen.get_by_label("command").value().unwrap_or_default()
}

fn submit(screen: &mut Screen, line: &str) {
    screen.type_text(line);
    screen.key(Key::Enter);
}

/// The key and its character come in one frame, as they do from a window.
fn backtick(screen: &mut Screen) {
    let (key, modifiers) = (Key::Backtick, Modifiers::NONE);
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    screen.input_mut().events.extend([event(true), Event::Text("`".into()), event(false)]);
    screen.settle();
}

#[test]
fn a_line_runs_and_the_prompt_keeps_the_focus() {
    let mut screen = at_prompt();
    submit(&mut screen, "gravity *= 2");
    submit(&mut screen, "gravity += 1");
    assert_eq!((GRAVITY.get(), prompt(&screen).as_str()), (21.0, ""));
    assert!(screen.text().contains("gravity = 21"));
}

#[test]
fn the_filter_narrows_the_log() {
    let mut screen = at_prompt();
    submit(&mut screen, "echo apples; echo pears; gravity 500");
    screen.get_by_label("Problems only").click();
    screen.settle();
    assert!(screen.text().contains("500") && !screen.text().contains("pears"));
    screen.get_by_label("Problems only").click();
    screen.line("clear; echo apples; echo pears");
    screen.enter(Role::TextInput, "filter log", "APP");
    assert!(screen.text().contains("apples") && !screen.text().contains("pears"));
}

#[test]
fn the_popup_shows_values_and_tab_takes_the_chosen_word() {
    let mut screen = at_prompt();
    screen.type_text("echo é; set r_");
    assert!(screen.text().contains("r_shadows = false"));
    screen.key(Key::ArrowDown);
    screen.key(Key::Tab);
    assert_eq!(prompt(&screen), "echo é; set r_fog");
}

#[test]
fn arrows_go_through_the_history_and_back_to_the_unfinished_line() {
    let mut screen = at_prompt();
    submit(&mut screen, "get r_");
    submit(&mut screen, "echo two");
    screen.type_text("echo thr");
    let lines =
        [Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::ArrowDown, Key::ArrowDown].map(|key| {
            screen.key(key);
            prompt(&screen)
        });
    assert_eq!(lines, ["echo two", "get r_", "get r_", "echo two", "echo thr"]);
}

#[test]
fn the_toggle_key_opens_and_closes_and_types_nothing() {
    let mut screen = open(Tab::Console);
    backtick(&mut screen);
    assert!(!screen.state().window.open);
    backtick(&mut screen);
    assert!(screen.get_by_label("command").is_focused());
    assert_eq!(prompt(&screen), "");
    backtick(&mut screen);
    assert!(!screen.state().window.open);
}

#[test]
fn an_open_console_leaves_the_focus_with_the_game() {
    let mut screen = open(Tab::Console);
    assert!(!screen.get_by_label("command").is_focused());
    screen.get_by_label("chat").click();
    screen.line("echo news");
    screen.type_text("hi");
    backtick(&mut screen);
    assert_eq!(screen.state().chat, "hi`");
    assert!(screen.state().window.open);
}

#[test]
fn a_secret_is_masked_while_it_is_typed_and_afterwards() {
    let mut screen = at_prompt();
    screen.type_text("sv_password hunter2");
    assert!(screen.text().contains("sv_password *******") && !screen.text().contains("hunter2"));
    screen.key(Key::Enter);
    assert_eq!(*SV_PASSWORD.read(), "hunter2");
    screen.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    screen.settle();
    assert_eq!(prompt(&screen), "");
    screen.key(Key::ArrowUp);
    assert!(!screen.text().contains("hunter2"));
}

#[test]
fn watches_have_plots_and_can_be_ended() {
    let mut screen = open(Tab::Watches);
    screen.line("watch frame; watch nickname; watch bots[0].size");
    screen.line("bots[0].size 3e38");
    assert!(screen.query_by_label("plot of frame").is_some());
    assert!(screen.text().contains("nickname = player"));
    assert!(screen.text().contains("from 100 to 3"));
    screen.press("unwatch frame");
    assert!(screen.query_by_label("plot of frame").is_none());
    assert_eq!(screen.state().console.watches().len(), 2);
}
