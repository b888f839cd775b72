//! A variable of every built-in type. `bake` edits a copy of this file, and cargo compiles one.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use convar::types::{
    AngleAxis, Box3, Degrees, Ease, EaseCurve, EaseDirection, Hdr, Hex, Matrix3, MatrixPosition,
    Percent, Rect, Rotation, Transform,
};
use convar::{Color, Color8, ConsoleValue};

#[allow(non_camel_case_types)]
#[derive(Clone, Copy, ConsoleValue)]
pub enum Mode {
    #[console(alias = "none")]
    Off = 7,
    HTTPServer = 2,
    r#match = 9,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, ConsoleValue)]
    #[console(flags)]
    pub struct Draw: u8 {
        const GRID = 1;
        const AIM_LINE = 2;
        const _ = 8;
    }
}

type Timeouts = Vec<Duration>;

convar::console_field! {
    #![console(prefix = "t.")]
    static BOOL: bool = false;
    static I8: i8 = -1;
    static U64: u64 = 1_000;
    static I128: i128 = 0;
    static U128: u128 = 0u128;
    static NON_ZERO: NonZero<i16> = NonZero::new(1).unwrap();
    static F32: f32 = 1.0;
    static F64: f64 = 1f64;
    static CHAR: char = 'a';
    static STRING: String = r#"a"#;
    static PATH: PathBuf = "";
    static MODE: Mode = Mode::Off;
    static DRAW: Draw = Draw::empty();
    static COLOR: Color = Color::new(0.0, 0.0, 0.0, 1.0);
    static COLOR8: Color8 = Color8::new(0, 0, 0, 0xFF);
    static DURATION: Duration = Duration::from_millis(250);
    static ARRAY: [f32; 3] = [0.0; 3];
    static MATRIX: Matrix3 = [[0.0; 3]; 3];
    static TUPLE: (u8, String, Mode) = (0, "", Mode::Off);
    static STRINGS: Vec<String> = &[];
    static POINTS: Vec<[i8; 2]> = &[[1, 2]];
    static TIMEOUTS: Timeouts = &[];
    static MAYBE_COLORS: Option<Vec<Color8>> = Some(&[Color8::new(1, 2, 3, 4)]);
    static MAYBE_MODE: Option<Mode> = None;
    static MAYBE_STRING: Option<String> = Some("a");
    #[console(with = Percent)]
    static PERCENT: f32 = 0.5;
    #[console(with = Degrees)]
    static DEGREES: [f64; 2] = [0.0, 1.0];
    #[console(with = Hex)]
    static HEX: i32 = 0x00ff;
    #[console(with = Hdr)]
    static HDR: Color = Color { r: 2.0, g: 0.0, b: 0.0, a: 1.0 };
    #[console(choices = [("low", 0), ("high", 2)])]
    static CHOICES: u8 = 0;
    #[console(bits = [("solid", 1), ("water", 4)])]
    static BITS: u32 = 0b0000_0000;
    #[console(mask = 0b10)]
    static MASK: u32 = 0b01;
    static RECT: Rect<i32> = Rect::new(0, 0, 1, 1);
    static BOX3: Box3 = Box3 { min: [0.0; 3], max: [1.0, 1.0, 1.0] };
    static ANGLE_AXIS: AngleAxis = AngleAxis { axis: [0.0, 0.0, 1.0], degrees: 0.0 };
    static TRANSFORM: Transform = Transform { position: [0.0; 3], axis: [0.0; 3], radians: 0.0 };
    static POSITION: MatrixPosition = MatrixPosition::new(0.0, 0.0, 0.0);
    static ROTATION: Rotation = Rotation::Euler([0.0; 3]);
    static EASE: Ease = Ease::new(EaseDirection::In, EaseCurve::Linear);
    static IPV4: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 1);
    static IP: IpAddr = IpAddr::V4(Ipv4Addr::new(127, 0, 0, 1));
    static SOCKET: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(127, 0, 0, 1)), 80);
    static SOCKET_V4: Option<std::net::SocketAddrV4> = None;
    static SOCKET_V6: Option<std::net::SocketAddrV6> = None;
    static VEC3: glam::Vec3 = glam::Vec3::splat(1.0);
    static IVEC2: glam::IVec2 = glam::ivec2(1, 2);
    static DQUAT: Option<glam::DQuat> = None;
    static MAT2: Option<glam::Mat2> = None;
    static AFFINE2: Option<glam::Affine2> = None;
    static AFFINE3: Option<glam::Affine3A> = None;
    static MINT_POINT: mint::Point2<u32> = mint::Point2 { x: 0, y: 0 };
    static MINT_QUATERNION: Option<mint::Quaternion<f32>> = None;
    static MINT_MATRIX: Option<mint::ColumnMatrix2<f32>> = None;
    static UUID: uuid::Uuid = uuid::Uuid::nil();
    static DATE: jiff::civil::Date = jiff::civil::Date::constant(2000, 1, 1);
    static TIME: Option<jiff::civil::Time> = None;
    static DATE_TIME: Option<jiff::civil::DateTime> = None;
    static TIMESTAMP: Option<jiff::Timestamp> = None;
    static SIGNED_DURATION: jiff::SignedDuration = jiff::SignedDuration::new(1, 0);
}
