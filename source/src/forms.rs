//! The constructors of the built-in types that are neither primitive nor generic.
//!
//! A *form* is one way to construct a type: a template, and the conversions between a value's
//! console text and the *arguments* that fill the template's holes.

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddrV4, SocketAddrV6};
use std::str::FromStr;
use std::time::Duration;

use convar_core::internal::composition::RustType;
use convar_core::{ConsoleType, FieldData, Words};
use convar_types::Time;

/// The decimal digits of a number, or the value of a string literal.
pub type Arguments = Vec<String>;

type Encoder = dyn Fn(&str) -> Option<Arguments>;
type Decoder = dyn Fn(&[String]) -> Option<String>;

pub struct Form {
    /// An expression in the syntax that [`crate::template`] describes.
    pub template: String,
    /// Converts console text to arguments. It returns `None` if the form cannot express the value.
    pub encode: Box<Encoder>,
    /// Converts arguments to console text.
    pub decode: Box<Decoder>,
}

/// The forms of `ty`, with the preferred one first. There are none for a type of the game's own.
pub fn list_forms(ty: &RustType) -> Vec<Form> {
    // The conversions rely on the text that the type's own console type has.
    if !ty.marker_name.starts_with("convar_types::") || ty.marker_name.contains("::InJson<") {
        return Vec::new();
    }
    let (path, argument) = ty.name.trim_end_matches('>').split_once('<').unwrap_or((ty.name, ""));
    let (crate_name, name) = (path.split("::").next(), path.rsplit("::").next().unwrap_or(path));
    let number = match argument {
        "f64" => "f64",
        "" | "f32" => "f32",
        _ => "int",
    };
    match crate_name {
        Some("core" | "std") => list_std_forms(name),
        Some("convar_types") => list_convar_forms(name, number),
        Some("glam") => list_glam_forms(name),
        Some("mint") => list_mint_forms(name, number),
        Some("uuid") => list_uuid_forms(),
        #[cfg(feature = "jiff")]
        Some("jiff") => list_jiff_forms(name),
        _ => Vec::new(),
    }
}

fn repeat(item: &str, count: usize) -> String {
    vec![item; count].join(", ")
}

fn split_numbers(text: &str) -> Arguments {
    let numbers = text.split([' ', ',', '(', ')', '[', ']']).filter(|number| !number.is_empty());
    numbers.map(String::from).collect()
}

/// A form whose arguments are the numbers of the console text, except for the trailing `omitted`.
fn create_short_form(template: String, omitted: &'static [&str]) -> Form {
    Form {
        template,
        encode: Box::new(move |text| {
            let mut numbers = split_numbers(text);
            let tail = numbers.split_off(numbers.len().checked_sub(omitted.len())?);
            (tail == omitted).then_some(numbers)
        }),
        decode: Box::new(move |numbers| {
            Some(format!("{} {}", numbers.join(" "), omitted.join(" ")))
        }),
    }
}

/// A form whose arguments are the numbers of the console text.
fn create_row_form(template: impl Into<String>) -> Form {
    create_short_form(template.into(), &[])
}

/// A struct literal with the fields `names`, each of which is `item`.
fn format_struct(path: &str, names: &str, item: &str) -> String {
    let fields: Vec<_> = names.chars().map(|name| format!("{name}: {item}")).collect();
    format!("{path} {{ {} }}", fields.join(", "))
}

/// A form with integer arguments, for a type whose console text is that of `FromStr` and `Display`.
fn create_parsed_form<T: FromStr + Display + 'static>(
    template: impl Into<String>,
    split: impl Fn(T) -> Option<Vec<i128>> + 'static,
    join: impl Fn(&[i128]) -> Option<T> + 'static,
) -> Form {
    Form {
        template: template.into(),
        encode: Box::new(move |text| {
            Some(split(text.parse().ok()?)?.iter().map(i128::to_string).collect())
        }),
        decode: Box::new(move |numbers| Some(join(&parse_integers(numbers)?)?.to_string())),
    }
}

fn parse_integers(numbers: &[String]) -> Option<Vec<i128>> {
    numbers.iter().map(|number| number.parse().ok()).collect()
}

fn narrow<T: TryFrom<i128>>(integer: i128) -> Option<T> {
    integer.try_into().ok()
}

