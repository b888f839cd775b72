//! The splitter of typed lines, cfg files, aliases and binds.
//!
//! A *script* is any such text. A *statement* is a part of it that ends at a line end or a `;`
//! outside quotes and comments. A statement is *plain* if its text is exactly its source: ASCII with
//! no comment, and with no quote except around its last word.

mod buffer;
pub(crate) mod darkplaces;
pub(crate) mod fault;
mod scanner;
mod search;
pub(crate) mod statement;
pub(crate) mod syntax;

use convar_core::internal::limits;

use scanner::Scanner;
use search::find_special;
use statement::{Position, Statement};
use syntax::{Dialect, Syntax};

/// The statements of a script, in order.
#[derive(Clone)]
pub struct Statements<'a> {
    script: &'a str,
    syntax: Syntax,
    position: Position,
}

/// Splits `script` into statements.
#[inline]
pub fn split(script: &str, syntax: Syntax) -> Statements<'_> {
    Statements { script, syntax, position: Position::START }
}

/// Whether `script` is one statement that can run without being split, as most typed lines are.
#[inline]
pub fn is_one_plain_statement(script: &str) -> bool {
    get_plain_length(script.as_bytes()) == Some(script.len())
}

/// The length of the statement that `bytes` starts with, if that statement is plain.
#[inline]
fn get_plain_length(bytes: &[u8]) -> Option<usize> {
    let mut length = find_special(bytes, 0);
    while matches!(bytes[length..], [b'/', next, ..] if next != b'/' && next != b'*') {
        length = find_special(bytes, length + 1);
    }
    if bytes.get(length) == Some(&b'"') {
        let closing_quote = find_special(bytes, length + 1);
        if bytes.get(closing_quote) != Some(&b'"') {
            return None;
        }
        length = closing_quote + 1;
    }
    let is_plain = matches!(bytes.get(length), None | Some(b'\n' | b'\r' | b';'))
        && (1..=limits::MAX_LINE_BYTES).contains(&length)
        && bytes[0] > b' '
        && bytes[length - 1] > b' ';
    is_plain.then_some(length)
}

impl<'a> Iterator for Statements<'a> {
    type Item = Statement<'a>;

    #[inline]
    fn next(&mut self) -> Option<Statement<'a>> {
        let Self { script, syntax, mut position } = *self;
        match script.as_bytes()[position.offset..] {
            [b'\n', ..] => position.advance(1, 1),
            [b'\r', b'\n', ..] => position.advance(2, 1),
            _ => {}
        }
        let Position { offset: start, line } = position;
        if syntax != Syntax::File(Dialect::DarkPlaces)
            && let Some(length) = get_plain_length(&script.as_bytes()[start..])
        {
            let end = start + length;
            self.position = Position { offset: end, line };
            return Some(Statement {
                text: script[start..end].into(),
                start,
                end,
                line,
                fault: None,
            });
        }
        let mut scanner = Scanner { script, syntax, position };
        let statement = scanner.read_statement();
        self.position = scanner.position;
        statement
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_plain_guard_agrees_with_the_scanner(
            script in "(set|name_of_20_characters| |\t|\"|\"x y\"|;|\n|\r|#|/|\\*|\\$|'|é){0,12}",
            syntax in prop::sample::select(&[Syntax::Typed, Syntax::File(Dialect::Quake)]),
        ) {
            let mut scanner = Scanner { script: &script, syntax, position: Position::START };
            let expected: Vec<_> = std::iter::from_fn(|| scanner.read_statement()).collect();
            prop_assert_eq!(&split(&script, syntax).collect::<Vec<_>>(), &expected);
            if is_one_plain_statement(&script) {
                let statements: Vec<_> = expected.iter().map(|s| (&*s.text, s.fault)).collect();
                prop_assert_eq!(statements, [(&*script, None)]);
            }
        }
    }
}
