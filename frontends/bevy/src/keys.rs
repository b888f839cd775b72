//! Bevy's keys under the names that binds use. Keys go by position, as on a US keyboard.

use bevy::prelude::{KeyCode, MouseButton};
use convar::editor::{Key, Modifiers};

/// Three tables: keys whose variant holds a value, keys with Bevy's name, and keys with another.
macro_rules! keys {
    (
        $code:ident;
        $($variant:ident { $($name:ident $value:literal)+ })+;
        $($same:ident)+;
        $($theirs:ident $ours:ident)+
    ) => {
        match $code {
            $($(KeyCode::$name => Some(Key::$variant($value)),)+)+
            $(KeyCode::$same => Some(Key::$same),)+
            $(KeyCode::$theirs => Some(Key::$ours),)+
            _ => None,
        }
    };
}

pub(crate) fn key(code: KeyCode) -> Option<Key> {
    keys! {
        code;
        Char {
            KeyA 'a' KeyB 'b' KeyC 'c' KeyD 'd' KeyE 'e' KeyF 'f' KeyG 'g' KeyH 'h' KeyI 'i'
            KeyJ 'j' KeyK 'k' KeyL 'l' KeyM 'm' KeyN 'n' KeyO 'o' KeyP 'p' KeyQ 'q' KeyR 'r'
            KeyS 's' KeyT 't' KeyU 'u' KeyV 'v' KeyW 'w' KeyX 'x' KeyY 'y' KeyZ 'z'
            Digit0 '0' Digit1 '1' Digit2 '2' Digit3 '3' Digit4 '4'
            Digit5 '5' Digit6 '6' Digit7 '7' Digit8 '8' Digit9 '9'
            Space ' ' Backquote '`' Minus '-' Equal '=' BracketLeft '[' BracketRight ']'
            Backslash '\\' Semicolon ';' Quote '\'' Comma ',' Period '.' Slash '/'
        }
        F {
            F1 1 F2 2 F3 3 F4 4 F5 5 F6 6 F7 7 F8 8 F9 9 F10 10 F11 11 F12 12 F13 13
            F14 14 F15 15 F16 16 F17 17 F18 18 F19 19 F20 20 F21 21 F22 22 F23 23 F24 24
        }
        Other {
            Numpad0 "kp_0" Numpad1 "kp_1" Numpad2 "kp_2" Numpad3 "kp_3" Numpad4 "kp_4"
            Numpad5 "kp_5" Numpad6 "kp_6" Numpad7 "kp_7" Numpad8 "kp_8" Numpad9 "kp_9"
            NumpadEnter "kp_enter" NumpadDecimal "kp_period" NumpadDivide "kp_slash"
            NumpadMultiply "kp_star" NumpadSubtract "kp_minus" NumpadAdd "kp_plus"
            NumpadEqual "kp_equals" CapsLock "capslock" NumLock "numlock" ScrollLock "scrolllock"
            Pause "pause" PrintScreen "printscreen" ContextMenu "menu"
            ControlRight "rctrl" AltRight "ralt" ShiftRight "rshift" SuperRight "rwin"
        };
        Home End PageUp PageDown Enter Escape Tab Backspace Delete Insert;
        ArrowUp Up ArrowDown Down ArrowLeft Left ArrowRight Right
        ControlLeft Ctrl AltLeft Alt ShiftLeft Shift SuperLeft Super
    }
}

pub(crate) fn modifier(code: KeyCode) -> Modifiers {
    match code {
        KeyCode::ControlLeft | KeyCode::ControlRight => Modifiers::CTRL,
        KeyCode::AltLeft | KeyCode::AltRight => Modifiers::ALT,
        KeyCode::ShiftLeft | KeyCode::ShiftRight => Modifiers::SHIFT,
        KeyCode::SuperLeft | KeyCode::SuperRight => Modifiers::SUPER,
        _ => Modifiers::empty(),
    }
}

pub(crate) fn mouse_button(button: MouseButton) -> Option<Key> {
    let number = match button {
        MouseButton::Left => 1,
        MouseButton::Right => 2,
        MouseButton::Middle => 3,
        MouseButton::Back => 4,
        MouseButton::Forward => 5,
        MouseButton::Other(number) => u8::try_from(number).ok().filter(|number| *number > 5)?,
    };
    Some(Key::Mouse(number))
}