fn list_convar_forms(name: &str, number: &str) -> Vec<Form> {
    let list_quadruple_forms = |fields, number| {
        let constructor = format!("Self::new({})", repeat(number, 4));
        vec![create_row_form(constructor), create_row_form(format_struct("Self", fields, number))]
    };
    let (point, angle_axis) = ("[f32, f32, f32]", "{ axis: [f32, f32, f32], degrees: f32 }");
    match name {
        "Color" => list_quadruple_forms("rgba", "f32"),
        "Color8" => list_quadruple_forms("rgba", "int"),
        "Rect" => list_quadruple_forms("xywh", number),
        "Box3" => vec![create_row_form(format!("Self {{ min: {point}, max: {point} }}"))],
        "AngleAxis" => vec![create_row_form(format!("Self {angle_axis}"))],
        "Transform" => vec![create_row_form(format!(
            "Self {{ position: {point}, axis: {point}, radians: f32 }}"
        ))],
        "MatrixPosition" => vec![
            create_short_form("Self::new(f32, f32, f32)".into(), &["1"]),
            create_row_form(format_struct("Self", "xyzw", "f32")),
        ],
        "Rotation" => vec![
            create_row_form(format!("Self::Euler({point})")),
            create_row_form(format!("Self::AngleAxis(convar::types::AngleAxis {angle_axis})")),
        ],
        "Ease" => vec![
            create_short_form("Self::new(EaseDirection, EaseCurve)".into(), &["-1", "-1"]),
            create_row_form(
                "Self { direction: EaseDirection, curve: EaseCurve, parameters: [f32, f32] }",
            ),
        ],
        _ => Vec::new(),
    }
}

fn list_glam_forms(name: &str) -> Vec<Form> {
    let number = match name.as_bytes()[0] {
        b'D' => "f64",
        b'I' | b'U' => "int",
        _ => "f32",
    };
    let size = name.chars().find_map(|c| c.to_digit(10)).unwrap_or(4) as usize;
    let format_columns = |suffix, count| {
        let column = format!("glam::Vec{size}{suffix}::new({})", repeat(number, size));
        create_row_form(format!("Self::from_cols({})", repeat(&column, count)))
    };
    match name {
        "Quat" | "DQuat" => {
            vec![create_row_form(format!("Self::from_xyzw({})", repeat(number, 4)))]
        }
        "Affine2" => vec![format_columns("", 3)],
        "Affine3A" => vec![format_columns("A", 4)],
        "Mat2" | "Mat3" | "Mat4" => vec![
            create_row_form(format!("Self::from_cols_array(&[{}])", repeat(number, size * size))),
            format_columns("", size),
        ],
        _ => vec![
            create_row_form(format!("Self::new({})", repeat(number, size))),
            create_row_form(format!("Self::from_array([{}])", repeat(number, size))),
            create_row_form(format!("glam::{}({})", name.to_lowercase(), repeat(number, size))),
            create_row_form(format_struct("Self", &"xyzw"[..size], number)),
            Form {
                template: format!("Self::splat({number})"),
                encode: Box::new(|text| {
                    let mut numbers = split_numbers(text);
                    numbers.dedup();
                    Some(numbers)
                }),
                decode: Box::new(move |numbers| Some(repeat(&numbers[0], size))),
            },
        ],
    }
}

fn list_mint_forms(name: &str, number: &str) -> Vec<Form> {
    let size = name.chars().find_map(|c| c.to_digit(10)).unwrap_or(3) as usize;
    let fields = &"xyzw"[..size];
    let format_vector = || format_struct(&format!("mint::Vector{size}"), fields, "f32");
    vec![create_row_form(match name {
        "Quaternion" => format!("Self {{ v: {}, s: f32 }}", format_vector()),
        _ if name.starts_with("ColumnMatrix") => format_struct("Self", fields, &format_vector()),
        _ => format_struct("Self", fields, number),
    })]
}

fn list_uuid_forms() -> Vec<Form> {
    let encode_number = |text: &str| u128::from_str_radix(&text.replace('-', ""), 16).ok();
    vec![
        Form {
            template: "Self::from_u128(hex)".into(),
            encode: Box::new(move |text| Some(vec![encode_number(text)?.to_string()])),
            decode: Box::new(|numbers| Some(format!("{:032x}", numbers[0].parse::<u128>().ok()?))),
        },
        Form {
            template: "Self::nil()".into(),
            encode: Box::new(move |text| (encode_number(text)? == 0).then(Vec::new)),
            decode: Box::new(|_| Some("0".repeat(32))),
        },
        create_row_form("uuid::uuid!(text)"),
    ]
}

