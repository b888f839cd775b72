//! Bare numbers for a `Percent`, or another type with a unit.

use convar::types::Percent;
use convar::{Console, ConsoleType, Error, FieldData, Heap, Inspect, Kind, Number, Words};

use crate::game::VOLUME;
use crate::session::Session;

#[test]
fn a_number_that_could_be_a_fraction_is_refused_from_every_source() {
    let mut session = Session::with_files(&[("a.cfg", "volume 0.8"), ("a.toml", "volume = 0.8")]);
    for line in [
        "volume 0.8",
        "volume = 0.8",
        "volume = 0.8f",
        "volume = \"0.8\"",
        "freeze volume 0.8",
        "exec a.cfg",
        "exec a.toml",
    ] {
        session.refuses(line, "write 80% or 0.8%");
    }
    assert_eq!(convar::set("volume", "0.8").unwrap_err().kind(), convar::ErrorKind::Value);
    assert_eq!(VOLUME.get(), 0.5);
}

#[test]
fn arithmetic_may_end_below_one_percent() {
    let mut session = Session::new();
    for (line, shown) in [
        ("volume *= 0.01", "0.5%"),
        ("volume -= 49", "1%"),
        ("volume -= 49.5%", "0.5%"),
        ("volume += 0.5", "50.5%"),
        ("volume = 0.8%", "0.8%"),
        ("volume = volume / 100", "0.5%"),
        ("incrementvar volume 1 50 1", "1%"),
    ] {
        session.says(&format!("volume 50; {line}"), &format!("volume = {shown}"));
    }
    session.run("rpin volume speed / 2");
    session.tick();
    session.says("get volume", "0.5%");
}

#[test]
fn the_same_holds_for_each_item_of_a_vector() {
    #[derive(Inspect)]
    struct Mixer {
        #[console(with = Percent)]
        gains: [f32; 2],
    }

    let (_guard, mut mixer) = (convar::test_guard(), Mixer { gains: [0.5, 2.0] });
    let mut console = Console::new();
    for line in ["gains 0.5 20", "gains = (0.5, 20)"] {
        let error = console.run(&mut mixer, line).unwrap_err().to_string();
        assert!(error.contains("write 50% or 0.5%"), "{line}: {error}");
    }
    assert_eq!(console.run(&mut mixer, "gains /= 100").unwrap(), "gains = 0.5% 2%");
}

#[test]
fn the_same_holds_for_each_member_of_a_struct() {
    #[derive(Inspect)]
    struct Channel {
        #[console(with = Percent)]
        gain: f32,
        pan: f32,
    }

    #[derive(Inspect)]
    struct Mixer {
        main: Channel,
    }

    let _guard = convar::test_guard();
    let mut mixer = Mixer { main: Channel { gain: 0.5, pan: 0.0 } };
    let mut run = |line| Console::new().run(&mut mixer, line).map_err(|error| error.to_string());
    assert!(run("main = (0.8, 1)").unwrap_err().contains("write 80% or 0.8%"));
    assert_eq!(run("main = (80, 0.5)").unwrap(), "main = {gain: 80%, pan: 0.5}");
    assert_eq!(run("main = (1 / 2, 1)").unwrap(), "main = {gain: 0.5%, pan: 1}");
}

#[test]
fn the_same_holds_for_each_item_of_a_tuple() {
    type Share = <Percent as convar::types::TypeFor<f32>>::Type;
    #[derive(Inspect)]
    struct Mixer {
        #[console(with = convar::types::Tuple<(Share, Share)>)]
        gains: (f32, f32),
    }
    let mut mixer = Mixer { gains: (0.5, 2.0) };
    assert_eq!(Console::new().run(&mut mixer, "gains /= 100").unwrap(), "gains = 0.5% 2%");
}

struct Metres;

impl ConsoleType for Metres {
    type Value = f64;
    type Cell = Heap<f64>;
    const NAME: &'static str = "Metres";
    const KIND: Kind = Kind::Float;
    const UNIT: &'static str = "m";

    fn get(value: &f64, _: &FieldData, out: &mut String) {
        *out += &format!("{value}m");
    }

    fn set(words: Words, _: &FieldData) -> convar::Result<f64> {
        let number = words.trimmed().strip_suffix('m').and_then(|number| number.parse().ok());
        number.ok_or_else(|| Error::expected("a number and `m`"))
    }

    fn number(value: &f64) -> Option<Number> {
        Some(Number::F64(*value))
    }
}

#[test]
fn arithmetic_adds_the_unit_of_any_type() {
    #[derive(Inspect)]
    struct Rope {
        #[console(with = Metres)]
        length: f64,
    }
    let (mut console, mut rope) = (Console::new(), Rope { length: 2.0 });
    assert_eq!(console.run(&mut rope, "length *= 1.5").unwrap(), "length = 3m");
    assert_eq!(console.run(&mut rope, "length = 4").unwrap_err().kind(), convar::ErrorKind::Value);
    assert_eq!(
        console.run(&mut rope, "length = 30s * 2").unwrap_err().kind(),
        convar::ErrorKind::Arithmetic
    );
    assert_eq!(console.run(&mut rope, "length += 5m").unwrap(), "length = 8m");
}
