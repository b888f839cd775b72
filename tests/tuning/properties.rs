//! Bakes random values of every built-in type.

use std::net::{Ipv4Addr, Ipv6Addr};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::fixture::{EVERY_TYPE, Fixture, read_original};

type Text = BoxedStrategy<String>;

fn display<T: Arbitrary + ToString + 'static>() -> Text {
    any::<T>().prop_map(|value| value.to_string()).boxed()
}

fn pattern(regex: &'static str) -> Text {
    regex.boxed()
}

fn repeat(item: Text, count: impl Into<proptest::collection::SizeRange>) -> Text {
    proptest::collection::vec(item, count).prop_map(|items| items.join(" ")).boxed()
}

fn concatenate(parts: Vec<Text>) -> Text {
    parts.prop_map(|parts| parts.concat()).boxed()
}

/// The console text of a value for each variable of `every_type.rs`, without its prefix.
pub fn generate_values() -> impl Strategy<Value = Vec<(&'static str, String)>> {
    let float = || prop_oneof![display::<f32>(), pattern("-?[0-9]{1,3}(\\.[0-9])?|-?inf")].boxed();
    let floats = |count: usize| repeat(float(), count);
    let fragments = [
        "\"", "\\", "\r\n", "\"#", "*/", "//", "{}", ";", "\u{202e}", "é", "速", "'", " ",
        "\u{301}",
    ];
    let fragment = prop_oneof![
        select(fragments.to_vec()).prop_map(String::from),
        pattern("[\\x01-\\x7f]|\\PC")
    ];
    let text = proptest::collection::vec(fragment, 0..6).prop_map(|parts| parts.concat()).boxed();
    let quoted = text.clone().prop_map(|text| convar::quote(&text)).boxed();
    let mode = || pattern("off|http_server|match");
    let duration = || pattern("[1-9][0-9]{0,4}(h|m|s|ms|us|ns)|18446744073709551615s1ns");
    let ipv4 = || any::<u32>().prop_map(|bits| Ipv4Addr::from_bits(bits).to_string()).boxed();
    let ipv6 = || any::<u128>().prop_map(|bits| Ipv6Addr::from_bits(bits).to_string()).boxed();
    let socket_v4 = || concatenate(vec![ipv4(), pattern(":[1-9][0-9]{0,3}")]);
    let socket_v6 =
        || concatenate(vec![pattern("\\["), ipv6(), pattern("(%[1-9])?\\]:[1-9][0-9]{0,3}")]);
    let date = || pattern("(-00)?[1-8][0-9]{3}-0[1-9]-[01][1-9]");
    let time = || pattern("[01][0-9]:[0-5][0-9]:[0-5][0-9](\\.[0-9]{1,9})?");
    let strategies = vec![
        ("bool", display::<bool>()),
        ("i8", display::<i8>()),
        ("u64", display::<u64>()),
        ("i128", prop_oneof![display::<i128>(), Just(i128::MIN.to_string())].boxed()),
        ("u128", display::<u128>()),
        ("non_zero", pattern("-?[1-9][0-9]{0,3}")),
        ("f32", float()),
        ("f64", display::<f64>()),
        ("char", pattern("[\\x01-\\x7f]|\\PC")),
        ("string", text.clone()),
        ("path", text),
        ("mode", mode()),
        ("draw", pattern("0|1|2|3|8|9|11")),
        ("color", pattern("#[0-9a-f]{8}")),
        ("color8", pattern("#[0-9a-f]{8}")),
        ("duration", duration()),
        ("array", prop_oneof![floats(3), pattern("2 2 2")].boxed()),
        ("matrix", floats(9)),
        ("tuple", concatenate(vec![pattern("[0-9]{2} "), quoted.clone(), pattern(" "), mode()])),
        ("strings", repeat(quoted.clone(), 1..4)),
        ("points", pattern("\\[\\]|(-?[0-9]{2} [0-9] ){1,3}")),
        ("timeouts", repeat(duration(), 1..3)),
        ("maybe_colors", pattern("none|(red|cyan|navy)( teal){0,2}")),
        ("maybe_mode", prop_oneof![mode(), pattern("none")].boxed()),
        ("maybe_string", prop_oneof![quoted, pattern("none")].boxed()),
        ("percent", pattern("-?[0-9]{1,3}(\\.[0-9]{1,3})?%")),
        ("degrees", repeat(pattern("-?[0-9]{1,3}"), 2)),
        ("hex", display::<i32>()),
        ("hdr", repeat(pattern("[0-9]\\.[0-9]{2}"), 3)),
        ("choices", pattern("low|high")),
        ("bits", pattern("none|solid|water|solid water")),
        ("mask", display::<bool>()),
        ("rect", repeat(display::<i32>(), 4)),
        ("box3", floats(6)),
        ("angle_axis", floats(4)),
        ("transform", floats(7)),
        ("position", repeat(float(), 3..5)),
        ("rotation", repeat(float(), 3..5)),
        ("ease", pattern("[0-2] ([0-9]|10)( 0\\.[0-9] [0-9])?")),
        ("ipv4", ipv4()),
        ("ip", prop_oneof![ipv4(), ipv6()].boxed()),
        ("socket", prop_oneof![socket_v4(), socket_v6()].boxed()),
        ("socket_v4", socket_v4()),
        ("socket_v6", socket_v6()),
        ("vec3", prop_oneof![floats(3), pattern("2 2 2")].boxed()),
        ("ivec2", repeat(display::<i32>(), 2)),
        ("dquat", repeat(display::<f64>(), 4)),
        ("mat2", floats(4)),
        ("affine2", floats(6)),
        ("affine3", floats(12)),
        ("mint_point", repeat(display::<u32>(), 2)),
        ("mint_quaternion", floats(4)),
        ("mint_matrix", floats(4)),
        ("uuid", pattern("[0-9a-f]{32}")),
        ("date", date()),
        ("time", time()),
        ("date_time", concatenate(vec![date(), pattern("T"), time()])),
        ("timestamp", concatenate(vec![date(), pattern("T"), time(), pattern("Z")])),
        ("signed_duration", pattern("-?PT[1-9][0-9]{0,5}(\\.[0-9]{1,9})?S")),
    ];
    assert_eq!(
        strategies.len(),
        convar::variables().filter(|variable| variable.name().starts_with("t.")).count()
    );
    strategies.into_iter().map(|(name, text)| (Just(name), text)).collect::<Vec<_>>()
}

