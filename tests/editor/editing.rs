use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::*;

#[test]
fn backtick_and_tilde_open_and_close_it_and_type_nothing() {
    let mut desk = Desk::closed();
    for (key, is_open) in [("`", true), ("~", false), ("~", true), ("`", false)] {
        desk.type_text(key);
        assert_eq!((desk.editor.is_open(), desk.editor.line()), (is_open, ""));
    }
}

#[test]
fn the_opening_key_types_nothing_on_any_layout_even_when_held() {
    let mut desk = Desk::closed();
    let key = Key::Char('`').into();
    for event in [Event::Press(key), Event::Text('²'), Event::Repeat(key), Event::Text('²')] {
        assert!(desk.send(event));
    }
    assert_eq!((desk.editor.is_open(), desk.editor.line()), (true, ""));
}

#[test]
fn the_game_gets_keys_only_while_it_is_closed() {
    let mut desk = Desk::open();
    assert!(desk.press(Key::Char('w')));
    assert!(desk.press(Key::Escape));
    assert!(!desk.press(Key::Char('w')));
    assert!(!desk.send(Event::Text('w')));
    assert_eq!(desk.editor.line(), "");
}

#[test]
fn enter_runs_the_line() {
    let mut desk = Desk::open();
    desk.enter("gravity 3");
    assert_eq!((GRAVITY.get(), desk.editor.line()), (3.0, ""));
}

#[test]
fn shift_or_ctrl_works_by_word() {
    for modifier in [Modifiers::SHIFT, Modifiers::CTRL] {
        let mut desk = Desk::open();
        desk.type_text("set player.max_hp  90");
        desk.expect(Key::Left.with(modifier), "set player.max_hp  |90");
        desk.expect(Key::Left.with(modifier), "set player.|max_hp  90");
        desk.expect(Key::Backspace.with(modifier), "set |max_hp  90");
        desk.expect(Key::Right.with(modifier), "set max_hp|  90");
        desk.expect(Key::Delete.with(modifier), "set max_hp|");
    }
}

#[test]
fn the_control_keys_move_cut_and_put_back() {
    let mut desk = Desk::open();
    desk.type_text("echo one two");
    desk.expect(ctrl('w'), "echo one |");
    desk.expect(ctrl('a'), "|echo one ");
    desk.expect(ctrl('y'), "two|echo one ");
    desk.expect(ctrl('u'), "|echo one ");
    desk.expect(ctrl('e'), "echo one |");
    desk.expect(Key::Home, "|echo one ");
    desk.expect(Key::Backspace, "|echo one ");
    desk.expect(Key::End, "echo one |");
    desk.expect(Key::Left, "echo one| ");
    desk.expect(ctrl('k'), "echo one|");
}

#[test]
fn it_moves_by_grapheme_and_measures_by_width() {
    let mut desk = Desk::open();
    desk.type_text("e\u{301}日👩‍🚀");
    assert_eq!(desk.editor.scrolled_line(80), ("e\u{301}日👩‍🚀", 5));
    assert_eq!(desk.editor.scrolled_line(4), ("👩‍🚀", 2));
    desk.expect(Key::Backspace, "e\u{301}日|");
    desk.expect(Key::Left, "e\u{301}|日");
    desk.expect(Key::Left, "|e\u{301}日");
    desk.expect(Key::Delete, "|日");
}

#[test]
fn a_paste_of_several_lines_keeps_each_statement_and_runs_none() {
    let mut desk = Desk::open();
    desk.send(Event::Paste("gravity 1 // low\r\n\r\ngrip\t2\n"));
    assert_eq!((desk.editor.line(), GRAVITY.get()), ("gravity 1; grip 2", 9.81));
}

#[test]
fn a_paste_that_is_too_long_is_refused_whole() {
    let mut desk = Desk::open();
    desk.send(Event::Paste(&"9".repeat(100_000)));
    assert_eq!(desk.editor.line(), "");
    assert!(desk.console.log().any(|line| line.text.contains("64 KiB")));
}

#[test]
fn copied_text_is_handed_over_once() {
    let mut desk = Desk::open();
    desk.type_text("echo hi");
    desk.expect(ctrl('c'), "echo hi|");
    assert_eq!(desk.editor.take_copied().as_deref(), Some("echo hi"));
    assert_eq!(desk.editor.take_copied(), None);
    desk.expect(ctrl('x'), "|");
    assert_eq!(desk.editor.take_copied().as_deref(), Some("echo hi"));
}

#[test]
fn a_scrolled_log_stays_put_while_lines_arrive() {
    let mut desk = Desk::open();
    let bottom =
        |desk: &Desk| desk.editor.visible_log(&desk.console).next().map(|line| line.number);
    (1..=25).for_each(|number| desk.run(&format!("echo {number}")));
    desk.press(Key::PageUp);
    desk.run("echo 26");
    assert_eq!((bottom(&desk), desk.editor.lines_below(&desk.console)), (Some(15), 11));
    desk.press(Key::PageUp);
    assert_eq!(bottom(&desk), Some(10));
    desk.enter("");
    assert_eq!(bottom(&desk), Some(26));
    desk.press(ctrl('l'));
    assert_eq!(bottom(&desk), None);
}

fn any_event() -> impl Strategy<Value = Event<'static>> {
    use Key::*;
    let keys = [Up, Down, Left, Right, Home, End, Tab, Tab, Backspace, Delete, Enter, PageUp];
    let modifiers = [Modifiers::empty(), Modifiers::SHIFT, Modifiers::CTRL];
    let texts = ["scores.", "scores[", "gr", "a\nb", "\x1b[2J", "\u{202e}", "🇩🇪", "bind w \""];
    prop_oneof![
        (select(keys.to_vec()), select(modifiers.to_vec()))
            .prop_map(|(key, modifiers)| Event::Press(key.with(modifiers))),
        select(b"aeuwklryxg".to_vec()).prop_map(|letter| Event::Press(ctrl(letter.into()))),
        select("gr .[\";é日\u{301}\u{200d}\x07🇩".chars().collect::<Vec<_>>()).prop_map(Event::Text),
        select(texts.to_vec()).prop_map(Event::Paste),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_keys_put_a_control_character_in_the_line(events in prop::collection::vec(any_event(), 0..60)) {
        let mut desk = Desk::open();
        desk.game.scores.extend([("é\x1b".into(), 1), ("日 本".into(), 2)]);
        for event in events {
            desk.send(event);
            let shown = desk.shown() + desk.editor.suggestion();
            prop_assert!(!shown.contains(|c: char| c.is_control() || c == '\u{202e}'), "{shown:?}");
            prop_assert!(desk.editor.scrolled_line(3).1 < 3);
        }
    }
}
