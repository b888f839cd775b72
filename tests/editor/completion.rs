use crate::*;

#[test]
fn tab_accepts_the_suggestion_and_then_goes_through_the_candidates() {
    let mut desk = Desk::open();
    desk.type_text("get gr");
    assert_eq!(desk.editor.suggestion(), "avity");
    desk.expect(Key::Tab, "get gravity|");
    assert_eq!((desk.editor.suggestion(), desk.editor.selected()), ("", Some(0)));
    desk.expect(Key::Tab, "get grip|");
    desk.expect(Key::Tab, "get gravity|");
    desk.expect(shift(Key::Tab), "get grip|");
}

#[test]
fn candidates_have_values_and_help() {
    let mut desk = Desk::open();
    desk.type_text("grav");
    let [gravity] = desk.editor.candidates() else { panic!("{:?}", desk.editor.candidates()) };
    assert_eq!((gravity.value.as_deref(), &*gravity.help), (Some("9.81"), "Downward pull."));
}

#[test]
fn completing_in_the_middle_keeps_the_rest() {
    let mut desk = Desk::open();
    desk.type_text("gri 2");
    desk.editor.set_cursor(3);
    desk.expect(Key::Tab, "grip| 2");
}

#[test]
fn narrowing_the_candidates_finds_what_a_fresh_search_would() {
    let mut desk = Desk::open();
    desk.game.scores.insert("ada".into(), 1);
    let line = "watch cell.x; hp = GRavity+grip; bind w \"toggle walking\"; get scores[\"ada\"]";
    for c in line.chars() {
        desk.send(Event::Text(c));
        let fresh = desk.console.complete(&desk.game, desk.editor.line(), desk.editor.cursor());
        assert_eq!(desk.editor.candidates(), fresh, "{}", desk.shown());
    }
}