pub fn create_runner(cases: u32) -> TestRunner {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(18), None);
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed,
        failure_persistence,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })
}

/// The file without the text between each `=` of a declaration and the end of its line.
fn remove_values(text: &str) -> Vec<&str> {
    let remove_value = |line| {
        str::split_once(line, " = ")
            .filter(|_| line.starts_with("    static"))
            .map_or(line, |parts| parts.0)
    };
    text.lines().map(remove_value).collect()
}

/// Each round edits the literals that the previous one wrote. `bake` reads each of those back and
/// compares it with the default, and `rebuild` checks the same literals with the compiler.
#[test]
fn random_values_of_every_type_are_baked_and_nothing_else_changes() {
    let (fixture, original) = (std::cell::RefCell::new(Fixture::new()), read_original(EVERY_TYPE));
    let result = create_runner(24).run(&generate_values(), |values| {
        let fixture = &mut *fixture.borrow_mut();
        for (name, text) in &values {
            convar::set(&format!("t.{name}"), text).unwrap();
        }
        let (before, output) = (fixture.run("get t"), fixture.run("bake"));
        prop_assert!(output.lines().all(|line| line.starts_with(EVERY_TYPE)), "{}", output);
        prop_assert!(output.lines().count() > values.len() / 2);
        prop_assert_eq!(fixture.run("get t; diff"), before);
        let text = fixture.read(EVERY_TYPE);
        prop_assert_eq!(remove_values(&text), remove_values(&original));
        Ok(())
    });
    result.unwrap();
}
