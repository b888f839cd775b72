//! Finds a byte by testing 16 at a time, so that the length of a word causes no mispredicted branch.

const CHUNK_LENGTH: usize = 16;

/// A set of bytes. [`byte_class!`](crate::byte_class) implements it.
pub trait ByteClass {
    /// The result of [`ByteClass::contains`] for each byte, for text that is shorter than a chunk.
    const TABLE: &[bool; 256];

    /// Whether the set contains `byte`.
    fn contains(byte: u8) -> bool;
}

/// Defines a [`ByteClass`]. The search compiles to vector instructions if the test has no branch.
#[doc(hidden)]
#[macro_export]
macro_rules! byte_class {
    ($(#[$attribute:meta])* $vis:vis $name:ident, |$byte:ident| $test:expr) => {
        $(#[$attribute])*
        $vis struct $name;

        impl $crate::internal::ByteClass for $name {
            const TABLE: &[bool; 256] = &{
                let (mut table, mut index) = ([false; 256], 0);
                while index < table.len() {
                    let $byte = index as u8;
                    table[index] = $test;
                    index += 1;
                }
                table
            };

            #[inline]
            fn contains($byte: u8) -> bool {
                $test
            }
        }
    };
}

/// A mask with bit `i` set if `chunk[i]` matches.
#[inline(always)]
fn get_match_mask<C: ByteClass>(chunk: &[u8; CHUNK_LENGTH]) -> u16 {
    let mut mask = 0;
    for (index, &byte) in chunk.iter().enumerate() {
        mask |= u16::from(C::contains(byte)) << index;
    }
    mask
}

/// The index of the first byte of the class `C` at or after `start`, or the length of `bytes`.
// The inliner measures this before it is vectorized, and would leave a call for each chunk.
#[inline(always)]
pub fn find_byte<C: ByteClass>(bytes: &[u8], mut start: usize) -> usize {
    let Some(last_start) = bytes.len().checked_sub(CHUNK_LENGTH) else {
        while bytes.get(start).is_some_and(|&byte| !C::TABLE[usize::from(byte)]) {
            start += 1;
        }
        return start;
    };
    loop {
        // The last chunk overlaps the one before it. The shift discards what lies before `start`.
        let chunk_start = start.min(last_start);
        let Some(chunk) = bytes[chunk_start..].first_chunk() else { return bytes.len() };
        let mask = u32::from(get_match_mask::<C>(chunk)) >> (start - chunk_start);
        if mask != 0 {
            return start + mask.trailing_zeros() as usize;
        }
        if chunk_start == last_start {
            return bytes.len();
        }
        start += CHUNK_LENGTH;
    }
}
