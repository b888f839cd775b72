//! Invisible characters: those that come with pasted text and that an editor does not show.

use convar_core::{Error, ErrorKind, Result};

/// Whether `character` renders as a space or not at all, and is not ASCII whitespace.
pub(crate) fn is_invisible(character: char) -> bool {
    match character {
        ' ' | '\t' | '\n' | '\r' => false,
        '\u{ad}' | '\u{180e}' | '\u{feff}' => true,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => true,
        _ => character.is_whitespace(),
    }
}

/// The name and code point of an invisible `character`, for an error message.
pub(crate) fn describe_character(character: char) -> String {
    let name = match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => "a no-break space",
        '\u{200b}' => "a zero-width space",
        '\u{feff}' => "a byte-order mark",
        _ => "an invisible character",
    };
    format!("{name} (U+{:04X})", u32::from(character))
}

/// Fails if `name` contains an invisible character.
pub(crate) fn check_name(name: &str) -> Result<()> {
    let Some(character) = name.chars().find(|&character| is_invisible(character)) else {
        return Ok(());
    };
    let message = format!("the name has {}", describe_character(character));
    Err(Error::new(ErrorKind::Syntax, message).with_hint("delete it"))
}
