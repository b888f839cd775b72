//! The names of keys and chords, as binds spell them.

use std::collections::HashMap;
use std::sync::LazyLock;

use convar_core::internal::{excerpt, limits};
use convar_core::{Error, ErrorKind, Result};

use crate::invisible::is_invisible;

const MODIFIERS: [&str; 4] = ["ctrl", "alt", "shift", "super"];

/// Each key's canonical name, then its synonyms after `=`.
const KEYS: &str = "
    up=uparrow=arrowup down=downarrow=arrowdown left=leftarrow=arrowleft right=rightarrow=arrowright
    space=spacebar enter=return escape=esc tab backspace=bksp delete=del insert=ins home end
    pageup=pgup=page_up pagedown=pgdn=pgdown=page_down
    ctrl=control=lctrl=leftctrl alt=option=lalt=leftalt shift=lshift=leftshift
    super=command=cmd=meta=win=windows=lwin
    rctrl=rightctrl ralt=rightalt=altgr rshift=rightshift rwin
    capslock numlock=kp_numlock scrolllock=scrollock pause=break printscreen=print=prtsc
    menu=app=apps sysreq compose mode help power euro undo
    ;=semicolon `=backquote=grave=backtick ~=tilde '=apostrophe \"=doublequote=quote ,=comma .=period
    /=slash \\=backslash -=minus +=plus ==equals=equal [=leftbracket=lbracket ]=rightbracket=rbracket
    mwheelup=wheelup mwheeldown=wheeldown mwheelleft mwheelright
    kp_home kp_up=kp_uparrow kp_pageup=kp_pgup kp_left=kp_leftarrow kp_right=kp_rightarrow kp_end
    kp_down=kp_downarrow kp_pagedown=kp_pgdn kp_insert=kp_ins kp_delete=kp_del kp_enter kp_period
    kp_slash=kp_divide kp_star=kp_multiply kp_minus kp_plus kp_equals
    pad0_a=x360_a pad0_b=x360_b pad0_x=x360_x pad0_y=x360_y
    pad0_back=x360_back pad0_guide pad0_start=x360_start pad0_touchpad
    pad0_leftshoulder=x360_left_shoulder pad0_rightshoulder=x360_right_shoulder
    pad0_lefttrigger=x360_left_trigger pad0_righttrigger=x360_right_trigger
    pad0_dpad_up=x360_dpad_up pad0_dpad_down=x360_dpad_down
    pad0_dpad_left=x360_dpad_left pad0_dpad_right=x360_dpad_right
    pad0_leftstick_click=x360_left_thumb pad0_rightstick_click=x360_right_thumb
    pad0_leftstick_up=x360_left_thumb_up pad0_leftstick_down=x360_left_thumb_down
    pad0_leftstick_left=x360_left_thumb_left pad0_leftstick_right=x360_left_thumb_right
    pad0_rightstick_up=x360_right_thumb_up pad0_rightstick_down=x360_right_thumb_down
    pad0_rightstick_left=x360_right_thumb_left pad0_rightstick_right=x360_right_thumb_right
    joy_up joy_down joy_left joy_right
    a_button b_button x_button y_button l_shoulder r_shoulder l_trigger r_trigger back start
    pov_up pov_down pov_left pov_right";

/// Keys that are a prefix and a number: the prefix, the first number and the last.
const NUMBERED: [(&str, u8, u8); 10] = [
    ("f", 1, 24),
    ("mouse", 1, 16),
    ("joy", 1, 32),
    ("aux", 1, 32),
    ("kp_", 0, 9),
    ("stick", 1, 2),
    ("world_", 0, 95),
    ("pad0_paddle", 1, 4),
    ("pad0_misc", 1, 1),
    ("midinote", 0, 127),
];

/// Runs of consecutive SDL scancodes, which Source 2 writes as `scancode26`: the first code of each
/// run, and its keys on a US keyboard.
const SCANCODES: [(usize, &str); 5] = [
    (4, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0"),
    (
        40,
        "enter escape backspace tab space - = [ ] \\ # ; ' ` , . / capslock \
        f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 printscreen scrolllock pause \
        insert home pageup delete end pagedown right left down up numlock \
        kp_slash kp_star kp_minus kp_plus kp_enter \
        kp_1 kp_2 kp_3 kp_4 kp_5 kp_6 kp_7 kp_8 kp_9 kp_0 kp_period",
    ),
    (101, "menu power kp_equals f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24"),
    (117, "help menu"),
    (224, "ctrl shift alt super rctrl rshift ralt rwin"),
];

