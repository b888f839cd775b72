//! A variable of each built-in type, and the value that the fixtures hold for it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::{NonZeroI32, NonZeroU8};
use std::path::PathBuf;
use std::time::Duration;

use convar::types::{
    AngleAxis, Box3, Degrees, Hdr, Hex, Json, Matrix3, Matrix4, Parse, Percent, Point2, Rect,
    Transform,
};
use convar::{Color, Color8, ConsoleValue, console_field};
use jiff::civil::{Date, DateTime, Time, date, time};
use jiff::{SignedDuration, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
pub enum Filter {
    Nearest,
    TriLinear,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
    #[console(flags)]
    pub struct Draw: u8 {
        const WIREFRAME = 1;
        const HIT_BOXES = 2;
        const PATHS = 4;
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Loadout {
    slot: u8,
    items: Vec<String>,
}

/// Declares an `archive` variable for each `NAME: Type = default => saved;` row.
macro_rules! declare_variables {
    ($($(#[$($attribute:tt)*])? $name:ident: $ty:ty = $default:expr => $saved:expr;)+) => {
        console_field! {
            #![console(archive)]
            $($(#[$($attribute)*])? static $name: $ty = $default;)+
        }

        /// Compares `Debug` output, which distinguishes `-0.0` from `0.0`.
        pub fn assert_saved_values() {$(
            let expected: $ty = $saved;
            assert_eq!(format!("{:?}", $name.get()), format!("{expected:?}"), stringify!($name));
        )+}
    };
}

fn to_strings(items: &[&str]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

const ZERO: [f32; 3] = [0.0; 3];
const LOCALHOST: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

declare_variables! {
    BOOL_TRUE: bool = false => true;
    BOOL_FALSE: bool = true => false;
    INT_I8: i8 = 0 => i8::MIN;
    INT_I16: i16 = 0 => i16::MIN;
    INT_I32: i32 = 0 => i32::MIN;
    INT_I64: i64 = 0 => i64::MIN;
    INT_I128: i128 = 0 => i128::MIN;
    INT_ISIZE: isize = 0 => -70_000;
    INT_U8: u8 = 0 => u8::MAX;
    INT_U16: u16 = 0 => u16::MAX;
    INT_U32: u32 = 0 => u32::MAX;
    INT_U64: u64 = 0 => u64::MAX;
    INT_U128: u128 = 0 => u128::MAX;
    INT_USIZE: usize = 0 => 70_000;
    NONZERO_U8: NonZeroU8 = NonZeroU8::MIN => NonZeroU8::MAX;
    NONZERO_I32: NonZeroI32 = NonZeroI32::MAX => NonZeroI32::MIN;

    FLOAT_TENTH: f32 = 0.0 => 0.1;
    FLOAT_WHOLE: f32 = 0.0 => 3.0;
    FLOAT_MAXIMUM: f32 = 0.0 => f32::MAX;
    FLOAT_SUBNORMAL: f32 = 0.0 => 1e-45;
    FLOAT_NEGATIVE_ZERO: f32 = 1.0 => -0.0;
    FLOAT_INFINITY: f32 = 0.0 => f32::NEG_INFINITY;
    DOUBLE_SUM: f64 = 0.0 => 0.1 + 0.2;
    DOUBLE_LARGE: f64 = 0.0 => -1.5e300;

    TEXT_EMPTY: String = "default" => String::new();
    TEXT_PADDED: String = "" => "  two  words ".into();
    TEXT_QUOTES: String = "" => r#""a" 'b' $'c' “d”"#.into();
    TEXT_BACKSLASHES: String = "" => r"C:\new\table\".into();
    TEXT_STATEMENTS: String = "" => "a; quit // b /* c */ # d".into();
    TEXT_CONTROLS: String = "" => "a\nb\r\n\tc\u{1b}[0m\0\u{7f}".into();
    TEXT_UNICODE: String = "" => "é日本🎮\u{a0}\u{2028}\u{feff}".into();
    TEXT_OPERATOR: String = "" => "=Bob=".into();
    TEXT_NUMERAL: String = "" => "007".into();
    TEXT_NONE: String = "" => "none".into();
    TEXT_VARIABLE_NAME: String = "" => "int_u8".into();
    TEXT_DOLLAR: String = "" => "$int_u8 ${int_u8}".into();
    CHAR_QUOTE: char = 'a' => '"';
    CHAR_SPACE: char = 'a' => ' ';
    FILE_PATH: PathBuf = "" => r"maps\old town/a.bsp".into();
    #[console(secret)]
    PASSWORD: String = "" => "open; \"sesame\"".into();
    #[console(name = "r.fog")]
    FOG: bool = false => true;
    #[console(name = "r.fog.density")]
    FOG_DENSITY: f32 = 0.0 => 0.25;

    FILTER: Filter = Filter::Nearest => Filter::TriLinear;
    FLAGS_SOME: Draw = Draw::empty() => Draw::HIT_BOXES | Draw::PATHS;
    FLAGS_EMPTY: Draw = Draw::all() => Draw::empty();
    #[console(choices = [("low", 0), ("high", 2)])]
    FIELD_CHOICES: u8 = 0 => 2;
    #[console(bits = [("solid", 1), ("water", 4)])]
    FIELD_BITS: u32 = 0 => 5;
    #[console(mask = 0b10)]
    FIELD_MASK: u32 = 0b01 => 0b11;

    COLOR_FLOAT: Color = Color::new(0.0, 0.0, 0.0, 1.0) => Color::new(1.0, 0.5, 0.1, 0.25);
    COLOR_BYTES: Color8 = Color8::new(0, 0, 0, 255) => Color8::new(255, 128, 1, 64);
    #[console(with = Hdr)]
    COLOR_HDR: Color = Color::new(0.0, 0.0, 0.0, 1.0) => Color::new(4.0, 2.0, 0.0, 1.0);

    ARRAY_FLOATS: [f32; 3] = ZERO => [-1.0, 0.1, 3.0];
    ARRAY_STRINGS: [String; 2] = ["", ""] => ["a b".into(), String::new()];
    TUPLE_MIXED: (i32, bool, String) = (0, false, "") => (-1, true, "x, y".into());
    LIST_NUMBERS: Vec<i32> = &[] => vec![4, -5, 6];
    LIST_SINGLE: Vec<String> = &[] => to_strings(&["old town"]);
    LIST_EMPTY: Vec<u8> = &[1] => Vec::new();
    LIST_STRINGS: Vec<String> = &[] => to_strings(&["-", "", "a \"b\"", "[c]", "none", "d;e"]);
    LIST_NESTED: Vec<[i32; 2]> = &[] => vec![[1, 2], [3, 4]];
    OPTION_EMPTY: Option<u32> = Some(1) => None;
    OPTION_NUMBER: Option<u32> = None => Some(0);
    OPTION_TEXT_EMPTY: Option<String> = Some("default") => None;
    OPTION_TEXT_NONE: Option<String> = None => Some("none".into());

    DURATION: Duration = Duration::ZERO => Duration::new(3_690, 500_000_001);
    IP_ADDRESS: IpAddr = LOCALHOST => "2001:db8::1".parse().unwrap();
    SOCKET_ADDRESS: SocketAddr = SocketAddr::new(LOCALHOST, 0) => "[::1]:27015".parse().unwrap();

    #[console(with = Degrees)]
    UNIT_DEGREES: f32 = 0.0 => std::f32::consts::FRAC_PI_2;
    #[console(with = Percent)]
    UNIT_PERCENT: f32 = 0.0 => 0.005;
    #[console(with = Hex)]
    UNIT_HEX: u32 = 0 => 0xff00;
    #[console(with = Parse)]
    WITH_PARSE: Ipv4Addr = Ipv4Addr::LOCALHOST => Ipv4Addr::new(192, 0, 2, 1);
    #[console(with = Json)]
    WITH_JSON: Loadout = Loadout { slot: 0, items: Vec::new() }
        => Loadout { slot: 2, items: to_strings(&["rail \"gun\""]) };

    POINT: Point2<i32> = [0, 0] => [640, -480];
    RECT_FLOAT: Rect = Rect::new(0.0, 0.0, 0.0, 0.0) => Rect::new(0.0, 0.25, 1.0, 0.5);
    RECT_INT: Rect<i32> = Rect::new(0, 0, 0, 0) => Rect::new(8, -9, 100, 20);
    BOUNDS: Box3 = Box3 { min: ZERO, max: ZERO }
        => Box3 { min: [-1.0, -2.0, -3.0], max: [1.0, 2.0, 3.0] };
    MATRIX3: Matrix3 = [ZERO; 3] => [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]];
    MATRIX4: Matrix4 = [[0.0; 4]; 4] => [1.0, 5.0, 9.0, 13.0].map(|n| [n, n + 1.0, n + 2.0, n + 3.0]);
    ANGLE_AXIS: AngleAxis = AngleAxis { axis: ZERO, degrees: 0.0 }
        => AngleAxis { axis: [0.0, 0.0, 1.0], degrees: 90.0 };
    TRANSFORM: Transform = Transform { position: ZERO, axis: ZERO, radians: 0.0 }
        => Transform { position: [1.0, 2.0, 3.0], axis: [0.0, 0.0, 1.0], radians: 1.5 };

    GLAM_VECTOR: glam::Vec3 = glam::Vec3::ZERO => glam::vec3(1.0, -2.0, 0.5);
    GLAM_QUATERNION: glam::Quat = glam::Quat::IDENTITY => glam::quat(0.5, -0.5, 0.5, 0.5);
    GLAM_MATRIX: glam::Mat2 = glam::Mat2::ZERO => glam::Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]);
    MINT_POINT: mint::Point2<i32> = mint::Point2 { x: 0, y: 0 } => mint::Point2 { x: 3, y: -4 };
    UUID: uuid::Uuid = uuid::Uuid::nil() => uuid::Uuid::from_u128(0x0a1b2c3d_0000_11e0_8000_000000000001);
    JIFF_TIMESTAMP: Timestamp = Timestamp::UNIX_EPOCH => Timestamp::constant(1_700_000_000, 5);
    JIFF_DATE: Date = date(2000, 1, 1) => date(2024, 2, 29);
    JIFF_TIME: Time = time(0, 0, 0, 0) => time(23, 59, 1, 0);
    JIFF_DATE_TIME: DateTime = date(2000, 1, 1).at(0, 0, 0, 0) => date(2024, 2, 29).at(12, 30, 0, 0);
    JIFF_DURATION: SignedDuration = SignedDuration::ZERO => SignedDuration::from_secs(-90);
}

console_field! {
    /// The variable that a test changes before it saves. The fixtures hold 4242.
    #[console(archive)]
    pub static EDITED: u32 = 0;
    /// `extra.cfg` sets it to 5, and `config.cfg` resets it afterwards.
    #[console(archive)]
    pub static RESET_TARGET: u32 = 1;
    /// It has no `archive` flag, and was saved by `seta`. The fixtures hold 7.
    pub static UNARCHIVED: u32 = 0;
    /// Each bind and alias writes to it.
    pub static LAST_ACTION: String = "";
}
