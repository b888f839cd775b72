//! Any values, saved into any existing file, read back the same and disturb no other.

mod common;

use std::collections::BTreeMap;

use common::*;
use convar_config::{
    Change, Dialect, Fault, Format, Syntax, expand_variables, is_set_command, split,
    strip_description,
};
use convar_core::{Data, Words};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const CASE_COUNT: u32 = 1000;

const NAMES: &[&str] = &["a", "b", "r.fog", "r.x.y"];

const CFG_PIECES: &[&str] = &[
    "\n",
    "\n",
    "\r\n",
    "\r",
    ";",
    " ",
    "\"",
    "$'",
    "'",
    "\\",
    "/*",
    "*/",
    "//",
    "#",
    "\u{a0}",
    "\u{fffd}",
    "é",
    "\nseta a 1",
    "\nset B \"x y\"",
    "\nr.fog 2",
    "\nset other 3",
    " \"about\"",
    "\nexec x",
    "\na += 1",
];

#[cfg(feature = "toml")]
const TOML_LINES: &[&str] = &[
    "# note",
    "A = 1 # why",
    "b.p = 1",
    "b.q = '''\n'''",
    "\"r.fog\" = [\n1,\n]",
    "other = 3",
    "[r]",
    "x = { y = 1, z = 2 }",
    "k.w = 2",
    "fog = 'q'",
    "[R.x]",
    "Y = 2",
    "[[a]]",
    "[bind]",
    "w = 'x'",
];

#[cfg(feature = "json")]
const JSON_MEMBERS: &[&str] = &[
    "\"A\": 1",
    "\"b\": {\"p\": [1]} /* , */",
    "\"other\": 3 // c\n",
    "\"a\": null",
    "\"r.fog\": 2",
    "\"r\": {\"fog\": 1, \"x\": {\"y\": 1,}}",
    "\"R\": {}",
];

type Values = BTreeMap<&'static str, Option<String>>;

fn values() -> impl Strategy<Value = Values> {
    let text = prop_oneof!["(?s).{0,8}", "[\"';/*#$\\\\ \r\n\0\u{fffd}\u{a0}a]{0,8}"];
    btree_map(select(NAMES), proptest::option::weighted(0.7, text), 1..4)
}

fn changes(values: &Values) -> Vec<Change> {
    values.iter().map(|(name, text)| text.as_ref().map_or(reset(name), |t| set(name, t))).collect()
}

fn with(mut before: BTreeMap<String, Data>, values: &Values) -> BTreeMap<String, Data> {
    for (name, value) in values {
        match value {
            Some(text) => before.insert(name.to_string(), Data::Text(text.clone())),
            None => before.remove(*name),
        };
    }
    before
}

fn load_cfg(text: &str, dialect: Dialect) -> BTreeMap<String, Data> {
    let statements = split(text, Syntax::File(dialect));
    let settings = statements.filter(|s| !s.fault.is_some_and(Fault::is_fatal)).filter_map(|s| {
        let text = match dialect {
            Dialect::DarkPlaces => {
                let is_set = is_set_command(&Words::typed(&s.text).iter().next()?.text);
                let text = if is_set { &s.text } else { strip_description(&s.text) };
                expand_variables(text, &|_| Some("expanded".into())).unwrap()
            }
            _ => s.text,
        };
        let mut words = Words::typed(&text).iter().map(|word| word.text);
        let name = words.find(|word| !is_set_command(word))?.to_lowercase();
        let value: Vec<_> = words.collect();
        (!value.is_empty()).then(|| (name, Data::Text(value.join(" "))))
    });
    settings.fold(BTreeMap::new(), |mut loaded, (name, value)| {
        match value {
            Data::Text(target) if name == "reset" => loaded.remove(&target),
            value => loaded.insert(name, value),
        };
        loaded
    })
}

#[cfg(any(feature = "json", feature = "toml"))]
fn check_tree(format: Format, file: &str, text: &str, values: &Values) {
    let load = |text| {
        let items = format.settings(text, &|name| NAMES.contains(&&*name.to_lowercase()));
        let entries = items.into_iter().map(|item| match item.setting.unwrap() {
            convar_config::Setting::Variable(name, data) => (name.to_lowercase(), data),
            other => (format!("{other:?}"), Data::Null),
        });
        entries.collect::<BTreeMap<_, _>>()
    };
    let after = saved(file, text, &changes(values));
    // The comparison would also hold if the reader returned nothing for a file with settings.
    assert!(!text.contains("other") || load(text).keys().any(|name| name.ends_with("other")));
    assert_eq!(load(&after), with(load(text), values), "{after:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: CASE_COUNT,
        // A test fails if more than two thirds of its inputs are rejected.
        max_global_rejects: 2 * CASE_COUNT,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cfg_values_read_back(
        pieces in vec(select(CFG_PIECES), 0..16),
        dialect in select(&[Dialect::Quake, Dialect::DarkPlaces]),
        values in values(),
    ) {
        let text = pieces.concat();
        let after = saved_as("a.cfg", dialect, &text, &changes(&values)).unwrap();
        prop_assert_eq!(load_cfg(&after, dialect), with(load_cfg(&text, dialect), &values), "{:?}", after);
    }

    #[test]
    #[cfg(feature = "toml")]
    fn toml_values_read_back(
        lines in prop::sample::subsequence(TOML_LINES, 0..=TOML_LINES.len()),
        line_end in select(&["\n", "\r\n"]),
        values in values(),
    ) {
        let text = lines.join("\n").replace('\n', line_end);
        prop_assume!(Format::Toml.settings(&text, &|_| false).iter().all(|item| item.setting.is_ok()));
        check_tree(Format::Toml, "a.toml", &text, &values);
    }

    #[test]
    #[cfg(feature = "json")]
    fn json_values_read_back(
        members in vec(select(JSON_MEMBERS), 0..5),
        comma in select(&[",", ",\n  ", "\r\n, "]),
        end in select(&["}", "\n}", " // c\n }"]),
        values in values(),
    ) {
        check_tree(Format::Json, "a.json", &format!("{{{}{end}", members.join(comma)), &values);
    }

    #[test]
    fn any_text_gives_items_in_line_order(text in "[\\[\\]{}()$=;:,\"'\\\\/*# \r\nax1é]{0,24}") {
        for format in [Format::Ini, Format::Torque, Format::Toml, Format::Json] {
            let lines: Vec<_> = format.settings(&text, &|_| false).iter().map(|item| item.line).collect();
            prop_assert!(lines.is_sorted() && lines.iter().all(|line| (1..=25).contains(line)));
        }
    }
}
