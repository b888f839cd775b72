//! Colours: as numbers, hex, names and CSS functions.

use convar_core::{ConsoleType, Error, FieldData, Kind, Range, Result, Walk, Words};

use crate::cells::{Stored, StoredCell};
use crate::color_names::{find_additional_color, suggest_color};
use crate::geometry::{Numbers, row};
use crate::items::Items;
use crate::{Float, Int};

/// An sRGB colour with components from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

/// An sRGB colour with components from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Color8 {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// A colour from its components.
    pub const fn new(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }
}

impl Color8 {
    /// A colour from its components.
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color8> for Color {
    fn from(color: Color8) -> Self {
        let [r, g, b, a] = color.to_stored().map(|byte| f32::from(byte) / 255.0);
        Self { r, g, b, a }
    }
}

impl From<Color> for Color8 {
    fn from(color: Color) -> Self {
        let [r, g, b, a] = color.to_stored().map(|part| (part * 255.0).round() as u8);
        Self { r, g, b, a }
    }
}

row!(Color, "Color", [f32; 4] r g b a, |c| [c.r, c.g, c.b, c.a], |[r, g, b, a]| Color { r, g, b, a });
row!(Color8, "Color8", [u8; 4] r g b a, |c| [c.r, c.g, c.b, c.a], |[r, g, b, a]| Color8 { r, g, b, a });

/// The console type of [`Color`].
pub struct Rgba;
/// `#[console(with = Hdr)]`: a [`Color`] whose red, green and blue may be above 1.
pub struct Hdr;
/// The console type of [`Color8`].
pub struct Rgba8;

macro_rules! color_type {
    ($marker:ident $name:literal, $color:ident of $number:ty, opaque $opaque:literal, $check:expr) => {
        impl ConsoleType for $marker {
            type Value = $color;
            type Cell = StoredCell<$color>;
            const NAME: &'static str = $name;
            const KIND: Kind = Kind::Color;
            const NUMERIC: bool = true;

            fn get(value: &$color, field: &FieldData, out: &mut String) {
                Numbers::get(value, field, out);
            }

            fn set(words: Words, field: &FieldData) -> Result<$color> {
                let color = Items::of(words, true, |items| {
                    let part = |at| <$number>::set(items.words(at, 1), &FieldData::None);
                    match items.len() {
                        1 => parse_color_word(items.words(0, 1).source()).map($color::from),
                        3 => Ok($color::new(part(0)?, part(1)?, part(2)?, $opaque)),
                        4 => Ok($color::new(part(0)?, part(1)?, part(2)?, part(3)?)),
                        _ => Err(suggest_color(not_a_color(), &words.text().replace(' ', ""))),
                    }
                })?;
                Self::check(&color, field).map(|()| color)
            }

            fn check(value: &$color, _: &FieldData) -> Result<()> {
                $check(value)
            }

            fn check_range(value: &$color, range: &Range) -> Result<()> {
                Numbers::check_range(value, range)
            }

            fn parts(value: &$color, walk: &mut Walk) -> Result<()> {
                Numbers::parts(value, walk)
            }

            fn parts_mut(value: &mut $color, walk: &mut Walk) -> Result<()> {
                Numbers::parts_mut(value, walk)
            }
        }
    };
}

color_type!(Rgba "Color", Color of Float<f32>, opaque 1.0, |color| check(color, 1.0));
color_type!(Hdr "Hdr", Color of Float<f32>, opaque 1.0, |color| check(color, f32::MAX));
color_type!(Rgba8 "Color8", Color8 of Int<u8>, opaque 255, |_| Ok(()));
crate::console_value!(Color => Rgba, Color8 => Rgba8);

fn check(color: &Color, brightest: f32) -> Result<()> {
    let lit = [color.r, color.g, color.b].iter().all(|part| (0.0..=brightest).contains(part));
    match (lit && (0.0..=1.0).contains(&color.a), brightest > 1.0) {
        (true, _) => Ok(()),
        (false, true) => Err(Error::expected("no negative component, and an alpha from 0 to 1")),
        (false, false) => Err(Error::expected("components from 0 to 1")
            .with_hint("for 0 to 255, write hex, as in #ff8000")),
    }
}

#[cold]
fn not_a_color() -> Error {
    Error::expected("a colour: 3 or 4 numbers, hex such as #ff8000, or a CSS name or function")
}

/// Parses hex, a colour name or a CSS function.
fn parse_color_word(text: &str) -> Result<Color> {
    let parsed = match text.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] if matches!(digits.len(), 6 | 8) => {
            color::parse_color(&format!("#{}", &text[2..]))
        }
        _ => color::parse_color(text),
    };
    let Ok(parsed) = parsed else {
        let color = find_additional_color(text).map(|[r, g, b, a]| Color8::new(r, g, b, a).into());
        return color.ok_or_else(|| suggest_color(not_a_color(), text));
    };
    let [r, g, b, a] = parsed.to_alpha_color::<color::Srgb>().components;
    let Some((function, arguments)) = text.split_once('(') else {
        // The library scales bytes by a rounded reciprocal, which is a bit off for some.
        return Ok(Color8::from(Color { r, g, b, a }).into());
    };
    let in_gamut = [r, g, b, a].iter().all(|part| (-1e-4..=1.0001).contains(part));
    if !in_gamut || !arguments_fit(&function.to_ascii_lowercase(), arguments) {
        return Err(Error::invalid(
            "an argument is out of its range, or the colour is outside sRGB",
        ));
    }
    let [r, g, b, a] = [r, g, b, a].map(|part| part.clamp(0.0, 1.0));
    Ok(Color { r, g, b, a })
}

/// CSS clamps arguments silently, and convar never does.
fn arguments_fit(function: &str, arguments: &str) -> bool {
    let limits = match function {
        "rgb" | "rgba" => [Some(255.0), Some(255.0), Some(255.0), Some(1.0)],
        "hsl" | "hsla" | "hwb" => [None, Some(100.0), Some(100.0), Some(1.0)],
        "lab" | "lch" => [Some(100.0), None, None, Some(1.0)],
        "oklab" | "oklch" => [Some(1.0), None, None, Some(1.0)],
        _ => [None, None, None, Some(1.0)],
    };
    let arguments = arguments.split([',', '/', ')', ' ', '\t']).filter(|word| !word.is_empty());
    arguments.skip(usize::from(function == "color")).zip(limits).all(|(argument, limit)| {
        let (number, limit) =
            argument.strip_suffix('%').map_or((argument, limit), |n| (n, limit.map(|_| 100.0)));
        limit
            .zip(number.parse::<f64>().ok())
            .is_none_or(|(limit, number)| (0.0..=limit).contains(&number))
    })
}