const NANOSECONDS_PER_SECOND: u128 = 1_000_000_000;

fn list_duration_forms() -> Vec<Form> {
    fn parse_duration(text: &str) -> Option<Duration> {
        Time::set(Words::verbatim(text), &FieldData::None).ok()
    }
    fn format_duration(duration: Duration) -> String {
        let mut text = String::new();
        Time::get(&duration, &FieldData::None, &mut text);
        text
    }
    let create_unit_form = |constructor: &str, unit_nanoseconds: u128| Form {
        template: format!("Self::{constructor}(int)"),
        encode: Box::new(move |text| {
            let nanoseconds = parse_duration(text)?.as_nanos();
            let count = u64::try_from(nanoseconds / unit_nanoseconds).ok()?;
            nanoseconds.is_multiple_of(unit_nanoseconds).then(|| vec![count.to_string()])
        }),
        decode: Box::new(move |numbers| {
            let nanoseconds = u128::from(numbers[0].parse::<u64>().ok()?) * unit_nanoseconds;
            let seconds = (nanoseconds / NANOSECONDS_PER_SECOND).try_into().ok()?;
            Some(format_duration(Duration::new(
                seconds,
                (nanoseconds % NANOSECONDS_PER_SECOND) as u32,
            )))
        }),
    };
    vec![
        create_unit_form("from_secs", NANOSECONDS_PER_SECOND),
        create_unit_form("from_millis", 1_000_000),
        create_unit_form("from_micros", 1_000),
        create_unit_form("from_nanos", 1),
        Form {
            template: "Self::new(int, int)".into(),
            encode: Box::new(|text| {
                let duration = parse_duration(text)?;
                Some(vec![duration.as_secs().to_string(), duration.subsec_nanos().to_string()])
            }),
            decode: Box::new(|numbers| {
                let fraction = Duration::from_nanos(numbers[1].parse().ok()?);
                Duration::from_secs(numbers[0].parse().ok()?)
                    .checked_add(fraction)
                    .map(format_duration)
            }),
        },
        create_unit_form("from_mins", 60 * NANOSECONDS_PER_SECOND),
        create_unit_form("from_hours", 3600 * NANOSECONDS_PER_SECOND),
    ]
}

/// The octets or segments of `address`, followed by `rest`.
fn split_address(address: impl Into<IpAddr>, rest: &[u32]) -> Option<Vec<i128>> {
    let mut numbers: Vec<i128> = match address.into() {
        IpAddr::V4(address) => address.octets().map(i128::from).into(),
        IpAddr::V6(address) => address.segments().map(i128::from).into(),
    };
    numbers.extend(rest.iter().copied().map(i128::from));
    Some(numbers)
}

fn narrow_array<T: TryFrom<i128>, const N: usize>(numbers: &[i128]) -> Option<[T; N]> {
    numbers.get(..N)?.iter().copied().map(narrow).collect::<Option<Vec<T>>>()?.try_into().ok()
}

