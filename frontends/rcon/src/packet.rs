//! The wire format: little-endian size, id and type, a body, and two NULs.

use std::{fmt, io};

/// What the size field counts besides the body: id, type and the NULs.
const OVERHEAD: usize = 10;
const MAX_SIZE: usize = 4_096;

/// One packet of the Source RCON protocol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Packet<'a> {
    /// Chosen by the client, and repeated in the reply.
    pub id: i32,
    /// What the protocol calls its type: one of the constants here.
    pub kind: i32,
    /// The bytes before the two NULs.
    pub body: &'a [u8],
}

/// Why bytes are no packet. The stream cannot be read past them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PacketError {
    /// The size is not between 10 and 4096.
    Size(i64),
    /// It does not end with two NULs.
    Unterminated,
}

impl<'a> Packet<'a> {
    /// The kind of a reply, and of a client's request for the end of one.
    pub const RESPONSE: i32 = 0;
    /// The kind of a command. From a server, the same number is [`Self::AUTH_RESPONSE`].
    pub const COMMAND: i32 = 2;
    /// The kind of the answer to a password. Its id is -1 if the password was refused.
    pub const AUTH_RESPONSE: i32 = 2;
    /// The kind of a password.
    pub const AUTH: i32 = 3;
    /// The most bytes in a body.
    pub const MAX_BODY: usize = MAX_SIZE - OVERHEAD;

    /// The packet at the start of `bytes` and the bytes after it, or `None` if it is not all there.
    ///
    /// ```
    /// # use convar_rcon::Packet;
    /// let (packet, rest) = Packet::decode(b"\x0c\0\0\0\x07\0\0\0\x02\0\0\0hi\0\0")?.unwrap();
    /// assert_eq!(packet, Packet { id: 7, kind: Packet::COMMAND, body: b"hi" });
    /// assert!(rest.is_empty());
    /// # Ok::<(), convar_rcon::PacketError>(())
    /// ```
    pub fn decode(bytes: &'a [u8]) -> Result<Option<(Self, &'a [u8])>, PacketError> {
        let Some((size, bytes)) = split_number(bytes) else { return Ok(None) };
        let allowed = usize::try_from(size).ok().filter(|len| (OVERHEAD..=MAX_SIZE).contains(len));
        let len = allowed.ok_or(PacketError::Size(size.into()))?;
        let Some((content, rest)) = bytes.split_at_checked(len) else { return Ok(None) };
        let packet = split_number(content).and_then(|(id, content)| {
            let (kind, content) = split_number(content)?;
            Some(Self { id, kind, body: content.strip_suffix(&[0, 0])? })
        });
        Ok(Some((packet.ok_or(PacketError::Unterminated)?, rest)))
    }

    /// Appends the packet to `out`, unless its body is too long.
    pub fn encode(&self, out: &mut Vec<u8>) -> Result<(), PacketError> {
        let size = self.body.len() + OVERHEAD;
        if size > MAX_SIZE {
            return Err(PacketError::Size(size as i64));
        }
        out.extend([size as i32, self.id, self.kind].map(i32::to_le_bytes).as_flattened());
        out.extend(self.body);
        out.extend([0, 0]);
        Ok(())
    }
}

fn split_number(bytes: &[u8]) -> Option<(i32, &[u8])> {
    bytes.split_first_chunk().map(|(number, rest)| (i32::from_le_bytes(*number), rest))
}

/// Cuts a reply into bodies, of which there is at least one. All but the last are over half full,
/// since some clients take a short body for the last.
pub(crate) fn bodies(reply: &str) -> impl Iterator<Item = &str> {
    let mut remaining = Some(reply);
    std::iter::from_fn(move || {
        let text = remaining.take()?;
        if text.len() <= Packet::MAX_BODY {
            return Some(text);
        }
        let most = text.floor_char_boundary(Packet::MAX_BODY);
        let line_end = text[..most].rfind('\n').filter(|at| *at >= MAX_SIZE / 2);
        let (body, rest) = text.split_at(line_end.map_or(most, |at| at + 1));
        remaining = Some(rest);
        Some(body)
    })
}

// The body is left out, since it may be a password.
impl fmt::Debug for Packet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut packet = f.debug_struct("Packet");
        packet.field("id", &self.id).field("kind", &self.kind).finish_non_exhaustive()
    }
}

impl fmt::Display for PacketError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Size(size) => {
                write!(f, "a packet has {size} bytes; RCON allows {OVERHEAD} to {MAX_SIZE}")
            }
            Self::Unterminated => f.write_str("a packet does not end with two NULs"),
        }
    }
}

impl std::error::Error for PacketError {}

impl From<PacketError> for io::Error {
    fn from(error: PacketError) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}
