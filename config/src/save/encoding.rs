//! Converts a file to editable text and back, so that unedited parts keep their bytes.
//!
//! In a UTF-8 file, each byte that does not decode is *escaped* as U+FFFD followed by the character
//! U+0100 + byte. The editors then see U+FFFD in the same statements as the loader does.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

const ESCAPE: char = char::REPLACEMENT_CHARACTER;
const ESCAPE_BASE: u32 = 0x100;

pub(super) struct EditableText<'a> {
    pub text: Cow<'a, str>,
    /// Whether `encode` cannot restore the original bytes, as for malformed UTF-16.
    pub is_lossy: bool,
    encoding: &'static Encoding,
    byte_order_mark: &'a [u8],
}

impl<'a> EditableText<'a> {
    pub fn decode(bytes: &'a [u8]) -> Self {
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (byte_order_mark, body) = bytes.split_at(mark_length);
        let (text, is_lossy) = if encoding == UTF_8 {
            (escape_invalid_bytes(body).into(), false)
        } else {
            encoding.decode_without_bom_handling(body)
        };
        Self { text, is_lossy, encoding, byte_order_mark }
    }

    /// `edited_text` in the file's encoding.
    pub fn encode(&self, edited_text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.to_vec();
        if self.encoding == UTF_8 {
            append_unescaped(edited_text, &mut bytes);
        } else {
            let to_bytes =
                if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            bytes.extend(edited_text.encode_utf16().flat_map(to_bytes));
        }
        bytes
    }
}

fn escape_invalid_bytes(bytes: &[u8]) -> String {
    let escape = |bytes: &[u8], text: &mut String| {
        let markers =
            bytes.iter().filter_map(|&byte| char::from_u32(ESCAPE_BASE + u32::from(byte)));
        text.extend(markers.flat_map(|marker| [ESCAPE, marker]));
    };
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for (index, part) in chunk.valid().split(ESCAPE).enumerate() {
            // A U+FFFD of the file itself is escaped too, so that none is ambiguous.
            if index > 0 {
                escape("\u{fffd}".as_bytes(), &mut text);
            }
            text.push_str(part);
        }
        escape(chunk.invalid(), &mut text);
    }
    text
}

fn append_unescaped(mut text: &str, bytes: &mut Vec<u8>) {
    while let Some((before, after)) = text.split_once(ESCAPE) {
        bytes.extend(before.as_bytes());
        let mut characters = after.chars();
        let code = characters.next().and_then(|marker| u32::from(marker).checked_sub(ESCAPE_BASE));
        if let Some(byte) = code.and_then(|code| u8::try_from(code).ok()) {
            bytes.push(byte);
            text = characters.as_str();
        } else {
            bytes.extend("\u{fffd}".as_bytes());
            text = after;
        }
    }
    bytes.extend(text.as_bytes());
}
