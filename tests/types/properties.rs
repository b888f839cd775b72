//! For every type: what is printed parses back, no text panics, and a refusal changes nothing.

use std::fmt::Debug;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroI16;
use std::path::PathBuf;
use std::time::Duration;

use convar::types::{
    AngleAxis, Box3, Degrees, Ease, EaseCurve, EaseDirection, Hdr, Hex, Json, Matrix4,
    MatrixPosition, Percent, Rect, Rotation, Transform,
};
use convar::{Color, Color8, Console, ConsoleType, FieldData, Var, console_field};
use proptest::array::uniform;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{num, option, sample};

use crate::{Draw, Filter};

fn junk() -> impl Strategy<Value = String> {
    let pieces = "\"|'|$'|;|//|#|\\|\n| | |none|[|]|(|)|,|-|+|.|0|1|9999999999|e|x|_|%|f|s|m|é|inf|nan|rgb(|paths|:|{".split('|');
    vec(sample::select(pieces.collect::<Vec<_>>()), 0..7).prop_map(|pieces| pieces.concat())
}

fn real() -> impl Strategy<Value = f32> {
    prop_oneof![
        num::f32::ANY.prop_filter("NaN", |float| !float.is_nan()),
        (-1000..1000).prop_map(|int| int as f32 / 8.0)
    ]
}

fn wide() -> impl Strategy<Value = f64> {
    prop_oneof![num::f64::ANY.prop_filter("NaN", |float| !float.is_nan()), -10.0..10.0]
}

fn time() -> impl Strategy<Value = Duration> {
    prop_oneof![
        any::<(u64, u32)>().prop_map(|(s, ns)| Duration::new(s, ns % 1_000_000_000)),
        (0..99_999u64).prop_map(Duration::from_millis)
    ]
}

fn filter() -> impl Strategy<Value = Filter> {
    sample::select(vec![Filter::None, Filter::TriLinear, Filter::MSAA4x])
}

fn draw() -> impl Strategy<Value = Draw> {
    (0..8u8).prop_map(Draw::from_bits_retain)
}

fn color(brightest: f32) -> impl Strategy<Value = Color> {
    (0.0..=brightest, 0.0..=brightest, 0.0..=brightest, 0f32..=1.0)
        .prop_map(|(r, g, b, a)| Color::new(r, g, b, a))
}

fn generate_rotations() -> impl Strategy<Value = Rotation> {
    (uniform(real()), option::of(real())).prop_map(|(axis, degrees)| match degrees {
        Some(degrees) => Rotation::AngleAxis(AngleAxis { axis, degrees }),
        None => Rotation::Euler(axis),
    })
}

