//! The text that each of Torque's console types prints is read as the same value. The forms are
//! those of Torque3D's `consoleTypes.cpp` and `mathTypes.cpp`.

use std::path::PathBuf;

use convar::types::{
    AffineMatrix, AngleAxis, Box3, Ease, EaseCurve, EaseDirection, Matrix3, MatrixPosition, Point2,
    Point3, Point4, Rect, Rotation, Transform,
};
use convar::{
    Color, Color8, Console, ConsoleType, ConsoleValue, ErrorKind, FieldData, Words, console_field,
};

use crate::{Of, check};

#[track_caller]
fn reads<T: ConsoleValue + PartialEq + std::fmt::Debug>(text: &str, value: T) {
    assert_eq!(T::Type::set(Words::verbatim(text), &FieldData::None), Ok(value));
}

#[test]
fn scalars_and_their_vectors() {
    reads("1", true);
    reads("200", 200u8);
    reads("-7", -7i32);
    reads("1e+06", 1e6f32);
    reads("1 0 ", vec![true, false]);
    reads("4 -5 6 ", vec![4, -5, 6]);
    reads("0.5 1e-05 ", vec![0.5f32, 1e-5]);
    reads("Advanced Lighting", String::from("Advanced Lighting"));
    reads("art/shapes/a.dts", PathBuf::from("art/shapes/a.dts"));
    reads(
        "0a1b2c3d-0000-11e0-8000-000000000001",
        uuid::Uuid::from_u128(0x0a1b2c3d_0000_11e0_8000_000000000001),
    );
}

#[test]
fn colours() {
    reads("255 128 0 64", Color8::new(255, 128, 0, 64));
    reads("1 0.5 0 0.25", Color::new(1.0, 0.5, 0.0, 0.25));
    reads("CornflowerBlue", Color8::new(100, 149, 237, 255));
}