/// The one lower-case spelling of a key or chord, with modifiers in the order
/// `ctrl+alt+shift+super+`.
///
/// ```
/// assert_eq!(convar_config::canonical_key("Shift+Control+PGDN")?, "ctrl+shift+pagedown");
/// # Ok::<(), convar_core::Error>(())
/// ```
///
/// # Errors
///
/// Fails, with a suggestion, if the key or a modifier is unknown.
pub fn canonical_key(name: &str) -> Result<String> {
    parse_chord(name, single_key)
}

/// Like [`canonical_key`], but an unknown name is returned in lower case. Use it for a bind in a
/// file, which may come from an engine with other keys. Such a bind never fires, because
/// [`canonical_key`] rejects its name.
///
/// # Errors
///
/// Fails if an unknown `name` is empty, too long, or has whitespace or control characters.
pub fn normalize_key(name: &str) -> Result<String> {
    let is_invalid =
        |character: char| character == ' ' || character.is_control() || is_invisible(character);
    if !(1..=limits::MAX_NAME_BYTES).contains(&name.len()) || name.contains(is_invalid) {
        return canonical_key(name);
    }
    let keep_unknown = |key: &str| Ok(find_key(key).unwrap_or_else(|| key.to_ascii_lowercase()));
    parse_chord(name, keep_unknown).or_else(|_| Ok(name.to_ascii_lowercase()))
}

fn parse_chord(name: &str, parse_key: impl Fn(&str) -> Result<String>) -> Result<String> {
    let (mut held, mut rest) = ([false; MODIFIERS.len()], name);
    while let Some((first, after)) = rest.split_once('+')
        && !first.is_empty()
        && !after.is_empty()
    {
        let modifier = find_key(first);
        let index = MODIFIERS.iter().position(|name| Some(*name) == modifier.as_deref());
        held[index.ok_or_else(|| unknown("modifier", first, MODIFIERS))?] = true;
        rest = after;
    }
    let key = parse_key(rest)?;
    let modifiers = MODIFIERS.iter().zip(held).filter(|(_, held)| *held);
    Ok(modifiers.flat_map(|(name, _)| [*name, "+"]).chain([key.as_str()]).collect())
}

fn single_key(name: &str) -> Result<String> {
    find_key(name).ok_or_else(|| {
        let numbered = NUMBERED.iter().map(|(prefix, first, _)| format!("{prefix}{first}"));
        let known = spellings().map(|(name, _)| name.to_owned()).chain(numbered);
        unknown("key", &name.to_ascii_lowercase(), known)
    })
}

/// The canonical name of one key. Unlike [`single_key`], it does not search for suggestions.
fn find_key(name: &str) -> Option<String> {
    static KEYS_BY_SPELLING: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        // Of two equal spellings, the first counts.
        spellings().collect::<Vec<_>>().into_iter().rev().collect()
    });
    if let Ok(c) = name.parse() {
        return Some(character(c));
    }
    let name = name.to_ascii_lowercase();
    if let Some(code) = name.strip_prefix("0x").and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
        return Some(if code.is_ascii() { character(code.into()) } else { format!("{code:#04x}") });
    }
    let numbered = NUMBERED.iter().find_map(|&(prefix, first, last)| {
        let number: u8 = name.strip_prefix(prefix)?.parse().ok()?;
        (first..=last).contains(&number).then(|| format!("{prefix}{number}"))
    });
    numbered
        .or_else(|| find_scancode_key(name.strip_prefix("scancode")?.parse().ok()?).map(Into::into))
        .or_else(|| KEYS_BY_SPELLING.get(&*name).map(|&key| key.into()))
}

fn find_scancode_key(scancode: usize) -> Option<&'static str> {
    let (first, keys) = SCANCODES.iter().rfind(|(first, _)| *first <= scancode)?;
    keys.split(' ').nth(scancode - first)
}

/// Every spelling in [`KEYS`], with its key's canonical name.
fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    KEYS.split_ascii_whitespace().flat_map(|entry| {
        // The first character may be `=` itself.
        let key = entry[1..].find('=').map_or(entry, |at| &entry[..=at]);
        entry.split('=').filter(|name| !name.is_empty()).map(move |name| (name, key))
    })
}

fn character(c: char) -> String {
    match c {
        ' ' => "space".into(),
        '\t' => "tab".into(),
        '\r' | '\n' => "enter".into(),
        '\x1b' => "escape".into(),
        '\x08' | '\x7f' => "backspace".into(),
        _ if c.is_control() => format!("{:#04x}", u32::from(c)),
        _ => c.to_lowercase().take(1).collect(),
    }
}

fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Error {
    let name = excerpt(name);
    Error::new(ErrorKind::UnknownName, format_args!("no {what} is named \"{name}\""))
        .suggesting(&name, known)
}