fn holds<M: ConsoleType<Value: Debug + PartialEq>>(
    variable: &'static Var<M>,
    values: impl Strategy<Value = M::Value>,
) {
    let config = Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let (name, console) = (variable.name(), std::cell::RefCell::new(Console::new()));
    let outcome = TestRunner::new(config).run(&(values, junk()), |(value, junk)| {
        variable.set(value.clone())?;
        let (text, mut literal) = (convar::get(name)?, String::new());
        M::literal(&value, &FieldData::None, &mut literal);
        variable.reset().and(convar::set(name, &text))?;
        prop_assert_eq!(&variable.get(), &value, "printed as {}", text);
        variable
            .reset()
            .and(console.borrow_mut().run(&mut (), &format!("set {name} {literal}")))?;
        prop_assert_eq!(&variable.get(), &value, "written as {}", literal);

        if let Err(error) = convar::set(name, &junk) {
            prop_assert_ne!(error.kind(), convar::ErrorKind::Panic);
            prop_assert_eq!(&variable.get(), &value);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

macro_rules! properties {
    ($($(#[$options:meta])* $name:ident: $ty:ty = $default:expr, $values:expr;)+) => {$(
        mod $name {
            use super::*;

            console_field! {
                $(#[$options])*
                #[allow(non_upper_case_globals)]
                static $name: $ty = $default;
            }

            #[test]
            fn round_trips_and_refuses_cleanly() {
                holds(&$name, $values);
            }
        }
    )+};
}

properties! {
    a_bool: bool = false, any::<bool>();
    an_i8: i8 = 0, any::<i8>();
    a_u64: u64 = 0, any::<u64>();
    an_i128: i128 = 0, any::<i128>();
    a_u128: u128 = 0, any::<u128>();
    a_non_zero: NonZeroI16 = NonZeroI16::MAX, any::<NonZeroI16>();
    an_f32: f32 = 0.0, real();
    an_f64: f64 = 0.0, wide();
    a_string: String = "", prop_oneof![junk(), any::<String>()];
    a_path: PathBuf = "", junk().prop_map(PathBuf::from);
    a_char: char = 'a', any::<char>();
    an_enum: Filter = Filter::None, filter();
    flags: Draw = Draw::empty(), draw();
    a_color: Color = Color::new(0.0, 0.0, 0.0, 0.0), color(1.0);
    #[console(with = Hdr)]
    an_hdr: Color = Color::new(0.0, 0.0, 0.0, 0.0), color(1e6);
    a_color8: Color8 = Color8::new(0, 0, 0, 0), any::<[u8; 4]>().prop_map(|[r, g, b, a]| Color8::new(r, g, b, a));
    a_vector: [f32; 3] = [0.0; 3], uniform(real());
    a_matrix: Matrix4 = [[0.0; 4]; 4], uniform::<_, 16>(real()).prop_map(|all| std::array::from_fn(|at| all.as_chunks().0[at]));
    two_strings: [String; 2] = [""; 2], uniform(junk());
    a_tuple: (i8, String, [bool; 2]) = (0, "", [false; 2]), (any::<i8>(), junk(), any::<[bool; 2]>());
    a_rect: Rect<i32> = Rect::new(0, 0, 0, 0), any::<[i32; 4]>().prop_map(|[x, y, w, h]| Rect { x, y, w, h });
    a_box: Box3 = Box3 { min: [0.0; 3], max: [0.0; 3] }, (uniform(real()), uniform(real())).prop_map(|(min, max)| Box3 { min, max });
    an_angle_axis: AngleAxis = AngleAxis { axis: [0.0; 3], degrees: 0.0 }, (uniform(real()), real()).prop_map(|(axis, degrees)| AngleAxis { axis, degrees });
    a_transform: Transform = Transform { position: [0.0; 3], axis: [0.0; 3], radians: 0.0 },
        (uniform(real()), uniform(real()), real()).prop_map(|(position, axis, radians)| Transform { position, axis, radians });
    a_rotation: Rotation = Rotation::Euler([0.0; 3]), generate_rotations();
    rotations: Vec<Rotation> = &[], vec(generate_rotations(), 0..3);
    two_rotations: [Rotation; 2] = [Rotation::Euler([0.0; 3]); 2], uniform(generate_rotations());
    an_ease: Ease = Ease::new(EaseDirection::In, EaseCurve::Linear),
        uniform(real()).prop_map(|parameters| Ease { direction: EaseDirection::Out, curve: EaseCurve::Back, parameters });
    matrix_positions: Vec<MatrixPosition> = &[], vec(uniform(real()).prop_map(|[x, y, z, w]| MatrixPosition { x, y, z, w }), 0..3);
    numbers: Vec<i32> = &[], vec(any::<i32>(), 0..4);
    strings: Vec<String> = &[], vec(junk(), 0..3);
    times: Vec<Duration> = &[], vec(time(), 0..3);
    colors: Vec<Color> = &[], vec(color(1.0), 0..3);
    flag_sets: Vec<Draw> = &[], vec(draw(), 0..3);
    lists: Vec<Vec<String>> = &[], vec(vec(junk(), 0..3), 0..3);
    number_lists: Vec<Vec<u8>> = &[], vec(vec(any::<u8>(), 0..3), 0..3);
    pairs: Vec<(String, u8)> = &[], vec((junk(), any::<u8>()), 0..3);
    maybe_strings: Vec<Option<String>> = &[], vec(option::of(junk()), 0..3);
    maybe_enums: Vec<Option<Filter>> = &[], vec(option::of(filter()), 0..3);
    maybe_number: Option<u32> = None, any::<Option<u32>>();
    maybe_string: Option<String> = Some("x"), option::of(junk());
    maybe_flags: Option<Draw> = None, option::of(draw());
    maybe_list: Option<Vec<String>> = None, option::of(vec(junk(), 0..3));
    a_duration: Duration = Duration::ZERO, time();
    an_ip: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), any::<IpAddr>();
    sockets: Vec<SocketAddr> = &[], vec(any::<(IpAddr, u16)>().prop_map(SocketAddr::from), 0..3);
    #[console(with = Degrees)]
    degrees: f32 = 0.0, real();
    #[console(with = Degrees)]
    wide_degrees: f64 = 0.0, wide();
    #[console(with = Percent)]
    percent: f32 = 0.0, real();
    #[console(with = Percent)]
    wide_percent: f64 = 0.0, wide();
    #[console(with = Hex)]
    hex: i64 = 0, any::<i64>();
    #[console(with = Json)]
    json: (String, Option<u8>) = (String::new(), None), (junk(), any::<Option<u8>>());
    #[console(with = Json)]
    json_string: String = String::new(), junk();
    a_glam: glam::Vec3A = glam::Vec3A::ZERO, uniform(real()).prop_map(glam::Vec3A::from_array);
    a_glam_matrix: glam::Mat3 = glam::Mat3::IDENTITY, uniform(real()).prop_map(|all| glam::Mat3::from_cols_array(&all));
    a_mint: mint::Quaternion<f32> = mint::Quaternion { v: mint::Vector3 { x: 0.0, y: 0.0, z: 0.0 }, s: 1.0 }, uniform::<_, 4>(real()).prop_map(Into::into);
    a_uuid: uuid::Uuid = uuid::Uuid::nil(), any::<u128>().prop_map(uuid::Uuid::from_u128);
    a_timestamp: jiff::Timestamp = jiff::Timestamp::UNIX_EPOCH, any::<i64>().prop_map(|ns| jiff::Timestamp::from_nanosecond(ns.into()).unwrap());
}
