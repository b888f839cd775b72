use convar::ErrorKind;

use crate::*;

#[track_caller]
fn assert_error_kind(desk: &mut Desk, line: &str, expected: ErrorKind) {
    assert_eq!(desk.console.run(&mut desk.game, line).unwrap_err().kind(), expected, "{line}");
}

#[test]
fn setmouse_writes_the_pointer_and_gives_an_integer_its_cell() {
    let mut desk = Desk::closed();
    desk.console.set_pointer([-1.5, 2.75]);
    desk.run("bind mouse1 \"setmouse aim; setmouse cell\"");
    desk.press(Key::Mouse(1));
    assert_eq!((desk.game.aim, &desk.game.cell), ([-1.5, 2.75], &Cell { x: -2, y: 2 }));
}

#[test]
fn setmouse_changes_nothing_unless_both_parts_fit() {
    let mut desk = Desk::closed();
    assert_error_kind(&mut desk, "setmouse cell", ErrorKind::Command);
    desk.console.set_pointer([5.0, 50.0]);
    assert_error_kind(&mut desk, "setmouse cell", ErrorKind::Value);
    assert_error_kind(&mut desk, "setmouse hp", ErrorKind::Command);
    assert_eq!((desk.game.hp, &desk.game.cell), (0, &Cell::default()));
}

fn point_at(desk: &mut Desk, position: [f32; 2]) {
    desk.console.set_pointer(position);
    desk.console.tick(&mut desk.game);
}

#[test]
fn followmouse_follows_until_it_is_stopped() {
    let mut desk = Desk::closed();
    point_at(&mut desk, [0.0, 0.0]);
    desk.run("followmouse aim");
    point_at(&mut desk, [3.0, 4.0]);
    desk.run("followmouse");
    point_at(&mut desk, [5.0, 6.0]);
    assert_eq!(desk.game.aim, [3.0, 4.0]);
}

#[test]
fn followmouse_needs_a_pointer_and_outlasts_one_that_is_out_of_range() {
    let mut desk = Desk::closed();
    assert_error_kind(&mut desk, "followmouse cell", ErrorKind::Command);
    point_at(&mut desk, [0.0, 0.0]);
    desk.run("followmouse cell");
    point_at(&mut desk, [1.0, 50.0]);
    assert_eq!(desk.game.cell.y, 0);
    point_at(&mut desk, [3.0, 4.0]);
    assert_eq!(desk.game.cell, Cell { x: 3, y: 4 });
}
