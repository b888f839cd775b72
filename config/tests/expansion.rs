//! DarkPlaces' expansion of variables.

mod common;

use common::*;
use convar_config::{Dialect, Syntax, expand_variables, split, strip_description};
use convar_core::{Data, ErrorKind, Words};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn lookup(name: &str) -> Option<String> {
    let variables = [("tag", "red"), ("pair", "1 2"), ("pointer", "tag"), ("nested", "$tag")];
    variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string())
}

#[test]
fn references_expand_as_in_the_engine() {
    let rows = [
        (r#"set name "$tag team""#, r#"set name "red team""#),
        ("echo $tag.x a${tag}b $pair", "echo red.x aredb 1 2"),
        (r#"echo "${$pointer} ${tag asis} $nested""#, r#"echo "red red $tag""#),
        (r#"echo "$$tag $ $tag-x ${none} ${tag""#, r#"echo "$tag $ $tag-x $none ${tag""#),
        (r#"echo ${none ?}x "${none ?}" $none"#, r#"echo x "" $none"#),
        (r#"alias a "echo $tag""#, r#"alias a "echo $tag""#),
        (r#"bind a "echo $tag""#, r#"bind a "echo $tag""#),
        (r#""alias" a "echo $tag""#, r#""alias" a "echo red""#),
        ("${none ?}", ""),
    ];
    for (statement, expected) in rows {
        assert_eq!(expand_variables(statement, &lookup).unwrap(), expected);
    }
}

#[test]
fn a_missing_required_variable_or_a_huge_result_is_an_error() {
    let error = expand_variables("echo ${none !}", &lookup).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownName);
    let error = expand_variables(&"$a".repeat(100), &|_| Some("x".repeat(60_000))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn a_save_keeps_descriptions_and_escapes_dollar_signs() {
    let save = |text, change| saved_as("a.cfg", Dialect::DarkPlaces, text, &[change]).unwrap();
    assert_eq!(save(r#"a 3 "how fast""#, set("a", "4")), r#"a "4" "how fast""#);
    assert_eq!(save(r#"set a "$tag""#, set("a", "$tag")), r#"set a "$$tag""#);
    assert_eq!(save("", bind("x", Some("echo $tag"))), "bind x \"echo $tag\"\n");
    assert_eq!(save("a 1", set_to("a", r#""x" "y""#, Data::Null)), r#"a "x y""#);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_value_never_adds_a_statement(value in "[a;\"'$#/*\\\\ \r\n]{0,10}") {
        let lookup = |_: &str| Some(value.clone());
        let expanded = expand_variables("echo x$v ${v asis} \"$v\"", &lookup).unwrap();
        let statements: Vec<_> = split(&expanded, Syntax::Typed).map(|s| (s.text, s.fault)).collect();
        prop_assert_eq!(statements, [(expanded.clone(), None)]);
        prop_assert_eq!(Words::typed(&expanded).iter().last().unwrap().text, value.as_str());
    }

    #[test]
    fn a_saved_value_loads_unexpanded(value in "(\\$|tag|\\{|\\}|\"|'|\\\\| ){0,8}") {
        let text = saved_as("a.cfg", Dialect::DarkPlaces, "a 1", &[set("a", &value)]).unwrap();
        let statement = split(&text, Syntax::File(Dialect::DarkPlaces)).next().unwrap();
        let expanded = expand_variables(strip_description(&statement.text), &lookup).unwrap();
        let words: Vec<_> = Words::typed(&expanded).iter().map(|word| word.text).collect();
        prop_assert_eq!(words, ["a", &value]);
    }
}