#[test]
fn geometry() {
    reads::<Point2<i32>>("640 480", [640, 480]);
    reads::<Point3>("1 2 3", [1.0, 2.0, 3.0]);
    reads::<Point4>("1 2 3 4", [1.0, 2.0, 3.0, 4.0]);
    reads("8 9 100 20", Rect::new(8, 9, 100, 20));
    reads("0 0 1 0.5", Rect::new(0.0, 0.0, 1.0, 0.5));
    reads("-1 -2 -3 1 2 3", Box3 { min: [-1.0, -2.0, -3.0], max: [1.0, 2.0, 3.0] });
    reads::<Matrix3>("0 1 0 -1 0 0 0 0 1", [[0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
    reads("0 0 1 90", AngleAxis { axis: [0.0, 0.0, 1.0], degrees: 90.0 });
    reads(
        "1 2 3 0 0 1 1.5",
        Transform { position: [1.0, 2.0, 3.0], axis: [0.0, 0.0, 1.0], radians: 1.5 },
    );
}

/// The fixture has the name and RGBA bytes of each stock colour in Torque3D's `color.cpp`.
#[test]
fn every_stock_color_name_is_read_and_css_values_take_precedence() {
    let stock_colors = include_str!("../fixtures/torque_stock_colors.txt");
    assert_eq!(stock_colors.lines().count(), 142);
    for (name, torque_value) in stock_colors.lines().map(|line| line.split_once(' ').unwrap()) {
        let expected = match name {
            "DarkSeaGreen" => "143 188 143 255",
            "Honeydew" => "240 255 240 255",
            "Pink" => "255 192 203 255",
            _ => torque_value,
        };
        check::<Of<Color8>>(&[(name, expected), (&name.to_uppercase(), expected)], &[]);
    }
    reads("TransparentWhite", Color::new(1.0, 1.0, 1.0, 0.0));
    reads("InvisibleBlack", Color::new(0.0, 0.0, 0.0, 0.0));
}

#[test]
fn matrix_position_has_an_optional_w() {
    reads("1 2 3e-05", MatrixPosition::new(1.0, 2.0, 3e-5));
    reads("1 2 3 0", MatrixPosition { x: 1.0, y: 2.0, z: 3.0, w: 0.0 });
    let rejected = [("1 2", "3 or 4"), ("1 2 3 4 5", "3 or 4"), ("1 2 nan", "number")];
    check::<Of<MatrixPosition>>(&[("(1, 2, 3)", "1 2 3 1")], &rejected);
}

#[test]
fn matrix_with_a_translation_has_twelve_numbers() {
    let columns = [[0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [7.0, 8.0, 9.0]];
    reads::<AffineMatrix>("0 1 0 -1 0 0 0 0 1 7 8 9", columns);
}

#[test]
fn rotation_keeps_its_form() {
    reads("10 -0 90", Rotation::Euler([10.0, 0.0, 90.0]));
    reads("0 0 1 45", Rotation::AngleAxis(AngleAxis { axis: [0.0, 0.0, 1.0], degrees: 45.0 }));
    let accepted = [("[1, 2, 3]", "1 2 3"), ("\"0 0 1 0\"", "0 0 1 0")];
    check::<Of<Rotation>>(
        &accepted,
        &[("1 2", "Euler"), ("1 2 3 4 5", "Euler"), ("1 2 x", "number")],
    );
}

#[test]
fn ease_has_two_discriminants_and_optional_parameters() {
    reads("0 0 -1 -1", Ease::default());
    reads("1 10", Ease::new(EaseDirection::In, EaseCurve::Bounce));
    let elastic = Ease::new(EaseDirection::Out, EaseCurve::Elastic);
    reads("2 8 1.5 0.3", Ease { parameters: [1.5, 0.3], ..elastic });
    let rejected = ["1", "1 2 3", "3 0", "0 11", "-1 0", "0.5 0"].map(|text| (text, "0 to 10"));
    check::<Of<Ease>>(&[("2 9", "2 9 -1 -1")], &rejected);
}

#[test]
fn components_of_an_ease_and_a_matrix_position_are_writable() {
    console_field! {
        static FADE: Ease = Ease::new(EaseDirection::In, EaseCurve::Linear);
        static ORIGIN: MatrixPosition = MatrixPosition::new(0.0, 0.0, 0.0);
    }
    let mut console = Console::new();
    console.run(&mut (), "fade.curve 2; origin 1 2 3; origin.z += 1").unwrap();
    assert_eq!(console.run(&mut (), "fade.curve 11").unwrap_err().kind(), ErrorKind::Value);
    assert_eq!(FADE.get(), Ease::new(EaseDirection::In, EaseCurve::Cubic));
    assert_eq!(ORIGIN.get(), MatrixPosition::new(1.0, 2.0, 4.0));
}

console_field! {
    #[console(choices = [("low", 0), ("high", 2), ("hi", 2)])]
    static QUALITY: u8 = 0;
    #[console(bits = [("solid", 1), ("water", 4)])]
    static SURFACE: u32 = 1;
    #[console(mask = 0b100)]
    static CASTS_SHADOW: u32 = 0b1001;
}

#[test]
fn field_data_gives_a_plain_integer_an_enum_table_named_bits_or_one_bit() {
    let mut console = Console::new();
    let mut run = |line| console.run(&mut (), line).map_err(|error| error.to_string());
    assert_eq!(
        run("quality HI; get quality; toggle quality; quality = high").unwrap(),
        "high\nquality = low\nquality = high"
    );
    assert!(run("quality 1").unwrap_err().contains("low, high") && QUALITY.set(1).is_err());
    assert_eq!(
        run("surface.water on; get surface; surface &^= solid").unwrap(),
        "solid|water\nsurface = water"
    );
    assert_eq!(
        run("get casts_shadow; casts_shadow on; casts_shadow && true").unwrap(),
        "false\ntrue"
    );
    assert_eq!((QUALITY.get(), SURFACE.get(), CASTS_SHADOW.get()), (2, 4, 0b1101));
    assert_eq!(
        (run("toggle casts_shadow").unwrap(), CASTS_SHADOW.get()),
        ("casts_shadow = false".into(), 0b1001)
    );
}
