//! Masks secrets in the line that reedline paints.

use reedline::{Highlighter, StyledText};

pub(super) struct MaskingHighlighter;

impl Highlighter for MaskingHighlighter {
    fn highlight(&self, line: &str, _cursor: usize) -> StyledText {
        StyledText { buffer: vec![(Default::default(), mask_line(line))] }
    }
}

/// Like `convar::mask_secrets`, but with one `*` for each byte, because reedline applies the
/// cursor's byte offset in `line` to the painted text.
pub(super) fn mask_line(line: &str) -> String {
    let masked = convar::mask_secrets(line);
    let visible_chars =
        line.chars().zip(masked.chars()).take_while(|(typed, shown)| typed == shown);
    let visible_length: usize = visible_chars.map(|(typed, _)| typed.len_utf8()).sum();
    line[..visible_length].to_owned() + &"*".repeat(line.len() - visible_length)
}
