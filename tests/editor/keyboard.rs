use std::time::Duration;

use convar::editor::{KeySet, Keyboard};

use crate::*;

const FRAME: Duration = Duration::from_millis(50);

fn frame(desk: &mut Desk, keyboard: &mut Keyboard, down: &[Key]) {
    keyboard.update(down.iter().copied(), FRAME);
    keyboard.events().for_each(|event| _ = desk.send(event));
}

#[test]
fn it_tells_pressed_from_held_and_released() {
    let (a, b, c) = (Key::Char('a'), Key::F(24), Key::WheelDown);
    let mut keyboard = Keyboard::default();
    keyboard.update([a, b], FRAME);
    keyboard.update([b, c], FRAME);
    assert_eq!(keyboard.pressed(), KeySet::from_iter([c]));
    assert_eq!(keyboard.held().iter().collect::<Vec<_>>(), [b, c]);
    assert_eq!(keyboard.released(), KeySet::from_iter([a]));
}

#[test]
fn keys_without_a_bit_are_left_out() {
    let keys = [Key::Char('é'), Key::F(0), Key::F(255), Key::Mouse(17), Key::Other("pause")];
    assert!(KeySet::from_iter(keys).is_empty());
}

#[test]
fn a_held_key_repeats_after_the_delay() {
    let (mut desk, mut keyboard) = (Desk::open(), Keyboard::with_repeat(4 * FRAME, 2 * FRAME));
    let lengths = [(); 9].map(|()| {
        frame(&mut desk, &mut keyboard, &[Key::Char('x')]);
        desk.editor.line().len()
    });
    assert_eq!(lengths, [1, 1, 1, 1, 2, 2, 3, 3, 4]);
}

#[test]
fn keys_that_are_down_open_the_console_and_type() {
    let (mut desk, mut keyboard) = (Desk::closed(), Keyboard::default());
    let [tilde, h, equals] = ['`', 'h', '='].map(Key::Char);
    for down in [&[Key::Shift, tilde][..], &[Key::Shift, h], &[Key::Shift, equals], &[], &[equals]]
    {
        frame(&mut desk, &mut keyboard, down);
    }
    frame(&mut desk, &mut keyboard, &[Key::Ctrl, Key::Char('a')]);
    assert_eq!(desk.shown(), "|H+=");
}
