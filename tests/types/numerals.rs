//! Short numerals have a reader of their own, and ranges a quick test. Both must be exact.

use convar::types::{Float, Int};
use convar::{ConsoleType, FieldData, Words, console_field};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn read<M: ConsoleType>(text: &str) -> Option<M::Value> {
    M::set(Words::verbatim(text), &FieldData::None).ok()
}

proptest! {
    #![proptest_config(Config { cases: 5_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_float_has_the_bits_that_std_gives_it(text in r"-?[0-9]{0,9}[.,/:\-]?[0-9]{0,8}\.?") {
        prop_assert_eq!(read::<Float<f32>>(&text).map(f32::to_bits), text.parse().ok().map(f32::to_bits));
        prop_assert_eq!(read::<Float<f64>>(&text).map(f64::to_bits), text.parse().ok().map(f64::to_bits));
    }

    #[test]
    fn an_integer_has_the_value_that_std_gives_it(text in r"-?[0-9]{0,6}[,/:\-é]?[0-9]{0,4}") {
        prop_assert_eq!(read::<Int<i64>>(&text), text.parse().ok());
        prop_assert_eq!(read::<Int<i16>>(&text), text.parse().ok());
    }
}

console_field! {
    #[console(range = 0.1..0.7)]
    static NARROW: f32 = 0.5;
    #[console(range = 0.1..0.7)]
    static WIDE: f64 = 0.5;
    #[console(range = 9_007_199_254_740_993..=9_007_199_254_741_001)]
    static HUGE: u64 = 9_007_199_254_740_995;
}

#[test]
fn a_range_ends_exactly_where_it_says() {
    let narrow =
        [0.1f32.next_down(), 0.1, 0.7f32.next_down(), 0.7].map(|near| NARROW.set(near).is_ok());
    let wide =
        [0.1f64.next_down(), 0.1, 0.7f64.next_down(), 0.7].map(|near| WIDE.set(near).is_ok());
    let huge = [0, 1, 9, 10].map(|past| HUGE.set((1 << 53) + past).is_ok());
    assert_eq!([narrow, wide, huge], [[false, true, true, false]; 3]);
}
