use crate::*;

const W: Key = Key::Char('w');

fn walker() -> Desk {
    let mut desk = Desk::closed();
    desk.run("alias +walk \"walking 1; hp += 1\"; alias -walk \"walking 0\"; bind w +walk");
    desk
}

#[test]
fn a_plus_command_runs_once_and_lasts_until_the_release() {
    let mut desk = walker();
    assert!(desk.press(W));
    desk.press(W);
    desk.send(Event::Repeat(W.into()));
    assert_eq!((desk.game.walking, desk.game.hp), (true, 1));
    desk.release('w');
    assert!(!desk.game.walking);
}

#[test]
fn the_minus_command_runs_even_if_the_key_was_rebound() {
    for change in ["bind w \"hp = 50\"", "unbind w", "unbindall"] {
        let mut desk = walker();
        desk.press(W);
        desk.run(change);
        desk.release('w');
        assert_eq!((desk.game.walking, desk.game.hp), (false, 1), "{change}");
    }
}

#[test]
fn opening_the_console_or_losing_the_focus_releases_the_keys() {
    for event in [Event::Press(Key::Char('`').into()), Event::FocusLost] {
        let mut desk = walker();
        desk.press(W);
        desk.send(event);
        assert!(!desk.game.walking, "{event:?}");
    }
}

#[test]
fn no_bind_runs_while_the_console_is_open() {
    let mut desk = walker();
    desk.type_text("`w");
    assert_eq!((desk.game.hp, desk.editor.line()), (0, "w"));
}

#[test]
fn a_chord_needs_all_its_modifiers_and_otherwise_the_key_alone_counts() {
    let mut desk = Desk::closed();
    desk.run("bind Shift+Ctrl+H \"hp += 100\"; bind h \"hp += 1\"");
    desk.press(Key::Char('H').with(Modifiers::CTRL | Modifiers::SHIFT));
    desk.press(ctrl('h'));
    assert_eq!(desk.game.hp, 101);
}

#[test]
fn a_chord_is_released_by_its_key_alone() {
    let mut desk = walker();
    desk.run("bind ctrl++ +walk");
    desk.press(ctrl('+'));
    assert!(desk.game.walking);
    desk.release('+');
    assert!(!desk.game.walking);
}

#[test]
fn every_key_has_a_name_that_binds_know() {
    use Key::*;
    let named = [Up, Down, Left, Right, Home, End, PageUp, PageDown, Enter, Escape, Tab, Backspace];
    let others = [Delete, Insert, Ctrl, Alt, Shift, Super, WheelUp, WheelDown, F(12), Mouse(2)];
    let characters = (' '..='}').chain(['é']).filter(|c| *c != '`').map(Char);
    let mut desk = Desk::closed();
    for key in named.into_iter().chain(others).chain(characters) {
        desk.run(&format!("unbindall; hp 0; bind {} \"hp 1\"", convar::quote(&key.to_string())));
        desk.press(key.with(Modifiers::CTRL));
        assert_eq!(desk.game.hp, 1, "{key}");
    }
}

#[test]
fn binds_and_unbinds_are_saved_with_the_players_file() {
    let (mut desk, folder) = (Desk::closed(), tempfile::tempdir().unwrap());
    desk.start_in(&folder);
    desk.run("bind ctrl+shift+h \"hp += 1; hp += 2\"; bind semicolon \"hp += 10\"; unbind q");
    desk.console.save().unwrap();
    desk.start_in(&folder);
    desk.press(Key::Char('h').with(Modifiers::CTRL | Modifiers::SHIFT));
    desk.type_text(";q");
    assert_eq!(desk.game.hp, 13);
}