fn list_std_forms(name: &str) -> Vec<Form> {
    let (new_v4, new_v6) =
        (format!("new({})", repeat("int", 4)), format!("new({})", repeat("hex", 8)));
    let (v4, v6) =
        (format!("std::net::Ipv4Addr::{new_v4}"), format!("std::net::Ipv6Addr::{new_v6}"));
    let join_v4 = |numbers: &[i128]| narrow_array::<u8, 4>(numbers).map(Ipv4Addr::from);
    let join_v6 = |numbers: &[i128]| narrow_array::<u16, 8>(numbers).map(Ipv6Addr::from);
    let create_v4_form =
        |template| create_parsed_form(template, |ip: Ipv4Addr| split_address(ip, &[]), join_v4);
    let create_v6_form =
        |template| create_parsed_form(template, |ip: Ipv6Addr| split_address(ip, &[]), join_v6);
    let create_socket_v4_form = |template| {
        create_parsed_form(
            template,
            |socket: SocketAddrV4| split_address(*socket.ip(), &[socket.port().into()]),
            move |numbers| Some(SocketAddrV4::new(join_v4(numbers)?, narrow(numbers[4])?)),
        )
    };
    // The console text has no flow information, so the template fixes it at zero.
    let create_socket_v6_form = |template| {
        create_parsed_form(
            template,
            |socket: SocketAddrV6| {
                split_address(*socket.ip(), &[socket.port().into(), socket.scope_id()])
            },
            move |numbers| {
                Some(SocketAddrV6::new(
                    join_v6(numbers)?,
                    narrow(numbers[8])?,
                    0,
                    narrow(numbers[9])?,
                ))
            },
        )
    };
    match name {
        "Duration" => list_duration_forms(),
        "NonZero" => vec![
            create_row_form("Self::new(int).unwrap()"),
            create_row_form("Self::new(int).expect(_)"),
        ],
        "Ipv4Addr" => vec![create_v4_form(format!("Self::{new_v4}"))],
        "Ipv6Addr" => vec![create_v6_form(format!("Self::{new_v6}"))],
        "IpAddr" => vec![
            create_v4_form(format!("Self::V4({v4})")),
            create_v6_form(format!("Self::V6({v6})")),
        ],
        "SocketAddrV4" => vec![create_socket_v4_form(format!("Self::new({v4}, int)"))],
        "SocketAddrV6" => vec![create_socket_v6_form(format!("Self::new({v6}, int, 0, int)"))],
        "SocketAddr" => vec![
            create_socket_v4_form(format!("Self::new(std::net::IpAddr::V4({v4}), int)")),
            create_socket_v4_form(format!("Self::V4(std::net::SocketAddrV4::new({v4}, int))")),
            create_socket_v6_form(format!(
                "Self::V6(std::net::SocketAddrV6::new({v6}, int, 0, int))"
            )),
            create_parsed_form(
                format!("Self::new(std::net::IpAddr::V6({v6}), int)"),
                |socket: SocketAddrV6| {
                    split_address(*socket.ip(), &[socket.port().into()])
                        .filter(|_| socket.scope_id() == 0)
                },
                move |numbers| {
                    Some(SocketAddrV6::new(join_v6(numbers)?, narrow(numbers[8])?, 0, 0))
                },
            ),
        ],
        _ => Vec::new(),
    }
}

#[cfg(feature = "jiff")]
fn list_jiff_forms(name: &str) -> Vec<Form> {
    use jiff::civil::{Date, DateTime, Time};
    use jiff::{SignedDuration, Timestamp};

    let split_date = |date: Date| vec![date.year().into(), date.month().into(), date.day().into()];
    let split_time = |time: Time| {
        vec![
            time.hour().into(),
            time.minute().into(),
            time.second().into(),
            time.subsec_nanosecond().into(),
        ]
    };
    let join_date =
        |parts: &[i128]| Date::new(narrow(parts[0])?, narrow(parts[1])?, narrow(parts[2])?).ok();
    let join_time = |parts: &[i128]| {
        let [hour, minute, second] = narrow_array(parts)?;
        Time::new(hour, minute, second, narrow(parts[3])?).ok()
    };
    let format_constant = |count| format!("Self::constant({})", repeat("int", count));
    vec![match name {
        "Date" => {
            create_parsed_form(format_constant(3), move |date| Some(split_date(date)), join_date)
        }
        "Time" => {
            create_parsed_form(format_constant(4), move |time| Some(split_time(time)), join_time)
        }
        "DateTime" => create_parsed_form(
            format_constant(7),
            move |moment: DateTime| {
                Some([split_date(moment.date()), split_time(moment.time())].concat())
            },
            move |parts| Some(DateTime::from_parts(join_date(parts)?, join_time(&parts[3..])?)),
        ),
        "Timestamp" => create_parsed_form(
            format_constant(2),
            |moment: Timestamp| {
                Some(vec![moment.as_second().into(), moment.subsec_nanosecond().into()])
            },
            |parts| Timestamp::new(narrow(parts[0])?, narrow(parts[1])?).ok(),
        ),
        "SignedDuration" => create_parsed_form(
            "Self::new(int, int)",
            |span: SignedDuration| Some(vec![span.as_secs().into(), span.subsec_nanos().into()]),
            |parts| {
                SignedDuration::from_secs(narrow(parts[0])?)
                    .checked_add(SignedDuration::from_nanos(narrow(parts[1])?))
            },
        ),
        _ => return Vec::new(),
    }]
}
