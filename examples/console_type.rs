//! A console type written by hand, for a Rust type that is not ours.

use std::ops::RangeInclusive;

use convar::{
    Console, ConsoleType, Error, FieldData, Heap, Result, Words, console_field, console_type,
};

/// `2-8`: the least and the most.
struct Span;

impl ConsoleType for Span {
    type Value = RangeInclusive<u32>;
    type Cell = Heap<Self::Value>;
    const NAME: &'static str = "Span";

    fn get(span: &Self::Value, _: &FieldData, out: &mut String) {
        *out += &format!("{}-{}", span.start(), span.end());
    }

    fn set(words: Words, _: &FieldData) -> Result<Self::Value> {
        let parse = |(min, max): (&str, &str)| Some(min.parse().ok()?..=max.parse().ok()?);
        let span = words.trimmed().split_once('-').and_then(parse);
        span.filter(|span| !span.is_empty()).ok_or_else(|| Error::expected("MIN-MAX, such as 2-8"))
    }
}

console_type!(Span);

console_field! {
    /// How many players a match takes.
    #[console(with = Span)]
    static PLAYERS: RangeInclusive<u32> = 2..=8;
}

fn main() -> Result<()> {
    let mut console = Console::new();
    println!("{}", console.run(&mut (), "players 4-16; players")?);
    assert_eq!(PLAYERS.get(), 4..=16);

    let refusal = console.run(&mut (), "players 9-1").unwrap_err().to_string();
    println!("{refusal}");
    assert_eq!(refusal, r#"players: cannot use "9-1": expected MIN-MAX, such as 2-8"#);
    assert!(console.run(&mut (), "types")?.contains("Span"));
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
