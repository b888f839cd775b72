//! Finds special bytes: those that may end a statement or start a quote or comment, and all bytes
//! outside ASCII.

use convar_core::internal::{byte_class, find_byte};

byte_class!(Special, |byte| (byte.cast_signed() <= b'\r'.cast_signed())
    | (byte.wrapping_sub(b'"') <= b'$' - b'"')
    | (byte == b'/')
    | (byte == b';'));

/// The index of the first special byte at or after `start`, or the length of `bytes`.
#[inline(always)]
pub(super) fn find_special(bytes: &[u8], start: usize) -> usize {
    find_byte::<Special>(bytes, start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_special_byte_at_each_index() {
        for byte in 0..=u8::MAX {
            let is_expected = matches!(byte, 0..=b'\r' | b'"' | b'#' | b'$' | b'/' | b';' | 0x80..);
            for length in 1..50 {
                for index in 0..length {
                    let mut bytes = vec![b'x'; length];
                    bytes[index] = byte;
                    assert_eq!(find_special(&bytes, 0), if is_expected { index } else { length });
                    assert_eq!(find_special(&bytes, index + 1), length);
                }
            }
        }
    }
}
