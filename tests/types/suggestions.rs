//! Every set of names suggests the one that is nearest to a misspelling.

use std::time::Duration;

use convar::types::{Degrees, Hdr};
use convar::{Color, Color8, ConsoleType, FieldData, Words};

use crate::{Draw, Filter, Of, With, check};

#[track_caller]
fn get_hint<M: ConsoleType>(text: &str) -> Option<String> {
    let error = M::set(Words::typed(text), &FieldData::None).err().expect("the text was accepted");
    error.hint().map(String::from)
}

#[track_caller]
fn assert_suggests<M: ConsoleType>(text: &str, expected: &str) {
    let hint = get_hint::<M>(text).unwrap_or_default();
    let mut words = hint.split([' ', '?', ',']);
    assert!(hint.contains("mean") && words.any(|word| word == expected), "{text}: {hint}");
}

#[test]
fn misspelt_color_suggests_a_name_or_a_function() {
    assert_suggests::<Of<Color>>("ornage", "orange");
    assert_suggests::<Of<Color>>("light blue", "lightblue");
    assert_suggests::<Of<Color8>>("CornflowrBlue", "cornflowerblue");
    assert_suggests::<Hdr>("InvisibleBlak", "invisibleblack");
    assert_suggests::<Of<Color>>("rbg(1, 2, 3)", "rgb");
    for text in ["zzzzzz", "#12", "rgb(1, 2)", "1 2", ""] {
        assert_eq!(get_hint::<Of<Color>>(text), None, "{text}");
    }
}

#[test]
fn css_names_spelt_with_grey_are_accepted() {
    let accepted = [("grey", "128 128 128 255"), ("DarkSlateGrey", "47 79 79 255")];
    check::<Of<Color8>>(&accepted, &[("pinkgrey", "colour")]);
}

#[test]
fn misspelt_keyword_suggests_any_accepted_spelling() {
    assert_suggests::<Of<bool>>("ture", "true");
    assert_suggests::<Of<bool>>("yse", "yes");
    assert_suggests::<Of<Filter>>("trilinar", "tri_linear");
    assert_suggests::<Of<Filter>>("smoth", "smooth");
    assert_suggests::<Of<Draw>>("paths|wirefame", "wireframe");
    assert_suggests::<Of<Draw>>("noen", "none");
    assert_suggests::<Of<Option<u32>>>("nome", "none");
    assert_suggests::<Of<Vec<Filter>>>("none smoth", "smooth");
}

#[test]
fn misspelt_unit_suggests_a_unit() {
    assert_suggests::<Of<Duration>>("1m 5secnods", "seconds");
    assert_suggests::<With<Degrees, f32>>("90dge", "deg");
    assert_suggests::<With<Degrees, f32>>("1.5 rads", "rad");
    assert_eq!(get_hint::<Of<Duration>>("5 parsecs"), None);
}
