//! The statement splitter.

use convar_config::{Dialect, Fault, Syntax, split, strip_description};

const FILE: Syntax = Syntax::File(Dialect::Quake);

fn texts(script: &str, syntax: Syntax) -> Vec<String> {
    split(script, syntax).map(|statement| statement.text.into()).collect()
}

#[test]
fn statements_end_at_any_line_end_or_a_semicolon_outside_quotes() {
    let found: Vec<_> =
        split("a 1\r\nb \"x;y\";c\rd\n\ne", FILE).map(|s| (s.line, s.text)).collect();
    let expected = [(1, "a 1"), (2, "b \"x;y\""), (2, "c"), (3, "d"), (5, "e")];
    assert_eq!(found, expected.map(|(line, text)| (line, text.into())));
}

#[test]
fn comments_go_but_colours_and_addresses_stay() {
    let script = "# a\nfog #ff0000 # b\nurl http://x // c\n/* d\n*/ e 1//f";
    assert_eq!(texts(script, FILE), ["fog #ff0000", "url http://x", "e 1"]);
    assert_eq!(texts("e 1//f", Syntax::Typed), ["e 1//f"]);
}

#[test]
fn a_backslash_is_an_escape_only_in_darkplaces() {
    assert_eq!(texts(r#"a "C:\"; b"#, FILE), [r#"a "C:\""#, "b"]);
    let script = r#"set a "x\"; y" "what it does""#;
    assert_eq!(texts(script, Syntax::File(Dialect::DarkPlaces)), [r#"set a $'x"; y'"#]);
}

#[test]
fn a_fault_stays_with_its_statement() {
    let script = "a \"open\nb $'\\q'\nc \u{fffd}\nd // \u{fffd}\ne /* open\nf";
    let faults: Vec<_> = split(script, FILE).map(|statement| statement.fault).collect();
    let (quote, escape, bytes) = (Fault::OpenQuote, Fault::BadEscape, Fault::BadBytes);
    assert_eq!(faults, [Some(quote), Some(escape), Some(bytes), None, Some(Fault::OpenComment)]);
}

#[test]
fn a_hash_after_a_closing_quote_starts_a_comment() {
    for syntax in [FILE, Syntax::Typed, Syntax::File(Dialect::DarkPlaces)] {
        for comment in ["#mine", " #mine; quit", "\t#\"x\""] {
            assert_eq!(texts(&format!("set name \"ann\"{comment}"), syntax), ["set name \"ann\""]);
        }
    }
    assert_eq!(texts("name $'ann' #mine", FILE), ["name $'ann'"]);
}

#[test]
fn hashes_that_are_keys_or_values_and_nested_quotes_are_kept() {
    let statements = [
        r#"bind # "speed 3""#,
        "UNBIND #",
        r#"set "fog" #ff0000"#,
        r#""fog" #ff0000"#,
        r#"echo "a" b #c"#,
        r##"bind x "fog "#ff0000"""##,
        r#"alias fast "speed "5"""#,
        r#"alias both "name "a b"; speed "5"""#,
    ];
    for statement in statements {
        assert_eq!(texts(&format!("{statement} # comment"), FILE), [statement]);
    }
}

#[test]
fn undecoded_bytes_in_a_darkplaces_string_are_a_fault() {
    let mut statements = split("name \"Ren\u{fffd}e\"", Syntax::File(Dialect::DarkPlaces));
    assert_eq!(statements.next().unwrap().fault, Some(Fault::BadBytes));
}

#[test]
fn only_a_quoted_third_word_is_a_description() {
    assert_eq!(strip_description(r#"speed 3 "how fast""#), "speed 3");
    assert_eq!(strip_description(r#"name "Bob" "who""#), r#"name "Bob""#);
    for statement in [r#"name "Bob""#, "origin 1 2", r#"name = "Bob""#, r#"names ["a"]"#] {
        assert_eq!(strip_description(statement), statement);
    }
}
