use std::time::Duration;

use allocation_counter::measure;
use convar::editor::Keyboard;

use crate::*;

#[test]
fn typing_within_a_word_allocates_nothing() {
    let mut desk = Desk::open();
    desk.type_text("get g");
    assert_eq!(measure(|| desk.type_text("rav")).count_total, 0);
    assert_eq!(desk.editor.suggestion(), "ity");
    let word = "xé日".repeat(100);
    assert_eq!(measure(|| desk.type_text(&word)).count_total, 0);
}

#[test]
fn polled_keys_repeat_move_and_recall_without_allocating() {
    let (mut desk, mut keyboard) = (Desk::open(), Keyboard::default());
    desk.enter("echo one");
    desk.type_text("echo t");
    let counted = measure(|| {
        for key in [Key::Char('o'), Key::Left, Key::End, Key::Up, Key::Down] {
            for _ in 0..3 {
                keyboard.update([key], Duration::from_secs(1));
                keyboard.events().for_each(|event| _ = desk.send(event));
            }
        }
    });
    assert_eq!((counted.count_total, desk.editor.line()), (0, "echo tooo"));
}
