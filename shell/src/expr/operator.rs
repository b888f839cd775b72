//! The syntax of binary operators and assignments.

use convar_core::internal::words::trim_start;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    BitOr,
    BitXor,
    BitAnd,
    BitClear,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

use Operator::*;

impl Operator {
    /// The operator that `text` starts with, and its length.
    #[inline]
    pub fn parse(text: &[u8]) -> Option<(Self, usize)> {
        Some(match text {
            [b'+', ..] => (Add, 1),
            [b'-', ..] => (Subtract, 1),
            [b'*', b'*', ..] => (Power, 2),
            [b'*', ..] => (Multiply, 1),
            [b'/', ..] => (Divide, 1),
            [b'%', ..] => (Remainder, 1),
            [b'|', b'|', ..] => (Or, 2),
            [b'|', ..] => (BitOr, 1),
            [b'^', ..] => (BitXor, 1),
            [b'&', b'&', ..] => (And, 2),
            [b'&', b'^', ..] => (BitClear, 2),
            [b'&', ..] => (BitAnd, 1),
            [b'=', b'=', ..] => (Equal, 2),
            [b'!', b'=', ..] => (NotEqual, 2),
            [b'<', b'=', ..] => (LessOrEqual, 2),
            [b'<', b'<', ..] => (ShiftLeft, 2),
            [b'<', ..] => (Less, 1),
            [b'>', b'=', ..] => (GreaterOrEqual, 2),
            [b'>', b'>', ..] => (ShiftRight, 2),
            [b'>', ..] => (Greater, 1),
            _ => return None,
        })
    }

    /// Rust's precedence, with `**` above all others. The lowest is 1.
    #[inline]
    pub fn get_precedence(self) -> u8 {
        match self {
            Or => 1,
            And => 2,
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => 3,
            BitOr => 4,
            BitXor => 5,
            BitAnd | BitClear => 6,
            ShiftLeft | ShiftRight => 7,
            Add | Subtract => 8,
            Multiply | Divide | Remainder => 9,
            Power => 10,
        }
    }

    #[inline]
    pub fn is_comparison(self) -> bool {
        self.get_precedence() == Equal.get_precedence()
    }
}

/// Parses the `=` or compound assignment that `text` starts with. Returns its operator and the rest.
#[inline]
pub fn parse_assignment(text: &str) -> Option<(Option<Operator>, &str)> {
    let (operator, length) = Operator::parse(text.as_bytes()).unzip();
    let is_assignable =
        operator.is_none_or(|operator| operator.get_precedence() > Equal.get_precedence());
    let rest = text[length.unwrap_or(0)..].strip_prefix('=').filter(|_| is_assignable)?;
    Some((operator, trim_start(rest)))
}

/// Whether `text` starts with an operator that is a word by itself, as in `gravity - 5`.
#[inline]
pub fn starts_with_operator_word(text: &str) -> bool {
    let length = Operator::parse(text.as_bytes()).map(|(_, length)| length);
    length.and_then(|length| text.as_bytes().get(length)).is_some_and(|&next| next <= b' ')
}
