//! Every built-in type: whatever it accepts, it prints as text that gives the same value again.
#![no_main]

use std::fmt::Debug;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroI16;
use std::path::PathBuf;
use std::time::Duration;

use convar::types::{
    AngleAxis, Box3, Degrees, Hdr, Hex, Json, Matrix4, Percent, Rect, Transform, TypeFor,
};
use convar::{Color, Color8, ConsoleType, ConsoleValue, FieldData, Words};
use convar_fuzz::game::{Difficulty, Draw};

const FIELD: &FieldData = &FieldData::None;

fn round_trip<M: ConsoleType<Value: Debug + PartialEq>>(input: &str) {
    for words in [Words::typed(input), Words::verbatim(input)] {
        let Ok(value) = M::set(words, FIELD) else { continue };
        assert_eq!(M::check(&value, FIELD), Ok(()), "{}: {value:?}", M::full_name());
        let (mut text, mut literal) = (String::new(), String::new());
        M::get(&value, FIELD, &mut text);
        M::literal(&value, FIELD, &mut literal);
        for printed in [Words::verbatim(&text), Words::typed(&literal)] {
            let again = M::set(printed, FIELD);
            assert_eq!(again.as_ref(), Ok(&value), "{}: {}", M::full_name(), printed.source());
        }
    }
}

macro_rules! round_trips {
    ($($ty:ty),+; $($with:ty => $of:ty),+) => {
        &[
            $(round_trip::<<$ty as ConsoleValue>::Type>,)+
            $(round_trip::<<$with as TypeFor<$of>>::Type>,)+
        ]
    };
}

const TYPES: &[fn(&str)] = round_trips![
    bool, i8, u64, i128, u128, NonZeroI16, f32, f64, char, String, PathBuf, Duration, IpAddr,
    Difficulty, Draw, Color, Color8, [f32; 3], [String; 2], (i8, String, [bool; 2]), Matrix4,
    Rect<i32>, Box3, AngleAxis, Transform, Vec<i32>, Vec<char>, Vec<String>, Vec<Duration>,
    Vec<Color>, Vec<Draw>, Vec<SocketAddr>, Vec<Vec<String>>, Vec<(String, u8)>,
    Vec<Option<String>>, Option<u32>, Option<String>, Option<Draw>, Option<Vec<String>>,
    glam::Vec3A, glam::Mat3, mint::Quaternion<f32>, uuid::Uuid, jiff::Timestamp;
    Hdr => Color, Hex => i64, Degrees => f32, Degrees => f64, Percent => f32, Percent => f64,
    Json => (String, Option<f64>)
];

libfuzzer_sys::fuzz_target!(|input: &str| TYPES.iter().for_each(|round_trip| round_trip(input)));
