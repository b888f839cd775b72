//! What each type accepts, prints and refuses.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU8;
use std::time::Duration;

use convar::types::{Degrees, Hdr, Hex, Json, Parse, Percent};
use convar::{Color, Color8};

use crate::{Draw, Filter, Of, With, check};

#[test]
fn bools() {
    let accepted = [
        ("ON", "true"),
        ("\" no \"", "false"),
        ("1.000000", "true"),
        ("0", "false"),
        ("Yes", "true"),
    ];
    check::<Of<bool>>(
        &accepted,
        &[
            ("2", "true or false"),
            ("", "true or false"),
            ("ture", "did you mean true"),
            ("1 1", "true"),
        ],
    );
}

#[test]
fn integers() {
    let accepted = [
        ("-5", "-5"),
        ("+5", "5"),
        ("010", "10"),
        ("0X1f", "31"),
        ("-0b11", "-3"),
        ("0o17", "15"),
        ("1_000", "1000"),
        ("3.000000", "3"),
        ("1e3", "1000"),
        ("1.50E1", "15"),
        ("0e99999", "0"),
        ("100e-2", "1"),
    ];
    let refused = ["1.5", "12abc", "", "-", ".", "0x", "--1", "_1", "1e", "1e-1", "1 2", "inf"]
        .map(|text| (text, "whole number"));
    check::<Of<i32>>(&accepted, &refused);
    check::<Of<i8>>(
        &[("-128", "-128")],
        &[("128", "-128 to 127"), ("0xff", "127"), ("1e999999999", "127")],
    );
    check::<Of<u64>>(
        &[("18446744073709551615.0", "18446744073709551615"), ("-0", "0")],
        &[("-1", "from 0")],
    );
    check::<Of<NonZeroU8>>(&[("7", "7")], &[("0", "zero")]);
    check::<With<Hex, i16>>(&[("255", "0xff"), ("-0x10", "-0x10")], &[]);
}

#[test]
fn floats() {
    let accepted = [
        (".5", "0.5"),
        ("5.", "5"),
        ("5.0f", "5"),
        ("1e-3", "0.001"),
        ("0x1f", "31"),
        ("1_000.5", "1000.5"),
        ("-INF", "-inf"),
        ("20", "20"),
        ("-0", "-0"),
    ];
    check::<Of<f32>>(
        &accepted,
        &[
            ("nan", "a number"),
            ("1e39", "too large"),
            ("1,5", "use a point"),
            ("f", "a number"),
            ("1 2", "a number"),
        ],
    );
    check::<Of<f64>>(&[("0.1", "0.1")], &[("1e999", "too large")]);
}

#[test]
fn text() {
    check::<Of<String>>(&[("a   b", "a b"), ("\" a \"", " a "), ("", ""), ("it's", "it's")], &[]);
    check::<Of<char>>(
        &[("é", "é"), ("\" \"", " ")],
        &[("ab", "one character"), ("", "one character")],
    );
}

#[test]
fn enums_and_flags() {
    let accepted = [
        ("Tri-Linear", "tri_linear"),
        ("trilinear", "tri_linear"),
        ("smooth", "tri_linear"),
        ("5", "tri_linear"),
        ("-1", "msaa4x"),
    ];
    check::<Of<Filter>>(
        &accepted,
        &[
            ("1", "none, tri_linear, msaa4x"),
            ("trilinaer", "did you mean tri_linear"),
            ("", "one of"),
        ],
    );
    let accepted = [
        ("paths|wireframe", "wireframe|paths"),
        ("HitBoxes, paths", "hit_boxes|paths"),
        ("paths wireframe", "wireframe|paths"),
        ("NONE", "none"),
        ("6", "hit_boxes|paths"),
    ];
    check::<Of<Draw>>(
        &accepted,
        &[("8", "wireframe, hit_boxes, paths"), ("path", "did you mean paths"), ("", "none")],
    );
}

#[test]
fn colours() {
    let accepted = [
        ("1 0.5 0", "1 0.5 0 1"),
        ("#F00", "1 0 0 1"),
        ("0x00ff0000", "0 1 0 0"),
        ("Blue", "0 0 1 1"),
        ("rgba(255, 0, 0, 0.5)", "1 0 0 0.5"),
        ("hsl(120 100% 50%)", "0 1 0 1"),
        ("\"(0, 0, 0)\"", "0 0 0 1"),
    ];
    let refused = [
        ("255 0 0", "hex"),
        ("ff0000", "a colour"),
        ("rgb(300, 0, 0)", "range"),
        ("rgba(0 0 0 / 2)", "range"),
        ("1 1", "3 or 4"),
        ("0xf00", "a colour"),
        ("oklch(0.7 0.4 20)", "sRGB"),
    ];
    check::<Of<Color>>(&accepted, &refused);
    check::<Hdr>(&[("4 2 0", "4 2 0 1")], &[("-1 0 0", "negative"), ("1 1 1 2", "alpha")]);
    let accepted = [
        ("255 128 0", "255 128 0 255"),
        ("0xFF000000", "255 0 0 0"),
        ("cornflowerblue", "100 149 237 255"),
    ];
    check::<Of<Color8>>(
        &accepted,
        &[("0.5 0 0", "whole number"), ("256 0 0", "255"), ("255", "a colour")],
    );
}

