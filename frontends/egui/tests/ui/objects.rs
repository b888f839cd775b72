use convar_egui::Tab;
use egui::Role;
use egui_kittest::kittest::Queryable;

use crate::host::{Player, open};

#[test]
fn the_tree_opens_and_edits_live_state() {
    let mut screen = open(Tab::Objects);
    screen.press("expand bots");
    screen.press("expand bots[1]");
    screen.enter(Role::SpinButton, "bots[1].hp", "bots[0].hp + 1");
    assert_eq!(screen.state().game.bots[1].hp, 6);
    assert!(screen.text().contains("bots[1].token") && !screen.text().contains("swordfish"));
}

#[test]
fn typing_outlasts_a_value_that_changes_each_frame() {
    let mut screen = open(Tab::Objects);
    screen.enter(Role::SpinButton, "frame", "5000");
    assert!((5000..5010).contains(&screen.state().game.frame));
}

#[test]
fn a_search_lists_places_with_their_editors() {
    let mut screen = open(Tab::Objects);
    screen.enter(Role::TextInput, "search objects", "bots[*].hp < 10");
    assert!(screen.text().contains("2 found") && !screen.text().contains("bots[1].hp"));
    screen.enter(Role::SpinButton, "bots[2].hp", "70");
    assert_eq!(screen.state().game.bots[2].hp, 70);
    screen.enter(Role::TextInput, "search objects", "frame < 10");
    assert!(screen.text().contains("the condition has no `*`"));
}

#[test]
fn a_long_list_comes_in_pages() {
    let mut screen = open(Tab::Objects);
    screen.press("expand samples");
    let scroll_to_end = |screen: &mut crate::host::Screen| {
        screen.hover_at([200.0, 200.0].into());
        screen.event(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: [0.0, -1e5].into(),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: egui::Modifiers::NONE,
        });
        screen.run_steps(10);
    };
    scroll_to_end(&mut screen);
    assert!(screen.text().contains("samples[199]") && !screen.text().contains("samples[200]"));
    screen.press("show more");
    scroll_to_end(&mut screen);
    assert!(screen.text().contains("samples[249]") && !screen.text().contains("show more"));
}

#[test]
fn a_freeze_made_in_one_tab_shows_in_another() {
    let mut screen = open(Tab::Console);
    screen.enter(Role::TextInput, "command", "freeze frame 7");
    screen.press("Objects");
    assert_eq!(screen.widget(Role::SpinButton, "frame").value().unwrap(), "7");
    screen.press("unfreeze frame");
    assert!(screen.state().game.frame > 7 && screen.query_by_label("freeze frame").is_some());
}
