//! Each misuse of a macro gives one clear error, at the tokens that are at fault.

#[test]
fn misuse_gives_one_error_at_the_right_span() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
