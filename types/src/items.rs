//! The text of a value that has several items: `1 2 3`, `1, 2, 3`, `(1, 2, 3)` or `[1, 2, 3]`.

use convar_core::internal::limits;
use convar_core::internal::words::{
    first_word, quote_if_needed, quoted_len, starts_quote, trim, trim_start,
};
use convar_core::{ConsoleType, Error, FieldData, Kind, Result, Words};
use smallvec::SmallVec;

/// The items of a value, as they were written.
pub(crate) struct Items<'a> {
    source: &'a str,
    /// Where each starts and ends.
    spans: SmallVec<[(u32, u32); 16]>,
}

impl Items<'_> {
    /// Splits `words` for `read`. With `unquote`, a single quoted word holds all of the items.
    #[inline]
    pub fn of<T>(words: Words, unquote: bool, read: impl FnOnce(&Items) -> Result<T>) -> Result<T> {
        let source = trim(words.source());
        let quoted =
            (unquote && starts_quote(source.as_bytes())).then(|| first_word(source)).flatten();
        let inner = quoted.filter(|(_, rest)| rest.is_empty()).map(|(word, _)| word.text);
        let source = inner.as_deref().map_or(source, trim);
        let mut items =
            Items { source: inside_brackets(source).unwrap_or(source), spans: SmallVec::new() };
        items.split()?;
        read(&items)
    }

    fn split(&mut self) -> Result<()> {
        let (mut rest, mut bare_gap, mut tight_comma) = (trim_start(self.source), false, false);
        while !rest.is_empty() {
            let (start, len) = (self.source.len() - rest.len(), item_len(rest.as_bytes())?);
            if len == 0 {
                return Err(Error::expected("an item between the commas"));
            }
            self.spans.push((start as u32, (start + len) as u32));
            tight_comma |=
                matches!(rest.as_bytes()[len - 1..], [b'0'..=b'9', b',', b'0'..=b'9', ..]);
            let after = trim_start(&rest[len..]);
            bare_gap |= !after.is_empty() && !after.starts_with(',');
            rest = trim_start(after.strip_prefix(',').unwrap_or(after));
        }
        if bare_gap && tight_comma {
            // `1,5 2` is either three numbers or two with a decimal comma.
            let error = Error::invalid("it mixes commas and spaces");
            return Err(error.with_hint("use a point for decimals, and one kind of separator"));
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// The `width` items from `index` on.
    #[inline]
    pub fn words(&self, index: usize, width: usize) -> Words<'_> {
        let (start, end) = (self.spans[index].0, self.spans[index + width - 1].1);
        Words::typed(&self.source[start as usize..end as usize])
    }

    /// Refuses any number of items but `count`, or the `flat` number that they take up unbracketed.
    /// Says whether they are flat.
    #[inline]
    pub fn expect(&self, count: usize, flat: usize) -> Result<bool> {
        if self.len() == count || self.len() == flat {
            return Ok(self.len() != count);
        }
        Err(Error::expected(format_args!("{flat} values, not {}", self.len())))
    }
}

/// How many items `M` takes up in a vector's text.
pub(crate) const fn flat_width<M: ConsoleType>() -> usize {
    if matches!(M::KIND, Kind::Vector) && M::WIDTH > 0 { M::WIDTH } else { 1 }
}

/// The length of the item that `text` starts with. Brackets and quotes hold separators.
#[inline]
fn item_len(text: &[u8]) -> Result<usize> {
    let (mut at, mut depth) = (0, 0);
    while let Some(&byte) = text.get(at) {
        match byte {
            ..=b' ' | b',' if depth == 0 => break,
            b'"' | b'$' if starts_quote(&text[at..]) => match (depth, at) {
                (0, 0) => return Ok(quoted_len(text).0),
                (0, _) => break,
                _ => at += quoted_len(&text[at..]).0 - 1,
            },
            b'(' | b'[' => {
                depth += 1;
                limits::check_depth("the value", depth)?;
            }
            b')' | b']' => depth = depth.checked_sub(1).ok_or_else(unbalanced)?,
            _ => {}
        }
        at += 1;
    }
    if depth == 0 { Ok(at) } else { Err(unbalanced()) }
}

#[cold]
fn unbalanced() -> Error {
    Error::invalid("its brackets do not match").with_hint("put quotes around text that has one")
}

/// What is inside, if one pair of brackets holds all of `text`.
#[inline]
fn inside_brackets(text: &str) -> Option<&str> {
    let (b"()" | b"[]") = &[*text.as_bytes().first()?, *text.as_bytes().last()?] else {
        return None;
    };
    let inside = &text[1..text.len() - 1];
    let mut rest = inside.as_bytes();
    while !rest.is_empty() {
        rest = &rest[item_len(rest).ok()?.max(1)..];
    }
    Some(inside)
}

/// Prints the items of one value.
pub(crate) struct Printer<'a> {
    out: &'a mut String,
    start: usize,
    count: usize,
    textual: bool,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut String, textual: bool) -> Self {
        Self { start: out.len(), out, count: 0, textual }
    }

    /// With `flat`, an item that is a vector gets no brackets of its own.
    #[inline]
    pub fn item<M: ConsoleType>(&mut self, value: &M::Value, field: &FieldData, flat: bool) {
        let out = &mut *self.out;
        if self.count > 0 {
            out.push(' ');
        }
        self.count += 1;
        let start = out.len();
        M::get(value, field, out);
        match M::KIND {
            Kind::Bool | Kind::Float => {}
            Kind::Vector if flat => {}
            Kind::Vector | Kind::List | Kind::Color => enclose(out, start),
            _ => {
                let std::borrow::Cow::Owned(quoted) = quote_if_needed(&out[start..]) else {
                    return;
                };
                out.truncate(start);
                if M::KIND != Kind::Optional {
                    return out.push_str(&quoted);
                }
                M::literal(value, field, out);
                if Words::typed(&out[start..]).iter().count() > 1 {
                    enclose(out, start);
                }
            }
        }
    }

    /// Keeps a lone item's quotes or brackets from being read as the whole value's.
    pub fn finish(self) {
        let text = &self.out[self.start..];
        let quoted = !self.textual && starts_quote(text.as_bytes());
        if self.count == 0 || (self.count == 1 && (quoted || inside_brackets(text).is_some())) {
            self.out.insert(self.start, '[');
            self.out.push(']');
        }
    }
}

fn enclose(out: &mut String, start: usize) {
    if inside_brackets(&out[start..]).is_none() {
        out.insert(start, '(');
        out.push(')');
    }
}

/// The literal of a value with items. Quotes around all of a list of strings would make it one item.
pub(crate) fn literal<M: ConsoleType>(value: &M::Value, field: &FieldData, out: &mut String) {
    let mut text = String::new();
    M::get(value, field, &mut text);
    if !M::TEXTUAL {
        return convar_core::internal::words::push_quoted(&text, out);
    }
    // Brackets also keep a first item such as `-` from being read as an operator.
    let start = out.len();
    out.push_str(&text);
    enclose(out, start);
}
