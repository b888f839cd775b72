//! Names: which are valid, and how they are hashed and compared without regard to ASCII case.

use std::cmp::Ordering;

use super::search::ByteClass;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::support::printable::excerpt;

crate::byte_class!(AsciiNameByte, |byte| byte.is_ascii_alphanumeric()
    | matches!(byte, b'_' | b'.' | b':' | b'-'));

/// Whether a name may contain `c`.
#[inline]
pub fn is_name_char(c: char) -> bool {
    if c.is_ascii() { AsciiNameByte::TABLE[c as usize] } else { c.is_alphanumeric() }
}

/// Checks that a statement can contain `name` as one unquoted word.
///
/// # Errors
/// Fails if `name` is too long, or has a character that is not allowed at its position.
pub fn check(name: &str) -> Result<()> {
    if name.len() > limits::MAX_NAME_BYTES {
        return Err(limits::exceeded("the name", "256 bytes"));
    }
    let has_valid_start = name.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    let is_ascii_name = || name.bytes().all(|byte| AsciiNameByte::TABLE[usize::from(byte)]);
    if has_valid_start && (is_ascii_name() || name.chars().all(is_name_char)) {
        return Ok(());
    }
    let message = format_args!("\"{}\" is not a valid name", excerpt(name));
    Err(Error::new(ErrorKind::Syntax, message)
        .with_hint("use letters, digits, `_`, `.`, `:` and `-`"))
}

/// The longest name that a [`Key`] covers completely.
const KEY_BYTES: usize = 32;

/// A name as four overlapping 64-bit words, so that hashing and comparing it needs no loop.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    name: &'a [u8],
    words: [u64; 4],
}

impl<'a> Key<'a> {
    /// The key of `name`.
    #[inline]
    pub fn new(name: &'a str) -> Self {
        Self { name: name.as_bytes(), words: read_words(name.as_bytes()) }
    }

    /// A hash that is equal for names that differ only in ASCII case.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.get_short_hash().unwrap_or_else(|| hash_long_name(self.name))
    }

    /// [`Key::hash`], if the key covers its name completely.
    #[inline]
    pub fn get_short_hash(&self) -> Option<u64> {
        (self.name.len() <= KEY_BYTES).then(|| hash_words(self.words, self.name.len()))
    }

    /// Whether `other` is this name, ignoring ASCII case.
    #[inline]
    pub fn matches(&self, other: &str) -> bool {
        self.is_identical(other) || is_equal_ignoring_case(self.name, other.as_bytes())
    }

    /// Whether the key covers its name completely, and `other` is exactly that name.
    #[inline(always)]
    pub fn is_identical(&self, other: &str) -> bool {
        self.name.len() == other.len() && other.len() <= KEY_BYTES && {
            let (a, b) = (self.words, read_words(other.as_bytes()));
            (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
        }
    }
}

#[inline(never)]
fn is_equal_ignoring_case(a: &[u8], b: &[u8]) -> bool {
    a.eq_ignore_ascii_case(b)
}

/// Words that together contain every byte of a `name` of up to [`KEY_BYTES`] bytes.
#[inline(always)]
fn read_words(name: &[u8]) -> [u64; 4] {
    let length = name.len();
    if let (Some(first), Some(last)) = (name.first_chunk(), name.last_chunk()) {
        let read_before =
            |end: usize| u64::from_le_bytes(*name[..end.min(length)].last_chunk().unwrap_or(last));
        return [
            u64::from_le_bytes(*first),
            read_before(16),
            read_before(24),
            u64::from_le_bytes(*last),
        ];
    }
    let (low, high) = match (name.first_chunk(), name.last_chunk(), name) {
        (Some(first), Some(last), _) => (u32::from_le_bytes(*first), u32::from_le_bytes(*last)),
        (.., []) => (0, 0),
        _ => (u32::from_le_bytes([name[0], name[length / 2], name[length - 1], 0]), 0),
    };
    [u64::from(high) << 32 | u64::from(low), 0, 0, 0]
}

#[inline]
fn hash_words(words: [u64; 4], length: usize) -> u64 {
    const CASE_BITS: u64 = u64::from_le_bytes([0x20; 8]);
    let [a, b, c, d] = words;
    let [a, b, c, d] = [a | CASE_BITS, b | CASE_BITS, c | CASE_BITS, d | CASE_BITS];
    combine_hashes(
        a.wrapping_add(b.rotate_left(21)),
        (d ^ length as u64).wrapping_add(c.rotate_left(37)),
    )
}

#[inline(never)]
fn hash_long_name(name: &[u8]) -> u64 {
    let hashes = name.chunks(KEY_BYTES).map(|chunk| hash_words(read_words(chunk), chunk.len()));
    hashes.fold(0, combine_hashes)
}

/// Combines two words into one hash.
#[inline]
pub fn combine_hashes(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    (product >> 64) as u64 ^ product as u64
}

/// Orders names alphabetically, ignoring ASCII case.
pub fn compare(a: &str, b: &str) -> Ordering {
    let to_lowercase = |byte: u8| byte.to_ascii_lowercase();
    a.bytes().map(to_lowercase).cmp(b.bytes().map(to_lowercase))
}

/// Whether `name` starts with `prefix`, ignoring ASCII case.
pub fn starts_with(name: &str, prefix: &str) -> bool {
    name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Whether `text` is the enum variant or flag `name`, ignoring case, `_` and `-`.
#[inline]
pub fn matches_choice(name: &str, text: &str) -> bool {
    fn normalize(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    name == text || (!text.starts_with('-') && normalize(name).eq(normalize(text)))
}
