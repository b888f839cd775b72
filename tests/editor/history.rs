use crate::*;

fn with_history() -> Desk {
    let mut desk = Desk::open();
    ["gravity 1", "echo two", "gravity 3"].into_iter().for_each(|line| desk.enter(line));
    desk
}

#[test]
fn history_does_not_wrap_and_keeps_the_draft() {
    let mut desk = with_history();
    desk.type_text("draft");
    desk.expect(Key::Down, "draft|");
    desk.expect(Key::Up, "gravity 3|");
    desk.expect(shift(Key::Up), "gravity 1|");
    desk.expect(Key::Up, "gravity 1|");
    desk.expect(Key::Down, "echo two|");
    desk.expect(shift(Key::Down), "draft|");
}

#[test]
fn ctrl_r_finds_older_and_older_matches() {
    let mut desk = with_history();
    desk.press(ctrl('r'));
    desk.type_text("GRAV");
    assert_eq!(desk.editor.line(), "gravity 3");
    desk.expect(ctrl('r'), "gravity 1|");
    desk.expect(ctrl('r'), "gravity 1|");
    let search = desk.editor.search().unwrap();
    assert_eq!((search.query, search.failed), ("GRAV", true));
    desk.press(Key::Enter);
    assert_eq!((GRAVITY.get(), desk.editor.search()), (1.0, None));
}

#[test]
fn escape_cancels_a_search_and_an_arrow_takes_its_match() {
    let mut desk = with_history();
    desk.type_text("draft");
    for (key, shown) in [(Key::Escape, "draft|"), (Key::Left, "echo tw|o")] {
        desk.press(ctrl('r'));
        desk.type_text("two");
        desk.expect(key, shown);
        assert!(desk.editor.is_open() && desk.editor.search().is_none());
    }
}

#[test]
fn a_key_that_the_editor_does_not_know_leaves_a_search_going() {
    let mut desk = with_history();
    desk.press(ctrl('r'));
    desk.type_text("gravity ");
    // A keypad's key, which types its digit.
    desk.expect(Key::Other("kp_end"), "gravity 3|");
    desk.send(Event::Text('1'));
    assert_eq!(desk.editor.search().map(|search| search.query), Some("gravity 1"));
    assert_eq!(desk.editor.line(), "gravity 1");
}

#[test]
fn history_lasts_between_runs_without_secrets() {
    let (mut desk, folder) = (Desk::open(), tempfile::tempdir().unwrap());
    desk.start_in(&folder);
    desk.enter("echo hello");
    desk.enter("password hunter2");
    desk.console.save().unwrap();
    desk.start_in(&folder);
    desk.expect(Key::Up, "password|");
    desk.expect(Key::Up, "echo hello|");
    let saved = std::fs::read_to_string(folder.path().join("history.txt")).unwrap();
    assert!(!saved.contains("hunter2"));
}
