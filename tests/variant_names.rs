//! Variant names that version 0.1.0 printed, and so saved, still load.

use convar::{ConsoleValue, console_field};

#[derive(Clone, Copy, Debug, PartialEq, ConsoleValue)]
#[allow(non_camel_case_types)]
enum Mode {
    VeryHard,
    HTTPServer,
    Msaa4x,
    Msaa8X,
    Vec3D,
    X86_64,
    BC7Srgb,
    _2D,
    Type_,
    Two__Words,
    ÉtéChaud,
    ΦΩΣ,
}

console_field! { static MODE: Mode = Mode::VeryHard; }

#[test]
fn released_variant_names_load() {
    // Each row has the variant, its name in version 0.1.0 and its current name.
    let rows = [
        (Mode::HTTPServer, "http_server", "http_server"),
        (Mode::VeryHard, "very_hard", "very_hard"),
        (Mode::Msaa4x, "msaa4x", "msaa4x"),
        (Mode::Msaa8X, "msaa8x", "msaa8_x"),
        (Mode::Vec3D, "vec3d", "vec3_d"),
        (Mode::X86_64, "x86_64", "x86_64"),
        (Mode::BC7Srgb, "bc7_srgb", "bc7_srgb"),
        (Mode::_2D, "_2d", "2d"),
        (Mode::Type_, "type_", "type"),
        (Mode::Two__Words, "two__words", "two_words"),
        (Mode::ÉtéChaud, "été_chaud", "été_chaud"),
        (Mode::ΦΩΣ, "φωσ", "φωσ"),
    ];
    for (variant, released_name, current_name) in rows {
        convar::set("mode", released_name).unwrap();
        assert_eq!(MODE.get(), variant);
        assert_eq!(convar::get("mode").unwrap(), current_name);
    }
}
