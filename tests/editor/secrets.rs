//! Nothing that the editor reports for drawing contains a secret.

use crate::*;

#[test]
fn secret_is_masked_after_every_key_and_submitted_unmasked() {
    let mut desk = Desk::open();
    desk.type_text("set password ");
    for (index, character) in "hé日🎮2".chars().enumerate() {
        desk.send(Event::Text(character));
        assert_eq!(desk.shown(), format!("set password {}|", "*".repeat(index + 1)));
    }
    assert_eq!(desk.editor.scrolled_line(8), ("d *****", 7));
    assert_eq!(desk.editor.unmasked_line(), "set password hé日🎮2");
    desk.press(Key::Enter);
    assert_eq!(PASSWORD.get(), "hé日🎮2");
}

#[test]
fn pasted_preset_and_misspelt_lines_are_masked() {
    let mut desk = Desk::open();
    desk.send(Event::Paste("gravity 1\npassword abc"));
    assert_eq!(desk.editor.line(), "gravity 1; password ***");
    desk.editor.set_line("pasword abc");
    assert_eq!(desk.editor.line(), "pasword ***");
    desk.editor.set_line("gravity abc");
    assert_eq!(desk.editor.line(), "gravity abc");
}

#[test]
fn cursor_offsets_refer_to_the_masked_line() {
    let mut desk = Desk::open();
    desk.type_text("password 日本語");
    desk.expect(Key::Left, "password **|*");
    desk.editor.set_cursor("password *".len());
    desk.type_text("x");
    assert_eq!(desk.shown(), "password **|**");
    assert_eq!(desk.editor.unmasked_line(), "password 日x本語");
    desk.editor.set_cursor(usize::MAX);
    assert_eq!(desk.shown(), "password ****|");
}

#[test]
fn completion_is_disabled_inside_a_secret() {
    let mut desk = Desk::open();
    desk.type_text("echo a;grav");
    assert_eq!((desk.editor.suggestion(), desk.editor.candidates().len()), ("ity", 1));
    desk.press(ctrl('u'));

    desk.type_text("password a;grav");
    assert_eq!((desk.editor.suggestion(), desk.editor.candidates().len()), ("", 0));
    desk.press(Key::Tab);
    desk.press(Key::Right);
    assert_eq!(desk.editor.unmasked_line(), "password a;grav");
}

#[test]
fn history_search_masks_its_query_and_the_draft() {
    let mut desk = Desk::open();
    desk.enter("echo one");
    desk.type_text("password abc");
    desk.press(ctrl('r'));
    assert_eq!(desk.editor.line(), "password ***");
    desk.type_text("password hunter2");
    assert_eq!(desk.editor.search().unwrap().query, "password *******");
    desk.expect(Key::Escape, "password ***|");
    desk.expect(Key::Up, "echo one|");
    desk.expect(Key::Down, "password ***|");
    assert_eq!(desk.editor.unmasked_line(), "password abc");
}
