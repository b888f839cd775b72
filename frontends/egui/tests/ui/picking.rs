use convar_egui::Tab;
use egui::PointerButton::{Primary, Secondary};
use egui::{Role, Vec2};

use crate::host::{BOTS_AT, Player, Screen, open};

fn picking() -> Screen {
    let mut screen = open(Tab::Inspector);
    screen.press("Pick");
    assert!(screen.state().window.is_picking());
    screen
}

#[test]
fn a_click_selects_the_smallest_then_topmost_and_misses_the_game() {
    for (offset, path) in [(0.0, "bots[2]"), (20.0, "bots[3]"), (45.0, "bots[0]")] {
        let mut screen = picking();
        screen.click_at(Primary, BOTS_AT + Vec2::X * offset);
        assert_eq!((screen.state().window.selection(), screen.state().clicks), (Some(path), 0));
        screen.click_at(Primary, BOTS_AT);
        assert_eq!(screen.state().clicks, 1);
    }
}

#[test]
fn a_right_click_cancels_and_a_click_on_nothing_does_not() {
    let mut screen = picking();
    screen.click_at(Primary, BOTS_AT + Vec2::X * 100.0);
    assert!(screen.state().window.is_picking());
    screen.click_at(Secondary, BOTS_AT);
    let host = screen.state();
    assert_eq!((host.window.is_picking(), host.window.selection(), host.clicks), (false, None, 0));
}

#[test]
fn the_window_stays_usable_in_pick_mode() {
    let mut screen = picking();
    screen.click_at(Primary, BOTS_AT + Vec2::X * 100.0);
    screen.press("Pick");
    assert!(!screen.state().window.is_picking());
}

#[test]
fn the_selection_follows_its_object_until_that_is_gone() {
    let mut screen = picking();
    screen.click_at(Primary, BOTS_AT);
    screen.line("destroy bots[0]");
    screen.enter(Role::SpinButton, "bots[1].hp", "33");
    assert_eq!(screen.state().game.bots[1].id, 3);
    assert_eq!(screen.state().game.bots[1].hp, 33);
    screen.press("Console");
    assert!(screen.text().contains("bot (bots[1])"), "the outline has its label");
    screen.line("destroy bots[1]");
    assert_eq!(screen.state().window.selection(), None);
}
