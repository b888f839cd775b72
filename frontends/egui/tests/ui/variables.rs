use convar_egui::Tab;
use egui::{Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::host::*;

#[test]
fn a_checkbox_flag_boxes_and_a_choice_list_write() {
    let mut screen = open(Tab::Variables);
    for (role, name) in [
        (Role::CheckBox, "r_shadows"),
        (Role::CheckBox, "r_draw.grid"),
        (Role::ComboBox, "difficulty"),
    ] {
        screen.widget(role, name).click();
        screen.settle();
    }
    screen.press(&DIFFICULTY.choices()[1]);
    assert_eq!((R_SHADOWS.get(), R_DRAW.get(), DIFFICULTY.get()), (true, 2, Difficulty::Hard));
}

#[test]
fn each_drag_is_one_undo_step() {
    let mut screen = open(Tab::Variables);
    screen.line("nickname ada");
    let slider = screen.widget(Role::Slider, "gravity").rect().center();
    screen.drag(slider, 20.0);
    let first = GRAVITY.get();
    screen.drag(slider, 200.0);
    assert!(first > 50.0 && first < 100.0 && GRAVITY.get() == 100.0);
    screen.line("undo");
    assert_eq!(GRAVITY.get(), first);
    screen.line("undo");
    assert_eq!((GRAVITY.get(), NICKNAME.read().as_str()), (10.0, "ada"));
}

#[test]
fn a_slider_reaches_one_percent() {
    let mut screen = open(Tab::Variables);
    screen.drag(screen.widget(Role::Slider, "drops").rect().center(), 200.0);
    assert_eq!(DROPS.get(), 0.01);
}

#[test]
fn a_drag_inside_a_transaction_joins_no_earlier_steps() {
    let mut screen = open(Tab::Variables);
    screen.line("nickname ada; nickname bob; begin");
    screen.drag(screen.widget(Role::Slider, "gravity").rect().center(), 20.0);
    screen.line("rollback; undo");
    assert_eq!((GRAVITY.get(), NICKNAME.read().as_str()), (10.0, "ada"));
}

#[test]
fn a_vector_has_a_drag_for_each_part() {
    let mut screen = open(Tab::Variables);
    screen.drag(screen.widget(Role::SpinButton, "wind[1]").rect().center(), 50.0);
    assert!(WIND.get()[0] == 0.0 && WIND.get()[1] > 1.0);
    screen.line("undo");
    assert_eq!(WIND.get(), [0.0, 0.0]);
}

#[test]
fn the_colour_picker_keeps_the_digits_of_what_it_leaves_alone() {
    let mut screen = open(Tab::Variables);
    let swatch = screen.widget(Role::ColorWell, "r_fog");
    swatch.click();
    screen.settle();
    assert!(R_FOG.is_default());
    let popup = screen.ctx.memory(|memory| {
        let layer = memory.layer_ids().find(|layer| layer.order == egui::Order::Foreground);
        memory.area_rect(layer.unwrap().id).unwrap()
    });
    screen.drag(popup.center(), 30.0);
    assert!(!R_FOG.is_default() && R_FOG.get().a == 0.123);
    screen.line("undo");
    assert!(R_FOG.is_default());
}

#[test]
fn a_number_takes_an_expression_and_evaluates_it_once() {
    let mut screen = open(Tab::Variables);
    screen.enter(Role::SpinButton, "gravity", "gravity * 2 + 1");
    assert_eq!(GRAVITY.get(), 21.0);
}

#[test]
fn bad_text_changes_nothing_and_says_why() {
    let mut screen = open(Tab::Variables);
    for (text, reason) in [("500", "100"), ("heavy", "expected"), ("1; r_shadows 1", "expected")] {
        screen.enter(Role::SpinButton, "gravity", text);
        let shown = screen.text();
        assert!(shown.lines().any(|line| line.contains("gravity") && line.contains(reason)));
        assert_eq!((GRAVITY.get(), R_SHADOWS.get()), (10.0, false));
    }
}

#[test]
fn text_is_stored_as_typed_and_escape_drops_it() {
    let mut screen = open(Tab::Variables);
    let text = r#"a "b"; gravity 1 // c"#;
    screen.enter(Role::TextInput, "nickname", text);
    screen.widget(Role::TextInput, "nickname").click();
    screen.settle();
    screen.type_text("more");
    screen.key(Key::Escape);
    assert_eq!((NICKNAME.read().as_str(), GRAVITY.get()), (text, 10.0));
}

#[test]
fn rows_are_marked() {
    let mut screen = open(Tab::Variables);
    let marks = |screen: &Screen| {
        ["changed", "pending", "read-only", "secret"]
            .map(|mark| screen.query_all_by_label(mark).count())
    };
    assert_eq!(marks(&screen), [0, 0, 1, 1]);
    screen.line("gravity 1");
    screen.press("expand r");
    screen.enter(Role::SpinButton, "sv_slots", "16");
    assert_eq!((marks(&screen), SV_SLOTS.get()), ([1, 1, 1, 1], 8));
    assert_eq!(screen.widget(Role::SpinButton, "sv_slots").value().unwrap(), "16");
    assert!(screen.widget(Role::SpinButton, "sv_protocol").accesskit_node().is_disabled());
    assert_eq!(SV_PROTOCOL.get(), 3);
}

#[test]
fn a_secret_can_be_replaced_but_never_seen() {
    let mut screen = open(Tab::Variables);
    screen.widget(Role::PasswordInput, "sv_password").scroll_to_me();
    screen.run_steps(8);
    screen.widget(Role::PasswordInput, "sv_password").click();
    screen.settle();
    screen.type_text("hunter2");
    assert!(!screen.text().contains("hunter2") && !screen.text().contains("swordfish"));
    screen.key(Key::Enter);
    assert_eq!(*SV_PASSWORD.read(), "hunter2");
    screen.press("Console");
    assert!(!screen.text().contains("hunter2"));
}

#[test]
fn a_row_resets_watches_and_freezes() {
    let mut screen = open(Tab::Variables);
    screen.line("gravity 1");
    screen.press("reset gravity");
    screen.press("watch gravity");
    screen.press("freeze gravity");
    GRAVITY.set(3.0).unwrap();
    screen.settle();
    assert!(screen.text().contains("gravity = 10"));
    screen.press("unfreeze gravity");
    screen.press("unwatch gravity");
    assert_eq!(screen.line("frozen; watch"), "");
}

#[test]
fn help_is_the_tooltip() {
    let mut screen = open(Tab::Variables);
    screen.hover_at(screen.widget(Role::Label, "gravity").rect().center());
    screen.run_steps(8);
    assert!(screen.text().contains("Downward pull."));
}

#[test]
fn groups_close_and_the_search_reads_help() {
    let mut screen = open(Tab::Variables);
    screen.press("expand r");
    assert!(!screen.text().contains("r_shadows") && screen.text().contains("sv_slots"));
    screen.enter(Role::TextInput, "search variables", "PULL down");
    assert!(screen.text().contains("gravity") && !screen.text().contains("sv_slots"));
}

#[test]
fn only_visible_rows_are_built_and_late_declarations_show() {
    let mut screen = open(Tab::Variables);
    for number in 0..10_000 {
        convar::declare(&format!("zoo.animal{number}"), number).unwrap();
    }
    screen.enter(Role::TextInput, "search variables", "zoo");
    assert!((10..30).contains(&screen.query_all_by_label_contains("freeze zoo").count()));
    convar::declare("zoo.aardvark", 0).unwrap();
    screen.settle();
    assert!(screen.text().contains("zoo.aardvark"));
}

#[test]
fn a_row_follows_the_label_the_step_and_the_logarithmic_scale() {
    let mut screen = open(Tab::Variables);
    assert!(screen.query_all_by_label("Camera range").next().is_some());
    screen.drag(screen.widget(Role::Slider, "camera").rect().center(), 10.0);
    // On a linear scale, the value would be above 5,000.
    assert!(
        (300..2_000).contains(&CAMERA.get()) && CAMERA.get().is_multiple_of(10),
        "{}",
        CAMERA.get()
    );
}
