//! The extent of a name in a path or an expression. A *segment* is the part of a name between its dots.

use convar_core::internal::{byte_class, find_byte};

byte_class!(SegmentEnd, |byte| !(((byte | 0x20).wrapping_sub(b'a') < 26)
    | (byte.wrapping_sub(b'0') <= b':' - b'0')
    | (byte == b'_')
    | !byte.is_ascii()));

/// The end of the segment that starts at index `start` of `text`.
#[inline(always)]
pub fn find_segment_end(text: &str, start: usize) -> usize {
    find_byte::<SegmentEnd>(text.as_bytes(), start)
}

/// The dotted name that a text starts with.
#[derive(Clone, Copy)]
pub struct NameExtent {
    pub first_segment_length: usize,
    pub length: usize,
}

#[inline(always)]
pub fn measure_name(text: &str) -> NameExtent {
    let first_segment_length = find_segment_end(text, 0);
    let length = match text.as_bytes().get(first_segment_length) {
        Some(b'.') if first_segment_length > 0 => find_name_end(text, first_segment_length),
        _ => first_segment_length,
    };
    NameExtent { first_segment_length, length }
}

#[inline(never)]
fn find_name_end(text: &str, mut end: usize) -> usize {
    while text.as_bytes().get(end) == Some(&b'.')
        && let segment_end = find_segment_end(text, end + 1)
        && segment_end > end + 1
    {
        end = segment_end;
    }
    end
}