#[test]
fn vectors_and_lists() {
    let accepted =
        ["1 2 3", "1, 2, 3", "1,2,3", "(1, 2, 3)", "[ 1 2 3 ]", "\"1 2 3\"", "\"1\" \"2\" \"3\""]
            .map(|typed| (typed, "1 2 3"));
    check::<Of<[f32; 3]>>(
        &accepted,
        &[
            ("1 2", "3 values"),
            ("1 2 3 4", "3 values"),
            ("1,5 2", "use a point"),
            ("1,,2", "commas"),
            ("(1 2 3", "brackets"),
        ],
    );
    check::<Of<(u8, String, bool)>>(
        &[("1 \"a b\" on", "1 \"a b\" true")],
        &[("1 a b on", "3 values")],
    );
    check::<Of<Vec<u32>>>(
        &[("[]", "[]"), ("\"1 2\"", "1 2"), ("7", "7")],
        &[("1 x", "whole number")],
    );
    check::<Of<Vec<String>>>(
        &[("a, \"b c\"", "a \"b c\""), ("\"b c\"", "\"b c\""), ("\"\"", "\"\"")],
        &[],
    );
    check::<Of<Vec<[i32; 2]>>>(
        &[("1 2 3 4", "(1 2) (3 4)"), ("[[1, 2], [3, 4]]", "(1 2) (3 4)")],
        &[("1 2 3", "2 values")],
    );
}

#[test]
fn options() {
    check::<Of<Option<u32>>>(
        &[("None", "none"), ("\"none\"", "none"), ("5", "5")],
        &[("x", "or write none")],
    );
    check::<Of<Option<String>>>(&[("none", "none"), ("\"none\"", "\"none\"")], &[]);
}

#[test]
fn durations_and_units() {
    let accepted = [
        ("0.25s", "250ms"),
        ("1.5s", "1s 500ms"),
        (".5S", "500ms"),
        ("1m30s", "1m 30s"),
        ("1M", "1m"),
        ("0", "0s"),
        ("2 hours", "2h"),
    ];
    check::<Of<Duration>>(
        &accepted,
        &[
            ("5", "give a unit"),
            ("1 5s", "unit"),
            ("18446744073709551615s 1000ms", "duration"),
            ("-1s", "duration"),
            ("1m 30", "duration"),
            ("s", "duration"),
        ],
    );
    check::<With<Degrees, f32>>(
        &[("60", "60"), ("0.1°", "0.1"), ("-720 deg", "-720")],
        &[("nan", "a number"), ("1e50", "too large")],
    );
    check::<With<Percent, f64>>(
        &[("12.3%", "12.3%"), ("30", "30%"), ("0.07x", "7%"), ("0", "0%"), ("0.8%", "0.8%")],
        &[("%", "a number"), ("0.07", "write 7% or 0.07%"), ("1", "write 100% or 1%")],
    );
    check::<With<Degrees, [f32; 2]>>(&[("90 45", "90 45")], &[]);
}

#[test]
fn parsed_and_foreign_types() {
    check::<Of<IpAddr>>(&[("::1", "::1")], &[("1.2.3", "invalid IP address")]);
    check::<Of<Vec<SocketAddr>>>(&[("[::1]:80 1.2.3.4:5", "\"[::1]:80\" 1.2.3.4:5")], &[]);
    check::<With<Parse, u8>>(&[("7", "7")], &[("0x7", "invalid digit")]);
    check::<With<Json, (String, Color8)>>(
        &[(r#"["a  b", {"r":1,"g":2,"b":3,"a":4}]"#, r#"["a  b",{"r":1,"g":2,"b":3,"a":4}]"#)],
        &[("[1]", "invalid type")],
    );
    check::<Of<glam::Quat>>(&[("0, 0, 0, 1", "0 0 0 1")], &[("0 0 1", "4 values")]);
    check::<Of<glam::Mat2>>(&[("(1 2) (3 4)", "1 2 3 4")], &[("1 2 3", "4 values")]);
    check::<Of<mint::Point2<i32>>>(&[("1 2", "1 2")], &[]);
    check::<Of<jiff::civil::Date>>(&[("2024-02-29", "2024-02-29")], &[("2023-02-29", "day")]);
}
